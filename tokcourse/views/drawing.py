"""A small kit for pictures: parts are set beside and below each other, and linked by arrows.

A kernel has no browser to lay things out, and can't know the reader's fonts. So the width of a
text is estimated, and `images` makes the text fit it. Lengths here are in points.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, compress, cycle, groupby, pairwise
from operator import itemgetter

import regex

from tokcourse.models.vocabulary import Special
from tokcourse.views import markup as m
from tokcourse.views.direction import direction_of, runs_of
from tokcourse.views.images import image as image
from tokcourse.views.images import in_a_page
from tokcourse.views.tokens import COLOURS, SIGNS, Token, in_plain_text

SIZE, WIDEST, LONGEST_LABEL = 20, 1100, 48
INK, DARK, FAINT = "27,31,36", "70,76,86", "95,102,112"
# Widths in hundredths of the type's size, about as in Arial. The first pattern that matches counts.
WIDTHS = {
    r"(?=\p{Emoji_Presentation}|.\ufe0f)\X": 125,
    r"[\p{Mn}\p{Me}\p{Cf}]": 0,
    r"[\p{East_Asian_Width=W}\p{East_Asian_Width=F}]": 100,
    r"[-fijlrtI.,:;!'|/()\[\]‹› ויןזاأإآ،।เโใไ]|\p{Mc}": 28,
    r"[mwMW%…←→⋮жмфшщыюسشصض\p{Tamil}\p{Malayalam}]": 85,
    r"[\p{Lu}\p{Telugu}\p{Kannada}\p{Myanmar}]|\p{Arabic}\b": 70,  # a word's last letter has a tail
    r"\p{Arabic}": 42,
    r".": 55,
}
GLYPH = regex.compile("|".join(f"({pattern})" for pattern in WIDTHS))
FIXED_WIDTH = regex.compile(r"[\p{Latin}\p{Greek}\p{Cyrillic}\p{Common}]*")
UNEVEN = regex.compile(r"[^\P{L}\p{Latin}\p{Greek}\p{Cyrillic}\p{Common}\p{East_Asian_Width=W}]")
NOT_IN_XML = regex.compile(r"[\p{Cc}\p{Cs}\ufffe\uffff]")


@dataclass(frozen=True)
class Shape:
    """A box with a `colour`, the place in whose middle `text` goes, or the place of a `part`.

    Or an arrow, which starts at (x, y) and goes `width` to the right and `height` down.
    """

    x: float
    y: float
    width: float
    height: float
    colour: str = ""
    border: float = 0  # a box with none is solid
    text: str = ""
    size: float = 0
    bold: bool = False
    mono: bool = False
    part: "Drawing | None" = None
    is_arrow: bool = False
    bend: float = 0  # as a share of its length; going right, a positive one bows upwards


@dataclass(frozen=True, eq=False)
class Drawing:
    width: float = 0
    height: float = 0
    shapes: tuple[Shape, ...] = ()


@dataclass(frozen=True, repr=False)
class Diagram:
    """A drawing, and the same in words."""

    drawing: Drawing
    alt: str

    def __repr__(self) -> str:
        return f"Diagram: {self.alt}"

    def _repr_html_(self) -> str:
        return in_a_page(self.drawing, self.alt)


Part = Drawing | str  # a string stands for its `label`
Point = tuple[float, float]


def placed(*parts: tuple[float, float, Drawing]) -> Drawing:
    """Drawings as one, each with its top left corner at an x and a y, where `at` can find it."""
    shapes = [replace(s, x=x + s.x, y=y + s.y) for x, y, part in parts for s in part.shapes]
    places = [Shape(x, y, part.width, part.height, part=part) for x, y, part in parts]
    width = max((s.x + s.width for s in places), default=0)
    return Drawing(width, max((s.y + s.height for s in places), default=0), (*shapes, *places))


def _drawn(parts: Iterable[Part]) -> list[Drawing]:
    return [label(part) if isinstance(part, str) else part for part in parts]


def beside(*parts: Part, gap: float = 10, align: float = 0.5) -> Drawing:
    """In a row. An `align` of 0 lines up their tops, and 1 their bottoms."""
    row = _drawn(parts)
    height = max((part.height for part in row), default=0)
    xs = accumulate((part.width + gap for part in row), initial=0.0)
    return placed(*((x, align * (height - p.height), p) for x, p in zip(xs, row, strict=False)))


def below(*parts: Part, gap: float = 10, align: float = 0.5) -> Drawing:
    """In a column. An `align` of 0 lines up their left edges, and 1 their right ones."""
    column = _drawn(parts)
    width = max((part.width for part in column), default=0)
    ys = accumulate((part.height + gap for part in column), initial=0.0)
    return placed(*((align * (width - p.width), y, p) for y, p in zip(ys, column, strict=False)))


def padded(part: Part, width: float = 0, align: float = 0.5) -> Drawing:
    """In a space of at least this width."""
    return below(Drawing(width), part, gap=0, align=align)


def grid(
    rows: Iterable[Iterable[Part]], gap: Point = (22, 7), align: Iterable[float] = ()
) -> Drawing:
    """Cells in rows and columns. `align` is for the first columns, and the others are centred."""
    cells = list(map(_drawn, rows))
    widths = [max(cell.width for cell in column) for column in zip(*cells, strict=True)]
    aligns = [*align, *[0.5] * len(widths)]
    return below(*(beside(*map(padded, r, widths, aligns), gap=gap[0]) for r in cells), gap=gap[1])


def lanes(legend: Iterable[str], columns: Iterable[Sequence[Part]], gap: float = 32) -> Drawing:
    """Columns with a cell for each line of the legend, and room for arrows between the lines."""
    return grid(zip(map(title, legend), *columns, strict=True), (22, gap), align=[1])


def flowing(parts: Iterable[Drawing], direction: str, gap: float, width: float = WIDEST) -> Drawing:
    """In as many rows as it takes, like words in a paragraph."""
    rows: list[list[Drawing]] = [[]]
    for part in parts:
        if rows[-1] and sum(each.width + gap for each in rows[-1]) + part.width > width:
            rows.append([])
        rows[-1].append(part)
    step = -1 if direction == "rtl" else 1
    lines = (beside(*row[::step], gap=gap, align=0) for row in rows)
    return below(*lines, gap=gap, align=direction == "rtl")


def table(
    headers: Sequence[str], rows: Iterable[Sequence[Part]], right: Collection[int]
) -> Drawing:
    """Rows under a ruled heading. The columns in `right` are set to the right."""
    top = [text(header, 16, colour=FAINT) for header in headers]
    cells = grid([top, *rows], align=[i in right for i in range(len(top))])
    return placed((0, 0, cells), (0, top[0].height + 2, box(cells.width, 1, m.GREY)))


def box(width: float, height: float, colour: str, border: float = 0) -> Drawing:
    return Drawing(width, height, (Shape(0, 0, width, height, colour, border),))


def text(
    words: str, size: float = SIZE, bold: bool = False, colour: str = INK, mono: bool = False
) -> Drawing:
    """One line. It is `mono`, of fixed width, only in the scripts that such fonts have."""
    words = NOT_IN_XML.sub(lambda c: SIGNS.get(c[0], f"‹U+{ord(c[0]):04X}›"), words)
    if UNEVEN.search(words):  # the estimate is rough here, so let two spaces share its error
        words = f" {words} "
    mono = mono and bool(FIXED_WIDTH.fullmatch(words))
    widths = [next(compress(WIDTHS.values(), groups)) for groups in GLYPH.findall(words)]
    if mono:
        widths = [60 if 0 < width < 100 else width for width in widths]
    width = round(sum(widths) * size * (1.07 if bold and not mono else 1) / 100)
    shape = Shape(0, 0, width, 1.3 * size, colour, 0, words, size, bold, mono)
    return Drawing(shape.width, shape.height, (shape,))


def label(words: str, bold: bool = False) -> Drawing:
    """Small, quiet text. A line break starts a new line, centred under the last."""
    lines = (text(line, 18, bold, INK if bold else FAINT) for line in words.splitlines())
    return below(*lines, gap=0)


def title(words: str) -> Drawing:
    return label(words, bold=True)


def framed(part: Part, colour: str = m.GREY, heavy: bool = False, margin: float = 7) -> Drawing:
    [inside] = _drawn([part])
    frame = box(inside.width + 2 * margin, inside.height + 2 * margin, colour, 3 if heavy else 1)
    return placed((0, 0, frame), (margin, margin, inside))


def chip(
    token: Token, colour: str = m.BLUE, marked: bool = False, way: str = "ltr", note: str = ""
) -> Drawing:
    """As `views.tokens.chip` draws it. The middle of a very long token is left out."""
    colour = m.ORANGE if marked else m.RED if isinstance(token, Special) else colour
    words = in_plain_text(token, way)
    if len(words) > LONGEST_LABEL:
        words = words[: LONGEST_LABEL // 2] + "…" + words[-LONGEST_LABEL // 2 :]
    content = below(text(words, mono=True), text(note, 15, colour=FAINT) if note else "", gap=0)
    return framed(padded(content, max(content.width, 12) + 8), colour, marked, margin=3)


def chips(
    tokens: Sequence[Token], mark: Collection[Token] = (), way: str = "ltr", width: float = 620
) -> Drawing:
    """A row of chips, which runs that `way` if they have no letters to say otherwise."""
    way = direction_of(tokens, way)
    row = [chip(t, COLOURS[i % len(COLOURS)], t in mark, way) for i, t in enumerate(tokens)]
    other, parts = "ltr" if way == "rtl" else "rtl", []
    # A number or a foreign phrase keeps its own order, as it does in print.
    for run, group in groupby(zip(runs_of(tokens, other), row, strict=True), itemgetter(0)):
        members = [member for _, member in group]
        parts += [flowing(members, other, 4, width)] if run else members
    return flowing(parts, way, 4, width)


def window(parts: Sequence[Drawing], start: int, end: int, marked: bool = True) -> Drawing:
    """Parts in equal places in a row, with a frame round those from `start` up to `end`."""
    step = max(part.width for part in parts) + 14
    row = beside(*(padded(part, step) for part in parts), gap=0)
    colour, border = (m.ORANGE, 3) if marked else (m.GREY, 1)
    frame = box((end - start) * step, row.height + 8, colour, border)
    return placed((start * step, 0, frame), (0, 4, row))


def spans(
    sizes: Iterable[tuple[str, int]], unit: float, colours: Sequence[str], way: str
) -> Drawing:
    """A row of labelled boxes, each so many units wide, so that such rows line up."""
    boxes = [
        framed(padded(text(words, mono=True), n * unit - 14), colour, margin=5)
        for (words, n), colour in zip(sizes, cycle(colours))
    ]
    return beside(*boxes[:: -1 if way == "rtl" else 1], gap=4)


def arrow(start: Point, end: Point, colour: str = DARK) -> Shape:
    """As with chips, colour is not the only sign: an orange one is heavy, and a red one dashed."""
    (x, y), (to_x, to_y) = start, end
    thickness = 3.2 if colour == m.ORANGE else 1.6
    return Shape(x, y, to_x - x, to_y - y, colour, thickness, is_arrow=True)


RIGHT, LEFT = (Drawing(44, 0, (arrow((x, 0), (44 - x, 0)),)) for x in (0, 44))
DOWN = Drawing(0, 26, (arrow((0, 0), (0, 26)),))


def at(drawing: Drawing, part: Drawing, across: float = 0.5, down: float = 0.5) -> Point:
    """A point of a part: (0, 0) is its top left corner, and (1, 1) its bottom right."""
    [s] = [shape for shape in drawing.shapes if shape.part is part]
    return s.x + across * s.width, s.y + down * s.height


def linked(
    drawing: Drawing, *paths: Iterable[Drawing], colour: str = DARK, sideways: bool = False
) -> Drawing:
    """The drawing with arrows along each path of its parts: downwards, or else to the right."""
    arrows = []
    for source, target in (step for path in paths for step in pairwise(path)):
        if sideways:
            (x, y), (to_x, to_y) = at(drawing, source, across=1), at(drawing, target, across=0)
            start, end = (x + 3, y), (to_x - 3, to_y)
        else:
            (x, y), (to_x, to_y) = at(drawing, source, down=1), at(drawing, target, down=0)
            start, end = (x, y + 3), (to_x + (x - to_x) / 8, to_y - 3)  # so that heads stay apart
        arrows.append(arrow(start, end, colour))
    return replace(drawing, shapes=(*drawing.shapes, *arrows))
