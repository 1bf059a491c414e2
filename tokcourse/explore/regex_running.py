"""Running a pattern that a learner typed, safely, and finding out what matched where."""

from itertools import accumulate, pairwise
from math import prod

import regex

from tokcourse.explore.regex_html import Piece
from tokcourse.models.byte_bpe import from_stand_ins, to_stand_ins
from tokcourse.text.patterns import ALTERNATIVES
from tokcourse.text.splitting import split_characters

TIMEOUT = 0.5  # seconds
MOST_COPIES = 50_000
# One unit of a pattern's syntax: an escape, a whole [set], or any other character.
SYNTAX = regex.compile(r"\\.|\[\^?\]?(?:\\.|\[:\w+:\]|[^]\\])*+\]|.", regex.DOTALL)
NAMES = {part: name for parts in ALTERNATIVES.values() for name, part in parts.items()}


def alternatives_of(pattern: str) -> list[str]:
    r"""A pattern, cut at each | that is not escaped, in brackets, or in a part that has a name.

    >>> alternatives_of(r"a(b|c)|[|]|'s|'t|'re|'ve|'m|'ll|'d")
    ['a(b|c)', '[|]', "'s|'t|'re|'ve|'m|'ll|'d"]
    """
    alternatives, depth, start = [], 0, 0
    for unit in SYNTAX.finditer(pattern):
        depth += _nesting(unit[0])
        so_far, rest = pattern[start : unit.start()], pattern[start:] + "|"
        named = any(len(part) > len(so_far) and rest.startswith(part + "|") for part in NAMES)
        if unit[0] == "|" and depth == 0 and not named:
            alternatives.append(so_far)
            start = unit.end()
    return [*alternatives, pattern[start:]]


def _nesting(unit: str) -> int:
    return (unit == "(") - (unit == ")")


def cut(text: str, pattern: str, stand_ins: bool) -> tuple[list[Piece], list[str]]:
    """The pieces of `text`, or of its bytes' stand-ins, and the alternatives that they number."""
    subject = to_stand_ins(text.encode("utf-8")) if stand_ins else text
    compiled = _compile(pattern)
    try:
        spans = [match.span() for match in compiled.finditer(subject, timeout=TIMEOUT)]
        alternatives, numbers = _attribute(compiled, subject, spans)
    except (TimeoutError, MemoryError):
        raise ValueError(
            "This pattern ran away, so it was stopped. A repeat inside a repeat, as in (a+)+, "
            "can have billions of ways to match. Try a simpler one."
        ) from None

    def borders(units: list[str]) -> set[int]:
        return {0, *accumulate(len(unit.encode("utf-8")) for unit in units)}

    characters, graphemes = borders(list(text)), borders(split_characters(text))
    pieces, offset = [], 0
    for start, end in pairwise(sorted({0, len(subject), *(i for span in spans for i in span)})):
        piece = subject[start:end]
        data = from_stand_ins(piece) if stand_ins else piece.encode("utf-8")
        inside = (
            None if offset in graphemes else "grapheme" if offset in characters else "character"
        )
        pieces.append(Piece(piece, data, numbers.get((start, end)), inside))
        offset += len(data)
    return pieces, alternatives


def _compile(pattern: str) -> regex.Pattern[str]:
    # Compiling has no timeout. It writes out a{1000} in full, and doubles each repeated bracket.
    copies = prod(int(n) or 1 for n in regex.findall(r"\{([0-9]+)[,}]", pattern))
    depth = max(accumulate(map(_nesting, SYNTAX.findall(pattern)), initial=0))
    if copies * 2**depth > MOST_COPIES:
        raise ValueError(
            "This pattern is too big to try. Use smaller numbers in {braces}, or fewer brackets "
            "inside brackets."
        )
    try:
        return regex.compile(pattern)
    except Exception as error:  # some slips raise KeyError, say, and not regex.error
        raise ValueError(f"This is not a valid regular expression: {error}.") from None


def _attribute(
    compiled: regex.Pattern[str], subject: str, spans: list[tuple[int, int]]
) -> tuple[list[str], dict[tuple[int, int], int]]:
    """The pattern's alternatives, and for each match the number of the first that makes it.

    If they don't work apart, as when one refers to a group in another, they count as one.
    """
    alternatives = alternatives_of(compiled.pattern)
    whole = [compiled.pattern], dict.fromkeys(spans, 1)
    try:
        apart = [regex.compile(alternative, compiled.flags) for alternative in alternatives]
    except regex.error:
        return whole
    numbers = {}
    for span in spans:
        for number, alternative in enumerate(apart, start=1):
            match = alternative.match(subject, span[0], timeout=TIMEOUT)
            if match and match.span() == span:
                numbers[span] = number
                break
        else:
            return whole
    return alternatives, numbers
