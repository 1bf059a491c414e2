"""A real model's tokenizer: the parts of its file, its ranks, and whose ids are whose."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from tokcourse.models.counting import merge_word
from tokcourse.views import drawing as d
from tokcourse.views import markup as m
from tokcourse.views.diagrams.overview import stage_box
from tokcourse.views.tokens import in_plain_text


def two_vocabularies(ids: Sequence[int], tokenizers: Mapping[str, Any]) -> d.Diagram:
    """One row of ids, looked up in one tokenizer above it and in another below."""
    read = {name: [tok.decode([i]) for i in ids] for name, tok in tokenizers.items()}
    upper, lower = read
    columns = [
        [d.chip(above, m.BLUE), d.text(str(i), bold=True, mono=True), d.chip(under, m.ORANGE)]
        for i, above, under in zip(ids, *read.values(), strict=True)
    ]
    names = [f"in {upper}'s vocabulary", "the same ids", f"in {lower}'s vocabulary"]
    picture = d.lanes(names, columns, gap=10)
    said = [
        f"In {name}'s vocabulary they are {' '.join(in_plain_text(t) for t in tokens)}"
        for name, tokens in read.items()
    ]
    return d.Diagram(picture, f"The ids {list(ids)} are looked up twice. {'; '.join(said)}")


def file_parts(file: Mapping[str, Any]) -> d.Diagram:
    """The entries of a BPE model's tokenizer.json, each above the stage that it describes."""
    model = file["model"]

    def kind(key: str) -> str:
        return str(file[key]["type"]) if file[key] else "none"

    parts = {
        "standardize": ("normalizer", kind("normalizer")),
        "split": ("pre_tokenizer", kind("pre_tokenizer")),
        "cut into subwords": ("model: merges", f"{len(model['merges']):,} pairs"),
        "look up": ("model: vocab", f"{len(model['vocab']):,} tokens"),
    }
    entries = [
        d.framed(d.below(d.text(key, 18, True, mono=True), value, gap=2), m.BLUE)
        for key, value in parts.values()
    ]
    path = [d.label("text"), *map(stage_box, parts), d.label("ids")]
    picture = d.below(d.title("in tokenizer.json"), d.grid([["", *entries, ""], path], (26, 44)))
    picture = d.linked(picture, *zip(entries, path[1:], strict=False), colour=m.BLUE)
    picture = d.linked(picture, path, sideways=True)
    said = [f"{key} ({value}) says how to {stage}" for stage, (key, value) in parts.items()]
    return d.Diagram(picture, f"On the way from text to ids, the file's {'; '.join(said)}.")


def by_rank(piece: str, ranks: Mapping[tuple[str, str], int]) -> d.Diagram:
    """A piece merges round by round. Between each two symbols stands their pair's rank."""
    word, said = tuple(piece), []
    rows: list[list[d.Drawing]] = []  # symbols and ranks by turns
    places: list[int] = []  # in each row, of the rank that wins
    while True:
        known = [pair for pair in pairwise(word) if pair in ranks]
        best = min(known, key=ranks.__getitem__, default=None)
        rows.append(row := [d.chip(word[0])])
        for pair in pairwise(word):
            rank = d.label(f"{ranks[pair]:,}" if pair in ranks else "no rank", bold=pair == best)
            row += [d.framed(rank, m.ORANGE, True, 4) if pair == best else rank, d.chip(pair[1])]
        if best is None:
            break
        places.append(2 * list(pairwise(word)).index(best) + 1)
        said.append(f"{' '.join(best)} (rank {ranks[best]:,})")
        word = merge_word(word, best)
    arrows = ([rows[n][i], rows[n + 1][i - 1]] for n, i in enumerate(places))
    picture = d.linked(d.below(*(d.beside(*row, gap=8) for row in rows), gap=28), *arrows)
    alt = f"{piece} is spelled out, and in each round the pair with the lowest rank merges: "
    alt += f"{', '.join(said) or 'here, none'}. That leaves {' '.join(word)}."
    return d.Diagram(picture, alt)
