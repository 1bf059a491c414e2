"""The `tokcourse` command."""

import argparse
import io
import os
import random
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from tokcourse.files import LESSONS, STATE, course_folder
from tokcourse.workspace import copy_lessons

DEFAULT_FOLDER = "my-tokcourse"
FIRST_LESSON = "00_start_here.ipynb"


def lab(folder: Path, jupyter_arguments: list[str], copy_only: bool = False) -> None:
    """Copy the lessons to your own folder, and open JupyterLab there."""
    if folder == LESSONS:
        raise ValueError(f"{folder} holds the course's originals. Name a folder of your own.")
    report = copy_lessons(folder)
    print(f"Your lessons are in {folder}")
    for names, news in [
        (report.added, "Added"),
        (report.updated, "Updated"),
        (report.kept, "Left as you edited them, though there is a newer edition"),
    ]:
        if names:
            print(f"{news}: {', '.join(names)}")
    if report.kept:
        print("To get the newer edition too, rename your copy and run this again.")
    sys.stdout.flush()
    if not copy_only:
        _open_jupyterlab(folder, jupyter_arguments)


def _open_jupyterlab(folder: Path, jupyter_arguments: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    os.chdir(folder)
    os.environ["TOKCOURSE_HOME"] = str(folder)
    # A kernel is started as plain `python`, which has to be the one that has tokcourse.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    defaults = {
        "--LabApp.default_url": f"/lab/tree/{FIRST_LESSON}",
        "--ServerApp.root_dir": str(folder),
    }
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in a container
        defaults["--ServerApp.allow_root"] = "True"
    given = {argument.split("=")[0] for argument in jupyter_arguments}
    ours = [f"{name}={value}" for name, value in defaults.items() if name not in given]
    LabApp.launch_instance(argv=[*ours, *jupyter_arguments])


def progress(folder: Path) -> None:
    """Show which exercises you have solved."""
    from tokcourse import exercises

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


def _add_folder(command: argparse.ArgumentParser) -> None:
    where = f"your folder (default: the course folder you are in, or ./{DEFAULT_FOLDER})"
    command.add_argument("folder", nargs="?", type=Path, metavar="DIR", help=where)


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
    _add_folder(command(progress))
    command(download)
    _add_worksheet_options(command(worksheet))
    _add_out(command(slides), "slides")
    _add_out(command(book), "book")
    return main_parser


def _folder(options: argparse.Namespace) -> Path:
    return Path(options.folder or course_folder(DEFAULT_FOLDER)).expanduser().resolve()


def main(argv: Sequence[str] | None = None) -> None:
    words = list(sys.argv[1:] if argv is None else argv)
    cut = words.index("--") if "--" in words and words[0] == "lab" else len(words)
    options = parser().parse_args(words[:cut])
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # an old Windows console has no ● or ○
    actions: dict[str, Callable[[], None]] = {
        "lab": lambda: lab(_folder(options), words[cut + 1 :], options.copy_only),
        "progress": lambda: progress(_folder(options)),
        "download": download,
        "worksheet": lambda: worksheet(options),
        "slides": lambda: slides(options.out),
        "book": lambda: book(options.out),
    }
    try:
        actions[options.command]()
    except (OSError, ValueError) as error:
        sys.exit(f"tokcourse: {error}")
