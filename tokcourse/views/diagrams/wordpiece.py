"""WordPiece: how longest match cuts a word, and what a unigram model makes of a text."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import accumulate
from operator import mul

from tokcourse.models.counting import Corpus, Pair, count_symbols, merge_corpus
from tokcourse.views import drawing as d
from tokcourse.views import markup as m

BAR = 380  # points: the width of all the tries


def _windows(word: str, vocab: Collection[str]) -> Iterator[tuple[int, int, str]]:
    """Each window that longest match tries: its start, its end, and the token looked up."""
    start, end = 0, len(word)
    while start < end:
        token = "##" * bool(start) + word[start:end]
        yield start, end, token
        start, end = (end, len(word)) if token in vocab else (start, end - 1)


def shrinking_window(word: str, vocab: Collection[str]) -> d.Diagram:
    """Longest match, a row for each look-up. The window shrinks until it holds a token."""
    rows, said = [], []
    for start, end, token in _windows(word, vocab):
        fits = token in vocab
        inks = [d.FAINT] * start + [d.INK] * (len(word) - start)
        letters = [d.text(c, colour=ink, mono=True) for c, ink in zip(word, inks, strict=True)]
        shown = d.chip(token, marked=True) if fits else d.text(token, mono=True)
        verdict = "is a token: keep it" if fits else "is not a token: shrink the window"
        if not fits and end == start + 1:
            verdict = "is not a token: the word is UNK"
        rows.append([d.window(letters, start, end, fits), d.RIGHT, shown, d.label(verdict, fits)])
        said.append(f"{token} {verdict}.")
    heading = d.beside("vocabulary", *map(d.chip, sorted(vocab)), gap=8)
    alt = f"A window over the word {word} shrinks from the right until it holds a token, and "
    alt += "then opens again on the rest. " + " ".join(said)
    return d.Diagram(d.below(heading, d.grid(rows, align=[0, 0, 0.5, 0]), gap=24, align=0), alt)


def share_of_a_share(tokens: Sequence[str], counts: Mapping[str, int], tries: int) -> d.Diagram:
    """Why probabilities multiply: each pick leaves a share of the tries that were still right."""
    total = sum(counts.values())
    left = list(accumulate((counts[token] / total for token in tokens), mul, initial=tries))
    rows: list[list[d.Part]] = [["all the tries", d.title(f"{tries:,}"), d.box(BAR, 30, m.BLUE)]]
    for i, token in enumerate(tokens):
        before = d.box(BAR * left[i] / tries, 30, m.GREY, 1)
        bar = d.placed((0, 0, before), (0, 0, d.box(BAR * left[i + 1] / tries, 30, m.BLUE)))
        rows.append(["", d.DOWN, f"× {counts[token]}/{total}, the share that picks {token} next"])
        rows.append([d.chips(tokens[: i + 1]), d.title(f"{left[i + 1]:,.0f}"), bar])
    drawing = d.grid(rows, align=[1, 0.5, 0])
    steps = (f"about {n:,.0f} pick {t}" for t, n in zip(tokens, left[1:], strict=True))
    return d.Diagram(drawing, f"Of {tries:,} tries, {'; of those, '.join(steps)}.")


def merge_in_the_hat(corpus: Corpus[str], pair: Pair[str]) -> d.Diagram:
    """Each symbol's count before a merge and after it, and where the new token's come from."""
    token = pair[0] + pair[1].removeprefix("##")
    before, after = count_symbols(corpus), count_symbols(merge_corpus(corpus, pair, token))
    symbols = list(before)
    symbols.insert(symbols.index(pair[0]) + 1, token)
    old, new = {}, {}
    for symbol in symbols:
        changed = symbol in (*pair, token)
        chip = d.chip(symbol, m.GREY, marked=changed)
        above = d.below(d.label(str(before[symbol]), changed), chip, gap=4)
        old[symbol] = above if before[symbol] else d.Drawing()
        new[symbol] = d.below(chip, d.label(str(after[symbol]), changed), gap=4)
    legend = [f"before:\n{before.total()} symbols", f"after:\n{after.total()} symbols"]
    drawing = d.lanes(legend, ([old[symbol], new[symbol]] for symbol in symbols), gap=80)
    drawing = d.linked(drawing, *([old[s], new[s]] for s in before if after[s]), colour=m.GREY)
    drawing = d.linked(drawing, *([old[symbol], new[token]] for symbol in pair), colour=m.ORANGE)
    changes = (f"{s} goes from {before[s]} to {after[s]}" for s in dict.fromkeys([*pair, token]))
    alt = f"Merging {' and '.join(pair)} changes the counts: {', '.join(changes)}. "
    return d.Diagram(drawing, alt + f"The total goes from {before.total()} to {after.total()}.")
