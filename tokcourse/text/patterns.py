"""The regular expressions that cut text into pieces, each as its list of alternatives.

A pattern tries its alternatives in order and takes the first that matches. OpenAI published gpt2,
cl100k and o200k for its tokenizers, and Meta published llama3.

A saved tokenizer holds only its pattern's name, so a better expression has to take a new name.
"""

from functools import lru_cache

import regex

from tokcourse.arguments import require_choice, require_text

_INVISIBLE = r"[^\P{Cf}\u200b]"  # a soft hyphen or a direction mark, but not the zero-width space
_O200K_LEAD = r"[^\r\n\p{L}\p{N}]?"
_O200K_UPPER = r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]"
_O200K_LOWER = r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]"
_O200K_ENDING = r"(?i:'s|'t|'re|'ve|'m|'ll|'d)?"

# name of the pattern -> what an alternative is for -> the alternative
ALTERNATIVES: dict[str, dict[str, str]] = {
    "words": {
        "number": r"\d+(?:[.,]\d+)+",
        "word": r"\w+(?:['’-]\w+)*",
        "whitespace": r"\s+",
        "any other character": r"\X",
    },
    "whole_words": {
        "number": r"\d+(?:[.,]\d+)+",
        "word": rf"\w+(?:(?:{_INVISIBLE}*['’-]|{_INVISIBLE}){_INVISIBLE}*\w+)*",
        "whitespace": r"\s+",
        "any other character": r"\X",
    },
    "spaced_words": {"word": r" ?\S+", "whitespace": r"\s"},
    "graphemes": {"grapheme cluster": r"\X"},
    "code_points": {"code point": r"(?s:.)"},
    "gpt2": {
        "contraction": r"'s|'t|'re|'ve|'m|'ll|'d",
        "letters": r" ?\p{L}+",
        "digits": r" ?\p{N}+",
        "other symbols": r" ?[^\s\p{L}\p{N}]+",
        "whitespace, less its last": r"\s+(?!\S)",
        "whitespace": r"\s+",
    },
    "cl100k": {
        "contraction": r"'(?i:[sdmt]|ll|ve|re)",
        "letters": r"[^\r\n\p{L}\p{N}]?+\p{L}++",
        "up to three digits": r"\p{N}{1,3}+",
        "other symbols": r" ?[^\s\p{L}\p{N}]++[\r\n]*+",
        "final whitespace": r"\s++$",
        "line break": r"\s*[\r\n]",
        "whitespace, less its last": r"\s+(?!\S)",
        "whitespace": r"\s",
    },
    "o200k": {
        "word": f"{_O200K_LEAD}{_O200K_UPPER}*{_O200K_LOWER}+{_O200K_ENDING}",
        "word in capitals": f"{_O200K_LEAD}{_O200K_UPPER}+{_O200K_LOWER}*{_O200K_ENDING}",
        "up to three digits": r"\p{N}{1,3}",
        "other symbols": r" ?[^\s\p{L}\p{N}]+[\r\n/]*",
        "line break": r"\s*[\r\n]+",
        "whitespace, less its last": r"\s+(?!\S)",
        "whitespace": r"\s+",
    },
    "llama3": {
        "contraction": r"(?i:'s|'t|'re|'ve|'m|'ll|'d)",
        "letters": r"[^\r\n\p{L}\p{N}]?\p{L}+",
        "up to three digits": r"\p{N}{1,3}",
        "other symbols": r" ?[^\s\p{L}\p{N}]+[\r\n]*",
        "line break": r"\s*[\r\n]+",
        "whitespace, less its last": r"\s+(?!\S)",
        "whitespace": r"\s+",
    },
}
PATTERNS: dict[str, str] = {name: "|".join(parts.values()) for name, parts in ALTERNATIVES.items()}

# A flag is two letters, and to pair them off \X counts back to the start of the row each time.
# Going from left to right there is no need: two letters with a third after them are a flag.
_FLAGS_FIRST = {
    expression: expression.replace(r"\X", r"\p{RI}{2}(?=\p{RI})|\X")
    for expression in PATTERNS.values()
}


def matcher(pattern: str) -> regex.Pattern[str]:
    """Finds just what `compile_pattern(pattern)` does, and is not slowed by a long row of flags."""
    return compile_pattern(_FLAGS_FIRST.get(compile_pattern(pattern).pattern, pattern))


@lru_cache
def compile_pattern(pattern: str) -> regex.Pattern[str]:
    """The pattern of that name, or else `pattern` itself read as a regular expression."""
    # "gpt3" is a valid regular expression, but whoever wrote it meant a name.
    if regex.fullmatch(r"[\w-]*", require_text(pattern, "pattern")):
        pattern = PATTERNS[require_choice(pattern, "pattern name", PATTERNS)]
    try:
        return regex.compile(pattern)
    except regex.error as error:
        raise ValueError(f"{pattern!r} is not a valid regular expression: {error}.") from None
