"""The two simplest tokenizers: a token for each word, and a token for each character."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Self

from tokcourse.arguments import require_count, require_texts
from tokcourse.models.tokenizer import Tokenizer
from tokcourse.models.vocabulary import UNK, Special
from tokcourse.text.pipeline import Pipeline, Standardize, Texts, step_names


def most_frequent(
    counts: Counter[str], vocab_size: int | None, min_count: int, names: Iterable[str]
) -> list[str | Special]:
    """UNK, the other special tokens, then the commonest pieces; of equals, the one seen first."""
    specials = dict.fromkeys([UNK, *map(Special, require_texts(names, "special_tokens"))])
    if vocab_size is not None:
        require_count(vocab_size, "vocab_size, which includes the special tokens,", len(specials))
    require_count(min_count, "min_count")
    common = [piece for piece, count in counts.most_common() if count >= min_count]
    tokens: list[str | Special] = [*specials, *common]
    return tokens[:vocab_size]


class LookupTokenizer(Tokenizer[str]):
    """Each piece is one token, and a piece that is not in the vocabulary becomes UNK."""

    def segment(self, piece: str) -> list[str]:
        return [piece]

    def join(self, tokens: Sequence[str | Special]) -> str:
        return ("" if self.pipeline.keep_spaces else " ").join(map(str, tokens))


class WordTokenizer(LookupTokenizer):
    """A token for each word or punctuation mark.

    >>> WordTokenizer.train("to be or not to be").encode("not to worry")
    [4, 1, 0]
    """

    def __init__(self, vocab: Iterable[str | Special], pipeline: Pipeline | None = None) -> None:
        super().__init__(vocab, pipeline or Pipeline(pattern="words"))

    @classmethod
    def train(
        cls,
        corpus: Texts,
        vocab_size: int | None = None,
        *,
        min_count: int = 1,
        special_tokens: Iterable[str] = (),
        standardize: Standardize = False,
        pattern: str | None = "words",
        keep_spaces: bool = False,
    ) -> Self:
        """Keep the words that occur `min_count` times or more, up to `vocab_size` tokens in all."""
        pipeline = Pipeline(step_names(standardize), pattern, keep_spaces)
        counts = pipeline.count(corpus)
        return cls(most_frequent(counts, vocab_size, min_count, special_tokens), pipeline)


class CharTokenizer(LookupTokenizer):
    """A token for each code point, whitespace included.

    >>> CharTokenizer.train("to be").tokenize("be it")
    ['b', 'e', ' ', '[UNK]', 't']
    """

    def __init__(self, vocab: Iterable[str | Special], pipeline: Pipeline | None = None) -> None:
        super().__init__(vocab, pipeline or Pipeline(pattern="code_points", keep_spaces=True))

    @classmethod
    def train(
        cls,
        corpus: Texts,
        vocab_size: int | None = None,
        *,
        min_count: int = 1,
        special_tokens: Iterable[str] = (),
        standardize: Standardize = False,
        pattern: str = "code_points",
    ) -> Self:
        """Like `WordTokenizer.train`. With `pattern="graphemes"`, a token is a whole cluster."""
        pipeline = Pipeline(step_names(standardize), pattern, keep_spaces=True)
        counts = pipeline.count(corpus)
        return cls(most_frequent(counts, vocab_size, min_count, special_tokens), pipeline)
