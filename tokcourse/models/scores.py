"""Three ways to say how good a merge would be. The higher the score, the better."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import log, log1p
from typing import Any, Generic

from tokcourse.models.counting import Corpus, Pair, count_pairs, count_symbols, merge_word
from tokcourse.models.vocabulary import Symbol

Score = int | Fraction | float


@dataclass
class Counts(Generic[Symbol]):
    """What a score needs to know about a corpus. Each part is counted when first asked for."""

    corpus: Corpus[Symbol]

    @cached_property
    def pairs(self) -> Counter[Pair[Symbol]]:
        return count_pairs(self.corpus)

    @cached_property
    def symbols(self) -> Counter[Symbol]:
        return count_symbols(self.corpus)

    @cached_property
    def total(self) -> int:
        return self.symbols.total()

    def replacements(self, pair: Pair[Symbol]) -> int:
        """How many new tokens the merge would make: `a a a` holds `a a` twice, but makes one."""
        left, right = pair
        if left != right:
            return self.pairs[pair]
        return sum(
            count * (len(word) - len(merge_word(word, pair, left + right)))
            for word, count in self.corpus.items()
            if left in word
        )


def frequency(pair: Pair[Symbol], counts: Counts[Symbol]) -> int:
    """How often the pair occurs. This is BPE's score."""
    return counts.pairs[pair]


def ratio(pair: Pair[Symbol], counts: Counts[Symbol]) -> Fraction:
    """count(ab) / (count(a) * count(b)), as a fraction, so that equal ratios really tie."""
    left, right = pair
    return Fraction(counts.pairs[pair], counts.symbols[left] * counts.symbols[right])


def likelihood(pair: Pair[Symbol], counts: Counts[Symbol]) -> float:
    """How much the merge raises the log-likelihood of the corpus, in nats.

    With f(x) = x ln x, the log-likelihood is L = Σ f(count) - f(total). A merge changes only four
    of those terms: the two symbols', the new token's and the total's.
    """
    left, right = pair
    made = counts.replacements(pair)
    if left == right:
        parts = _change(counts.symbols[left], 2 * made)
    else:
        parts = _change(counts.symbols[left], made) + _change(counts.symbols[right], made)
    gain = parts + made * log(made) - _change(counts.total, made)
    return round(gain * 1e9) / 1e9  # so that equal gains tie, whatever a float's last bits say


def _change(count: int, less: int) -> float:
    """f(count - less) - f(count), arranged so as not to subtract two huge, close numbers."""
    rest = count - less
    return (rest * log1p(-less / count) if rest else 0.0) - less * log(count)


SCORES: dict[str, Callable[[Any, Any], Score]] = {
    "frequency": frequency,
    "ratio": ratio,
    "likelihood": likelihood,
}
