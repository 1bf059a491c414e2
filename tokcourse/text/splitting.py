"""Cutting text into words, characters, or the pieces of any pattern."""

from collections.abc import Iterator

from tokcourse.arguments import require_text
from tokcourse.text.patterns import PATTERNS, compile_pattern, matcher


def split_pattern(text: str, pattern: str) -> list[str]:
    """Cut `text` at both ends of every match. Nothing is lost: the pieces join up to `text`.

    >>> split_pattern("It's 12!", "gpt2")
    ['It', "'s", ' 12', '!']
    >>> split_pattern("bench-mark", "[-]")
    ['bench', '-', 'mark']
    """
    compiled = compile_pattern(require_text(pattern, "pattern"))
    if compiled.pattern in PATTERNS.values():  # these match every character, so they leave no gaps
        return matcher(pattern).findall(require_text(text))
    return list(split_lazily(require_text(text), pattern))


def split_lazily(text: str, pattern: str) -> Iterator[str]:
    """The pieces of `split_pattern` one at a time, for a text too long to hold them all."""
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
