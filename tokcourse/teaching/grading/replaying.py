"""Running a handed-in lesson from the top, and judging its answers. This is the child's work.

An answer is whatever is passed to `tc.check`, or has the lesson's name for it after one of the
student's cells. So the check's line may be changed or gone, and what it prints is never read.
"""

import ast
import codeop
import importlib
import linecache
import random
import re
import sys
import traceback
from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, cast
from unittest.mock import MagicMock

import numpy as np

from tokcourse import exercises
from tokcourse.exercises import catalog, feedback, judging, standing_in
from tokcourse.exercises.definitions import Coding, Question
from tokcourse.views import markup as m

DRAWING = re.compile(r"(show|draw|tc\.explore)\.")
WRAPPING_MAGIC = re.compile(r"^%%(time|capture|prun)\b.*|(?<![^\s=])%time ", re.M)
FETCHING_OURS = re.compile(r"(\w+) = tc\.ours\(.+\)")  # a folded cell, with solutions off
MOST_GUESSES = 3  # at a question, by one statement
NOT_THEIRS = "This is the course's own version of the function, so it earns no mark."

# ["step", its key, what it is], before it is taken; ["error", where, the error]; or
# ["verdict", the exercise's id, its status, the feedback as HTML, the mistake, its section]
Report = list[str]


class Code(NamedTuple):
    """A code cell."""

    source: str
    is_stock: bool  # it is just as the lesson has it


def replay(
    cells: list[Code], names: dict[str, str], skip: Collection[str], own: Path | None
) -> Iterator[Report]:
    """`names` maps the ids to grade to their answers' names. `skip` has the keys of some steps."""
    added = exercises.add_exercises(own) if own else []
    exercises.add_exercises = lambda path: added  # the instructor's file counts, and not a copy
    random.seed(0)  # so that every run gives the same marks
    np.random.seed(0)
    run = _Run(names, skip)
    for number, cell in enumerate(cells):
        for report in run.cell(f"<cell {number}>", cell):
            # A lesson may itself check a wrong answer, which is no attempt of the student's.
            if not (cell.is_stock and report[0] == "verdict" and report[2] == "wrong"):
                yield report


class _Run:
    def __init__(self, names: dict[str, str], skip: Collection[str]) -> None:
        self.names, self.skip = names, skip
        self.offered: list[tuple[str, Any]] = []
        self.judged: dict[str, Any] = {}  # in this cell
        self.solved: set[str] = set()
        self.early: set[str] = set()  # answers, by name, judged before their helpers were there
        self.stand_ins: list[Any] = []
        exercises.check, exercises.ours = self.check, self.ours
        sys.modules["__main__"] = main = ModuleType("__main__")
        self.globals = vars(main)
        self.compile: Any = codeop.Compile()  # it remembers `from __future__`, as a kernel does
        # Line magics and shell lines do nothing: `%pip install` would change the grader's Python.
        shell = MagicMock(run_cell_magic=_cell_magic)
        self.globals |= {"display": MagicMock(), "get_ipython": lambda: shell}

    def check(self, exercise_id: str, answer: Any) -> MagicMock:
        """Few notebooks ask whether a check is true, so that is worked out only if they do."""
        exercise = catalog.find(exercise_id)
        self.offered.append((exercise_id, answer))
        return MagicMock(__bool__=lambda _: judging.judge(exercise, answer).status == "solved")

    def ours(self, exercise_id: str, names: dict[str, Any] | None = None) -> Any:
        """As in the lesson, ours serves later exercises. But it earns no mark itself."""

        def choose(function: Any) -> Any:
            self.stand_ins.append(function)
            # Ungraded or not, a right answer keeps its name, since later ones may lean on its ways.
            if exercise_id in self.solved or exercise_id not in self.names:
                return standing_in.ours(exercise_id)(function)
            return function

        exercise = cast(Coding, catalog.find(exercise_id))
        return choose if names is None else choose(standing_in.defined_among(names, exercise))

    def cell(self, path: str, cell: Code) -> Iterator[Report]:
        try:
            statements = _parse(path, cell.source)
        except (SyntaxError, ValueError, RecursionError) as error:
            yield ["error", (getattr(error, "text", "") or "").strip(), _worded(error)]
            said = m.note("✗ Python can't read this cell. ", _worded(error), colour=m.RED).source
            for name in catalog.checks_in(cell.source):
                yield ["verdict", name, "wrong", said, "The cell has a syntax error.", ""]
            return
        self.judged = {}
        for number, statement in enumerate(statements):
            key, text = f"{path} {number}", linecache.getline(path, statement.lineno).strip()
            only_draws = isinstance(statement, ast.Expr) and DRAWING.match(text)
            if key in self.skip or (only_draws and "check" not in ast.unparse(statement)):
                continue
            if isinstance(statement, ast.FunctionDef) and statement.decorator_list:
                yield from self._judge_named({statement.name})  # before ours takes the name
            elif fetching := FETCHING_OURS.match(text):
                yield from self._judge_named({fetching[1]})
            yield ["step", key, text]
            try:
                exec(self.compile(ast.Module([statement], []), path, "exec"), self.globals)
            except BaseException as error:
                yield ["error", text, _worded(error)]
            for name, count in Counter(name for name, _ in self.offered).items():
                if count > MOST_GUESSES and isinstance(catalog.find(name), Question):
                    self.offered = [offer for offer in self.offered if offer[0] != name]
                    yield ["error", text, f"{count} guesses at {name}, of which none counts"]
            yield from self._judge_offered()
        if not cell.is_stock:
            yield from self._judge_named({*re.findall(r"\w+", cell.source), *self.early})

    def _judge_named(self, words: set[str]) -> Iterator[Report]:
        for exercise_id, name in self.names.items():
            if name in words and name in self.globals:
                self.check(exercise_id, self.globals[name])
        yield from self._judge_offered()

    def _judge_offered(self) -> Iterator[Report]:
        offered, self.offered = self.offered, []
        for exercise_id, answer in offered:
            wanted = exercise_id in self.names and exercise_id not in {*self.solved, *self.skip}
            if not wanted or any(answer is function for function in self.stand_ins):
                continue
            if callable(answer) and self.judged.get(exercise_id) is answer:
                continue  # a function that runs away takes seconds to judge
            yield ["step", exercise_id, f"the answer to {exercise_id}"]
            self.judged[exercise_id] = answer
            try:
                yield ["verdict", exercise_id, *self._judge(exercise_id, answer)]
            except Exception as error:
                yield ["error", f"the answer to {exercise_id}", _worded(error)]

    def _judge(self, exercise_id: str, answer: Any) -> list[str]:
        exercise = catalog.find(exercise_id)
        if callable(answer) and str(getattr(answer, "__module__", "")).startswith("tokcourse"):
            verdict = judging.Verdict("wrong", remark=NOT_THEIRS)
        else:
            verdict = judging.judge(exercise, answer)
        if verdict.failure and isinstance(verdict.failure.outcome.error, NameError):
            self.early.add(self.names[exercise_id])
        if verdict.status == "solved":
            self.solved.add(exercise_id)
        ran_away = verdict.failure and verdict.failure.runs_away
        status, said = "stopped" if ran_away else verdict.status, feedback.reply(exercise, verdict)
        return [status, said.source, verdict.diagnosis, exercise.section(verdict.mistake)]


def _cell_magic(name: str, line: str, body: str) -> None:
    """`%%writefile` works within the run's own folder. Any other gets the student a note."""
    path = Path(line.removeprefix("-a ").removeprefix("--append ").strip(" '\""))
    if name not in ("writefile", "file") or not path.resolve().is_relative_to(Path.cwd()):
        raise NotImplementedError(f"a cell with %%{name} is not run in grading")
    with path.open("a" if line.startswith("-") else "w", encoding="utf-8") as file:
        file.write(body)
    importlib.invalidate_caches()


def _parse(path: str, source: str) -> list[ast.stmt]:
    try:
        tree = ast.parse(source, path)
    except SyntaxError:
        from IPython.core.inputtransformer2 import TransformerManager  # slow to import

        source = TransformerManager().transform_cell(WRAPPING_MAGIC.sub("", source))
        tree = ast.parse(source, path)
    linecache.cache[path] = (len(source), None, source.splitlines(keepends=True), path)
    return tree.body


def _worded(error: BaseException) -> str:
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__}: {error.msg}"
    return " ".join(line.strip() for line in traceback.format_exception_only(error))[:400]
