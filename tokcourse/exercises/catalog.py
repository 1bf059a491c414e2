"""All the exercises. Each `lessons/lessonNN.py` has a `TITLE`, and its exercises in order."""

import difflib
import importlib
import pkgutil
from dataclasses import dataclass
from functools import cache

from tokcourse.exercises import lessons as content
from tokcourse.exercises.definitions import Exercise


@dataclass(frozen=True)
class Lesson:
    number: str
    title: str
    exercises: list[Exercise]


@cache
def lessons() -> list[Lesson]:
    names = sorted(module.name for module in pkgutil.iter_modules(content.__path__))
    found = []
    for name in names:
        if name.startswith("lesson"):
            module = importlib.import_module(f"{content.__name__}.{name}")
            exercises = [value for value in vars(module).values() if isinstance(value, Exercise)]
            found.append(Lesson(name.removeprefix("lesson"), module.TITLE, exercises))
    return found


def exercises() -> dict[str, Exercise]:
    return {exercise.id: exercise for lesson in lessons() for exercise in lesson.exercises}


def find(exercise_id: str) -> Exercise:
    if not isinstance(exercise_id, str):
        raise TypeError('The exercise\'s id comes first, in quotes: tc.check("00-decode", decode).')
    if exercise_id not in (every := exercises()):
        [nearest] = difflib.get_close_matches(exercise_id, every, n=1, cutoff=0)
        raise ValueError(f"There is no exercise {exercise_id!r}. Did you mean {nearest!r}?")
    return every[exercise_id]
