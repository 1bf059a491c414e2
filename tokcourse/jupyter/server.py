"""The course's server. `tokcourse lab` starts it, and a hub can enable it; installing does not."""

import os
import shlex
import sys
from pathlib import Path
from typing import Any

from tokcourse.jupyter import catching_up

PROGRAMS = str(Path(sys.executable).parent)  # the course's `python` and `tokcourse` are here
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
EXPLORER = ": an explorer to use in JupyterLab>"  # how an explorer's plain text ends


def _load_jupyter_server_extension(server: Any) -> None:
    """Wrap the server's methods. A setting for the same job would hide the site's own."""
    contents, kernels = server.contents_manager, server.kernel_manager
    mark_trusted_cells, start_kernel = contents.mark_trusted_cells, kernels.start_kernel

    def opening(notebook: Any, path: str = "") -> None:
        mark_trusted_cells(notebook, path)  # first, as a notebook is trusted only as it was saved
        drop_live_views(notebook)

    def starting(**options: Any) -> Any:
        notebook = options.get("env", {}).get("JPY_SESSION_NAME", "")
        is_ipython = options.get("kernel_name") in (None, "python3")
        if is_ipython and catching_up.cells_below_import(notebook):
            load = f"--IPKernelApp.code_to_run=%load_ext {catching_up.__name__}"
            options["extra_arguments"] = [*options.get("extra_arguments", []), load]
        return start_kernel(**options)

    contents.mark_trusted_cells, kernels.start_kernel = opening, starting
    terminals = server.web_app.settings.get("terminal_manager")
    match terminals and terminals.shell_command:
        # Under a hub or `nohup` a terminal is a login shell, whose profile may reset the PATH.
        case [shell, "-l" | "--login"] if Path(shell).name in ("sh", "bash", "zsh"):
            again = f'PATH={shlex.quote(PROGRAMS)}:"$PATH" exec {shlex.quote(shell)}'
            terminals.shell_command = [shell, "-l", "-c", again]


def drop_live_views(notebook: Any) -> None:
    """Have a saved explorer open as its picture. The file is not changed.

    A notebook saves an explorer twice: as a picture, and as a pointer to the live widget in the
    kernel. JupyterLab prefers the pointer, and shows an error if that kernel has gone.
    """
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if "".join(data.get("text/plain", "")).endswith(EXPLORER):
                data.pop(WIDGET_VIEW, None)


def open_jupyterlab(folder: Path, lesson: str, arguments: list[str]) -> None:
    """Run until it is shut down. The `arguments` go to JupyterLab, and outrank ours."""
    from jupyterlab.labapp import LabApp

    os.chdir(folder)
    os.environ["TOKCOURSE_HOME"] = str(folder)
    os.environ["PATH"] = os.pathsep.join([PROGRAMS, os.environ["PATH"]])
    defaults = {"--LabApp.default_url": f"/lab/tree/{lesson}", "--ServerApp.root_dir": str(folder)}
    if not arguments:  # its chatter would bury what we have just printed; its address still shows
        defaults |= {"--ServerApp.log_level": "ERROR", "--LabApp.log_level": "ERROR"}
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in a container
        defaults["--ServerApp.allow_root"] = "True"
    given = {argument.split("=")[0] for argument in arguments}
    ours = [f"{name}={value}" for name, value in defaults.items() if name not in given]
    server = LabApp.initialize_server(argv=[*ours, *arguments])
    _load_jupyter_server_extension(server)
    server.start()
