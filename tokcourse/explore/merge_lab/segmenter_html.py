"""One word, cut in two ways: by replaying the merges, and by longest match."""

from collections.abc import Mapping, Sequence

from tokcourse.explore.panels import aside, bold, panel, two_lines
from tokcourse.models.counting import Pair
from tokcourse.models.vocabulary import UNK
from tokcourse.views import markup as m
from tokcourse.views.markup import Html
from tokcourse.views.tokens import Token, chip, chips, visible


def under_way(at: int, last: int) -> Html:
    return two_lines(bold(f"Step {at} of {last}."), "What will each method do next?")


def outcome(replayed: Sequence[Token], matched: Sequence[str] | None) -> Html:
    """Whether the two methods agree."""
    if replayed == matched:
        agreed = m.join([bold("Both methods give "), chips(replayed)])
        return two_lines(agreed, "Can you find a word on which they differ?", m.GREEN)
    results = m.join([
        "Merges give ",
        chips(replayed),
        " and longest match ",
        chips(matched or [UNK]),
    ])
    if UNK in replayed:
        why = (
            "A symbol that training never saw is UNK. In longest match it can cost the whole word."
        )
    else:
        why = "Merges go by the order they were learned in; longest match goes from left to right."
    return two_lines(m.join([bold("They differ. "), results]), why, m.ORANGE)


def replay(
    forms: Mapping[int, Sequence[Token]], merges: Sequence[Pair[str]], tokens: Sequence[str]
) -> Html:
    """A row for each merge that has changed the word. `forms[0]` is the word spelled out."""
    rows = [
        [number, chips(merges[number - 1]), chips(form, mark=[tokens[number - 1]])]
        if number
        else ["", m.muted("start"), chips(form)]
        for number, form in forms.items()
    ]
    return panel(
        "Replay the merges, in order",
        m.table(rows, ["#", "merge", "the word"]),
        aside(f"Of the {len(merges):,} merges, those that find nothing to join are skipped."),
        width=300,
    )


def matches(matched: Sequence[str] | None, steps: int, prefix: str) -> Html:
    """A row for each token taken so far, beside what was left of the word to take it from."""
    title = "Take the longest token that fits"
    if matched is None:
        stuck = m.paragraph("At some point no token fits, so the whole word is ", chip(UNK))
        return panel(title, stuck)
    rests = (
        token + "".join(later.removeprefix(prefix) for later in matched[i + 1 :])
        for i, token in enumerate(matched)
    )
    rows = [
        [m.tag("span", visible(rest), style=m.MONO), chip(token, marked=True) if i < steps else "?"]
        for i, (rest, token) in enumerate(zip(rests, matched[: steps + 1], strict=False))
    ]
    return panel(title, m.table(rows, ["still to cut", "longest token"]))
