"""A small change to a solution is caught, unless it is listed as another right answer."""

from pathlib import Path

import pytest

from tests.support.exercises import every_exercise
from tokcourse.exercises.definitions import Coding
from tools.mutate_solutions import survivors

EXERCISES = every_exercise()
LATER = sorted({name[:2] for name in EXERCISES} - {"00"})


@pytest.mark.parametrize(
    "number", ["00", *(pytest.param(n, marks=pytest.mark.rerun) for n in LATER)]
)
def test_only_right_answers_survive(number):
    path = Path(__file__).with_name("right_mutants") / f"{number}.txt"
    listed = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    alive = [
        f"{name} {label}"
        for name, exercise in EXERCISES.items()
        if isinstance(exercise, Coding) and name.startswith(number)
        for label in survivors(exercise)
    ]
    assert sorted(alive) == sorted(listed)
