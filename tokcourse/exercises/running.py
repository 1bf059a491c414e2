"""Running a learner's function so that nothing it does can hang the notebook."""

import ctypes
import inspect
import io
import sysconfig
import threading
import time
import traceback
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from types import CodeType
from typing import Any

from tokcourse.exercises.definitions import Arguments

SECONDS = 1.5  # for one call; the inputs are tiny, so a call that will end takes milliseconds
MOST_BYTES = 200_000_000  # a loop that doubles a list fills any memory well before the time is up
MOST_ITEMS = 100_000
MOST_PRINTED = 600
NOT_THE_LEARNERS = (
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    str(Path(__file__).parent.parent) + "/",
    "<frozen",
)


class Stop(BaseException):
    """Raised inside a call that has gone on too long. `except Exception` doesn't catch it."""


@dataclass(frozen=True)
class Elsewhere:
    """A line in another function of the notebook, which may be the lesson's or the learner's."""

    function: str
    line: traceback.FrameSummary


@dataclass
class Outcome:
    """What came of one call."""

    value: Any = None
    error: BaseException | None = None
    line: traceback.FrameSummary | None = None  # the answer's line that raised, or was stopped
    elsewhere: Elsewhere | None = None  # where that line had led, if to another function
    stopped: bool = False
    changed: Arguments | None = None  # the arguments afterwards, if the call changed them
    printed: str = ""


class _Printed(io.StringIO):
    """Keeps the start of what is printed, and drops the rest."""

    def write(self, text: str) -> int:
        super().write(text[: MOST_PRINTED - self.tell()])
        return len(text)


def call(function: Callable[..., Any], arguments: Arguments) -> Outcome:
    """Call a function that is known to end, on its own copy of the arguments."""
    outcome, copies = Outcome(), deepcopy(arguments)
    try:
        value = function(*copies)
        outcome.value = list(islice(value, MOST_ITEMS)) if isinstance(value, Iterator) else value
        if copies != arguments:
            outcome.changed = copies
    except (Exception, SystemExit, Stop) as error:
        outcome.line, outcome.elsewhere = _locate(error, function)
        outcome.error = error.with_traceback(None)  # lets go of whatever the call piled up
    return outcome


def _locate(
    error: BaseException, function: Callable[..., Any]
) -> tuple[traceback.FrameSummary | None, Elsewhere | None]:
    """The last line that `function` itself reached, and any in the notebook beyond that."""
    codes = (frame.f_code for frame, _ in traceback.walk_tb(error.__traceback__))
    lines = traceback.extract_tb(error.__traceback__)
    path = [
        (code, line)
        for code, line in zip(codes, lines, strict=False)
        if _is_learners(line.filename)
    ]
    if not path:
        return None, None
    # A partial or a callable object has no code of its own, so take the first that it ran.
    answer = getattr(inspect.unwrap(function), "__code__", path[0][0])
    own = [line for code, line in path if _is_within(code, answer)]
    code, line = path[-1]
    name = code.co_qualname.partition(".<locals>")[0]
    return own[-1] if own else None, None if _is_within(code, answer) else Elsewhere(name, line)


def _is_within(code: CodeType, outer: CodeType) -> bool:
    """Whether `code` is `outer`, or a comprehension or function written inside it."""
    inner = (part for part in outer.co_consts if isinstance(part, CodeType))
    return code is outer or any(_is_within(code, part) for part in inner)


def _is_learners(filename: str) -> bool:
    prefixes = tuple(prefix.replace("\\", "/") for prefix in NOT_THE_LEARNERS)
    return not filename.replace("\\", "/").startswith(prefixes)


def call_guarded(function: Callable[..., Any], arguments: Arguments) -> Outcome:
    """Call any function, in a thread that is stopped if it takes too much time or memory.

    Signals would not work on Windows, and a child process could not see the notebook's other
    functions. The price is that one endless call into C, like `sum(count())`, can't be stopped.
    """
    outcomes: list[Outcome] = []

    def work() -> None:
        try:  # noqa: SIM105  (a second Stop could land inside `suppress`)
            outcomes.append(call(function, arguments))
        except Stop:
            pass

    worker = threading.Thread(target=work, daemon=True)
    deadline, printed = time.monotonic() + SECONDS, _Printed()
    with redirect_stdout(printed), _memory_gauge() as extra_memory:
        try:
            worker.start()
            while worker.is_alive() and time.monotonic() < deadline and extra_memory() < MOST_BYTES:
                worker.join(0.002)
        finally:  # also when the learner interrupts the kernel
            overran = worker.is_alive()
            _stop(worker)
    outcome = outcomes[0] if outcomes else Outcome()
    outcome.stopped, outcome.printed = overran, printed.getvalue()
    return outcome


@contextmanager
def _memory_gauge() -> Iterator[Callable[[], int]]:
    """Gives a function that says how many more bytes are in use than at the start.

    Asking the operating system would let the other thread run meanwhile, and double its list
    several more times before the answer came. `tracemalloc` answers without giving way.
    """
    already_on = tracemalloc.is_tracing()
    tracemalloc.start()
    start = tracemalloc.get_traced_memory()[0]
    try:
        yield lambda: tracemalloc.get_traced_memory()[0] - start
    finally:
        if not already_on:
            tracemalloc.stop()


def _stop(worker: threading.Thread) -> None:
    """Raise `Stop` in the thread, and again if a bare `except:` swallows it."""
    for _ in range(25):  # not for ever: it may be asleep, and will then stop when it wakes
        if not worker.is_alive():
            return
        thread_id = ctypes.c_ulong(worker.ident or 0)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread_id, ctypes.py_object(Stop))
        worker.join(0.02)
