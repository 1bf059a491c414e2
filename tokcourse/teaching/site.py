"""`tokcourse site`: the book, and beside it the course running in JupyterLite, in one folder."""

import json
import os
import re
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL

from tokcourse.exercises.catalog import GOING_DEEPER
from tokcourse.files import LESSONS, fingerprint
from tokcourse.teaching import site_wheels
from tokcourse.teaching.book import book_files
from tokcourse.teaching.publishing import files_in, publish
from tokcourse.workspace.copying import handed_out
from tokcourse.workspace.editions import Cell, source_of
from tokcourse.writing import write_files

ASSETS = Path(__file__).with_name("site_assets")
EXTENSIONS = ("@jupyterlite/pyodide-kernel-extension", "@jupyter-widgets/jupyterlab-manager")
KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel"
LEFTOVERS = ["*.map", "rspack.*"]
FROM_THE_KERNEL = "../../../../"  # to `live/`, from the folder of the script that runs Python
WITH_PYTHON = ("ipython", "jedi", "micropip", "regex")  # named here, they download while it starts
CANNOT_RUN = "This lesson can't run in a browser"
NEEDS = {  # what a browser lacks -> the code that asks for it
    "the language model": r"tc\.language_model\(",
    "real models' tokenizers": r"tc\.pretrained\(|project\.gpt2\(|up_to=6",
    "the library “tokenizers”": r"(?m)^(import|from) tokenizers|tc\.export\(",
}


def build_site(out: Path, pyodide: Path | None = None, lessons: Path = LESSONS) -> Path:
    """Give the path of the front page. With no `pyodide`, visitors get it from its makers."""
    given = {name: file for name, file in handed_out(lessons).items() if "lectures/" not in name}
    limits = {name: limit_of(file) for name, file in given.items() if name.endswith(".ipynb")}
    live = _live_files(given, limits, pyodide)
    inserts = {name: _invitation(name, limit) for name, limit in limits.items()}
    inserts["index.md"] = (ASSETS / "front.md").read_text(encoding="utf-8")
    files = book_files(lessons, inserts) | {f"live/{name}": live[name] for name in live}
    return publish(files | {".nojekyll": b""}, out, "site")  # or GitHub Pages drops `_static/`


def first_need(cells: list[Cell]) -> tuple[int, str]:
    """The place of the first cell that a browser can't run, and what it needs."""
    for place, cell in enumerate(cells):
        for what, code in NEEDS.items():
            if cell["cell_type"] == "code" and re.search(code, source_of(cell)):
                return place, what
    return len(cells), ""


def limit_of(notebook: bytes) -> str:
    """How far a lesson runs in a browser, in a sentence. Nothing, if it runs to its end."""
    place, need = first_need(cells := json.loads(notebook)["cells"])
    prose = "\n".join(source_of(cell) for cell in cells[:place] if cell["cell_type"] == "markdown")
    if not (sections := re.findall(r"(?m)^## (.+)", prose)):
        return need and f"{CANNOT_RUN}, since it needs {need}."
    runs = "the core runs, and the rest" if GOING_DEEPER in prose else "this runs only"
    return need and f"In a browser, {runs} up to “{sections[-1]}”, which needs {need}."


def _invitation(name: str, limit: str) -> str:
    link = f'<a href="live/lab/index.html?path={name}">Open this lesson live</a>'
    onward = f'{limit} For that, <a href="index.html#install-it">install the course</a>.'
    said = onward if limit else "It runs in your browser, with nothing to install."
    link = "" if limit.startswith(CANNOT_RUN) else link
    return f'<p class="tok-live">{link}<span>{said}</span></p>'


def _live_files(
    given: dict[str, bytes], limits: dict[str, str], pyodide: Path | None
) -> dict[str, bytes]:
    at_start, later = site_wheels.wheels(given)
    python = {
        "packages": [*WITH_PYTHON, *(FROM_THE_KERNEL + path for path in at_start)],
        "env": {
            "PYTHONSTARTUP": site_wheels.STARTUP,
            "TOKCOURSE_HOME": "/drive",
            "TOKCOURSE_SOLUTIONS": os.environ.get("TOKCOURSE_SOLUTIONS", ""),
            "TOKCOURSE_WHEELS": json.dumps([FROM_THE_KERNEL + path for path in later]),
        },
    }
    kernel = {"pyodideUrl": f"{PYODIDE_CDN_URL}/pyodide.mjs", "disablePyPIFallback": bool(pyodide)}
    settings = json.loads((ASSETS / "jupyter-lite.json").read_bytes())
    settings["jupyter-config-data"] |= {
        "litePluginSettings": {KERNEL: kernel | {"loadPyodideOptions": python}},
        "tokcourse": {"edition": fingerprint(b"".join(given.values())), "limits": limits},
    }
    sources = {f"files/{name}": file for name, file in given.items()}
    sources["jupyter-lite.json"] = json.dumps(settings).encode()
    files = _run_jupyterlite(sources, pyodide)
    files |= at_start | later | files_in(ASSETS, ["*.md", "*.json"])
    ours = b'<link rel="stylesheet" href="../live.css"><script src="../live.js"></script><script'
    for page in ("lab/index.html", "repl/index.html"):
        files[page] = files[page].replace(b"<script", ours, 1)
    return {re.sub("^repl/", "merge-lab/", name): file for name, file in files.items()}


def _run_jupyterlite(sources: dict[str, bytes], pyodide: Path | None) -> dict[str, bytes]:
    command = [sys.executable, "-m", "jupyterlite_core", "build", "--apps=lab", "--apps=repl"]
    command += ["--no-sourcemaps", "--ignore-sys-prefix"]
    for name in EXTENSIONS:
        folder = Path(sys.prefix, "share/jupyter/labextensions", name)
        command.append(f"--LiteBuildConfig.federated_extensions={folder}")
    with tempfile.TemporaryDirectory() as temporary:
        write_files(Path(temporary), sources)
        if pyodide:
            _unpack(pyodide, Path(temporary, "static"))  # where JupyterLite looks for it
        run = subprocess.run(command, cwd=temporary, capture_output=True, errors="replace")
        if run.returncode:
            raise ValueError(f"JupyterLite couldn't build the site:\n{run.stderr}")
        return files_in(Path(temporary, "_output"), LEFTOVERS)


def _unpack(archive: Path, folder: Path) -> None:
    wanted = "Give Pyodide's own archive, pyodide-VERSION.tar.bz2, which holds a folder `pyodide`."
    if not archive.is_file() or not tarfile.is_tarfile(archive):
        raise ValueError(f"{archive} is not an archive. {wanted}")
    with tarfile.open(archive) as tar:
        tar.extractall(folder, filter="data")
    if not (folder / "pyodide/pyodide.mjs").is_file():
        raise ValueError(f"{archive} has no pyodide/pyodide.mjs. {wanted}")
