"""The same tokens as `longest_match`, on a word of thousands of letters, such as a strand of DNA.

One very long token would make every match start by trying that length. But how the text begins
shows whether any long token could fit.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

HEAD = 12  # characters; few tokens are longer
SHORT_WORD = 40


@dataclass
class LongMatcher:
    """From a piece to its ids."""

    ids: Mapping[Any, int]
    prefix: str
    id_of_unknown: Callable[[], int]
    plainly: Callable[[str], Iterable[int]]  # for short pieces, and any that may need an escape

    @cached_property
    def longest(self) -> dict[str, int]:
        """How each long token begins, and the length of the longest that begins so."""
        tokens = sorted(map(str, self.ids), key=len)
        return {token[:HEAD]: len(token) for token in tokens if len(token) > HEAD}

    def __call__(self, piece: str) -> Iterable[int]:
        if len(piece) <= SHORT_WORD or piece.startswith(("\\", self.prefix)):
            return self.plainly(piece)
        found, start = [], 0
        while start < len(piece):
            lead = self.prefix if start else ""
            reach = self.longest.get((lead + piece[start : start + HEAD])[:HEAD], HEAD)
            for end in range(min(len(piece), start + reach), start, -1):
                if (token := lead + piece[start:end]) in self.ids:
                    break
            else:
                return [self.id_of_unknown()]
            found.append(self.ids[token])
            start = end
        return found
