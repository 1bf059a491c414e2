"""What the stages share: classes of characters and patterns, as the library understands them."""

from collections.abc import Iterator, Mapping
from typing import Any

import regex

from tokcourse.text.patterns import PATTERNS

Entry = dict[str, Any]  # a part of the file, such as {"type": "Strip", "strip_left": true}
Pattern = regex.Pattern[str]

# Unicode's White_Space. Python's `str.split` and `str.strip` also take U+001C to U+001F.
WHITESPACE = "".join(regex.findall(r"\s", "".join(map(chr, range(0x3001)))))


class Unusable(ValueError):
    """The file isn't damaged, but we can't run it exactly. The message goes on from its name."""


def unsupported(part: str) -> Unusable:
    return Unusable(f"uses {part}, which tokcourse doesn't support. Its own library may open it")


def _class_of(usual: str, add: str = "", remove: str = "") -> Pattern:
    return regex.compile(f"[[{usual}{add}]--[{remove}]]", regex.VERSION1)


# The library takes these classes from Unicode 8 or 9, and `regex` from a recent version. We put
# right the characters that Unicode 9 has; later ones can still differ.
PUNCTUATION = _class_of(
    r"\p{P}$+<=>^`|~",  # ASCII's symbols count as well
    add=r"\u166d\U000111c9",
    remove=r"\u2e43\u2e44\U0001144b-\U0001145d\U00011660-\U0001166c\U00011c41-\U00011c71"
    r"\U0001e95e\U0001e95f",
)
INVISIBLE = _class_of(r"\p{Cc}\p{Cf}\p{Co}\ufffd", remove=r"\t\n\r\u08e2")
MARK = _class_of(r"\p{M}", add=r"\u1cf2\u1cf3", remove=r"\U000111c9")
NONSPACING_MARK = _class_of(
    r"\p{Mn}",
    add=r"\u1734\U0001171e",
    remove=r"\u08d4-\u08e1\u1885\u1886\u1dfb\ua8c5\ua9bd\U000111c9\U0001123e\U00011438-\U00011446"
    r"\U00011c30-\U00011cb6\U0001e000-\U0001e02a\U0001e944-\U0001e94a",
)

# The file's regular expressions are written for Oniguruma, whose anchors work on every line.
_ANCHORS = {"^": r"(?:\A|(?<=\n)(?!\Z))", "$": r"(?=\n|\Z)", r"\Z": r"(?=\n?\Z)", r"\z": r"\Z"}
_SYNTAX = regex.compile(
    r"""
    (?P<foreign>                              # These mean something else to `regex`:
        \{[\d,]+\}\+ | \{\d+\}\?              #   a repeat of a repeat
      | \(\?[a-z-]*m[a-z-]*[:)]               #   the flag m
      | (?P<escape>                           #   a hexadecimal digit, a byte, or just letters
            \\[hHLmMNU] | \\x[89a-fA-F]\w | \\[pP][^{]
        )
      | \[(?:\\.|[^]\\])*?(?:\[|&&|(?&escape))  #   a set with one of those, or built from sets
    )
    | \\[pP]\{[^}]*\} | \\. | \[(?:\\.|[^]\\])*\]  # No anchor hides in an escape or a set.
    | [$^]
    """,
    regex.VERBOSE | regex.DOTALL,
)
_TIKTOKEN_SYNTAX = regex.compile(
    r"""
    (?P<foreign> \\[hHZ<>] | \[(?:\\.|[^]\\])*?(?:\[|&&|--|~~|\\[hH]) )
    | \\. | \[(?:\\.|[^]\\])*\] | \$
    """,
    regex.VERBOSE | regex.DOTALL,
)


def read_pattern(entry: Entry) -> Pattern:
    """The pattern of {"String": ...} or {"Regex": ...}."""
    if "String" in entry:
        return regex.compile(regex.escape(entry["String"]))
    return _translated(entry["Regex"], _SYNTAX, _ANCHORS)


def read_tiktoken_pattern(pattern: str) -> Pattern:
    """An expression as tiktoken reads it: its $ is the very end."""
    if regex.fullmatch(r"[\w-]*", pattern):  # whoever wrote "gpt3" meant a name
        raise Unusable(f"needs another pattern than {pattern!r}. The names are {list(PATTERNS)}")
    end = "$" if regex.search(r"\(\?[a-z]*m", pattern) else r"\Z"  # unless it has the flag m
    return _translated(pattern, _TIKTOKEN_SYNTAX, {r"\z": r"\Z", "$": end})


def _translated(source: str, syntax: Pattern, anchors: Mapping[str, str]) -> Pattern:
    def translate(found: regex.Match[str]) -> str:
        if found["foreign"]:
            raise unsupported(f"`{found[0]}` in the regular expression `{source}`")
        return anchors.get(found[0], found[0])

    try:
        return regex.compile(syntax.sub(translate, source))
    except regex.error as error:
        raise unsupported(f"the regular expression `{source}` ({error})") from None


def stretches(text: str, pattern: Pattern) -> Iterator[tuple[str, bool]]:
    """The whole text in stretches, each with whether it is a match.

    >>> list(stretches("a--b", regex.compile("-")))
    [('a', False), ('-', True), ('-', True), ('b', False)]
    """
    done, position, last_end = 0, 0, -1
    while text and position <= len(text) and (found := pattern.search(text, position)):
        if found.end() == last_end:  # unlike Python, skip an empty match that touches the last
            position += 1
            continue
        if done < found.start():
            yield text[done : found.start()], False
        yield found[0], True
        done = position = last_end = found.end()
    if done < len(text):
        yield text[done:], False
