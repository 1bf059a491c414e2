"""Running a pattern that a learner typed, safely, and finding out what matched where."""

from dataclasses import dataclass
from itertools import accumulate, pairwise

import regex

from tokcourse.models.byte_bpe import from_stand_ins, to_stand_ins
from tokcourse.text.patterns import ALTERNATIVES
from tokcourse.text.splitting import split_characters

TIMEOUT = 0.5  # seconds
MOST_COPIES = 50_000
LITERAL = r"\\.|\[\^?\]?(?:\\.|\[:\w+:\]|[^]\\])*+\]"  # an escape, or a whole [set]
# One unit of a pattern's syntax: one of those, a (?#comment), a repeat, or any other character.
SYNTAX = regex.compile(
    LITERAL + r"|\(\?#[^)]*\)|(?P<repeat>[*+?]|\{(?P<least>[0-9]*)(?:,[0-9]*)?\})[+?]?|.",
    regex.DOTALL,
)
# Under the flag (?x), whitespace and # comments only lay a pattern out.
VERBOSE = regex.compile(r"\(\?\w*x[\w-]*[:)]")
LAYOUT = regex.compile(rf"({LITERAL}|\(\?#[^)]*\))|\s|#[^\n]*", regex.DOTALL)
NAMES = {part: name for parts in ALTERNATIVES.values() for name, part in parts.items()}


@dataclass(frozen=True)
class Piece:
    text: str  # as the pattern saw it: real characters, or the stand-ins for bytes
    data: bytes
    alternative: int | None  # counted from 1; None for what lies between two matches
    starts_inside: str | None  # "character" or "grapheme", if the cut before it broke one


def without_line_breaks(typed: str) -> str:
    """A pattern from a text box, in which a press of Enter can't be seen and so means nothing."""
    return typed if VERBOSE.search(typed) else typed.replace("\n", "")


def on_one_line(pattern: str) -> str:
    r"""A pattern for a text box, with \n for each line break that it is meant to match."""
    if VERBOSE.search(pattern):
        return pattern
    return regex.sub(r"(\\.)|\\?\n", lambda match: match[1] or r"\n", pattern)


def alternatives_of(pattern: str) -> list[str]:
    r"""A pattern, cut at each | that is not escaped, in brackets, or in a part that has a name.

    >>> alternatives_of(r"a(b|c)|[|]|'s|'t|'re|'ve|'m|'ll|'d")
    ['a(b|c)', '[|]', "'s|'t|'re|'ve|'m|'ll|'d"]
    """
    alternatives, depth, start = [], 0, 0
    for unit in SYNTAX.finditer(pattern):
        depth += (unit[0] == "(") - (unit[0] == ")")
        so_far, rest = pattern[start : unit.start()], pattern[start:] + "|"
        named = any(len(part) > len(so_far) and rest.startswith(part + "|") for part in NAMES)
        if unit[0] == "|" and depth == 0 and not named:
            alternatives.append(so_far)
            start = unit.end()
    return [*alternatives, pattern[start:]]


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


def _copies(pattern: str) -> int:
    """About how many units a pattern compiles to. A repeat is written out, with one to spare.

    >>> _copies("a{9}b{9}"), _copies("(a{9}b){9}")
    (20, 120)
    """
    if VERBOSE.search(pattern):
        pattern = LAYOUT.sub(r"\1", pattern)
    groups = [[0]]  # for each bracket that is open, the sizes of the things in it so far
    for unit in SYNTAX.finditer(pattern):
        if unit[0] == "(":
            groups.append([1])
        elif unit[0] == ")" and len(groups) > 1:
            size = sum(groups.pop())
            groups[-1].append(size)
        elif unit["repeat"]:
            groups[-1][-1] *= 2 if unit["repeat"] == "+" else int(unit["least"] or 0) + 1
        elif not unit[0].startswith("(?#"):
            groups[-1].append(1)
    return sum(map(sum, groups))


def _compile(pattern: str) -> regex.Pattern[str]:
    if _copies(pattern) > MOST_COPIES:  # compiling has no timeout
        raise ValueError(
            "This pattern is too big to try. Use smaller numbers in {braces}, or fewer repeats "
            "inside repeats."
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

    def number_of(span: tuple[int, int]) -> int:
        matches = (each.match(subject, span[0], timeout=TIMEOUT) for each in apart)
        return next((n for n, match in enumerate(matches, 1) if match and match.span() == span), 0)

    numbers = {span: number_of(span) for span in spans}
    return (alternatives, numbers) if all(numbers.values()) else whole
