"""The path from a text to a model: its stages, and what is lost on the way."""

from typing import Any

from tokcourse.models.bpe import BPE
from tokcourse.models.tokenizer import Tokenizer
from tokcourse.models.vocabulary import UNK
from tokcourse.models.words import WordTokenizer
from tokcourse.text.pipeline import Pipeline, step_names
from tokcourse.views import drawing as d
from tokcourse.views import markup as m
from tokcourse.views.direction import direction_of
from tokcourse.views.tokens import COLOURS, written

STAGES = ("standardize", "split", "cut into subwords", "look up", "model")


def pipeline(
    *here: str, subwords: bool = True, tok: Tokenizer[Any] | None = None, text: str = "Hot TEAPOT"
) -> d.Diagram:
    """The stages, with what `tok`, or a toy tokenizer, makes of a text. Those `here` are marked."""
    stages = [stage for stage in STAGES if subwords or stage != "cut into subwords"]
    if unknown := set(here) - set(stages):
        raise ValueError(f"There is no stage {unknown.pop()!r}. They are: {', '.join(stages)}.")
    tok = tok or _toy(subwords)
    ids = tok.encode(text)
    tokens = [tok.vocab[i] for i in ids]
    results = {
        "standardize": d.text(tok.pipeline.standardize(text), 18, mono=True),
        "split": d.chips(tok.pipeline.pieces(text)),
        "cut into subwords": d.chips(tokens),
        "look up": d.text(str(ids), 18, mono=True),
        "model": d.label("sees only ids"),
    }
    flags = [d.title("we are here" * (stage in here)) for stage in ["", *stages]]
    path = [d.text(text, 18, mono=True), *(stage_box(stage, stage in here) for stage in stages)]
    cells = d.grid([flags, path, ["", *(results[stage] for stage in stages)]], (26, 6))
    row = d.linked(cells, path, sideways=True)
    alt = f"The text {text} goes through these stages in turn: {', '.join(stages)}. "
    alt += f"Its tokens are {', '.join(map(written, tokens))}, and the model gets only their ids."
    return d.Diagram(row, alt + f" This lesson is about: {', '.join(here)}." * bool(here))


def stage_box(stage: str, marked: bool = False) -> d.Drawing:
    name = d.beside(d.Drawing(0, 48), d.title(stage.replace(" sub", "\nsub")), gap=0)
    return d.framed(d.padded(name, 84), m.ORANGE if marked else m.GREY, marked)


def _toy(subwords: bool) -> Tokenizer[str]:
    steps = Pipeline(step_names(True))
    if not subwords:
        return WordTokenizer([UNK, "hot", "pot", "tea", "teapot"], pipeline=steps)
    merges = [("o", "t"), ("h", "ot"), ("p", "ot"), ("t", "e"), ("te", "a")]
    return BPE([UNK, *"aehopt", *map("".join, merges)], merges, None, pipeline=steps)


def letters_to_ids(tok: Tokenizer[Any], word: str, letter: str) -> d.Diagram:
    """A word's letters, with one of them marked, run together into tokens and vanish into ids."""
    ids = tok.encode(word)
    tokens = [tok.decode([i]) for i in ids]
    way, columns = direction_of([word]), []
    for n, (token, number) in enumerate(zip(tokens, ids, strict=True)):
        letters = d.flowing((d.chip(char, m.GREY, char == letter) for char in token), way, 4)
        chip = d.chip(token, COLOURS[n % len(COLOURS)])
        columns.append([letters, chip, d.text(str(number), 24, True)])
    legend = ["what you see", "its tokens", "what the model gets"]
    drawing = d.linked(d.lanes(legend, columns[:: -1 if way == "rtl" else 1]), *columns)
    alt = f"You see the letters of {word}, of which {word.count(letter)} are {letter}. They become "
    alt += f"the tokens {', '.join(tokens)}. The model gets only {', '.join(map(str, ids))}."
    return d.Diagram(drawing, alt)
