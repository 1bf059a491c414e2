"""`tokcourse slides`: a reveal.js deck for each lesson, in a folder that needs no network."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import jinja2
import nbformat

from tokcourse.files import LESSONS
from tokcourse.teaching import optional_packages
from tokcourse.teaching.publishing import publish

ASSETS = Path(__file__).with_name("slides_assets")
REVEAL_FILES = ["LICENSE", "dist/reveal.css", "dist/reveal.js", "plugin/notes/notes.js"]
TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(ASSETS), autoescape=True, undefined=jinja2.StrictUndefined
)


def build_slides(out: Path, lessons: Iterable[Path] | None = None) -> Path:
    """Build a deck for each lesson that has slide metadata, and give the path of their index."""
    optional_packages.require(
        "sphinx_revealjs", "sphinx-mathjax-offline", "myst_nb"
    )  # myst-nb has the parser
    paths = sorted(LESSONS.glob("*.ipynb") if lessons is None else lessons)
    decks = {f"{path.stem}.html": deck for path in paths if (deck := _deck(path))}
    if not decks:
        raise ValueError("No cell is marked as a slide. See docs/contributing/slide-markup.md.")
    files = _assets() | {"index.html": _render("index.html", decks=decks)}
    for name, deck in decks.items():
        files[name] = _render("deck.html", **deck)
    return publish(files, out, "slides")


def _deck(path: Path) -> dict[str, Any] | None:
    """What the templates need to know of a lesson, if it has slides."""
    from tokcourse.teaching.outline import has_slides, outline
    from tokcourse.teaching.slide_html import screens

    notebook = nbformat.read(path, as_version=4)
    if not has_slides(notebook):
        return None
    try:
        slides = outline(notebook)
    except ValueError as problem:
        raise ValueError(f"{path.name}: {problem}") from None
    columns: list[list[Any]] = []  # a subslide goes below the slide before it
    for slide in slides:
        for screen in screens(slide):
            if slide.parts[0].kind == "slide":
                columns.append([])
            columns[-1].append(screen)
    every = [screen for column in columns for screen in column]
    has_math = any('class="math' in text for s in every for text in [s.notes, *s.steps])
    return {"title": slides[0].title, "columns": columns, "count": len(every), "math": has_math}


def _render(template: str, **values: Any) -> bytes:
    page = TEMPLATES.get_template(template).render(values)
    # A link to a lesson or a page of the course has nothing to lead to in this folder.
    return re.sub(r'<a href="(?!https?:)[^"]*"', "<a", page).encode("utf-8")


def _assets() -> dict[str, bytes]:
    from tokcourse.teaching import players
    from tokcourse.teaching.slide_html import FORMATTER

    paths = {
        f"reveal/{Path(name).name}": optional_packages.reveal_js() / name for name in REVEAL_FILES
    }
    paths |= {"mathjax.js": optional_packages.mathjax()}
    paths |= {name: ASSETS / name for name in ["deck.css", "deck.js"]}
    paths |= {path.name: path for path in players.ASSETS.iterdir()}
    files = {f"assets/{name}": path.read_bytes() for name, path in paths.items()}
    colours = FORMATTER.get_style_defs(".code")  # type: ignore[no-untyped-call]
    return files | {"assets/code.css": colours.encode("utf-8")}
