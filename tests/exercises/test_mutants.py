"""A small change to a solution is caught, unless it is listed as another right answer."""

from pathlib import Path

from tokcourse.exercises import catalog
from tokcourse.exercises.definitions import Coding
from tools.mutate_solutions import survivors


def test_only_right_answers_survive():
    listed = Path(__file__).with_name("right_mutants.txt").read_text(encoding="utf-8")
    alive = [
        f"{name} {label}"
        for name, exercise in catalog.exercises().items()
        if isinstance(exercise, Coding)
        for label in survivors(exercise)
    ]
    assert alive == listed.splitlines()
