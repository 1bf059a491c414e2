"""Each standardization step as entries for the normalizer of a tokenizer.json."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable

from tokcourse.formats.exporting.characters import alphabet, ranges
from tokcourse.formats.huggingface.entries import Entry
from tokcourse.text.standardizing import remove_accents

# What `str.split` takes for whitespace. The library's \s lacks these four separators.
BLANKS = r"\s\x1c-\x1f"
# Accents and apostrophes, which don't end a word. One Ahom sign was among them until Unicode 16.
_AHOM_SIGN = "\U0001171e" if unicodedata.category("\U0001171e") == "Mn" else ""
_IGNORED = rf"[\p{{Case_Ignorable}}{_AHOM_SIGN}]"
# A capital sigma that ends a word, which `str.lower` writes as ς and the library as σ. What comes
# before \K must be there, but is not part of the match.
FINAL_SIGMA = rf"(?!{_IGNORED})\p{{Cased}}{_IGNORED}*+\KΣ(?!{_IGNORED}*+\p{{Cased}})"


def replace(expression: str, content: str) -> Entry:
    """An entry that replaces each match. It serves as a normalizer and as a decoder."""
    return {"type": "Replace", "pattern": {"Regex": expression}, "content": content}


def _letter_by_letter(change: Callable[[str], str], letters: str) -> list[Entry]:
    """A replacement for each result of `change`, which the library has no step for."""
    sources = defaultdict(list)
    for letter in letters:
        if (changed := change(letter)) != letter:
            sources[changed].append(letter)
    return [replace(f"[{ranges(group)}]", changed) for changed, group in sources.items()]


def casefold() -> list[Entry]:
    lower_case = "".join(letter for letter in alphabet() if letter == letter.lower())
    return [{"type": "Lowercase"}, *_letter_by_letter(str.casefold, lower_case)]


def strip_accents() -> list[Entry]:
    """Not the library's StripAccents, which takes the marks off every script."""
    return [replace(r"\p{Latin}\K\p{Mn}+", ""), *_letter_by_letter(remove_accents, alphabet())]


NORMALIZERS: dict[str, Callable[[], list[Entry]]] = {
    "nfc": lambda: [{"type": "NFC"}],
    "nfd": lambda: [{"type": "NFD"}],
    "nfkc": lambda: [{"type": "NFKC"}],
    "nfkd": lambda: [{"type": "NFKD"}],
    "lowercase": lambda: [replace(FINAL_SIGMA, "ς"), {"type": "Lowercase"}],
    "casefold": casefold,
    "strip_punctuation": lambda: [replace(r"\p{Pd}+", " "), replace(r"\p{P}+", "")],
    "strip_accents": strip_accents,
    "collapse_spaces": lambda: [replace(f"[{BLANKS}]+", " "), replace(r"\A | \z", "")],
    "prefix_space": lambda: [{"type": "Prepend", "prepend": " "}],
}
