"""Family tree: the merges that built one token, and those that built the learner's word."""

from collections.abc import Sequence
from itertools import starmap

import ipywidgets as widgets

from tokcourse.explore import controls
from tokcourse.explore.merge_lab.runs import MergeList
from tokcourse.explore.merge_lab.view import Part, View, abreast, headline, own_text, row, stacked
from tokcourse.explore.panels import counted, the_rest
from tokcourse.views import drawing as d
from tokcourse.views import markup as m
from tokcourse.views.markup import Html, bold
from tokcourse.views.tokens import Token, chip, in_plain_text, width_of

LONGEST_AT_FIRST = 10  # symbols in the token that the view opens on
MOST_TREES, MOST_NUMBERS, DEEPEST = 12, 30, 12
WIDEST = 96  # in letters: about the width of the lab
LINE = "2px solid rgba(128,128,128,0.7)"
CENTRED = "text-align:center;padding:0 5px"


class WordTrees(View[MergeList]):
    """The trees of the tokens of the learner's word."""

    def __init__(self, word: widgets.Text) -> None:
        self.word, self.controls = word, controls.row()

    def draw(self) -> Part:
        tokens = self.run.cut(own_text(self.word), len(self.run.merges))
        title = f"{self.word.description} is {counted(len(tokens), 'token')}"
        advice = "Each token is over the two parts that it was made from."
        top = headline([bold(title, ": "), row(tokens)], advice, m.GREEN)
        return stacked(top, self._forest(tokens[:MOST_TREES]), the_rest(len(tokens), MOST_TREES))

    def _parts(self, token: Token, way: str = "ltr") -> Sequence[Token]:
        """What a token was made from, in their order on the page. Nothing, for the alphabet."""
        number = self.run.births.get(token)
        return self.run.merges[number - 1][:: -1 if way == "rtl" else 1] if number else ()

    def _merges_in(self, token: Token) -> list[int]:
        """The number of each merge in a token's tree, as often as it is used."""
        tree = [token]
        for each in tree:
            tree += self._parts(each)
        return [self.run.births[each] for each in tree if each in self.run.births]

    def _depth(self, token: Token) -> int:
        """How many levels under a token there is room for."""
        return next((n for n in range(1, DEEPEST) if self._width(token, n + 1) > WIDEST), DEEPEST)

    def _width(self, token: Token, depth: int) -> float:
        """In Latin letters. The label “merge 123” takes about eight."""
        parts = self._parts(token)
        own = 1 + max(width_of(token), 8 if parts else 0)
        return max(own, sum(self._width(part, depth - 1) for part in parts)) if depth else own

    def _forest(self, tokens: Sequence[Token]) -> Part:
        way = self.run.direction(tokens)
        roots = [(token, self.run.direction([token]), self._depth(token), True) for token in tokens]
        trees = starmap(self._branch, roots)
        boxes = (m.tag("div", t, style="margin:4px 6px;max-width:100%", dir="ltr") for t in trees)
        style = "display:flex;flex-wrap:wrap;justify-content:center;padding:4px 0"
        html = m.tag("div", *boxes, style=style, dir=way)
        return Part(html, lambda: d.flowing(starmap(self._drawn, roots), way, 36))

    def _branch(self, token: Token, way: str, depth: int, is_root: bool = False) -> Html:
        """A token, over a fork that leads to its parts' trees. The lines are boxes' borders."""
        if not (parts := self._parts(token, way)):
            return m.tag("div", chip(token, m.GREY, direction=way), style=CENTRED)
        box = chip(token, m.BLUE, is_root, f"merge {self.run.births[token]:,}", direction=way)
        node = m.tag("div", box, style=CENTRED)
        if not depth:
            return node + m.tag("div", "⋮", style=CENTRED)
        arms = []
        for part, side in zip(parts, ("left", "right"), strict=True):
            edges = f"height:6px;margin-{side}:50%;border-top:{LINE};border-{side}:{LINE}"
            arm = m.tag("div", style=edges) + self._branch(part, way, depth - 1)
            arms.append(m.tag("div", arm, style="flex:1 1 auto"))
        stem = m.tag("div", style=f"height:6px;margin-right:50%;border-right:{LINE}")
        return node + stem + m.tag("div", *arms, style="display:flex")

    def _drawn(self, token: Token, way: str, depth: int, is_root: bool = False) -> d.Drawing:
        """The same as a picture, in which the token is centred."""
        if not self._parts(token):
            return d.chip(token, m.GREY, way=way)
        node = d.chip(token, m.BLUE, is_root, way, f"merge {self.run.births[token]:,}")
        if not depth:
            return d.below(node, d.text("⋮"), gap=0)
        left, right = (self._drawn(part, way, depth - 1) for part in self._parts(token, way))
        parts, stem = d.beside(left, right, gap=14, align=0), d.box(2, 11, m.GREY)
        start, end = left.width / 2 - 1, parts.width - right.width / 2 - 1
        bar = d.box(end - start + 2, 2, m.GREY)
        fork = d.placed((start, 0, bar), (start, 2, stem), (end, 2, stem), (0, 13, parts))
        return d.below(node, stem, fork, gap=0)


class FamilyTree(WordTrees):
    """The tree of any one token too, chosen from a menu."""

    def __init__(self, word: widgets.Text) -> None:
        self.word = word
        self.token = controls.field(widgets.Dropdown(description="Token"), 240)
        self.token.layout.max_width = "360px"
        self.back = controls.button("Back", lambda: self.move(-1), "step-backward")
        self.forward = controls.button("Next", lambda: self.move(+1), "step-forward")
        self.controls = controls.row(self.token, self.back, self.forward)

    def move(self, steps: int) -> None:
        if self.token.options:
            self.token.index = (self.token.index + steps) % len(self.token.options)

    def _breadth(self, token: Token) -> tuple[bool, list[int]]:
        """A tree is broad when both of its parts are long, and best if it can be drawn whole."""
        lengths = sorted(1 + len(self._merges_in(part)) for part in self._parts(token))
        return sum(lengths) <= LONGEST_AT_FIRST, lengths

    def draw(self) -> Part:
        births, token = self.run.births, self.token.value
        if self.turns_to(self.run):  # stay with the token if it is still learned
            self.token.options = [(f"merge {n}: {in_plain_text(t)}", t) for t, n in births.items()]
            token = token if token in births else max(births, key=self._breadth, default=None)
            self.token.value = token
        try:
            word = super().draw()
        except ValueError as problem:  # no reason to take the token's tree away
            word = Part(m.note(problem, colour=m.RED), d.Drawing)
        if not births:
            return word
        style = "flex:1 1 auto;min-width:0;margin-right:8px"
        return abreast(self._of_token(token).styled(style), word.styled(style))

    def _of_token(self, token: Token) -> Part:
        numbers = [f"{number:,}" for number in sorted(set(self._merges_in(token)))]
        listed = ", ".join(numbers[:MOST_NUMBERS]) + " …" * (len(numbers) > MOST_NUMBERS)
        which = Part(m.join([bold(": "), listed]), d.Drawing)  # too long for a picture's title
        took = bold(f" took {counted(len(numbers), 'merge')}")
        advice = "Read it from the bottom up: both parts must exist before their merge."
        top = headline([row([token], mark=[token]), took, which], advice)
        return stacked(top, self._forest([token]))
