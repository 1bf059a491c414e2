"""The Unigram explorer: a word's lattice, its best path, and paths drawn at random."""

from collections import Counter
from itertools import accumulate, pairwise
from math import exp
from random import Random

import ipywidgets as widgets

from tokcourse.explore import controls
from tokcourse.explore.frame import Explorer
from tokcourse.explore.panels import aside
from tokcourse.models.lattice import backward, forward, sample_path, viterbi
from tokcourse.models.unigram import Unigram
from tokcourse.text import corpora
from tokcourse.views import lattices
from tokcourse.views import markup as m
from tokcourse.views.markup import Html
from tokcourse.views.tokens import chips

LONGEST_WORD = 20
DRAWS, SHOWN = 100, 5
ALPHAS = [0.0, 0.1, 0.2, 0.3, 0.5, 0.7, 1.0, 2.0]


class LatticeLab(Explorer):
    """Every way that a Unigram tokenizer can cut a word. By default, one trained on a speech."""

    def __init__(self, tok: Unigram | None = None, word: str = "unreasonable") -> None:
        if not isinstance(tok, Unigram | None):
            raise TypeError(f"tok must be a tc.Unigram, not {type(tok).__name__}.")
        self.tok, self.seed = tok or Unigram.train(corpora.speeches(1999, 1999), 800), 0
        self.word = controls.text_box("Word", word, width=200)
        alphas = [(f"{alpha:g}", alpha) for alpha in ALPHAS]
        self.alpha = widgets.SelectionSlider(description="Alpha", options=alphas, value=0.3)
        self.again = controls.button("Draw again", self._reseed, "random")
        settings = controls.row(self.word, self.alpha, self.again)
        super().__init__("Lattice", "Each way across is one cut of the word.", settings, height=400)

    def _reseed(self) -> None:
        self.seed += 1

    def draw(self) -> Html:
        pieces = self.tok.pipeline.pieces(controls.typed(self.word, LONGEST_WORD).strip())
        if len(pieces) != 1:
            raise ValueError("Type one word, with no spaces in it.")
        [word] = pieces
        edges = self.tok.edges(word)
        before, after = forward(word, edges), backward(word, edges)
        shares = {(a, b): f"{exp(before[a] + p + after[b] - before[-1]):.0%}" for a, b, p in edges}
        best, log_prob = viterbi(word, edges)
        rng = Random(self.seed)
        cuts = (sample_path(word, edges, rng, self.alpha.value) for _ in range(DRAWS))
        drawn = Counter(map(tuple, cuts))
        share = f" has {exp(log_prob - before[-1]):.0%} of the word's probability."
        unknown = [char for char in dict.fromkeys(word) if char not in self.tok.log_probs]
        return m.join([
            m.note("The best cut, ", chips(best), share),
            m.note(chips(unknown), " would become UNK.", colour=m.ORANGE) if unknown else "",
            lattices.lattice(word, shares, set(pairwise(accumulate(map(len, best), initial=0)))),
            aside("Under each token is the chance that the word's cut uses it."),
            m.heading(f"{DRAWS} random cuts, {len(drawn)} of them different"),
            m.table([f"{count}×", chips(cut)] for cut, count in drawn.most_common(SHOWN)),
        ])
