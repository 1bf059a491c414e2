"""A word's lattice as a ladder of pieces, each under the letters that it covers."""

from collections.abc import Collection, Mapping

from tokcourse.views import markup as m
from tokcourse.views.direction import direction_of, require_direction
from tokcourse.views.markup import Html
from tokcourse.views.tokens import visible

Span = tuple[int, int]


def lattice(
    word: str,
    labels: Mapping[Span, object],
    mark: Collection[Span] = (),
    *,
    direction: str | None = None,
) -> Html:
    """A bar for each `(start, end): label`. Those in `mark` have a heavy frame."""
    way = require_direction(direction or direction_of([word]))
    width = max(34, min(76, 680 // max(1, len(word))))
    lanes: list[list[Span]] = []  # pieces share a lane if they don't overlap
    for span in sorted(labels, key=lambda span: (span[1] - span[0], span[0])):
        free = (lane for lane in lanes if all(b <= span[0] or span[1] <= a for a, b in lane))
        if (lane := next(free, None)) is None:
            lanes.append(lane := [])
        lane.append(span)

    def box(*content: object, letters: int, gap: int = 0, style: str = "") -> Html:
        left, right = (gap * width, 4) if way == "ltr" else (4, gap * width)
        size = f"width:{letters * width - 4}px;margin:2px {right}px 2px {left}px"
        base = "flex:none;box-sizing:border-box;line-height:1.3"
        return m.tag("span", *content, style=f"{base};{size};{style}")

    def bar(start: int, end: int, gap: int) -> Html:
        colour, heavy = (m.ORANGE, 3) if (start, end) in mark else (m.BLUE, 1)
        style = (
            f"text-align:center;border-radius:4px;padding:{3 - heavy}px 0;"
            f"border:{heavy}px solid rgb({colour});background-color:rgba({colour},0.15)"
        )
        piece = m.tag("span", visible(word[start:end]), style=m.MONO)
        label = m.tag("bdi", labels[start, end], style="font-size:0.8em")
        return box(piece, Html("<br>"), label, letters=end - start, gap=gap, style=style)

    rows = [[box(m.muted(m.facing("▏", way), node), letters=1) for node in range(len(word) + 1)]]
    for lane in map(sorted, lanes):
        ends = [0, *(end for _, end in lane)]
        rows.append([bar(a, b, a - done) for (a, b), done in zip(lane, ends, strict=False)])
    # The items of a flex box are copied on separate lines, and so stay apart.
    ladder = m.join(m.tag("div", *row, style="display:flex;white-space:nowrap") for row in rows)
    return m.tag("div", m.directed(ladder, way), style="overflow-x:auto")
