"""Diagrams of a language model from the outside: what goes in, what comes out, and healing."""

from collections.abc import Sequence
from itertools import cycle, starmap
from typing import TYPE_CHECKING

from tokcourse.models.vocabulary import Special
from tokcourse.views import drawing as d
from tokcourse.views import markup as m
from tokcourse.views.tokens import COLOURS, Token, in_plain_text

if TYPE_CHECKING:  # it needs NumPy
    from tokcourse.smollm import LanguageModel


def _figures(text: str) -> d.Drawing:
    return d.text(text, 18, mono=True)


def _chance(token: Token, probability: float) -> list[d.Drawing]:
    """A token, and its probability in figures and as a bar."""
    # Rounded, since a model's last digits differ between processors.
    bar = d.box(max(90 * round(probability, 2), 1), 14, m.BLUE)
    return [d.chip(token), d.beside(_figures(f"{probability:.2f}"), bar)]


def _listed(tokens: Sequence[Token], probabilities: Sequence[float]) -> str:
    pairs = zip(tokens, probabilities, strict=True)
    return ", ".join(f"{in_plain_text(token)} {p:.2f}" for token, p in pairs)


def closed_box(model: "LanguageModel", text: str) -> d.Diagram:
    """Each id picks a row, the rows go into the layers, and probabilities come out."""
    ids, vocab = model.tokenizer.encode(text), model.tokenizer.vocab
    probabilities = model.probabilities(ids)
    best = (-probabilities).argsort()[:3].tolist()
    tokens, chances = [vocab[i] for i in best], probabilities[best].tolist()

    def row(i: int, colour: str) -> list[d.Drawing]:
        numbers = " ".join(f"{number:5.2f}" for number in model.embeddings[i, :2])
        picked = d.framed(_figures(f"{numbers} …"), m.GREEN, margin=5)
        return [d.chip(vocab[i], colour), d.RIGHT, _figures(str(i)), d.RIGHT, picked, d.RIGHT]

    titles = map(d.title, ["token", "", "id", "", "its row of\nthe table", ""])
    given = d.grid([titles, *map(row, ids, cycle(COLOURS))], (6, 6), align=[1])
    inside = d.beside(d.Drawing(0, 40 * len(ids) - 20), d.title("layers"), gap=0)
    layers = d.below(d.title("closed\nbox"), d.framed(inside, heavy=True), gap=6)
    out = d.below(d.title("next token"), d.grid(map(_chance, tokens, chances), (10, 6), [1, 0]))
    picture = d.beside(given, layers, d.RIGHT, out, gap=6, align=0.6)
    alt = f"The text {text} becomes the ids {', '.join(map(str, ids))}. Each id picks a row of "
    alt += "numbers from a table. The rows go into a closed box of layers, and out come the "
    alt += f"probabilities of the next token: {_listed(tokens, chances)}."
    return d.Diagram(picture, alt)


def healing(prompt: Sequence[str], chances: dict[str, float]) -> d.Diagram:
    """The last token is taken back, and filters the `chances` of what follows the others."""
    *read, last = prompt
    kept = {token: p for token, p in chances.items() if token.startswith(last)}
    total = sum(kept.values())
    shares = [p / total for p in kept.values()]

    def in_line(token: str, p: float) -> d.Drawing:
        chip, figures = _chance(token, p)
        return d.beside(d.padded(chip, max(d.chip(t).width for t in chances), align=1), figures)

    def outcome(token: str, p: float) -> list[d.Part]:
        if token in kept:
            return [in_line(token, p), d.RIGHT, in_line(token, p / total)]
        return [in_line(token, p), "", f"✗ doesn't start with {in_plain_text(last)}"]

    prompted = d.beside(d.chips(read), d.chip(last, marked=True), gap=30)
    first = d.title("1. Take back the last token")
    second = d.title("2. Ask the model what follows the rest")
    third = d.title(f"3. Keep what fits, and divide by {total:.2f}")
    table = d.grid([[second, "", third], *starmap(outcome, chances.items())], align=[0, 0, 0])
    picture = d.below(first, prompted, d.padded(d.DOWN, 120), table, align=0)
    alt = f"The prompt's last token, {in_plain_text(last)}, is taken back. After the rest, "
    alt += f"the model expects {_listed([*chances], [*chances.values()])}. Only the tokens that "
    alt += f"start with it stay, and each is divided by {total:.2f}: {_listed([*kept], shares)}."
    return d.Diagram(picture, alt)


def open_turn(turns: Sequence[tuple[str, str]], answer: str) -> d.Diagram:
    """Messages, each a role and its content, become one text whose last turn is left open."""
    start, end = Special("<|im_start|>"), Special("<|im_end|>")
    rows = [list(map(d.title, ["messages", "", "one text"]))]
    for role, content in turns:
        parts: list[Token] = [start, f"{role}\n{content}", end, "\n"]
        line = d.beside(*map(d.chip, parts), gap=4)
        rows.append([d.framed(f" {role}: {content} ", margin=4), d.RIGHT, line])
    written = d.beside(d.chip(answer, marked=True), d.chip(end, marked=True), gap=4)
    noted = d.below(written, d.title("the model writes this"), gap=6)
    opened = d.beside(d.chip(start), d.chip("assistant\n"), noted, gap=4, align=0)
    picture = d.grid([*rows, ["", "", opened]], (6, 12), align=[1, 0, 0])
    alt = f"Each message ({'; '.join(map(': '.join, turns))}) becomes {start}, its role, a line "
    alt += f"break, its content, {end} and a line break. Then come {start}, assistant and a line "
    alt += f"break. The model writes the rest: {answer}{end}."
    return d.Diagram(picture, alt)
