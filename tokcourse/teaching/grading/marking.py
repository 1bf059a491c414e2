"""Marking one submission: a point for each exercise that is solved, or each stage that passes."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from tokcourse.exercises import catalog, child
from tokcourse.exercises.definitions import Coding
from tokcourse.exercises.project.checking import check_source
from tokcourse.exercises.project.stages import STAGES
from tokcourse.files import DEFAULT_FOLDER, LESSONS
from tokcourse.teaching.grading.collecting import NEITHER, Submission
from tokcourse.teaching.grading.replaying import FETCHING_OURS, Code, replay
from tokcourse.views import markup as m
from tokcourse.workspace.editions import Cell, cells_in, is_lecture, note_on, source_of

MOST_BY_CHANCE = 2  # cells that any notebook on tokens might share with a lesson, or add to it
MOST_RUNS = 3  # of one notebook: each leaves out the step at which the one before was stopped
MOST_ERRORS_SHOWN = 10
NOTHING_CHOSEN = "It has none of the chosen exercises."
NOT_THE_PROJECT = "It is the project's notebook. The work is in my_tokenizer.py."
OWN = "own exercises"  # the work of a notebook that is no lesson, and has only the instructor's
UNTOUCHED = child.Run([], "finished")  # a lesson with no code of the student's is not run
_RANK = {"waiting": 0, "wrong": 1, "stopped": 1, "solved": 2}


@dataclass(frozen=True)
class Lesson:
    name: str  # of its file, without the ending
    fingerprints: set[str]  # of its cells
    answers: dict[str, str]  # for each exercise, the name that the lesson gives to its answer
    questions: dict[str, str]  # for each exercise, the fingerprint of the cell above it


class Result(NamedTuple):
    """How one exercise went."""

    status: str  # one of `_RANK`
    mistake: str = ""  # if it has a name. The words are ours, and quote nothing of the student's.
    section: str = ""  # the heading under which that is taught


@dataclass
class Grade:
    name: str
    work: str = ""  # the lesson, "project", or `OWN`
    results: dict[str, Result] = field(default_factory=dict)  # for all that could be marked
    notes: list[str] = field(default_factory=list)  # for the instructor's attention
    feedback: list[m.Html] = field(default_factory=list)
    is_spare: bool = False  # it has nothing to mark, as is to be expected in a whole course folder

    @property
    def total(self) -> int:
        return sum(result.status == "solved" for result in self.results.values())

    @property
    def is_tried(self) -> bool:
        return any(result.status != "waiting" for result in self.results.values())

    @property
    def needs_a_look(self) -> bool:
        return bool(self.notes) and not self.is_spare


def mark(
    submission: Submission, chosen: Collection[str], seconds: float, own: Path | None = None
) -> Grade:
    """Only the `chosen` ids count, some of which may be from the instructor's `own` file.

    One statement of a notebook may take that many `seconds`.
    """
    if submission.source is not None:
        return _mark_project(Grade(submission.name, "project"), submission.source, chosen)
    if submission.cells is None:
        is_spare = submission.problem == NEITHER and f"{DEFAULT_FOLDER}/" in submission.name
        return Grade(submission.name, notes=[submission.problem], is_spare=is_spare)
    lesson = recognise(submission.cells) or Lesson(OWN, set(), {}, {})
    grade = Grade(submission.name, lesson.name)
    code = (cell for cell in submission.cells if cell["cell_type"] == "code")
    theirs = "\n".join(source_of(cell) for cell in code if not _is_stock(cell, lesson))
    answers = lesson.answers | (_own_answers(theirs, own) if own else {})
    if lacking := [name for name in never_asked(submission.cells, lesson) if name in chosen]:
        ids = ", ".join(lacking)
        grade.notes.append(f"It may be an earlier edition. Not in it, so not marked: {ids}.")
    if unknown := ", ".join(name for name in catalog.checks_in(theirs) if name not in answers):
        grade.notes.append(
            f"Not of this lesson, nor given by --exercises, so not marked: {unknown}."
        )
    names = {e: name for e, name in answers.items() if e in chosen and e not in lacking}
    if is_lecture(lesson.name):
        grade.notes.append("It is a lecture, which has no exercises. The lesson has the same name.")
    elif lesson.name == OWN and not answers:
        grade.work = ""
        grade.notes.append("It is a notebook, but none of the course's lessons.")
    elif not names:
        grade.is_spare = not grade.notes
        grade.notes.append(NOTHING_CHOSEN if answers else NOT_THE_PROJECT)
    else:
        cells = _code(submission.cells, lesson, names) if theirs else []
        _mark_lesson(grade, cells, names, seconds, own)
    return grade


@cache
def _lessons() -> list[Lesson]:
    found = []
    for path in [*sorted(LESSONS.glob("*.ipynb")), *sorted(LESSONS.glob("lectures/*.ipynb"))]:
        cells = cells_in(path.read_bytes()) or []
        name = path.relative_to(LESSONS).with_suffix("").as_posix()
        found.append(lesson := Lesson(name, {note_on(cell).fingerprint for cell in cells}, {}, {}))
        for above, cell in pairwise(cells):
            if exercise := note_on(cell).exercise:
                lesson.answers[exercise] = catalog.checks_in(source_of(cell))[exercise]
                lesson.questions[exercise] = note_on(above).fingerprint
    return found


def recognise(cells: list[Cell]) -> Lesson | None:
    """The lesson that has most cells and exercises in common with these, whatever their tags."""
    signs = _signs(cells)
    best = max(_lessons(), key=lambda lesson: len(signs & {*lesson.fingerprints, *lesson.answers}))
    by_chance = len(signs & best.fingerprints) <= MOST_BY_CHANCE and signs.isdisjoint(best.answers)
    return None if by_chance else best


def never_asked(cells: list[Cell], lesson: Lesson) -> list[str]:
    """The exercises of which a copy in other words, so perhaps of another edition, has no sign."""
    prose = {note_on(cell).fingerprint for cell in cells if cell["cell_type"] == "markdown"}
    if len(prose - lesson.fingerprints) <= MOST_BY_CHANCE:
        return []
    tagged = (cell for cell in cells if "exercise" in cell.get("metadata", {}).get("tags", []))
    defined = re.findall(r"^(?:def |(?=\w+ *=))(\w+)", "\n".join(map(source_of, tagged)), re.M)
    signs = _signs(cells)
    return [
        exercise
        for exercise, answer in lesson.answers.items()
        if signs.isdisjoint([exercise, lesson.questions[exercise]]) and answer not in defined
    ]


def _signs(cells: list[Cell]) -> set[str]:
    """Their fingerprints and their words, among which are the ids of their exercises."""
    words = re.findall(r"[\w-]+", "\n".join(map(source_of, cells)))
    return {*words, *(note_on(cell).fingerprint for cell in cells)}


def _is_stock(cell: Cell, lesson: Lesson) -> bool:
    is_folded = FETCHING_OURS.fullmatch(source_of(cell).strip())
    return bool(is_folded) or note_on(cell).fingerprint in lesson.fingerprints


def _own_answers(source: str, own: Path) -> dict[str, str]:
    """The instructor's exercises that are checked or answered here, and the answers' names."""
    checked, found = catalog.checks_in(source), {}
    for exercise in catalog.added[own]:
        name = exercise.solution.__name__ if isinstance(exercise, Coding) else exercise.id
        name = name.replace("-", "_")
        if exercise.id in checked or re.search(rf"^(def {name}\b|{name} *[=:])", source, re.M):
            found[exercise.id] = checked.get(exercise.id) or name
    return found


def _mark_project(grade: Grade, source: str, chosen: Collection[str]) -> Grade:
    report = check_source(source, [n for n, stage in enumerate(STAGES, 1) if stage.id in chosen])
    is_begun = re.search(r"class Tokenizer|def train", source)  # or it is some other program
    for number, found in report.findings.items():
        stage = STAGES[number - 1]
        if found.status == "needs a download":
            grade.notes.append(f"Stage {number} is not marked. {found.message}")
            continue
        result = Result("solved" if found.status == "passed" else "waiting")
        if found.status == "failed" and is_begun:
            named = [known.message for part in stage.small for known in part.mistakes]
            result = Result("wrong", found.message if found.message in named else "")
        grade.results[stage.id] = result
        if found.whole_file or found.stopped:
            grade.notes.append(f"It could not finish stage {number}. {found.message}")
    if report.findings:
        grade.feedback.append(report)
    else:
        grade.notes, grade.is_spare = [NOTHING_CHOSEN], True
    return grade


def _code(cells: list[Cell], lesson: Lesson, names: dict[str, str]) -> list[Code]:
    """The code cells, as far as the last that can hold a graded answer or a helper for one."""
    code, last, is_near = [], 0, False
    for cell in cells:
        source = source_of(cell)
        is_stock = _is_stock(cell, lesson)
        is_near &= not is_stock  # until the lesson goes on, the student may be adding helpers
        if cell["cell_type"] != "code":
            continue
        code.append(Code(source, is_stock))
        named = not is_stock and not {*names.values()}.isdisjoint(re.findall(r"\w+", source))
        if named or is_near or any(exercise in source for exercise in names):
            last, is_near = len(code), True
    return code[:last]


def _mark_lesson(
    grade: Grade, cells: list[Code], names: dict[str, str], seconds: float, own: Path | None
) -> None:
    verdicts = dict.fromkeys(names, (Result("waiting"), m.note("No answer.", colour=m.GREY)))
    errors: dict[str, str] = {}
    skip: list[str] = []
    for _ in range(MOST_RUNS):
        run = child.run(replay, cells, names, skip, own, seconds=seconds) if cells else UNTOUCHED
        key, step = "", "its start"
        for report in run.reports:
            match report:
                case ["step", key, step]:
                    pass
                case ["error", where, error]:
                    errors[where] = error
                case ["verdict", exercise, status, html, *mistake] if exercise in names:
                    if _RANK[status] > _RANK[verdicts[exercise][0].status]:
                        verdicts[exercise] = Result(status, *mistake), m.Html(html)
        if run.ending == "finished":
            break
        grade.notes.append(f"It {child.WHAT_HAPPENED[run.ending]}, and was stopped at: {step[:80]}")
        skip.append(key)
    else:
        grade.notes.append("The rest of it was not run.")
    if missing := [error for error in errors.values() if "tokcourse download" in error]:
        grade.notes.append(f"A download is missing, so only what is solved is marked. {missing[0]}")
    elif errors:
        grade.notes.append(
            f"It raised {len(errors)} error(s), the first being {[*errors.values()][0][:80]}."
        )
    for exercise, (result, said) in verdicts.items():
        if result.status == "solved":
            said = m.note("✓ Solved.", colour=m.GREEN)
        elif exercise in skip:
            result, said = Result("stopped"), m.note("✗ It had to be stopped.", colour=m.RED)
        elif result.status == "stopped":
            grade.notes.append(f"The answer to {exercise} would not end, and was stopped.")
        if result.status == "solved" or not missing:
            grade.results[exercise] = result
        title = catalog.find(exercise).title
        grade.feedback += [m.tag("h3", m.prose(title), " ", m.muted(m.code(exercise))), said]
    if errors:
        rows = [[m.code(where[:200]), m.code(error)] for where, error in errors.items()]
        grade.feedback.append(m.tag("h3", "Errors when the notebook was run from the top"))
        grade.feedback.append(m.table(rows[:MOST_ERRORS_SHOWN], ["at", "error"]))
