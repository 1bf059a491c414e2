"""What `tokcourse lab` and `tokcourse refresh` say about what they did."""

import os
import shlex
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from tokcourse.workspace.carrying import Carried
from tokcourse.workspace.editions import is_lecture
from tokcourse.writing import MOST_NAMED

# What can become of a file. Each is said once, of all the files that it is true of.
ADDED = "Added: {names}"
UPDATED = "Updated: {names}"
_LEFT = "Left as you edited them, though there is a newer edition: {names}\n"
KEPT = _LEFT + "To get it, with your work carried over:\n  {refresh}"
IN_THE_WAY = _LEFT + "To get it, rename your copy and run this again."
REMOVED = "Removed from this folder, and left out: {names}\nTo get one back:\n  {refresh} {first}"
UNREADABLE = (
    "Left alone, since no answers can be read from a damaged notebook: {names}\n"
    "To set one aside and start afresh:\n  {refresh} {first} --blank"
)


class Report(NamedTuple):
    outcomes: dict[str, str]  # by the file's name, wherever there is something to say
    old_copies: list[str]  # sentences that say where they are
    last_lesson: str  # the one that the learner was on


def news(report: Report, folder: Path) -> list[str]:
    """The lines to print."""
    lines, refresh = [], refresh_command(folder)
    for said in dict.fromkeys(report.outcomes.values()):
        names = [name for name, outcome in report.outcomes.items() if outcome == said]
        lines += [said.format(names=_in_brief(names), refresh=refresh, first=short_name(names[0]))]
    return lines + report.old_copies


def refreshed(name: str, work: Carried) -> str:
    said = f"Refreshed: {name}, with {_work_in(work) or 'nothing to carry over'}"
    if work.quoted:
        said += f"\n  The new edition changes {work.quoted} of the cells that you had edited."
        said += " Your version is quoted under the new one, and is not run."
    if is_lecture(name) and (work.changed or work.added):
        said += "\n  Run all its cells and save it, so that its outputs follow from your changes."
    return said


def blanked(name: str, work: Carried | None) -> str:
    lost = _work_in(work, work.quoted) if work else "all that the damaged copy held"
    return f"Blanked: {name}, leaving out {lost or 'only its outputs and metadata'}"


def refresh_command(folder: Path) -> str:
    """In full, as JupyterLab's terminal may start anywhere, and lack our programs on its PATH."""
    words = [sys.executable, "-m", "tokcourse", "refresh", "--folder", str(folder)]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def short_name(name: str) -> str:
    """What `tokcourse refresh` calls a notebook.

    >>> [*map(short_name, ["04_bpe.ipynb", "lectures/04_bpe.ipynb", "project.ipynb"])]
    ['04', 'lectures/04', 'project']
    """
    return name.removesuffix(".ipynb").partition("_")[0]


def _work_in(carried: Carried, quoted: int = 0) -> str:
    counts = {
        "answer{}": carried.answers,
        "cell{} of your own": carried.added,
        "other edited cell{}": carried.changed + quoted,
    }
    return ", ".join(f"{n} {what.format('s' * (n > 1))}" for what, n in counts.items() if n)


def _in_brief(names: list[str]) -> str:
    """The names, with a count in place of a long run of files from one folder."""
    for folder in ("lectures/", "data/"):
        if len(run := [name for name in names if name.startswith(folder)]) > MOST_NAMED:
            names = [*(name for name in names if name not in run), f"{len(run)} files in {folder}"]
    return ", ".join(names)
