"""Your turn: choose each merge yourself, and only then see the counts."""

from functools import lru_cache, partial
from heapq import nlargest
from typing import Any

import ipywidgets as widgets

from tokcourse.explore import controls
from tokcourse.explore.merge_lab import view
from tokcourse.explore.merge_lab.runs import Run
from tokcourse.explore.merge_lab.steps import TIE_RULES, amount, ranking, words_table
from tokcourse.explore.merge_lab.view import Part, View, headline, titled
from tokcourse.explore.panels import aside, counted
from tokcourse.models.counting import Pair, break_tie
from tokcourse.models.trace import Step, next_step
from tokcourse.views import markup as m
from tokcourse.views.markup import Html, bold
from tokcourse.views.tokens import chips, in_plain_text, isolated

MOST_CHOICES = 20
MOST_WORDS, WORDS_OF_MANY, MOST_SYMBOLS = 12, 7, 120  # what can be counted by hand
QUESTIONS = {
    "frequency": "Which pair of neighbours occurs most often?",
    "ratio": "Which pair has the highest count(ab) / (count(a) · count(b))?",
    "likelihood": "Which merge raises the likelihood of the corpus most?",
}


class YourTurn(View[Run]):
    def __init__(self) -> None:
        self.start_over()
        self.choices: list[Pair[Any]] = []
        self.buttons = [controls.button("", partial(self.pick, i)) for i in range(MOST_CHOICES)]
        self.go_on = controls.button("Play on", self.keep, "step-forward")
        self.undo = controls.button("Undo", self.take_back, "undo")
        self.restart = controls.button("Start over", self.start_over, "fast-backward")
        self.controls = widgets.VBox([
            controls.row(self.go_on, self.undo, self.restart),
            controls.row(*self.buttons).add_class("tok-choices"),
        ])

    def start_over(self) -> None:
        self.picks: list[Pair[Any]] = []
        self.kept = 0  # how many are played on from. One more has its verdict on display.
        self.firsts: dict[tuple[Pair[Any], ...], Pair[Any]] = {}  # picks -> the first after them

    def pick(self, index: int) -> None:
        if index < len(self.choices):  # a second click may arrive after its button has gone
            self.picks[self.kept :] = [self.choices[index]]
            self.firsts.setdefault(tuple(self.picks[:-1]), self.picks[-1])

    def keep(self) -> None:
        self.kept = len(self.picks)

    def take_back(self) -> None:
        del self.picks[-1:]
        self.keep()

    def draw(self) -> Part:
        """The game goes on for as long as its words and its rules stay the same."""
        game = by_hand(self.run)
        if self.turns_to(list(game.start.items()), game.rules):
            self.start_over()
        mine = Run(game.source, game.settings, game.limit, list(self.picks))
        self.on_show = mine, len(self.picks)
        moves = [mine.step(i + 1) for i in range(len(self.picks))]
        firsts = [self.firsts[tuple(self.picks[:i])] for i in range(len(moves))]
        marks = [first in move.ties for first, move in zip(firsts, moves, strict=True)]
        if len(moves) > self.kept:
            last = moves[-1]
            self._offer(self.choices, last.pair)
            pairs = ranking(last.scores, game, last.pair, "your pick")
            corpus = titled("Corpus after your merge", words_table(last.after.items(), last.token))
            panels = view.abreast(corpus, titled("Pairs before your merge", pairs, 370))
            top = _verdict(last, game)
        else:
            panels = titled("Corpus", words_table(mine.corpus(self.kept).items()))
            top = self._ask(mine)
        tally = _tally(marks, firsts != self.picks, mine, game)
        used, words = len(game.start), len(self.run.start)
        few = f"So that you can count by hand, this game uses only {used} of the {words:,} words."
        return view.stacked(top, tally, panels, aside(few) if used < words else "")

    def _ask(self, mine: Run) -> Part:
        allowed = self.kept < mine.limit
        corpus, vocab = mine.corpus(self.kept), mine.alphabet + mine.tokens
        step = next_step(corpus, vocab, mine.rules) if allowed else None
        best = nlargest(MOST_CHOICES, step.scores, key=step.scores.__getitem__) if step else []
        self._offer(sorted(best), None)  # alphabetical order gives nothing away
        if not step:
            why = "Every word is one token." if allowed else "You have made all the merges allowed."
            return headline([bold("Finished. "), why], "Undo a merge, or start over.")
        advice = "A pair counts as often as its word occurs. Work it out, then press its button."
        if (offered := len(self.choices)) < (total := len(step.scores)):
            advice = f"The buttons hold the best {offered} of the {total:,} pairs."
        return headline([bold(f"Merge {self.kept + 1}: "), QUESTIONS[mine.rules.score]], advice)

    def _offer(self, choices: list[Pair[Any]], picked: Pair[Any] | None) -> None:
        self.choices = choices
        for button, pair in zip(self.buttons, choices, strict=False):
            way = self.run.direction(pair)
            button.description = isolated(" + ".join(in_plain_text(t, way) for t in pair), way)
            button.button_style = "primary" if pair == picked else ""
        for i, button in enumerate(self.buttons):
            button.layout.display = None if i < len(choices) else "none"
        self.go_on.disabled = not picked
        self.undo.disabled = self.restart.disabled = not self.picks


@lru_cache(maxsize=1)
def by_hand(run: Run) -> Run:
    """The run itself if its corpus is small, and otherwise one on its commonest words."""
    if len(run.start) <= MOST_WORDS and sum(map(len, run.start)) <= MOST_SYMBOLS:
        return run
    sizes = {word: len(run.settings.spell_out(word)) for word, _ in run.counts.most_common()}
    words, room = [], MOST_SYMBOLS // 2
    for word, size in sizes.items():
        if 1 < size <= room and any(map(str.isalnum, word)):
            words.append(word)
            room -= size
    words = words[:WORDS_OF_MANY] or [min(filter(str.strip, sizes), key=len)]
    return Run({word: run.counts[word] for word in words}, run.settings, run.limit)


def _verdict(step: Step[Any], game: Run) -> Part:
    """Whether the pair merged in `step` was a best one, and why."""
    yours, has = view.row(step.pair), f" has {amount(step.scores[step.pair], game)}"
    best = break_tie(step.ties, game.rules.tie_break, step.vocab)
    if step.pair not in step.ties:
        theirs = [f"{has}, but ", view.row(best), f" has {amount(step.scores[best], game)}."]
        advice = "Undo it, or play on and see what it costs."
        return headline([bold("Not the best. "), yours, *theirs], advice, m.ORANGE)
    if others := len(step.ties) - 1:
        said = [bold("Right. "), yours, f"{has}, tied with {counted(others, 'other')}."]
        rule = f"The tie rule would take {TIE_RULES[game.rules.tie_break]}: "
        return headline(said, [rule, "yours." if best == step.pair else chips(best)], m.GREEN)
    said = [bold("Right. "), yours, f"{has}, and no other pair has as much."]
    return headline(said, "Press Play on for the next merge.", m.GREEN)


def _tally(marks: list[bool], changed: bool, mine: Run, game: Run) -> Html:
    """The game so far: how many first picks were best ones, and how long each side's corpus is."""
    yours, trainers = mine.corpus_sizes[-1], game.corpus_sizes[: len(marks) + 1][-1]
    if not marks:
        return m.paragraph(f"The corpus is {counted(yours, 'token')} long.")
    gap = f"{abs(yours - trainers):,} {'more' if yours > trainers else 'fewer'} than"
    return m.paragraph(
        bold(f"{sum(marks)} of {len(marks)} right. "),
        "It is your first pick that counts. " * changed,
        f"After {counted(len(marks), 'merge')} your corpus is {counted(yours, 'token')} long: ",
        f"{gap} the trainer's {trainers:,}." if yours != trainers else "the same as the trainer's.",
    )
