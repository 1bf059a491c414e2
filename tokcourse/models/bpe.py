"""Byte-pair encoding: learn which neighbours to merge, and replay those merges on new words."""

from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import pairwise
from math import inf
from typing import Self

from tokcourse.arguments import require_count
from tokcourse.fast import merging, training
from tokcourse.models import word_ends
from tokcourse.models.cache import Watched
from tokcourse.models.counting import (
    Corpus,
    Pair,
    Word,
    alphabet_of,
    best_pairs,
    break_tie,
    count_pairs,
    merge_corpus,
)
from tokcourse.models.tokenizer import Tokenizer
from tokcourse.models.trace import USUAL_RULES, Rules, Step, trace
from tokcourse.models.vocabulary import UNK, Special, Symbol
from tokcourse.text.pipeline import Pipeline, Standardize, Texts, step_names

# Up to these sizes, in symbols, the plain code below runs. Beyond them its twins in `fast/` do.
SMALL_CORPUS = 300
SHORT_WORD = 12


def learn_merges(
    corpus: Corpus[Symbol], num_merges: int, rules: Rules = USUAL_RULES
) -> list[Pair[Symbol]]:
    """Count the pairs, merge the most frequent, and repeat, until there are enough or no pairs.

    Of the `rules`, BPE needs two: how to break a tie, and the least count that is worth a merge.

    >>> learn_merges({("l", "o", "w"): 5, ("l", "o", "t"): 2}, 2)
    [('l', 'o'), ('lo', 'w')]
    """
    merges: list[Pair[Symbol]] = []
    vocab = alphabet_of(corpus)
    while len(merges) < num_merges and (counts := count_pairs(corpus)):
        left, right = break_tie(best_pairs(counts), rules.tie_break, vocab)
        if counts[left, right] < rules.min_count:
            break
        corpus = merge_corpus(corpus, (left, right))
        merges.append((left, right))
        vocab.append(left + right)
    return merges


def apply_merges(word: Word[Symbol], ranks: Mapping[Pair[Symbol], int]) -> Word[Symbol]:
    """Replay the merges in the order learned, going straight to the earliest that applies.

    Each turn merges one pair. If that pair occurs several times, the leftmost goes first.

    >>> apply_merges(("a", "b", "c"), {("b", "c"): 0, ("a", "b"): 1})
    ('a', 'bc')
    """
    symbols = list(word)
    while found := [ranks.get(pair, inf) for pair in pairwise(symbols)]:
        if (earliest := min(found)) == inf:  # no pair has a merge
            break
        i = found.index(earliest)
        symbols[i : i + 2] = [symbols[i] + symbols[i + 1]]
    return tuple(symbols)


def is_small(corpus: Corpus[Symbol]) -> bool:
    """Can we afford to count the whole corpus again after every merge?"""
    return sum(map(len, corpus)) <= SMALL_CORPUS


def segment_word(word: Word[Symbol], ranks: Mapping[Pair[Symbol], int]) -> Word[Symbol]:
    """`apply_merges` reads the whole word again after every merge, so a long word needs a heap."""
    if len(word) <= SHORT_WORD:
        return apply_merges(word, ranks)
    return merging.merge_by_heap(word, ranks)


def rank_merges(
    merges: Iterable[Pair[Symbol]], vocab: Container[Symbol]
) -> dict[Pair[Symbol], int]:
    """Each merge's place in the order learned, after checking that it fits the vocabulary."""
    ranks: dict[Pair[Symbol], int] = {}
    for rank, (left, right) in enumerate(merges):
        for token in (left, right, left + right):
            if token not in vocab:
                raise ValueError(
                    f"The merge of {left!r} and {right!r} needs {token!r} in the vocabulary."
                )
        ranks[left, right] = rank
    return Watched(ranks)


class BPE(Tokenizer[str]):
    """BPE on characters, as it was first used for words.

    >>> tok = BPE.train({"low": 5, "lowest": 2, "newer": 6, "wider": 3, "new": 2}, num_merges=8)
    >>> tok.tokenize("newer lower")
    ['newer_', 'low', 'er_']
    """

    def __init__(
        self,
        vocab: Iterable[str | Special],
        merges: Iterable[Pair[str]],
        end_of_word: str | None = "_",
        pipeline: Pipeline | None = None,
    ) -> None:
        super().__init__(vocab, pipeline or Pipeline())
        word_ends.check_end_of_word(end_of_word)
        self.end_of_word = end_of_word
        self.merges = [(left, right) for left, right in merges]
        self.ranks = rank_merges(self.merges, self.vocab)

    @classmethod
    def train(
        cls,
        corpus: Texts,
        num_merges: int = 8,
        end_of_word: str | None = "_",
        tie_break: str = "first",
        *,
        min_count: int = 1,
        standardize: Standardize = False,
        pattern: str | None = None,
    ) -> Self:
        """Learn up to `num_merges` merges, of pairs that occur `min_count` times or more.

        Words are split on whitespace, or by `pattern`. The vocabulary is UNK, the sorted alphabet,
        and then a token for each merge.
        """
        rules = Rules(tie_break=tie_break, min_count=min_count)
        pipeline = Pipeline(step_names(standardize), pattern)
        words = word_ends.starting_corpus(pipeline.count(corpus), end_of_word)
        learn = learn_merges if is_small(words) else training.learn_merges
        merges = learn(words, require_count(num_merges, "num_merges"), rules)
        vocab = [*alphabet_of(words), *(left + right for left, right in merges)]
        return cls([UNK, *vocab], merges, end_of_word, pipeline)

    @staticmethod
    def trace(
        corpus: Texts, num_merges: int = 8, end_of_word: str | None = "_", tie_break: str = "first"
    ) -> list[Step[str]]:
        """The steps by which `train` arrives at its merges. Meant for small corpora."""
        words = word_ends.starting_corpus(Pipeline().count(corpus), end_of_word)
        return trace(words, num_merges, Rules(tie_break=tie_break))

    def spell_out(self, piece: str) -> Word[str]:
        """The symbols that merging starts from: "low" is l, o, w, _."""
        return word_ends.spell_out(piece, self.end_of_word)

    def segment(self, piece: str) -> Word[str]:
        return segment_word(self.spell_out(piece), self.ranks)

    def join(self, tokens: Sequence[str | Special]) -> str:
        """Each end symbol becomes a space. Without one, nothing says where words ended."""
        if self.end_of_word is None:
            return "".join(map(str, tokens))
        end = self.end_of_word
        texts = (t.name if isinstance(t, Special) else word_ends.read_back(t, end) for t in tokens)
        return "".join(texts).removesuffix(" ")
