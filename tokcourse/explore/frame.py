"""The frame that all explorers share: a title, controls, a message area and the output.

To add an explorer, subclass `Explorer`: make its controls, hand them to `__init__`, and write
`draw`. A ValueError raised while drawing is shown to the learner, and the widget carries on.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from tokcourse.explore.controls import LIVE_ONLY, in_words
from tokcourse.explore.panels import RUN_ME, aside, spaced
from tokcourse.jupyter.server import EXPLORER
from tokcourse.views import markup as m
from tokcourse.views.markup import Html

SHEET = Path(__file__).with_name("style.css")
STYLE = f"<style>{SHEET.read_text(encoding='utf-8')}</style>"
SETTINGS = '<details class="tok-settings"><summary>Settings</summary></details>'  # for a slide


class Explorer(widgets.VBox):  # type: ignore[misc]
    """Redraws its output whenever one of its controls changes."""

    def __init__(self, title: str, purpose: str, *controls: widgets.Widget, height: int) -> None:
        """`height` is the least room kept for the output, so that the page doesn't jump."""
        self.title = title
        name = m.tag("span", title, style="font-weight:700;font-size:1.15em;margin-right:8px")
        self.banner = m.tag("div", name, " ", m.muted(purpose), style="line-height:1.5")
        self.controls = widgets.VBox(controls).add_class("tok-controls")
        self.message = widgets.HTML().add_class("tok-message")
        self.output = widgets.HTML(layout={"min_height": f"{height}px"}).add_class("tok-output")
        self._drawing = False
        top = widgets.HTML(STYLE + self.banner.source + SETTINGS).add_class("tok-banner")
        super().__init__([top, self.controls, self.message, self.output])
        self.add_class("tok-explorer").add_class(class_of(title))
        self.watch(self.controls)
        self.refresh()

    def draw(self) -> Html:
        """What to display for the present values of the controls."""
        raise NotImplementedError

    def watch(self, box: widgets.Widget) -> None:
        """Redraw after any button in `box` is pressed, or any value in it changes."""
        for control in _controls_in(box):
            if isinstance(control, widgets.Button):
                control.on_click(self.refresh)
            elif not isinstance(control, widgets.HTML | widgets.Play):
                control.observe(self.refresh, "value")

    def refresh(self, _event: object = None) -> None:
        if self._drawing:  # `draw` may itself move a control, such as the end of a slider
            return
        self._drawing = True
        try:
            self.output.value, self.message.value = self.draw().source, ""
        except ValueError as problem:
            warning = m.tag("div", m.note(problem, colour=m.RED), role="alert")
            self.output.value, self.message.value = "", warning.source
        finally:
            self._drawing = False

    def draw_still(self) -> Html:
        """What the snapshot displays. It must be the same on every machine."""
        return Html(self.message.value + self.output.value)

    def snapshot(self) -> Html:
        """The explorer for someone who doesn't run the lesson: its settings, over its display."""
        listed = spaced(
            m.muted(f"{control.description}: ") + m.code(words)
            for control in _controls_in(self.controls)
            if LIVE_ONLY not in control._dom_classes and (words := in_words(control))
        )
        top = m.tag("div", listed, style=f"border-bottom:{m.RULE};padding:6px 0;margin-bottom:8px")
        box = f"border:{m.RULE};border-radius:8px;padding:10px 14px;max-width:960px;font-size:13px"
        return m.tag("div", self.banner, top, self.draw_still(), aside(RUN_ME), style=box)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        fallbacks = {"text/plain": repr(self), "text/html": self.snapshot().source}
        return {**super()._repr_mimebundle_(**options), **fallbacks}

    def __repr__(self) -> str:
        return f"<{self.title}{EXPLORER}"


def class_of(title: str) -> str:
    """How the style sheet knows one kind of explorer.

    >>> class_of("Regex lab")
    'tok-regex-lab'
    """
    return "-".join(["tok", *title.lower().split()])


def _controls_in(widget: widgets.Widget) -> Iterator[widgets.Widget]:
    if isinstance(widget, widgets.Box):
        for child in widget.children:
            yield from _controls_in(child)
    else:
        yield widget
