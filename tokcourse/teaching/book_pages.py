"""The lessons, adapted for a reader who can't run them."""

import html
import re
from urllib.parse import unquote

from bs4 import BeautifulSoup
from docutils.nodes import make_id  # type: ignore[import-untyped]
from nbformat import NotebookNode
from nbformat.v4 import new_output

from tokcourse.exercises import feedback
from tokcourse.exercises.definitions import Exercise
from tokcourse.explore.panels import RUN_ME
from tokcourse.teaching.outputs import CHECK, exercise_in, outputs_of
from tokcourse.teaching.players import add_players
from tokcourse.views import markup as m

BLANK = re.compile(r"\w+ = \.\.\.")
SECTION_LINK = re.compile(r"(\]\((?:[\w-]+\.(?:md|ipynb))?#)([^)\s]+)")
LINK_IN_OUTPUT = re.compile(r'(?<= href="#)[^"]+')


def adapt(notebook: NotebookNode) -> None:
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


def _adapt_code(cell: NotebookNode) -> None:
    shown = "".join(outputs_of(cell))
    if add_players(soup := BeautifulSoup(shown, "html.parser")):
        shown = str(soup).replace(RUN_ME, "In JupyterLab you can also change what goes into it.")
    shown = shown.replace(RUN_ME, "This is a still picture. In JupyterLab it has controls.")
    # The checker links to the section to reread, and Sphinx leaves an output's links as they are.
    shown = LINK_IN_OUTPUT.sub(lambda link: make_id(unquote(html.unescape(link[0]))), shown)
    if exercise := exercise_in(cell):
        cell.source = CHECK.sub("", cell.source)
        shown = _instead_of_the_checker(exercise, shown).source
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
    answer = m.folded("An answer", feedback.solution_note(exercise))
    return m.note(*(example if failure else []), *hints, answer, colour=m.GREY)
