"""Adding an instructor's own file of exercises. See docs/teaching/own-exercises.md."""

import linecache
import os
import re
import sys
import traceback
from pathlib import Path
from types import ModuleType

from tokcourse.exercises import catalog
from tokcourse.exercises.definitions import DEFINED, Coding, Exercise, Question
from tokcourse.exercises.feedback import worded, written
from tokcourse.exercises.judging import judge
from tokcourse.exercises.lessons import TITLES
from tokcourse.text.reading import read_text


def add_exercises(path: str | os.PathLike[str]) -> list[Exercise]:
    """Make a file's exercises known, in place of any that it had before, and return them."""
    file = Path(path).expanduser().resolve()
    if not file.is_file():
        raise FileNotFoundError(f"There is no file of exercises at {file}.")
    found = _defined_in(file)
    if not found:
        raise ValueError(f"{file} has no exercise. Make one with Coding(...) or Question(...).")
    for exercise in found:
        try:
            fault = _bad_id(exercise, found, file) or _fault(exercise)
        except Exception as error:
            fault = f"could not be tried: {worded(error)}"
        if fault:
            raise ValueError(f"In {file}, the exercise {exercise.id!r} {fault}")
    catalog.added[file] = found
    return list(found)


def _defined_in(file: Path) -> list[Exercise]:
    """Run the file as if it were a module of this package, so that its code counts as ours.

    Then the checker never takes a line of it for the learner's, and never shows one as theirs.
    """
    before = len(DEFINED)
    module = ModuleType(f"{__package__}.added_{before}")  # so no two files share a name
    module.__file__, sys.modules[module.__name__] = str(file), module
    alias = str(Path(__file__).with_name(f"{module.__name__}.py"))
    try:
        source = read_text(file)
        # `tc.solution` reads the source from here, so it shows what ran, whatever is edited later.
        linecache.cache[alias] = (len(source), None, source.splitlines(keepends=True), alias)
        exec(compile(source, alias, "exec"), vars(module))
    except Exception as error:
        lines = [
            at.lineno for at in traceback.extract_tb(error.__traceback__) if at.filename == alias
        ]
        if isinstance(error, SyntaxError) and error.filename == alias:
            error.filename = file.name
        where = f", in line {lines[-1]}" if lines else ""
        raise ValueError(f"{file} has an error{where}. {worded(error)}") from None
    # The file may have imported one of our lessons, which defines exercises too.
    return [new for new in DEFINED[before:] if new is not catalog.built_in(str(new.id))]


def _bad_id(exercise: Exercise, siblings: list[Exercise], file: Path) -> str:
    if not isinstance(exercise.id, str) or not re.fullmatch(r"[\w-]+", exercise.id):
        return "needs an id of letters, digits and hyphens, such as 'week3-vowels'."
    if catalog.built_in(exercise.id) or exercise.id.startswith("project-"):
        return "has an id that the course uses. Choose another."
    for place, others in (catalog.added | {file: siblings}).items():
        if any(other.id == exercise.id and other is not exercise for other in others):
            return f"has the same id as another in {place}. Choose a new one."
    return ""


def _fault(exercise: Exercise) -> str:
    """What would make an exercise fail in front of a class, if anything."""
    if isinstance(exercise.hints, str) or not exercise.hints:
        return 'needs a list of hints, such as hints=["Start with one word."].'
    if exercise.recalls and exercise.recalls not in TITLES:
        return 'must give a lesson\'s number as `recalls`, such as "04".'
    if isinstance(exercise, Question):
        if not callable(exercise.answer):
            return f"needs a function as its answer: answer=lambda: {exercise.answer!r}"
        right = exercise.answer()
    else:
        assert isinstance(exercise, Coding)
        if not (right := getattr(exercise, "solution", None)):
            return "has no solution. Decorate one with its `solved_by`."
        if {type(arguments) for arguments in exercise.inputs()} != {tuple}:
            return 'needs inputs, each a tuple of arguments, such as cases=[("tea",), ("pot",)].'
    verdict = judge(exercise, right)
    if failure := verdict.failure:
        error = failure.outcome.error
        why = worded(error) if error else "It must leave its input as it is, and never vary."
        return f"has a solution that fails on {written(failure.arguments)}. {why}"
    if verdict.status != "solved":
        return "does not accept its own solution."
    for mistake in exercise.mistakes:
        verdict = judge(exercise, mistake.behaviour)
        if verdict.status == "solved":
            return f"has a mistake that passes as right: {mistake.message!r}"
        if verdict.failure and verdict.failure.runs_away:
            return f"has a mistake that never ends: {mistake.message!r}"
    return ""
