"""A vocabulary: the tokens that a tokenizer knows, each numbered by its place in the list."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from tokcourse.arguments import require_count, require_text
from tokcourse.models.cache import Watched

Symbol = TypeVar("Symbol", str, bytes)  # a token is a string, or bytes in byte-level BPE


@dataclass(frozen=True)
class Special:
    """A token that is a signal, not a piece of text.

    It has a type of its own, so that no text can be mistaken for it: `Special("[EOS]")` and the
    ordinary token `"[EOS]"` are two entries with two ids.
    """

    name: str

    def __post_init__(self) -> None:
        if not require_text(self.name, "A special token"):
            raise ValueError("A special token can't be empty. Give it a name, such as '[EOS]'.")

    def __str__(self) -> str:
        return self.name


UNK = Special("[UNK]")


class Vocabulary(Generic[Symbol]):
    """A list of tokens that can be read both ways.

    >>> vocab = Vocabulary([UNK, "tea", "pot"])
    >>> vocab.id_of("pot"), vocab.id_of("kettle"), vocab[1]
    (2, 0, 'tea')
    """

    def __init__(self, tokens: Iterable[Symbol | Special], unk: Special = UNK) -> None:
        self.tokens: list[Symbol | Special] = list(tokens)
        self.ids: Watched[Symbol | Special, int] = Watched(
            (token, i) for i, token in enumerate(self.tokens)
        )
        self.specials = {token.name: token for token in self.tokens if isinstance(token, Special)}
        self.unk = unk
        if len(self.ids) < len(self.tokens):
            [(token, _)] = Counter(self.tokens).most_common(1)
            raise ValueError(f"{token!r} is in the vocabulary twice. List each token once.")

    def id_of(self, token: Symbol | Special) -> int:
        """The id of a token, or that of UNK if it has none."""
        if (token_id := self.ids.get(token)) is not None:
            return token_id
        if self.unk in self.ids:
            return self.ids[self.unk]
        raise ValueError(f"{token!r} is not in the vocabulary, and neither is UNK. Add either.")

    def __getitem__(self, token_id: int) -> Symbol | Special:
        if require_count(token_id, "An id") >= len(self):
            raise ValueError(
                f"There is no token with id {token_id}: this vocabulary has {len(self)} tokens, "
                "numbered from 0. Did the ids come from another tokenizer?"
            )
        return self.tokens[token_id]

    def __contains__(self, token: object) -> bool:
        return token in self.ids

    def __iter__(self) -> Iterator[Symbol | Special]:
        return iter(self.tokens)

    def __len__(self) -> int:
        return len(self.tokens)

    def __repr__(self) -> str:
        return f"<Vocabulary of {len(self):,} tokens>"
