"""Why a merge is a small job: it changes few pairs, in few words."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from tokcourse.models.counting import merge_word
from tokcourse.views import drawing as d
from tokcourse.views import markup as m

Pair = tuple[str, str]


def changed_pairs(word: str, pair: Pair) -> d.Diagram:
    """A word before and after a merge, with the pairs that it loses and those that it gains."""
    merged = merge_word(tuple(word), pair)
    # Where each symbol starts. A pair survives if neither of its letters was merged.
    starts = list(accumulate(map(len, merged[:-1]), initial=0))
    kept = {start for start, symbol in zip(starts, merged, strict=True) if len(symbol) == 1}
    old = {i: d.chip(char, marked=i not in kept) for i, char in enumerate(word)}
    new = {i: d.chip(s, marked=i not in kept) for i, s in zip(starts, merged, strict=True)}

    def row(
        symbols: Sequence[str], chips: dict[int, d.Drawing], sign: str, colour: str
    ) -> tuple[d.Drawing, list[str]]:
        """Symbols, with a note between each two. And the pairs that are not as they were."""
        parts, changed = [chips[0]], []
        for (i, j), found in zip(pairwise(chips), map(" ".join, pairwise(symbols)), strict=True):
            note = d.label(f"{found}\nstays")
            if not {i, j} <= kept:
                note = d.framed(d.title(f"{found}\n{sign}"), colour, margin=5)
                changed.append(found)
            parts += [note, chips[j]]
        return d.beside(*parts, gap=12), changed

    (before, lost), (after, gained) = row(word, old, "−1", m.RED), row(merged, new, "+1", m.GREEN)
    arrows = ([old[i], new[start]] for start in new.keys() - kept for i in (start, start + 1))
    picture = d.linked(d.lanes(["before", "after"], [[before, after]], gap=44), *arrows)
    alt = f"Merging {' '.join(pair)} turns {' '.join(word)} into {' '.join(merged)}. "
    alt += f"The word loses the pairs {', '.join(lost)}, and gains {', '.join(gained) or 'none'}. "
    return d.Diagram(picture, alt + "Its other pairs stay.")


def index(words: Sequence[str], pair: Pair) -> d.Diagram:
    """Each pair, with an arrow to every word that holds it. The arrows of one `pair` are marked."""
    holders: dict[Pair, list[int]] = {}
    for number, word in enumerate(words):
        for found in dict.fromkeys(pairwise(word)):
            holders.setdefault(found, []).append(number)
    visited = holders.get(pair, [])
    entries = {
        found: d.framed(d.text(" ".join(found), mono=True), m.ORANGE if found == pair else m.GREY)
        for found in holders
    }
    chips = [d.chip(word, marked=n in visited) for n, word in enumerate(words)]
    notes = [
        d.label(f"word {n}\n{'visited' if n in visited else 'not read'}", bold=n in visited)
        for n in range(len(words))
    ]
    top = d.below("the index", d.beside(*entries.values(), gap=30))
    picture = d.below(top, d.grid([chips, notes], (70, 10)), gap=80)
    for found, numbers in holders.items():
        arrows = ([entries[found], chips[n]] for n in numbers)
        picture = d.linked(picture, *arrows, colour=m.ORANGE if found == pair else m.GREY)
    leads = (f"{' '.join(p)} to {' and '.join(words[n] for n in ns)}" for p, ns in holders.items())
    alt = f"An index leads from each pair to the words that hold it: {'; '.join(leads)}. "
    alt += f"To merge {' '.join(pair)}, we visit {len(visited)} of the {len(words)} words."
    return d.Diagram(picture, alt)
