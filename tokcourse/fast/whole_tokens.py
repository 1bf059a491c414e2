"""The same tokens as `apply_merges`, found without doing the merges.

Merging " considerable" takes twelve steps, only to arrive at a token that we could have looked up.
But looking up is not always right. With the merges y+z, x+y and xy+z, in that order, "xyz" is a
token, and yet the word "xyz" becomes x, yz: the merge y+z reaches across the border between xy and
z before xy is made. So we guess the tokens, and check the border.

Call a token *whole* if merging its own bytes gives that one token. Two whole tokens side by side
are what merging would give if no merge crosses the border between them, for then each side merges
as it would alone.
"""

from array import array
from collections.abc import Mapping
from typing import Any

from tokcourse.fast import Pair, Word
from tokcourse.fast.merging import NEVER

AT_THE_START = -1  # when a single byte is made: before the merge of rank 0
LONGEST_GUESS = 16  # bytes; a longer word is seldom just two tokens


class WholeTokens:
    """The tokens that are known to be whole, and how each is made.

    >>> ids = {b"x": 0, b"y": 1, b"z": 2, b"yz": 3, b"xy": 4, b"xyz": 5}
    >>> whole = WholeTokens(ids, {(b"y", b"z"): 0, (b"x", b"y"): 1, (b"xy", b"z"): 2})
    >>> list(whole.ids), whole.guess(b"xyz")
    ([b'x', b'y', b'z', b'yz', b'xy'], (b'x', b'yz'))
    """

    def __init__(self, ids: Mapping[Any, int], ranks: Mapping[Pair[bytes], int]) -> None:
        # Numbers in arrays, and a pair of ids as one number, take little memory and so read fast.
        self.size = size = max(ids.values(), default=0) + 1
        self.ranks = {ids[left] * size + ids[right]: rank for (left, right), rank in ranks.items()}
        self.made_at = made_at = array("q", [NEVER]) * size  # the rank of a token's last merge
        self.left_half, self.right_half = array("i", [0]) * size, array("i", [0]) * size
        self.ids: dict[bytes, int] = {}
        for value in range(256):
            if (token := ids.get(bytes([value]))) is not None:
                self.ids[bytes([value])], made_at[token] = token, AT_THE_START
        # A token is whole if its halves are, and nothing crosses the border before they are joined.
        # `border_holds` needs halves made earlier than their token; any other token is left out.
        for (first, second), (pair, rank) in zip(ranks, self.ranks.items(), strict=True):
            left, right = divmod(pair, size)
            if made_at[left] < rank > made_at[right] and self.border_holds(left, right, rank):
                token = ids[spelling := first + second]
                self.ids[spelling], made_at[token] = token, rank
                self.left_half[token], self.right_half[token] = left, right

    def border_holds(self, left: int, right: int, until: int = NEVER) -> bool:
        """Side by side, are two whole tokens left apart by every merge of a rank below `until`?

        Run the merging backwards, watching only the two tokens that touch the border. Undo the one
        that was made later, and its inner half touches the border instead. That pair stood there
        until the merge just undone, so it must not have an earlier merge of its own.
        """
        ranks, size, made_at = self.ranks, self.size, self.made_at
        while ranks.get(left * size + right, NEVER) >= until:
            left_made, right_made = made_at[left], made_at[right]
            if left_made > right_made:
                left, until = self.right_half[left], left_made
            elif right_made > AT_THE_START:
                # Of equal ranks the leftmost goes first, so here the border would win a tie.
                right, until = self.left_half[right], right_made + 1
            else:
                return True
        return False

    def guess(self, word: bytes) -> Word[bytes] | None:
        """The tokens of a word that is one whole token or two, as most are. Otherwise None.

        Looking for three or more would often take longer than merging. So would looking for two in
        other scripts than Latin, where a word tends to have many tokens.
        """
        whole = self.ids
        if word in whole:
            return (word,)
        if len(word) <= LONGEST_GUESS and word.isascii():
            for cut in range(len(word) - 1, 0, -1):
                if word[:cut] in whole and word[cut:] in whole:
                    left, right = word[:cut], word[cut:]
                    if self.border_holds(whole[left], whole[right]):
                        return left, right
        return None
