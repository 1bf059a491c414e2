"""Training a Unigram model: start with too many pieces, fit them by EM, drop the least missed."""

from collections import Counter
from collections.abc import Mapping
from heapq import nlargest
from math import log

from tokcourse.models.lattice import LogProbs, expected_counts, find_edges, viterbi
from tokcourse.progress_bars import progress_bar

LONGEST_PIECE = 16
CANDIDATES_PER_PIECE = 10  # how many times too large the first vocabulary is
KEEP = 0.75  # the share of the pieces that survives a round of pruning
LEAST_COUNT = 1e-12  # a count of zero has no logarithm

WordCounts = Mapping[str, int]


def count_substrings(words: WordCounts, longest: int = LONGEST_PIECE) -> Counter[str]:
    """How often each substring occurs.

    >>> count_substrings({"ab": 2, "b": 1})
    Counter({'b': 3, 'a': 2, 'ab': 2})
    """
    counts: Counter[str] = Counter()
    for word, count in words.items():
        for start in range(len(word)):
            for end in range(start + 1, min(len(word), start + longest) + 1):
                counts[word[start:end]] += count
    return counts


def to_log_probs(counts: Mapping[str, float]) -> dict[str, float]:
    """Each piece's share of the total, as a logarithm."""
    total = sum(counts.values())
    return {piece: log(max(count, LEAST_COUNT) / total) for piece, count in counts.items()}


def best_pieces(worth: Mapping[str, float], size: int) -> list[str]:
    """The `size` pieces worth most. Single characters always stay, so any word can still be cut."""
    characters = [piece for piece in worth if len(piece) == 1]
    longer = (piece for piece in worth if len(piece) > 1)
    return characters + nlargest(size - len(characters), longer, key=worth.__getitem__)


def expect(words: WordCounts, log_probs: LogProbs) -> tuple[dict[str, float], float]:
    """The E of EM: each piece's expected count in the corpus, and the corpus's log-likelihood."""
    counts = dict.fromkeys(log_probs, 0.0)
    likelihood, longest = 0.0, max(map(len, log_probs), default=1)
    for word, count in words.items():
        uses, log_prob = expected_counts(word, find_edges(word, log_probs, longest))
        likelihood += count * log_prob
        for piece, used in uses.items():
            counts[piece] += count * used
    return counts, likelihood


def losses(counts: Mapping[str, float], log_probs: LogProbs) -> dict[str, float]:
    """Roughly how much log-likelihood the corpus would lose without each piece.

    The estimate supposes that each use of the piece gives way to the best other cut of it, and
    that nothing else changes. The exact figure would take a pass over the corpus for each piece.
    """

    def loss(piece: str) -> float:
        _, otherwise = viterbi(piece, find_edges(piece, log_probs, longest=len(piece) - 1))
        return counts[piece] * (log_probs[piece] - otherwise)

    return {piece: loss(piece) if len(piece) > 1 else float("inf") for piece in log_probs}


def shrinking_sizes(size: int) -> list[int]:
    """The number of pieces at the start of each round, down to `size`."""
    sizes = [size * CANDIDATES_PER_PIECE]
    while sizes[-1] > size:
        sizes.append(max(size, int(sizes[-1] * KEEP)))
    return sizes


def learn_pieces(words: WordCounts, size: int) -> dict[str, float]:
    """Up to `size` pieces with their log-probabilities, most probable first."""
    substrings = count_substrings(words)
    counts: Mapping[str, float] = substrings
    worth: Mapping[str, float] = {piece: count * len(piece) for piece, count in substrings.items()}
    with progress_bar("Pruning", len(sizes := shrinking_sizes(size))) as advance:
        for keep in sizes:
            counts = {piece: counts[piece] for piece in best_pieces(worth, keep)}
            counts, _ = expect(words, to_log_probs(counts))
            log_probs = to_log_probs(counts)
            worth = losses(counts, log_probs)
            advance(1)
    return dict(sorted(log_probs.items(), key=lambda item: -item[1]))
