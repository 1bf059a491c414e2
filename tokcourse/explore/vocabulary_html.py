"""How much of a text a word vocabulary covers, and what it loses."""

from collections.abc import Container, Mapping, Sequence

from tokcourse.explore.curves import curve
from tokcourse.explore.panels import aside, bold, counted, first_chips, the_rest
from tokcourse.models.vocabulary import UNK
from tokcourse.views import markup as m
from tokcourse.views.direction import direction_of
from tokcourse.views.markup import Html
from tokcourse.views.tokens import Token, chip, chips, visible

MOST_LOSSES, LAST_WORDS = 6, 4


def headline(size: int, covered: float) -> Html:
    kept = f"A vocabulary of {size:,} (UNK and {counted(size - 1, 'word')}) covers "
    return m.note(kept, bold(f"{covered:.1%}"), " of the tokens in the held-out text.")


def sentence(words: Sequence[str], ids: Sequence[int], lost: Container[str]) -> Html:
    """Each word over its id, or else UNK over the word that it replaced."""
    tokens = [UNK if word in lost else word for word in words]
    labels = [visible(word) if word in lost else i for word, i in zip(words, ids, strict=True)]
    title = f"Your sentence: {tokens.count(UNK):,} UNK in {counted(len(tokens), 'token')}"
    return m.join([m.heading(title), first_chips(tokens, labels, direction_of(words))])


def growth(sizes: Sequence[int], coverage: Sequence[float], at: int, kept: Sequence[Token]) -> Html:
    """Coverage against size, as far as the size `at`, and the last of the words `kept` there."""
    x = (f"{sizes[0]:,}", "vocabulary size (log scale)", f"{sizes[-1]:,}")
    last = [aside("The last words to get in:"), chips(kept[-LAST_WORDS:])] if kept else []
    return m.join([curve(coverage, at, 1, ("0%", "100%"), x), *last])


def losses(lost: Mapping[str, int | None]) -> Html:
    """Each lost word, with the size of vocabulary that would hold it, if any would."""
    if not lost:
        return m.paragraph("None: every word has an id of its own.")
    rows = (
        [chip(word), f"needs size {size:,}" if size else "not in the corpus"]
        for word, size in list(lost.items())[:MOST_LOSSES]
    )
    return m.join([m.table(rows), the_rest(len(lost), MOST_LOSSES)])
