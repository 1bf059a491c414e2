"""Calling a function on one input, and noting what came of it."""

import io
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import islice
from traceback import FrameSummary, walk_tb
from typing import Any

from tokcourse.exercises.definitions import Arguments
from tokcourse.exercises.guard import Guard, Reason, Stop, is_learners

MOST_ITEMS = 100_000
MOST_PRINTED = 600


@dataclass
class Outcome:
    """What came of one call."""

    value: Any = None
    error: BaseException | None = None
    line: FrameSummary | None = None  # the answer's line that raised, or was stopped
    elsewhere: FrameSummary | None = None  # where that line had led, if to another function
    stopped: Reason | None = None
    changed: Arguments | None = None  # the arguments afterwards, if the call changed them
    printed: str = ""
    called: dict[str, dict[str, Any]] = field(default_factory=dict, repr=False)  # see `Guard`


class _Printed(io.StringIO):
    """Keeps the start of what is printed, and drops the rest."""

    def write(self, text: str) -> int:
        super().write(text[: MOST_PRINTED - self.tell()])
        return len(text)


def call(function: Callable[..., Any], arguments: Arguments, guarded: bool = False) -> Outcome:
    """Call a function on its own copy of the arguments: `guarded`, unless it is known to end."""
    outcome, copies, printed = Outcome(), deepcopy(arguments), _Printed()
    guard = Guard() if guarded else None

    def work() -> None:
        outcome.value = function(*copies)
        if isinstance(outcome.value, Iterator):
            outcome.value = list(islice(outcome.value, MOST_ITEMS))
            outcome.stopped = "items" if len(outcome.value) == MOST_ITEMS else None

    try:
        with redirect_stdout(printed):
            guard.run(work) if guard else work()
        if copies != arguments:
            outcome.changed = copies
    except (Exception, SystemExit, Stop) as error:
        outcome.value = None
        outcome.line, outcome.elsewhere = _locate(error, function)
        if not isinstance(error, Stop):
            outcome.error = error.with_traceback(None)  # lets go of whatever the call piled up
    if guard:
        outcome.stopped, outcome.called = guard.reason or outcome.stopped, guard.called
    outcome.printed = printed.getvalue()
    return outcome


def _locate(
    error: BaseException, function: Callable[..., Any]
) -> tuple[FrameSummary | None, FrameSummary | None]:
    """The last line that `function` itself reached, and any in the notebook beyond that."""
    path = [
        FrameSummary(frame.f_code.co_filename, number, _outermost(frame.f_code.co_qualname))
        for frame, number in walk_tb(error.__traceback__)
        if is_learners(frame.f_code.co_filename)
    ]
    if isinstance(error, RecursionError):
        path = path[:-1] or path  # the last call may have got no further than its `def`
    if not path:
        return None, None
    # A partial or a callable object has no name of its own, so take the first that it ran.
    name = _outermost(getattr(function, "__qualname__", path[0].name))
    own = next((line for line in reversed(path) if line.name == name), None)
    return own, None if own is path[-1] else path[-1]


def _outermost(name: str) -> str:
    """A comprehension or a function that is written inside another counts as that one."""
    return name.partition(".<locals>")[0]
