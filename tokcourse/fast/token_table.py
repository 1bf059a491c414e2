"""The same ids again, for a long text, with thousands of words looked up at once.

Read `fragments.py` first: it turns a text into *codes*, and cuts it into *fragments*.

In English, nearly every fragment is a single GPT-2 token. A dict could find those, but it needs a
Python string made for each. So we build what a dict is inside, a *hash table*, out of arrays:
scramble the key into the number of a slot, and look only there. Whatever is not found is left to
the ordinary encoder.

`a.take(i)` is `a[i]`, only quicker.
"""

import re
import string
from collections.abc import Mapping

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from tokcourse.fast.cache import Cache
from tokcourse.fast.chunks import chunk_of
from tokcourse.fast.fragments import ascii_codes, fragment_edges

# A key is a fragment's first 16 codes, filled up with 255, which is no code: "tea" is 116, 101, 97,
# 255, ..., 255. So a fragment shorter than 16 has a key that no other has.
WIDTH = 16
FILLING = np.array([[0] * n + [255] * (WIDTH - n) for n in range(WIDTH + 1)], np.uint8)
SCRAMBLE = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F], np.uint64)  # large, odd and irregular

# A token can stand for a fragment only if GPT-2's pattern would leave it in one piece.
PUNCTUATION = re.escape(string.punctuation).encode("ascii")
ONE_PIECE = re.compile(rb" ?(?:[a-zA-Z]+|[0-9]+|[%b]+)|'(?:[stmd]|re|ve|ll)|\s" % PUNCTUATION)

BLOCK = 200_000  # characters to take at a time, so that a huge text never becomes huge arrays
LEAST_SHARE = 0.8  # of the characters; if the table knows fewer, the ordinary way is quicker


def keys_of(codes: bytes, edges: NDArray[np.intp]) -> NDArray[np.uint64]:
    """The key of each stretch of `codes` between two edges, as a row of two numbers."""
    padded = np.frombuffer(codes + bytes(WIDTH), np.uint8)
    windows = sliding_window_view(padded, WIDTH)  # row i is the 16 codes from position i on
    keys: NDArray[np.uint8] = windows[edges[:-1]]  # only the rows where a fragment starts
    lengths = np.minimum(np.diff(edges), WIDTH)
    keys |= FILLING.take(lengths, axis=0)  # x | 0 is x, and x | 255 is 255
    return keys.view(np.uint64)  # the same 16 bytes, read as two numbers of 8


class TokenTable:
    """A hash table of the whole tokens that are short and in ASCII.

    >>> table = TokenTable({b"tea": 7, b" two": 8})
    >>> table.ids[table.find(b"tea for two", np.array([0, 3, 7, 11]))].tolist()
    [7, None, 8]
    """

    def __init__(self, whole: Mapping[bytes, int]) -> None:
        tokens = [token for token in filter(ONE_PIECE.fullmatch, whole) if len(token) < WIDTH]
        rows = [b"", *tokens]  # no fragment is empty, so row 0 is free to mean "not found"
        self.keys = keys_of(b"".join(rows), np.cumsum([0, *map(len, rows)]))
        # These are Python's own ints, so that a list of a million ids needs no million new ones.
        self.ids = np.array([None, *map(whole.get, tokens)], object)
        self.bits = len(rows).bit_length() + 4  # at least 16 slots for each token
        self.row_of_slot = np.zeros(2**self.bits, np.int32)
        # A few tokens want the same slot. The earliest, and so commonest, gets it; the others
        # are never found here, which is slower but not wrong.
        slots, earliest_rows = np.unique(self.slots_of(self.keys), return_index=True)
        self.row_of_slot[slots] = earliest_rows

    def slots_of(self, keys: NDArray[np.uint64]) -> NDArray[np.intp]:
        """Multiply a key's two numbers by those of SCRAMBLE and add (`@`); keep the top bits."""
        return ((keys @ SCRAMBLE) >> np.uint64(64 - self.bits)).astype(np.intp)

    def find(self, codes: bytes, edges: NDArray[np.intp]) -> NDArray[np.int32]:
        """Each fragment's row, or 0. Many keys lead to one slot, so the key there is checked."""
        keys = keys_of(codes, edges)
        rows = self.row_of_slot.take(self.slots_of(keys))
        same = self.keys.take(rows, axis=0) == keys
        return np.where(same[:, 0] & same[:, 1], rows, 0)  # both numbers must match

    def append_ids(self, ids: list[int], text: str, chunk_cache: Cache) -> str:
        """Add ids for as long as the table knows most of the text. Returns the text left over."""
        position = 0
        while block := text[position : position + BLOCK]:
            codes = ascii_codes(block)
            edges = fragment_edges(codes)
            if position + BLOCK < len(text):
                edges = edges[:-1]  # the last fragment may go on, so it waits for the next block
            rows = self.find(codes, edges)
            misses = np.flatnonzero(rows == 0)
            starts, ends = edges[misses], edges[misses + 1]
            if edges[-1] - (ends - starts).sum() <= LEAST_SHARE * len(block):
                break
            # Copy the ids up to each miss, and let the ordinary encoder fill the gap.
            ids_or_none, done = self.ids.take(rows).tolist(), 0
            for miss, start, end in np.column_stack([misses, starts, ends]).tolist():
                ids += ids_or_none[done:miss]
                ids += chunk_cache[chunk_of(block[start:end])]
                done = miss + 1
            ids += ids_or_none[done:]
            position += int(edges[-1])
        return text[position:]
