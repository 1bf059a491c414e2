"""Run lessons and lectures from the top and save them with their outputs.

Usage: python -m tools.refresh_lessons [NOTEBOOK ...]   (default: all of them)
"""

import argparse
import os
import re
import tempfile
import time
from copy import deepcopy
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from tokcourse.exercises import catalog
from tokcourse.exercises.definitions import Coding
from tokcourse.exercises.feedback import solution_source
from tokcourse.files import LESSONS
from tokcourse.jupyter.server import WIDGET_VIEW
from tokcourse.writing import write_record

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def tidy(notebook: NotebookNode) -> None:
    """Drop what differs from run to run, and the live widgets, whose snapshots stay."""
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        if cell.metadata.get("slideshow", {}).get("slide_type") in ("", "-"):
            del cell.metadata["slideshow"]  # jupyterlab-deck never shows a "-" cell
        for key in ("execution", "trusted", "scrolled", "collapsed"):
            cell.metadata.pop(key, None)
        if cell.cell_type == "code":
            for output in cell.outputs:
                output.get("data", {}).pop(WIDGET_VIEW, None)
            # A finished progress bar leaves an output with nothing in it.
            cell.outputs = [output for output in cell.outputs if output.get("data") != {}]


def folded_source(exercise_id: str) -> str:
    """The cell that holds our version of a function. Its one source is the exercise's solution."""
    exercise = catalog.find(exercise_id)
    assert isinstance(exercise, Coding)
    return (
        f"# Our {exercise.solution.__name__}. Click to unfold it, once you have tried yours.\n"
        f'@tc.ours("{exercise.id}")\n{solution_source(exercise)}'
    )


def fill_in_ours(notebook: NotebookNode) -> None:
    """Write each cell that is tagged `ours` anew, and fold it. It need only name its exercise."""
    for cell in notebook.cells:
        if "ours" in cell.metadata.get("tags", []):
            [exercise_id] = re.findall(r'tc\.ours\("([^"]+)"\)', cell.source)
            cell.source = folded_source(exercise_id)
            cell.metadata.jupyter = nbformat.from_dict({"source_hidden": True})


def without_timings(notebook: NotebookNode) -> NotebookNode:
    """A copy without the outputs that nbval ignores: new timings alone are no reason to save."""
    copy = deepcopy(notebook)
    for cell in copy.cells:
        if "nbval-ignore-output" in cell.metadata.get("tags", []):
            cell.outputs = []
    return copy


def save(notebook: NotebookNode, path: Path) -> None:
    nbformat.validate(notebook)
    write_record(path, (nbformat.writes(notebook) + "\n").encode("utf-8"))


def refresh(path: Path) -> str:
    """Run and save one lesson, and say how long it took."""
    notebook = nbformat.read(path, as_version=4)
    saved = without_timings(notebook)
    fill_in_ours(notebook)
    times = [time.monotonic()]
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        coalesce_streams=True,
        store_widget_state=False,
        resources={"metadata": {"path": str(path.parent)}},
        on_cell_executed=lambda **_: times.append(time.monotonic()),
    )
    client.execute()
    tidy(notebook)
    changed = without_timings(notebook) != saved
    if changed:
        save(notebook, path)
    slowest, cell = max((times[i] - times[i - 1], i) for i in range(1, len(times)))
    return (
        f"{path.name}: {'saved' if changed else 'unchanged'}, {times[-1] - times[0]:.1f} s; "
        f"the slowest cell, [{cell}], took {slowest:.1f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Run lessons and save them with their outputs.")
    parser.add_argument("notebooks", nargs="*", type=Path, help="default: all of them")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as nobody:
        os.environ["TOKCOURSE_HOME"] = nobody  # so that no one's progress is saved in lesson 00
        for path in arguments.notebooks or sorted([
            *LESSONS.glob("*.ipynb"),
            *LESSONS.glob("lectures/*.ipynb"),
        ]):
            print(refresh(path), flush=True)


if __name__ == "__main__":
    main()
