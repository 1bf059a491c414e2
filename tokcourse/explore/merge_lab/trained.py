"""The merges of a tokenizer that is already trained: one of ours, or a real model's."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from tokcourse.explore.merge_lab.merge_list import MergeList
from tokcourse.explore.merge_lab.settings import Settings
from tokcourse.formats.huggingface.normalizers import unchanged
from tokcourse.formats.huggingface.tokenizer import Pretrained
from tokcourse.formats.huggingface.vocabulary import bytes_of
from tokcourse.models.bpe import BPE
from tokcourse.models.byte_bpe import ByteBPE
from tokcourse.models.tokenizer import Tokenizer
from tokcourse.models.vocabulary import Vocabulary
from tokcourse.text.pipeline import Pipeline


def merges_of(tok: Tokenizer[Any]) -> MergeList:
    model = tok.model if isinstance(tok, Pretrained) else tok
    if isinstance(model, ByteBPE):
        settings = Settings(symbols="bytes")
    elif isinstance(model, BPE):
        settings = Settings(model.end_of_word)
    else:
        raise TypeError(
            f"A {type(model).__name__} doesn't cut text by merges, so the merge lab can't show it. "
            "Pass a BPE tokenizer or a corpus. tc.explore.playground takes any tokenizer."
        )
    vocabulary = Vocabulary(dict.fromkeys(tok.vocab), tok.vocab.unk)
    return MergeList(model.merges, vocabulary, settings, _pipeline_of(tok))


def _pipeline_of(tok: Tokenizer[Any]) -> Pipeline:
    """A plain pipeline wherever one does the same, since `tc.save` can keep no other kind."""
    if not isinstance(tok, Pretrained):
        return tok.pipeline
    if tok.pipeline.only_gpt2 and tok.pipeline.normalizer is unchanged:
        return Pipeline(pattern="gpt2", keep_spaces=True)
    return ModelPipeline(tok=tok)


@dataclass(frozen=True, kw_only=True)
class ModelPipeline(Pipeline):
    """A real model's first two stages, giving pieces of text and not of stand-ins."""

    tok: Pretrained

    def standardize(self, text: str) -> str:
        return self.tok.normalize(text)

    def split(self, text: str) -> Iterable[str]:
        pieces = self.tok.pre_tokenize(text)
        if isinstance(self.tok.model, ByteBPE):
            return [bytes_of(piece).decode("utf-8", "replace") for piece in pieces]
        return pieces
