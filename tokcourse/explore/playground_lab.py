"""The playground: one text under several tokenizers at once."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

import ipywidgets as widgets

from tokcourse.explore import controls
from tokcourse.explore.frame import Explorer
from tokcourse.explore.panels import aside, counted, first_chips
from tokcourse.files import IN_BROWSER
from tokcourse.formats import hub
from tokcourse.formats.huggingface import Pretrained, pretrained
from tokcourse.measuring import Codec, codec_of, labelled
from tokcourse.models.bpe import BPE
from tokcourse.models.byte_bpe import ByteBPE
from tokcourse.models.wordpiece import WordPiece
from tokcourse.models.words import CharTokenizer, WordTokenizer
from tokcourse.text.corpora import speeches
from tokcourse.text.pipeline import mend_surrogates
from tokcourse.views import markup as m
from tokcourse.views.direction import direction_of
from tokcourse.views.markup import Html, bold

EXAMPLE = "We rebuilt the café in 1987."
LONGEST_TEXT = 1000
OFFER = "Tick a box to add a real language model's tokenizer. The first time needs the network."


@cache
def our_tokenizers() -> Mapping[str, Any]:
    """One of each kind, all trained on the same few speeches."""
    corpus = speeches(1990, 1996)
    return {
        "Words": WordTokenizer.train(corpus),
        "Characters": CharTokenizer.train(corpus),
        "BPE": BPE.train(corpus, 1000, pattern="words"),
        "WordPiece": WordPiece.train(corpus, 1000, pattern="words"),
        "Byte-level BPE": ByteBPE.train(corpus, 1000),
    }


@cache
def real_tokenizer(name: str) -> Codec:
    try:
        return codec_of(pretrained(name))
    except (OSError, ImportError) as error:
        raise ValueError(f"{name} could not be loaded. {error}") from error


class Playground(Explorer):
    """Tokenize a text in several ways at once. `tokenizers` is as for `tc.compare`."""

    def __init__(self, text: str = EXAMPLE, tokenizers: Iterable[Any] | None = None) -> None:
        tokenizers = our_tokenizers() if tokenizers is None else labelled(tokenizers)
        if not tokenizers:
            raise ValueError("tokenizers is empty. Put one in, or leave it out to get ours.")
        self.codecs = {label: codec_of(tok) for label, tok in tokenizers.items()}
        self.text = controls.text_box("Text", text, rows=2)
        given = [hub.name_of(t.path) for t in tokenizers.values() if isinstance(t, Pretrained)]
        self.models = {
            name: controls.switch(name.partition("/")[2]).add_class(controls.LIVE_ONLY)
            for name in hub.MODELS
            if name not in given and not IN_BROWSER
        }
        super().__init__(
            "Playground",
            "One text under several tokenizers. Each token stands over its id.",
            controls.row(self.text),
            widgets.HTML(aside(OFFER).source if self.models else ""),
            controls.row(*self.models.values()),
            height=120,
        )

    def draw(self) -> Html:
        text = controls.typed(self.text, LONGEST_TEXT)
        real = {name: real_tokenizer(name) for name, switch in self.models.items() if switch.value}
        return encodings(text, real | self.codecs)

    def draw_still(self) -> Html:
        """With no real model, as a reader's machine may have none."""
        return encodings(mend_surrogates(self.text.value[:LONGEST_TEXT]), self.codecs)


def encodings(text: str, codecs: Mapping[str, Codec]) -> Html:
    """Each tokenizer's tokens over their ids, and whether the ids give the text back."""
    rows = []
    for label, codec in codecs.items():
        try:
            row = _encoding(text, label, codec)
        except Exception as error:  # it may be anyone's code, and the others still have an answer
            problem = f" fails on this text. {type(error).__name__}: {error}"
            row = m.note(bold(label), problem, colour=m.RED)
        rows.append(m.tag("div", row, style="margin-bottom:8px"))
    return m.join(rows)


def _encoding(text: str, label: str, codec: Codec) -> Html:
    ids = codec.encode(text)
    facts = [f"vocabulary of {codec.size:,}"] if codec.size else []
    if codec.unk_ids is not None:
        facts.append(f"{sum(map(ids.count, codec.unk_ids)):,} UNK")
    facts.append("decodes exactly" if codec.decode(ids) == text else "decodes to a different text")
    count = bold(label, f": {counted(len(ids), 'token')} ")
    title = m.paragraph(count, m.muted("· ", " · ".join(facts)))
    return m.join([title, first_chips(list(map(codec.token, ids)), ids, direction_of([text]))])
