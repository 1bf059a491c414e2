"""A shortcut around the pattern: cut at spaces first, and split each distinct chunk only once.

Ten million characters of speeches hold 1.7 million chunks, such as "people,", but only 67,000
different ones. Cutting at spaces is much quicker than running a pattern.
"""

import re
from collections.abc import Iterator

from tokcourse.text.patterns import PATTERNS

# A cut goes before each space (U+0020) that follows a character other than whitespace. Splitting
# chunk by chunk gives the same pieces as splitting the whole text if:
#
#   1. no match reaches across a cut, and
#   2. no match depends on what lies beyond a cut.
#
# For 1, a match would have to hold something other than whitespace and then a space.
#
#   gpt2          An alternative is all whitespace, or else it takes whitespace only as its first
#                 character, by ` ?`.
#   cl100k        The same, except that `[^\r\n\p{L}\p{N}]?+` may take the first character too, and
#                 that symbols may be followed by `[\r\n]*+`, which takes no space.
#   o200k         As cl100k, with `[\r\n/]*` after symbols. Marks and endings hold no whitespace.
#   spaced_words  ` ?\S+` takes a space only as its first character, and `\s` is one character.
#   code_points   Every match is one character.
#
# For 2, none of them looks behind. They look ahead only by `(?!\S)` and `$`, straight after
# whitespace, and no chunk but the last ends in whitespace, so what they see is in the same chunk.
#
# "words" and "graphemes" break 1: `\X` joins a prefix such as U+0600 to the space after it.
CHUNKABLE = {PATTERNS[name] for name in ("gpt2", "cl100k", "o200k", "spaced_words", "code_points")}

# Many distinct chunks are only a known word with a comma or a full stop after it. Two of the
# patterns allow a cut there too, after a letter from a to z. In gpt2 and cl100k, only a letter can
# follow a letter within a match, which gives 1, and the chunk ends in a letter, which keeps 2. What
# is left is mostly a space and letters, and that is one match of their alternative for letters.
WORDS_ARE_PIECES = {PATTERNS["gpt2"], PATTERNS["cl100k"]}

SHORT_TEXT = 1_000  # characters; cutting off punctuation doesn't pay in a shorter text
BLOCK = 20_000  # characters to cut up at a time, so that a huge text never becomes a huge list

# `re` is quicker than `regex` here. It takes a few more characters for whitespace, which only
# means fewer cuts.
CUT = re.compile(r" (?<=\S )")
OTHER_SPACE = re.compile(r" (?<!\S )")
AFTER_A_WORD = {",": re.compile(r",(?<=[a-z],)"), ".": re.compile(r"\.(?<=[a-z]\.)")}

# `str.split` is the quickest way to cut, and it drops the space at each cut. So chunks are kept
# without it. A text's first chunk had none to drop, and carries this mark to say so. So does
# punctuation that is cut off a word. The mark is a lone surrogate, which a standardized text never
# holds.
FIRST = "\ud800"


def chunk_batches(text: str, cut_punctuation: bool = False) -> Iterator[list[str]]:
    r"""The chunks of a text, a block at a time. `cut_punctuation` is for `WORDS_ARE_PIECES` only.

    >>> [text_of(chunk) for batch in chunk_batches("Tea, then\n  more  tea") for chunk in batch]
    ['Tea,', ' then\n  more', '  tea']
    """
    start = 0
    while start <= len(text):
        cut = CUT.search(text, start + BLOCK)
        end = cut.start() if cut else len(text)
        block = text[start:end]
        if OTHER_SPACE.search(block):
            chunks = CUT.split(block)
        else:
            if cut_punctuation and len(text) >= SHORT_TEXT:
                for sign, pattern in AFTER_A_WORD.items():
                    block = pattern.sub(" " + FIRST + sign, block)
            chunks = block.split(" ")
        if start == 0:
            chunks[0] = FIRST + chunks[0]
        yield chunks
        start = end + 1


def text_of(chunk: str) -> str:
    """A chunk as it stood in the text."""
    return chunk[1:] if chunk[:1] == FIRST else " " + chunk


def chunk_of(text: str) -> str:
    """The reverse of `text_of`."""
    return text[1:] if text[:1] == " " else FIRST + text
