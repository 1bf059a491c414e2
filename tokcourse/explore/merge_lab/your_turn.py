"""Your turn: choose each merge yourself, and only then see the counts."""

from functools import partial

import ipywidgets as widgets

from tokcourse.explore import controls
from tokcourse.explore.merge_lab import your_turn_html
from tokcourse.explore.merge_lab.run import Run, size_of
from tokcourse.explore.merge_lab.view import View
from tokcourse.models.counting import Corpus, Pair, break_tie
from tokcourse.models.trace import Step, next_step
from tokcourse.views import markup as m
from tokcourse.views.markup import Html
from tokcourse.views.tokens import visible

MOST_CHOICES = 20
LEFT_TO_RIGHT = "\u200e"  # keeps a pair in a right-to-left script in the order of its chips


def choices_in(step: Step[str]) -> list[Pair[str]]:
    """The pairs to offer, in alphabetical order, which gives nothing away.

    Of too many pairs, take the best and others from down the ranking, most from near its top.
    """
    ranked = sorted(step.scores, key=lambda pair: (pair != step.pair, -float(step.scores[pair])))
    offered = min(len(ranked), MOST_CHOICES)
    spare = len(ranked) - offered
    return sorted(ranked[i + spare * i**3 // offered**3] for i in range(offered))


class YourTurn(View):
    def __init__(self) -> None:
        self.played: list[Step[str]] = []  # the learner's merges so far
        self.picked: Step[str] | None = None  # one more, whose verdict is on display
        self.choices: list[Pair[str]] = []
        self.buttons = [controls.button("", partial(self.pick, i)) for i in range(MOST_CHOICES)]
        self.go_on = controls.button("Play on", self.keep, "step-forward")
        self.undo = controls.button("Undo", self.take_back, "undo")
        self.restart = controls.button("Start over", self.start_over, "fast-backward")
        self.controls = widgets.VBox([
            controls.row(self.go_on, self.undo, self.restart),
            controls.row(*self.buttons).add_class("tok-choices"),
        ])
        self._offer([])

    def load(self, run: Run) -> None:
        super().load(run)
        self.start_over()

    def start_over(self) -> None:
        self.played, self.picked = [], None

    def pick(self, index: int) -> None:
        if index < len(self.choices):  # a second click may arrive after its button has gone
            self.picked = next_step(*self._position(), self.run.rules, self.choices[index])

    def keep(self) -> None:
        if self.picked:
            self.played.append(self.picked)
            self.picked = None

    def take_back(self) -> None:
        if self.picked:
            self.picked = None
        elif self.played:
            self.played.pop()

    def _position(self) -> tuple[Corpus[str], tuple[str, ...]]:
        """The corpus and the vocabulary that the learner's merges have led to."""
        if self.played:
            return self.played[-1].after, self.played[-1].vocab
        return self.run.start, tuple(self.run.alphabet)

    def draw(self) -> Html:
        run, number = self.run, len(self.played) + 1
        corpus, vocab = self._position()
        moves, panels = self.played, your_turn_html.board(corpus, self.played)
        if self.picked:
            best = break_tie(self.picked.ties, run.settings.tie_break, vocab)
            top = your_turn_html.verdict(self.picked, best, run.rules)
            moves, corpus = [*moves, self.picked], self.picked.after
            panels = your_turn_html.reveal(self.picked, run.settings.score)
        elif number <= run.limit and (step := next_step(corpus, vocab, run.rules)):
            self._offer(choices_in(step))
            top = your_turn_html.question(
                number, len(self.choices), len(step.scores), run.rules.score
            )
        else:
            self._offer([])
            top = your_turn_html.ending(out_of_pairs=number <= run.limit)
        self._update_buttons()
        trainers = run.corpus_sizes[min(len(moves), len(run.merges))]
        return m.join([top, your_turn_html.tally(moves, size_of(corpus), trainers), panels])

    def _offer(self, choices: list[Pair[str]]) -> None:
        self.choices = choices
        for button, (left, right) in zip(self.buttons, choices, strict=False):
            button.description = f"{visible(left)!r}{LEFT_TO_RIGHT} + {visible(right)!r}"
        for i, button in enumerate(self.buttons):
            button.layout.display = None if i < len(choices) else "none"

    def _update_buttons(self) -> None:
        for button, pair in zip(self.buttons, self.choices, strict=False):
            button.button_style = "primary" if self.picked and self.picked.pair == pair else ""
        self.go_on.disabled = not self.picked
        self.undo.disabled = self.restart.disabled = not (self.picked or self.played)
