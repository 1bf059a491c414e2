"""Byte-level BPE, as in GPT-2: the alphabet is the 256 bytes, so no text is ever unknown."""

import codecs
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Self

from tokcourse.arguments import require_texts
from tokcourse.models.counting import Pair, Word
from tokcourse.models.fast_encoding import apply_merges_fast
from tokcourse.models.fast_training import learn_merges
from tokcourse.models.segmenting import rank_merges
from tokcourse.models.tokenizer import Tokenizer
from tokcourse.models.trace import Rules
from tokcourse.models.vocabulary import Special
from tokcourse.models.whole_tokens import WholeTokens
from tokcourse.text.pipeline import Pipeline, Standardize, Texts, step_names

if TYPE_CHECKING:
    from tokcourse.models.array_encoding import TokenTable

# The shortcut in `array_encoding.py` pays only for a text of this many characters, and only with
# enough merges that most words are one token.
LONG_ENOUGH = 5_000
ENOUGH_MERGES = 8_000

BYTES = [bytes([value]) for value in range(256)]

# GPT-2 writes each byte as one visible character. A byte that is a visible character in Latin-1
# stands for itself; the others borrow, in order, the code points from 256 on.
_INVISIBLE = [value for value in range(256) if value == 32 or not chr(value).isprintable()]
STAND_INS = [
    chr(256 + _INVISIBLE.index(value)) if value in _INVISIBLE else chr(value)
    for value in range(256)
]
_BYTE_OF = {ord(char): value for value, char in enumerate(STAND_INS)}


def to_stand_ins(data: bytes) -> str:
    r"""Bytes in GPT-2's printable spelling.

    >>> to_stand_ins(b" tea\n")
    'ĠteaĊ'
    """
    return data.decode("latin-1").translate(STAND_INS)  # Latin-1 reads byte n as code point n


def from_stand_ins(spelling: str) -> bytes:
    """The bytes that a printable spelling stands for."""
    try:
        return codecs.charmap_encode(spelling, "strict", _BYTE_OF)[0]
    except UnicodeEncodeError as error:
        char = spelling[error.start]
        raise ValueError(f"{char!r} in {spelling!r} is not the stand-in for any byte.") from None


def spell_out(piece: str) -> Word[bytes]:
    r"""A piece of text as its UTF-8 bytes, one symbol each.

    >>> spell_out("né")
    (b'n', b'\xc3', b'\xa9')
    """
    return tuple([BYTES[value] for value in piece.encode("utf-8")])


class ByteBPE(Tokenizer[bytes]):
    """BPE on the UTF-8 bytes of each piece that a pattern cuts out.

    >>> tok = ByteBPE.train("tea pot, tea cup", num_merges=3)
    >>> tok.tokenize("a tea"), tok.decode(tok.encode("茶 tea"))
    (['a', 'Ġ', 'tea'], '茶 tea')
    """

    def __init__(
        self,
        vocab: Iterable[bytes | Special],
        merges: Iterable[Pair[bytes]],
        pipeline: Pipeline | None = None,
    ) -> None:
        super().__init__(vocab, pipeline or Pipeline(pattern="gpt2", keep_spaces=True))
        self.merges = [(left, right) for left, right in merges]
        self._ranks = rank_merges(self.merges, self.vocab)
        self.whole_tokens = WholeTokens(self.vocab.ids, self._ranks)

    @classmethod
    def train(
        cls,
        corpus: Texts,
        num_merges: int = 500,
        pattern: str | None = "gpt2",
        special_tokens: Iterable[str] = (),
        tie_break: str = "first",
        *,
        standardize: Standardize = False,
    ) -> Self:
        """Learn up to `num_merges` merges.

        `pattern` is "gpt2", "cl100k", "o200k", a regular expression, or None for no splitting.
        A byte's id is its value; the merges come next, and the special tokens last.
        """
        rules = Rules(tie_break=tie_break)
        specials = dict.fromkeys(map(Special, require_texts(special_tokens, "special_tokens")))
        pipeline = Pipeline(step_names(standardize), pattern, keep_spaces=True)
        words = {spell_out(piece): count for piece, count in pipeline.count(corpus).items()}
        merges = learn_merges(words, num_merges, rules)
        return cls([*BYTES, *(left + right for left, right in merges), *specials], merges, pipeline)

    def segment(self, piece: str) -> Word[bytes]:
        guessed = self.whole_tokens.guess(piece.encode("utf-8"))
        return guessed or apply_merges_fast(spell_out(piece), self._ranks)

    def encode_onto(self, ids: list[int], standardized: str) -> None:
        if len(standardized) >= LONG_ENOUGH and self._suits_arrays():
            standardized = self._token_table.encode_onto(ids, standardized, self._chunk_cache)
        super().encode_onto(ids, standardized)

    def _suits_arrays(self) -> bool:
        """The arrays stand in for the pattern and for `segment`, so neither may be customized."""
        return (
            len(self.merges) >= ENOUGH_MERGES
            and self.pipeline.splits_as_gpt2
            and type(self) is ByteBPE
            and getattr(self.segment, "__func__", None) is _OWN_SEGMENT
        )

    @cached_property
    def _token_table(self) -> "TokenTable":
        from tokcourse.models.array_encoding import TokenTable  # only now, as NumPy is slow to load

        return TokenTable(self.whole_tokens.ids)

    def spell(self, token: bytes | Special) -> str:
        return token.name if isinstance(token, Special) else to_stand_ins(token)

    def join(self, tokens: Sequence[bytes | Special]) -> str:
        """Join the bytes first and decode after, since a token may be part of a character."""
        parts = (t.name.encode("utf-8") if isinstance(t, Special) else t for t in tokens)
        return b"".join(parts).decode("utf-8", errors="replace")


_OWN_SEGMENT = ByteBPE.segment
