"""The pieces that a regular expression cuts a text into."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from tokcourse.explore.panels import CHIPS_SHOWN, across, aside, bold, counted, panel, the_rest
from tokcourse.views import markup as m
from tokcourse.views.markup import Html
from tokcourse.views.tokens import COLOURS, chip

MOST_ROWS = 14


@dataclass(frozen=True)
class Piece:
    text: str  # as the pattern saw it: real characters, or the stand-ins for bytes
    data: bytes
    alternative: int | None  # counted from 1; None for what lies between two matches
    starts_inside: str | None  # "character" or "grapheme", if the cut before it broke one


def cuts(pieces: Sequence[Piece], alternatives: Sequence[tuple[str, str]]) -> Html:
    """The pieces, and for each the alternative that matched it. Each has a name and a pattern."""
    return m.join([
        _verdict(pieces),
        m.heading("The pieces, each over the number of its alternative"),
        _row(pieces),
        across(
            panel("Alternatives, tried in order", _legend(pieces, alternatives)),
            panel("Bytes", _details(pieces), width=300),
        ),
    ])


def _verdict(pieces: Sequence[Piece]) -> Html:
    total = bold(counted(len(pieces), "piece"), ". ")
    broken = Counter(piece.starts_inside for piece in pieces if piece.starts_inside)
    if not broken:
        return m.note(total, "No cut falls inside a character or a grapheme.", colour=m.GREEN)
    faults = " and ".join(f"{counted(n, 'cut')} inside a {unit}" for unit, n in broken.items())
    return m.note(total, f"✂ marks {faults}.", colour=m.ORANGE)


def _row(pieces: Sequence[Piece]) -> Html:
    """The chips, coloured by alternative, with scissors at each bad cut."""
    scissors = m.tag("b", "✂", style=f"color:rgb({m.RED});font-size:1.4em;margin-right:3px")
    parts = []
    for piece in pieces[:CHIPS_SHOWN]:
        colour = COLOURS[piece.alternative % len(COLOURS)] if piece.alternative else m.GREY
        parts += [scissors] if piece.starts_inside else []
        parts.append(chip(piece.text, colour, below=piece.alternative or "–"))
    return m.tag("div", *parts, the_rest(len(pieces), CHIPS_SHOWN))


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
    return _wrapping(m.code(pattern.replace(" ", "␣")))


def _wrapping(content: Html) -> Html:
    return m.tag("span", content, style="word-break:break-all")


def _details(pieces: Sequence[Piece]) -> Html:
    """A row for each piece. Of many, those on either side of a bad cut come before the others."""
    bad = {i - side for i, piece in enumerate(pieces) if piece.starts_inside for side in (0, 1)}
    shown = sorted(sorted(range(len(pieces)), key=lambda i: i not in bad)[:MOST_ROWS])
    rows = (
        [
            _wrapping(chip(piece.text)) if len(piece.text) > 12 else chip(piece.text),
            m.code(piece.data[:16].hex(" ").upper() + (" …" if piece.data[16:] else "")),
            f"✂ inside a {piece.starts_inside}" if piece.starts_inside else "",
        ]
        for piece in (pieces[i] for i in shown)
    )
    marked = [row for row, i in enumerate(shown) if pieces[i].starts_inside]
    table = m.table(rows, ["piece", "UTF-8", "starts"], marked)
    return m.join([table, the_rest(len(pieces), len(shown))])
