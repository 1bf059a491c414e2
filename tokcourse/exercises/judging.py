"""Judging an answer by what it does, and working out which mistake lies behind a wrong one."""

import inspect
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from tokcourse.exercises import short_answers, slips
from tokcourse.exercises.comparing import no_id, same
from tokcourse.exercises.definitions import Arguments, Coding, Exercise, Mistake, Question
from tokcourse.exercises.running import Outcome, call

MOST_SHRINK_TRIALS = 200


@dataclass(frozen=True)
class Trial:
    """One call of the learner's function."""

    arguments: Arguments
    expected: Any
    outcome: Outcome
    right: bool

    @property
    def runs_away(self) -> bool:
        """Whether it used up so much that no more inputs should be tried."""
        exhausted = isinstance(self.outcome.error, RecursionError | MemoryError)
        return exhausted or self.outcome.stopped is not None


@dataclass(frozen=True)
class Verdict:
    status: Literal["solved", "waiting", "wrong"]
    tried: int = 0
    failure: Trial | None = None
    mistake: Mistake | None = None
    remark: str = ""
    slip: str = ""  # a line of the answer that doesn't do what it seems to
    helpers: tuple[str, ...] = ()  # functions that it calls, in whose place it did better with ours
    right_itself: bool = False  # with ours in their place, it passes

    @property
    def diagnosis(self) -> str:
        """The mistake, if it has a name, in words that quote nothing of the answer."""
        if self.mistake:
            return self.mistake.message
        if self.right_itself:
            return "The function is right, but a helper that it calls is not."
        if self.status != "wrong" or self.failure is None:
            return ""
        if self.failure.runs_away:
            return "The function had to be stopped."
        if error := self.failure.outcome.error:
            built_in = next(kind for kind in type(error).__mro__ if kind.__module__ == "builtins")
            return f"The function raises `{built_in.__name__}`."
        if self.failure.outcome.changed:
            return "The function changes its input."
        return "The function gives back `None`." if self.failure.outcome.value is None else ""


def judge(exercise: Exercise, answer: Any) -> Verdict:
    if answer is ...:
        return Verdict("waiting")
    if isinstance(exercise, Coding):
        return judge_code(exercise, answer)
    assert isinstance(exercise, Question)
    return judge_question(exercise, answer)


def judge_question(question: Question, answer: Any) -> Verdict:
    expected = question.answer()
    read = short_answers.read_as(expected, answer)
    if question.objection is not None:
        objection = question.objection(read)
        return Verdict("wrong", remark=objection) if objection else Verdict("solved")
    # A mistake comes first as it was typed, since the mistake may lie in its form.
    for form in (answer, read):
        if short_answers.is_same(expected, form, question.tolerance):
            return Verdict("solved")
        for mistake in question.mistakes:
            if short_answers.is_same(mistake.behaviour, form, question.tolerance):
                return Verdict("wrong", mistake=mistake)
    return Verdict("wrong", remark=short_answers.how_it_is_off(expected, read, question.tolerance))


def judge_code(exercise: Coding, answer: Any) -> Verdict:
    if not callable(answer):
        name = exercise.solution.__name__
        remark = (
            f'Pass the function itself, without calling it: `tc.check("{exercise.id}", {name})`.'
        )
        return Verdict("wrong", remark=remark)
    trials = _try_all(exercise, answer)
    if all(trial.right for trial in trials):
        return Verdict("solved", tried=len(trials))
    if slips.has_a_gap(answer):
        return Verdict("waiting")
    return _without_helpers(exercise, answer, trials) or _explain(exercise, answer, trials)


def _try_all(exercise: Coding, answer: Callable[..., Any]) -> list[Trial]:
    trials = []
    for arguments in exercise.inputs():
        trials.append(attempt(exercise, answer, arguments))
        if trials[-1].runs_away:
            break
    return trials


def attempt(exercise: Coding, answer: Callable[..., Any], arguments: Arguments) -> Trial:
    """Try an answer on one input."""
    expected = call(exercise.solution, arguments).value
    outcome = call(answer, arguments, guarded=True)
    if outcome.error or outcome.stopped or outcome.changed or outcome.value is ...:
        return Trial(arguments, expected, outcome, right=False)
    right = same(expected, outcome.value) and no_id(expected, outcome.value) is None
    if not right and exercise.accepts:
        # A result of the wrong shape makes `accepts` raise, and so counts as not accepted.
        right = bool(call(exercise.accepts, (outcome.value, *arguments)).value)
    return Trial(arguments, expected, outcome, right)


def _without_helpers(
    exercise: Coding, answer: Callable[..., Any], trials: list[Trial]
) -> Verdict | None:
    """The verdict with our helpers in place of the notebook's, or None if that is no better."""
    first, to_blame = trials, []
    replaced: dict[str, tuple[dict[str, Any], Any]] = {}
    try:
        while helper := _next_helper(exercise, trials, replaced):
            name, ours, notebook = helper
            replaced[name] = notebook, notebook.get(name)
            notebook[name] = ours
            before, trials = trials, _try_all(exercise, answer)
            if _results(trials) != _results(before):
                to_blame.append(name)
            if all(trial.right for trial in trials):
                return _blaming(tuple(to_blame), exercise, first)
        # If ours does no better, the learner's may be another function that shares its name.
        # And if one was missing, that error comes before any other news.
        is_missing = any(theirs is None for _, theirs in replaced.values())
        if _score(trials) > _score(first) and not is_missing:
            return replace(_explain(exercise, answer, trials), helpers=tuple(to_blame))
        return None
    finally:
        for name, (notebook, theirs) in replaced.items():
            notebook[name] = theirs
            if theirs is None:
                del notebook[name]


def _blaming(helpers: tuple[str, ...], exercise: Coding, trials: list[Trial]) -> Verdict:
    """The verdict on a right function, from how it did with the notebook's own helpers."""
    mistake = _made([known for known in exercise.mistakes if known.in_helper], trials)
    shown = (trial for trial in trials if trial.outcome.error or (mistake and not trial.right))
    return Verdict("wrong", 0, next(shown, None), mistake, helpers=helpers, right_itself=True)


def _next_helper(
    exercise: Coding, trials: list[Trial], replaced: Container[str]
) -> tuple[str, Callable[..., Any], dict[str, Any]] | None:
    """Of the functions that were called, or were missing, the first that our module has too.

    A module defines a helper before what uses it, so a helper's helper gets the blame for both.
    """
    used = {}  # by a function's name, the notebook in which it was looked up
    for outcome in (trial.outcome for trial in trials):
        for name, notebook in outcome.called.items():
            if name in notebook:
                used[name] = notebook
            if isinstance(outcome.error, NameError) and outcome.error.name:
                used[outcome.error.name] = notebook
    for name, ours in getattr(exercise.solution, "__globals__", {}).items():
        is_helper = inspect.isfunction(ours) and ours is not exercise.solution
        if is_helper and name in used and name not in replaced:
            return name, ours, used[name]
    return None


def _results(trials: list[Trial]) -> str:
    return repr([(trial.outcome.value, trial.outcome.error, trial.right) for trial in trials])


def _score(trials: list[Trial]) -> tuple[int, int]:
    """How many results are right, and how many there are at all."""
    ended = [trial for trial in trials if not (trial.outcome.error or _is_blank(trial.outcome))]
    return sum(trial.right for trial in trials), len(ended)


def _explain(exercise: Coding, answer: Callable[..., Any], trials: list[Trial]) -> Verdict:
    if all(_is_blank(trial.outcome) for trial in trials):
        return Verdict("waiting")
    if trials[-1].runs_away:
        return Verdict("wrong", failure=trials[-1])
    failures, slip = [trial for trial in trials if not trial.right], slips.find(answer)
    if all(trial.outcome.value is None and not trial.outcome.error for trial in trials):
        example = _example(exercise, answer, failures)
        return Verdict("wrong", failure=example, remark=_no_return(example.outcome), slip=slip)
    if exercise.broken and _acts_like(exercise.broken, trials):
        example = _example(exercise, answer, failures)
        return Verdict("wrong" if slip else "waiting", failure=example, slip=slip)
    mistake = _made(exercise.mistakes, trials)
    example = _example(exercise, answer, failures, mistake)
    return Verdict("wrong", failure=example, mistake=mistake, slip=slip)


def _is_blank(outcome: Outcome) -> bool:
    return outcome.value is ... or isinstance(outcome.error, NotImplementedError)


def _no_return(outcome: Outcome) -> str:
    remark = "Your function gives back `None` every time: it needs a `return`."
    if outcome.printed:
        return remark + " Printing shows a value, but doesn't hand it back."
    return remark


def _made(mistakes: list[Mistake], trials: list[Trial]) -> Mistake | None:
    """A near match proves nothing: quite another bug may give most of the same results."""
    return next((m for m in mistakes if _acts_like(m.behaviour, trials, m.same_words)), None)


def _acts_like(function: Callable[..., Any], trials: list[Trial], same_words: bool = False) -> bool:
    """Whether a function does what the answer did, on every one of these inputs."""
    # To fail on the very same inputs is a likeness. To fail on them all is none, without the words.
    likeness = _words if same_words or all(trial.outcome.error for trial in trials) else type
    for trial in trials:
        model, outcome = call(function, trial.arguments), trial.outcome
        if likeness(model.error) != likeness(outcome.error):
            return False
        alike = same(model.value, outcome.value) and no_id(model.value, outcome.value) is None
        if not alike or bool(model.changed) != bool(outcome.changed):
            return False
    return True


def _words(error: BaseException | None) -> object:
    """What an error says, unless that is only the name that the learner gave to a variable."""
    return type(error) if isinstance(error, UnboundLocalError) else repr(error)


def _example(
    exercise: Coding,
    answer: Callable[..., Any],
    failures: list[Trial],
    mistake: Mistake | None = None,
) -> Trial:
    """The smallest failure among those that show the most.

    It should show the mistake that is named. An empty input shows little, since the answer's loops
    don't run on it.
    """

    def shows(trial: Trial) -> tuple[bool, bool]:
        return bool(mistake and mistake.shows(*trial.arguments)), any(trial.arguments[:1])

    failure = max(failures, key=shows)  # the first of equals, and they come smallest first
    candidates = _smaller(exercise, failure.arguments)
    for _ in range(MOST_SHRINK_TRIALS):
        if (arguments := next(candidates, None)) is None:
            break
        trial = attempt(exercise, answer, arguments)
        if trial.runs_away:
            break
        alike = type(trial.outcome.error) is type(failure.outcome.error)
        if not trial.right and alike and shows(trial) >= shows(failure):
            failure, candidates = trial, _smaller(exercise, arguments)
    return failure


def _smaller(exercise: Coding, arguments: Arguments) -> Iterator[Arguments]:
    at = exercise.shrink
    if at is None or not arguments or not isinstance(arguments[at], Sequence | dict):
        return
    if len(value := arguments[at]) < 2:
        return
    for i in range(len(value)):
        if isinstance(value, dict):
            less = type(value)({key: value[key] for j, key in enumerate(value) if j != i})
        else:
            less = value[:i] + value[i + 1 :]
        candidate = (*arguments[:at], less, *arguments[at + 1 :])
        if exercise.valid(*candidate) and not call(exercise.solution, candidate).error:
            yield candidate
