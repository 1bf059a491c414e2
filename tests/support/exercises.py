"""The course's exercises, all at once and lesson by lesson."""

from types import SimpleNamespace

from tokcourse.exercises import catalog
from tokcourse.exercises.lessons import TITLES


def every_exercise():
    return {name: each for n in TITLES for name, each in catalog.exercises_of(n).items()}


def by_lesson():
    lessons = []
    for number, ids in catalog.outline().items():
        core, deeper = (list(map(catalog.find, part)) for part in ids)
        lessons.append(SimpleNamespace(number=number, core=core, deeper=deeper))
        lessons[-1].exercises = core + deeper
    return lessons
