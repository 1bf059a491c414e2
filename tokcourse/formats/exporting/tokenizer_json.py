"""A whole tokenizer of the course, built again from the parts of Hugging Face's `tokenizers`."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import regex
import tokenizers
from tokenizers import Regex, decoders, normalizers, pre_tokenizers

from tokcourse.formats.exporting import checking
from tokcourse.formats.exporting.disguises import BRACKETS, choose_disguises
from tokcourse.formats.exporting.expressions import alphabet, ranges, translate
from tokcourse.formats.exporting.models import BLANKS, MODELS, exact_digits, replace, restore
from tokcourse.models.bpe import BPE
from tokcourse.models.byte_bpe import ByteBPE
from tokcourse.models.tokenizer import Tokenizer
from tokcourse.models.word_ends import read_back
from tokcourse.text.patterns import PATTERNS, compile_pattern
from tokcourse.text.pipeline import Pipeline
from tokcourse.text.standardizing import remove_accents

SCORE = regex.compile(r"(?m)^ +\K-?\d[-+.\de]*$")  # no other number has a line to itself
# Accents and apostrophes, which don't end a word. One Ahom sign was among them until Unicode 16.
_AHOM_SIGN = "\U0001171e" if unicodedata.category("\U0001171e") == "Mn" else ""
_IGNORED = rf"[\p{{Case_Ignorable}}{_AHOM_SIGN}]"
# A capital sigma that ends a word, which `str.lower` writes as ς and the library as σ. What comes
# before \K must be there, but is not part of the match.
FINAL_SIGMA = rf"(?!{_IGNORED})\p{{Cased}}{_IGNORED}*+\KΣ(?!{_IGNORED}*+\p{{Cased}})"


def to_tokenizer_json(tok: Tokenizer[Any]) -> tuple[str, str]:
    """The file's text, and a note on anything in it that would surprise a reader."""
    with checking.library_errors("the library can't load it ({}). Keep it with tc.save."):
        built, note = _build(tok)
        written = built.to_str(pretty=True)  # in which it would misread some of the scores
        text = SCORE.sub(lambda score: str(exact_digits(float(score[0]))), written)
        loaded = tokenizers.Tokenizer.from_str(text)
    checking.require_same_results(
        tok,
        lambda text: loaded.encode(text, add_special_tokens=False).ids,
        lambda ids: loaded.decode(ids, skip_special_tokens=False),
    )
    return text, note


def _build(tok: Tokenizer[Any]) -> tuple[tokenizers.Tokenizer, str]:
    disguises = choose_disguises(tok)
    worn = {char: disguise for char, disguise in disguises.items() if char in BRACKETS}
    parts = MODELS[type(tok)](tok, _spelled(tok, worn))
    rewriting = [
        *(normalizer for step in tok.pipeline.steps for normalizer in NORMALIZERS[step]()),
        *(replace(ranges(char), disguise) for char, disguise in disguises.items()),
        *parts.rewriting,
    ]
    cutting = parts.cutting or _pre_tokenizers(tok.pipeline, isinstance(tok, ByteBPE))
    decoding = [*parts.decoding, *(restore(ranges(worn[char]), char) for char in worn)]

    built = tokenizers.Tokenizer(parts.model)
    built.normalizer = _as_one(rewriting, normalizers.Sequence)
    built.pre_tokenizer = _as_one(cutting, pre_tokenizers.Sequence)
    built.decoder = _as_one(decoding, decoders.Sequence)
    built.add_special_tokens(list(tok.vocab.specials))
    notes = [f"In the file, an ordinary {char!r} is written {worn[char]!r}." for char in worn]
    return built, "\n".join(filter(None, [parts.note, *notes]))


def _as_one(steps: Sequence[Any], sequence: Callable[..., Any]) -> Any:
    return sequence(steps) if len(steps) > 1 else next(iter(steps), None)


def _spelled(tok: Tokenizer[Any], worn: dict[str, str]) -> dict[str, int]:
    """From each token's spelling to its id. The library has no other way to tell tokens apart."""
    ids: dict[str, int] = {}
    end = tok.end_of_word if isinstance(tok, BPE) else None
    disguising = str.maketrans(worn)
    for i, token in enumerate(tok.vocab):
        if isinstance(token, str):
            spelling = (read_back(token, end) if end else token).translate(disguising)
        else:
            spelling = tok.spell(token)  # a special token's name, or the stand-ins of bytes
        if ids.setdefault(spelling, i) != i:
            raise checking.Inexact(
                f"{spelling!r} is both a special token and an ordinary one, and the library would "
                "give the two one id. Choose another name for the special token, or take it out "
                "of the training text."
            )
    return ids


def _letter_by_letter(change: Callable[[str], str], letters: str) -> list[normalizers.Normalizer]:
    """A replacement for each result of `change`, which the library has no step for."""
    sources = defaultdict(list)
    for letter in letters:
        if (changed := change(letter)) != letter:
            sources[changed].append(letter)
    return [replace(f"[{ranges(group)}]", changed) for changed, group in sources.items()]


def casefold() -> list[normalizers.Normalizer]:
    lower_case = "".join(letter for letter in alphabet() if letter == letter.lower())
    return [normalizers.Lowercase(), *_letter_by_letter(str.casefold, lower_case)]


def strip_accents() -> list[normalizers.Normalizer]:
    """Not the library's StripAccents, which takes the marks off every script."""
    return [replace(r"\p{Latin}\K\p{Mn}+", ""), *_letter_by_letter(remove_accents, alphabet())]


NORMALIZERS: dict[str, Callable[[], list[normalizers.Normalizer]]] = {
    "nfc": lambda: [normalizers.NFC()],
    "nfd": lambda: [normalizers.NFD()],
    "nfkc": lambda: [normalizers.NFKC()],
    "nfkd": lambda: [normalizers.NFKD()],
    "lowercase": lambda: [replace(FINAL_SIGMA, "ς"), normalizers.Lowercase()],
    "casefold": casefold,
    "strip_punctuation": lambda: [replace(r"\p{Pd}+", " "), replace(r"\p{P}+", "")],
    "strip_accents": strip_accents,
    "collapse_spaces": lambda: [replace(f"[{BLANKS}]+", " "), replace(r"\A | \z", "")],
    "prefix_space": lambda: [normalizers.Prepend(" ")],
}


def _pre_tokenizers(pipeline: Pipeline, to_bytes: bool) -> list[pre_tokenizers.PreTokenizer]:
    if to_bytes and pipeline.pattern == "gpt2" and pipeline.keep_spaces:
        return [pre_tokenizers.ByteLevel(add_prefix_space=False)]  # as GPT-2's own file has it
    steps = [_cutter(pipeline.pattern)] if pipeline.pattern else []
    if not pipeline.keep_spaces:
        blank = rf"\A[{BLANKS}]+|[{BLANKS}]+\z" if pipeline.pattern else f"[{BLANKS}]+"
        steps.append(pre_tokenizers.Split(Regex(blank), "removed"))
    if to_bytes:
        steps.append(pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False))
    return steps


def _cutter(pattern: str) -> pre_tokenizers.PreTokenizer:
    with checking.library_errors("the library can't read its pattern ({}). Write it more simply."):
        cutter = pre_tokenizers.Split(Regex(translate(pattern, _members)), "isolated")
    if compile_pattern(pattern).pattern not in PATTERNS.values():
        checking.require_same_cuts(
            pattern, lambda texts: ([p for p, _ in cutter.pre_tokenize_str(t)] for t in texts)
        )
    return cutter


def _members(atom: str, text: str) -> set[str]:
    return set(text) - set(replace(f"(?:{atom})+", "").normalize_str(text))
