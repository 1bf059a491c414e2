"""`tokcourse slides`: a reveal.js deck for each lecture, in a folder that needs no network."""

from collections.abc import Sequence
from importlib import resources
from pathlib import Path

from tokcourse.explore.frame import SHEET
from tokcourse.teaching.decks import FORMATTER, read_deck
from tokcourse.teaching.outputs import MATHJAX, PLAYER_ASSETS
from tokcourse.teaching.publishing import last_build, publish, render

ASSETS = Path(__file__).with_name("slides_assets")
INDEX = "index.html"
REVEAL_FILES = ["LICENSE", "dist/reveal.css", "dist/reveal.js", "plugin/notes/notes.js"]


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
