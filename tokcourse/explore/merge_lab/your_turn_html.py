"""Asking which pair is merged next, and saying how good the answer was."""

from collections.abc import Sequence
from typing import Any

from tokcourse.explore.merge_lab.run import Run
from tokcourse.explore.merge_lab.steps_html import (
    ROWS,
    TIE_RULES,
    amount,
    merged,
    ranking,
)
from tokcourse.explore.panels import across, aside, bold, counted, panel, two_lines
from tokcourse.models.counting import Corpus, Pair
from tokcourse.models.trace import Rules, Step
from tokcourse.views import markup as m
from tokcourse.views import merging
from tokcourse.views.markup import Html
from tokcourse.views.tokens import chips

QUESTIONS = {
    "frequency": "Which pair of neighbours occurs most often?",
    "ratio": "Which pair has the highest count(ab) / (count(a) · count(b))?",
    "likelihood": "Which merge raises the likelihood of the corpus most?",
}


def question(number: int, offered: int, total: int, score: str) -> Html:
    advice = "A pair counts as often as its word occurs. Work it out, then press its button."
    if offered < total:
        advice = f"The buttons hold {offered} of the {total:,} pairs, a best one among them."
    return two_lines(m.join([bold(f"Merge {number}: "), QUESTIONS[score]]), advice)


def verdict(step: Step[Any], best: Pair[Any], rules: Rules) -> Html:
    """Whether the pair merged in `step` was a best one, and why. `best` is the trainer's."""
    yours = m.join([chips(step.pair), f" has {amount(step.scores[step.pair], rules.score)}"])
    rule = TIE_RULES[rules.tie_break].takes
    if step.pair not in step.ties:
        theirs = m.join([chips(best), f" has {amount(step.scores[best], rules.score)}."])
        said = m.join([bold("Not the best. "), yours, ", but ", theirs])
        return two_lines(said, "Undo it, or play on and see what it costs.", m.ORANGE)
    if len(step.ties) > 1:
        said = m.join([
            bold("Right. "),
            yours,
            f", tied with {counted(len(step.ties) - 1, 'other')}.",
        ])
        which = "yours." if best == step.pair else chips(best)
        return two_lines(said, m.join([f"The tie rule would take {rule}: ", which]), m.GREEN)
    said = m.join([bold("Right. "), yours, ", and no other pair has as much."])
    return two_lines(said, "Press Play on for the next merge.", m.GREEN)


def ending(out_of_pairs: bool) -> Html:
    why = "Every word is one token." if out_of_pairs else "You have made all the merges allowed."
    return two_lines(m.join([bold("Finished. "), why]), "Undo a merge, or start over.")


def board(
    corpus: Corpus[Any], played: Sequence[Step[Any]], marks: Sequence[bool], run: Run
) -> Html:
    """The corpus, with no pair counted, and the learner's latest merges."""
    rows = [
        [number, merged(step.pair, run), _mark(step, right)]
        for number, (step, right) in list(enumerate(zip(played, marks, strict=True), 1))[-ROWS:]
    ]
    return across(
        panel("Corpus", merging.corpus(corpus)),
        panel("Your merges", m.table(rows, ["#", "merge", ""]) if rows else "None yet.", width=280),
    )


def _mark(step: Step[Any], right_at_first: bool) -> str:
    if step.pair not in step.ties:
        return "not the best"
    return "right" if right_at_first else "right, but not at first"


def reveal(step: Step[Any], score: str) -> Html:
    """What a pick did to the corpus, and the scores that were hidden."""
    pairs = ranking(step.scores, score, step.pair, "your pick")
    return across(
        panel("Corpus after your merge", merging.corpus(step.after, [step.token])),
        panel("Pairs before your merge", pairs, width=370),
    )


def tally(marks: Sequence[bool], changed: bool, yours: int, trainers: int) -> Html:
    """The game so far: how many first picks were best ones, and how long each side's corpus is."""
    if not marks:
        return m.paragraph(f"The corpus is {counted(yours, 'token')} long.")
    gap = f"{abs(yours - trainers):,} {'more' if yours > trainers else 'fewer'} than"
    return m.paragraph(
        bold(f"{sum(marks)} of {len(marks)} right. "),
        "It is your first pick that counts. " * changed,
        f"After {counted(len(marks), 'merge')} your corpus is {counted(yours, 'token')} long: ",
        f"{gap} the trainer's {trainers:,}." if yours != trainers else "the same as the trainer's.",
    )


def part_of(words: int, total: int) -> Html:
    """Owns up to a game on only some of the corpus."""
    game = f"So that you can count by hand, this game uses only {words} of the {total:,} words."
    return aside(game) if words < total else Html("")
