"""One word, cut in two ways: by replaying the merges, and by longest match."""

from collections.abc import Sequence
from functools import reduce

from tokcourse.explore.merge_lab.merge_list import Form, MergeList
from tokcourse.explore.panels import aside, bold, panel, two_lines
from tokcourse.models.vocabulary import UNK
from tokcourse.views import markup as m
from tokcourse.views.markup import Html
from tokcourse.views.tokens import Token, chip, chips, visible

ROWS = 9


def under_way(at: int, last: int) -> Html:
    return two_lines(bold(f"Step {at} of {last}."), "What will each method do next?")


def outcome(replayed: Sequence[Token], matched: Sequence[Token]) -> Html:
    """Whether the two methods agree."""
    if replayed == matched:
        agreed = m.join([bold("Both methods give "), chips(replayed)])
        return two_lines(agreed, "Can you find a word on which they differ?", m.GREEN)
    results = m.join([
        "Merges give ",
        chips(replayed),
        " and longest match ",
        chips(matched),
    ])
    if UNK in replayed:
        why = (
            "A symbol that training never saw is UNK. In longest match it can cost the whole word."
        )
    else:
        why = "Merges go by the order they were learned in; longest match goes from left to right."
    return two_lines(m.join([bold("They differ. "), results]), why, m.ORANGE)


def replay(forms: Sequence[Form], run: MergeList, rows: int = ROWS) -> Html:
    """A row for each of the latest merges to change a text, with the word that it changed."""
    cells = [_row(form, run) for form in forms[-rows:]]
    skipped = f"Of the {len(run.merges):,} merges, those that find nothing to join are skipped."
    earlier = " Step back for the earlier rows." * (len(forms) > rows)
    table = m.table(cells, ["#", "merge", "the word"])
    return panel("Replay the merges, in order", table, aside(skipped, earlier), width=380)


def _row(form: Form, run: MergeList) -> list[object]:
    number, way = form.number, run.direction(form.piece)
    if number == 0:
        return ["", m.muted("start"), chips(form.piece, direction=way)]
    word = chips(form.piece, mark=[run.tokens[number - 1]], direction=way)
    return [number, chips(run.merges[number - 1], direction=way), word]


def matches(cuts: Sequence[Sequence[Token]], steps: int, run: MergeList) -> Html:
    """A row for each token taken so far, beside what was left of the word to take it from."""
    rests = [cut[i:] for cut in cuts for i in range(len(cut))]
    rows = [
        [_rest(rest, run), chip(rest[0], marked=True) if i < steps else "?"]
        for i, rest in list(enumerate(rests[: steps + 1]))[-ROWS:]
    ]
    table = m.table(rows, ["still to cut", "longest token"])
    return panel("Take the longest token that fits", table)


def _rest(tokens: Sequence[Token], run: MergeList) -> Html:
    if tokens == [UNK]:
        return m.muted("At some point no token fits, so the whole word is")
    text = m.tag("span", visible(reduce(run.rules.join, tokens)), style=m.MONO)
    return m.directed(text, run.direction(tokens))
