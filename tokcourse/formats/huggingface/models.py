"""The file's model as one of the course's own, which does the cutting of a piece into tokens.

The code here reads the vocabulary, and adds the library's ways with what a model doesn't know.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import Any

import regex

from tokcourse.formats.huggingface import vocabulary
from tokcourse.formats.huggingface.expressions import unsupported
from tokcourse.formats.huggingface.vocabulary import FileVocabulary, byte_tokens, bytes_of
from tokcourse.models import wordpiece
from tokcourse.models.bpe import BPE, segment_word
from tokcourse.models.byte_bpe import ByteBPE
from tokcourse.models.counting import Pair, Word
from tokcourse.models.tokenizer import Tokenizer
from tokcourse.models.unigram import Unigram
from tokcourse.models.vocabulary import Symbol
from tokcourse.text.pipeline import Pipeline


@dataclass(frozen=True)
class Model:
    tokenizer: Tokenizer[Any]
    vocab: FileVocabulary[Any]
    ids_of: Callable[[str], list[int]]  # the ids of one piece from the pre-tokenizer
    words: Callable[[str], list[str]] | None = None  # cuts a piece where no token reaches across
    scores: Mapping[str, float] | None = None  # of each piece, if the file has them


def read_bpe(
    specials: Collection[str],
    byte_level: bool,
    vocab: Mapping[str, int],
    merges: Iterable[Any],
    unk_token: str | None = None,
    fuse_unk: bool = False,
    byte_fallback: bool = False,
    ignore_merges: bool = False,
    whole: Collection[str] = (),  # the tokens for which merges are ignored, if not all
    **others: object,  # such as dropout, or a suffix for the end of a word
) -> Model:
    if switched_on := {option: value for option, value in others.items() if value}:
        raise unsupported(f"a BPE with {switched_on}")
    symbol_of: Callable[[str], Any] = bytes_of if byte_level else str
    known = FileVocabulary(vocabulary.in_id_order(vocab), specials, unk_token, symbol_of)
    symbol_of = cache(symbol_of)  # only here, since a cached function can't be pickled
    # Older files write a merge as "a b", and may have a line that is none.
    listed = (m for m in merges if not (isinstance(m, str) and m.startswith("#version")))
    spelled = (merge.split(" ") if isinstance(merge, str) else merge for merge in listed)
    pairs = [(symbol_of(left), symbol_of(right)) for left, right in spelled]
    model: Any = ByteBPE(known, pairs) if byte_level else BPE(known, pairs, end_of_word=None)
    letters = {spelling for spelling in known.spelled if len(spelling) == 1}

    def spell_out(piece: str) -> Word[Any]:
        """An unknown character becomes its bytes, or UNK, or in a file with no UNK is dropped."""
        spellings: list[str] = []
        waiting: list[str] = []  # an UNK, which the library writes only once it can't grow
        for char in piece:
            if char in letters:
                spellings += [*waiting, char]
                waiting = []
            elif byte_fallback and (tokens := byte_tokens(char, known.spelled)):
                spellings += tokens
            elif unk_token is not None:
                spellings += [] if fuse_unk else waiting
                waiting = [unk_token]
        return tuple(map(known.symbol_of, spellings + waiting))

    def ids_of(piece: str) -> list[int]:
        if piece in (known.spelled if ignore_merges else whole):
            return [known.spelled[piece]]
        if letters.issuperset(piece):
            text = bytes_of(piece).decode("utf-8", "replace") if byte_level else piece
            if "\ufffd" not in text:
                return list(model.ids_of(text))
        word = spell_out(piece)  # it may have part of a character, or an unknown one
        return list(map(known.id_of, segment_word(word, model.ranks)))

    words = None if ignore_merges or unk_token is None else cut_at_marks(model, whole)
    return Model(model, known, ids_of, words)


def cut_at_marks(model: BPE, whole: Collection[str]) -> Callable[[str], list[str]] | None:
    """Llama 2 and its kind merge within a whole text, but hardly ever across the start of a word.

    Only a merge whose right part starts with ▁ could, so it is safe to cut before a ▁ that follows
    a character in which no such merge's left part ends.
    """
    if "▁" not in model.vocab:  # as in any byte-level model
        return None
    lefts = {left for left, right in model.ranks if right.startswith("▁")}
    for_any_character = (model.vocab.unk.name, *vocabulary.BYTE_TOKENS)
    if any(left.endswith(for_any_character) for left in lefts):
        return None
    joined = regex.escape("".join({left[-1] for left in lefts}))
    starts = regex.compile(f"(?<=[^▁{joined}])(?=▁)")
    return lambda piece: [piece] if piece in whole else starts.split(piece)


def merges_by_rank(ranks: Mapping[Symbol, int]) -> dict[Pair[Symbol], int]:
    """Merges for a file that ranks only tokens, and joins any two neighbours that spell one.

    When two neighbours are joined, no merge has crossed their outer edges, so they are also what
    the token's own symbols come to. That gives each token one merge, or none if they never do.

    >>> merges_by_rank({"bc": 0, "ab": 1, "abc": 2, "cba": 3})
    {('b', 'c'): 0, ('a', 'b'): 1, ('a', 'bc'): 2}
    """
    merges: dict[Pair[Symbol], int] = {}
    for token in sorted(ranks, key=len):  # only shorter tokens can be made on the way to one
        symbols = tuple([token[i : i + 1] for i in range(len(token))])
        if len(parts := segment_word(symbols, merges)) == 2:
            merges[parts[0], parts[1]] = ranks[token]
    # Of equal ranks the leftmost goes first. A list comes closest to that with the longest first.
    return dict(sorted(merges.items(), key=lambda merge: (merge[1], -sum(map(len, merge[0])))))


def read_wordpiece(
    specials: Collection[str],
    byte_level: bool,
    vocab: Mapping[str, int],
    unk_token: str,
    continuing_subword_prefix: str,
    max_input_chars_per_word: int,
) -> Model:
    if continuing_subword_prefix != wordpiece.PREFIX:
        raise unsupported(f"a WordPiece with the prefix {continuing_subword_prefix!r}")
    known = FileVocabulary(vocabulary.in_id_order(vocab), specials, unk_token, str)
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
    vocab: list[tuple[str, float]],
    unk_id: int | None = None,
    byte_fallback: bool = False,
) -> Model:
    unk = None if unk_id is None else vocab[unk_id][0]
    known = FileVocabulary((piece for piece, _ in vocab), specials, unk, str)
    if unk_id is not None:
        known.ids[known.unk] = unk_id  # a trainer that met "<unk>" in its text lists it twice
    model = Unigram(known, dict(vocab), Pipeline())

    def ids_of(piece: str) -> list[int]:
        # Text that spells UNK is fused with the unknown characters beside it.
        ids: list[int] = []
        for token_id, run in groupby(model.segment(piece), key=known.id_of):
            if token_id != unk_id:
                ids += (token_id for _ in run)
            elif byte_fallback and (text := "".join(run)) not in known.spelled:
                ids += [known.spelled[t] for t in byte_tokens(text, known.spelled)] or [token_id]
            else:
                ids.append(token_id)
        return ids

    return Model(model, known, ids_of, scores=model.log_probs)


MODELS: dict[str, Callable[..., Model]]
MODELS = {"BPE": read_bpe, "Unigram": read_unigram, "WordPiece": read_wordpiece}
