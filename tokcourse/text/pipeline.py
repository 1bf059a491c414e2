"""The first half of every tokenizer: standardize the text, then split it into pieces."""

import os
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import final

from tokcourse.arguments import (
    refuse_table,
    require_choice,
    require_count,
    require_text,
    require_texts,
    warn,
)
from tokcourse.text.patterns import compile_pattern
from tokcourse.text.splitting import split_lazily
from tokcourse.text.standardizing import STEPS, USUAL_STEPS, apply_steps

# One text, several documents, or how often each word occurs.
Texts = str | Iterable[str] | Mapping[str, int]
# True for the usual steps, False for none, or the names of the steps in the order to run them.
Standardize = bool | Iterable[str]

BLOCK = 200_000  # characters to check at a time, so that a huge text is not copied whole
FILE_NAME = re.compile(r"(?i).*\w\.(txt|md|csv|tsv|jsonl?|html?|xml|pdf|docx?|gz|zip|parquet)")


def step_names(standardize: Standardize) -> tuple[str, ...]:
    """The steps that a `standardize=` argument asks for."""
    if isinstance(standardize, bool):
        return USUAL_STEPS if standardize else ()
    if isinstance(standardize, Mapping):
        if not all(standardize.values()):
            raise TypeError(
                "standardize takes True, False, or a list of just the steps to run. "
                f"True runs {list(USUAL_STEPS)}."
            )
        return step_names(list(standardize))
    steps = require_texts(standardize, "standardize")
    if isinstance(standardize, set | frozenset):  # whose order changes from one run to the next
        steps.sort(key=[*STEPS, *steps].index)
    return tuple(steps)


def mend_surrogates(text: str) -> str:
    """Replace half of a UTF-16 pair, which is no character and has no UTF-8 form, by U+FFFD."""
    if text.isascii():
        return text
    try:
        for start in range(0, len(text), BLOCK):
            text[start : start + BLOCK].encode("utf-8")
    except UnicodeEncodeError:
        return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    return text


@dataclass(frozen=True)
class Pipeline:
    """How a tokenizer gets from a text to the pieces that it looks up or segments.

    To make your own, write a subclass with another `standardize` or `split`.

    >>> Pipeline(steps=("lowercase",), pattern="words").pieces("Hello, World")
    ['hello', ',', 'world']
    """

    steps: tuple[str, ...] = ()
    pattern: str | None = None  # None cuts at whitespace or, if spaces are kept, nowhere
    keep_spaces: bool = False

    def __post_init__(self) -> None:
        for step in self.steps:
            require_choice(step, "standardization step", STEPS)
        if self.pattern is not None:
            compile_pattern(self.pattern)

    @final
    def pieces(self, text: str) -> list[str]:
        """Standardize and split one text."""
        return list(self.split(self.standardize(text)))

    def standardize(self, text: str) -> str:
        return apply_steps(mend_surrogates(require_text(text)), self.steps)

    def split(self, text: str) -> Iterable[str]:
        """The pieces of a text that is already standardized."""
        if self.pattern is None:
            return [text] if self.keep_spaces and text else text.split()
        pieces = split_lazily(text, self.pattern)
        return pieces if self.keep_spaces else filter(None, map(str.strip, pieces))

    def count(self, corpus: Texts, cut_at: Collection[str] = ()) -> Counter[str]:
        """How often each piece occurs in a corpus, in order of first appearance.

        `cut_at` has the names of special tokens, which part the text and are not counted.
        """
        counts: Counter[str] = Counter()
        if isinstance(corpus, Mapping):
            for word, count in corpus.items():
                times = require_count(count, f"The count of {word!r}")
                for part in cut_out(require_text(word, "Each word"), cut_at)[::2]:
                    for piece in self.pieces(part):
                        counts[piece] += times
            _warn_of_lost_spaces(corpus, counts)
        else:
            for document in documents_of(corpus, cut_at):
                counts.update(self.split(self.standardize(document)))
        return +counts  # without the words that occur zero times


def cut_out(text: str, names: Collection[str]) -> list[str]:
    """Text and names by turns, with text at both ends. Of two names that fit, the longer wins.

    >>> cut_out("tea<EOS>pot", ["<EOS>"])
    ['tea', '<EOS>', 'pot']
    """
    if not names:
        return [text]
    longest_first = sorted(names, key=len, reverse=True)
    return re.split(f"({'|'.join(map(re.escape, longest_first))})", text)


def documents_of(corpus: str | Iterable[str], cut_at: Collection[str] = ()) -> Iterator[str]:
    """The texts of a corpus, be it one or many, with a word on any that seems to be a mistake."""
    if isinstance(corpus, str | bytes | bytearray):
        corpus = [require_text(corpus, "corpus")]
    if not isinstance(corpus, Iterable):
        raise TypeError(
            "corpus must be a text, a list of texts, or a dict of word counts, not "
            f"{type(corpus).__name__}. To train on a file, pass tc.read_text(path)."
        )
    refuse_table(corpus, "corpus")
    number = 0
    for number, document in enumerate(corpus, start=1):
        if isinstance(document, int | float):
            raise TypeError(
                f"Each document must be a str, and number {number:,} is {document!r}. For a column "
                "with blanks, pass column.dropna(); for counts of words, pass dict(counts)."
            )
        require_text(document, "Each document")
        if number == 1 and _names_a_file(document):
            warn(
                f"{document!r} was taken for the text itself. To use what is in a file or a "
                f"folder, pass tc.read_documents({document!r})."
            )
        yield from cut_out(document, cut_at)[::2]
    if number == 0 and isinstance(corpus, Iterator):
        warn("The corpus gave no text. A generator or open file can be read only once: use a list.")


def _names_a_file(text: str) -> bool:
    if len(text) > 300 or not any(map(str.isalpha, text)):
        return False
    return bool(FILE_NAME.fullmatch(text)) or ("\0" not in text and os.path.exists(text))


def _warn_of_lost_spaces(words: Iterable[str], pieces: Iterable[str]) -> None:
    has_space = re.compile(r"\s").search
    if (spaced := next(filter(has_space, words), None)) and not any(map(has_space, pieces)):
        warn(
            f"The whitespace in {spaced[:40]!r} was dropped, as it parts words here. To keep it, "
            "use tc.ByteBPE.train or tc.ByteBPE.trace, or write a mark such as ▁ in its place."
        )
