"""`tc.compare`: any tokenizers, ours or a library's, measured on any texts."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from math import nan
from typing import TYPE_CHECKING, Any

from tokcourse.arguments import require_text, require_texts
from tokcourse.models.tokenizer import Tokenizer
from tokcourse.text.pipeline import mend_surrogates

if TYPE_CHECKING:
    import pandas as pd

Documents = str | Iterable[str]


@dataclass(frozen=True)
class Codec:
    """Any tokenizer behind the few calls that measuring needs.

    `encode` gives the ids of the whole text, with no special tokens among them but UNK.
    """

    encode: Callable[[str], list[int]]
    decode: Callable[[list[int]], str]
    size: int
    unk_id: int | None


def codec_of(tok: Any) -> Codec:
    """The libraries are known by their methods, so that none of them has to be imported."""
    if isinstance(tok, Tokenizer):
        return Codec(tok.encode, tok.decode, len(tok.vocab), tok.vocab.ids.get(tok.vocab.unk))
    if hasattr(tok, "encode_ordinary"):  # tiktoken
        return Codec(tok.encode_ordinary, tok.decode, tok.n_vocab, None)
    if hasattr(tok, "get_piece_size"):  # sentencepiece
        return Codec(tok.encode, tok.decode, tok.get_piece_size(), tok.unk_id())
    if hasattr(tok, "no_truncation"):
        return _hugging_face(tok)
    raise TypeError(
        f"{tok!r:.40} is not a tokenizer. Use one from tokcourse, such as tc.pretrained('gpt2'), "
        "or one from the tokenizers, tiktoken or sentencepiece library."
    )


def _hugging_face(original: Any) -> Codec:
    description = original.to_str()
    tok = type(original).from_str(description)  # a copy, whose settings we are free to change
    tok.no_truncation()
    tok.no_padding()
    tok.encode_special_tokens = True
    model = json.loads(description)["model"]
    return Codec(
        lambda text: tok.encode(text, add_special_tokens=False).ids,
        lambda ids: tok.decode(ids, skip_special_tokens=False),
        tok.get_vocab_size(),
        tok.token_to_id(model["unk_token"]) if model.get("unk_token") else model.get("unk_id"),
    )


def compare(
    tokenizers: Mapping[str, Any] | Iterable[Any], texts: Mapping[str, Documents] | Documents
) -> "pd.DataFrame":
    """A table with a row for each text and tokenizer, and a column for each measure.

    Both arguments are best given as dicts, whose keys label the rows. A text is one string, or
    several documents that are measured together.

    >>> from tokcourse import ByteBPE
    >>> table = compare({"bytes": ByteBPE.train("", 0)}, {"French": "le thé"})
    >>> float(table.loc[("French", "bytes"), "tokens per word"])
    3.5
    """
    import pandas as pd

    codecs = {name: codec_of(tok) for name, tok in _labelled(tokenizers).items()}
    corpora = texts if isinstance(texts, Mapping) else {"text": texts}
    if not codecs or not corpora:
        raise ValueError("There is nothing to compare. Give at least one tokenizer and one text.")
    rows: dict[tuple[str, str], dict[str, Any]] = {}
    for label, corpus in corpora.items():
        given = [require_text(corpus, "texts")] if isinstance(corpus, str | bytes) else corpus
        documents = list(map(mend_surrogates, require_texts(given, "texts")))
        if not any(documents):
            raise ValueError(f"There is no text to measure in {label!r}.")
        rows |= {(label, name): _measure(codec, documents) for name, codec in codecs.items()}
    index = pd.MultiIndex.from_tuples(rows, names=["text", "tokenizer"])
    return pd.DataFrame(rows.values(), index)


def _labelled(tokenizers: Mapping[str, Any] | Iterable[Any]) -> Mapping[str, Any]:
    if isinstance(tokenizers, Mapping):
        return tokenizers
    several = isinstance(tokenizers, Iterable) and not isinstance(tokenizers, str)
    listed = enumerate(tokenizers if several else [tokenizers], start=1)
    return {f"{number}: {type(tok).__name__}": tok for number, tok in listed}


def _measure(codec: Codec, documents: list[str]) -> dict[str, Any]:
    """Each ratio is one total over another, so that a long document counts for more."""
    used: Counter[int | None] = Counter()
    size = words = 0
    lossless = True
    for document in documents:
        ids = codec.encode(document)
        used.update(ids)
        size += len(document.encode("utf-8"))
        words += len(document.split())
        lossless = lossless and codec.decode(ids) == document
    tokens = used.total()
    return {
        "vocabulary": codec.size,
        "tokens": tokens,
        "bytes per token": _ratio(size, tokens),
        "tokens per word": _ratio(tokens, words),
        "UNK rate": _ratio(used[codec.unk_id], tokens),
        "unused vocabulary": 1 - len(used) / codec.size,
        "lossless": lossless,
    }


def _ratio(top: int, bottom: int) -> float:
    return top / bottom if bottom else nan
