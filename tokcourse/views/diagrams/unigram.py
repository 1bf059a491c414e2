"""Unigram: a word's lattice as a graph, and Viterbi filling it in from the left."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from math import exp, log

from tokcourse.models.lattice import find_edges, viterbi
from tokcourse.views import drawing as d
from tokcourse.views import markup as m

Probs = Mapping[str, float]
Span = tuple[int, int]
Edge = tuple[str, float, bool]  # its label, how far it bows up or else down, whether it is heavy


def _spans(word: str, probs: Probs) -> list[Span]:
    return [(start, end) for start, end, _ in find_edges(word, probs)]


def _best(word: str, probs: Probs) -> tuple[list[str], float]:
    log_probs = {token: log(p) for token, p in probs.items()}
    cut, log_prob = viterbi(word, find_edges(word, log_probs))
    return cut, exp(log_prob)


def _graph(nodes: Sequence[d.Drawing], step: float, edges: Mapping[Span, Edge]) -> d.Drawing:
    """Nodes in a row, and a labelled arrow for each edge."""
    top = max(rise for _, rise, _ in edges.values()) + 26
    drawing = d.placed(*((i * step, top, node) for i, node in enumerate(nodes)))
    for (start, end), (words, rise, heavy) in edges.items():
        across, down = (0.5, rise < 0) if rise else (1, 0.5)
        x, y = d.at(drawing, nodes[start], across, down)
        to_x, _ = d.at(drawing, nodes[end], 1 - across, down)
        arrow = d.arrow((x, y), (to_x, y), m.ORANGE if heavy else d.DARK)
        bowed = d.Drawing(shapes=(replace(arrow, bend=2 * rise / (to_x - x)),))
        label = d.text(words, 18, heavy, mono=True)
        place = (x + to_x - label.width) / 2, y - rise + (4 if rise < 0 else -label.height - 3)
        drawing = d.placed((0, 0, drawing), (0, 0, bowed), (*place, label))
    return drawing


def _node(words: str, width: float, marked: bool = False) -> d.Drawing:
    inside = d.padded(d.text(words or " ", 18, bold=True), width)
    return d.framed(inside, m.ORANGE if marked else m.GREY, marked, margin=5)


def lattice(word: str, probs: Probs) -> d.Diagram:
    """Each token that fits the word as an arrow between two nodes, with the best path heavy."""
    cut, chance = _best(word, probs)
    path = set(pairwise(accumulate(map(len, cut), initial=0)))
    rises: dict[Span, float] = {}
    for start, end in _spans(word, probs):
        crosses = any(a < start < b < end for (a, b), rise in rises.items() if rise > 0)
        rises[start, end] = (end - start - 1) * (-58 if crosses else 58)
    labels = {(a, b): f"{word[a:b]} {probs[word[a:b]]:g}" for a, b in rises}
    nodes = [_node(str(i), 24) for i in range(len(word) + 1)]
    arrows = {span: (labels[span], rise, span in path) for span, rise in rises.items()}
    drawing = _graph(nodes, min(156, 860 / len(word)), arrows)
    product = " × ".join(f"{probs[token]:g}" for token in cut) + f" = {chance:g}"
    caption = d.beside("the best path", d.chips(cut, mark=cut), d.title(product))
    edges = "; ".join(f"{label}, from {a} to {b}" for (a, b), label in labels.items())
    alt = f"The lattice of {word} has the nodes 0 to {len(word)}, and these edges: {edges}. "
    alt += f"The best path is {' '.join(cut)}, with {product}."
    return d.Diagram(d.below(drawing, caption, gap=18), alt)


def filling_in(word: str, probs: Probs) -> d.Diagram:
    """Viterbi, a row for each node: the edges that end there make offers, and the best is kept."""
    best = [_best(word[:end], probs) for end in range(len(word) + 1)]
    rows, said = [], []
    for end in range(1, len(word) + 1):
        edges, offers = {}, []
        for start in (a for a, b in _spans(word, probs) if b == end):
            token, (path, so_far) = word[start:end], best[start]
            kept = token == best[end][0][-1]
            edges[start, end] = token, 42.0 * (end - start - 1), kept
            product = f"{so_far:g} × {probs[token]:g} = {so_far * probs[token]:g}"
            chips = d.beside(*(d.chip(t, m.GREY, kept) for t in [*path, token]), gap=3)
            verdict = d.label(product + ", kept" * kept, bold=kept)
            offers.append([d.padded(chips, 30 * len(word), align=1), verdict])
            said.append(f"Node {end} is offered {token}, with {product}{', and keeps it' * kept}.")
        nodes = [_node(f"{p:g}" * (i <= end), 50, i == end) for i, (_, p) in enumerate(best)]
        rows.append(d.beside(_graph(nodes, 100, edges), d.grid(offers, (10, 3), [1, 0]), align=1))
    rule = d.box(max(row.width for row in rows), 1.5, m.GREY)
    titles = d.beside(*(d.padded(f"node {i}", 60) for i in range(len(best))), gap=40)
    drawing = d.below(titles, *(part for row in rows for part in (rule, row)), gap=12, align=0)
    return d.Diagram(drawing, f"Viterbi on {word}. Node 0 starts with 1. " + " ".join(said))
