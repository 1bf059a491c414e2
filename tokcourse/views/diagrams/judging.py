"""What a token carries, and which text may judge a tokenizer."""

from collections.abc import Mapping, Sequence
from typing import cast

from tokcourse.models.tokenizer import Tokenizer
from tokcourse.views import drawing as d
from tokcourse.views import markup as m
from tokcourse.views.direction import direction_of
from tokcourse.views.tokens import COLOURS, in_plain_text

BYTE = 62  # points: the width of one byte


def bytes_in_tokens(tok: Tokenizer[bytes], text: str) -> d.Diagram:
    """A short text as characters, as bytes and as tokens, each as wide as the bytes in it."""
    data, way = text.encode("utf-8"), direction_of([text])
    tokens = cast(list[bytes], [tok.vocab[i] for i in tok.encode(text)])  # none is special

    def row(name: str, sizes: list[tuple[str, int]], colours: Sequence[str]) -> d.Drawing:
        return d.beside(d.title(f"{len(sizes)} {name}"), d.spans(sizes, BYTE, colours, way))

    stack = d.below(
        row("characters", [(in_plain_text(c), len(c.encode("utf-8"))) for c in text], [m.GREY]),
        row("bytes", [(f"{byte:02X}", 1) for byte in data], [m.GREY]),
        d.beside(*[d.padded(d.DOWN, BYTE - 4)] * len(data), gap=4),
        row("tokens", [(in_plain_text(token), len(token)) for token in tokens], COLOURS),
        gap=4,
        align=1,
    )
    result = f"{len(data)} bytes / {len(tokens)} tokens = {len(data) / len(tokens):.2f}"
    alt = f"The {len(text)} characters of {text} are written as bytes, and the bytes are gathered "
    alt += f"into the tokens {', '.join(map(in_plain_text, tokens))}. {result} bytes per token."
    return d.Diagram(d.below(stack, d.title(f"{result} bytes per token"), gap=16, align=0.6), alt)


def three_sets(sets: Mapping[str, Sequence[str]]) -> d.Diagram:
    """A text dealt into a training, a validation and a test set, and the job that each does."""
    sizes = {name: sum(map(len, parts)) for name, parts in sets.items()}
    shares = {name: f"{size / sum(sizes.values()):.0%}" for name, size in sizes.items()}
    jobs = ["train many\ntokenizers", "choose\none of them", "measure\nthat one"]

    names = (d.padded(d.below(d.title(name), shares[name], gap=0), 140) for name in sets)
    dealt = list(map(d.framed, names, COLOURS))
    done = [d.framed(d.padded(d.title(job), 140)) for job in jobs]
    whole = d.framed(f"your text: {sum(sizes.values()):,} characters")
    picture = d.linked(d.below(whole, d.grid([dealt, done], (70, 40)), gap=44), done, sideways=True)
    picture = d.linked(picture, *zip([whole] * len(dealt), dealt, done, strict=True))
    uses = (f"{name}, {shares[name]}, to {job}" for name, job in zip(sets, jobs, strict=True))
    alt = f"Your text is dealt into three sets, which are used in turn: {'; '.join(uses)}."
    return d.Diagram(picture, alt.replace("\n", " "))
