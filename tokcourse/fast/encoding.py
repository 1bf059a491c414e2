"""The same ids as `Tokenizer.encode`, working out each distinct word only once."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import iadd
from typing import TYPE_CHECKING, Any

from tokcourse.fast import Pair, Word
from tokcourse.fast.byte_merging import ByteMerger
from tokcourse.fast.cache import Cache
from tokcourse.fast.chunks import Chunker, text_of
from tokcourse.fast.merging import SHORT_WORD, apply_merges_fast
from tokcourse.fast.whole_tokens import WholeTokens

if TYPE_CHECKING:
    from tokcourse.fast.token_table import TokenTable

# The table of tokens pays only for a text of this many characters, and only with enough merges
# that most words are one token.
LONG_ENOUGH = 5_000
ENOUGH_MERGES = 8_000

BYTES = [bytes([value]) for value in range(256)]


class Encoder:
    """Most of a text has been seen before: whole chunks, such as "tea,", or else their pieces."""

    def __init__(self, chunker: Chunker, ids_of: Callable[[str], Iterable[int]]) -> None:
        self.chunker, self.ids_of = chunker, ids_of
        self.pieces = Cache(ids_of)
        self.chunks = Cache(self._ids_of_chunk)

    def append_ids(self, ids: list[int], text: str) -> None:
        """Add those of a standardized text to `ids`. Copying a list of millions would be slow."""
        cache = self.chunks if self.chunker.chunkable else self.pieces
        for batch in self.chunker.batches(text):
            # This is `for part in batch: ids += cache[part]`, with the loop left to built-ins.
            reduce(iadd, map(cache.__getitem__, batch), ids)

    def _ids_of_chunk(self, chunk: str) -> Iterable[int]:
        if self.chunker.words_are_pieces and chunk.isalpha():  # one piece, and one cache is enough
            return self.ids_of(" " + chunk)
        ids: list[int] = []
        for piece in self.chunker.split(text_of(chunk)):
            ids += self.pieces[piece]
        return ids


@dataclass(frozen=True)
class Merger:
    """From a piece to its ids, for any BPE."""

    spell_out: Callable[[str], Word[Any]]
    ranks: Mapping[Pair[Any], int]
    id_of: Callable[[Any], int]

    def __call__(self, piece: str) -> Iterable[int]:
        return map(self.id_of, apply_merges_fast(self.spell_out(piece), self.ranks))


class ByteEncoder(Encoder):
    """For byte-level BPE, which can often do without merging, and even without making pieces."""

    def __init__(
        self,
        chunker: Chunker,
        ids: Mapping[Any, int],
        ranks: Mapping[Pair[bytes], int],
        id_of: Callable[[bytes], int],  # for a byte that `ids` may lack
    ) -> None:
        super().__init__(chunker, self._ids_of_piece)
        self.ranks, self.id_of = ranks, id_of
        self.whole_tokens = WholeTokens(ids, ranks)
        self.merger = ByteMerger(ids, ranks)
        self.suits_table = chunker.splits_as_gpt2 and len(ranks) >= ENOUGH_MERGES

    def append_ids(self, ids: list[int], text: str) -> None:
        if self.suits_table and len(text) >= LONG_ENOUGH:
            text = self.table.append_ids(ids, text, self.chunks)
        super().append_ids(ids, text)

    def _ids_of_piece(self, piece: str) -> Iterable[int]:
        word = piece.encode("utf-8")
        if tokens := self.whole_tokens.guess(word):
            return map(self.id_of, tokens)
        missing = self.merger.missing
        if len(word) <= SHORT_WORD and (not missing or missing.isdisjoint(word)):
            return self.merger.merge(word)
        return map(self.id_of, apply_merges_fast([BYTES[value] for value in word], self.ranks))

    @cached_property
    def table(self) -> "TokenTable":
        from tokcourse.fast.token_table import TokenTable  # only now, as NumPy is slow to load

        return TokenTable(self.whole_tokens.ids)
