"""Pre-tokenizers cut a text into pieces. No token ever reaches from one piece into the next.

They give their pieces as these are needed, so that a huge text is never a huge list. A piece may
be empty, and is then dropped.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain

import regex

from tokcourse.formats.huggingface import expressions
from tokcourse.formats.huggingface.expressions import Entry
from tokcourse.models.byte_bpe import STAND_INS, to_stand_ins
from tokcourse.text.splitting import blocks, split_pattern

PreTokenizer = Callable[[str], Iterable[str]]

NOT_SPACE = regex.compile(r"\S+")

# behavior -> does a stretch join the one before it, given which of the two are matches?
JOINS: dict[str, Callable[[bool, bool], bool]] = {
    "Removed": lambda before, this: False,
    "Isolated": lambda before, this: False,
    "MergedWithPrevious": lambda before, this: this and not before,
    "MergedWithNext": lambda before, this: before and not this,
    "Contiguous": lambda before, this: before == this,
}


def cut_at(pattern: expressions.Pattern, behavior: str, invert: bool = False) -> PreTokenizer:
    """Cut at the matches, or with `invert` at what lies between. `behavior` says where they go.

    >>> list(cut_at(regex.compile("-"), "MergedWithNext")("a--b"))
    ['a', '-', '-b']
    """
    joins = JOINS[behavior]

    def cut(text: str) -> Iterator[str]:
        piece, before = "", False
        for stretch, is_match in expressions.stretches(text, pattern):
            this = is_match != invert
            if piece and not joins(before, this):
                yield piece
                piece = ""
            if not (this and behavior == "Removed"):
                piece += stretch
            before = this
        yield piece

    return cut


def matches_of(pattern: expressions.Pattern) -> PreTokenizer:
    """Keep the matches, and drop whatever lies between them."""
    return lambda text: (found[0] for found in pattern.finditer(text))


def split(pattern: Entry, behavior: str, invert: bool) -> PreTokenizer:
    return cut_at(expressions.read_pattern(pattern), behavior, invert)


def punctuation(behavior: str = "Isolated") -> PreTokenizer:
    return cut_at(expressions.PUNCTUATION, behavior)


def bert() -> PreTokenizer:
    words, at_punctuation = matches_of(NOT_SPACE), punctuation()
    return lambda text: chain.from_iterable(map(at_punctuation, words(text)))


def digits(individual_digits: bool) -> PreTokenizer:
    return cut_at(regex.compile(r"\p{N}"), "Isolated" if individual_digits else "Contiguous")


def byte_level(add_prefix_space: bool, use_regex: bool = True, **_: object) -> PreTokenizer:
    """GPT-2's pattern, then its stand-ins for bytes. Its other option is only about offsets."""

    def cut(text: str) -> Iterable[str]:
        if add_prefix_space and not text.startswith(" "):
            text = " " + text
        return in_stand_ins(text, "gpt2") if use_regex else [to_stand_ins(text.encode("utf-8"))]

    return cut


def in_stand_ins(text: str, pattern: str) -> Iterator[str]:
    """The pieces that a named pattern cuts, each in the stand-ins for its bytes."""
    for block in blocks(text):
        # A page in one call, with the byte 255 between its pieces, which UTF-8 never uses.
        data = "\udcff".join(split_pattern(block, pattern)).encode("utf-8", "surrogateescape")
        yield from to_stand_ins(data).split(STAND_INS[255])


def metaspace(
    replacement: str,
    prepend_scheme: str = "always",
    split: bool = True,
    add_prefix_space: bool = True,  # older files have this in place of prepend_scheme,
    str_rep: str = "",  # and this copy of replacement
) -> PreTokenizer:
    """SentencePiece's way: a space becomes a visible mark, which starts a piece."""
    before_each_mark = regex.compile(f"(?={regex.escape(replacement)})")

    def cut(text: str) -> list[str]:
        text = text.replace(" ", replacement)
        if add_prefix_space and prepend_scheme != "never" and not text.startswith(replacement):
            text = replacement + text
        return before_each_mark.split(text) if split else [text]

    return cut


PRE_TOKENIZERS: dict[str, Callable[..., PreTokenizer]] = {
    "BertPreTokenizer": bert,
    "ByteLevel": byte_level,
    "Digits": digits,
    "Metaspace": metaspace,
    "Punctuation": punctuation,
    "Split": split,
    "Whitespace": lambda: matches_of(regex.compile(r"\w+|[^\w\s]+")),
    "WhitespaceSplit": lambda: matches_of(NOT_SPACE),
}
