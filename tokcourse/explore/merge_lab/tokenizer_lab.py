"""The merge lab on a trained tokenizer, which has merges but no corpus: ours, or a real model's."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from tokcourse.explore import controls
from tokcourse.explore.merge_lab.all_merges import AllMerges
from tokcourse.explore.merge_lab.drafts import Drafts
from tokcourse.explore.merge_lab.family_tree import WordTrees
from tokcourse.explore.merge_lab.lab import Lab
from tokcourse.explore.merge_lab.runs import MergeList
from tokcourse.explore.merge_lab.segmenter import Fusing, Segmenter
from tokcourse.explore.merge_lab.settings import Settings
from tokcourse.explore.merge_lab.view import own_text
from tokcourse.explore.panels import counted
from tokcourse.formats import hub
from tokcourse.formats.huggingface.tokenizer import Pretrained
from tokcourse.formats.huggingface.vocabulary import bytes_of
from tokcourse.models.bpe import BPE
from tokcourse.models.byte_bpe import BYTES, ByteBPE, from_stand_ins, to_stand_ins
from tokcourse.models.counting import Word
from tokcourse.models.tokenizer import Tokenizer
from tokcourse.models.vocabulary import UNK, Special, Vocabulary
from tokcourse.text.pipeline import Pipeline
from tokcourse.views import markup as m
from tokcourse.views.markup import Html
from tokcourse.views.tokens import chips


class TokenizerLab(Lab):
    def __init__(self, tok: Tokenizer[Any], view: str, word: str, limit: int | None) -> None:
        self.given, self.run = tok, Trained(tok)
        if limit is not None and limit < len(self.run.merges):
            self.run = Trained(self.run.tokenizer(limit))
        self.word = controls.text_box("Your text", word)
        super().__init__(
            f"Replay the {counted(len(self.run.merges), 'merge')} of a trained tokenizer.",
            controls.row(self.word),
            {
                "steps": lambda: Fusing(self.word),
                "family_tree": lambda: WordTrees(self.word),
                "segmenter": lambda: Segmenter(self.word),
                "all_merges": AllMerges,
            },
            view,
            Drafts(f"{view} of {len(self.run.given.vocab)} tokens", {"word": self.word}),
        )

    def merge_list(self) -> MergeList:
        return self.run

    def draw(self) -> Html:
        """A real model may also take some tokens whole, before any merging."""
        drawn = super().draw()
        if self.tabs.value != "all_merges":
            text, tok = own_text(self.word), self.run.given
            theirs = [tok.vocab[i] for i in tok.encode(text)]
            if self.run.forms(text)[-1].tokens != theirs:
                said = "This tokenizer has rules besides its merges, and by those it ends with "
                return m.note(said, chips(theirs), colour=m.ORANGE) + drawn
        return drawn

    def python(self) -> str:
        tok, (run, merges) = self.given, self.view.on_show
        if not isinstance(tok, Pretrained):
            return f"merges = {run.merges[:merges]!r}"
        arguments = filter(None, [hub.name_of(tok.path) or str(tok.path), tok.pattern])
        return f"merges = tc.pretrained({', '.join(map(repr, arguments))}).merges[:{merges}]"

    def recipe(self) -> dict[str, Any]:
        """Of all the merges, only the few that change the text: its steps show no others."""
        run, text = self.run, own_text(self.word)
        if self.tabs.value != "steps" or type(run.tok.pipeline) is not Pipeline:
            return {}
        start, *forms = run.forms(text)
        spell = to_stand_ins if run.settings.in_bytes else str
        trained = {
            "total": len(run.merges),
            "merges": {number: list(map(spell, run.merges[number - 1])) for number, _, _ in forms},
            "alphabet": [s for s in dict.fromkeys(start.tokens) if isinstance(s, str)],
            "in_bytes": run.settings.in_bytes,
            "end_of_word": run.settings.end_of_word,
            "pipeline": asdict(run.tok.pipeline),
        }
        return {"trained": trained, "word": text}


def stand_in(trained: dict[str, Any]) -> BPE | ByteBPE:
    """A tokenizer with a recipe's merges in their places, and one that never applies elsewhere."""
    in_bytes, stages = trained["in_bytes"], Pipeline(**trained["pipeline"])
    read: Any = from_stand_ins if in_bytes else str
    idle: Any = b"\xff" if in_bytes else "\ud800"  # no text holds either
    pairs = [(idle, idle)] * trained["total"]
    for number, (left, right) in trained["merges"].items():
        pairs[int(number) - 1] = read(left), read(right)
    start = BYTES if in_bytes else [UNK, idle, *trained["alphabet"]]
    vocab: Any = dict.fromkeys([*start, *(left + right for left, right in pairs)])
    if in_bytes:
        return ByteBPE(vocab, pairs, stages)
    return BPE(vocab, pairs, trained["end_of_word"], stages)


class Trained(MergeList):
    """The merges of a tokenizer that the lab was `given`, which may have other rules too."""

    def __init__(self, given: Tokenizer[Any]) -> None:
        self.given, model, pipeline = given, given, given.pipeline
        if isinstance(given, Pretrained):
            model, pipeline = given.model, _pipeline_of(given)
        vocab = Vocabulary(dict.fromkeys(given.vocab), given.vocab.unk)
        if isinstance(model, ByteBPE):
            super().__init__(ByteBPE(vocab, model.merges, pipeline), Settings(symbols="bytes"))
        elif isinstance(model, BPE):
            kind, end = ModelBPE if isinstance(pipeline, ModelPipeline) else BPE, model.end_of_word
            super().__init__(kind(vocab, model.merges, end, pipeline), Settings(end))
        else:
            raise TypeError(
                f"A {type(model).__name__} doesn't cut text by merges, so the merge lab can't show "
                "it. Pass a BPE tokenizer or a corpus. tc.explore.playground takes any tokenizer."
            )

    def tokenizer(self, merges: int) -> Tokenizer[Any]:
        return self._whole if merges == len(self.merges) else super().tokenizer(merges)

    @cached_property
    def _whole(self) -> Tokenizer[Any]:
        """The tokenizer as given, or a real model's as one of ours if that does the same."""
        tok, ours = self.given, self.tok
        if not isinstance(tok, Pretrained) or isinstance(ours.pipeline, ModelPipeline):
            return tok
        # Some models take a piece whole if it is a token, even one that no merge makes.
        texts = (token.decode("utf-8", "ignore") for token in tok.vocab if isinstance(token, bytes))
        odd = [*(text for text in texts if len(ours.segment(text)) > 1), *tok.vocab.specials]
        return ours if all(ours.encode(t, True) == tok.encode(t, True) for t in odd) else tok


def _pipeline_of(tok: Pretrained) -> Pipeline:
    """A plain pipeline only where one does the same, since `tc.save` keeps no other kind."""
    if tok.is_plain:
        return Pipeline(pattern=tok.pipeline.pattern, keep_spaces=True)
    return ModelPipeline(tok=tok)


@dataclass(frozen=True, kw_only=True)
class ModelPipeline(Pipeline):
    """A real model's first two stages, giving pieces of text and not of stand-ins."""

    tok: Pretrained

    def standardize(self, text: str) -> str:
        return self.tok.normalize(text)

    def split(self, text: str) -> Iterable[str]:
        pieces = self.tok.split(self.tok.pipeline.mark_start(text))
        if isinstance(self.tok.model, ByteBPE):
            return [bytes_of(piece).decode("utf-8", "replace") for piece in pieces]
        return pieces


class ModelBPE(BPE):
    """Some of a real model's merges on characters, with its ways to spell a text and to decode."""

    pipeline: ModelPipeline

    def spell_out(self, piece: str) -> Word[str]:
        """As the model cuts each character alone: with byte fallback, "é" may be <0xC3> <0xA9>."""
        cut = self.pipeline.tok.segment
        return tuple(s if isinstance(s, str) else char for char in piece for s in cut(char))

    def join(self, tokens: Sequence[str | Special]) -> str:
        return self.pipeline.tok.join(tokens)
