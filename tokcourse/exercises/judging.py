"""Judging an answer by what it does, and working out which mistake lies behind a wrong one."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from numbers import Real
from typing import Any, Literal

from tokcourse.exercises.comparing import as_written, same
from tokcourse.exercises.definitions import Arguments, Coding, Mistake, Question
from tokcourse.exercises.running import Outcome, call, call_guarded

MOST_SHRINK_TRIALS = 200


@dataclass(frozen=True)
class Trial:
    """One call of the learner's function."""

    arguments: Arguments
    expected: Any
    outcome: Outcome
    right: bool


@dataclass(frozen=True)
class Verdict:
    status: Literal["solved", "waiting", "wrong"]
    tried: int = 0
    failure: Trial | None = None
    mistake: Mistake | None = None
    certain: bool = True  # False if the mistake explains most of what went wrong, but not all
    remark: str = ""


def judge_question(question: Question, answer: Any) -> Verdict:
    if answer is ...:
        return Verdict("waiting")
    expected = question.answer()
    answer = as_written(expected, answer)
    if question.objection is not None:
        objection = question.objection(answer)
        return Verdict("wrong", remark=objection) if objection else Verdict("solved")
    if same(expected, answer, question.tolerance):
        return Verdict("solved")
    for mistake in question.mistakes:
        if same(mistake.behaviour, answer, question.tolerance):
            return Verdict("wrong", mistake=mistake)
    return Verdict("wrong", remark=_about_shape(expected, answer))


def _about_shape(expected: Any, answer: Any) -> str:
    """Something useful to say about a wrong answer that doesn't give the right one away."""
    if isinstance(expected, list | tuple | set | bytes):
        if not isinstance(answer, list | tuple | set | bytes):
            return "The answer has several parts: give them as a list."
        if len(answer) != len(expected):
            return f"Your list has {len(answer)} item(s), which is not the right number."
        if not isinstance(expected, set):
            pairs = enumerate(zip(expected, answer, strict=True), start=1)
            place = next((i for i, (a, b) in pairs if not same(a, b)), 1)
            return f"Look again at item {place} of your list."
    elif not isinstance(answer, str if isinstance(expected, str) else Real):
        return f"The answer is {'a string' if isinstance(expected, str) else 'a number'}."
    return ""


def judge_code(exercise: Coding, answer: Any) -> Verdict:
    if answer is ...:
        return Verdict("waiting")
    if not callable(answer):
        name = exercise.solution.__name__
        remark = (
            f'Pass the function itself, without calling it: `tc.check("{exercise.id}", {name})`.'
        )
        return Verdict("wrong", remark=remark)
    trials = []
    for arguments in exercise.inputs():
        trials.append(_try(exercise, answer, arguments))
        if trials[-1].outcome.stopped:
            break
    failures = [trial for trial in trials if not trial.right]
    if not failures:
        return Verdict("solved", tried=len(trials))
    if all(_is_blank(trial.outcome) for trial in trials):
        return Verdict("waiting")
    if failures[-1].outcome.stopped:
        return Verdict("wrong", failure=failures[-1])
    if all(trial.outcome.value is None and not trial.outcome.error for trial in trials):
        return Verdict("wrong", failure=failures[0], remark=_no_return(failures[0].outcome))
    smallest = _shrink(exercise, answer, failures[0])
    if exercise.broken and all(_acts_like(exercise.broken, trial) for trial in trials):
        return Verdict("waiting", failure=smallest)
    mistake, certain = _diagnose(exercise, trials, failures)
    return Verdict("wrong", failure=smallest, mistake=mistake, certain=certain)


def _try(exercise: Coding, answer: Callable[..., Any], arguments: Arguments) -> Trial:
    expected = call(exercise.solution, arguments).value
    outcome = call_guarded(answer, arguments)
    if outcome.error or outcome.stopped or outcome.changed or outcome.value is ...:
        return Trial(arguments, expected, outcome, right=False)
    right = same(expected, outcome.value)
    if not right and exercise.accepts:
        # A result of the wrong shape makes `accepts` raise, and so counts as not accepted.
        right = bool(call(exercise.accepts, (outcome.value, *arguments)).value)
    return Trial(arguments, expected, outcome, right)


def _is_blank(outcome: Outcome) -> bool:
    return outcome.value is ... or isinstance(outcome.error, NotImplementedError)


def _no_return(outcome: Outcome) -> str:
    remark = "Your function gives back `None` every time: it needs a `return`."
    if outcome.printed:
        return remark + " Printing shows a value, but doesn't hand it back."
    return remark


def _acts_like(function: Callable[..., Any], trial: Trial) -> bool:
    model, outcome = call(function, trial.arguments), trial.outcome
    if model.error or outcome.error:
        return type(model.error) is type(outcome.error)
    return bool(model.changed) == bool(outcome.changed) and same(model.value, outcome.value)


def _diagnose(
    exercise: Coding, trials: list[Trial], failures: list[Trial]
) -> tuple[Mistake | None, bool]:
    """The known mistake that gives the same results, or failing that, most of the wrong ones."""
    for mistake in exercise.mistakes:
        if all(_acts_like(mistake.behaviour, trial) for trial in trials):
            return mistake, True
    # Unrelated bugs raise the same error, so that is no sign of a likeness.
    for mistake in exercise.mistakes:
        unlike = sum(
            not _acts_like(mistake.behaviour, trial) or bool(trial.outcome.error)
            for trial in trials
        )
        if unlike <= len(failures) / 5:
            return mistake, False
    return None, True


def _shrink(exercise: Coding, answer: Callable[..., Any], failure: Trial) -> Trial:
    """Drop one item of the input after another, for as long as the answer still fails."""
    candidates = _smaller(exercise, failure.arguments)
    for _ in range(MOST_SHRINK_TRIALS):
        if (arguments := next(candidates, None)) is None:
            break
        trial = _try(exercise, answer, arguments)
        if trial.outcome.stopped:
            return trial
        if not trial.right:
            failure, candidates = trial, _smaller(exercise, arguments)
    return failure


def _smaller(exercise: Coding, arguments: Arguments) -> Iterator[Arguments]:
    at = exercise.shrink
    if at is None or len(value := arguments[at]) < 2:
        return
    for i in range(len(value)):
        if isinstance(value, dict):
            less = type(value)({key: value[key] for j, key in enumerate(value) if j != i})
        else:
            less = value[:i] + value[i + 1 :]
        candidate = (*arguments[:at], less, *arguments[at + 1 :])
        if exercise.valid(*candidate) and not call(exercise.solution, candidate).error:
            yield candidate
