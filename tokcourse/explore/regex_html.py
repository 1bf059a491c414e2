"""The pieces that a regular expression cuts a text into."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from tokcourse.explore.panels import CHIPS_SHOWN, across, aside, bold, counted, panel, the_rest
from tokcourse.views import markup as m
from tokcourse.views.direction import direction_of, in_reading_order
from tokcourse.views.markup import Html
from tokcourse.views.tokens import COLOURS, chip, chips

MOST_ROWS = 14


@dataclass(frozen=True)
class Piece:
    text: str  # as the pattern saw it: real characters, or the stand-ins for bytes
    data: bytes
    alternative: int | None  # counted from 1; None for what lies between two matches
    starts_inside: str | None  # "character" or "grapheme", if the cut before it broke one


def cuts(pieces: Sequence[Piece], alternatives: Sequence[tuple[str, str]]) -> Html:
    """The pieces, and for each the alternative that matched it. Each has a name and a pattern."""
    direction = direction_of(piece.text for piece in pieces)
    return m.join([
        _verdict(pieces),
        m.heading("The pieces, each over the number of its alternative"),
        _row(pieces, direction),
        across(
            panel("Alternatives, tried in order", _legend(pieces, alternatives)),
            panel("Bytes", _details(pieces, direction), width=300),
        ),
    ])


def _verdict(pieces: Sequence[Piece]) -> Html:
    total = bold(counted(len(pieces), "piece"), ". ")
    if len(pieces) == 1 and pieces[0].alternative is None:
        return m.note(
            total, "The pattern matches none of the text, so nothing is cut.", colour=m.ORANGE
        )
    broken = Counter(piece.starts_inside for piece in pieces if piece.starts_inside)
    if not broken:
        return m.note(total, "No cut falls inside a character or a grapheme.", colour=m.GREEN)
    faults = " and ".join(f"{counted(n, 'cut')} inside a {unit}" for unit, n in broken.items())
    return m.note(total, f"✂ marks {faults}.", colour=m.ORANGE)


def _row(pieces: Sequence[Piece], direction: str) -> Html:
    """The chips, coloured by alternative, with scissors at each bad cut."""
    scissors = m.tag("b", "✂", style=f"color:rgb({m.RED});font-size:1.4em") + Html(m.GAP)

    def draw(place: int, way: str | None) -> Html:
        piece = pieces[place]
        colour = COLOURS[piece.alternative % len(COLOURS)] if piece.alternative else m.GREY
        box = chip(piece.text, colour, below=piece.alternative or "–", direction=way)
        return scissors + box if piece.starts_inside else box

    row = in_reading_order([piece.text for piece in pieces[:CHIPS_SHOWN]], draw, direction)
    return m.tag("div", row, the_rest(len(pieces), CHIPS_SHOWN))


def _legend(pieces: Sequence[Piece], alternatives: Sequence[tuple[str, str]]) -> Html:
    uses = Counter(piece.alternative for piece in pieces)
    rows: list[list[object]] = [
        [number, m.join([_pattern(pattern), aside(name) if name else ""]), uses[number]]
        for number, (name, pattern) in enumerate(alternatives, start=1)
    ]
    if uses[None]:
        rows.append(["–", m.muted("not matched, and kept as a piece"), uses[None]])
    return m.table(rows, ["#", "alternative", "pieces"])


def _pattern(pattern: str) -> Html:
    return m.code(pattern.replace(" ", "␣"))


def _details(pieces: Sequence[Piece], direction: str) -> Html:
    """A row for each piece. Of many, those on either side of a bad cut come before the others."""
    bad = {i - side for i, piece in enumerate(pieces) if piece.starts_inside for side in (0, 1)}
    shown = sorted(sorted(range(len(pieces)), key=lambda i: i not in bad)[:MOST_ROWS])
    rows = (
        [
            chips([piece.text], direction=direction),
            m.code(piece.data[:16].hex(" ").upper() + (" …" if piece.data[16:] else "")),
            f"✂ inside a {piece.starts_inside}" if piece.starts_inside else "",
        ]
        for piece in (pieces[i] for i in shown)
    )
    marked = [row for row, i in enumerate(shown) if pieces[i].starts_inside]
    table = m.table(rows, ["piece", "UTF-8", "starts"], marked)
    return m.join([table, the_rest(len(pieces), len(shown))])
