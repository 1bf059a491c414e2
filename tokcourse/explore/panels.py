"""The parts that the explorers' displays are laid out with."""

from collections.abc import Iterable, Sequence

from tokcourse.views import markup as m
from tokcourse.views.markup import Html
from tokcourse.views.tokens import Token, chips

CHIPS_SHOWN, HEIGHT, MOST_COLUMNS = 100, 96, 60
RUN_ME = "This is a still picture. Run the cell to get the controls."


def counted(number: int, noun: str) -> str:
    """A number with its noun.

    >>> counted(1, "word"), counted(2000, "word")
    ('1 word', '2,000 words')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def aside(*content: object) -> Html:
    """A line of small print."""
    return m.tag("div", m.muted(*content), style="font-size:0.92em;margin:3px 0;line-height:1.4")


def the_rest(total: int, shown: int) -> Html:
    """Owns up to what a list left out, if anything."""
    return aside(f"… and {total - shown:,} more") if total > shown else Html("")


def first_chips(tokens: Sequence[Token], labels: Sequence[object] | None, direction: str) -> Html:
    """As many chips as can be redrawn at every keystroke, and a count of the others."""
    row = chips(tokens[:CHIPS_SHOWN], labels, direction=direction)
    return row + the_rest(len(tokens), CHIPS_SHOWN)


def spaced(parts: Iterable[object]) -> Html:
    """Small groups in a row, with room between them and no line break inside one."""
    style = "display:inline-block;margin:0 16px 3px 0"
    return m.join((m.tag("span", part, style=style) for part in parts), " ")


def panel(title: object, *content: object, width: int = 220) -> Html:
    """A titled column for `across`. Its width doesn't depend on its content, so it keeps still."""
    style = f"flex:1 1 {width}px;min-width:0;margin:0 16px 4px 0;overflow-x:auto"
    return m.tag("div", m.heading(title), *content, style=style)


def across(*panels: Html) -> Html:
    """Panels side by side, wrapping when the page is narrow."""
    return m.tag("div", *panels, style="display:flex;flex-wrap:wrap")


def curve(
    values: Sequence[float], at: int, top: float, y: tuple[str, str], x: tuple[str, str, str]
) -> Html:
    """`values` as columns from 0 to `top`, drawn as far as the one `at`, which stands out.

    `y` labels the bottom and the top; `x` labels the left end, the axis and the right end.
    The columns are boxes, since JupyterLab strips SVG from a notebook that it doesn't trust yet.
    """
    slots = min(len(values), MOST_COLUMNS)
    current = at * slots // len(values)
    heights = [values[slot * len(values) // slots] for slot in range(current)] + [values[at]]
    columns = []
    for slot, height in enumerate(heights):
        size = f"width:{100 / slots:.2f}%;height:{round(HEIGHT * height / top)}px"
        colour = f"{m.ORANGE},1" if slot == current else f"{m.BLUE},0.5"
        columns.append(m.tag("div", style=f"{size};background-color:rgba({colour})"))
    axes = f"height:{HEIGHT}px;border-left:{m.RULE};border-bottom:{m.RULE}"
    plot = m.tag("div", *columns, style=f"display:flex;align-items:flex-end;{axes}")
    side = _spread(y[::-1], f"flex-direction:column;height:{HEIGHT}px;text-align:right")
    body = m.tag("div", plot, _spread(x, "margin-top:2px"), style="flex:1 1 0px;margin-left:4px")
    return m.tag("div", side, body, style="display:flex;max-width:440px;margin:6px 0")


def _spread(labels: Sequence[str], style: str) -> Html:
    style += ";display:flex;justify-content:space-between;font-size:0.88em;line-height:1.2"
    return m.tag("div", *map(m.muted, labels), style=style)
