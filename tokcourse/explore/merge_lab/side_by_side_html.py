"""Two runs of training, next to each other."""

from collections.abc import Sequence
from typing import Any

from tokcourse.explore.merge_lab.run import Run
from tokcourse.explore.merge_lab.steps_html import TIE_RULES, amount, merged
from tokcourse.explore.panels import across, bold, counted, panel, two_lines
from tokcourse.models.trace import Rules, Step
from tokcourse.views import markup as m
from tokcourse.views.markup import Html
from tokcourse.views.tokens import Token, chips

OWN_TOKENS_SHOWN = 6


def agreement() -> Html:
    advice = "Change a setting of either run, or the corpus, to make them differ."
    return two_lines(bold("The runs never part: they make the same merges."), advice, m.GREEN)


def parting(number: int, steps: Sequence[Step[Any] | None], rules: Sequence[Rules]) -> Html:
    """Where two runs first differ, and what each did there."""
    reasons = (
        m.tag("div", f"{name} ", _reason(step, rule))
        for name, step, rule in zip("AB", steps, rules, strict=True)
    )
    return m.note(bold(f"The runs part at merge {number:,}."), *reasons, colour=m.ORANGE)


def _reason(step: Step[Any] | None, rules: Rules) -> Html:
    if step is None:
        return m.join(["has no pairs left."])
    why = f"with {amount(step.scores[step.pair], rules.score)}"
    if len(step.ties) > 1:
        why += f": of the {len(step.ties):,} that tie, {TIE_RULES[rules.tie_break].takes}"
    return m.join(["takes ", chips(step.pair), f" {why}."])


def column(
    title: str,
    run: Run,
    numbers: range,
    parts_at: int | None,
    corpus_size: int,
    word: Html,
    own_tokens: Sequence[Token],
) -> Html:
    """One run: where it has got to, and its latest merges."""
    newest = own_tokens[-OWN_TOKENS_SHOWN:]
    others = len(own_tokens) - len(newest)
    own = m.join([chips(newest), m.muted(f" and {others:,} more") if others else ""])
    facts = [
        ("Corpus: ", bold(counted(corpus_size, "token"))),
        ("Your word: ", word),
        ("Only in this run: ", own if own_tokens else "nothing"),
    ]
    rows = [
        [number, merged(run.merges[number - 1], run), "◀\u00a0differ" if number == parts_at else ""]
        for number in numbers
    ]
    marked = [i for i, number in enumerate(numbers) if number == parts_at]
    table = m.tag("div", m.table(rows, ["#", "merge", ""], marked), style="margin-right:16px")
    said = (m.paragraph(m.muted(name), value) for name, value in facts)
    return panel(title, across(table, m.tag("div", *said, style="flex:1 1 150px")), width=260)
