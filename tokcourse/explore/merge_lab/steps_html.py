"""One step of training at a glance, however large the corpus."""

from collections.abc import Mapping, Sequence
from heapq import nlargest
from typing import NamedTuple

from tokcourse.explore.curves import curve
from tokcourse.explore.panels import aside, bold, counted, spaced, the_rest, two_lines
from tokcourse.models.counting import Corpus, Pair
from tokcourse.models.scores import Score
from tokcourse.models.trace import Rules, Step
from tokcourse.views import markup as m
from tokcourse.views import merging
from tokcourse.views.markup import Html
from tokcourse.views.tokens import chip, chips


class TieRule(NamedTuple):
    name: str
    takes: str


TIE_RULES = {
    "first": TieRule("first seen", "the pair seen first"),
    "greatest": TieRule("greatest pair", "the pair that sorts last"),
    "lowest_id": TieRule("lowest ids", "the pair with the lowest ids"),
}
SCORE_NAMES = {"frequency": "count", "ratio": "ratio", "likelihood": "gain"}
ROWS, VOCABULARY_SHOWN = 7, 24


def amount(value: Score, score: str) -> str:
    """A score, with its name.

    >>> amount(9000, "frequency"), amount(28.0184, "likelihood")
    ('count 9,000', 'gain 28.018')
    """
    return f"{SCORE_NAMES[score]} {_number(value)}"


def _number(value: Score) -> str:
    if isinstance(value, float):
        return f"{value:,.3f}"
    return f"{value:,}" if isinstance(value, int) else str(value)


def opening(total: int, limit: int) -> Html:
    """The headline before the first merge."""
    if total:
        outlook = f"Press Next for the first of {counted(total, 'merge')}."
    else:
        outlook = "No word has a pair to merge." if limit else "Allow some merges to begin."
    return two_lines(m.join([bold("The start."), " Every character is a token."]), outlook)


def headline(step: Step[str], number: int, total: int, limit: int, rules: Rules) -> Html:
    """Which merge this is, and why it was chosen."""
    why = f"It has the best score, {amount(step.scores[step.pair], rules.score)}"
    if others := len(step.ties) - 1:
        why += f", tied with {counted(others, 'other')}: we take {TIE_RULES[rules.tie_break].takes}"
    end = (
        "" if number < total else " No pairs are left." if total < limit else " That is the limit."
    )
    title = bold(f"Merge {number:,} of {total:,}: ")
    return two_lines(m.join([title, merging.merge(step)]), f"{why}.{end}")


def ranking(
    scores: Mapping[Pair[str], Score],
    score: str,
    winner: Pair[str] | None = None,
    label: str = "merged",
) -> Html:
    """The best few pairs and the `winner` with bars, and then the others if they too are few."""
    ranked = nlargest(2 * ROWS, scores, key=lambda pair: (float(scores[pair]), pair == winner))
    best = {pair: scores[pair] for pair in [*ranked[:ROWS], winner] if pair is not None}
    table = merging.pair_counts(best, winner, name=SCORE_NAMES[score], label=label)
    if len(scores) > len(ranked):
        rest = the_rest(len(scores), len(best))
    else:
        unlisted = (pair for pair in ranked if pair not in best)
        others = spaced(m.join([chips(pair), _number(scores[pair])]) for pair in unlisted)
        rest = m.tag("div", others, style="margin:4px 0 0 7px;font-size:0.92em")
    return m.join([m.tag("div", table, style="white-space:nowrap"), rest])


def corpus_sample(corpus: Corpus[str], new: str | None = None, rows: int = ROWS) -> Html:
    """A small corpus whole. Of a large one, the commonest words that hold the `new` token."""
    mark = [] if new is None else [new]
    if len(corpus) <= rows:
        return merging.corpus(corpus, mark)
    words = [word for word in corpus if new is None or new in word]
    shown = nlargest(rows, words, key=corpus.__getitem__)
    if new is None:
        remark = f"The {rows} commonest of {len(corpus):,} words."
    else:
        remark = f"It changed {len(words):,} of {len(corpus):,} words."
    return m.join([merging.corpus({word: corpus[word] for word in shown}, mark), aside(remark)])


def shrinking(sizes: Sequence[int], alphabet: int, at: int) -> Html:
    """The length of the corpus against the size of the vocabulary, as far as merge `at`."""
    x = (f"{alphabet:,}", "vocabulary size", f"{alphabet + len(sizes) - 1:,}")
    now = m.paragraph(bold(counted(sizes[at], "token")), f" with a vocabulary of {alphabet + at:,}")
    return m.join([curve(sizes, at, sizes[0], ("0", f"{sizes[0]:,}"), x), now])


def vocabulary(alphabet: Sequence[str], learned: Sequence[str]) -> Html:
    """The alphabet and then the learned tokens, newest last. Of many, only the newest."""
    tokens = [*alphabet, *learned]
    row = [
        chip(token, m.GREY if i < len(alphabet) else m.BLUE, marked=token in learned[-1:])
        for i, token in list(enumerate(tokens))[-VOCABULARY_SHOWN:]
    ]
    earlier = len(tokens) - len(row)
    sum_ = f"{len(alphabet):,} to start with + {len(learned):,} learned = {len(tokens):,}"
    title = m.heading("Vocabulary ", m.tag("span", m.muted(sum_), style="font-weight:400"))
    return m.tag("div", title, m.muted(f"{earlier:,} more, then ") if earlier else "", *row)


def merged(pair: Pair[str], token: str) -> Html:
    """A merge in one line, with nothing marked."""
    return m.join([chips(pair), " → ", chip(token, m.PURPLE)])
