"""The same tokens as `apply_merges`, without looking up every pair again after each merge.

A merge makes only two new pairs, one on either side, so only those need looking up. A heap then
gives the lowest rank. For n symbols that is about n log n steps, where the plain way takes n².
"""

from array import array
from collections import defaultdict
from collections.abc import Mapping, Sequence
from heapq import heappop, heappush
from itertools import pairwise
from typing import Any

from tokcourse.fast import Pair, Symbol, Word


def merge_by_heap(word: Sequence[Symbol], ranks: Mapping[Pair[Symbol], int]) -> Word[Symbol]:
    """Keep the word as a linked list, its pairs' ranks in a heap, and each rank's places in one.

    >>> merge_by_heap(("a", "b", "c"), {("b", "c"): 0, ("a", "b"): 1})
    ('a', 'bc')
    """
    rank_of = ranks.get
    row: list[Any] = [*word, None]  # None fills emptied places, and stands beyond both ends
    following = array("i", range(1, len(row) + 1))  # unlike lists, these fit the processor's cache
    previous = array("i", range(-1, len(row) - 1))
    places: dict[int, list[int]] = defaultdict(list)
    for place, found in enumerate(map(rank_of, pairwise(word))):
        if found is not None:
            places[found].append(place)
    heap = sorted(places)
    while heap:
        place = heappop(places[rank := heap[0]])
        if not places[rank]:
            heappop(heap)
        second = following[place]
        if rank_of((row[place], row[second])) != rank:
            continue  # an earlier merge has taken one of the two
        before, after = previous[place], following[second]
        row[place], row[second] = row[place] + row[second], None
        following[place], previous[after] = after, place
        for left, right in (before, place), (place, after):
            if (found := rank_of((row[left], row[right]))) is not None:
                if not places[found]:
                    heappush(heap, found)
                heappush(places[found], left)
    return tuple(filter(None, row))
