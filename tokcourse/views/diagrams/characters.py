"""What a character is made of: code points, and under them bytes."""

import unicodedata

from tokcourse.text.splitting import split_characters
from tokcourse.views import drawing as d
from tokcourse.views import markup as m
from tokcourse.views.direction import direction_of
from tokcourse.views.tokens import written


def _number(char: str) -> str:
    return f"U+{ord(char):04X}"


def two_spellings(letter: str) -> d.Diagram:
    """One letter as NFC and as NFD store it, with an arrow each way."""
    composed, decomposed = (unicodedata.normalize(form, letter) for form in ("NFC", "NFD"))

    def stored(text: str, colour: str) -> d.Drawing:
        cards = (d.framed(d.below(d.text(written(c), 44), _number(c), gap=2), colour) for c in text)
        count = f"{len(text)} code point{'s' * (len(text) > 1)}"
        return d.below(d.beside(*cards, gap=6), d.title(count))

    ways = d.below("NFD takes it apart", d.RIGHT, "", d.LEFT, "NFC puts it together", gap=12)
    row = d.beside(stored(composed, m.BLUE), ways, stored(decomposed, m.GREEN), gap=24, align=0)
    whole, parts = (" and ".join(map(_number, text)) for text in (composed, decomposed))
    alt = f"The letter {composed} can be stored as {whole}, or as {parts}. "
    return d.Diagram(row, alt + "NFD turns the first into the second, and NFC turns it back.")


def three_cuts(text: str) -> d.Diagram:
    """A short text as grapheme clusters, code points and bytes, each over what it is made of."""
    clusters, data = split_characters(text), text.encode("utf-8")
    layers = {  # each part's label, and how many bytes it spans
        "grapheme clusters": [(written(each), len(each.encode("utf-8"))) for each in clusters],
        "code points": [(written(char), len(char.encode("utf-8"))) for char in text],
        "bytes": [(str(byte), 1) for byte in data],
    }
    way, colours = direction_of([text]), [m.BLUE, m.GREEN, m.PURPLE]
    rows = (
        d.beside(d.title(f"{len(parts)} {name}"), d.spans(parts, 60, [colour], way))
        for (name, parts), colour in zip(layers.items(), colours, strict=True)
    )
    alt = f"The text {text} is cut into " + ", ".join(f"{len(p)} {n}" for n, p in layers.items())
    alt += "." + "".join(
        f" The cluster {each} is {' '.join(map(_number, each))}, in {len(each.encode())} bytes."
        for each in clusters
        if not each.isascii()
    )
    return d.Diagram(d.below(*rows, gap=8, align=1), alt)
