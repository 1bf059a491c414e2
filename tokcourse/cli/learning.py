"""A learner's commands: for their own folder, their project, and what the lessons download."""

import os
import re
import sys
from argparse import Namespace
from pathlib import Path

from tokcourse.files import DEFAULT_FOLDER, NOTES, STATE, course_folder
from tokcourse.formats import hub
from tokcourse.jupyter.server import open_jupyterlab
from tokcourse.workspace.copying import copy_lessons, handed_out, originals
from tokcourse.workspace.telling import UNREADABLE, news, refresh_command, short_name


def lab(options: Namespace) -> None:
    """Copy the lessons to your own folder, and open the one that you were on, or that you name."""
    named, lesson = _folder_and_lesson(options.place)
    folder = _folder_to_fill(named)
    wanted_back = [lesson] if lesson and not (folder / lesson).exists() else []
    report = copy_lessons(folder, refresh=wanted_back)
    _take_in_stray_progress(folder)
    print(f"Your lessons are in {folder}", *news(report, folder), sep="\n")
    if not options.copy_only:
        lesson = lesson or report.last_lesson
        print(f"Opening {lesson or folder}. To stop, choose File → Shut Down.", flush=True)
        open_jupyterlab(folder, lesson, options.for_jupyter)


def _folder_and_lesson(word: str | None) -> tuple[Path | None, str | None]:
    """What the word after `lab` names. A folder that holds a course wins over a lesson."""
    if not word or _has_lessons(path := Path(word).expanduser()):
        return Path(word) if word else None, None
    if path.suffix == ".ipynb":
        course = next((folder for folder in path.parents[:2] if (folder / NOTES).exists()), None)
        return course, _lesson(word)
    if re.fullmatch(r"(lectures/)?\d\d?|project", word) or f"{word}.ipynb" in originals():
        return None, _lesson(word)
    return path, None


def refresh(options: Namespace) -> None:
    """Put the newest edition of the lessons in your folder, with your work carried over."""
    folder = _folder(options.folder)
    if not any(folder.glob("*.ipynb")) and not (folder / NOTES).exists():
        raise ValueError(f"There are no lessons in {folder}. Name your folder with --folder.")
    if options.blank and not options.lessons:
        example = f"{refresh_command(folder)} 04 --blank"
        raise ValueError(f"Which lesson do you want to start afresh? Name it, as in: {example}")
    chosen = [_lesson(number) for number in options.lessons] or None
    report = copy_lessons(folder, refresh=chosen, blank=options.blank)
    lines = news(report, folder) or ["There is nothing new to put there."]
    if report.old_copies:
        lines.append("If one is open in JupyterLab, choose File → Reload Notebook from Disk.")
    print(f"Your lessons are in {folder}", *lines, sep="\n")
    if UNREADABLE in report.outcomes.values():
        sys.exit(1)


def _lesson(number: str) -> str:
    """The file that "4", "04", "lectures/04" or its own name means."""
    path, lessons = Path(number), [name for name in handed_out() if name.endswith(".ipynb")]
    asked = "lectures/" * (path.parent.name == "lectures") + path.stem.zfill(2)
    for name in lessons:
        if asked in (short_name(name), name.removesuffix(".ipynb")):
            return name
    numbers = ", ".join(map(short_name, lessons))
    raise ValueError(f"There is no lesson {number!r}. Give one of these: {numbers}.")


def _take_in_stray_progress(folder: Path) -> None:
    """Answers that were checked beside the course, and not in it, count too."""
    has_stray = (folder.parent / STATE).is_dir() and not (folder.parent / NOTES).exists()
    if folder.name == DEFAULT_FOLDER and has_stray:
        from tokcourse.exercises import record

        record.add(folder, record.sync(folder.parent).solved)


def progress(options: Namespace) -> None:
    """Show which exercises you have solved."""
    from tokcourse import exercises

    folder = _folder(options.folder)
    _take_in_stray_progress(folder)
    if not (folder / STATE).is_dir():
        print(f"Nothing is recorded in {folder} yet. If you work elsewhere, name that folder.\n")
    lines = [line.split(" | ") for line in repr(exercises.progress(folder)).splitlines()]
    widths = [max(map(len, cells)) for cells in zip(*(c for c in lines if c[1:]), strict=True)]
    for cells in lines:
        print("  ".join(map(str.ljust, cells, widths)).rstrip())


def check(options: Namespace) -> None:
    """Take your own tokenizer through the stages of the project."""
    from tokcourse.exercises.project import check_project

    if not check_project(options.file, options.up_to):  # which prints its report
        sys.exit(1)


def download(options: Namespace) -> None:
    """Fetch the real models' tokenizers, so that the lessons work offline."""
    for name in hub.MODELS:
        print(f"{name}: {hub.fetch(name).stat().st_size / 1e6:.1f} MB, ready")
    if options.model:
        weights, _ = hub.fetch_language_model()
        print(f"The language model: {weights.stat().st_size / 1e6:.0f} MB, ready")


def _folder(named: Path | None) -> Path:
    return (named or course_folder(DEFAULT_FOLDER)).expanduser().resolve()


def _folder_to_fill(named: Path | None) -> Path:
    """A directory that has only a record of progress gets the course inside it, not loose in it."""
    folder = _folder(named)
    chosen = named or os.environ.get("TOKCOURSE_HOME") or folder.name == DEFAULT_FOLDER
    return folder if chosen or _has_lessons(folder) else folder / DEFAULT_FOLDER


def _has_lessons(folder: Path) -> bool:
    return (folder / NOTES).exists() or any((folder / name).exists() for name in originals())
