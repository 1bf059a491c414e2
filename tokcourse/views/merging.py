"""The steps of training, as tables."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from heapq import nlargest
from itertools import chain, islice
from typing import Any

from tokcourse.models.scores import Score
from tokcourse.models.trace import Step
from tokcourse.views import markup as m
from tokcourse.views.direction import direction_of
from tokcourse.views.markup import Html
from tokcourse.views.tokens import Token, chip, chips, rows_of_chips

MOST_TIED = 5
WORDS_JUDGED = 200  # enough to tell which way a corpus reads


def corpus(
    words: Mapping[Any, int], mark: Collection[Token] = (), *, direction: str | None = None
) -> Html:
    """Each word as its symbols, beside its count. The symbols in `mark` stand out."""
    rows = zip(words.values(), rows_of_chips(words, mark, direction=direction), strict=True)
    return m.table(rows, ["count", "word"])


def pair_counts(
    scores: Mapping[Any, Score],
    winner: Any = None,
    most: int = 30,
    name: str = "count",
    label: str = "merged",
) -> Html:
    """Pairs from best to worst, with bars.

    A `winner` has a row with its `label` however low it ranks, and the best pairs are labelled too.
    """
    if not scores:
        return m.paragraph("No pairs are left.")
    best = ranked(scores, winner, most, label)
    pairs = [pair for pair, _, _ in best]
    bar = f"display:inline-block;width:{{}}px;height:9px;background-color:rgba({m.BLUE},0.6)"
    rows = []
    for (pair, share, verdict), drawn in zip(best, rows_of_chips(pairs), strict=True):
        length = m.tag("span", style=bar.format(round(70 * share)))
        rows.append([drawn, scores[pair], m.join([length, verdict and f" ◀ {verdict}"])])
    table = m.table(rows, ["pair", name, ""], [i for i, p in enumerate(pairs) if p == winner])
    rest = len(scores) - len(best)
    return table + m.paragraph(m.muted(f"… and {rest:,} more")) if rest else table


def ranked(
    scores: Mapping[Any, Score], winner: Any, most: int, label: str = "merged"
) -> list[tuple[Any, float, str]]:
    """The best pairs and the `winner`, each with its share of the best score and any label."""
    pairs = nlargest(most, scores, key=lambda pair: (scores[pair], pair == winner))
    pairs += [winner] if winner in scores and winner not in pairs else []
    best = scores[pairs[0]]
    ties = [pair for pair in scores if scores[pair] == best] if winner is not None else []
    labels = {**dict.fromkeys(ties, "tied" if ties[1:] else "best"), winner: label}
    return [(p, float(scores[p] / best) if scores[p] > 0 else 0, labels.get(p, "")) for p in pairs]


def merge(pair: Sequence[Token], token: Token, way: str, marked: bool = True) -> Html:
    """A merge in one line that runs this `way`: its two parts, and the token that they make."""
    is_plain = way == "ltr" == direction_of([token])
    made = chip(token, m.PURPLE, marked, direction=None if is_plain else way)
    return m.directed(m.join([chips(pair, direction=way), m.facing("→", way), made], " "), way)


def _direction(step: Step[Any], pair: Sequence[Token] = ()) -> str:
    """A pair with no letters, such as a space and half a character, reads as its corpus does."""
    return direction_of(pair, "") or direction_of(chain(*islice(step.before, WORDS_JUDGED)))


def merges(
    steps: Iterable[Step[Any]], name: str = "count", *, direction: str | None = None
) -> Html:
    """A row for each merge: the pair, its score, and the pairs that tied with it."""
    rows = []
    for number, step in enumerate(steps, start=1):
        way = direction or _direction(step, step.pair)
        others = [pair for pair in step.ties if pair != step.pair]
        tied = [chips(p, direction=direction or direction_of(p, way)) for p in others[:MOST_TIED]]
        if left_out := len(others) - len(tied):
            tied.append(m.tag("bdi", m.muted(f"{left_out:,} more")))
        line, score = merge(step.pair, step.token, way), step.scores[step.pair]
        rows.append([number, line, score, m.directed(m.join(tied, ", "), way)])
    return m.table(rows, ["#", "merge", name, "tied with"])


def steps(trace: Sequence[Step[Any]], first: int = 1, last: int | None = None) -> Html:
    """Merges `first` to `last` in full: every pair's count, then the corpus afterwards."""
    parts = []
    for number, step in list(enumerate(trace, start=1))[first - 1 : last]:
        levels = sorted(set(step.scores.values()), reverse=True)
        counts = m.table(([level, _pairs_at(step, level)] for level in levels), ["count", "pairs"])
        title = m.heading(
            f"Merge {number}: ", merge(step.pair, step.token, _direction(step, step.pair))
        )
        before = m.paragraph(m.muted("Pairs before the merge")) + counts
        after = m.paragraph(m.muted("Corpus after the merge")) + corpus(step.after, [step.token])
        left = m.tag("div", before, style="width:400px;max-width:100%")
        parts.append(m.tag("div", title, m.columns(left, after), style="margin-bottom:6px"))
    return m.join(parts)


def _pairs_at(step: Step[Any], level: Score) -> Html:
    """The pairs that share one score, with the chosen one marked."""
    pairs = [pair for pair, score in step.scores.items() if score == level]
    way = _direction(step)
    style = f"display:inline-block;margin-{'left' if way == 'rtl' else 'right'}:15px"
    drawn = (
        chips(p, mark=p if p == step.pair else (), direction=_direction(step, p)) for p in pairs
    )
    return m.directed(m.join((m.tag("span", pair, style=style) for pair in drawn), " "), way)
