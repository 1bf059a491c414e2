"""A saved explorer opens as its picture.

A notebook saves an explorer twice: as a picture, and as a pointer to the live widget in the kernel.
JupyterLab prefers the pointer, and shows an error if that kernel has gone. So the server drops the
pointer as it opens the notebook. The file is not changed.
"""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
EXPLORER = ": an explorer to use in JupyterLab>"  # how an explorer's plain text ends


def drop_live_views(notebook: Any) -> None:
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if "".join(data.get("text/plain", "")).endswith(EXPLORER):
                data.pop(WIDGET_VIEW, None)


def _load_jupyter_server_extension(server: Any) -> None:
    """There is no hook for opening a notebook, but each one passes through this method."""
    mark_trusted_cells = server.contents_manager.mark_trusted_cells

    def opening(notebook: Any, path: str = "") -> None:
        mark_trusted_cells(notebook, path)  # first, as a notebook is trusted only as it was saved
        drop_live_views(notebook)

    server.contents_manager.mark_trusted_cells = opening
