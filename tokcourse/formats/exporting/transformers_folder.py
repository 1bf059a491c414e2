"""The folder that `transformers` opens: a tokenizer.json, its settings, and perhaps a model."""

import json
import re
from copy import copy
from pathlib import Path
from typing import Any

from tokcourse.arguments import require_choice
from tokcourse.formats.exporting.checking import Inexact
from tokcourse.formats.exporting.tokenizer_json import to_tokenizer_json
from tokcourse.models.tokenizer import Tokenizer
from tokcourse.models.vocabulary import Special, Vocabulary
from tokcourse.writing import write_files

END_OF_TEXT = "<|endoftext|>"
# The words in the names of such tokens, the surest sign first: "<|im_end|>" is "im end".
ENDS = ("^(end ?of ?text|eos|/s)$", "^(end|eot|eot id|im end|sep)$", r"\b(end|eos|eot|sep)")
PADS = ("^pad$", r"\bpad")

# The files of an old tokenizer: those that a new one would inherit, and those that rival it.
INHERITED = (
    *("tokenizer_config.json", "special_tokens_map.json", "added_tokens.json"),
    *("chat_template.jinja", "chat_template.json", "additional_chat_templates/*.jinja"),
)
RIVALS = (
    *("vocab.json", "merges.txt", "vocab.txt", "bpe.codes", "tekken.json", "tiktoken.model"),
    *("tokenizer.model", "tokenizer.model.v*", "spiece.model", "spm.model", "sentencepiece*.model"),
)
# Beside these models, AutoTokenizer cuts a text in their way, whatever the settings say.
OVERRULING = r"qwen2|qwen3_5(_moe(_text)?)?|qwen4_exp|siglip2|hyperclovax_vision_v2"


def is_for_transformers(folder: Path) -> bool:
    """Does the folder hold a model, or the settings of a tokenizer?"""
    return bool(_model_type(folder) or _present(folder, INHERITED))


def refuse_as_models_vocabulary(file: Path) -> None:
    """Under some names, `transformers` reads a rank file, and guesses its pattern."""
    if _model_type(file.parent) and any(map(file.match, ["tokenizer.json", *RIVALS])):
        raise Inexact(
            f"the model in that folder would take {file.name} for its own, and give other ids. "
            "Use format='transformers', or a name such as mine.tiktoken."
        )


def write_folder(
    tok: Tokenizer[Any],
    folder: Path,
    end_token: str | None = None,
    pad_token: str | None = None,
    needs_end: bool = False,
) -> str:
    """Put a tokenizer in the place of the folder's old one. Gives a note on what was chosen."""
    if re.fullmatch(OVERRULING, model_type := _model_type(folder)):
        raise Inexact(
            f"beside this {model_type} model, AutoTokenizer splits text in its own way. Export "
            "to a folder of its own, with format='transformers', and load the tokenizer from there."
        )
    names, notes = list(tok.vocab.specials), []
    end = _choose(end_token, "end_token", names, ENDS)
    if end is None and needs_end:
        notes.append(f"No token was named as an end, so one is new: id {len(tok.vocab)}.")
        end, tok = END_OF_TEXT, copy(tok)
        tok.vocab = Vocabulary([*tok.vocab, Special(end)], tok.vocab.unk)
    pad = _choose(pad_token, "pad_token", names, PADS) or end
    content, note = to_tokenizer_json(tok)
    settings = {
        # Told of no class, the library takes the model's, which has its own way to cut a text.
        "tokenizer_class": "PreTrainedTokenizerFast",
        "eos_token": end,
        "pad_token": pad,
        "unk_token": tok.vocab.unk.name if tok.vocab.unk in tok.vocab else None,
        "clean_up_tokenization_spaces": False,
        "model_input_names": ["input_ids", "attention_mask"],
        # Without this list, it would add the special tokens of files that are put here later.
        "added_tokens_decoder": {t.pop("id"): t for t in json.loads(content)["added_tokens"]},
    }
    files = {"tokenizer.json": content}
    files["tokenizer_config.json"] = json.dumps(settings, indent=2) + "\n"
    old = [name for name in _present(folder, INHERITED + RIVALS) if name not in files]
    if linked := [name for name in old if "/" in name and (folder / name).parent.is_symlink()]:
        raise Inexact(f"{folder / linked[0]} lies behind a link. Remove the link first.")
    write_files(folder, {**files, **dict.fromkeys(old)})
    notes += [f"tokenizer_config.json has eos_token={end!r} and pad_token={pad!r}.", note]
    if old:
        notes.append(f"Set aside with the old tokenizer: {', '.join(old)}.")
    return "\n".join(filter(None, notes))


def _model_type(folder: Path) -> str:
    """That of the model in the folder, if there is one."""
    try:
        return str(json.loads((folder / "config.json").read_bytes())["model_type"])
    except (OSError, ValueError, LookupError, TypeError):
        return ""


def _present(folder: Path, patterns: tuple[str, ...]) -> list[str]:
    found = (file for pattern in patterns for file in sorted(folder.glob(pattern)))
    return [file.relative_to(folder).as_posix() for file in found if file.is_file()]


def _choose(asked: str | None, role: str, names: list[str], signs: tuple[str, ...]) -> str | None:
    """The special token that was asked for, or else the first whose name suggests the role."""
    if asked is None:
        words = {name: " ".join(re.findall("[a-z/]+", name.lower())) for name in names}
        return next((n for sign in signs for n in names if re.search(sign, words[n])), None)
    if not names:
        raise ValueError(f"{role} must be a special token, and this tokenizer has none. Omit it.")
    return require_choice(asked, role, names)
