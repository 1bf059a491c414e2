"""An instructor's own word counts: reading them, and checking that they suit a pencil."""

import re
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from tokcourse.models.bpe import BPE
from tokcourse.teaching.worksheets.dice import Dice
from tokcourse.teaching.worksheets.families import WordCounts, splices
from tokcourse.text.folders import composed
from tokcourse.text.reading import read_text
from tokcourse.text.word_counts import parse_word_counts, skipped_lines

MOST_WORDS = 6
LONGEST_WORD = 10
MOST_CHARACTERS = 36
HIGHEST_COUNT = 99
DRAWS = 3000


def read_words(path: Path, encoding: str | None = None, **choices: Any) -> WordCounts:
    """The word counts in a file. It says what it guessed or skipped. See `parse_word_counts`."""
    with warnings.catch_warnings(record=True, action="always") as guesses:
        text = composed(read_text(path, encoding))  # on paper é is one letter
    for guess in guesses:  # which speaks to someone who is writing Python
        print(re.sub(r"encoding='([\w-]+)'", r"--encoding \1", str(guess.message)))
    for line in skipped_lines(text, **choices):
        print(f"Skipped, as a title, header or total: {line}")
    return parse_word_counts(text, **choices)


def typed_words(entries: Iterable[str]) -> WordCounts:
    """The word counts of a command line, such as `low:5 new:2`."""
    return parse_word_counts(composed(" ".join(entries)), header=False, total=False)


def check_words(counts: WordCounts) -> None:
    """Refuse a corpus that would not fit on the page, or in ten minutes."""
    if spaced := [word for word in counts if re.search(r"[\s\0-\x1f]", word)]:
        raise ValueError(f"{spaced[0]!r} is not one word. Give each word a count of its own.")
    for what, amount, most in [
        ("the number of words", len(counts), MOST_WORDS),
        ("the length of the longest word", max(map(len, counts), default=0), LONGEST_WORD),
        ("the number of characters in all", sum(map(len, counts)), MOST_CHARACTERS),
        ("the highest count", max(counts.values(), default=0), HIGHEST_COUNT),
    ]:
        if amount > most:
            raise ValueError(f"For a pencil, keep {what} to {most} at most. Here it is {amount:,}.")
    if sum(len(word) > 1 for word in counts) < 2 or len(splices(counts)) < 2:
        raise ValueError(
            "There is too little here to learn from. Give at least two different words of two "
            "characters or more, each with a count, such as 'low 5' and 'newer 6'."
        )


def variations(dice: Dice, words: WordCounts, merges: int) -> Iterator[WordCounts]:
    """The words with their own counts, and then with others: first those that give new merges."""
    most = max(9, *words.values())
    drawn = [tuple(dice.between(1, most) for _ in words) for _ in range(DRAWS)]
    seen, repeats = set(), []
    for numbers in dict.fromkeys([tuple(words.values()), *drawn]):
        counts = dict(zip(words, numbers, strict=True))
        if (learned := tuple(step.pair for step in BPE.trace(counts, merges))) in seen:
            repeats.append(counts)
        else:
            seen.add(learned)
            yield counts
    yield from repeats
