"""What the learner is shown: a verdict, a hint or a solution."""

import inspect
import os
import re
import reprlib
import sys
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Self

from tokcourse.exercises import catalog
from tokcourse.exercises.comparing import no_id, same
from tokcourse.exercises.definitions import Coding, Exercise, Question
from tokcourse.exercises.guard import Reason
from tokcourse.exercises.judging import Trial, Verdict
from tokcourse.exercises.running import Outcome
from tokcourse.views import markup as m
from tokcourse.views.markup import Html

MOST_LINES_SHOWN = 12

_SHORT = reprlib.Repr()
_SHORT.maxlist = _SHORT.maxtuple = _SHORT.maxset = 40
_SHORT.maxstring = _SHORT.maxother = 400

_WHY_STOPPED: dict[Reason, str] = {
    "work": "Your function went on and on, so it was stopped. Look for a loop that never ends, for "
    "work that grows much faster than the input does, or for a pattern with one repeat inside "
    "another, such as `(a+)+`.",
    "memory": "Your function took more and more memory, so it was stopped. Look for a list or a "
    "string that keeps growing.",
    "items": "Your function yields one item after another with no end in sight, so it was stopped.",
    "input": "Your function calls `input`, so it was stopped. Nobody has to type anything: the "
    "checker hands it all that it needs, as its arguments.",
    "breakpoint": "Your function starts the debugger, so it was stopped. To step through it, call "
    "it yourself, in a cell of its own.",
}


@dataclass(frozen=True, repr=False)
class Note(Html):
    """A reply that is shown as soon as it is made, wherever in a cell that is.

    A notebook also shows the value of a cell's last line, so a note remembers its cell, and is not
    shown there again.
    """

    shown_in: int | None = field(default=None, kw_only=True, compare=False)

    def shown_now(self) -> Self:
        if _cell() is not None:
            self._ipython_display_()
        elif not hasattr(sys, "ps1"):  # Python's own prompt shows the value of what is typed
            encoding = getattr(sys.stdout, "encoding", None) or "utf-8"  # which may have no ✓
            print(repr(self).encode(encoding, "backslashreplace").decode(encoding))
        return replace(self, shown_in=_cell())

    def _ipython_display_(self) -> None:
        from IPython.display import display

        if self.shown_in != _cell():
            display({"text/plain": repr(self), "text/html": self.source}, raw=True)


def _cell() -> int | None:
    """The number of the cell that is running, or None outside IPython."""
    ipython = sys.modules.get("IPython")  # slow to import, and the command needs none
    shell = ipython and ipython.get_ipython()
    return shell.execution_count if shell else None


@dataclass(frozen=True, repr=False)
class Feedback(Note):
    """The checker's reply. It is true if the answer was right."""

    verdict: Verdict

    def __bool__(self) -> bool:
        return self.verdict.status == "solved"


def shown_now(note: Html) -> Note:
    return Note(note.source).shown_now()


def solutions_are_off() -> bool:
    """An instructor's switch: see docs/teaching/setup.md."""
    return os.environ.get("TOKCOURSE_SOLUTIONS", "").lower() == "off"


def _pointer(exercise: Exercise, what_it_does: str) -> str:
    return "" if solutions_are_off() else f'`tc.solution("{exercise.id}")` {what_it_does}.'


def reply(exercise: Exercise, verdict: Verdict, notice: object = "") -> Feedback:
    if verdict.status == "solved":
        tried = f" It gave the right result on all {verdict.tried} inputs." if verdict.tried else ""
        more = m.prose(_pointer(exercise, "has a note on it"))
        parts = [m.paragraph(m.bold("✓ Solved."), tried, " ", m.muted(more))]
    elif verdict.status == "waiting":
        parts = _waiting(exercise, verdict)
    else:
        parts = _wrong(exercise, verdict)
    colour = {"solved": m.GREEN, "waiting": m.GREY, "wrong": m.RED}[verdict.status]
    return Feedback(m.join([m.note(*parts, colour=colour), notice]).source, verdict)


def _hint_call(exercise: Exercise) -> Html:
    style = f"{m.MONO};font-size:0.93em;white-space:nowrap"  # `m.code` would break at any letter
    return m.muted("For a hint, run ", m.tag("span", f'tc.hint("{exercise.id}")', style=style), ".")


def _waiting(exercise: Exercise, verdict: Verdict) -> list[Html]:
    if verdict.failure is None:
        advice = m.prose(" Replace the `...` and run the cell again. ")
        return [m.paragraph(m.bold("Waiting for your answer."), advice, _hint_call(exercise))]
    opening = m.bold("Waiting for your repair.")
    unchanged = (
        " On every input tried, this behaves just as the starter does. If you have edited it, "
        "the edit hasn't reached the bug yet. "
    )
    return [
        m.paragraph(opening, unchanged, _hint_call(exercise)),
        _example(exercise, verdict.failure),
    ]


def _wrong(exercise: Exercise, verdict: Verdict) -> list[Html]:
    failure, mistake = verdict.failure, verdict.mistake
    remark = what_happened(failure) if failure and not verdict.right_itself else ""
    diagnosis = mistake.message if mistake else ""
    said = [verdict.remark or remark, verdict.slip, diagnosis]
    said.insert(0 if verdict.right_itself else len(said), _about_helpers(verdict))
    parts = [m.paragraph(m.bold("✗ Not yet. "), m.prose(" ".join(filter(None, said))))]
    if failure:
        parts.append(_example(exercise, failure))
    if verdict.right_itself:
        return parts
    section = exercise.section(mistake)
    page = catalog.notebook_of(exercise.recalls).name if exercise.recalls else ""
    link = m.tag("a", section, href=f"{page}#{section.replace(' ', '-')}")
    where = f"”, in lesson {exercise.recalls}. " if exercise.recalls else "”. "
    return [*parts, m.paragraph("The section to reread is “", link, where, _hint_call(exercise))]


def _about_helpers(verdict: Verdict) -> str:
    if not verdict.helpers:
        return ""
    names = " and ".join(f"`{name}`" for name in verdict.helpers)
    if not verdict.right_itself:
        return f"This was tried with our {names}: your notebook has none that does the same."
    return (
        f"This function is right, and the trouble is in {names}, which it relies on: with ours "
        "there, it passes. Fix that, or rerun the lesson's cell that defines or imports ours."
    )


def what_happened(trial: Trial) -> str:
    outcome = trial.outcome
    if outcome.stopped:
        return _WHY_STOPPED[outcome.stopped]
    if isinstance(outcome.error, RecursionError):
        return (
            "A function called itself again and again, until Python gave up. Recursion needs a "
            "case that returns at once, and every call has to bring that case nearer."
        )
    if outcome.elsewhere:
        name = outcome.elsewhere.name
        return (
            f"Your function led to an error inside `{name}`. "
            f"Compare what `{name}` was given with what it expects."
        )
    if isinstance(outcome.error, TypeError) and outcome.line is None:
        return "Your function couldn't be called like this. Keep the starter's parameters."
    if outcome.error:
        return "Your function raised an error."
    if outcome.changed:
        return (
            "Your function changed its input in place, which would damage the caller's data. "
            "Build a new value and return that."
        )
    if outcome.value is None:
        return "Your function gave back `None` here. Does every way through it reach a `return`?"
    if same(trial.expected, outcome.value):
        item = no_id(trial.expected, outcome.value)
        return (
            f"The values are right, but `{item}` is a `{type(item).__name__}`. Each has to be an "
            "`int`, as an id or a place in a list always is. Python's `/` gives a `float`, and a "
            "comparison gives a `bool`."
        )
    return ""


def _example(exercise: Exercise, trial: Trial) -> Html:
    assert isinstance(exercise, Coding)
    call = f"{exercise.solution.__name__}({', '.join(map(written, trial.arguments))})"
    expected = "one right result" if exercise.accepts else "expected"
    rows = {"input": call, expected: written(trial.expected)} | what_came(trial.outcome)
    return m.table([label, m.code(text)] for label, text in rows.items())


def what_came(outcome: Outcome, shown: Callable[[Any], str] | None = None) -> dict[str, str]:
    """The rows of an example that tell of one call. `shown` writes out its result."""
    rows = {}
    if outcome.error:
        rows["your error"] = worded(outcome.error)
    elif not outcome.stopped:
        rows["yours"] = (shown or written)(outcome.value)
    if outcome.line:
        rows[f"your line {outcome.line.lineno}"] = outcome.line.line or f"in {outcome.line.name}"
    if other := outcome.elsewhere:
        rows[f"line {other.lineno}, in {other.name}"] = other.line or ""
    if outcome.changed:
        rows["input afterwards"] = ", ".join(map(written, outcome.changed))
    if outcome.printed:
        rows["you printed"] = "\n".join(outcome.printed.rstrip().splitlines()[:MOST_LINES_SHOWN])
    return rows


def worded(error: BaseException | None) -> str:
    return f"{type(error).__name__}: {str(error)[:300]}"


def written(value: Any) -> str:
    """A value as Python writes it, but with combining marks spelled out, since they hide."""
    if isinstance(value, dict):  # reprlib would sort the keys, and their order can matter
        items = [f"{written(key)}: {written(item)}" for key, item in list(value.items())[:40]]
        return "{" + ", ".join(items) + (", ...}" if len(value) > 40 else "}")
    text = _SHORT.repr(value)
    return "".join(ascii(char)[1:-1] if unicodedata.combining(char) else char for char in text)


def hint_note(exercise: Exercise, number: int) -> Html:
    last = number == len(exercise.hints)
    onward = (
        f"That was the last. {_pointer(exercise, 'shows an answer')}"
        if last
        else "Run this again for the next."
    )
    label = m.bold(f"Hint {number} of {len(exercise.hints)}. ")
    return m.note(label, m.prose(exercise.hints[number - 1]), " ", m.muted(m.prose(onward)))


def solution_source(exercise: Exercise) -> str:
    """The answer as code that can be pasted into the lesson."""
    if isinstance(exercise, Question):
        return re.sub(r"Fraction\((\d+), (\d+)\)", r"\1 / \2", written(exercise.answer()))
    assert isinstance(exercise, Coding)
    return re.sub(r"\A@.*\n", "", inspect.getsource(exercise.solution)).rstrip()


def solution_note(exercise: Exercise) -> Html:
    source = m.tag("pre", solution_source(exercise), style=f"{m.MONO};margin:8px 0")
    return m.note(m.bold(exercise.title), source, m.paragraph(m.prose(exercise.explanation)))
