"""What the lab's views have in common: their class, and the parts that they are built from."""

from collections.abc import Callable, Collection, Sequence
from typing import Generic, NamedTuple, TypeVar

import ipywidgets as widgets

from tokcourse.explore import controls
from tokcourse.explore.merge_lab.runs import MergeList
from tokcourse.explore.panels import aside, panel
from tokcourse.views import drawing as d
from tokcourse.views import markup as m
from tokcourse.views import merging
from tokcourse.views.markup import Html
from tokcourse.views.tokens import Token, chips

LONGEST_OWN_TEXT = 200
Merges = TypeVar("Merges", bound=MergeList)


class Part(NamedTuple):
    """Something on show, and how to redraw it for a slide, which waits until somebody saves."""

    html: Html
    picture: Callable[[], d.Drawing]


class View(Generic[Merges]):
    """One way to look at a list of merges, with any controls of its own."""

    controls: widgets.Widget
    run: Merges  # the lab sets this before each `draw`
    on_show: tuple[MergeList, int]  # which merges, and how many: all of `run`, unless `draw` says
    picture: Callable[[], d.Drawing]  # of what was last drawn
    _subject: object = None

    def draw(self) -> Part:
        raise NotImplementedError

    def turns_to(self, *subject: object) -> bool:
        """Is this another subject than the view last drew, so that it should start afresh?"""
        is_new, self._subject = subject != self._subject, subject
        return is_new


def own_text(box: widgets.Text) -> str:
    """The learner's word or sentence. The sign that chips use for a space can be typed for one."""
    text = controls.typed(box, LONGEST_OWN_TEXT).replace("␣", " ")
    if text.isspace():
        raise ValueError(f"The box “{box.description}” holds only spaces. Type a word into it.")
    return text


def own_text_so_far(box: widgets.Text, run: MergeList, merges: int) -> Html:
    """The learner's word after that many merges, or else what is wrong with it."""
    try:
        cut = chips(run.cut(own_text(box), merges), mark=run.tokens[merges - 1 : merges])
    except ValueError as problem:  # no reason to take the rest of the view away
        return m.note(problem, colour=m.RED)
    return m.join([cut, m.muted(" by longest match")]) if run.settings.prefix else cut


def row(tokens: Sequence[Token], way: str, mark: Collection[Token] = ()) -> Part:
    return Part(chips(tokens, mark=mark, direction=way), lambda: d.chips(tokens, mark, way))


def merge_line(run: MergeList, number: int, marked: bool = False) -> Part:
    pair, token = run.merges[number - 1], run.tokens[number - 1]
    way = run.direction(pair)

    def picture() -> d.Drawing:
        arrow = d.text("←" if way == "rtl" else "→", 24)
        return d.flowing(
            [d.chips(pair, (), way), arrow, d.chip(token, m.PURPLE, marked, way)], way, 8
        )

    return Part(merging.merge(pair, token, way, marked), picture)


def table(
    headers: Sequence[str], rows: Sequence[Sequence[object]], note: str = "", highlight: int = -1
) -> Part:
    """Rows of parts, numbers and words, over any small print."""
    cells = [[cell.html if isinstance(cell, Part) else cell for cell in each] for each in rows]
    html = m.table(cells, headers, [highlight])

    def picture() -> d.Drawing:
        right = [
            i
            for i, c in enumerate(cells[-1] if cells else [])
            if isinstance(c, int | m.RightToLeft)
        ]
        drawn = d.table(headers, [list(map(_drawn, each)) for each in rows], right)
        return d.below(drawn, d.text(note, 13, colour=d.FAINT), align=0)

    return Part(html + aside(note) if note else html, picture)


def titled(title: str, part: Part, width: int = 220) -> Part:
    html = panel(title, part.html, width=width)
    return Part(html, lambda: d.below(d.text(title, bold=True), part.picture(), align=0))


def slide(html: Html, title: Sequence[object], *parts: Part) -> Part:
    """A whole view. Its picture has only its main `parts`, side by side under a `title`."""

    def picture() -> d.Drawing:
        top = d.beside(*(_drawn(each, 28, bold=True) for each in title))
        main = d.beside(*(part.picture() for part in parts), gap=70, align=0)
        return d.below(top, main, gap=26, align=0)

    return Part(html, picture)


def _drawn(what: object, size: float = d.SIZE, bold: bool = False) -> d.Drawing:
    if isinstance(what, Part):
        return what.picture()
    return d.text(repr(m.join([m.formatted(what)])), size, bold)  # as plain text
