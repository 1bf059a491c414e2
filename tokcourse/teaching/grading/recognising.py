"""Which lesson a notebook is a copy of, and which of that lesson's exercises it has."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from tokcourse.exercises.catalog import checks_in
from tokcourse.files import LESSONS
from tokcourse.workspace.editions import Cell, cells_in, note_on, source_of

MOST_BY_CHANCE = 2  # cells that any notebook on tokens might share with a lesson


@dataclass(frozen=True)
class Lesson:
    name: str  # of its file, without the ending
    fingerprints: set[str]  # of its cells
    answers: dict[str, str]  # for each exercise, the name that the lesson gives to its answer
    questions: dict[str, str]  # for each exercise, the fingerprint of the cell above it


@cache
def _lessons() -> list[Lesson]:
    found = []
    for path in [*sorted(LESSONS.glob("*.ipynb")), *sorted(LESSONS.glob("lectures/*.ipynb"))]:
        cells = cells_in(path.read_bytes()) or []
        name = path.relative_to(LESSONS).with_suffix("").as_posix()
        found.append(lesson := Lesson(name, {note_on(cell).fingerprint for cell in cells}, {}, {}))
        for above, cell in pairwise(cells):
            if exercise := note_on(cell).exercise:
                lesson.answers[exercise] = checks_in(source_of(cell))[exercise]
                lesson.questions[exercise] = note_on(above).fingerprint
    return found


def recognise(cells: list[Cell]) -> Lesson | None:
    """The lesson that has most cells and exercises in common with these, whatever their tags."""
    signs = _signs(cells)
    best = max(_lessons(), key=lambda lesson: len(signs & {*lesson.fingerprints, *lesson.answers}))
    by_chance = len(signs & best.fingerprints) <= MOST_BY_CHANCE and signs.isdisjoint(best.answers)
    return None if by_chance else best


def never_asked(cells: list[Cell], lesson: Lesson) -> list[str]:
    """The exercises of which they have neither the id nor the question.

    These can't be marked: an earlier edition may have supplied a function of the answer's name.
    """
    signs = _signs(cells)
    return [name for name, asked in lesson.questions.items() if signs.isdisjoint([name, asked])]


def _signs(cells: list[Cell]) -> set[str]:
    """Their fingerprints and their words, among which are the ids of their exercises."""
    words = re.findall(r"[\w-]+", "\n".join(map(source_of, cells)))
    return {*words, *(note_on(cell).fingerprint for cell in cells)}
