"""An instructor's commands: for what is made for a class, and what it hands in."""

import random
from argparse import Namespace
from pathlib import Path
from typing import Any

from tokcourse.files import LECTURES, course_folder
from tokcourse.workspace.copying import lectures_for


def worksheet(options: Namespace) -> None:
    """Make problem sheets to print, each with an answer key."""
    from tokcourse.teaching.worksheets import own_words
    from tokcourse.teaching.worksheets.sheets import make_sheets, write_sheets

    words = None
    choices = {name: getattr(options, name) for name in ("encoding", "header", "total", "column")}
    if options.words and options.counts:
        raise ValueError("Give your words once: with --words, or with --counts.")
    if options.words:
        words = own_words.read_words(options.words, **choices)
    elif given := [name for name, value in choices.items() if value is not None]:
        raise ValueError(f"--{given[0]} says how to read the file of --words. Name that file too.")
    elif options.counts:
        words = own_words.typed_words(options.counts)
    seed = random.randrange(1000, 10_000) if options.seed is None else options.seed
    sheets = make_sheets(seed, options.students, options.topic, words, options.merges)
    all_sheets, all_keys = write_sheets(sheets, options.out)
    if words:
        print("For BPE and WordPiece:", ", ".join(f"{word} {n}" for word, n in words.items()))
    if words and "bpe" in sheets[0].problems:
        _remark_on_merges([sheet.problems["bpe"] for sheet in sheets], options.merges or 0)
    print(f"Seed {seed}. To make the same again, give --seed {seed} and the same options.")
    print(f"To hand out: {all_sheets}\nThe answers: {all_keys}")


def _remark_on_merges(problems: list[Any], asked: int) -> None:
    learned = [tuple(step.pair for step in problem.steps) for problem in problems]
    if len(learned[0]) < asked:
        print(f"These words run out of pairs after {len(learned[0])} merges.")
    if (different := len(set(learned))) < len(learned):
        print(
            f"Only sheets 1 to {different} differ in their merges: no other counts that were tried "
            "give new ones. Later sheets repeat those. For more, change the words or --merges."
        )
    elif different > 1:
        print("Sheet 1 has your counts. The others have other counts, and so other merges.")


def slides(options: Namespace) -> None:
    """Build a reveal.js deck from each lecture, or from your own copy of it."""
    from tokcourse.teaching.slides import build_slides

    folder = options.folder or course_folder()
    if options.folder and not (folder / "lectures").is_dir():
        raise ValueError(f"{folder} has no lectures/ in it. Name your course folder.")
    lectures = lectures_for(folder)
    notebooks = [_notebook(name, lectures) for name in options.notebooks] or lectures
    index = build_slides(options.out, notebooks, add=bool(options.notebooks))
    if stock := [path.name[:2] for path in notebooks if path.parent == LECTURES]:
        print(f"Built from the course's own lectures: {', '.join(stock)}")
        print(f"There is no saved copy in {folder / 'lectures'}. To look elsewhere, use --folder.")
    for path in (path for path in notebooks if path.parent != LECTURES):
        print(f"Built from your notebook: {path}")
    if not options.notebooks and any(folder.glob("*.ipynb")):
        print(f"Of the notebooks in {folder}, only those in lectures/ are built unless named.")
    print(f"Open {index}")


def _notebook(name: str, lectures: list[Path]) -> Path:
    """The file of that name, or the lecture that a number such as "04" means."""
    numbered = (path for path in lectures if path.name.startswith(f"{name.zfill(2)}_"))
    return next(numbered, Path(name).expanduser())


def book(options: Namespace) -> None:
    """Build the course as a book, of web pages to read."""
    from tokcourse.teaching.book import build_book

    print(f"Open {build_book(options.out)}")


def site(options: Namespace) -> None:
    """Build the book and the course that runs in a browser, as one folder for any web host."""
    from tokcourse.teaching.site import build_site

    folder = build_site(options.out, options.pyodide).parent
    print(f"Copy {folder} to your web host. To try it first, run this and open localhost:8000")
    print(f'  python3 -m http.server --bind 127.0.0.1 --directory "{folder}"')


def grade(options: Namespace) -> None:
    """Grade the lessons and project files that a class has handed in."""
    from tokcourse.teaching.grading.command import grade_all

    grade_all(options)
