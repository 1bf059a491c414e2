"""Bits, the bytes of UTF-8, and the borders that a pattern sets."""

from tokcourse.models.byte_bpe import ByteBPE
from tokcourse.views import drawing as d
from tokcourse.views import markup as m
from tokcourse.views.tokens import in_plain_text

SHARES = (m.BLUE, m.GREEN, m.PURPLE, m.ORANGE)


def _digits(digits: str, bold: bool = False) -> d.Drawing:
    return d.text(digits, 22, bold, mono=True)


def one_byte(value: int) -> d.Diagram:
    """A byte's eight bits, read as a sum of places and as two hexadecimal digits."""
    bits, hexadecimal = f"{value:08b}", f"{value:02X}"
    places = [2**power for power in reversed(range(8))]
    terms = [str(place) for place, bit in zip(places, bits, strict=True) if bit == "1"]
    total = f"{' + '.join(terms or ['0'])} = {value}"

    def column(place: int, bit: str) -> list[d.Drawing]:
        on = bit == "1"
        cell = d.framed(d.padded(_digits(bit, on), 30), m.BLUE if on else m.GREY, on)
        return [d.label(str(place), on), cell, d.label(str(place // 16 or place), on)]

    def half(start: int, digit: str) -> d.Drawing:
        four = d.grid(zip(*map(column, places[start:], bits[start:][:4]), strict=True), (5, 4))
        made = d.framed(d.padded(_digits(digit, True), 30), m.GREEN)
        return d.below(four, d.box(four.width, 2, d.DARK), d.DOWN, made, gap=5)

    legend = d.below("worth", "bits", "in its half", "", "", "", "hexadecimal", gap=12, align=1)
    halves = d.beside(legend, *map(half, (0, 4), hexadecimal), gap=18, align=0)
    alt = f"The bits {bits} stand under places worth {', '.join(map(str, places))}. The ones add "
    alt += f"up: {total}. Each four bits make one hexadecimal digit, which gives {hexadecimal}."
    return d.Diagram(d.below(d.text(total, 22), halves, align=0.7), alt)


def dealt_bits(char: str) -> d.Diagram:
    """The bits of a character's code point, dealt into its bytes behind their markers."""
    data = char.encode("utf-8")
    octets = [f"{byte:08b}" for byte in data]
    markers = [octet[: octet.index("0") + 1] for octet in octets]  # each ends at the first 0
    shares = [octet.removeprefix(marker) for octet, marker in zip(octets, markers, strict=True)]
    sources, targets = (list(map(d.framed, map(_digits, shares), SHARES)) for _ in range(2))

    def byte(i: int) -> d.Drawing:
        bits = d.beside(d.framed(_digits(markers[i], True), heavy=True), targets[i], gap=3)
        return d.below(bits, d.title(f"byte {i + 1}\n{data[i]}, or {data[i]:02X}"), gap=6)

    picture = d.below(
        d.beside(d.chip(char), f"has the code point {ord(char)}, or {ord(char):b}"),
        d.beside(*sources, gap=2),
        d.Drawing(0, 18),
        d.beside(*map(byte, range(len(data))), gap=50),
        "The markers are in heavy frames.",
    )
    alt = f"{char} has the code point {ord(char)}. Its bits are dealt out as {', '.join(shares)}, "
    alt += f"behind the markers {', '.join(markers)}. That makes the bytes {list(data)}, or "
    alt += f"{data.hex(' ').upper()} in hexadecimal."
    return d.Diagram(d.linked(picture, *zip(sources, targets, strict=True)), alt)


def borders(tok: ByteBPE, text: str) -> d.Diagram:
    """A text goes to pieces, to bytes and to tokens, with a wall between each two pieces."""
    pieces = tok.pipeline.pieces(text)
    wall = d.below(d.title("border"), d.box(4, 164, m.RED), gap=2)
    parts, said = [d.below(*map(d.title, ["pieces", "bytes", "tokens"]), gap=44, align=1)], []
    for piece in pieces:
        tokens = [tok.vocab[i] for i in tok.encode(piece)]
        single = d.beside(*(d.chip(bytes([byte]), m.GREY) for byte in piece.encode()), gap=2)
        merged = d.beside(*(d.chip(token, m.GREEN) for token in tokens), gap=3)
        parts += [d.below(d.chip(piece), d.DOWN, single, d.DOWN, merged, gap=4), wall]
        said.append(f"{in_plain_text(piece)} becomes {' '.join(map(in_plain_text, tokens))}")
    alt = f"The text is split into {len(pieces)} pieces, with a border between each two. Each is "
    alt += f"spelled in bytes, which merge only inside it: {'; '.join(said)}"
    return d.Diagram(d.beside(*parts[:-1], gap=10, align=1), alt)
