"""Training under any score, with every step kept.

Every worked table and explorer in the course is drawn from these steps.
"""

import operator
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from tokcourse.arguments import require_choice, require_count
from tokcourse.models.counting import (
    TIE_BREAKS,
    Corpus,
    Pair,
    alphabet_of,
    best_pairs,
    break_tie,
    merge_corpus,
)
from tokcourse.models.scores import SCORES, Counts, Score
from tokcourse.models.vocabulary import Symbol


@dataclass(frozen=True)
class Rules:
    """All that one way of training does differently from another."""

    score: str = "frequency"
    tie_break: str = "first"
    join: Callable[[Any, Any], Any] = operator.add  # how two symbols are spelled as one
    min_count: int = 1  # no rarer pair is merged

    def __post_init__(self) -> None:
        require_choice(self.score, "score", SCORES)
        require_choice(self.tie_break, "tie_break", TIE_BREAKS)
        require_count(self.min_count, "min_count")

    @property
    def scorer(self) -> Callable[[Any, Any], Score]:
        return SCORES[self.score]


USUAL_RULES = Rules()


@dataclass(frozen=True)
class Step(Generic[Symbol]):
    """One merge: what was on offer, what was chosen, and what came of it."""

    before: Corpus[Symbol]
    counts: Counter[Pair[Symbol]]
    scores: dict[Pair[Symbol], Score]
    ties: list[Pair[Symbol]]  # all the pairs with the best score, in the order first met
    pair: Pair[Symbol]
    token: Symbol
    after: Corpus[Symbol]
    vocab: tuple[Symbol, ...]  # ends with `token`


def next_step(
    corpus: Corpus[Symbol], vocab: Sequence[Symbol], rules: Rules, pair: Pair[Symbol] | None = None
) -> Step[Symbol] | None:
    """Merge the best pair, or `pair` if one is given. None when no pairs are left."""
    counts = Counts(corpus)
    score = rules.scorer
    common = (candidate for candidate, count in counts.pairs.items() if count >= rules.min_count)
    scores = {candidate: score(candidate, counts) for candidate in common}
    if not scores:
        return None
    ties = best_pairs(scores)
    pair = pair or break_tie(ties, rules.tie_break, vocab)
    token = rules.join(*pair)
    after = merge_corpus(corpus, pair, token)
    return Step(corpus, counts.pairs, scores, ties, pair, token, after, tuple(vocab) + (token,))


def trace(corpus: Corpus[Symbol], num_merges: int, rules: Rules) -> list[Step[Symbol]]:
    """Up to `num_merges` steps: fewer if the pairs run out.

    >>> [step.token for step in trace({("m", "o", "o"): 1}, 50, Rules())]
    ['mo', 'moo']
    """
    require_count(num_merges, "num_merges")
    steps: list[Step[Symbol]] = []
    vocab: Sequence[Symbol] = alphabet_of(corpus)
    while len(steps) < num_merges and (step := next_step(corpus, vocab, rules)):
        steps.append(step)
        corpus, vocab = step.after, step.vocab
    return steps
