"""Notebooks as reveal.js decks. docs/contributing/lectures.md has the rules."""

import base64
import mimetypes
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from importlib import resources
from pathlib import Path
from urllib.parse import unquote

import nbformat
from bs4 import BeautifulSoup
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from tokcourse.explore.frame import SHEET, class_of
from tokcourse.explore.panels import RUN_ME, counted
from tokcourse.teaching.outputs import (
    MATHJAX,
    PLAYER_ASSETS,
    add_players,
    is_hidden,
    outputs_of,
    prose,
)
from tokcourse.teaching.publishing import last_build, publish, render

ASSETS = Path(__file__).with_name("slides_assets")
INDEX = "index.html"
REVEAL_FILES = ["LICENSE", "dist/reveal.css", "dist/reveal.js", "plugin/notes/notes.js"]
STARTS = ("slide", "subslide")
SLIDE_TYPES = (*STARTS, "fragment", "notes", "skip", "-")
FORMATTER = HtmlFormatter(style="xcode", cssclass="code", nobackground=True)


@dataclass
class Slide:
    title: str = ""  # like the notes and the steps, it is HTML
    is_cover: bool = False
    steps: list[str] = field(default_factory=lambda: [""])  # all but the first are fragments
    notes: str = ""


@dataclass
class Deck:
    path: Path
    slides: list[Slide]
    remarks: list[str]  # why it may not be the deck that its author expects


def build_slides(out: Path, notebooks: Sequence[Path], add: bool = False) -> Path:
    """Build a deck from each notebook, say what is amiss, and give the path of their index.

    The decks that were built in `out` before are cleared away, unless we are to `add` to them.
    """
    pages: dict[str, bytes] = {}
    for path in dict.fromkeys(notebooks):
        if (name := f"{path.stem}.html") in [*pages, INDEX]:
            raise ValueError(f"Two pages would be called {name}. Rename {path}, or leave it out.")
        deck = read_deck(path)
        pages[name] = render("deck.html", deck=deck)
        for remark in deck.remarks:
            print(f"{path.name}: {remark}")
    others = {
        name: (out.expanduser() / name).read_bytes()
        for name in last_build(out, "slides")
        if add and name.endswith(".html") and name != INDEX
    }
    decks = {name: _summary(page) for name, page in sorted((others | pages).items())}
    index = render(INDEX, decks=decks)
    return publish(_assets() | pages | {INDEX: index}, out, "slides", add)


def _summary(page: bytes) -> tuple[str, int]:
    """A built deck's title, as HTML, and its number of slides."""
    title = page.partition(b"<title>")[2].partition(b"</title>")[0]
    return title.decode("utf-8", "replace"), page.count(b'<div class="screen')


def _assets() -> dict[str, bytes]:
    reveal = resources.files("sphinx_revealjs") / "_static/revealjs"
    paths = {f"reveal/{Path(name).name}": reveal / name for name in REVEAL_FILES}
    paths |= {"mathjax.js": MATHJAX, "explorers.css": SHEET}
    paths |= {name: ASSETS / name for name in ["deck.css", "deck.js"]}
    paths |= {path.name: path for path in PLAYER_ASSETS.iterdir()}
    files = {f"assets/{name}": path.read_bytes() for name, path in paths.items()}
    colours = FORMATTER.get_style_defs(".code")  # type: ignore[no-untyped-call]
    return files | {"assets/code.css": colours.encode("utf-8")}


def read_deck(path: Path) -> Deck:
    """The slides of a saved notebook. One that can't give any raises ValueError."""
    cells = _cells_of(path)
    kinds, remarks = [_kind(cell) for cell in cells], list(_remarks(cells))
    if unknown := [kind for kind in kinds if kind not in SLIDE_TYPES]:
        raise ValueError(
            f"In {path}, cell {kinds.index(unknown[0]) + 1} has the slide type {unknown[0]!r}. "
            f"Use one of these: {', '.join(SLIDE_TYPES)}"
        )
    if set(kinds) == {"-"}:
        remarks.append("No cell has a slide type, so each Markdown cell starts a slide.")
        kinds = ["slide" if cell.cell_type == "markdown" else "-" for cell in cells]
    slides = [Slide()]  # for whatever comes before the first cell that starts one
    for cell, kind in zip(cells, kinds, strict=True):
        if kind in STARTS:
            slides.append(Slide())
        if kind != "skip":
            _add(slides[-1], _html_of(cell, path.parent), kind)
    if not (slides := [slide for slide in slides if slide.title or any(slide.steps)]):
        raise ValueError(f"{path} has nothing to put on a slide.")
    return Deck(path, slides, remarks)


def _cells_of(path: Path) -> list[NotebookNode]:
    if not path.is_file():
        raise ValueError(f"There is no notebook called {path}.")
    try:
        notebook = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
        nbformat.validate(notebook, relax_add_props=True)
    except (ValueError, AssertionError, AttributeError, TypeError, nbformat.ValidationError):
        raise ValueError(f"{path} is not a notebook, or it is damaged.") from None
    return list(notebook.cells)


def _kind(cell: NotebookNode) -> str:
    return (cell.metadata.get("slideshow") or {}).get("slide_type") or "-"


def _remarks(cells: list[NotebookNode]) -> Iterator[str]:
    code = [cell for cell in cells if cell.cell_type == "code" and _kind(cell) != "skip"]
    if unrun := sum(bool(c.source.strip()) and not (c.execution_count or c.outputs) for c in code):
        yield f"It lacks the output of {counted(unrun, 'cell')}. Run all cells, and save it."
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    if failed := [output.ename for output in outputs if output.output_type == "error"]:
        yield f"It was saved with an error in it: {failed[0]}."


def _add(slide: Slide, content: BeautifulSoup, kind: str) -> None:
    if kind == "notes":
        slide.notes += str(content)
        return
    if kind == "fragment":
        slide.steps.append("")
    heading = content.select_one(".prose > :is(h1, h2, h3):first-child")
    if heading and not slide.title and slide.steps == [""]:
        slide.title, slide.is_cover = heading.extract().decode_contents(), heading.name == "h1"
    if content.get_text().strip() or content.select("img, svg, .output"):
        slide.steps[-1] += str(content)


def _html_of(cell: NotebookNode, folder: Path) -> BeautifulSoup:
    """What a cell shows. Prose is shown even if it is collapsed, since it has no output."""
    parts = []
    if cell.cell_type == "markdown":
        parts.append(prose(cell.source))
    if cell.cell_type == "code" and not is_hidden(cell, "source"):
        parts.append(highlight(cell.source, PythonLexer(), FORMATTER))
    if cell.cell_type == "code" and not is_hidden(cell, "outputs"):
        parts += [f'<div class="output">{output}</div>' for output in outputs_of(cell)]
    soup = BeautifulSoup("".join(parts), "html.parser")
    for output in soup.select(".output:has(> .prose)"):
        output.unwrap()  # computed Markdown is set like any other, and can be a title
    _clear_for_a_room(soup)
    add_players(soup)
    for image in soup.select("img[src]:not([src^='data:'])"):
        image["src"] = _embedded(str(image["src"]), cell, folder)
    for link in soup.select("a[href]:not([href^=http])"):
        link.unwrap()  # a lesson or a page of the course is not in the decks' folder
    return soup


def _clear_for_a_room(soup: BeautifulSoup) -> None:
    """Open the folds, and take the frame off a snapshot: an audience can't click or run."""
    for fold in soup.select(".output details"):
        for summary in fold.select(":scope > summary"):
            summary.decompose()
        fold.unwrap()
    for frame in soup.select(".output > div"):
        lines = frame.find_all("div", recursive=False)
        if lines and lines[-1].get_text() == RUN_ME:
            frame.attrs = {"class": f"snapshot {class_of(next(lines[0].strings))}"}
            lines[0].decompose()  # its banner, for which the slide has a title
            lines[-1].decompose()


def _embedded(address: str, cell: NotebookNode, folder: Path) -> str:
    """A picture that was pasted into the cell, or is in a file, goes into the page itself."""
    name = unquote(address)
    for kind, data in cell.get("attachments", {}).get(name.removeprefix("attachment:"), {}).items():
        return f"data:{kind};base64,{data}"
    kind = mimetypes.guess_type(name)[0] or ""
    if kind.startswith("image/") and (folder / name).is_file():
        return f"data:{kind};base64,{base64.b64encode((folder / name).read_bytes()).decode()}"
    return address
