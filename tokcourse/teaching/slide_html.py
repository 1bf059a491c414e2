"""The slides of an outline, as HTML for reveal.js."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from bs4 import BeautifulSoup, Tag
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from tokcourse.exercises.feedback import solution_note
from tokcourse.explore.panels import RUN_ME
from tokcourse.teaching import outline as o
from tokcourse.teaching.outputs import exercise_in, outputs_of
from tokcourse.teaching.players import add_players
from tokcourse.teaching.prose import Block

FORMATTER = HtmlFormatter(style="xcode", cssclass="code", nobackground=True)


@dataclass
class Screen:
    """What reveal.js shows at once. A slide takes several if an output comes in parts."""

    title: str
    notes: str
    is_cover: bool = False
    steps: list[str] = field(default_factory=lambda: [""])  # all but the first are fragments


def screens(slide: o.Slide) -> list[Screen]:
    notes = "".join(map(_note, slide.notes))
    made = [Screen(slide.title, notes, slide.is_cover)]
    for part in slide.parts:
        if part.kind == "fragment":
            made[-1].steps.append("")
        made[-1].steps[-1] += _input(part)
        if part.show == o.CODE_FIRST:
            made[-1].steps.append("")
        for i, output in enumerate(_outputs(part)):
            if i:
                made.append(Screen(slide.title, notes))
            made[-1].steps[-1] += f'<div class="output">{output}</div>'
    return made


def _note(note: Block | NotebookNode) -> str:
    """Prose or code for the speaker. In place of an exercise, they get its answer."""
    if isinstance(note, Block):
        return note.html
    exercise = exercise_in(note)
    return solution_note(exercise).source if exercise else _code(note)


def _code(cell: NotebookNode) -> str:
    return str(highlight(cell.source, PythonLexer(), FORMATTER))


def _input(part: o.Part) -> str:
    if part.cell.cell_type == "code":
        return "" if part.show in (o.OUTPUT, o.IN_PARTS) else _code(part.cell)
    picked = "".join(_picked(part.blocks[pick.block], pick) for pick in part.picks)
    return picked and f'<div class="prose">{picked}</div>'


def _picked(block: Block, pick: o.Pick) -> str:
    return block.html if pick.bold < 0 else f'<p class="point">{block.bold[pick.bold][1]}</p>'


def _outputs(part: o.Part) -> Iterator[str]:
    """A cell's outputs, in one piece or in a piece for each screen."""
    if part.cell.cell_type != "code" or part.show == o.CODE or not part.cell.outputs:
        return
    soup = BeautifulSoup("".join(outputs_of(part.cell)), "html.parser")
    _clear_for_slides(soup)
    add_players(soup)
    if part.show == o.IN_PARTS:
        yield from (str(piece) for piece in soup.children if isinstance(piece, Tag))
    else:
        yield str(soup)


def _clear_for_slides(soup: BeautifulSoup) -> None:
    """Open the folds, and take the frame off a snapshot: an audience can't click or run."""
    for fold in soup.select("details"):
        for summary in fold.select(":scope > summary"):
            summary.decompose()
        fold.unwrap()
    for frame in soup.find_all("div", recursive=False):
        lines = frame.find_all("div", recursive=False)
        if lines and lines[-1].get_text() == RUN_ME:
            lines[0].decompose()  # its banner, for which the slide has a title
            lines[-1].decompose()
            frame.attrs = {"class": "snapshot"}
