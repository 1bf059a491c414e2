"""GPT-2's pattern without a loop: compare every character with its neighbours, all at once.

NumPy works on whole arrays. If `kinds` has a number for each character, then `kinds[1:]` and
`kinds[:-1]` line each up with the one before, and `kinds[1:] != kinds[:-1]` finds every change.

We cut only where the pattern is sure to. What lies between two cuts is a *fragment*: nearly always
one piece, but more where there is an apostrophe or a character that is not in ASCII.
"""

import string

import numpy as np
from numpy.typing import NDArray

BEYOND_ASCII = 128  # the one code for all such characters

# Each character's kind. The last three, from LETTER on, are the *visible* ones.
UNKNOWN, BREAK, SPACE, LETTER, DIGIT, SYMBOL = range(6)
MEMBERS = {
    BREAK: "\n\r\t",
    SPACE: " ",
    LETTER: string.ascii_letters,
    DIGIT: string.digits,
    SYMBOL: string.punctuation,
}
_KIND_OF = {ord(char): kind for kind, members in MEMBERS.items() for char in members}
KINDS = bytes(_KIND_OF.get(code, UNKNOWN) for code in range(256))


def ascii_codes(text: str) -> bytes:
    r"""One byte for each character, so that a position means the same in both.

    >>> ascii_codes("a 茶")
    b'a \x80'
    """
    if text.isascii():
        return text.encode("ascii")
    code_points = np.frombuffer(text.encode("utf-32-le"), "<u4")  # four bytes for each character
    return code_points.clip(max=BEYOND_ASCII).astype(np.uint8).tobytes()


# As in `chunks.py`, a cut is safe if no match reaches across it, or depends on what lies beyond it.
#
#   1. After a visible character, before one of another kind, if we know its kind ("é" is a letter,
#      but UNKNOWN to us). Within a match, no other kind follows a visible character, except in 's
#      or 'll, so this rule never cuts after an apostrophe. The pattern looks ahead only after
#      whitespace, so not from here.
#   2. Before the last character of a run of whitespace, if a visible one comes next. The rest of
#      the run, if any, is one match of `\s+(?!\S)`, and is so too at the end of a fragment.
#   3. After that last character too, unless it is a space. Only a space can begin a word, so a
#      line break is a match by itself.
#
# The pattern never looks behind, so what follows a cut is split as if the text began there.


def fragment_edges(codes: bytes) -> NDArray[np.intp]:
    r"""Where each fragment starts, and where the last one ends.

    >>> from itertools import pairwise
    >>> text = "It's 12,  thé?\n\nNo."
    >>> [text[start:end] for start, end in pairwise(fragment_edges(ascii_codes(text)))]
    ['It', "'s", ' 12', ',', ' ', ' thé?', '\n', '\n', 'No', '.']
    """
    kinds = np.frombuffer(codes.translate(KINDS), np.uint8)  # KINDS[code] for each code
    now, before = kinds[1:], kinds[:-1]
    visible_now, visible_before = now >= LETTER, before >= LETTER
    no_apostrophe_before = np.frombuffer(codes, np.uint8)[:-1] != ord("'")

    rule_1 = visible_before & (now != before) & (now != UNKNOWN) & no_apostrophe_before
    rule_2 = visible_now & ((before == SPACE) | (before == BREAK))  # `|` is `or` for each item
    rule_3 = visible_now & (before == BREAK)

    cut = np.zeros(len(codes) + 1, bool)  # cut[i] is for the gap in front of character i
    cut[1:-1] = rule_1 | rule_3  # in front of `now`
    cut[:-2] |= rule_2  # in front of `before`
    cut[0] = cut[-1] = True
    return np.flatnonzero(cut)
