"""Exercises: check an answer, ask for a hint, see a solution, and see how far you are."""

from collections import Counter
from pathlib import Path
from typing import Any

from tokcourse.arguments import require_count
from tokcourse.exercises import catalog, feedback, judging, record
from tokcourse.exercises.adding import add_exercises
from tokcourse.exercises.definitions import Coding, Mistake, Question
from tokcourse.exercises.lessons import TITLES
from tokcourse.exercises.standing_in import is_ours, ours
from tokcourse.files import course_folder
from tokcourse.views import markup as m

__all__ = [
    "Coding",
    "Mistake",
    "Question",
    "add_exercises",
    "check",
    "hint",
    "ours",
    "progress",
    "solution",
]

_hints_seen: Counter[str] = Counter()


def check(exercise_id: str, answer: Any) -> feedback.Feedback:
    """Judge an answer by how it behaves, and record the exercise if it is solved."""
    exercise = catalog.find(exercise_id)
    if is_ours(answer):
        remark = "That is our version, from the folded cell. Run the cell with your own, and check."
        verdict = judging.Verdict("wrong", remark=remark)
    else:
        verdict = judging.judge(exercise, answer)
    notice = record.sync(course_folder(), exercise.id).notice if verdict.status == "solved" else ""
    return feedback.reply(exercise, verdict, notice).shown_now()


def hint(exercise_id: str, number: int | None = None) -> m.Html:
    """The next hint for an exercise, each stronger than the last; or the one of that `number`."""
    exercise = catalog.find(exercise_id)
    if number is None:
        _hints_seen[exercise.id] += 1
        number = _hints_seen[exercise.id]
    number = min(require_count(number, "number", 1), len(exercise.hints))
    return feedback.shown_now(feedback.hint_note(exercise, number))


def solution(exercise_id: str) -> m.Html:
    """A right answer, and why it is right, unless an instructor has switched that off."""
    exercise = catalog.find(exercise_id)
    if feedback.solutions_are_off():
        hint = f'`tc.hint("{exercise.id}")` still works.'
        return feedback.shown_now(m.note(m.prose(f"Solutions are off for your class. {hint}")))
    return feedback.shown_now(feedback.solution_note(exercise))


def progress(folder: Path | None = None) -> m.Html:
    """How many exercises are solved, in each lesson's core and beyond it, and which comes next."""
    from tokcourse.exercises.project.stages import STAGES  # no lesson needs to load these

    state = record.sync(folder or course_folder())

    def tally(ids: list[str]) -> list[object]:
        done = sum(name in state.solved for name in ids)
        return [f"{done} of {len(ids)}" if ids else "", m.code(("●" * done).ljust(len(ids), "○"))]

    def row(title: str, core: list[str], deeper: list[str]) -> list[object]:
        todo = [name for name in core + deeper if name not in state.solved]
        upcoming = m.code(todo[0]) if todo else m.join(["all done"])
        if todo and todo[0] in deeper:
            upcoming = m.join(["core done; ", upcoming])
        return [title, *tally(core), *tally(deeper), upcoming]

    rows = [row(f"{number} {TITLES[number]}", *ids) for number, ids in catalog.outline().items()]
    rows += [row(file.name, [one.id for one in own], []) for file, own in catalog.added.items()]
    ids = [stage.id for stage in STAGES]
    left = (f"stage {number}" for number, name in enumerate(ids, 1) if name not in state.solved)
    rows.append(["The project", *tally(ids), *tally([]), next(left, "all done")])
    return state.notice + m.table(rows, ["lesson", "core", "", "going deeper", "", "next"])
