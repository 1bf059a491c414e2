"""The same ids again, for a long text, with thousands of words looked up at once.

In English, nearly every piece is a single GPT-2 token. Even so, a dict needs a Python string made
for each one. Here a piece stays a row of numbers, and is looked up in a hash table made of arrays.
Whatever is not in the table is left to the ordinary encoder.
"""

import re
from collections.abc import Mapping

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from tokcourse.models.cache import Cache
from tokcourse.text.chunks import blocks, chunk_of
from tokcourse.text.fragments import ascii_codes, fragment_edges

# A key is a fragment's first 16 codes, read as two 64-bit numbers. Beyond the fragment's end, they
# are overwritten with 255, which is no code. So a fragment of under 16 has a key that no other has.
WIDTH = 16
FILLING = np.array([[0] * length + [255] * (WIDTH - length) for length in range(WIDTH + 1)], "u1")
SCRAMBLE = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F], np.uint64)  # any large odd numbers

# A token can stand for a fragment only if GPT-2's pattern would leave it in one piece.
ONE_PIECE = re.compile(rb" ?(?:[a-zA-Z]+|[0-9]+|[!-/:-@\[-`{-~]+)|'(?:[stmd]|re|ve|ll)|\s")

BLOCK = 200_000  # characters to take at a time, so that a huge text never becomes huge arrays
LEAST_SHARE = 0.8  # of the characters; if the table knows fewer, the ordinary way is quicker


def keys_of(codes: bytes, edges: NDArray[np.intp]) -> NDArray[np.uint64]:
    """A row of two numbers for each stretch of `codes` between two edges."""
    windows = sliding_window_view(np.frombuffer(codes + bytes(WIDTH), np.uint8), WIDTH)
    keys: NDArray[np.uint8] = windows[edges[:-1]]
    keys |= FILLING.take(np.diff(edges), axis=0, mode="clip")
    return keys.view(np.uint64)


class TokenTable:
    """A hash table of the whole tokens that are short and in ASCII.

    >>> table = TokenTable({b"tea": 7, b" two": 8})
    >>> table.ids[table.find(b"tea for two", np.array([0, 3, 7, 11]))].tolist()
    [7, None, 8]
    """

    def __init__(self, whole: Mapping[bytes, int]) -> None:
        tokens = [token for token in filter(ONE_PIECE.fullmatch, whole) if len(token) < WIDTH]
        # A row for each token, after row 0, which is for "not found" and has the key of no text.
        self.keys = keys_of(b"".join(tokens), np.cumsum([0, 0, *map(len, tokens)]))
        self.ids = np.array([None, *map(whole.get, tokens)], object)
        # A slot holds one row. Of two tokens with the same slot, the earlier and commoner gets it.
        self.bits = len(self.keys).bit_length() + 4  # at least 16 slots for each token
        self.row_in = np.zeros(2**self.bits, np.int32)
        taken, first_rows = np.unique(self.slots_of(self.keys), return_index=True)
        self.row_in[taken] = first_rows

    def slots_of(self, keys: NDArray[np.uint64]) -> NDArray[np.intp]:
        """The hash: multiply, add, let it overflow, and keep the top bits."""
        return ((keys @ SCRAMBLE) >> np.uint64(64 - self.bits)).astype(np.intp)

    def find(self, codes: bytes, edges: NDArray[np.intp]) -> NDArray[np.int32]:
        """Each fragment's row, or 0. Many keys share a slot, so the key there must be checked."""
        keys = keys_of(codes, edges)
        rows = self.row_in.take(self.slots_of(keys))
        same = self.keys.take(rows, axis=0) == keys
        return np.where(same[:, 0] & same[:, 1], rows, 0)

    def encode_onto(self, ids: list[int], text: str, chunk_cache: Cache) -> str:
        """Add ids for as long as the table knows most of the text. Returns the text left over."""
        for start, end in blocks(text, BLOCK):
            block = text[start:end]
            codes = ascii_codes(block)
            edges = fragment_edges(codes)
            rows = self.find(codes, edges)
            missing = np.flatnonzero(rows == 0)
            starts, ends = edges[missing], edges[missing + 1]
            if (ends - starts).sum() > (1 - LEAST_SHARE) * len(block):
                return text[start:]
            found, done = self.ids.take(rows).tolist(), 0
            for gap, left, right in np.column_stack([missing, starts, ends]).tolist():
                ids += found[done:gap]
                ids += chunk_cache[chunk_of(block[left:right])]
                done = gap + 1
            ids += found[done:]
        return ""
