"""tiktoken's rank file: a line for each token, with its bytes in base64 and its id."""

import base64
from functools import partial
from itertools import pairwise, permutations
from typing import Any

import tiktoken

from tokcourse.formats.exporting import checking
from tokcourse.formats.exporting.checking import Inexact
from tokcourse.formats.exporting.expressions import ANY, translate
from tokcourse.formats.huggingface import Pretrained
from tokcourse.formats.huggingface.models import merges_by_rank
from tokcourse.formats.saved import unfit_for_a_file
from tokcourse.models.byte_bpe import BYTES, ByteBPE
from tokcourse.models.tokenizer import Tokenizer
from tokcourse.text.patterns import PATTERNS, compile_pattern
from tokcourse.text.splitting import split_pattern

INSTEAD = "Export with format='huggingface' instead."


def to_rank_file(tok: Tokenizer[Any]) -> tuple[str, str, dict[str, int]]:
    """The file's text, and the two things that it can't hold: pattern and special tokens."""
    if reason := _obstacle(tok):
        advice = "Keep using the file that it was read from."
        raise Inexact(f"{reason} {advice if isinstance(tok, Pretrained) else INSTEAD}")
    ranks = {token: i for i, token in enumerate(tok.vocab) if isinstance(token, bytes)}
    specials = {name: tok.vocab.id_of(token) for name, token in tok.vocab.specials.items()}
    pattern = _pattern(tok.pipeline.pattern)
    loaded = _encoding(pattern, ranks, specials)
    checking.require_same_results(tok, partial(loaded.encode, allowed_special="all"), loaded.decode)
    # An empty token is written "=", as in Whisper's file, so that its line still has two parts.
    lines = (f"{base64.b64encode(token).decode() or '='} {i}\n" for token, i in ranks.items())
    return "".join(lines), pattern, specials


def _obstacle(tok: Tokenizer[Any]) -> str | None:
    """What would make tiktoken differ, perhaps on a text that no probe comes near."""
    model = tok.model if isinstance(tok, Pretrained) else tok
    if not isinstance(model, ByteBPE) or not all(byte in model.vocab for byte in BYTES):
        return "tiktoken runs only byte-level BPE, and needs all 256 bytes as tokens."
    if tok.pipeline.steps:
        return f"it standardizes text ({', '.join(tok.pipeline.steps)}), and tiktoken never does."
    if isinstance(tok, Pretrained):
        in_two_rounds = len({token.normalized for token in tok.added}) > 1
        if in_two_rounds or not tok.is_plain:
            return "it rewrites a text, cuts it or finds added tokens otherwise than GPT-2 does."
    for short, long in permutations(tok.vocab.specials, 2):
        if long.startswith(short):
            return f"its special token {long!r} starts with another. tiktoken may take either."
    return unfit_for_a_file(model) or _merging_differs(model)


def _merging_differs(tok: ByteBPE) -> str | None:
    """tiktoken is given no merges. It joins any two neighbours that spell a token, lowest id first.

    `merges_by_rank` gives the only pairs that it ever joins, so we agree on every text if we have
    those merges in that order. It also takes a piece that is a token as it is, so each needs one.
    """
    ids = {token: i for i, token in enumerate(tok.vocab) if isinstance(token, bytes)}
    shared = [pair for pair in merges_by_rank(ids) if pair in tok.ranks]
    if shared != sorted(shared, key=tok.ranks.__getitem__):
        return "its merges are not in the order of the ids, which is the order that tiktoken takes."
    if unmade := ids.keys() - {b"", *BYTES, *map(b"".join, shared)}:
        return f"its merges don't make {min(unmade, key=len)!r} of its bytes, and tiktoken would."
    return None


def _pattern(pattern: str | None) -> str:
    if pattern is None:
        return f"{ANY}+"
    with checking.library_errors(f"tiktoken can't read its pattern ({{}}). {INSTEAD}"):
        written = translate(pattern, _members)
    if compile_pattern(pattern).pattern not in PATTERNS.values():
        # We keep the text between two matches as a piece. tiktoken drops it, unless it matches too.
        written = f"(?:{written})|(?:(?!{written}){ANY})+"
        checking.require_same_cuts(pattern, partial(_cut, pattern, written))
    return written


def _encoding(pattern: str, ranks: dict[bytes, int], specials: dict[str, int]) -> tiktoken.Encoding:
    return tiktoken.Encoding(
        "exported", pat_str=pattern, mergeable_ranks=ranks, special_tokens=specials
    )


def _members(atom: str, text: str) -> set[str]:
    only_bytes = _encoding(atom, {byte: i for i, byte in enumerate(BYTES)}, {})
    return set(only_bytes.decode(only_bytes.encode_ordinary(text)))


def _cut(pattern: str, written: str, texts: list[str]) -> list[list[str]]:
    """tiktoken's pieces, which it shows only as tokens.

    So each of our pieces is made a token, and so is each two in a row, to reveal a missing cut.
    """
    if any(not found[0] for text in texts for found in compile_pattern(pattern).finditer(text)):
        raise Inexact(f"`{pattern}` can match an empty stretch, which stops tiktoken. {INSTEAD}")
    ours = [split_pattern(text, pattern) for text in texts]
    pieces = (piece for row in ours for piece in (*row, *map("".join, pairwise(row))))
    tokens = list(dict.fromkeys([*BYTES, *map(str.encode, pieces)]))
    revealing = _encoding(written, {token: i for i, token in enumerate(tokens)}, {})
    return [
        [tokens[i].decode("utf-8", "backslashreplace") for i in revealing.encode_ordinary(text)]
        for text in texts
    ]
