"""Showing a reply at once, and only once.

A notebook shows only the value of a cell's last line, and a prompt only that of a bare expression.
So a reply is shown as soon as it is made, and remembers where, so as not to be shown there again.
"""

import sys
import traceback
from dataclasses import dataclass, field, replace
from typing import Self

from tokcourse.views.markup import Html

_prompts_own_hook = sys.displayhook


@dataclass(frozen=True, repr=False)
class Note(Html):
    """Markup that is shown by `shown_now`."""

    # The number of a cell, or the code of what was typed at a plain prompt.
    shown_in: object = field(default=None, kw_only=True, compare=False)

    def shown_now(self) -> Self:
        if (cell := _cell()) is not None:
            self._display()
            return replace(self, shown_in=cell)
        encoding = getattr(sys.stdout, "encoding", None) or "utf-8"  # which may have no ✓
        print(repr(self).encode(encoding, "backslashreplace").decode(encoding))
        sys.displayhook = _echo
        callers = (frame.f_code for frame, _ in traceback.walk_stack(sys._getframe()))
        return replace(self, shown_in=next((c for c in callers if c.co_name == "<module>"), None))

    def _ipython_display_(self) -> None:
        if self.shown_in != _cell():
            self._display()

    def _display(self) -> None:
        from IPython.display import display

        display({"text/plain": repr(self), "text/html": self.source}, raw=True)


def _cell() -> int | None:
    """The number of the cell that is running, or None outside IPython."""
    ipython = sys.modules.get("IPython")  # slow to import, and the command needs none
    shell = ipython and ipython.get_ipython()
    return shell.execution_count if shell else None


def _echo(value: object) -> None:
    if not (isinstance(value, Note) and value.shown_in is sys._getframe(1).f_code):
        _prompts_own_hook(value)
