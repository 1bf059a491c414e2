"""Finding where English sentences end, with a small decision tree."""

from itertools import pairwise

import regex

from tokcourse.arguments import require_text

OPENERS = "\"'“‘(["
CLOSERS = "\"'”’)]"
# Stops and closing marks that stand alone, as in "Wait . . .", belong to the word before them.
WORD = regex.compile(r"""\S+(?:[^\S\n]*+\n?[^\S\n]*+[.?!…,;:”’)\]]++["']*+(?!\S))*""")
# These lead on to something, so a sentence hardly ever ends with one.
TITLES = {"Mr.", "Mrs.", "Ms.", "Dr.", "Prof.", "St.", "Gen.", "e.g.", "i.e.", "vs."}


def ends_sentence(word: str, following: str) -> bool:
    """Is there a sentence boundary between two neighbouring whitespace-separated words?"""
    word = word.lstrip(OPENERS).rstrip(CLOSERS + " ")
    first = following.lstrip(OPENERS)[:1]
    if not word.endswith((".", "?", "!")):
        return False
    if word in TITLES:
        return False
    if regex.fullmatch(r"\p{Lu}\.", word):  # an initial
        return False
    if first.isdigit():  # No. 5, Jan. 12
        return False
    return not first.islower()


def split_sentences(text: str) -> list[str]:
    """The sentences of an English text. A blank line always ends one.

    An abbreviation that isn't in `TITLES` is taken for an ending when a capital follows. A sentence
    that ends in one capital ("vitamin C.") is joined to the next, and one that starts with a digit
    to the one before.

    >>> split_sentences('Dr. Snow paid $3.50. "Why?" she asked.')
    ['Dr. Snow paid $3.50.', '"Why?" she asked.']
    """
    words = list(WORD.finditer(require_text(text)))
    sentences, start = [], len(text) - len(text.lstrip())
    for word, following in pairwise(words):
        blank_line = text.count("\n", word.end(), following.start()) > 1
        only_stops = word.start() <= start and not word[0].strip(OPENERS + ".?! ")
        if blank_line or (ends_sentence(word[0], following[0].lstrip(".")) and not only_stops):
            sentences.append(text[start : word.end()].strip())
            start = following.start()
    return [*sentences, text[start:].strip()] if words else []
