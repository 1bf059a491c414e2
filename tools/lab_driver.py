"""Drive a real JupyterLab in Chromium: for the browser tests, the benchmarks and screenshots.

with start_lab() as lab:
    lab.write("demo.ipynb", ["import tokcourse as tc", "tc.explore.merges()"])
    notebook = lab.open("demo.ipynb", theme="Dark")
    notebook.run_all()
    notebook.screenshot("lab.png", notebook.explorer(1))
"""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from playwright.sync_api import Browser, Locator, Page, sync_playwright

PATIENCE = 90  # seconds: only a failure waits this long
SERVER_OPTIONS = [
    "--no-browser",
    "--allow-root",
    "--ServerApp.ip=127.0.0.1",
    "--LabApp.expose_app_in_browser=True",
    "--JupyterNotebookApp.expose_app_in_browser=True",
    "--LabApp.extension_manager=readonly",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]
# Each of these names a folder in which Jupyter would otherwise find or leave the user's settings.
ISOLATED = [
    "IPYTHONDIR",
    "JUPYTER_CONFIG_DIR",
    "JUPYTER_DATA_DIR",
    "JUPYTER_RUNTIME_DIR",
    "JUPYTERLAB_SETTINGS_DIR",
    "JUPYTERLAB_WORKSPACES_DIR",
    "TOKCOURSE_HOME",
]
EXTENSION = Path(__file__).parents[1] / "tokcourse/jupyter/presenting"
# What `tokcourse lab` does once it has copied the lessons.
OPEN_JUPYTERLAB = """
import pathlib, sys, tokcourse.jupyter.server as launching
launching.open_jupyterlab(pathlib.Path.cwd(), "", sys.argv[1:])
"""
KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"


def find_chromium() -> str:
    """The browser named by $TOKCOURSE_CHROMIUM, or else the first one on the PATH."""
    chosen = os.environ.get("TOKCOURSE_CHROMIUM")
    for name in [chosen] if chosen else ["chromium", "chromium-browser", "google-chrome"]:
        if path := shutil.which(name):
            return path
    raise FileNotFoundError("Chromium was not found. Install it, or set TOKCOURSE_CHROMIUM to it.")


@contextmanager
def open_browser() -> Iterator[Browser]:
    """Chromium, with no window."""
    chromium = find_chromium()
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=chromium)) as browser,
    ):
        yield browser


@dataclass
class Notebook:
    """A notebook that is open in a browser tab."""

    page: Page

    def command(self, name: str, **arguments: Any) -> None:
        """Carry out a JupyterLab command, and wait for it to finish."""
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def wait_until_idle(self) -> None:
        self.page.wait_for_function(
            f"{KERNEL}?.status === 'idle' && {KERNEL}.connectionStatus === 'connected'"
        )

    def run_all(self) -> None:
        """Run every cell. A cell that fails raises RuntimeError."""
        self.wait_until_idle()
        self.command("notebook:run-all-cells")
        self.wait_until_idle()
        cells = self.page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells")
        for output in (output for cell in cells for output in cell.get("outputs", [])):
            if output["output_type"] == "error":
                raise RuntimeError(f"A cell failed with {output['ename']}: {output['evalue']}")

    def cell(self, index: int) -> Locator:
        """A cell, counted from 0 with the Markdown cells, scrolled into view."""
        script = "i => jupyterapp.shell.currentWidget.content.scrollToItem(i, 'start')"
        self.page.evaluate(script, index)
        return self.page.locator(
            f".jp-Notebook:visible .jp-Cell[data-windowed-list-index='{index}']"
        )

    def explorer(self, index: int) -> Locator:
        """The live explorer that a cell displays, once it has drawn itself."""
        explorer = self.cell(index).locator(".tok-explorer")
        explorer.locator(".tok-output").wait_for(state="attached")
        return explorer

    def present(self) -> None:
        """Start jupyterlab-deck as a lecturer does, by its button in the toolbar."""
        self.page.locator(".jp-NotebookPanel-toolbar [data-command='deck:toggle']").click()
        self.page.locator(".jp-Deck .jp-deck-mod-visible").first.wait_for()
        self.settle()

    def settle(self) -> None:
        """Wait until the page has been drawn again, twice."""
        self.page.evaluate(
            "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )

    def screenshot(self, path: str | Path, part: Locator | None = None) -> None:
        """A picture of the window, or of one `part` of the page, which must fit in it."""
        (part or self.page).screenshot(path=path, animations="disabled")

    def close(self) -> None:
        """Stop the notebook's kernel and close its tab."""
        self.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        self.page.context.close()


@dataclass
class Lab:
    """A JupyterLab server, the folder that it serves, and a browser to look at it with."""

    folder: Path
    url: str
    token: str
    browser: Browser

    def write(self, name: str, sources: Iterable[str]) -> None:
        """Make a notebook of code cells in the lab's folder."""
        self.save(name, [nbformat.v4.new_code_cell(source) for source in sources])

    def save(self, name: str, cells: list[nbformat.NotebookNode]) -> None:
        """Make a notebook of ready-made cells. It isn't signed, so its outputs aren't trusted."""
        notebook = nbformat.v4.new_notebook(cells=cells)
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)

    def open(
        self, name: str, theme: str = "Light", size: tuple[int, int] = (1280, 900)
    ) -> Notebook:
        """Open a notebook of the lab's folder in a new tab, in the "Light" or "Dark" theme."""
        self._configure("themes", theme=f"JupyterLab {theme}")
        workspace = secrets.token_hex(4)  # a new one, so that no earlier tab's layout comes back
        notebook = self.visit(f"lab/workspaces/{workspace}/tree/{name}", size)
        themed = f"body[data-jp-theme-name='JupyterLab {theme}']"
        notebook.page.locator(themed).wait_for(state="attached")
        notebook.page.evaluate("jupyterapp.shell.collapseLeft()")
        return notebook

    def visit(self, path: str = "", size: tuple[int, int] = (1280, 900)) -> Notebook:
        """Go to an address that leads to a notebook. With none, go where the server sends us."""
        self._configure("notification", fetchNews="false")  # as a user answers, once
        page = self.browser.new_page(viewport={"width": size[0], "height": size[1]})
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(f"{self.url}{path}?token={self.token}")
        notebook = Notebook(page)
        notebook.wait_until_idle()
        page.locator("#jupyterlab-splash").wait_for(state="detached")
        return notebook

    def _configure(self, plugin: str, **settings: str) -> None:
        folder = self.folder.with_name("JUPYTERLAB_SETTINGS_DIR") / "@jupyterlab/apputils-extension"
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{plugin}.jupyterlab-settings").write_text(json.dumps(settings), "utf-8")


@contextmanager
def start_lab(notebooks: Iterable[Path] = ()) -> Iterator[Lab]:
    """The server of `tokcourse lab`, on loopback, in a new folder with copies of `notebooks`."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        folder = Path(temporary) / "notebooks"
        folder.mkdir()
        for notebook in notebooks:
            shutil.copy(notebook, folder)
        with serve_folder(folder, "-c", OPEN_JUPYTERLAB) as lab:
            yield lab


@contextmanager
def serve_folder(folder: Path, *program: str) -> Iterator[Lab]:
    """Run `python` with these arguments in `folder`. Jupyter's settings are kept beside it."""
    token = secrets.token_hex(16)
    with open_browser() as browser, _server(folder.parent, folder, token, program) as url:
        yield Lab(folder, url, token, browser)


@contextmanager
def _server(home: Path, folder: Path, token: str, program: Iterable[str]) -> Iterator[str]:
    """Run the server with all its settings under `home`, and give its address."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]  # should it be taken meanwhile, Jupyter tries the next
    settings = {name: str(home / name) for name in ISOLATED} | {"JUPYTER_TOKEN": token}
    command = [sys.executable, *program, f"--port={port}", *SERVER_OPTIONS]
    # The extension as it is in this clone, which outranks the copy made on installing.
    settings["JUPYTER_PREFER_ENV_PATH"] = "0"
    extension = home / "JUPYTER_DATA_DIR/labextensions/tokcourse"
    shutil.copytree(EXTENSION, extension, dirs_exist_ok=True)
    log = home / "server.log"
    with log.open("wb") as file:
        server = subprocess.Popen(
            command, cwd=folder, env=os.environ | settings, stdout=file, stderr=file
        )
    try:
        deadline = time.monotonic() + PATIENCE
        while not (url := _address(home / "JUPYTER_RUNTIME_DIR")):
            if server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"JupyterLab didn't start:\n{log.read_text('utf-8', 'replace')}")
            time.sleep(0.05)
        yield url
    finally:
        server.terminate()
        try:
            server.wait(PATIENCE)
        except subprocess.TimeoutExpired:
            server.kill()


def _address(runtime: Path) -> str | None:
    """The address that the server has recorded, if it is answering there yet."""
    try:
        [record] = runtime.glob("jpserver-*.json")
        port = json.loads(record.read_text(encoding="utf-8"))["port"]
        socket.create_connection(("127.0.0.1", port)).close()
    except (OSError, ValueError):
        return None
    return f"http://127.0.0.1:{port}/"
