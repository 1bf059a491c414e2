"""A file's tokens: its vocabulary, and the added tokens that are cut out of a text whole."""

from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass
from typing import Self

import regex

from tokcourse.formats.huggingface.expressions import WHITESPACE, Unusable
from tokcourse.models.byte_bpe import from_stand_ins, to_stand_ins
from tokcourse.models.vocabulary import UNK, Special, Symbol, Vocabulary

WORD_CHARACTER = regex.compile(r"\w")
# Byte fallback: a character that has no token is spelled in these, one for each of its bytes.
BYTE_TOKENS = {f"<0x{value:02X}>" for value in range(256)}


@dataclass(frozen=True)
class AddedToken:
    """A special token such as [MASK], or a word that was added to a finished vocabulary."""

    id: int
    content: str
    special: bool
    single_word: bool = False  # it doesn't count as part of a longer word
    lstrip: bool = False  # it swallows the whitespace on its left
    rstrip: bool = False  # and on its right
    normalized: bool = False  # it is looked for after normalizing, not before


class Finder:
    """Finds added tokens, given how each is spelled: the leftmost first, and there the longest."""

    def __init__(self, tokens: Mapping[str, AddedToken]) -> None:
        self.tokens = tokens
        self.all_special = all(token.special for token in tokens.values())
        longest_first = sorted(filter(None, tokens), key=len, reverse=True)
        self.pattern = regex.compile("|".join(map(regex.escape, longest_first)) or "(*FAIL)")

    def split(self, text: str, allow_special: bool) -> Iterator[str | int]:
        """The ids of the added tokens in `text`, and the stretches between them."""
        done = 0
        wanted = self.tokens and (allow_special or not self.all_special)
        for found in self.pattern.finditer(text) if wanted else ():
            token, (start, end) = self.tokens[found[0]], found.span()
            if token.special and not allow_special:
                continue
            if token.single_word and WORD_CHARACTER.search(
                text[start - 1 : start] + text[end : end + 1]
            ):
                continue
            if token.lstrip:
                start = done + len(text[done:start].rstrip(WHITESPACE))
            while token.rstrip and end < len(text) and text[end] in WHITESPACE:
                end += 1
            if done < start:
                yield text[done:start]
            if start < end:  # or else the token before has swallowed this one
                yield token.id
            done = end
        if done < len(text):
            yield text[done:]


def bytes_of(spelling: str) -> bytes:
    """The bytes of a token in a byte-level file. Added tokens may be written as plain text.

    >>> bytes_of("Ġtea"), bytes_of("a tea")
    (b' tea', b'a tea')
    """
    try:
        return from_stand_ins(spelling)
    except ValueError:
        return spelling.encode("utf-8")


def text_of(spellings: Iterable[str]) -> str:
    """The text that the tokens of a byte-level file come to."""
    return b"".join(map(bytes_of, spellings)).decode("utf-8", errors="replace")


def byte_tokens(text: str, known: Container[str] = BYTE_TOKENS) -> list[str]:
    """The tokens for the bytes of `text`, or none if one of them is not known.

    >>> byte_tokens("é")
    ['<0xC3>', '<0xA9>']
    """
    tokens = [f"<0x{value:02X}>" for value in text.encode("utf-8")]
    return tokens if all(token in known for token in tokens) else []


def in_id_order(vocab: Mapping[str, int]) -> list[str]:
    """The spellings of a {spelling: id} vocabulary."""
    spellings = sorted(vocab, key=vocab.__getitem__)
    for place, spelling in enumerate(spellings):
        _require_id(spelling, vocab[spelling], place)
    return spellings


def _require_id(spelling: str, token_id: int, place: int) -> None:
    """A vocabulary is a list, so a token's id has to be its place."""
    if token_id != place:
        raise Unusable(
            f"gives {spelling!r} the id {token_id!r}, but its place among the tokens is {place}. "
            "The ids, with those of any special tokens, must have no gap and no repeat"
        )


class FileVocabulary(Vocabulary[Symbol]):
    """A vocabulary in which a special token is also found under its spelling.

    The library keeps no difference between the two, so its models can arrive at a special token's
    id from ordinary text. To give the same ids, ours must too.
    """

    def __init__(
        self,
        spellings: Iterable[str],
        specials: Collection[str],
        unk: str | None,
        symbol_of: Callable[[str], Symbol],
    ) -> None:
        super().__init__([], Special(unk) if unk else UNK)
        self.symbol_of: Callable[[str], Symbol] = symbol_of
        self.spellings: list[str] = []  # as the file writes each token
        self.spelled: dict[str, int] = {}  # and back from there to the id
        for spelling in spellings:
            self._append(spelling, special=spelling in specials or spelling == unk)

    def add_name(self, name: str, token_id: int) -> None:
        """Give a special token a second name."""
        self.spelled[name], self.specials[name] = token_id, Special(self.spellings[token_id])

    def with_added(self, added: Iterable[AddedToken]) -> Self:
        """A copy that has the added tokens too. The model's own vocabulary must not gain them."""
        whole = copy(self)
        vars(whole).update({name: copy(value) for name, value in vars(self).items()})
        for token in sorted(added, key=lambda token: token.id):
            if token.content not in whole.spelled:
                whole._append(token.content, token.special)
            _require_id(token.content, token.id, whole.spelled[token.content])
        return whole

    def _append(self, spelling: str, special: bool) -> None:
        token_id, symbol = len(self.tokens), self.symbol_of(spelling)
        self.tokens.append(Special(spelling) if special else symbol)
        self.spellings.append(spelling)
        self.spelled[spelling] = token_id
        if special:
            self.specials[spelling] = Special(spelling)
            self.ids[Special(spelling)] = token_id
        # An added " a" has the same bytes as the model's "Ġa", and must not take its id.
        taken = (
            symbol in self.ids and isinstance(symbol, bytes) and to_stand_ins(symbol) != spelling
        )
        if not taken:
            self.ids[symbol] = token_id
