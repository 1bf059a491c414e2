"""One text as several tokenizers encode it."""

from collections.abc import Mapping
from typing import Any

from tokcourse.explore.panels import bold, counted, first_chips
from tokcourse.models.tokenizer import Tokenizer
from tokcourse.views import markup as m
from tokcourse.views.direction import direction_of
from tokcourse.views.markup import Html


def encodings(text: str, tokenizers: Mapping[str, Tokenizer[Any]]) -> Html:
    """Each tokenizer's tokens over their ids, and whether the ids give the text back."""
    direction, rows = direction_of([text]), []
    for label, tok in tokenizers.items():
        ids = tok.encode(text)
        tokens = [tok.vocab[i] for i in ids]
        facts = [
            f"vocabulary of {len(tok.vocab):,}",
            f"{tokens.count(tok.vocab.unk):,} UNK",
            "decodes exactly" if tok.decode(ids) == text else "decodes to a different text",
        ]
        count = bold(label, f": {counted(len(ids), 'token')} ")
        title = m.paragraph(count, m.muted("· ", " · ".join(facts)))
        row = first_chips(tokens, ids, direction)
        rows.append(m.tag("div", title, row, style="margin-bottom:8px"))
    return m.join(rows)
