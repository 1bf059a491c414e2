"""The two views that replay merges on the learner's text: Segmenter, and a tokenizer's Steps."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import reduce
from itertools import chain

import ipywidgets as widgets

from tokcourse.explore import controls
from tokcourse.explore.merge_lab import view
from tokcourse.explore.merge_lab.runs import Form, MergeList
from tokcourse.explore.merge_lab.steps import the_start
from tokcourse.explore.merge_lab.view import Part, View, headline, merge_line, own_text
from tokcourse.explore.panels import counted, curve, panel
from tokcourse.models.vocabulary import UNK
from tokcourse.views import markup as m
from tokcourse.views.markup import Html, bold
from tokcourse.views.tokens import Token, visible

ROWS, COLUMNS = 9, 40
LARGE = "font-size:1.25em;margin:8px 0 2px 0"


class Segmenter(View[MergeList]):
    """Cut a new word by replaying the merges, and by longest match."""

    def __init__(self, word: widgets.Text) -> None:
        self.word = word
        self.controls = self.stepper = controls.Stepper("Step")

    def draw(self) -> Part:
        run, text = self.run, own_text(self.word)
        forms, cuts = run.forms(text), run.match_longest(text)
        matched = list(chain(*cuts))
        last = max(len(forms) - 1, len(matched), 1)
        if self.turns_to(run, text):  # a new word opens on its result
            self.stepper.reach(last, at=last)
        if (at := self.stepper.at) == last:
            top = _outcome(forms[-1].tokens, matched)
        else:
            top = headline([bold(f"Step {at} of {last}.")], "What will each method do next?")
        methods = view.abreast(_replay(forms[: at + 1], run, ROWS), _matches(cuts, at, run))
        return view.stacked(top, methods)


class Fusing(View[MergeList]):
    """Two sliders that follow each other: over the merges that change the text, and over all."""

    def __init__(self, word: widgets.Text) -> None:
        self.word, self.stepper = word, controls.Stepper("Step")
        self.merges = widgets.IntSlider(
            description="Merges made", readout_format=",d", layout={"flex": "1 1 300px"}
        )
        self.controls = widgets.VBox([self.stepper, controls.row(self.merges)])
        self.step = self.made = 0  # where the two were left, to tell which has moved

    def draw(self) -> Part:
        run, text = self.run, own_text(self.word)
        forms = run.forms(text)
        if self.turns_to(text):  # a new text opens on its result
            self.step, self.made = len(forms) - 1, len(run.merges)
        elif self.stepper.at != self.step:
            self.step = self.stepper.at
            self.made = max(form.number for form in forms[: self.step + 1])
        elif self.merges.value != self.made:
            self.step, self.made = run.changes(text, self.merges.value), self.merges.value
        self.merges.max, self.merges.value = len(run.merges), self.made
        self.stepper.reach(len(forms) - 1, at=self.step)
        self.on_show = run, self.made

        so_far, now = forms[: self.step + 1], forms[self.step]
        # The merge just made may have let an earlier one go on.
        at = now.number if any(form.number == self.made for form in so_far) else self.made
        made = run.tokens[at - 1 : at] if at == now.number else ()
        return view.stacked(
            self._headline(at, changes=at == now.number, is_last=now is forms[-1]),
            view.row(now.tokens, mark=made).styled(LARGE),
            view.abreast(_replay(so_far, run, 7), self._shrinking(text, now)),
        )

    def _headline(self, at: int, changes: bool, is_last: bool) -> Part:
        run = self.run
        outlook = "No later merge changes your text." if is_last else "Which pair will join next?"
        if at == 0:
            return the_start(run, outlook)
        effect = "" if changes else "It finds nothing to join in your text. "
        if at < self.made:
            effect = f"It had to wait for merge {self.made:,}. "
        if at == len(run.merges) and is_last:
            outlook = "That was the last merge: press Play to watch from the start."
        title = bold(f"Merge {at:,} of {len(run.merges):,}: ")
        return headline([title, merge_line(run, at, changes)], effect + outlook)

    def _shrinking(self, text: str, now: Form) -> Html:
        """Most of the work is done by the first few merges, so the scale is logarithmic."""
        total = len(self.run.merges)
        marks = [round((total + 1) ** (i / COLUMNS)) - 1 for i in range(COLUMNS + 1)]
        sizes = [len(self.run.cut(text, min(mark, self.made))) for mark in marks]
        x, y = ("0", "merges, on a log scale", f"{total:,}"), ("0", str(sizes[0]))
        length = m.paragraph(bold(counted(len(now.tokens), "token")), f", from {sizes[0]}")
        drawn = curve(sizes, bisect_left(marks, self.made), max(1, sizes[0]), y, x)
        return panel("Tokens in your text", drawn, length)


def _outcome(replayed: Sequence[Token], matched: Sequence[Token]) -> Part:
    """Whether the two methods agree."""
    if replayed == matched:
        agreed = [bold("Both methods give "), view.row(replayed)]
        return headline(agreed, "Can you find a word on which they differ?", m.GREEN)
    results = ["Merges give ", view.row(replayed), " and longest match ", view.row(matched)]
    order = "Merges go by the order they were learned in; longest match goes from left to right."
    unk = "A symbol that training never saw is UNK. In longest match it can cost the whole word."
    return headline([bold("They differ. "), *results], unk if UNK in replayed else order, m.ORANGE)


def _replay(forms: Sequence[Form], run: MergeList, most: int) -> Part:
    """A row for each of the latest merges to change a text, with the word that it changed."""
    rows = []
    for number, _, piece in forms[-most:]:
        way = run.direction(piece)
        pair = view.row(run.merges[number - 1], way) if number else m.muted("start")
        rows.append([number or "", pair, view.row(piece, way, run.tokens[number - 1 : number])])
    skipped = f"Of the {len(run.merges):,} merges, those that find nothing to join are skipped."
    earlier = " Step back for the earlier rows." * (len(forms) > most)
    table = view.table(["#", "merge", "the word"], rows, skipped + earlier)
    return view.titled("Replay the merges, in order", table, 380)


def _matches(cuts: Sequence[Sequence[Token]], steps: int, run: MergeList) -> Part:
    """A row for each token taken so far, beside what was left of the word to take it from."""
    rests, rows = [cut[i:] for cut in cuts for i in range(len(cut))], []
    for i, rest in list(enumerate(rests[: steps + 1]))[-ROWS:]:
        if rest == [UNK]:
            left = m.muted("At some point no token fits, so the whole word is")
        else:
            text = m.tag("span", visible(reduce(run.rules.join, rest)), style=m.MONO)
            left = m.directed(text, run.direction(rest))
        taken = view.row(rest[:1], run.direction(rest), mark=rest)
        rows.append([left, taken if i < steps else "?"])
    table = view.table(["still to cut", "longest token"], rows)
    return view.titled("Take the longest token that fits", table)
