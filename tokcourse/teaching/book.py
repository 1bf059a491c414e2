"""`tokcourse book`: the course as static pages, for a reader who can't run it."""

import html
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from urllib.parse import unquote

import nbformat
from bs4 import BeautifulSoup
from docutils.nodes import make_id  # type: ignore[import-untyped]
from nbformat import NotebookNode
from nbformat.v4 import new_output

from tokcourse.exercises import catalog, feedback
from tokcourse.exercises.definitions import Exercise
from tokcourse.explore.panels import RUN_ME
from tokcourse.files import LESSONS
from tokcourse.teaching.outputs import MATHJAX, PLAYER_ASSETS, add_players, is_hidden, outputs_of
from tokcourse.teaching.publishing import Files, built_by, files_in, publish
from tokcourse.views import markup as m
from tokcourse.workspace.copying import handed_out

ASSETS = Path(__file__).with_name("book_assets")
# Sphinx's records, and what the theme ships for developers and for other languages.
LEFTOVERS = [".*", ".doctrees/*", "*.inv", "*.map", "*.po", "*.mo", "*webpack-macros.html"]
BLANK = re.compile(r"\w+ = \.\.\.")
SECTION_LINK = re.compile(r"(\]\((?:[\w-]+\.(?:md|ipynb))?#)([^)\s]+)")
LINK_IN_OUTPUT = re.compile(r'(?<= href="#)[^"]+')
ABOUT_OURS = re.compile(r"^(# Our .*Click to unfold.*|@tc\.ours\(.*\))\n", re.MULTILINE)
RUN_IT = m.Html('<a href="index.html#run-it-yourself">run the course</a>')


def build_book(out: Path, lessons: Path = LESSONS) -> Path:
    """Build the notebooks and Markdown pages in `lessons`, and give the path of the front page."""
    return publish(book_files(lessons), out, "book")


def book_files(lessons: Path = LESSONS, inserts: Mapping[str, str] = {}) -> Files:
    """The built pages. The site has `inserts`: Markdown for the top of a lesson or of index.md."""
    given = {name: file.decode() for name, file in handed_out(lessons).items() if "/" not in name}
    notebooks = {n: _lesson(given[n], inserts.get(n, "")) for n in given if n.endswith(".ipynb")}
    pages = {name: with_book_anchors(given[name]) for name in given if name.endswith(".md")}
    front = (ASSETS / "index.md").read_text(encoding="utf-8")
    front = front.replace("<!-- live -->", inserts.get("index.md", ""))
    front += _contents("Lessons", notebooks) + _contents("Reference", pages)
    scripts = files_in(PLAYER_ASSETS) | {"mathjax.js": MATHJAX.read_bytes()}
    sources = files_in(ASSETS, ["*.pyc"]) | {f"static/{name}": scripts[name] for name in scripts}
    sources |= {n: text.encode() for n, text in {**notebooks, **pages, "index.md": front}.items()}
    return built_by("sphinx", ["--quiet", "--no-color", ".", "_output"], sources, LEFTOVERS)


def _contents(caption: str, files: Iterable[str]) -> str:
    names = "\n".join(Path(name).stem for name in files)
    return names and f"\n```{{toctree}}\n:caption: {caption}\n:maxdepth: 1\n\n{names}\n```\n"


def _lesson(content: str, insert: str) -> str:
    notebook = nbformat.reads(content, as_version=4)
    adapt(notebook)
    if insert:
        title, _, rest = notebook.cells[0].source.partition("\n")
        notebook.cells[0].source = f"{title}\n\n{insert}\n{rest}"
    return str(nbformat.writes(notebook))


def adapt(notebook: NotebookNode) -> None:
    if feedback.solutions_are_off():
        notebook.cells = [c for c in notebook.cells if "ours" not in c.metadata.get("tags", [])]
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = with_book_anchors(cell.source)
        elif cell.cell_type == "code":
            _adapt_code(cell)


def anchor(heading: str) -> str:
    """One anchor for a heading, whether from its words, GitHub's anchor or JupyterLab's."""
    return "-".join(re.findall(r"\w+", re.sub(r"[^\w\s-]", "", heading.lower())))


def with_book_anchors(markdown: str) -> str:
    return SECTION_LINK.sub(lambda link: link[1] + anchor(link[2]), markdown)


def _fold(cell: NotebookNode) -> None:
    """Code that is collapsed in JupyterLab. Our answer to an exercise loses its machinery."""
    tags = cell.metadata.setdefault("tags", [])
    tags.append("hide-input")
    label = "Show the code"
    if "ours" in tags:
        label = "Our version, which the lesson goes on with"
        cell.outputs = [output for output in cell.outputs if output.output_type == "execute_result"]
        cell.source = ABOUT_OURS.sub("", cell.source)
    cell.metadata.mystnb = {"code_prompt_show": label, "code_prompt_hide": "Hide the code"}


def _adapt_code(cell: NotebookNode) -> None:
    if is_hidden(cell, "source"):
        _fold(cell)
    shown = "".join(outputs_of(cell))
    if RUN_ME in shown:  # the prose above may say to type into it
        steps = add_players(soup := BeautifulSoup(shown, "html.parser"))
        what = "steps through one example" if steps else "is a still picture"
        said = m.tag("em", f"In this book the explorer {what}. To change it, ", RUN_IT, ".")
        shown = m.paragraph(said).source + str(soup).replace(RUN_ME, "")
    # The checker links to the section to reread, and Sphinx leaves an output's links as they are.
    shown = LINK_IN_OUTPUT.sub(lambda link: make_id(unquote(html.unescape(link[0]))), shown)
    if "exercise" in cell.metadata.get("tags", []) and (check := catalog.CHECK.search(cell.source)):
        cell.source = cell.source.replace(check[0], "").rstrip()
        shown = _instead_of_the_checker(catalog.find(check[1]), shown).source
        if BLANK.fullmatch(cell.source):
            cell.metadata.tags.append("remove-input")
    cell.outputs = [new_output("display_data", {"text/html": shown})] if shown else []


def _instead_of_the_checker(exercise: Exercise, reply: str) -> m.Html:
    """Hints and an answer to unfold, after the input on which a starter to be repaired fails."""
    failure = BeautifulSoup(reply, "html.parser").table
    example = [m.paragraph("As it stands, it goes wrong here:"), m.Html(str(failure))]
    hints = [
        m.folded(f"Hint {number}", m.paragraph(m.prose(hint)))
        for number, hint in enumerate(exercise.hints, start=1)
    ]
    if not feedback.solutions_are_off():
        hints.append(m.folded("An answer", feedback.solution_note(exercise)))
    return m.note(*(example if failure else []), *hints, colour=m.GREY)
