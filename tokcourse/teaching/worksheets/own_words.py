"""An instructor's own word counts: reading them, and checking that they suit a pencil."""

import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

from tokcourse.arguments import require_count, require_text
from tokcourse.teaching.worksheets.dice import Dice
from tokcourse.teaching.worksheets.families import WordCounts, splices
from tokcourse.text.reading import ReadingWarning, read_text
from tokcourse.text.word_counts import parse_word_counts, skipped_lines

MOST_WORDS = 6
LONGEST_WORD = 10
MOST_CHARACTERS = 36
HIGHEST_COUNT = 99
NUDGE = 3
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers")
WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # a zip archive; Excel's older format


def read_words(path: Path, encoding: str | None = None) -> tuple[WordCounts, list[str]]:
    """The word counts in a file, and a note on each guess that was made in reading it."""
    path = path.expanduser()
    if path.is_file() and _is_workbook(path):
        raise ValueError(
            f"{path} is a workbook, not text. In your spreadsheet, choose Save As, then CSV UTF-8, "
            "and name that file."
        )
    try:
        with warnings.catch_warnings(record=True) as guesses:
            warnings.simplefilter("always", ReadingWarning)
            text = read_text(path, encoding)
    except ValueError as error:
        raise ValueError(_for_the_command_line(error)) from None
    try:
        counts = parse_word_counts(text)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    notes = [_for_the_command_line(guess.message) for guess in guesses]
    notes += [f"Skipped, as a title, header or total: {line}" for line in skipped_lines(text)]
    return _composed(counts), notes


def _for_the_command_line(advice: object) -> str:
    """`read_text` speaks to someone who is writing Python."""
    return re.sub(r"encoding='([\w-]+)'", r"--encoding \1", str(advice))


def _is_workbook(path: Path) -> bool:
    with path.open("rb") as file:
        return path.suffix.lower() in WORKBOOKS or file.read(4) in WORKBOOK_STARTS


def typed_words(entries: Iterable[str]) -> WordCounts:
    """The word counts of a command line.

    >>> typed_words(["low:5", "new=2, newer:6"])
    {'low': 5, 'new': 2, 'newer': 6}
    """
    counts: Counter[str] = Counter()
    for entry in " ".join(entries).split():
        word, _, count = entry.rstrip(",;").rpartition(":" if ":" in entry else "=")
        if not word or not count.isdecimal():
            raise ValueError(f"{entry!r} is not a word and a count. Write them like low:5 new:2")
        counts[word] += int(count)
    return _composed(+counts)


def _composed(counts: Mapping[str, int]) -> WordCounts:
    """On paper é is one letter, however the file spelled it."""
    composed: Counter[str] = Counter()
    for word, count in counts.items():
        composed[unicodedata.normalize("NFC", word)] += count
    return dict(composed)


def check_words(counts: WordCounts) -> None:
    """Refuse a corpus that would not fit on the page, or in ten minutes."""
    if len(counts) > MOST_WORDS:
        raise ValueError(
            f"{len(counts):,} words are too many for a pencil. Keep {MOST_WORDS} at most, and "
            "choose ones that share stems and endings."
        )
    for word, count in counts.items():
        if require_text(word, "Each word").split() != [word]:
            raise ValueError(f"{word!r} is not one word. Give each word a count of its own.")
        if len(word) > LONGEST_WORD:
            raise ValueError(
                f"{word[:40]!r} is too long for a pencil. Keep to words of {LONGEST_WORD} "
                "characters at most."
            )
        if require_count(count, f"The count of {word!r}", 1) > HIGHEST_COUNT:
            raise ValueError(
                f"The count of {word!r}, {count:,}, is too large for a pencil. Scale the counts "
                f"down to {HIGHEST_COUNT} at most."
            )
    if (size := sum(map(len, counts))) > MOST_CHARACTERS:
        raise ValueError(
            f"These words have {size} characters in all, which is too many for a pencil. Drop or "
            f"shorten some, to leave {MOST_CHARACTERS} at most."
        )
    if sum(len(word) > 1 for word in counts) < 2 or len(splices(counts)) < 2:
        raise ValueError(
            "There is too little here to learn from. Give at least two different words of two "
            "characters or more, each with a count, such as 'low 5' and 'newer 6'."
        )


def nudge(dice: Dice, counts: WordCounts) -> WordCounts:
    """The same words with counts nearby, so that a neighbour's answers are no use."""
    return {word: dice.between(max(1, n - NUDGE), n + NUDGE) for word, n in counts.items()}
