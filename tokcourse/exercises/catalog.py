"""All the exercises. Each `lessons/lessonNN.py` has those of one lesson.

The lesson's notebook says in which order they come, and which of them are in its core.
"""

import difflib
import importlib
import json
import re
from functools import cache
from pathlib import Path

from tokcourse.exercises.definitions import Exercise
from tokcourse.exercises.lessons import TITLES
from tokcourse.files import LESSONS

GOING_DEEPER = "## Going deeper"  # the heading at which a lesson's core ends

added: dict[Path, list[Exercise]] = {}  # instructors' own exercises, by the file that has them

# A call of `tc.check`: the exercise's id, and the answer if that is given as a plain name.
CHECK = re.compile(r"""tc\.check\(\s*["']([\w-]+)["'](?:\s*,\s*(\w+)\s*\))?""")


def checks_in(source: str) -> dict[str, str]:
    """The exercises that a cell checks, each with the name of its answer, or "" if it has none.

    >>> checks_in('tc.check("04-learn", learn); tc.check("04-count-by-hand", [7, 8, 7])')
    {'04-learn': 'learn', '04-count-by-hand': ''}
    """
    return dict(CHECK.findall(source))


def exercises_of(number: str) -> dict[str, Exercise]:
    """Loaded only when they are asked for, since a later lesson may need a large library."""
    module = importlib.import_module(f"{__package__}.lessons.lesson{number}")
    return {value.id: value for value in vars(module).values() if isinstance(value, Exercise)}


def notebook_of(number: str) -> Path:
    """It may not exist, since an instructor can take a lesson out of the course."""
    return next(LESSONS.glob(f"{number}_*.ipynb"), LESSONS / f"{number}.ipynb")


@cache
def outline() -> dict[str, tuple[list[str], list[str]]]:
    """By a lesson's number, the ids of the exercises in its core, and of those beyond it."""
    found: dict[str, tuple[list[str], list[str]]] = {}
    for number in (number for number in TITLES if notebook_of(number).exists()):
        part, deeper = found[number] = [], []
        for cell in json.loads(notebook_of(number).read_bytes())["cells"]:
            source = "".join(cell["source"])
            if source.startswith(GOING_DEEPER):
                part = deeper
            elif "exercise" in cell["metadata"].get("tags", []):
                part.extend(checks_in(source))
    return found


def built_in(exercise_id: str) -> Exercise | None:
    number = exercise_id[:2]
    return exercises_of(number).get(exercise_id) if number in TITLES else None


def find(exercise_id: str) -> Exercise:
    if not isinstance(exercise_id, str):
        raise TypeError('The exercise\'s id comes first, in quotes: tc.check("00-decode", decode).')
    own = {exercise.id: exercise for found in added.values() for exercise in found}
    if exercise := built_in(exercise_id) or own.get(exercise_id):
        return exercise
    ids = [name for core, deeper in outline().values() for name in core + deeper]
    [nearest] = difflib.get_close_matches(exercise_id, [*ids, *own], n=1, cutoff=0)
    raise ValueError(f"There is no exercise {exercise_id!r}. Did you mean {nearest!r}?")
