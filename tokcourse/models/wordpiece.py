"""WordPiece: merge by a score, keep only the vocabulary, and encode by longest match."""

import re
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Any, Self

from tokcourse.arguments import require_count
from tokcourse.fast import training
from tokcourse.models.bpe import is_small
from tokcourse.models.counting import Corpus, Pair, Word, alphabet_of
from tokcourse.models.tokenizer import Tokenizer
from tokcourse.models.trace import Rules, Step, trace
from tokcourse.models.vocabulary import UNK, Special, Symbol
from tokcourse.text.pipeline import Pipeline, Standardize, Texts, step_names

PREFIX = "##"
# A word that itself starts with ## would look like a continuation, so it gets a backslash in
# front. So does one that starts with backslashes and then ##, which keeps that reversible.
NEEDS_ESCAPE = re.compile(r"\\*##")


def escape(word: str) -> str:
    return "\\" + word if NEEDS_ESCAPE.match(word) else word


def unescape(word: str) -> str:
    return word.removeprefix("\\") if NEEDS_ESCAPE.match(word) else word


def spell_out(word: str) -> Word[str]:
    """A word as its characters, all but the first marked as continuations.

    >>> spell_out("hug")
    ('h', '##u', '##g')
    """
    return tuple(PREFIX + char if i else char for i, char in enumerate(escape(word)))


def join_pair(left: str, right: str) -> str:
    """Two symbols as one. Only the left one says whether the result starts a word.

    >>> join_pair("h", "##u"), join_pair("##u", "##g")
    ('hu', '##ug')
    """
    return left + right.removeprefix(PREFIX)


def starting_corpus(counts: Mapping[str, int]) -> Corpus[str]:
    """Word counts, with every word spelled out."""
    return {spell_out(word): count for word, count in counts.items()}


def learn_merges(corpus: Corpus[str], num_merges: int, rules: Rules) -> list[Pair[str]]:
    """BPE's loop, with a score in place of the count. `trace.next_step` is one turn of it."""
    return [step.pair for step in trace(corpus, num_merges, rules)]


def longest_match(
    word: Symbol, vocab: Container[Symbol], prefix: Any = "", longest: int | None = None
) -> list[Symbol] | None:
    """Take the longest token that starts the word, and repeat. None if no token fits somewhere.

    Tokens after the first carry `prefix`. Knowing the `longest` token saves trying longer ones.

    >>> longest_match("hugs", {"h", "hug", "##u", "##gs", "##s"}, prefix="##")
    ['hug', '##s']
    """
    tokens, start = [], 0
    while start < len(word):
        for end in range(min(len(word), start + (longest or len(word))), start, -1):
            token = prefix + word[start:end] if start and prefix else word[start:end]
            if token in vocab:
                break
        else:
            return None
        tokens.append(token)
        start = end
    return tokens


class WordPiece(Tokenizer[str]):
    """BERT's kind of tokenizer. `merges` records how it was trained; encoding never uses them.

    >>> tok = WordPiece.train({"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}, num_merges=3)
    >>> tok.tokenize("hugs bug mug")
    ['hug', '##s', 'b', '##ug', '[UNK]']
    """

    def __init__(
        self,
        vocab: Iterable[str | Special],
        merges: Iterable[Pair[str]] = (),
        pipeline: Pipeline | None = None,
    ) -> None:
        super().__init__(vocab, pipeline or Pipeline())
        self.merges = [(left, right) for left, right in merges]

    @classmethod
    def train(
        cls,
        corpus: Texts,
        num_merges: int = 8,
        score: str = "likelihood",
        tie_break: str = "first",
        *,
        min_count: int = 1,
        standardize: Standardize = False,
        pattern: str | None = None,
    ) -> Self:
        """Learn up to `num_merges` merges, by "likelihood", "ratio" or "frequency".

        No pair rarer than `min_count` is merged. Words are split on whitespace, or by `pattern`.
        """
        rules = Rules(score, tie_break, join_pair, min_count)
        pipeline = Pipeline(step_names(standardize), pattern)
        words = starting_corpus(pipeline.count(corpus))
        learn = learn_merges if is_small(words) else training.learn_merges
        merges = learn(words, require_count(num_merges, "num_merges"), rules)
        vocab = [*alphabet_of(words), *(join_pair(*pair) for pair in merges)]
        return cls([UNK, *vocab], merges, pipeline)

    @staticmethod
    def trace(
        corpus: Texts, num_merges: int = 8, score: str = "likelihood", tie_break: str = "first"
    ) -> list[Step[str]]:
        """The steps by which `train` arrives at its merges. Meant for small corpora."""
        words = starting_corpus(Pipeline().count(corpus))
        return trace(words, num_merges, Rules(score, tie_break, join_pair))

    def segment(self, piece: str) -> Sequence[str | Special]:
        tokens = longest_match(escape(piece), self.vocab, PREFIX, self.vocab.ids.longest_key)
        return [self.vocab.unk] if tokens is None else tokens

    def join(self, tokens: Sequence[str | Special]) -> str:
        words: list[str] = []
        for token in tokens:
            if words and isinstance(token, str) and token.startswith(PREFIX):
                words[-1] = join_pair(words[-1], token)
            else:
                words.append(str(token))
        return " ".join(map(unescape, words))
