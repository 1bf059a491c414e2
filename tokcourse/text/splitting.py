"""Cutting text into words, characters, or the pieces of any pattern."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

import regex

from tokcourse.arguments import require_text
from tokcourse.text.patterns import PATTERNS, compile_pattern, matcher

# Every named pattern starts a new piece at a space that follows a visible character, and none
# looks across that place. (But to \X, a prefix such as U+0600 holds on to the space.)
BETWEEN_WORDS = regex.compile(r"(?<=[^\s\p{GCB=Prepend}]) ")
BLOCK = 2_000  # characters

# GPT-2's pattern for text that is all ASCII, which Python's own `re` runs three times as fast.
ASCII_GPT2 = re.compile(
    r"'s|'t|'re|'ve|'m|'ll|'d| ?[a-zA-Z]+| ?\d+| ?[^\sa-zA-Z\d]+|\s+(?!\S)|\s+", re.ASCII
)


def split_pattern(text: str, pattern: str) -> list[str]:
    """Cut `text` at both ends of every match. Nothing is lost: the pieces join up to `text`.

    >>> split_pattern("It's 12!", "gpt2")
    ['It', "'s", ' 12', '!']
    >>> split_pattern("bench-mark", "[-]")
    ['bench', '-', 'mark']
    """
    return list(split_lazily(require_text(text), pattern))


def split_lazily(text: str, pattern: str) -> Iterator[str]:
    """The pieces of `split_pattern` a few at a time, so that a huge text is never a huge list."""
    if compile_pattern(pattern).pattern not in PATTERNS.values():
        return _matches_and_gaps(text, pattern)
    return chain.from_iterable(_matches(block, pattern) for block in blocks(text))


def blocks(text: str) -> Iterator[str]:
    """A text in stretches of about a page, each of which ends where a word does."""
    start = 0
    while cut := BETWEEN_WORDS.search(text, start + BLOCK):
        yield text[start : cut.start()]
        start = cut.start()
    yield text[start:]


def _matches(block: str, pattern: str) -> Iterable[str]:
    """For a named pattern, which matches every character and so leaves no gaps."""
    if len(block) > 100 * BLOCK:  # it has no spaces
        return _matches_and_gaps(block, pattern)
    if pattern == "gpt2" and block.isascii():
        return ASCII_GPT2.findall(block)
    return matcher(pattern).findall(block)


def _matches_and_gaps(text: str, pattern: str) -> Iterator[str]:
    done = 0
    for match in matcher(pattern).finditer(text):
        start, end = match.span()
        if done < start:
            yield text[done:start]
        if start < end:
            yield match[0]
        done = end
    if done < len(text):
        yield text[done:]


def split_words(text: str, keep_spaces: bool = False) -> list[str]:
    """Words, numbers and single punctuation marks; with `keep_spaces`, the whitespace too.

    >>> split_words("It isn't a well-known 3.5%.")
    ['It', "isn't", 'a', 'well-known', '3.5', '%', '.']
    """
    pieces = split_pattern(text, "whole_words")
    return [piece for piece in pieces if keep_spaces or not piece.isspace()]


def split_characters(text: str) -> list[str]:
    """What a reader would call the characters: grapheme clusters.

    >>> [len(character) for character in split_characters("ne\\u0301e")]
    [1, 2, 1]
    """
    return split_pattern(text, "graphemes")
