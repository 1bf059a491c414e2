"""Finding a tokenizer.json, checking it, and building its stages."""

import json
import os
import re
from pathlib import Path
from typing import Any, Literal

from tokcourse.formats import hub, saved
from tokcourse.formats.huggingface import pre_tokenizers
from tokcourse.formats.huggingface.added_tokens import AddedToken
from tokcourse.formats.huggingface.decoders import read_decoder
from tokcourse.formats.huggingface.entries import Entry, Unsupported, call, flatten, known_type
from tokcourse.formats.huggingface.models import read_model
from tokcourse.formats.huggingface.normalizers import read_normalizer
from tokcourse.formats.huggingface.tokenizer import FilePipeline, Pretrained
from tokcourse.models import shortcuts

HUB_NAME = re.compile(r"(\w+([.-]\w+)*/)?\w+([.-]\w+)*", re.ASCII)
FILE_ENDINGS = (".json", ".model", ".tiktoken", ".txt")
SHORT_NAMES = {name.partition("/")[2]: name for name in hub.MODELS}
# These only put tokens such as [CLS] around the ids, which `encode` never does, or adjust offsets.
POST_PROCESSORS = ("BertProcessing", "ByteLevel", "RobertaProcessing", "TemplateProcessing")


def pretrained(name_or_path: str | os.PathLike[str]) -> Pretrained:
    """A real model's tokenizer, run on the course's own code.

    Give a name on the Hugging Face Hub, such as "openai-community/gpt2", or the path of a
    tokenizer.json or of the folder that holds one.
    """
    path = _locate(name_or_path)
    record = _read_json(path)
    try:
        tok = call("the file", _assemble, record)
    except Unsupported as part:
        raise ValueError(
            f"{path} uses {part}, which tokcourse doesn't support. The real library may open it: "
            "tokenizers.Tokenizer.from_file(path)."
        ) from None
    except ValueError as error:
        raise ValueError(f"{path} is damaged: {str(error).removesuffix('.')}.") from None
    tok.path = path
    shortcuts.chosen_encoder(tok)  # set up now, while a wait is expected, and not in mid-use
    return tok


def _locate(name_or_path: str | os.PathLike[str]) -> Path:
    if not isinstance(name_or_path, str | os.PathLike):
        raise TypeError(
            "tc.pretrained takes a name, such as 'openai-community/gpt2', or the path of a "
            f"{hub.FILE_NAME}, not {type(name_or_path).__name__}."
        )
    path = Path(name_or_path).expanduser()
    if path.is_dir():
        path /= hub.FILE_NAME
    if path.is_file():
        return path
    if isinstance(name_or_path, str):
        name = SHORT_NAMES.get(name_or_path, name_or_path)
        if name in hub.MODELS or _looks_like_hub_name(name):
            return hub.fetch(name)
    raise FileNotFoundError(f"There is no file {path}. Check its name and its folder.")


def _looks_like_hub_name(name: str) -> bool:
    """An "owner/model" is also a "folder/file", so ask whether there is such a folder."""
    if not HUB_NAME.fullmatch(name) or name.lower().endswith(FILE_ENDINGS):
        return False
    return not Path(name.partition("/")[0]).is_dir()


def _read_json(path: Path) -> Entry:
    try:
        # From bytes, `json` itself tells UTF-8 from UTF-16 and passes over a byte order mark.
        record = json.loads(path.read_bytes(), parse_float=read_float)
    except (ValueError, OverflowError, RecursionError) as error:
        cause = "it is not UTF-8 text" if isinstance(error, UnicodeError) else error
        raise ValueError(
            f"{path} is damaged, cut short, or not JSON at all ({cause}). "
            f"Get a fresh copy of the {hub.FILE_NAME}."
        ) from None
    if isinstance(record, dict) and record.get("format") == saved.FORMAT:
        raise ValueError(f"{path} was written by tc.save. Open it with tc.load.")
    if not isinstance(record, dict) or not isinstance(record.get("model"), dict):
        raise ValueError(
            f"{path} is JSON, but not a Hugging Face tokenizer: it describes no 'model'. "
            f"Look for the file named {hub.FILE_NAME}."
        )
    return record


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


def _assemble(
    model: Entry,
    added_tokens: list[Any] | None = None,
    normalizer: Entry | None = None,
    pre_tokenizer: Entry | None = None,
    post_processor: Entry | None = None,
    decoder: Entry | None = None,
    truncation: Entry | None = None,  # these two shape a batch for a model,
    padding: Entry | None = None,  # and `encode` gives the ids of the whole text
    version: Literal["1.0"] = "1.0",
) -> Pretrained:
    rewriting, cutting = flatten(normalizer, "normalizers"), flatten(pre_tokenizer, "pretokenizers")
    pipeline = FilePipeline(
        normalizer=read_normalizer(rewriting),
        cutting=cutting,
        pre_tokenizer=pre_tokenizers.read_pre_tokenizer(pre_tokenizers.past_the_start(cutting)),
    )
    if any(map(pre_tokenizers.only_at_start, [*rewriting, *cutting][1:])):
        # The library asks where a piece stood in the original text, and we keep no offsets.
        raise Unsupported("prepend_scheme='first' in a Metaspace that comes after another step")
    for step in flatten(post_processor, "processors"):
        known_type("post_processor", step, POST_PROCESSORS)
    added = [call("an added token", AddedToken, entry) for entry in added_tokens or []]
    specials = {token.content for token in added if token.special}
    byte_level = _ends_in_stand_ins(rewriting, cutting)
    return Pretrained(
        added, pipeline, read_model(model, specials, byte_level), read_decoder(decoder)
    )


def _ends_in_stand_ins(normalizers: list[Entry], cutting: list[Entry]) -> bool:
    """Is ByteLevel the last step that changes characters? Most pre-tokenizers only cut."""
    changing = normalizers + [
        step for step in cutting if step["type"] in ("ByteLevel", "Metaspace")
    ]
    return bool(changing) and changing[-1]["type"] == "ByteLevel"
