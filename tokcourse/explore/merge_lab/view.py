"""What the lab's views have in common: their class, and the parts that they are built from."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

import ipywidgets as widgets

from tokcourse.explore import controls
from tokcourse.explore.merge_lab.runs import MergeList
from tokcourse.explore.panels import across, aside, panel
from tokcourse.views import drawing as d
from tokcourse.views import markup as m
from tokcourse.views import merging
from tokcourse.views.markup import Html
from tokcourse.views.tokens import Token, chips

LONGEST_OWN_TEXT = 200
Merges = TypeVar("Merges", bound=MergeList)


class Part(NamedTuple):
    """Something on show, and how to redraw it for a slide, which waits until somebody saves.

    A view is put together once, from parts and from plain HTML. Its picture has only the parts.
    """

    html: Html
    picture: Callable[[], d.Drawing]

    def styled(self, style: str) -> "Part":
        return Part(m.tag("div", self.html, style=style), self.picture)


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


def row(tokens: Sequence[Token], way: str | None = None, mark: Collection[Token] = ()) -> Part:
    html = chips(tokens, mark=mark, direction=way)
    return Part(html, lambda: d.chips(tokens, mark, way or "ltr"))


def merge_line(run: MergeList, number: int, marked: bool = False) -> Part:
    pair, token = run.merges[number - 1], run.tokens[number - 1]
    way = run.direction(pair)

    def picture() -> d.Drawing:
        arrow, made = "←" if way == "rtl" else "→", d.chip(token, m.PURPLE, marked, way)
        return d.flowing([d.chips(pair, (), way), d.text(arrow, 24), made], way, 8)

    return Part(merging.merge(pair, token, way, marked), picture)


def headline(finding: Sequence[object], reason: str | list[Any], colour: str = m.BLUE) -> Part:
    """What a view has found, over the reason. The finding is also the title of its picture."""
    why = m.join(reason) if isinstance(reason, list) else reason
    top = m.tag("div", m.join(_html(finding)), style="min-height:27px")  # so its height keeps still
    html = m.note(top, m.tag("div", why, style="min-height:21px"), colour=colour)
    return Part(html, lambda: d.beside(*_drawn(finding, 28, bold=True)))


def table(
    headers: Sequence[str], rows: Sequence[Sequence[object]], note: str = "", highlight: int = -1
) -> Part:
    """Rows of parts, numbers and words, over any small print."""
    html = m.table(map(_html, rows), headers, [highlight])

    def picture() -> d.Drawing:
        last = _html(rows[-1]) if rows else []
        right = [i for i, cell in enumerate(last) if isinstance(cell, int | m.RightToLeft)]
        drawn = d.table(headers, map(_drawn, rows), right)
        return d.below(drawn, d.text(note, 13, colour=d.FAINT), align=0)

    return Part(html + aside(note) if note else html, picture)


def titled(title: str, part: Part, width: int = 220) -> Part:
    html = panel(title, part.html, width=width)
    return Part(html, lambda: d.below(d.text(title, bold=True), part.picture(), align=0))


def stacked(*pieces: object) -> Part:
    parts = [piece for piece in pieces if isinstance(piece, Part)]
    return Part(m.join(_html(pieces)), lambda: d.below(*_drawn(parts), gap=26, align=0))


def abreast(*panels: Part | Html) -> Part:
    parts = [each for each in panels if isinstance(each, Part)]
    return Part(across(*_html(panels)), lambda: d.beside(*_drawn(parts), gap=70, align=0))


def _html(pieces: Sequence[object]) -> list[Any]:
    return [piece.html if isinstance(piece, Part) else piece for piece in pieces]


def _drawn(pieces: Sequence[object], size: float = d.SIZE, bold: bool = False) -> list[d.Drawing]:
    """A part as its picture, and anything else as plain text."""
    return [
        p.picture() if isinstance(p, Part) else d.text(repr(m.join([m.formatted(p)])), size, bold)
        for p in pieces
    ]
