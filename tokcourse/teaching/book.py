"""`tokcourse book`: the course as static pages that need no network."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

import nbformat

from tokcourse.files import LESSONS
from tokcourse.teaching.book_pages import adapt, with_book_anchors
from tokcourse.teaching.outputs import MATHJAX, PLAYER_ASSETS
from tokcourse.teaching.publishing import files_in, publish
from tokcourse.workspace.copying import handed_out

ASSETS = Path(__file__).with_name("book_assets")
# Sphinx's records, and what the theme ships for developers and for other languages.
LEFTOVERS = [".buildinfo", "objects.inv", "*.map", "*.po", "*.mo", "*webpack-macros.html"]


def build_book(out: Path, lessons: Path = LESSONS) -> Path:
    """Build the notebooks and Markdown pages in `lessons`, and give the path of the front page."""
    return publish(book_files(lessons), out, "book")


def book_files(lessons: Path = LESSONS, inserts: Mapping[str, str] = {}) -> dict[str, bytes]:
    """The built pages. The site has `inserts`: Markdown for the top of a lesson or of index.md."""
    with tempfile.TemporaryDirectory() as temporary:
        source, site = Path(temporary, "source"), Path(temporary, "site")
        _gather(lessons, source, inserts)
        _run_sphinx(source, site)
        return files_in(site, LEFTOVERS)


def _gather(lessons: Path, source: Path, inserts: Mapping[str, str]) -> None:
    """Make the folder that Sphinx reads."""
    shutil.copytree(ASSETS, source, ignore=shutil.ignore_patterns("__pycache__"))
    (source / "static" / "mathjax.js").write_bytes(MATHJAX.read_bytes())
    shutil.copytree(PLAYER_ASSETS, source / "static", dirs_exist_ok=True)
    given = {name: file.decode() for name, file in handed_out(lessons).items() if "/" not in name}
    notebooks = [name for name in given if name.endswith(".ipynb")]
    pages = [name for name in given if name.endswith(".md")]
    for name in notebooks:
        notebook = nbformat.reads(given[name], as_version=4)
        adapt(notebook)
        if name in inserts:
            title, _, rest = notebook.cells[0].source.partition("\n")
            notebook.cells[0].source = f"{title}\n\n{inserts[name]}\n{rest}"
        (source / name).write_text(nbformat.writes(notebook), encoding="utf-8")
    for name in pages:
        (source / name).write_text(with_book_anchors(given[name]), encoding="utf-8")
    front = (ASSETS / "index.md").read_text(encoding="utf-8")
    front = front.replace("<!-- live -->", inserts.get("index.md", ""))
    front += _contents("Lessons", notebooks) + _contents("Reference", pages)
    (source / "index.md").write_text(front, encoding="utf-8")


def _contents(caption: str, files: list[str]) -> str:
    names = "\n".join(Path(name).stem for name in files)
    return names and f"\n```{{toctree}}\n:caption: {caption}\n:maxdepth: 1\n\n{names}\n```\n"


def _run_sphinx(source: Path, site: Path) -> None:
    """In a process of its own, since Sphinx changes docutils and logging for good."""
    command = [sys.executable, "-X", "utf8", "-m", "sphinx", "--quiet", "--no-color"]
    command += ["--doctree-dir", str(source.with_name("doctrees")), str(source), str(site)]
    run = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if run.returncode:
        raise ValueError(f"Sphinx couldn't build the book:\n{run.stderr}")
    sys.stderr.write(run.stderr)  # a warning, such as a broken link, leaves a usable book
