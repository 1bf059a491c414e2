"""The stages of a real model's tokenizer, put together."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

from tokcourse.arguments import require_ids, require_text
from tokcourse.formats.huggingface.models import Model
from tokcourse.formats.huggingface.normalizers import Normalizer
from tokcourse.formats.huggingface.pre_tokenizers import PreTokenizer
from tokcourse.formats.huggingface.vocabulary import AddedToken, FileVocabulary, Finder
from tokcourse.models.bpe import BPE
from tokcourse.models.byte_bpe import BYTES, ByteBPE, to_stand_ins
from tokcourse.models.cache import Watched
from tokcourse.models.counting import Pair
from tokcourse.models.tokenizer import Tokenizer
from tokcourse.text.pipeline import Pipeline, mend_surrogates

Decoder = Callable[[list[str]], str]  # from tokens, as the file spells them, to their text


@dataclass(frozen=True, kw_only=True)
class FilePipeline(Pipeline):
    """A pipeline whose steps come from the file.

    It has a `pattern` only if they do no more than cut by that one, and spell the pieces in bytes.
    """

    normalizers: Sequence[Normalizer] = ()
    cutters: Sequence[PreTokenizer]
    start_mark: str = ""  # what the pre-tokenizer would put at the very start of a text alone

    def standardize(self, text: str) -> str:
        text = _checked(text)
        for normalize in self.normalizers:
            text = normalize(text)
        return text

    def split(self, text: str) -> Iterable[str]:
        """Each step cuts the pieces of the step before."""
        pieces: Iterable[str] = [text] if text else []
        for cut in self.cutters:
            pieces = filter(None, chain.from_iterable(map(cut, pieces)))
        return pieces

    def mark_start(self, text: str) -> str:
        """Some files put ▁ in front of a text, but not of what follows an added token."""
        mark = self.start_mark
        return mark + text if mark and text and not text.startswith((" ", mark)) else text


def _checked(text: str) -> str:
    return mend_surrogates(require_text(text))


class Pretrained(Tokenizer[Any]):
    """Another library's tokenizer. `model` is the course's class that does the cutting.

    To watch the stages one at a time, call `normalize`, `pre_tokenize` and `segment`.
    """

    pipeline: FilePipeline
    vocab: FileVocabulary[Any]
    path: Path  # of the file
    pattern: str | None  # as it was given to `pretrained`
    reopening: tuple[Callable[..., Any], tuple[Any, ...]]  # the call that makes it again

    def __init__(
        self, added: Sequence[AddedToken], pipeline: FilePipeline, model: Model, decoder: Decoder
    ) -> None:
        super().__init__(model.vocab.with_added(added), pipeline)
        self.model = model.tokenizer
        self._ranks_as_read = getattr(self.model, "ranks", None)
        self.file_model, self._decoder = model, decoder
        self.added = added  # the tokens that are cut out of a text whole
        normalized = {t: self.normalize(t.content) for t in added if t.normalized}
        self._before_normalizing = Finder({t.content: t for t in added if not t.normalized})
        self._after_normalizing = Finder({text: t for t, text in normalized.items()})
        # The library decodes such a token as it was looked for, not as the file lists it.
        self._decodes_as = Watched({t.id: text for t, text in normalized.items()})

    @property
    def merges(self) -> Sequence[Pair[Any]]:
        """The pairs in the order learned: of bytes in a byte-level model, and otherwise of str."""
        if isinstance(self.model, BPE | ByteBPE):
            return self.model.merges
        raise AttributeError(f"A {type(self.model).__name__} file has no merges; only BPE does.")

    @property
    def scores(self) -> Mapping[str, float]:
        """Each piece's score. In SentencePiece's BPE, a higher score means an earlier merge."""
        if self.file_model.scores is None:
            raise AttributeError("Only a SentencePiece model or a Unigram file has scores.")
        return self.file_model.scores

    @property
    def is_plain(self) -> bool:
        """Would a ByteBPE with the same pattern find the same pieces and special tokens?"""
        fussy = any(t.lstrip or t.rstrip or t.single_word or not t.special for t in self.added)
        has_every_byte = all(byte in self.vocab for byte in BYTES)
        return self.pipeline.pattern is not None and has_every_byte and not fussy

    def normalize(self, text: str) -> str:
        """The text as the file's normalizer rewrites it."""
        return self.pipeline.standardize(text)

    def pre_tokenize(self, normalized: str) -> list[str]:
        """The pieces of a normalized text, in the file's spelling: a space may be Ġ or ▁."""
        return list(self.pipeline.split(self.pipeline.mark_start(_checked(normalized))))

    def segment(self, piece: str) -> list[Any]:
        """The tokens of one piece from `pre_tokenize`."""
        return [self.vocab[i] for i in self.ids_of(require_text(piece, "piece"))]

    def split(self, text: str) -> Iterable[str]:
        """Where a piece is a whole text, its words are taken one by one, for the cache's sake."""
        pieces, words = self.pipeline.split(text), self.file_model.words
        return chain.from_iterable(map(words, pieces)) if words else pieces

    def ids_of(self, piece: str) -> list[int]:
        return self.file_model.ids_of(piece)

    def sources(self) -> list[object]:
        return super().sources() + self.model.sources()

    def spell(self, token: Any) -> str:
        if token in self.vocab:
            return self.vocab.spellings[self.vocab.id_of(token)]
        return to_stand_ins(token) if isinstance(token, bytes) else str(token)

    def tokenize(self, text: str, allow_special: bool = False) -> list[str]:
        return [self.vocab.spellings[i] for i in self.encode(text, allow_special)]

    def standardized_parts(self, text: str, allow_special: bool) -> Iterator[str | int]:
        for i, part in enumerate(self._find_added(_checked(text), allow_special)):
            yield part if i or isinstance(part, int) else self.pipeline.mark_start(part)

    def _find_added(self, text: str, allow_special: bool) -> Iterator[str | int]:
        """The ids of the added tokens, and the normalized text between them."""
        for part in self._before_normalizing.split(text, allow_special):
            if isinstance(part, int):
                yield part
            else:
                yield from self._after_normalizing.split(self.normalize(part), allow_special)

    def decode(self, ids: Iterable[int]) -> str:
        """The text that `ids` stand for, as the file's own library gives it."""
        ids = list(require_ids(ids))
        for i in ids:
            self.vocab[i]  # which explains what is wrong with an id, if anything is
        spellings = [self._decodes_as.get(i, self.vocab.spellings[i]) for i in map(int, ids)]
        return self._decoder(spellings)

    def join(self, tokens: Sequence[Any]) -> str:
        return self.decode(map(self.vocab.id_of, tokens))

    def __reduce__(self) -> tuple[Any, ...]:
        """The stages are functions made on the spot, which `pickle` can't keep."""
        ranks = getattr(self.model, "ranks", None)
        if ranks is not self._ranks_as_read or (ranks and ranks.changes):
            raise TypeError("Its ranks were changed, and a copy would have those of its file.")
        return self.reopening

    def __repr__(self) -> str:
        return f"<Pretrained {type(self.model).__name__} with {len(self.vocab):,} tokens>"
