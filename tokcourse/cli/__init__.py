"""The `tokcourse` command: its arguments and its errors. `learning` and `teaching` do the work."""

import io
import os
import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from tokcourse.arguments import Ambiguous, Arguments
from tokcourse.cli import learning, teaching
from tokcourse.files import DEFAULT_FOLDER
from tokcourse.formats.hub import WEIGHTS_MB

FOLDER = f"your folder (default: the course folder you are in, or ./{DEFAULT_FOLDER})"


def path(typed: str) -> Path:
    return Path(typed).expanduser()


def parser() -> ArgumentParser:
    whole = ArgumentParser("tokcourse", description="A notebook course on how text becomes tokens.")
    commands = whole.add_subparsers(dest="command", required=True)

    def command(run: Callable[[Namespace], None], epilog: str = "", out: str = "") -> Any:
        """The function's name is the command's, and its docstring is the help."""
        about = run.__doc__
        part = commands.add_parser(run.__name__, help=about, description=about, epilog=epilog)
        part.set_defaults(run=run)
        if out:
            part.add_argument("--out", type=path, default=out, help=f"default: ./{out}")
        return part.add_argument

    add = command(learning.lab, "Arguments after -- go to JupyterLab, as in: -- --port=9000")
    add("place", nargs="?", metavar="LESSON|DIR", help=f"a lesson to open, such as 04; or {FOLDER}")
    add("--copy-only", action="store_true", help="don't open it, as on a hub")

    add = command(learning.refresh, "Each copy that is replaced is kept, in old_copies/.")
    numbers = "a lesson's number, such as 04; or project, or lectures/04 (default: all)"
    add("lessons", nargs="*", metavar="LESSON", help=numbers)
    add("--blank", action="store_true", help="start the named lessons afresh")
    add("--folder", type=path, metavar="DIR", help=FOLDER)

    add = command(learning.progress)
    add("folder", nargs="?", type=path, metavar="DIR", help=FOLDER)

    add = command(learning.check, "The exit status is 0 if every stage passes.")
    add("file", type=path, metavar="FILE", help="such as my_tokenizer.py")
    add("--up-to", type=int, default=8, metavar="N", help="stop after stage N (default: 8)")

    add = command(learning.download)
    add("--model", action="store_true", help=f"and lesson 12's language model ({WEIGHTS_MB} MB)")

    add = command(teaching.worksheet, out="worksheets")
    add("--seed", type=int, metavar="N", help="fixes the problems (default: a new one, printed)")
    add("--students", type=int, default=1, metavar="N", help="a different sheet for each of N")
    topics = "any of lookup, bpe, wordpiece, utf8 and viterbi, a page each (default: all)"
    add("--topic", nargs="+", action="extend", default=[], metavar="NAME", help=topics)
    add("--merges", type=int, metavar="N", help="how many to learn in bpe, 2 to 10 (default: 4)")
    add("--words", type=path, metavar="FILE", help="your own words and counts, as text or CSV")
    add("--counts", nargs="+", metavar="WORD:N", help="or the same, typed here: low:5 newer:6")
    add("--encoding", metavar="NAME", help="of that file, if it is not UTF-8: cp1252, for one")
    add("--header", action=BooleanOptionalAction, help="its first row with a number is a heading")
    add("--total", action=BooleanOptionalAction, help="its last row is a total")
    add("--column", type=int, metavar="N", help="its column of counts, from 1; or 0 if it has none")

    add = command(teaching.slides, out="slides")
    which = "a notebook's file, or a lecture's number such as 04 (default: every lecture)"
    add("notebooks", nargs="*", metavar="NOTEBOOK", help=which)
    whose = "the course folder with your own lectures (default: the one that you are in)"
    add("--folder", type=path, metavar="DIR", help=whose)

    command(teaching.book, out="book")

    add = command(teaching.site, out="site")
    add("--pyodide", type=path, metavar="ARCHIVE", help="its .tar.bz2, for use with no internet")

    warning = "This runs the students' code with all your rights. It is no sandbox."
    add = command(teaching.grade, warning, out="grades.csv")
    add("folder", type=path, metavar="FOLDER", help="what was handed in: a folder, or a zip")
    roster = "a table of the students, such as the gradebook's export; its columns are kept"
    add("--roster", type=path, metavar="FILE", help=roster)
    add("--exercises", type=path, metavar="FILE", help="a Python file of your own exercises")
    add("--core", action="store_true", help="leave out the exercises under Going deeper")
    ids = "just these lessons, exercises or stages, such as 04 05-longest-match project"
    add("--only", nargs="+", action="extend", default=[], metavar="ID", help=ids)
    at_once = "files to grade at a time (default: one for each core, up to 4)"
    add("--jobs", type=int, default=min(4, os.cpu_count() or 1), metavar="N", help=at_once)
    limit = "processor time for one statement of a notebook (default: 30)"
    add("--seconds", type=int, default=30, metavar="N", help=limit)
    return whole


def main(argv: Sequence[str] | None = None) -> None:
    words = list(sys.argv[1:] if argv is None else argv)
    cut = words.index("--") if "--" in words and words[0] == "lab" else len(words)
    options = parser().parse_args(words[:cut], Namespace(for_jupyter=words[cut + 1 :]))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # an old Windows console has no ● or ○
    try:
        options.run(options)
    except Ambiguous as error:
        ways = (f"For {what}, add {_as_options(how)}" for what, how in error.readings.items())
        advice = "\n".join(ways) if "encoding" in options else "Save it as UTF-8, and try again."
        sys.exit(f"tokcourse: {error.doubt}\n{advice}")
    except ModuleNotFoundError as error:
        extra = "site" if options.command == "site" else "teach"
        install = f'{sys.executable} -m pip install ".[{extra}]"'
        sys.exit(f"tokcourse: {error}. In your clone of the course, run: {install}")
    except (OSError, ValueError) as error:
        sys.exit(f"tokcourse: {error}")
    except KeyboardInterrupt:
        sys.exit("tokcourse: Stopped. Nothing that was there before is lost.")


def _as_options(arguments: Arguments) -> str:
    """Each argument of a reader has an option of the same name.

    >>> _as_options({"header": True, "total": False, "column": 0})
    '--header --no-total --column 0'
    """
    return " ".join(
        f"--{name}" if value is True else f"--no-{name}" if value is False else f"--{name} {value}"
        for name, value in arguments.items()
    )
