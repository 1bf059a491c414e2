"""A shortcut around the pattern: cut at spaces first, and split each distinct chunk only once.

Ten million characters of speeches hold 1.7 million chunks, such as "people,", but only 67,000
different ones. Cutting at spaces is much quicker than running a pattern.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

from tokcourse.text.patterns import PATTERNS, compile_pattern, matcher
from tokcourse.text.splitting import split_lazily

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
# The other named patterns break 1: `\X` joins a prefix such as U+0600 to the space after it.
CHUNKABLE = {PATTERNS[name] for name in ("gpt2", "cl100k", "o200k", "spaced_words", "code_points")}

# Many distinct chunks are only a known word with a comma or a full stop after it. Two of the
# patterns allow a cut there too, after a letter from a to z. In gpt2 and cl100k, only a letter can
# follow a letter within a match, which gives 1, and the chunk ends in a letter, which keeps 2. What
# is left is mostly a space and letters, and that is one match of their alternative for letters,
# since whatever `str.isalpha` takes for a letter is in `\p{L}`.
WORDS_ARE_PIECES = {PATTERNS["gpt2"], PATTERNS["cl100k"]}

SHORT_TEXT = 1_000  # characters; cutting off punctuation doesn't pay in a shorter text
BLOCK = 20_000  # characters to cut up at a time, so that a huge text never becomes a huge list
LONG_TEXT = 200_000  # characters; the pieces of a longer one are made as they are needed
BATCH = 2_000  # pieces

# GPT-2's pattern for text that is all ASCII, which Python's own `re` runs three times as fast.
ASCII_GPT2 = re.compile(
    PATTERNS["gpt2"]
    .replace(r"\p{L}\p{N}]", "a-zA-Z0-9]")
    .replace(r"\p{L}", "[a-zA-Z]")
    .replace(r"\p{N}", "[0-9]"),
    re.ASCII,
)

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


@dataclass(frozen=True)
class Chunker:
    """A way to split text into pieces, and what the proofs above allow for it."""

    split: Callable[[str], Iterable[str]]
    chunkable: bool = False  # does splitting chunk by chunk give the same pieces?
    words_are_pieces: bool = False  # is a space and a run of letters always one piece?
    splits_as_gpt2: bool = False  # are the pieces exactly the matches of GPT-2's pattern?

    def batches(self, text: str) -> Iterator[list[str]]:
        """A text, some thousands of chunks at a time; or of pieces, if it is not chunkable."""
        if self.chunkable:
            return chunk_batches(text, self.words_are_pieces)
        pieces = iter(self.split(text))
        return iter(lambda: list(islice(pieces, BATCH)), [])

    def split_chunk(self, chunk: str) -> Iterable[str]:
        """The pieces of one chunk. Most chunks are bare words, which need no pattern."""
        if self.words_are_pieces and chunk.isalpha():
            return (" " + chunk,)
        return self.split(text_of(chunk))


def for_pattern(pattern: str | None, keep_spaces: bool) -> Chunker:
    """Splits as a `Pipeline` with these two settings does."""
    if pattern is None:
        return Chunker(_whole) if keep_spaces else Chunker(str.split, chunkable=True)
    expression = compile_pattern(pattern).pattern
    return Chunker(
        partial(_split, matcher(pattern), expression in PATTERNS.values(), keep_spaces),
        chunkable=expression in CHUNKABLE,
        words_are_pieces=keep_spaces and expression in WORDS_ARE_PIECES,
        splits_as_gpt2=keep_spaces and expression == PATTERNS["gpt2"],
    )


def _whole(text: str) -> list[str]:
    return [text] if text else []


def _split(compiled: Any, leaves_no_gaps: bool, keep_spaces: bool, text: str) -> Iterable[str]:
    pieces: Iterable[str]
    if not leaves_no_gaps or len(text) > LONG_TEXT:
        pieces = split_lazily(text, compiled.pattern)
    elif text.isascii() and compiled.pattern == PATTERNS["gpt2"]:
        pieces = ASCII_GPT2.findall(text)
    else:
        pieces = compiled.findall(text)
    return pieces if keep_spaces else filter(None, map(str.strip, pieces))


def for_file(steps: Sequence[Mapping[str, Any]], split: Callable[[str], Iterable[str]]) -> Chunker:
    """For the pre-tokenizers of a tokenizer.json: their entries, and the function that runs them.

    They are chunkable if one of them cuts wherever a chunk ends, since later steps see only its
    pieces. Those that drop whitespace do, and so does GPT-2's pattern. Its prefix space changes
    nothing, as every chunk but the first starts with a space. Digits may come before it, because
    that looks no further than the two characters beside a cut.
    """
    first = next((step for step in steps if step["type"] != "Digits"), {"type": None})
    if first["type"] == "ByteLevel":
        return Chunker(split, chunkable=bool(first.get("use_regex", True)))
    return Chunker(split, first["type"] in ("BertPreTokenizer", "Whitespace", "WhitespaceSplit"))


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
