"""`merge_by_list` again, for a word of bytes, but on ids from start to finish.

Most words in most languages are many tokens, so they do have to be merged. Joining two byte
strings and making a pair to look up takes longer than finding two numbers in lists.
"""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from tokcourse.fast import Pair
from tokcourse.fast.merging import NEVER


class ByteMerger:
    """For a vocabulary with these `ids`, and merges with these `ranks`.

    >>> ByteMerger({b"a": 0, b"b": 1, b"ab": 2}, {(b"a", b"b"): 0}).merge(b"aab")
    [0, 2]
    """

    def __init__(self, ids: Mapping[Any, int], ranks: Mapping[Pair[bytes], int]) -> None:
        self.byte_ids = [ids.get(bytes([value]), -1) for value in range(256)]
        self.missing = {value for value in range(256) if self.byte_ids[value] == -1}
        self.byte_ranks = [[NEVER] * 256 for _ in range(256)]  # [left byte][right byte]
        self.ranks: dict[int, dict[int, int]] = {i: {} for i in ids.values()}  # [left id][right id]
        self.made_by: dict[int, int] = {}  # rank -> the id that this merge makes
        for (left, right), rank in ranks.items():
            self.ranks[ids[left]][ids[right]] = rank
            self.made_by[rank] = ids[left + right]
            if len(left) == len(right) == 1:
                self.byte_ranks[left[0]][right[0]] = rank

    def merge(self, word: bytes) -> list[int]:
        """The ids of a word that has none of the `missing` bytes."""
        byte_ids, byte_ranks, ranks = self.byte_ids, self.byte_ranks, self.ranks
        row = [byte_ids[value] for value in word]
        pair_ranks = [byte_ranks[left][right] for left, right in pairwise(word)]
        while pair_ranks and (best := min(pair_ranks)) != NEVER:
            i = pair_ranks.index(best)
            row[i] = token = self.made_by[best]
            del row[i + 1], pair_ranks[i]
            if i > 0:
                pair_ranks[i - 1] = ranks[row[i - 1]].get(token, NEVER)
            if i < len(pair_ranks):
                pair_ranks[i] = ranks[token].get(row[i + 1], NEVER)
        return row
