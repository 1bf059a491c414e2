"""A curve that can be redrawn in a millisecond.

It is a row of thin boxes, since JupyterLab strips SVG from a notebook that it doesn't trust yet.
"""

from collections.abc import Sequence

from tokcourse.views import markup as m
from tokcourse.views.markup import Html

HEIGHT, MOST_COLUMNS = 96, 60


def curve(
    values: Sequence[float], at: int, top: float, y: tuple[str, str], x: tuple[str, str, str]
) -> Html:
    """`values` as columns from 0 to `top`, drawn as far as the one `at`, which stands out.

    `y` labels the bottom and the top; `x` labels the left end, the axis and the right end.
    """
    slots = min(len(values), MOST_COLUMNS)
    current = at * slots // len(values)
    heights = [values[slot * len(values) // slots] for slot in range(current)] + [values[at]]
    columns = (
        m.tag(
            "div",
            style=f"width:{100 / slots:.2f}%;height:{round(HEIGHT * height / top)}px;"
            + f"background-color:rgba({f'{m.ORANGE},1' if slot == current else f'{m.BLUE},0.5'})",
        )
        for slot, height in enumerate(heights)
    )
    axes = f"border-left:{m.RULE};border-bottom:{m.RULE}"
    plot = m.tag(
        "div", *columns, style=f"display:flex;align-items:flex-end;height:{HEIGHT}px;{axes}"
    )
    side = _spread(y[::-1], f"flex-direction:column;height:{HEIGHT}px;text-align:right")
    body = m.tag("div", plot, _spread(x, "margin-top:2px"), style="flex:1 1 0px;margin-left:4px")
    return m.tag("div", side, body, style="display:flex;max-width:440px;margin:6px 0")


def _spread(labels: Sequence[str], style: str) -> Html:
    style += ";display:flex;justify-content:space-between;font-size:0.88em;line-height:1.2"
    return m.tag("div", *map(m.muted, labels), style=style)
