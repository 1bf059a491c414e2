"""`tc.pretrained`: finding a file, and telling from its content which kind it is."""

import json
import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from tokcourse.arguments import Ambiguous, require_count, require_text, require_texts
from tokcourse.formats import hub, saved
from tokcourse.formats.huggingface import byte_level_files
from tokcourse.formats.huggingface.byte_level_files import BESIDE, Files, SpecialTokens
from tokcourse.formats.huggingface.expressions import Unusable
from tokcourse.formats.huggingface.reading import read_float, read_tokenizer_json
from tokcourse.formats.huggingface.sentencepiece_model import is_model_file, read_sentencepiece
from tokcourse.formats.huggingface.tokenizer import Pretrained
from tokcourse.models.vocabulary import Special

HUB_NAME = re.compile(r"(\w+([.-]\w+)*/)?\w+([.-]\w+)*", re.ASCII)
JSON_START = re.compile(rb"[\s\0\x80-\xff]*\{")  # with room for a byte order mark, and UTF-16
FILE_ENDINGS = (".json", ".model", ".tiktoken", ".txt")
SHORT_NAMES = {name.partition("/")[2]: name for name in hub.MODELS}
IN_A_FOLDER = (hub.FILE_NAME, "*.model", "*.tiktoken", "*vocab.json", "encoder.json")  # best first
# the end of the name of a vocabulary -> that of its merges
PARTNERS = {"vocab.json": "merges.txt", "encoder.json": "vocab.bpe"}
KINDS = "a tokenizer.json, a SentencePiece model, a rank file, or a vocab.json with its merges.txt"


def pretrained(
    name_or_path: str | os.PathLike[str],
    pattern: str | None = None,
    special_tokens: Mapping[str, int] | Iterable[str] | None = None,
) -> Pretrained:
    """A real model's tokenizer, run on the course's own code.

    Give a name on the Hugging Face Hub, such as "openai-community/gpt2", or the path of a file or
    of its folder: a tokenizer.json, a SentencePiece .model, a rank file, or a vocab.json with its
    merges.txt. The last two hold no `pattern` and no `special_tokens` (a dict of names and ids,
    or a list of names), so those are given here.
    """
    pattern = None if pattern is None else require_text(pattern, "pattern")
    specials = None if special_tokens is None else _checked(special_tokens)
    path, companions = _with_companions(_locate(name_or_path))
    beside = {name: file.read_bytes() for name, file in companions.items() if file.is_file()}
    return open_content(path, path.read_bytes(), beside, pattern, specials)


def open_content(
    path: Path, data: bytes, beside: Files, pattern: str | None, specials: SpecialTokens | None
) -> Pretrained:
    """The tokenizer that `data` holds. A pickle is a call of this, so it needs no file."""
    if isinstance(beside, bytes):  # an earlier release pickled the merges alone
        beside = {"file of merges": beside}
    try:
        tok = _read(data, beside, pattern, specials)
    except Ambiguous as error:
        raise Ambiguous(f"{path} {error.doubt}", error.readings) from None
    except Unusable as error:
        raise ValueError(f"{path} {error}.") from None
    except saved.DAMAGE as error:
        files = f"{path}, or its {' or '.join(beside)}," if beside else path
        raise ValueError(
            f"{files} is damaged or cut short, or has an option that tokcourse doesn't know. "
            f"Try a fresh copy. ({type(error).__name__}: {error})"
        ) from None
    tok.path, tok.pattern = path, pattern
    tok.reopening = open_content, (path, data, beside, pattern, specials)
    return tok


def _checked(specials: Mapping[str, int] | Iterable[str]) -> SpecialTokens:
    if isinstance(specials, Mapping):
        return {Special(n).name: require_count(i, f"The id of {n!r}") for n, i in specials.items()}
    return [Special(name).name for name in require_texts(specials, "special_tokens")]


def _locate(name_or_path: str | os.PathLike[str]) -> Path:
    if not isinstance(name_or_path, str | os.PathLike):
        raise TypeError(f"tc.pretrained takes a name or a path, not {name_or_path!r:.40}.")
    path = Path(name_or_path).expanduser()
    for name in IN_A_FOLDER if path.is_dir() else ():
        match sorted(file for file in path.glob(name) if file.is_file()):
            case [file]:
                return file
            case [first, second, *_]:
                raise ValueError(f"{path} has both {first.name} and {second.name}. Name the file.")
    if path.is_file():
        return path
    if isinstance(name_or_path, str):
        name = SHORT_NAMES.get(name_or_path, name_or_path)
        if name in hub.MODELS or _looks_like_hub_name(name):
            return hub.fetch(name)
    if path.is_dir():
        raise FileNotFoundError(f"There is no file {path / hub.FILE_NAME}. Name {KINDS}.")
    raise FileNotFoundError(f"There is no file {path}. Check its name and its folder.")


def _looks_like_hub_name(name: str) -> bool:
    """An "owner/model" is also a "folder/file", so ask whether there is such a folder."""
    if not HUB_NAME.fullmatch(name) or name.lower().endswith(FILE_ENDINGS):
        return False
    return not Path(name.partition("/")[0]).is_dir()


def _with_companions(path: Path) -> tuple[Path, dict[str, Path]]:
    """Given a vocabulary or its merges, the vocabulary and what goes with it. Or a file alone."""
    for endings in PARTNERS.items():
        for ending in filter(path.name.endswith, endings):
            vocab, merges = (path.with_name(path.name.removesuffix(ending) + e) for e in endings)
            if vocab.is_file() and merges.is_file():
                return vocab, {"file of merges": merges} | {n: path.with_name(n) for n in BESIDE}
    return path, {}


def _read(
    data: bytes, beside: Files, pattern: str | None, specials: SpecialTokens | None
) -> Pretrained:
    if byte_level_files.is_rank_file(data):
        return byte_level_files.read_rank_file(data, pattern, specials)
    if data.startswith(b"version https://git-lfs"):
        raise Unusable("only points to the real file, which Git LFS keeps. Run `git lfs pull`")
    if beside:
        return byte_level_files.read_vocab_and_merges(json.loads(data), beside, pattern, specials)
    if is_model_file(data):
        tok = read_sentencepiece(data)
    else:
        record = json.loads(data, parse_float=read_float) if JSON_START.match(data) else {}
        if record.get("format") == saved.FORMAT:
            raise Unusable("was written by tc.save. Open it with tc.load")
        if not isinstance(record.get("model"), dict):
            raise Unusable(f"is none of the files that tc.pretrained reads: {KINDS}")
        tok = read_tokenizer_json(record)
    if pattern is not None or specials is not None:
        raise Unusable("says itself how a text is cut, so leave out pattern and special_tokens")
    return tok
