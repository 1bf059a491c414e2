"""The file's model as one of the course's own, which does the cutting of a piece into tokens.

The code here reads the vocabulary, and adds the library's ways with what a model doesn't know.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import Any, Literal

from tokcourse.formats.huggingface.entries import Entry, build
from tokcourse.formats.huggingface.vocabulary import FileVocabulary, bytes_of, in_id_order
from tokcourse.models import shortcuts, wordpiece
from tokcourse.models.bpe import BPE, apply_merges
from tokcourse.models.byte_bpe import STAND_INS, ByteBPE
from tokcourse.models.tokenizer import Tokenizer
from tokcourse.models.unigram import Unigram
from tokcourse.text.pipeline import Pipeline


@dataclass(frozen=True)
class Model:
    tokenizer: Tokenizer[Any]
    vocab: FileVocabulary[Any]
    ids_of: Callable[..., list[int]]  # the ids of one piece from the pre-tokenizer
    takes_any_text: bool = False  # is it a ByteBPE that needs none of the library's ways?


def read_bpe(
    specials: Collection[str],
    byte_level: bool,
    vocab: Entry,
    merges: list[Any],
    unk_token: str | None = None,
    fuse_unk: bool | None = None,
    ignore_merges: bool | None = None,
    dropout: Literal[0] | None = None,
    byte_fallback: Literal[False] | None = None,
    continuing_subword_prefix: Literal[""] | None = None,
    end_of_word_suffix: Literal[""] | None = None,
) -> Model:
    symbol_of: Callable[[str], Any] = cache(bytes_of) if byte_level else str
    known = FileVocabulary(in_id_order(vocab), specials, unk_token, symbol_of)
    pairs = [(symbol_of(left), symbol_of(right)) for left, right in map(_read_merge, merges)]
    model: Any = ByteBPE(known, pairs) if byte_level else BPE(known, pairs, end_of_word=None)
    letters = {spelling for spelling in known.spelled if len(spelling) == 1}

    def ids_of(piece: str, by_model: Callable[[str], Iterable[int]] = model.ids_of) -> list[int]:
        if ignore_merges and piece in known.spelled:
            return [known.spelled[piece]]
        if letters.issuperset(piece):
            with suppress(UnicodeDecodeError):
                return list(by_model(bytes_of(piece).decode("utf-8") if byte_level else piece))
        # This piece is no longer whole text: it has part of a character, or an unknown one. That
        # becomes UNK before any merging or, in a file with no UNK, is dropped without a trace.
        spellings: list[str] = []
        for is_known, run in groupby(piece, key=known.spelled.__contains__):
            if is_known:
                spellings += run
            elif unk_token is not None:
                spellings += [unk_token] * (1 if fuse_unk else len(list(run)))
        word = tuple(map(symbol_of, spellings))
        return list(map(known.id_of, (shortcuts.merger(word) or apply_merges)(word, model.ranks)))

    takes_any_text = byte_level and letters.issuperset(STAND_INS) and not ignore_merges
    return Model(model, known, ids_of, takes_any_text)


def _read_merge(merge: object) -> tuple[str, str]:
    match merge.split(" ") if isinstance(merge, str) else merge:  # older files write "a b"
        case [left, right] if isinstance(left, str) and isinstance(right, str):
            return left, right
    raise ValueError(f"each merge should be two tokens, not {merge!r:.40}")


def read_wordpiece(
    specials: Collection[str],
    byte_level: bool,
    vocab: Entry,
    unk_token: str,
    continuing_subword_prefix: Literal["##"],
    max_input_chars_per_word: int,
) -> Model:
    known = FileVocabulary(in_id_order(vocab), specials, unk_token, str)
    model = wordpiece.WordPiece(known)

    def cut(piece: str) -> Sequence[Any] | None:
        if len(piece) > max_input_chars_per_word:
            return None
        if wordpiece.escape(piece) != piece:  # the library lets "##s" pass for a continuation
            return wordpiece.longest_match(piece, known, wordpiece.PREFIX)
        return model.segment(piece)

    return Model(model, known, lambda piece: list(map(known.id_of, cut(piece) or [known.unk])))


def read_unigram(
    specials: Collection[str],
    byte_level: bool,
    vocab: list[Any],
    unk_id: int | None = None,
    byte_fallback: Literal[False] = False,
) -> Model:
    scored = list(map(_read_score, vocab))
    if unk_id is not None and unk_id not in range(len(scored)):
        raise ValueError(f"its unk_id, {unk_id}, is not the id of any token")
    unk = None if unk_id is None else scored[unk_id][0]
    known = FileVocabulary((piece for piece, _ in scored), specials, unk, str)
    if unk_id is not None:
        known.ids[known.unk] = unk_id  # a trainer that met "<unk>" in its text lists it twice
    model = Unigram(known, dict(scored), Pipeline())

    def ids_of(piece: str) -> list[int]:
        # Text that spells UNK is fused with the unknown characters beside it.
        runs = groupby(map(known.id_of, model.segment(piece)))
        return [i for key, run in runs for i in ([key] if key == unk_id else run)]

    return Model(model, known, ids_of)


def _read_score(entry: object) -> tuple[str, float]:
    match entry:
        case [str(piece), float(score) | int(score)]:
            return piece, score
    raise ValueError(f"each entry of its vocab should be a piece and a score, not {entry!r:.40}")


MODELS: dict[str, Callable[..., Model]] = {
    "BPE": read_bpe,
    "Unigram": read_unigram,
    "WordPiece": read_wordpiece,
}


def read_model(entry: Entry, specials: Collection[str], byte_level: bool) -> Model:
    return build("model", {"type": _guess_type(entry)} | entry, MODELS, specials, byte_level)


def _guess_type(entry: Entry) -> str:
    """Older files don't say which model they hold, but each has an entry that gives it away."""
    if "merges" in entry:
        return "BPE"
    if "max_input_chars_per_word" in entry:
        return "WordPiece"
    return "Unigram" if isinstance(entry.get("vocab"), list) else "WordLevel"
