"""Lesson 04: counting, merging, BPE's two halves, and a word going through the merges."""

from collections.abc import Mapping, Sequence
from itertools import islice, pairwise

from tokcourse.models.bpe import BPE
from tokcourse.models.counting import merge_word
from tokcourse.models.trace import Step
from tokcourse.models.vocabulary import UNK
from tokcourse.views import drawing as d
from tokcourse.views import markup as m
from tokcourse.views.direction import direction_of
from tokcourse.views.tokens import COLOURS, written


def sliding_pair(word: Sequence[str], count: int) -> d.Diagram:
    """A frame two symbols wide at each place in a word, and what each place adds to the counts."""
    pairs, symbols = list(pairwise(word)), [d.chip(symbol, m.GREY) for symbol in word]
    adds = d.title(f"counts {count} more")
    rows = [[d.window(symbols, i, i + 2), d.RIGHT, d.chips(p), adds] for i, p in enumerate(pairs)]
    listed = ", ".join(" ".join(pair) for pair in pairs)
    alt = f"A frame two symbols wide slides along {' '.join(word)}, one place at a time. It meets "
    alt += f"the pairs {listed}, and adds {count} to the count of each."
    return d.Diagram(d.grid(rows, gap=(10, 6)), alt)


def merging(word: Sequence[str], pair: tuple[str, str]) -> d.Diagram:
    """A word before and after a merge, with an arrow from each old symbol to its new one."""
    merged = merge_word(tuple(word), pair)
    olds = (d.below(str(i), d.chip(symbol, m.GREY), gap=2) for i, symbol in enumerate(word))
    columns, arrows, i = [], [], 0
    for symbol in merged:
        is_new = symbol != word[i]
        sources, new = list(islice(olds, 1 + is_new)), d.chip(symbol, m.GREY, marked=is_new)
        columns.append([d.beside(*sources, gap=22), new])
        arrows += [([old, new], m.ORANGE if is_new else m.GREY) for old in sources]
        i += len(sources)
    drawing = d.lanes(["place\nbefore", "after"], columns, gap=46)
    for path, colour in arrows:
        drawing = d.linked(drawing, path, colour=colour)
    alt = f"Merging {' '.join(pair)}, from left to right, turns the {len(word)} symbols "
    alt += f"{' '.join(word)} into the {len(merged)} symbols {' '.join(merged)}."
    return d.Diagram(drawing, f"{alt} Each old symbol goes into just one new one.")


def two_halves(counts: Mapping[str, int], num_merges: int, word: str) -> d.Diagram:
    """The trainer makes the list of merges once, and the segmenter uses it on every new word."""
    tok = BPE.train(counts, num_merges)
    tokens = tok.tokenize(word)

    def listing(name: str, lines: Sequence[str]) -> d.Drawing:
        shown = [*lines[:3], "…"] if len(lines) > 4 else lines
        return d.below(d.title(name), *(d.text(s, 18, mono=True) for s in shown), gap=0, align=0)

    corpus = d.framed(listing("word counts", [f"{text} × {n}" for text, n in counts.items()]))
    numbered = [f"{n}. {' '.join(pair)}" for n, pair in enumerate(tok.merges, start=1)]
    merges = d.framed(listing("merges, in order", numbered), m.ORANGE, heavy=True)
    trainer = d.framed(d.below(d.title("trainer"), "runs once", gap=0), m.BLUE, True)
    segmenter = d.framed(d.below(d.title("segmenter"), "runs on every text", gap=0), m.BLUE, True)
    training = [corpus, trainer, merges]
    using = [d.text(word, mono=True), segmenter, d.chips(tokens)]
    drawing = d.linked(d.grid([[*training, ""], ["", *using]], (44, 44)), [merges, segmenter])
    alt = "The trainer runs once, and turns word counts into a list of merges, in order. With that "
    alt += f"list the segmenter cuts any new word: {word} becomes {' '.join(tokens)}."
    return d.Diagram(d.linked(drawing, training, using, sideways=True), alt)


def replay(word: str, merges: Sequence[tuple[str, str]]) -> d.Diagram:
    """A word going down the list of merges, most of which find nothing to do."""
    symbols: tuple[str, ...] = (*word, "_")
    rows, used = [[d.Drawing(), d.label("spelled out"), d.chips(symbols)]], []
    for number, pair in enumerate(merges, start=1):
        result = d.label("not there")
        if pair in pairwise(symbols):
            symbols = merge_word(symbols, pair)
            result = d.chips(symbols, mark=["".join(pair)])
            used.append(f"merge {number} gives {' '.join(symbols)}")
        rows.append([d.label(str(number)), d.text(" ".join(pair), mono=True), result])
    drawing = d.table(["", "merge", "the word"], rows, right=[0])
    alt = f"The word {word} is spelled out, and tried with each of {len(merges)} merges in turn: "
    return d.Diagram(drawing, f"{alt}{'; '.join(used)}. The others find nothing to do.")


def rewriting(step: Step[str]) -> d.Diagram:
    """A corpus before and after one merge, with an arrow on each word that changes."""
    rows = []
    for (old, count), new in zip(step.before.items(), step.after, strict=True):
        way = direction_of(old)
        before = d.flowing((d.chip(symbol, m.GREY) for symbol in old), way, 4)
        after = d.flowing((d.chip(symbol, m.GREY, symbol == step.token) for symbol in new), way, 4)
        rows.append([d.text(str(count)), before, d.RIGHT if old != new else d.Drawing(), after])
    merge, changed = f"{' '.join(step.pair)} → {step.token}", len(step.after.keys() - step.before)
    table = d.table(["count", "before", "", "after"], rows, right=[0])
    drawing = d.below(d.text(merge, 24, bold=True, mono=True), table)
    words = ", ".join(" ".join(word) for word in step.after)
    return d.Diagram(drawing, f"The merge {merge} changes {changed} words, and gives {words}.")


def cuts(rows: Mapping[str, Sequence[str]]) -> d.Diagram:
    """Several cuts of one text, with each token as wide as the characters that it covers."""
    lines = []
    for name, row in rows.items():
        colours = [m.RED if t == UNK.name else COLOURS[i % len(COLOURS)] for i, t in enumerate(row)]
        boxes = d.spans(((written(t), len(t)) for t in row), 32, colours, direction_of(row))
        lines.append([d.title(name), d.text(str(len(row))), boxes])
    alt = " ".join(f"{name}: {' '.join(map(written, row))}." for name, row in rows.items())
    return d.Diagram(d.table(["", "tokens", ""], lines, right=[0, 1]), alt)
