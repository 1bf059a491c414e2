"""Read a lesson's `slideshow` metadata: what is on which slide.

docs/contributing/slide-markup.md has the rules.

The reveal.js decks and the styles for jupyterlab-deck are both made from this outline.
"""

from dataclasses import dataclass, field

from nbformat import NotebookNode

from tokcourse.teaching.prose import Block, blocks_of

STARTS = ("slide", "subslide")
CONTINUES = ("", "-")
SLIDE_TYPES = (*STARTS, *CONTINUES, "fragment", "notes", "skip")
BOTH, CODE, OUTPUT = "code and output", "code", "output"
CODE_FIRST, IN_PARTS = "code, then output", "output in parts"
CODE_SHOWS = (BOTH, CODE, OUTPUT, CODE_FIRST, IN_PARTS)


@dataclass(frozen=True, order=True)
class Pick:
    """A block of a Markdown cell, or only one of its bold phrases. Both count from 0."""

    block: int
    bold: int = -1


@dataclass
class Part:
    """What one cell puts on a slide."""

    cell: NotebookNode
    kind: str  # its slide type
    show: str = ""  # for code
    blocks: list[Block] = field(default_factory=list)  # for Markdown
    picks: list[Pick] = field(default_factory=list)


@dataclass
class Slide:
    title: str
    parts: list[Part]
    notes: list[Block | NotebookNode]  # prose, and code cells
    is_cover: bool = False


def has_slides(notebook: NotebookNode) -> bool:
    return any(_kind(cell) in STARTS for cell in notebook.cells)


def outline(notebook: NotebookNode) -> list[Slide]:
    """The slides of a lesson. Metadata that can't be followed raises ValueError."""
    slides: list[Slide] = []
    section = ""
    ahead: list[Block | NotebookNode] = []  # notes that belong to a slide still to come
    for number, cell in enumerate(notebook.cells):
        try:
            part = _read(cell, is_first=number == 0)
        except ValueError as problem:
            raise ValueError(f"Cell {number} ({cell.source[:40]!r}): {problem}") from None
        before, after = _notes(part) if part.kind != "skip" else ([], [])
        (ahead if ahead or not slides else slides[-1].notes).extend(before)
        if part.kind in STARTS:
            slides.append(_start(part, section, ahead + after))
            ahead = []
        elif part.kind == "notes":
            ahead += after
        elif part.kind != "skip":
            slides[-1].parts.append(part)
            slides[-1].notes += ahead + after
            ahead = []
        section = _section(part.blocks, section)
    slides[-1].notes += ahead
    return slides


def _kind(cell: NotebookNode) -> str:
    return cell.metadata.get("slideshow", {}).get("slide_type") or ""


def _read(cell: NotebookNode, is_first: bool) -> Part:
    settings, kind = cell.metadata.get("slideshow", {}), _kind(cell)
    if unknown := settings.keys() - {"slide_type", "show", "title"}:
        raise ValueError(f"slideshow takes slide_type, show and title, not {min(unknown)}.")
    if kind not in SLIDE_TYPES:
        raise ValueError(f"{kind!r} is not a slide type.")
    if is_first and kind != "slide":
        raise ValueError("the first cell must be a slide, since jupyterlab-deck opens on it.")
    if "title" in settings and kind not in STARTS:
        raise ValueError("only the cell that starts a slide can give it a title.")
    if cell.cell_type == "code":
        show = settings.get("show", BOTH)
        if show not in CODE_SHOWS:
            raise ValueError(f"for code, show is one of {CODE_SHOWS}.")
        if show == CODE_FIRST and kind not in CONTINUES:
            raise ValueError(f"{show!r} needs a cell with no slide type, after the slide's first.")
        return Part(cell, kind, show=show)
    blocks, wanted = blocks_of(cell.source), settings.get("show")
    if wanted is None:
        picks = [Pick(i) for i in range(len(blocks))]
    else:
        openings = [wanted] if isinstance(wanted, str) else wanted
        picks = sorted({_find(opening, blocks) for opening in openings})
    return Part(cell, kind, blocks=blocks, picks=[] if kind == "notes" else picks)


def _find(opening: str, blocks: list[Block]) -> Pick:
    """The block that starts with these words, or failing that, the bold phrase."""
    found = [Pick(i) for i, block in enumerate(blocks) if block.source.startswith(opening)] or [
        Pick(i, j)
        for i, block in enumerate(blocks)
        for j, (text, _) in enumerate(block.bold)
        if text.startswith(opening)
    ]
    if len(found) != 1:
        raise ValueError(f"{len(found)} blocks or bold phrases start with {opening!r}; one should.")
    return found[0]


def _notes(part: Part) -> tuple[list[Block | NotebookNode], list[Block | NotebookNode]]:
    """What a cell doesn't show: its remarks on what came before, and then the rest."""
    if part.cell.cell_type == "code":
        return [part.cell] if part.kind == "notes" else [], []
    headings = [i for i, block in enumerate(part.blocks) if block.level]
    turn = min([*headings, *(pick.block for pick in part.picks), len(part.blocks)])
    hidden = [(i, block) for i, block in enumerate(part.blocks) if Pick(i) not in part.picks]
    return [b for i, b in hidden if i < turn], [b for i, b in hidden if i >= turn and not b.level]


def _start(part: Part, section: str, notes: list[Block | NotebookNode]) -> Slide:
    """A new slide. A heading that is shown first is taken out, to be its title."""
    first = part.picks[0].block if part.picks else len(part.blocks)
    title, level = _section(part.blocks[:first], section), 0
    if part.picks and (level := part.blocks[first].level):
        title = part.blocks[part.picks.pop(0).block].text
    return Slide(part.cell.metadata.slideshow.get("title", title), [part], notes, level == 1)


def _section(blocks: list[Block], so_far: str) -> str:
    """The heading in force after these blocks. Those of level 3 head exercises, so don't count."""
    return next((block.text for block in reversed(blocks) if block.level in (1, 2)), so_far)
