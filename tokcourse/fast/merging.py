"""The same tokens as `apply_merges`, without looking up every pair again after each merge.

A merge makes only two new pairs, one on either side, so only those need looking up. What is left
is to find the lowest rank: by reading a list if the word is short, and from a heap if it is long.
"""

import sys
from collections.abc import Mapping, Sequence
from heapq import heapify, heappop, heappush
from itertools import pairwise, repeat
from typing import Any

from tokcourse.fast import Pair, Symbol, Word

NEVER = sys.maxsize  # the rank of a pair that has no merge
SHORT_WORD = 40  # symbols; up to about here, a heap costs more than it saves


def apply_merges_fast(word: Sequence[Symbol], ranks: Mapping[Pair[Symbol], int]) -> Word[Symbol]:
    """Merge one pair at a time: the one of lowest rank, and of those the leftmost.

    >>> apply_merges_fast(("a", "b", "c"), {("b", "c"): 0, ("a", "b"): 1})
    ('a', 'bc')
    """
    return merge_by_list(word, ranks) if len(word) <= SHORT_WORD else merge_by_heap(word, ranks)


def merge_by_list(word: Sequence[Symbol], ranks: Mapping[Pair[Symbol], int]) -> Word[Symbol]:
    """Keep the rank of each pair in a list beside the word. About n² steps, but very quick ones."""
    rank_of = ranks.get
    row = list(word)
    pair_ranks = list(map(rank_of, pairwise(word), repeat(NEVER)))  # [i] is for row[i], row[i + 1]
    while pair_ranks and (best := min(pair_ranks)) != NEVER:
        i = pair_ranks.index(best)
        row[i] = token = row[i] + row.pop(i + 1)
        del pair_ranks[i]
        if i > 0:
            pair_ranks[i - 1] = rank_of((row[i - 1], token), NEVER)
        if i < len(pair_ranks):
            pair_ranks[i] = rank_of((token, row[i + 1]), NEVER)
    return tuple(row)


def merge_by_heap(word: Sequence[Symbol], ranks: Mapping[Pair[Symbol], int]) -> Word[Symbol]:
    """Keep the word as a linked list, and its pairs in a heap. About n log n steps."""
    rank_of = ranks.get
    row: list[Any] = [*word, None]  # None fills emptied places, and stands beyond both ends
    following = list(range(1, len(row) + 1))
    previous = list(range(-1, len(row) - 1))
    heap = [
        (rank, place) for place, rank in enumerate(map(rank_of, pairwise(word))) if rank is not None
    ]
    heapify(heap)
    while heap:
        rank, place = heappop(heap)
        second = following[place]
        if rank_of((row[place], row[second])) != rank:
            continue  # an earlier merge has taken one of the two
        token = row[place] + row[second]
        before, after = previous[place], following[second]
        row[place], row[second] = token, None
        following[place], previous[after] = after, place
        if (new_rank := rank_of((row[before], token))) is not None:
            heappush(heap, (new_rank, before))
        if (new_rank := rank_of((token, row[after]))) is not None:
            heappush(heap, (new_rank, place))
    return tuple(filter(None, row))
