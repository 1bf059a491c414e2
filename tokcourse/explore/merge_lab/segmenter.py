"""Segmenter: cut a new word by replaying the merges, and by longest match."""

import ipywidgets as widgets

from tokcourse.explore.controls import Stepper
from tokcourse.explore.merge_lab import segmenter_html as show
from tokcourse.explore.merge_lab.run import Run
from tokcourse.explore.merge_lab.view import View, own_word
from tokcourse.explore.panels import across
from tokcourse.views import markup as m
from tokcourse.views.markup import Html


class Segmenter(View):
    def __init__(self, word: widgets.Text) -> None:
        self.word = word
        self.controls = self.stepper = Stepper("Step")
        self.shown: str | None = None

    def load(self, run: Run) -> None:
        super().load(run)
        self.shown = None

    def draw(self) -> Html:
        run, word = self.run, own_word(self.word)
        forms, matched = run.forms(word), run.match_longest(word, len(run.merges))
        last = max(len(forms) - 1, len(matched or []), 1)
        if word != self.shown:  # a new word opens on its result
            self.shown = word
            self.stepper.reach(last, at=last)
        at = self.stepper.at
        replayed = run.segment(word, len(run.merges))
        return m.join([
            show.outcome(replayed, matched) if at == last else show.under_way(at, last),
            across(
                show.replay(dict(list(forms.items())[: at + 1]), run.merges, run.tokens),
                show.matches(matched, at, run.settings.prefix),
            ),
        ])
