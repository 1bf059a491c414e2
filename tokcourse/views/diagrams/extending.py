"""Lesson 13: a character falling back on its bytes, and a vocabulary that grows at its end."""

from collections.abc import Container, Sequence
from itertools import product
from typing import Any

from tokcourse.formats.huggingface.vocabulary import byte_tokens
from tokcourse.views import drawing as d
from tokcourse.views import markup as m
from tokcourse.views.tokens import written


def falling_back(symbols: Sequence[str], vocab: Container[str]) -> d.Diagram:
    """Merged symbols go straight through, and one with no id fans out into its bytes."""
    columns, arrows, tokens = [], [], []
    for symbol in symbols:
        known = symbol in vocab
        results, colour = ([symbol], m.BLUE) if known else (byte_tokens(symbol), m.ORANGE)
        middle = d.chip(symbol, colour, note="" if known else "no id")
        first, last = [d.chip(c, m.GREY) for c in symbol], [d.chip(t, colour) for t in results]
        columns.append([d.beside(*first, gap=4), middle, d.beside(*last, gap=4)])
        arrows += [*product(first, [middle]), *product([middle], last)]
        tokens += results
    drawing = d.linked(d.lanes(["characters", "after the merges", "tokens"], columns), *arrows)
    alt = f"The characters are merged into {' '.join(symbols)}. A symbol with no id is then "
    alt += f"replaced by its bytes, which gives the tokens {' '.join(tokens)}."
    return d.Diagram(drawing, alt)


def growing(old: Sequence[Any], new: Sequence[Any]) -> d.Diagram:
    """The ends of a vocabulary and of its extension, each token above its row of the model."""
    tokens, size, last = [*old, *new], len(old), len(old) + len(new) - 1

    def column(i: int) -> d.Drawing:
        colour, fill = (m.BLUE, "●●●") if i < size else (m.ORANGE, "???")
        row = d.framed(d.text(fill, 18, colour=d.FAINT, mono=True), colour)
        return d.below(f"{i:,}", d.chip(tokens[i], colour), d.DOWN, row, gap=3)

    def group(title: str, start: int, end: int, caption: str) -> d.Drawing:
        ends = d.beside(column(start), column(start + 1), "…", column(end), gap=14, align=0.3)
        return d.below(d.title(title), ends, caption)

    kept = group("old tokens keep their ids", 0, size - 1, "rows that the model has learned")
    added = group("new tokens go at the end", size, last, "new rows, still to be trained")
    alt = f"The {size:,} old tokens, up to {written(old[-1])}, keep their ids and their rows of "
    alt += f"numbers. The {len(new):,} new ones get the ids from {size:,} on, and need new rows."
    return d.Diagram(d.beside(kept, added, gap=44), alt)
