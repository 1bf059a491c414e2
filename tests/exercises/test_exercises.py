"""Every exercise, against answers written apart from the package's own."""

import ast
import re
import runpy
from itertools import pairwise, product
from pathlib import Path

import numpy as np
import pytest

import tokcourse as tc
from tests.support.exercises import by_lesson, every_exercise
from tests.support.lessons import NOTEBOOKS, cells, output_text
from tests.support.solved_run import exercise_of
from tokcourse.exercises.definitions import Coding, Question
from tokcourse.text.splitting import split_pattern

EXERCISES = every_exercise()
CODING = [name for name, exercise in EXERCISES.items() if isinstance(exercise, Coding)]
RIGHT, WRONG = {}, {}
for path in sorted((Path(__file__).parent / "answers").glob("*.py")):
    answers = runpy.run_path(str(path))
    RIGHT |= answers["RIGHT"]
    WRONG |= answers["WRONG"]


@pytest.mark.parametrize("name", EXERCISES)
def test_a_differently_written_right_answer_passes(name):
    feedback = tc.check(name, RIGHT[name])
    assert feedback, repr(feedback)


@pytest.mark.parametrize("name", CODING)
def test_wrong_answers_get_their_own_diagnoses(name):
    diagnoses = set()
    for answer, words in WRONG[name]:
        feedback = tc.check(name, answer)
        assert not feedback
        assert words in repr(feedback)
        diagnoses.add(feedback.verdict.mistake)
    assert len(diagnoses - {None}) >= 2


@pytest.mark.parametrize("name", EXERCISES)
def test_each_known_mistake_is_wrong_and_is_told_from_the_others(name):
    for mistake in EXERCISES[name].mistakes:
        verdict = tc.check(name, mistake.behaviour).verdict
        assert (verdict.status, verdict.mistake) == ("wrong", mistake)
        assert name not in CODING or mistake.shows(*verdict.failure.arguments), mistake.message


@pytest.mark.parametrize("name", EXERCISES)
def test_hints_and_sections(name):
    exercise = EXERCISES[name]
    assert 2 <= len(exercise.hints) <= 3
    prose = "\n".join(
        cell.source for cell in cells(exercise.recalls or name[:2], "markdown")
    ).splitlines()
    for section in {exercise.reread, *(mistake.reread for mistake in exercise.mistakes)} - {None}:
        assert f"## {section}" in prose


def test_the_lessons_and_the_package_have_the_same_exercises():
    in_notebooks = [
        found[0] for number in NOTEBOOKS for c in cells(number, "code") if (found := exercise_of(c))
    ]
    assert sorted(in_notebooks) == sorted(EXERCISES)
    assert in_notebooks == [each.id for lesson in by_lesson() for each in lesson.exercises]


@pytest.mark.parametrize("lesson", by_lesson()[1:], ids=lambda lesson: lesson.number)
def test_each_lesson_has_enough_to_do(lesson):
    coding = [exercise for exercise in lesson.exercises if isinstance(exercise, Coding)]
    assert len(coding) >= 5
    assert any(exercise.broken for exercise in coding)
    assert sum(isinstance(exercise, Question) for exercise in lesson.exercises) >= 2


@pytest.mark.parametrize("number", NOTEBOOKS)
def test_starters_wait_and_nothing_is_given_away(number):
    """nbval holds each saved output to what the starter really gets."""
    for cell in cells(number, "code"):
        assert "tc.hint(" not in cell.source and "tc.solution(" not in cell.source
        if exercise_of(cell):
            assert output_text(cell).startswith("Waiting for your")


def test_a_text_breaks_the_shortcut_just_when_the_lessons_own_code_splits_it_wrongly():
    lesson = {"np": np, "pairwise": pairwise}
    for cell in cells("09", "code"):
        if re.search(r"def (kinds_in|cuts_in|split_at_cuts)", cell.source):
            definitions = ast.parse(cell.source).body
            last = max(i for i, node in enumerate(definitions) if isinstance(node, ast.FunctionDef))
            exec(ast.unparse(ast.Module(definitions[: last + 1], [])), lesson)
    objection = EXERCISES["09-break-the-shortcut"].objection
    for text in map("".join, product("sA1 '.\n", repeat=4)):
        agrees = lesson["split_at_cuts"](text) == split_pattern(text, "gpt2")
        assert (objection(text) is not None) == agrees, text
    assert all(map(objection, ["", "é's", 3, ["it's"]]))
