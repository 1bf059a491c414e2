"""Side by side: two runs on one corpus, and the merge at which they part."""

from itertools import zip_longest

import ipywidgets as widgets

from tokcourse.explore import controls
from tokcourse.explore.merge_lab import side_by_side_html as show
from tokcourse.explore.merge_lab.run import Run, Settings
from tokcourse.explore.merge_lab.view import SettingsMenus, View, own_word_so_far
from tokcourse.explore.panels import across
from tokcourse.views import markup as m
from tokcourse.views.markup import Html

ROWS = 6


def parting(a: Run, b: Run) -> int | None:
    """The number of the first merge in which two runs join different letters, if there is one."""
    both = ([tuple(map(run.settings.letters, pair)) for pair in run.merges] for run in (a, b))
    return next((i for i, (x, y) in enumerate(zip_longest(*both), start=1) if x != y), None)


def tokens_only_in(run: Run, other: Run, merges: int) -> list[str]:
    """What `run` has learned in that many merges and `other` hasn't, marks aside."""
    theirs = {other.settings.letters(token) for token in other.tokens[:merges]}
    return [token for token in run.tokens[:merges] if run.settings.letters(token) not in theirs]


class SideBySide(View):
    def __init__(self, word: widgets.Text, rival: Settings) -> None:
        self.word = word
        self.settings = SettingsMenus(rival, " of run B")
        self.stepper = controls.Stepper("Merge")
        self.controls = widgets.VBox([controls.row(*self.settings.all), self.stepper])

    def load(self, run: Run) -> None:
        super().load(run)
        self.rival = Run(run.counts, self.settings.read(), run.limit)
        self.parts_at = at = parting(run, self.rival)
        both = (run, self.rival)
        if at is None:
            self.headline = show.agreement()
        else:
            steps = [each.step(at) if at <= len(each.merges) else None for each in both]
            self.headline = show.parting(at, steps, [each.rules for each in both])
        self.stepper.reach(max(len(each.merges) for each in both), at=max(ROWS, (at or 0) + 2))

    def draw(self) -> Html:
        if self.rival.settings != self.settings.read():
            self.load(self.run)
        a = self._column("Run A, with the settings at the top", self.run, self.rival)
        b = self._column("Run B", self.rival, self.run)
        return m.join([self.headline, across(a, b)])

    def _column(self, title: str, run: Run, other: Run) -> Html:
        at = self.stepper.at
        made = min(at, len(run.merges))
        latest = {n + 1: (run.merges[n], run.tokens[n]) for n in range(max(0, at - ROWS), made)}
        word = own_word_so_far(self.word, run, at)
        own = tokens_only_in(run, other, at)
        return show.column(title, latest, self.parts_at, run.corpus_sizes[made], word, own)
