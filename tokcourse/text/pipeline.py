"""The first half of every tokenizer: standardize the text, then split it into pieces."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from tokcourse.arguments import require_choice, require_count, require_text, require_texts
from tokcourse.text.chunks import CHUNKABLE, WORDS_ARE_PIECES, chunk_batches, text_of
from tokcourse.text.patterns import PATTERNS, compile_pattern
from tokcourse.text.splitting import split_lazily, splitter
from tokcourse.text.standardizing import STEPS, USUAL_STEPS, apply_steps
from tokcourse.waiting import Advance, progress_bar

# One text, several documents, or how often each word occurs.
Texts = str | Iterable[str] | Mapping[str, int]
# True for the usual steps, False for none, or the names of the steps in the order to run them.
Standardize = bool | Iterable[str]

LONG_TEXT = 200_000  # characters; the pieces of a longer one are made as they are needed
BATCH = 2_000  # pieces
TALLIED_CHARACTERS = 5_000_000  # the most text to hold as distinct chunks before splitting them


def step_names(standardize: Standardize) -> tuple[str, ...]:
    """The steps that a `standardize=` argument asks for."""
    if isinstance(standardize, bool):
        return USUAL_STEPS if standardize else ()
    return tuple(require_texts(standardize, "standardize"))


def mend_surrogates(text: str) -> str:
    """Replace half of a UTF-16 pair, which is no character and has no UTF-8 form, by U+FFFD."""
    if text.isascii():
        return text
    try:
        for start in range(0, len(text), LONG_TEXT):
            text[start : start + LONG_TEXT].encode("utf-8")
    except UnicodeEncodeError:
        return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    return text


@dataclass(frozen=True)
class Pipeline:
    """How a tokenizer gets from a text to the pieces that it looks up or segments.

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

    def pieces(self, text: str) -> list[str]:
        """Standardize and split one text."""
        return list(self.split(self.standardize(text)))

    def standardize(self, text: str) -> str:
        return apply_steps(mend_surrogates(require_text(text)), self.steps)

    def split(self, text: str) -> Iterable[str]:
        """The pieces of a text that is already standardized."""
        if self.pattern is None:
            return [text] if self.keep_spaces and text else text.split()
        short = len(text) <= LONG_TEXT
        pieces = splitter(self.pattern)(text) if short else split_lazily(text, self.pattern)
        return pieces if self.keep_spaces else filter(None, map(str.strip, pieces))

    @property
    def _expression(self) -> str | None:
        """The pattern as a regular expression, even if it was given by name."""
        return None if self.pattern is None else compile_pattern(self.pattern).pattern

    @cached_property
    def chunkable(self) -> bool:
        """Does splitting a text chunk by chunk give the same pieces? See `chunks.py`."""
        if self.pattern is None:
            return not self.keep_spaces
        return self._expression in CHUNKABLE

    @cached_property
    def words_are_pieces(self) -> bool:
        """Is a space and a run of ASCII letters always one piece? See `chunks.py`."""
        return self.keep_spaces and self._expression in WORDS_ARE_PIECES

    @cached_property
    def splits_as_gpt2(self) -> bool:
        """Are the pieces exactly the matches of GPT-2's pattern? A subclass's may not be."""
        return type(self) is Pipeline and self.keep_spaces and self._expression == PATTERNS["gpt2"]

    def split_chunk(self, chunk: str) -> Iterable[str]:
        """The pieces of one chunk. Most chunks are bare words, which need no pattern."""
        if chunk.isalpha() and chunk.isascii() and self.words_are_pieces:
            return (" " + chunk,)
        return self.split(text_of(chunk))

    def batches(self, text: str) -> Iterator[list[str]]:
        """A standardized text, some thousands of chunks at a time; or pieces, if not chunkable."""
        if self.chunkable:
            return chunk_batches(text, self.words_are_pieces)
        return _in_batches(iter(self.split(text)))

    def count(self, corpus: Texts) -> Counter[str]:
        """How often each piece occurs in a corpus, in order of first appearance."""
        counts: Counter[str] = Counter()
        if isinstance(corpus, Mapping):
            for word, count in corpus.items():
                times = require_count(count, f"The count of {word!r}")
                for piece in self.pieces(require_text(word, "Each word")):
                    counts[piece] += times
            return +counts  # without the words that occur zero times
        # A piece first appears in the first appearance of some chunk, so the order is kept.
        with progress_bar("Counting words") as advance:
            for tally in self._tallies(_documents(corpus), advance):
                for chunk, times in tally.items():
                    for piece in self.split_chunk(chunk) if self.chunkable else [chunk]:
                        counts[piece] = counts.get(piece, 0) + times
        return counts

    def _tallies(self, documents: Iterable[str], advance: Advance) -> Iterator[Counter[str]]:
        """Counts of chunks, begun afresh when they grow large, as in text with few spaces."""
        tally: Counter[str] = Counter()
        held = 0
        for document in documents:
            for batch in self.batches(self.standardize(document)):
                known = len(tally)
                tally.update(batch)
                newcomers = islice(reversed(tally), len(tally) - known)
                held += sum(map(len, newcomers))
                advance(len(batch))
                if held > TALLIED_CHARACTERS:
                    yield tally
                    tally, held = Counter(), 0
        yield tally


def _in_batches(pieces: Iterator[str]) -> Iterator[list[str]]:
    while batch := list(islice(pieces, BATCH)):
        yield batch


def _documents(corpus: str | Iterable[str]) -> Iterable[str]:
    if isinstance(corpus, str | bytes | bytearray):
        return [require_text(corpus, "corpus")]
    if not isinstance(corpus, Iterable):
        raise TypeError(
            "corpus must be a text, a list of texts, or a dict of word counts, not "
            f"{type(corpus).__name__}. To train on a file, pass tc.read_text(path)."
        )
    return (require_text(document, "Each document") for document in corpus)
