"""The regex lab: choose or type a pattern, and see where it cuts."""

from collections import Counter
from collections.abc import Sequence

from tokcourse.explore import controls
from tokcourse.explore.frame import Explorer
from tokcourse.explore.panels import CHIPS_SHOWN, across, aside, counted, panel, the_rest
from tokcourse.explore.regex_running import NAMES, Piece, cut, on_one_line, without_line_breaks
from tokcourse.text.patterns import PATTERNS, compile_pattern
from tokcourse.views import markup as m
from tokcourse.views.direction import direction_of, in_reading_order
from tokcourse.views.markup import Html, bold
from tokcourse.views.tokens import COLOURS, chip, chips

EXAMPLE = "It's 2024, isn’t it? नमस्ते"
LONGEST_TEXT, LONGEST_PATTERN, MOST_ROWS = 2000, 1000, 14
OWN = "your own"
PRESETS = {pattern: name for name, pattern in PATTERNS.items()}


class RegexLab(Explorer):
    """Cut a text with a pattern: a name such as "gpt2", "cl100k" or "o200k", or your own.

    With `stand_ins`, the pattern sees GPT-2's stand-ins for the text's bytes, not the text.
    """

    def __init__(
        self, text: str = EXAMPLE, pattern: str = "gpt2", *, stand_ins: bool = False
    ) -> None:
        pattern, stand_ins = on_one_line(compile_pattern(pattern).pattern), bool(stand_ins)
        self.text = controls.text_box("Text", text, rows=2)
        self.preset = controls.menu("Start from", {name: name for name in [*PATTERNS, OWN]}, OWN)
        self.pattern = controls.text_box("Pattern", pattern, rows=2, width=420)
        self.stand_ins = controls.switch("Match on GPT-2's stand-ins for the bytes", stand_ins)
        self.own = ""  # the learner's last pattern, kept while they look at a preset
        self._name_the_pattern()
        self.preset.observe(self._fill_in, "value")
        self.pattern.observe(self._name_the_pattern, "value")
        super().__init__(
            "Regex lab",
            "A pattern sets the borders that no token can cross.",
            controls.row(self.text),
            controls.row(self.preset, self.pattern).add_class("tok-top"),
            self.stand_ins,
            height=360,
        )

    def _fill_in(self, _change: object) -> None:
        self.pattern.value = PATTERNS.get(self.preset.value, self.own or self.pattern.value)

    def _name_the_pattern(self, _change: object = None) -> None:
        name = PRESETS.get(without_line_breaks(self.pattern.value), OWN)
        if name == OWN:
            self.own = self.pattern.value
        self.preset.value = name

    def draw(self) -> Html:
        pattern = without_line_breaks(controls.typed(self.pattern, LONGEST_PATTERN))
        text = controls.typed(self.text, LONGEST_TEXT)
        pieces, alternatives = cut(text, pattern, self.stand_ins.value)
        way = direction_of(piece.text for piece in pieces)
        legend = panel("Alternatives, tried in order", _legend(pieces, alternatives))
        heading = m.heading("The pieces, each over the number of its alternative")
        details = across(legend, panel("Bytes", _details(pieces, way), width=300))
        return _verdict(pieces) + heading + _row(pieces, way) + details


def _verdict(pieces: Sequence[Piece]) -> Html:
    total = bold(counted(len(pieces), "piece"), ". ")
    if len(pieces) == 1 and pieces[0].alternative is None:
        said = "The pattern matches none of the text, so nothing is cut."
        return m.note(total, said, colour=m.ORANGE)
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


def _legend(pieces: Sequence[Piece], alternatives: Sequence[str]) -> Html:
    uses = Counter(piece.alternative for piece in pieces)
    rows: list[list[object]] = []
    for number, part in enumerate(alternatives, start=1):
        name = aside(NAMES[part]) if part in NAMES else ""
        rows.append([number, m.join([m.code(part.replace(" ", "␣")), name]), uses[number]])
    if uses[None]:
        rows.append(["–", m.muted("not matched, and kept as a piece"), uses[None]])
    return m.table(rows, ["#", "alternative", "pieces"])


def _details(pieces: Sequence[Piece], direction: str) -> Html:
    """A row for each piece. Of many, those on either side of a bad cut come before the others."""
    bad = {i - side for i, piece in enumerate(pieces) if piece.starts_inside for side in (0, 1)}
    shown = sorted(sorted(range(len(pieces)), key=lambda i: i not in bad)[:MOST_ROWS])
    rows = []
    for piece in (pieces[i] for i in shown):
        data = m.code(piece.data[:16].hex(" ").upper() + (" …" if piece.data[16:] else ""))
        cut = f"✂ inside a {piece.starts_inside}" if piece.starts_inside else ""
        rows.append([chips([piece.text], direction=direction), data, cut])
    marked = [row for row, i in enumerate(shown) if pieces[i].starts_inside]
    table = m.table(rows, ["piece", "UTF-8", "starts"], marked)
    return m.join([table, the_rest(len(pieces), len(shown))])
