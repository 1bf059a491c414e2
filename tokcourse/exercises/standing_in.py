"""Our version of a function that the learner writes, for the cells that can't do without it."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from typing import Any

from tokcourse.exercises import catalog, feedback, judging
from tokcourse.exercises.definitions import Coding
from tokcourse.exercises.running import call
from tokcourse.views import markup as m


def ours(exercise_id: str, names: dict[str, Any] | None = None) -> Callable[..., Any]:
    """Decorates our function. If the learner's of the same name is right, theirs keeps the name.

    A lesson without solutions has no function to decorate, and passes its `globals()` as `names`.
    """
    exercise = catalog.find(exercise_id)
    if not isinstance(exercise, Coding):
        raise ValueError(f"{exercise_id!r} is a question, and no function can stand in for it.")

    def choose(function: Any) -> Any:
        function.stands_in = True
        name = function.__name__
        theirs = function.__globals__.get(name, ...)
        verdict = judging.judge(exercise, ... if is_ours(theirs) else theirs)
        if verdict.right_itself and verdict.helpers:
            said = f"This cell kept your `{name}`, which is right, {_but(verdict.helpers)}"
            function = theirs
        elif verdict.status != "solved":
            said = f"This cell found no working `{name}` of yours, so it defined ours."
            if is_ours(theirs):
                said = f"This cell found our `{name}` from its last run, and defined it again."
            # Ours calls the notebook's helpers too, and would go wrong without a word.
            if helpers := judging.judge_code(exercise, function).helpers:
                said = f"This cell defined our `{name}`, {_but(helpers)}"
        elif clash := _clash(exercise, theirs):
            said = f"This cell defined our `{name}`. Yours was right, but {clash}."
        else:
            said, function = f"This cell found that your `{name}` works, and kept it.", theirs
        # The line stays on screen whatever is run later, so it tells only what this cell did.
        again = " Whenever you rerun your own cell, rerun this one too."
        feedback.shown_now(m.paragraph(m.muted(m.prose(said + again))))
        return function

    return choose if names is None else choose(defined_among(names, exercise))


def defined_among(names: dict[str, Any], exercise: Coding) -> Any:
    """Our function, calling the notebook's helpers. It has no file, so no traceback shows it."""
    made: dict[str, Any] = {}
    name = exercise.solution.__name__
    exec(compile(feedback.solution_source(exercise), f"<our {name}>", "exec"), names, made)
    return made[name]


def _but(helpers: tuple[str, ...]) -> str:
    names = " and ".join(f"`{name}`" for name in helpers)
    return (
        f"but it failed for lack of a working {names}. Fix that, or rerun the cell that defines or "
        "imports ours, which may be the lesson's first. Then run this cell again."
    )


def is_ours(answer: Any) -> bool:
    return hasattr(answer, "stands_in")


def _clash(exercise: Coding, answer: Callable[..., Any]) -> str:
    """The checker takes a list for a tuple, or a dict for a Counter. The cells below may not."""
    # Inside a list, since `call` would unroll a generator, and the lesson won't.
    expected = [[call(exercise.solution, arguments).value] for arguments in exercise.cases]
    got = [call(lambda *given: [answer(*given)], arguments).value for arguments in exercise.cases]
    return _other_container(expected, got)


def _other_container(expected: Any, got: Any) -> str:
    kind: type = type(expected)
    if not isinstance(expected, Collection) or isinstance(expected, str):
        return ""
    if not issubclass(type(got), kind):
        return f"it gave a `{type(got).__name__}` where a `{kind.__name__}` is needed"
    if isinstance(expected, Counter) and list(+expected) != list(+got):
        return "its keys came in another order, which settles ties in another way"
    if isinstance(expected, Mapping):
        expected, got = list(expected.values()), [got.get(key, 0) for key in expected]
    return next(filter(None, map(_other_container, expected, got)), "")
