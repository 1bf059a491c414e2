"""Normalizers rewrite a text before it is cut. It is the library's word for standardizing."""

import base64
from collections.abc import Callable
from functools import partial

import regex

from tokcourse.formats.huggingface import expressions
from tokcourse.formats.huggingface.expressions import Entry
from tokcourse.models.byte_bpe import to_stand_ins
from tokcourse.text.standardizing import STEPS

Normalizer = Callable[[str], str]

SPACE = regex.compile(r"\s")
# The gap from U+2B820 to U+2B91F is the library's too.
CHINESE = regex.compile(
    r"[\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0002a6df\U0002a700-\U0002b81f"
    r"\U0002b920-\U0002ceaf\U0002f800-\U0002fa1f]"
)


def lower(text: str) -> str:
    """Lower-case each character by itself. `str.lower` would end this word in ς.

    >>> lower("ΟΔΟΣ")
    'οδοσ'
    """
    return text.replace("Σ", "σ").lower()


def bert(
    clean_text: bool, handle_chinese_chars: bool, lowercase: bool, strip_accents: bool | None = None
) -> Normalizer:
    def normalize(text: str) -> str:
        if clean_text:
            text = SPACE.sub(" ", expressions.INVISIBLE.sub("", text))
        if handle_chinese_chars:
            text = CHINESE.sub(r" \g<0> ", text)
        if strip_accents or (strip_accents is None and lowercase):
            text = expressions.NONSPACING_MARK.sub("", STEPS["nfd"](text))
        return lower(text) if lowercase else text

    return normalize


def strip(strip_left: bool, strip_right: bool) -> Normalizer:
    left = expressions.WHITESPACE if strip_left else ""
    right = expressions.WHITESPACE if strip_right else ""
    return lambda text: text.lstrip(left).rstrip(right)


def replace(pattern: Entry, content: str) -> Normalizer:
    compiled = expressions.read_pattern(pattern)
    return lambda text: "".join(
        content if is_match else stretch
        for stretch, is_match in expressions.stretches(text, compiled)
    )


def precompiled(precompiled_charsmap: str) -> Normalizer:
    """SentencePiece's packed table of replacements: the one step that we leave to the library."""
    from tokenizers.normalizers import Precompiled

    try:
        table = Precompiled(base64.b64decode(precompiled_charsmap, validate=True))
    except Exception:  # the library has no narrower kind
        raise ValueError("the table of its normalizer 'Precompiled' can't be read") from None
    return lambda text: str(table.normalize_str(text))


NORMALIZERS: dict[str, Callable[..., Normalizer]] = {
    "BertNormalizer": bert,
    "ByteLevel": lambda: lambda text: to_stand_ins(text.encode("utf-8")),
    "Lowercase": lambda: lower,
    "NFC": lambda: STEPS["nfc"],
    "NFD": lambda: STEPS["nfd"],
    "NFKC": lambda: STEPS["nfkc"],
    "NFKD": lambda: STEPS["nfkd"],
    "Precompiled": precompiled,
    "Prepend": lambda prepend: lambda text: text and prepend + text,
    "Replace": replace,
    "Strip": strip,
    "StripAccents": lambda: partial(expressions.MARK.sub, ""),
}
