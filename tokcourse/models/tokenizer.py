"""What every tokenizer does: text -> pieces -> tokens -> ids, and back."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Generic

from tokcourse.arguments import require_all_or_none, require_ids, require_text
from tokcourse.models.cache import Cache
from tokcourse.models.vocabulary import Special, Symbol, Vocabulary
from tokcourse.text.pipeline import Pipeline, cut_out


class Tokenizer(ABC, Generic[Symbol]):
    """A pipeline and a vocabulary. Each kind of tokenizer adds `segment` and `join`."""

    def __init__(self, vocab: Iterable[Symbol | Special], pipeline: Pipeline) -> None:
        self.vocab: Vocabulary[Symbol] = (
            vocab if isinstance(vocab, Vocabulary) else Vocabulary(vocab)
        )
        self.pipeline = pipeline
        self.cache = Cache()

    @abstractmethod
    def segment(self, piece: str) -> Sequence[Symbol | Special]:
        """Cut one piece of text into tokens."""

    @abstractmethod
    def join(self, tokens: Sequence[Symbol | Special]) -> str:
        """Put tokens back together as text."""

    def encode(self, text: str, allow_special: bool = False) -> list[int]:
        """The ids of `text`. The name of a special token is ordinary text, unless allowed."""
        allow_special = require_all_or_none(allow_special, self.vocab.specials, require_text(text))
        self.cache.depend_on(self.sources())
        # A `segment` of someone's own may cut differently each time, as BPE-dropout does.
        is_ours = str(getattr(self.segment, "__module__", "")).startswith("tokcourse.")
        remembered, work_out = self.cache.get, self._remember if is_ours else self.ids_of
        ids: list[int] = []
        for part in self.standardized_parts(text, allow_special):
            if isinstance(part, int):  # a special token
                ids.append(part)
            else:
                for piece in self.split(part):
                    ids += remembered(piece) or work_out(piece)
        return ids

    def split(self, text: str) -> Iterable[str]:
        """The pieces of a standardized text."""
        return self.pipeline.split(text)

    def ids_of(self, piece: str) -> list[int]:
        """Segment one piece, and look up its tokens. One that has no id becomes UNK."""
        return [self.vocab.id_of(token) for token in self.segment(piece)]

    def _remember(self, piece: str) -> Sequence[int]:
        """The ids of a piece that is not in the cache yet."""
        ids = tuple(self.ids_of(piece))
        self.cache.keep(piece, ids)
        return ids

    def sources(self) -> list[object]:
        """All that a piece's ids depend on. When any of it changes, the cache starts afresh."""
        attributes: dict[str, object] = {**vars(self), "cache": None}
        return [*attributes.values(), self.vocab.ids, type(self).segment]

    def standardized_parts(self, text: str, allow_special: bool) -> Iterator[str | int]:
        """The ids of the special tokens in `text`, and the standardized text between them.

        Special tokens are cut out first, so that no later step can damage them.
        """
        specials = self.vocab.specials
        parts = cut_out(text, specials) if allow_special else [text]
        for i, part in enumerate(parts):  # text, special, text, special, ..., text
            yield self.vocab.id_of(specials[part]) if i % 2 else self.pipeline.standardize(part)

    def decode(self, ids: Iterable[int]) -> str:
        """The text that `ids` stand for."""
        return self.join([self.vocab[i] for i in require_ids(ids)])

    def tokenize(self, text: str, allow_special: bool = False) -> list[str]:
        """The tokens of `text`: one for each id that `encode` gives."""
        return [self.spell(self.vocab.tokens[i]) for i in self.encode(text, allow_special)]

    def spell(self, token: Symbol | Special) -> str:
        """A token as `tokenize` writes it."""
        return str(token)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} with {len(self.vocab):,} tokens>"
