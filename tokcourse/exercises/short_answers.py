"""Reading the answer to a question in whatever form it was typed, and saying how it is off.

An answer is read in one way, which depends on the kind of value that is expected. No second way is
tried, so a wrong answer gets no second chance to look right.
"""

import ast
import re
from collections.abc import Collection, Mapping, Set
from contextlib import suppress
from fractions import Fraction
from numbers import Number, Real
from typing import Any

from tokcourse.exercises.comparing import no_id, same
from tokcourse.views.tokens import SIGNS

SEVERAL = (list, tuple, Set)
CHIPS = str.maketrans({sign: char for char, sign in SIGNS.items()})
STAND_INS = str.maketrans("Ġ▁Ċ", "  \n")


def read_as(expected: Any, answer: Any) -> Any:
    """The answer as the kind of value that `expected` is, or unchanged if it can't be read so.

    >>> read_as(["low", " er"], "low, ␣er"), read_as([0, 2], ("0", 2.0)), read_as(0.5, "50%")
    (['low', ' er'], [0, 2], 0.5)
    """
    answer = answer.tolist() if hasattr(answer, "tolist") else answer  # NumPy
    with suppress(ValueError, SyntaxError, TypeError, ArithmeticError):
        if isinstance(expected, bytes):
            # For `b"ab"`, the string "ab" may be hexadecimal, or may only lack its `b`.
            return answer if expected.isascii() and isinstance(answer, str) else _bytes(answer)
        if isinstance(expected, SEVERAL):
            return _several(list(expected), answer)
        if isinstance(answer, SEVERAL) and len(answer) == 1:
            return read_as(expected, *answer)
        if isinstance(expected, str):
            return _text(answer)
        if isinstance(expected, Real) and not isinstance(expected, bool):
            return _number(answer)
    return answer


def _number(answer: Any) -> int | float:
    if isinstance(answer, bool) or not isinstance(answer, str | Number):
        raise TypeError
    text = str(answer).replace("−", "-").replace(" ", "")
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", text):
        text = text.replace(",", "")
    value = float(Fraction(text) if "/" in text else text.removesuffix("%"))
    value /= 100 if text.endswith("%") else 1
    return int(value) if value == int(value) else value


def _text(answer: Any) -> Any:
    if isinstance(answer, list | tuple) and all(answer):  # a pair is written with a space
        answer = " ".join(answer)
    answer = answer.decode() if isinstance(answer, bytes) else answer
    return answer.translate(CHIPS) if isinstance(answer, str) else answer


def _bytes(answer: Any) -> Any:
    if isinstance(answer, str):
        answer = re.findall(r"[^\s,\[\]]+", answer)
    data = b""
    for item in answer if isinstance(answer, list | tuple) else [answer]:
        if isinstance(item, str) and re.fullmatch(r"(0b)?([01]{8})+", item):
            item = int(item, 2).to_bytes(len(item) // 8)
        elif isinstance(item, str) and re.fullmatch(r"(?i)(0x)?([0-9a-f]{2})+", item):
            item = bytes.fromhex(item.lower().removeprefix("0x"))
        elif isinstance(item, str):
            item = int(item, 0)
        data += item if isinstance(item, bytes | bytearray) else bytes([item])
    return data


def _several(expected: list[Any], answer: Any) -> Any:
    texts = [item for item in expected if isinstance(item, str)]
    if isinstance(answer, str):
        answer = _parts(answer, texts)
    if isinstance(answer, list) and len(answer) == 1 < len(expected):
        answer = answer[0] if isinstance(answer[0], SEVERAL) else answer  # brackets to spare
    if isinstance(answer, str | Mapping) or not isinstance(answer, Collection) or not expected:
        return answer
    items = [read_as(expected[i % len(expected)], item) for i, item in enumerate(answer)]
    # Only in a row of tokens is `Ġ` another way to write a space. A question that asks for one
    # text, or that has such signs in its own answer, may be asking what they stand for.
    if all(text == text.translate(STAND_INS) for text in texts):
        items = [item.translate(STAND_INS) if isinstance(item, str) else item for item in items]
    return set(items) if isinstance(answer, set | frozenset) else items


def _parts(answer: str, texts: list[str]) -> Any:
    """A list that was typed as one string. What a right item holds can't be what separates them."""
    with suppress(ValueError, SyntaxError):
        if isinstance(written := ast.literal_eval(answer), SEVERAL):
            return written
    if any(text != text.strip() or not text for text in texts) and not set(answer) & set("␣Ġ▁"):
        return answer  # nobody can tell which of its spaces belong to a token
    for separator in (",", "|", ";"):
        if separator in answer and separator not in "".join(texts):
            # In `a , b` the comma may be meant as a token, so the space before it stays.
            return re.split(
                r",\s*" if separator == "," else rf"\s*[{separator}]\s*", answer.strip()
            )
    return answer.split()


def is_same(value: Any, answer: Any, tolerance: float) -> bool:
    """Stricter than for a function's result: `True` is not 1, and not every string is `True`."""
    alike = isinstance(value, bool) == isinstance(answer, bool)
    return alike and same(value, answer, tolerance) and no_id(value, answer) is None


def how_it_is_off(expected: Any, answer: Any, tolerance: float) -> str:
    """Something true and useful about a wrong answer that doesn't give the right one away."""
    if isinstance(expected, (*SEVERAL, bytes)):
        return _about_items(expected, answer, tolerance)
    if _kind(answer) != _kind(expected):
        return f"The answer should be {_kind(expected)}."
    if isinstance(expected, str):
        alike = [a == b for a, b in zip(expected, answer, strict=False)]
        return f"The first difference is at character {[*alike, False].index(False) + 1}."
    if _kind(expected) == "a number":
        return f"Your number is too {'small' if answer < expected else 'large'}."
    return "That is not it."


def _about_items(expected: Any, answer: Any, tolerance: float) -> str:
    if isinstance(answer, Set) and not isinstance(expected, Set):
        return "The order matters, and a set has none. Give a list, in square brackets."
    if isinstance(answer, Mapping) and same(expected, list(answer.values()), tolerance):
        return "Those are the right values. Give just them, as a list, in square brackets."
    if not isinstance(answer, (*SEVERAL, bytes)):
        return "The answer has several parts: give them as a list, in square brackets."
    if len(answer) != len(expected):
        return f"Your list has {len(answer)} item(s), which is not the right number."
    for place, (right, item) in enumerate(zip(expected, answer, strict=True), 1):
        if _kind(item) != _kind(right):
            return f"Item {place} of your list should be {_kind(right)}."
        if isinstance(item, str) and " " in item.strip() and " " not in right.strip():
            return f"Item {place} of your list should be one string, with no space inside it."
        if not isinstance(expected, Set) and not same(right, item, tolerance):
            return f"Look again at item {place} of your list, counting from 1: the first to differ."
    return "You have the right number of items, but not all of them belong."


def _kind(value: Any) -> str:
    kinds: dict[Any, str] = {
        bool: "`True` or `False`",
        Real: "a number",
        str: "a string",
        bytes: '`bytes`, such as `b"a"`',
        SEVERAL: "a list",
        Mapping: "a dict",
    }
    return next((name for kind, name in kinds.items() if isinstance(value, kind)), "")
