"""From the entries of a tokenizer.json to working stages.

Each type of entry has a function that builds it, whose parameters are that entry's options. So an
option that we don't know is an error, and is never passed over.
"""

import json
from collections.abc import Callable, Mapping
from typing import Any, cast

from tokcourse.formats.huggingface.expressions import Entry, unsupported
from tokcourse.formats.huggingface.models import MODELS
from tokcourse.formats.huggingface.normalizers import NORMALIZERS
from tokcourse.formats.huggingface.pre_tokenizers import PRE_TOKENIZERS
from tokcourse.formats.huggingface.tokenizer import Decoder, FilePipeline, Pretrained
from tokcourse.formats.huggingface.vocabulary import AddedToken, text_of


def read_tokenizer_json(record: Entry) -> Pretrained:
    """Its post-processor, truncation and padding only shape ids for a model, so we skip them."""
    if record.get("version", "1.0") != "1.0":
        raise unsupported(f"version {record['version']} of the format (tokenizers 0.x writes 1.0)")
    rewriting = _steps(record.get("normalizer"), "normalizers")
    cutting = _steps(record.get("pre_tokenizer"), "pretokenizers")
    pipeline = _pipeline(rewriting, cutting)

    added = [AddedToken(**entry) for entry in record.get("added_tokens") or []]
    specials = {token.content for token in added if token.special}
    # Is ByteLevel the last step that changes characters? Most pre-tokenizers only cut.
    changing = rewriting + [step for step in cutting if step["type"] in ("ByteLevel", "Metaspace")]
    byte_level = bool(changing) and changing[-1]["type"] == "ByteLevel"
    model = _build("model", _with_type(record["model"]), MODELS, specials, byte_level)
    return Pretrained(added, pipeline, model, _decoder(record.get("decoder")))


def _decoder(entry: Entry | None) -> Decoder:
    """Joining bytes is ours. Where else the spaces go is no lesson's topic, so the library says."""
    if entry is None or entry["type"] == "ByteLevel":
        return text_of if entry else " ".join
    from tokenizers import Tokenizer

    if entry.get("add_prefix_space") is False:  # an older Metaspace, which it would refuse
        entry = entry | {"prepend_scheme": "never"}
    only_decodes = {"decoder": entry, "model": {"type": "BPE", "vocab": {}, "merges": []}}
    try:
        return cast(Decoder, Tokenizer.from_str(json.dumps(only_decodes)).decoder.decode)
    except Exception:  # the library has no narrower kind
        raise unsupported(f"the decoder {entry!r:.80}") from None


def _steps(entry: Entry | None, key: str) -> list[Entry]:
    """The steps of an entry: none for null, and those under `key` for a Sequence.

    >>> _steps({"type": "Sequence", "normalizers": [{"type": "NFC"}]}, "normalizers")
    [{'type': 'NFC'}]
    """
    if entry is None or entry["type"] != "Sequence":
        return [] if entry is None else [entry]
    return [step for inner in entry[key] for step in _steps(inner, key)]


def _build(role: str, entry: Entry, table: Mapping[str, Callable[..., Any]], *given: Any) -> Any:
    """The part that `entry` describes. `role` is what the file calls it, such as "model"."""
    options = dict(entry)
    if (kind := options.pop("type")) not in table:
        raise unsupported(f"the {role} {kind!r}")
    return table[kind](*given, **options)


def _with_type(model: Entry) -> Entry:
    """Older files don't say which model they hold, but each has an entry that gives it away."""
    signs = {"merges": "BPE", "max_input_chars_per_word": "WordPiece"}
    by_vocab = "Unigram" if isinstance(model.get("vocab"), list) else "WordLevel"
    return {"type": next((kind for sign, kind in signs.items() if sign in model), by_vocab)} | model


def _pipeline(rewriting: list[Entry], cutting: list[Entry]) -> FilePipeline:
    if any(step.get("prepend_scheme") == "first" for step in [*rewriting, *cutting][1:]):
        # The library asks where a piece stood in the original text, and we keep no offsets.
        raise unsupported("prepend_scheme='first' in a Metaspace that comes after another step")
    start_mark = ""
    if cutting and cutting[0].get("prepend_scheme") == "first":
        start_mark = cutting[0]["replacement"] if cutting[0].get("add_prefix_space", True) else ""
        cutting = [cutting[0] | {"prepend_scheme": "never"}, *cutting[1:]]
    normalizers = [_build("normalizer", step, NORMALIZERS) for step in rewriting]
    cutters = [_build("pre_tokenizer", step, PRE_TOKENIZERS) for step in cutting]
    only = cutting[0] if len(cutting) == 1 and not rewriting else {"type": None}
    by_gpt2 = only["type"] == "ByteLevel" and only.get("use_regex", True)
    pattern = "gpt2" if by_gpt2 and not only["add_prefix_space"] else None
    return FilePipeline(
        normalizers=normalizers, cutters=cutters, start_mark=start_mark, pattern=pattern
    )


def read_float(number: str) -> float:
    """A number as the library reads it: its digits, rounded, over a power of ten, rounded again.

    That is one bit off for a quarter of T5's scores, which is enough to decide a tie in Viterbi.

    >>> read_float("-2.5e-1"), read_float("-10.234719276428223")
    (-0.25, -10.234719276428224)
    """
    decimal, _, exponent = number.lower().partition("e")
    whole, _, fraction = decimal.partition(".")
    digits, power = float(whole + fraction), int(exponent or 0) - len(fraction)
    return digits * float(f"1e{power}") if power >= 0 else digits / float(f"1e{-power}")
