"""In a lesson's kernel: advice, below the error, for a cell that is run before those above it."""

import json
import os
from pathlib import Path
from typing import Any

from tokcourse.views import markup as m

BUTTON = "Run the cells above, and then this one"
COMMANDS = json.dumps({"commands": ["notebook:run-all-above", "notebook:run-cell"]})
TOO_EARLY = (
    " One of them imports `tc`, and this kernel has no `tc` yet. They may show their outputs from "
    "last time, but Python starts with an empty memory whenever the kernel does."
)


def cells_below_import(notebook: str | Path) -> list[str | None]:
    """The ids of the cells that come after `import tokcourse as tc`, in a notebook as saved."""
    try:
        cells = json.loads(Path(notebook).read_bytes())["cells"]
        code = [cell for cell in cells if cell["cell_type"] == "code"]
        top = ["import tokcourse as tc" in "".join(cell["source"]) for cell in code].index(True)
        return [cell["id"] for cell in code[top + 1 :]]
    except (OSError, ValueError, LookupError, TypeError):  # not a lesson, or it has been moved
        return []


def load_ipython_extension(shell: Any) -> None:
    advise(shell, [Path(os.environ.get("JPY_SESSION_NAME", ""))])


def advise(shell: Any, notebooks: list[Path]) -> None:
    """From now on, for the cells of these notebooks."""
    from IPython.display import display

    behind: set[str] = set()  # the cells that were run too early, and have yet to catch up
    stop: Any = None  # the last run of any other cell, if it ended in an error

    def after_a_cell(run: Any) -> None:
        nonlocal stop
        cell = run.info.cell_id
        may_be_early = isinstance(run.error_in_exec, NameError) and "tc" not in shell.user_ns
        early = may_be_early and any(cell in cells_below_import(path) for path in notebooks)
        if cell in behind and stop and stop.info.cell_id != cell:
            display(_stopped_at(stop))
        elif early:
            behind.add(cell)
            display(_advice("Run the cells above first.", m.prose(TOO_EARLY)))
        else:
            behind.discard(cell)
            stop = None if run.success else run

    shell.events.register("post_run_cell", after_a_cell)


def _stopped_at(run: Any) -> m.Html:
    cell, error = f"cell [{run.execution_count}]", run.error_before_exec or run.error_in_exec
    link = m.tag("a", cell, href=f"#cell-id={run.info.cell_id}")
    first_line = m.code(run.info.raw_cell.strip().partition("\n")[0])
    fix = m.join(["Fix ", link, ", which begins ", first_line, ". Then click the button."])
    title = f"{type(error).__name__} in {cell}."
    return _advice(title, " Catching up can't go past an error. ", fix)


def _advice(title: str, *explanation: object) -> m.Html:
    click = {"data_commandlinker_command": "apputils:run-all-enabled"}
    button = m.tag("button", BUTTON, data_commandlinker_args=COMMANDS, **click)
    return m.note(m.paragraph(m.bold(title), *explanation), m.paragraph(button))
