"""The first half of every tokenizer: standardize the text, then split it into pieces."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import final

from tokcourse.arguments import require_choice, require_count, require_text, require_texts
from tokcourse.text.patterns import compile_pattern
from tokcourse.text.splitting import split_lazily
from tokcourse.text.standardizing import STEPS, USUAL_STEPS, apply_steps

# One text, several documents, or how often each word occurs.
Texts = str | Iterable[str] | Mapping[str, int]
# True for the usual steps, False for none, or the names of the steps in the order to run them.
Standardize = bool | Iterable[str]

BLOCK = 200_000  # characters to check at a time, so that a huge text is not copied whole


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

    def count(self, corpus: Texts) -> Counter[str]:
        """How often each piece occurs in a corpus, in order of first appearance."""
        counts: Counter[str] = Counter()
        if isinstance(corpus, Mapping):
            for word, count in corpus.items():
                times = require_count(count, f"The count of {word!r}")
                for piece in self.pieces(require_text(word, "Each word")):
                    counts[piece] += times
        else:
            for document in documents_of(corpus):
                counts.update(self.split(self.standardize(document)))
        return +counts  # without the words that occur zero times


def documents_of(corpus: str | Iterable[str]) -> Iterable[str]:
    """One text as a list of one, and several as they are."""
    if isinstance(corpus, str | bytes | bytearray):
        return [require_text(corpus, "corpus")]
    if not isinstance(corpus, Iterable):
        raise TypeError(
            "corpus must be a text, a list of texts, or a dict of word counts, not "
            f"{type(corpus).__name__}. To train on a file, pass tc.read_text(path)."
        )
    return (require_text(document, "Each document") for document in corpus)
