"""Steps: walk through training, one merge at a time, however large the corpus."""

from collections.abc import Collection, Mapping
from heapq import nlargest
from itertools import chain
from typing import Any

import ipywidgets as widgets

from tokcourse.explore.controls import Stepper
from tokcourse.explore.merge_lab import view
from tokcourse.explore.merge_lab.runs import MergeList, Run
from tokcourse.explore.merge_lab.view import Part, View, headline, merge_line, titled
from tokcourse.explore.panels import across, counted, curve, panel, spaced, the_rest
from tokcourse.models.counting import Corpus, Pair, Word
from tokcourse.models.scores import Score
from tokcourse.models.trace import Step, next_step
from tokcourse.views import drawing as d
from tokcourse.views import markup as m
from tokcourse.views import merging
from tokcourse.views.direction import direction_of
from tokcourse.views.markup import Html, bold
from tokcourse.views.tokens import Token, chip, chips, width_of

TIE_RULES = {
    "first": "the pair seen first",
    "greatest": "the pair that sorts last",
    "lowest_id": "the pair with the lowest ids",
}
SCORE_NAMES = {"frequency": "count", "ratio": "ratio", "likelihood": "gain"}
ROWS, VOCABULARY_SHOWN, LONG_WORD = 7, 24, 12
SHORT_PAIR, UNBROKEN_PAIR = 12, 21  # in Latin letters


class Steps(View[Run]):
    def __init__(self, word: widgets.Text, corpus: widgets.Textarea) -> None:
        self.word, self.corpus = word, corpus
        self.controls = self.stepper = Stepper("Merge")

    def draw(self) -> Part:
        """A new corpus opens on its first merge. New settings keep the place, for comparing."""
        self.stepper.reach(len(self.run.merges))
        if self.turns_to(self.corpus.value):
            self.stepper.go_to(1)
        self.on_show = run, at = self.run, self.stepper.at
        if at == 0:
            first = next_step(run.start, run.alphabet, run.rules)
            outlook = f"Press Next for the first of {counted(len(run.merges), 'merge')}."
            top = the_start(run, outlook if run.merges else "There is no merge to make.")
            pairs = titled("Pairs", ranking(first.scores if first else {}, run), 355)
            corpus = titled("Corpus, spelled out", _sample(run.start), 250)
        else:
            step = run.step(at)
            top = _headline(step, at, run)
            pairs = titled("Pairs before the merge", ranking(step.scores, run, step.pair), 355)
            corpus = titled("Corpus after the merge", _sample(step.after, step.token), 250)
        progress = across(
            panel("Tokens in the corpus", _shrinking(run, at), width=200),
            panel("Your word, so far", view.own_text_so_far(self.word, run, at), width=200),
        )
        third = m.tag("div", progress, style="flex:1 1 220px;min-width:0")
        return view.stacked(top, view.abreast(pairs, corpus, third), _vocabulary(run, at))


def the_start(run: MergeList, outlook: str) -> Part:
    symbol = "byte" if run.settings.in_bytes else "character"
    return headline([bold("The start."), f" Every {symbol} is a token."], outlook)


def amount(value: Score, run: MergeList) -> str:
    """A score with its name, such as "count 9,000" or "gain 28.018"."""
    return f"{SCORE_NAMES[run.rules.score]} {m.formatted(value)}"


def _headline(step: Step[Any], number: int, run: Run) -> Part:
    """Which merge this is, and why it was chosen."""
    why = f"It has the best score, {amount(step.scores[step.pair], run)}"
    if others := len(step.ties) - 1:
        why += f", tied with {counted(others, 'other')}: we take {TIE_RULES[run.rules.tie_break]}"
    if number == len(run.merges):
        why += ". No pairs are left" if number < run.limit else ". That is the limit"
    completes = run.settings.in_bytes and _letters(step.token) != "".join(map(_letters, step.pair))
    title = bold(f"Merge {number:,} of {len(run.merges):,}: ")
    merge = merge_line(run, number, marked=True)
    return headline([title, merge, m.muted(" That completes a character." * completes)], f"{why}.")


def _letters(token: bytes) -> str:
    return token.decode("utf-8", "ignore")


def ranking(
    scores: Mapping[Pair[Any], Score], run: Run, winner: Any = None, label: str = "merged"
) -> Part:
    """The best few pairs and the `winner` with bars, and then the others if they too are few."""
    ranked = nlargest(2 * ROWS, scores, key=lambda pair: (float(scores[pair]), pair == winner))
    best = {pair: scores[pair] for pair in [*ranked[:ROWS], winner] if pair is not None}
    name = SCORE_NAMES[run.rules.score]
    html = merging.pair_counts(best, winner, name=name, label=label)
    if all(sum(map(width_of, pair)) <= UNBROKEN_PAIR for pair in best):
        html = m.tag("div", html, style="white-space:nowrap")
    if len(scores) > len(ranked) or any(sum(map(width_of, p)) > SHORT_PAIR for p in ranked[ROWS:]):
        html += the_rest(len(scores), len(best))
    else:
        others = spaced(m.join([chips(p), m.formatted(scores[p])]) for p in ranked if p not in best)
        html += m.tag("div", others, style="margin:4px 0 0 7px;font-size:0.92em")

    def picture() -> d.Drawing:
        rows = []
        for pair, share, verdict in merging.ranked(best, winner, ROWS, label) if best else []:
            bar = d.box(110 * share, 14, m.ORANGE if pair == winner else m.BLUE)
            cells = d.chips(pair, way=run.direction(pair)), d.text(str(m.formatted(best[pair])))
            rows.append([*cells, d.beside(bar, d.text(verdict, 16))])
        return d.table(["pair", name, ""], rows, [0, 1] if run.direction([]) == "rtl" else [1])

    return Part(html, picture)


def words_table(words: Collection[tuple[Word[Any], int]], new: Any = None, note: str = "") -> Part:
    """Words beside their counts. The `new` token stands out."""
    usual = direction_of(chain(*(word for word, _ in words)))
    rows = [[count, view.row(word, direction_of(word, usual), [new])] for word, count in words]
    return view.table(["count", "word"], rows, note)


def _sample(corpus: Corpus[Any], new: Token | None = None) -> Part:
    """A small corpus whole. Of a large one, the commonest words that hold the `new` token."""
    if len(corpus) <= ROWS:
        return words_table(corpus.items(), new)
    words = [word for word in corpus if (new in word if new else len(word) > 1)]
    common = nlargest(ROWS, words, key=corpus.__getitem__)
    which = f"It changed {len(words):,}" if new else f"{len(common)} of the commonest"
    cut = " Long ones are shown in part." * any(len(word) > LONG_WORD for word in common)
    shown = [(_excerpt(word, new), corpus[word]) for word in common]
    return words_table(shown, new, f"{which} of {len(corpus):,} words.{cut}")


def _excerpt(word: Word[Any], new: Token | None) -> Word[Any]:
    """Of a long word, only the symbols around the `new` token."""
    centre = word.index(new) if new else 0
    return word if len(word) <= LONG_WORD else word[max(0, centre - 2) : centre + 3]


def _shrinking(run: Run, at: int) -> Html:
    """The length of the corpus against the size of the vocabulary, as far as merge `at`."""
    sizes, alphabet = run.corpus_sizes, run.alphabet_size
    x = (f"{alphabet:,}", "vocabulary size", f"{alphabet + len(run.merges):,}")
    now = m.paragraph(bold(counted(sizes[at], "token")), f" with a vocabulary of {alphabet + at:,}")
    return curve(sizes, at, sizes[0], ("0", f"{sizes[0]:,}"), x) + now


def _vocabulary(run: Run, at: int) -> Html:
    """The alphabet and then the learned tokens, newest last. Of many, only the newest."""
    learned, size = run.tokens[:at], run.alphabet_size + at
    tokens = [*run.alphabet, *learned][-VOCABULARY_SHOWN:]
    row = (chip(t, m.BLUE if t in learned else m.GREY, t in learned[-1:]) for t in tokens)
    shown = m.directed(m.join(row, Html("<wbr>")), direction_of(tokens))
    sum_ = f"{run.alphabet_size:,} to start with + {at:,} learned = {size:,}"
    earlier = m.muted(f"{size - len(tokens):,} more, then ") if size > len(tokens) else ""
    return m.paragraph(bold("Vocabulary "), m.muted(sum_, ": "), earlier, shown)
