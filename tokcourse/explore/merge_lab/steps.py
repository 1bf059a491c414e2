"""Steps: walk through training, one merge at a time."""

import ipywidgets as widgets

from tokcourse.explore.controls import Stepper
from tokcourse.explore.merge_lab import steps_html as show
from tokcourse.explore.merge_lab.run import Run
from tokcourse.explore.merge_lab.view import View, own_word_so_far
from tokcourse.explore.panels import across, panel, stack
from tokcourse.models.trace import next_step
from tokcourse.views import markup as m
from tokcourse.views.markup import Html


class Steps(View):
    def __init__(self, word: widgets.Text) -> None:
        self.word = word
        self.controls = self.stepper = Stepper("Merge")
        self.words: list[tuple[str, int]] = []  # in order, since that can settle a tie

    def load(self, run: Run) -> None:
        """A new corpus opens on its first merge. New settings keep the place, for comparing."""
        super().load(run)
        self.stepper.reach(len(run.merges))
        if (words := list(run.counts.items())) != self.words:
            self.words = words
            self.stepper.go_to(1)

    def draw(self) -> Html:
        run, at, score = self.run, self.stepper.at, self.run.settings.score
        if at == 0:
            headline = show.opening(len(run.merges), run.limit)
            first = next_step(run.start, run.alphabet, run.rules)
            pairs = panel("Pairs", show.ranking(first.scores if first else {}, score), width=300)
            corpus = panel("Corpus, spelled out", show.corpus_sample(run.start))
        else:
            step = run.step(at)
            headline = show.headline(step, at, len(run.merges), run.limit, run.rules)
            ranking = show.ranking(step.scores, score, step.pair)
            pairs = panel("Pairs before the merge", ranking, width=300)
            corpus = panel("Corpus after the merge", show.corpus_sample(step.after, step.token))
        curve = show.shrinking(run.corpus_sizes, len(run.alphabet), at)
        progress = stack(
            panel("Tokens in the corpus", curve, width=200),
            panel("Your word, so far", own_word_so_far(self.word, run, at), width=200),
        )
        vocabulary = show.vocabulary(run.alphabet, run.tokens[:at])
        return m.join([headline, across(pairs, corpus, progress), vocabulary])
