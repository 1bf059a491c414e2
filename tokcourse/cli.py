"""The `tokcourse` command."""

import argparse
import io
import os
import random
import shutil
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from tokcourse.files import DEFAULT_FOLDER, LESSONS, NOTES, STATE, course_folder
from tokcourse.jupyter.launching import open_jupyterlab
from tokcourse.workspace.copying import copy_lessons, originals
from tokcourse.workspace.telling import news


def lab(folder: Path, jupyter_arguments: list[str], copy_only: bool = False) -> None:
    """Copy the lessons to your own folder, and open the one that you were on."""
    report = copy_lessons(_ones_own(folder))
    _take_in_stray_progress(folder)
    print(f"Your lessons are in {folder}", *news(report, _refresh_command(folder)), sep="\n")
    if not copy_only:
        print(f"Opening {report.last_lesson}. To stop, choose File → Shut Down.", flush=True)
        open_jupyterlab(folder, report.last_lesson, jupyter_arguments)


def refresh(folder: Path, numbers: list[str], blank: bool = False) -> None:
    """Put the newest edition of the lessons in your folder, with your work carried over."""
    if not any(_ones_own(folder).glob("*.ipynb")) and not (folder / NOTES).exists():
        raise ValueError(f"There are no lessons in {folder}. Name your folder with --folder.")
    lessons = [name for name in originals() if name.endswith(".ipynb")]
    chosen = [_lesson(number, lessons) for number in numbers] or None
    report = copy_lessons(folder, refresh=chosen, blank=blank)
    lines = list(news(report, _refresh_command(folder))) or ["There is nothing new to put there."]
    if report.old_copies:
        lines.append("If one is open in JupyterLab, choose File → Reload Notebook from Disk.")
    print(f"Your lessons are in {folder}", *lines, sep="\n")
    if report.unreadable:
        sys.exit(1)


def _lesson(number: str, lessons: list[str]) -> str:
    """The file that "4", "04" or its own name means."""
    for name in lessons:
        if Path(number).stem.zfill(2) in (name[:2], Path(name).stem):
            return name
    numbers = ", ".join(name[:2] for name in lessons)
    raise ValueError(f"There is no lesson {number!r}. Give one of these numbers: {numbers}.")


def _ones_own(folder: Path) -> Path:
    if folder == LESSONS:
        raise ValueError(f"{folder} holds the course's originals. Name a folder of your own.")
    return folder


def _take_in_stray_progress(folder: Path) -> None:
    """Answers that were checked beside the course, and not in it, count too."""
    has_stray = (folder.parent / STATE).is_dir() and not (folder.parent / NOTES).exists()
    if folder.name == DEFAULT_FOLDER and has_stray:
        from tokcourse.exercises import record

        record.take_in(folder, folder.parent)


def _refresh_command(folder: Path) -> str:
    """As it has to be typed here. After `make lab`, the command is not on the PATH."""
    program = "tokcourse" if shutil.which("tokcourse") else sys.argv[0]
    if not Path(program).name.startswith("tokcourse"):
        program = "python -m tokcourse"
    return f"{program} refresh" + ("" if folder == _folder(None) else f' --folder "{folder}"')


def progress(folder: Path) -> None:
    """Show which exercises you have solved."""
    from tokcourse import exercises

    _take_in_stray_progress(folder)
    if not (folder / STATE).is_dir():
        print(f"Nothing is recorded in {folder} yet. If you work elsewhere, name that folder.\n")
    for line in repr(exercises.progress(folder)).splitlines():
        cells = line.split(" | ")
        print("{:24}{:10}{:12}{}".format(*cells) if len(cells) == 4 else line)


def download() -> None:
    """Fetch the real models' tokenizers, so that every lesson works offline."""
    from tokcourse.formats import hub

    for name in hub.MODELS:
        print(f"{name}: {hub.fetch(name).stat().st_size / 1e6:.1f} MB, ready")


def worksheet(options: argparse.Namespace) -> None:
    """Make problem sheets to print, each with an answer key."""
    from tokcourse.teaching import worksheets

    words = None
    if options.words:
        words, notes = worksheets.read_words(options.words, options.encoding)
        for note in notes:
            print(note)
    elif options.encoding:
        raise ValueError("--encoding says how to read the file of --words. Name that file too.")
    elif options.counts:
        words = worksheets.typed_words(options.counts)
    seed = random.randrange(1000, 10_000) if options.seed is None else options.seed
    sheets = worksheets.make_sheets(seed, options.students, options.topic, words)
    all_sheets, all_keys = worksheets.write_sheets(sheets, options.out)
    if words:
        print("For BPE and WordPiece:", ", ".join(f"{word} {n}" for word, n in words.items()))
        if len(sheets) > 1:
            print("Sheet 1 has your counts. The others have counts near them, so that they differ.")
    print(f"Seed {seed}. To make the same again, give --seed {seed} and the same options.")
    print(f"To hand out: {all_sheets}\nThe answers: {all_keys}")


def slides(out: Path) -> None:
    """Build a reveal.js deck for each lesson."""
    from tokcourse.teaching.slides import build_slides

    print(f"Open {build_slides(out)}")


def book(out: Path) -> None:
    """Build the course as a static site."""
    from tokcourse.teaching.book import build_book

    print(f"Open {build_book(out)}")


def _add_folder(command: argparse.ArgumentParser, name: str = "folder") -> None:
    where = f"your folder (default: the course folder you are in, or ./{DEFAULT_FOLDER})"
    command.add_argument(name, nargs="?", type=Path, metavar="DIR", help=where)


def _add_out(command: argparse.ArgumentParser, default: str) -> None:
    where = f"the folder to write (default: ./{default})"
    command.add_argument("--out", type=Path, default=Path(default), metavar="DIR", help=where)


def _add_worksheet_options(command: argparse.ArgumentParser) -> None:
    _add_out(command, "worksheets")
    add = command.add_argument
    add("--seed", type=int, metavar="N", help="fixes the problems (default: a new one, printed)")
    add("--students", type=int, default=1, metavar="N", help="a different sheet for each of N")
    topics = "any of lookup, bpe, wordpiece, utf8 and viterbi, a page each (default: all)"
    add("--topic", nargs="+", action="extend", default=[], metavar="NAME", help=topics)
    own = command.add_mutually_exclusive_group().add_argument
    own("--words", type=Path, metavar="FILE", help="your own words and counts, as text or CSV")
    own("--counts", nargs="+", metavar="WORD:N", help="the same, typed here: low:5 newer:6")
    add("--encoding", metavar="NAME", help="of that file, if it is not UTF-8: cp1252, for one")


def parser() -> argparse.ArgumentParser:
    main_parser = argparse.ArgumentParser(
        prog="tokcourse", description="A notebook course on how text becomes tokens."
    )
    commands = main_parser.add_subparsers(dest="command", required=True)

    def command(function: Callable[..., None], epilog: str = "") -> argparse.ArgumentParser:
        about = function.__doc__
        return commands.add_parser(function.__name__, help=about, description=about, epilog=epilog)

    opening = command(lab, "Arguments after -- go to JupyterLab, as in: -- --port=9000")
    _add_folder(opening)
    opening.add_argument("--copy-only", action="store_true", help="don't open it, as on a hub")
    renewing = command(refresh, "Each copy that is replaced is kept, in old_copies/.")
    numbers = "a lesson's number, such as 04 (default: all)"
    renewing.add_argument("lessons", nargs="*", metavar="LESSON", help=numbers)
    renewing.add_argument("--blank", action="store_true", help="carry nothing over: start afresh")
    _add_folder(renewing, "--folder")
    _add_folder(command(progress))
    command(download)
    _add_worksheet_options(command(worksheet))
    _add_out(command(slides), "slides")
    _add_out(command(book), "book")
    return main_parser


def _folder(named: Path | None) -> Path:
    return (named or course_folder(DEFAULT_FOLDER)).expanduser().resolve()


def _folder_to_fill(named: Path | None) -> Path:
    """A directory that has only a record of progress gets the course inside it, not loose in it."""
    folder = _folder(named)
    chosen = named or os.environ.get("TOKCOURSE_HOME") or folder.name == DEFAULT_FOLDER
    has_lessons = (folder / NOTES).exists() or any((folder / n).exists() for n in originals())
    return folder if chosen or has_lessons else folder / DEFAULT_FOLDER


def main(argv: Sequence[str] | None = None) -> None:
    words = list(sys.argv[1:] if argv is None else argv)
    cut = words.index("--") if "--" in words and words[0] == "lab" else len(words)
    options = parser().parse_args(words[:cut])
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # an old Windows console has no ● or ○
    actions: dict[str, Callable[[], None]] = {
        "lab": lambda: lab(_folder_to_fill(options.folder), words[cut + 1 :], options.copy_only),
        "refresh": lambda: refresh(_folder(options.folder), options.lessons, options.blank),
        "progress": lambda: progress(_folder(options.folder)),
        "download": download,
        "worksheet": lambda: worksheet(options),
        "slides": lambda: slides(options.out),
        "book": lambda: book(options.out),
    }
    try:
        actions[options.command]()
    except (OSError, ValueError) as error:
        sys.exit(f"tokcourse: {error}")
