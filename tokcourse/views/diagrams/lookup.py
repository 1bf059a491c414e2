"""From a token to its id, and from the id to a row of the model's table."""

from collections.abc import Sequence
from random import Random

from tokcourse.views import drawing as d
from tokcourse.views import markup as m


def picking_rows(tokens: Sequence[str], vocab: Sequence[str]) -> d.Diagram:
    """Each token finds its id, which picks a row. `vocab` starts with UNK, for all the others."""
    ids = [vocab.index(token) if token in vocab else 0 for token in tokens]
    rng = Random(0)  # a real model's numbers are learned; these only stand for them

    def row(i: int, words: str, width: float) -> d.Drawing:
        colour = m.GREY if i not in ids else m.BLUE if i else m.RED
        text = d.text(words, 18, colour=d.INK if i in ids else d.FAINT, mono=True)
        return d.framed(d.padded(text, width, align=0), colour, heavy=i in ids)

    def numbers() -> str:
        return " ".join(f"{rng.randint(-9, 9) / 10:4}" for _ in range(4)) + " …"

    chips = list(map(d.chip, tokens))
    entries = [row(i, f"{i}  {token}", 130) for i, token in enumerate(vocab)]
    rows = [row(i, numbers(), 0) for i in range(len(vocab))]
    titles = map(d.title, ["tokens", "vocabulary", "the model's table"])
    columns = d.below(*chips, gap=46, align=1), d.below(*entries, gap=5), d.below(*rows, gap=5)
    picture = d.grid([titles, columns], (80, 10))
    for chip, i in zip(chips, ids, strict=True):
        path = [chip, entries[i], rows[i]]
        picture = d.linked(picture, path, colour=d.DARK if i else m.RED, sideways=True)
    steps = ", ".join(f"{token} gets id {i}" for token, i in zip(tokens, ids, strict=True))
    alt = f"Tokens are looked up in a vocabulary of {len(vocab)}: {steps}. Each id picks one row "
    return d.Diagram(picture, alt + "of the model's table, so all unknown tokens share row 0.")
