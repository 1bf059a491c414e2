"""Each kind of tokenizer as the library's model, with the steps that it needs around it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import inf, nextafter
from typing import Any

from tokenizers import Regex, decoders, models, normalizers, pre_tokenizers

from tokcourse.formats.exporting.checking import Inexact
from tokcourse.formats.exporting.expressions import ranges
from tokcourse.formats.huggingface.reading import read_float
from tokcourse.formats.huggingface.vocabulary import bytes_of
from tokcourse.models.bpe import BPE
from tokcourse.models.byte_bpe import BYTES, ByteBPE, to_stand_ins
from tokcourse.models.unigram import UNKNOWN_PENALTY, Unigram
from tokcourse.models.wordpiece import PREFIX, WordPiece
from tokcourse.models.words import CharTokenizer, LookupTokenizer, WordTokenizer

Spelled = dict[str, int]  # from each token, as the file spells it, to its id; in the order of ids

# What `str.split` takes for whitespace. The library's \s lacks these four separators.
BLANKS = r"\s\x1c-\x1f"
DIGITS_LIMIT = 2**64  # the library gathers a number's digits in 64 bits
# The library can rewrite a text only before it is cut, so WordPiece's escape must foresee the cuts.
_AFTER_NO_SYMBOL = r"(?<![^\s\p{L}\p{N}])[\x1c-\x1f]*\K"  # U+001C to U+001F get stripped
# pattern -> what comes before a # or a backslash that starts a piece; None if ## never starts one
WORD_STARTS: dict[str | None, str | None] = {
    None: f"(?<![^{BLANKS}])",
    "spaced_words": r"(?<!\S)[\x1c-\x1f]*\K",
    "gpt2": _AFTER_NO_SYMBOL,
    "cl100k": _AFTER_NO_SYMBOL,
    **dict.fromkeys(["words", "whole_words", "graphemes", "code_points"]),
}


@dataclass(frozen=True)
class Parts:
    model: models.Model
    decoding: Sequence[decoders.Decoder]
    rewriting: Sequence[normalizers.Normalizer] = ()  # these follow the standardization
    cutting: Sequence[pre_tokenizers.PreTokenizer] = ()  # if not as the pipeline cuts
    note: str = ""


def replace(expression: str, content: str) -> normalizers.Normalizer:
    """A step that replaces each match in the text, before it is cut."""
    return normalizers.Replace(Regex(expression), content)


def restore(expression: str, content: str) -> decoders.Decoder:
    """A step that replaces each match in the tokens, when they are decoded."""
    return decoders.Replace(Regex(expression), content)


def _bpe(tok: Any, vocab: Spelled, unk: str | None) -> models.Model:
    spellings, ids = list(vocab), tok.vocab.ids
    merges = [(spellings[ids[left]], spellings[ids[right]]) for left, right in tok.merges]
    return models.BPE(vocab, merges, unk_token=unk)


def byte_bpe(tok: ByteBPE, vocab: Spelled) -> Parts:
    # Told of no UNK, the library would drop a byte that it has no token for.
    unk = None if all(byte in tok.vocab for byte in BYTES) else tok.vocab.unk.name
    # The decoder would take the é of a special token's name for the stand-in of a byte.
    misread = [name for name in tok.vocab.specials if bytes_of(name) != name.encode("utf-8")]
    mends = [
        restore(rf"\A{''.join(map(ranges, name))}\z", to_stand_ins(name.encode("utf-8")))
        for name in misread
    ]
    return Parts(_bpe(tok, vocab, unk), [*mends, decoders.ByteLevel()])


def character_bpe(tok: BPE, vocab: Spelled) -> Parts:
    """The library's own end-of-word suffix sticks to the last letter, and ours is a symbol apart.

    So the file ends each word in a space, which no word holds, and which needs no escapes.
    """
    if tok.end_of_word is None:
        return Parts(_bpe(tok, vocab, tok.vocab.unk.name), [decoders.Fuse()])
    if tok.pipeline.pattern is not None or tok.pipeline.keep_spaces:
        raise Inexact(
            "the library can't put an end-of-word symbol after each piece of a pattern. "
            "Train with pattern=None or with end_of_word=None."
        )
    return Parts(
        _bpe(tok, vocab, tok.vocab.unk.name),
        decoding=[decoders.Fuse(), restore(r" \z", "")],
        rewriting=[replace(f"[{BLANKS}]+", " "), replace(r"\A ", ""), replace(r"(?<=[^ ])\z", " ")],
        cutting=[pre_tokenizers.Split(" ", "merged_with_previous")],
        note="In the file, the end-of-word symbol is a space.",
    )


def wordpiece(tok: WordPiece, vocab: Spelled) -> Parts:
    if tok.pipeline.pattern not in WORD_STARTS or tok.pipeline.keep_spaces:
        raise Inexact(
            "the library would take a word that starts with ## for the rest of another word, and "
            "with this pattern the file can't prevent that. Train with pattern=None or 'words'."
        )
    # A word longer than the library's limit would be UNK, and we have no limit.
    model = models.WordPiece(vocab, unk_token=tok.vocab.unk.name, max_input_chars_per_word=10**9)
    start = WORD_STARTS[tok.pipeline.pattern]
    escapes = [replace(rf"{start}\\(?=\\*##)", "\\\\"), replace(f"{start}#(?=#)", "\\#")]
    joining = decoders.WordPiece(PREFIX, cleanup=False)
    unescape = restore(r"(?<![^ ])\\(?=\\*##)", "")
    return Parts(model, [joining, decoders.Fuse(), unescape], escapes if start else [])


def unigram(tok: Unigram, vocab: Spelled) -> Parts:
    """Spaces stay spaces, since with the usual ▁ a ▁ in the text would turn into a space."""
    if set(tok.log_probs) != {token for token in tok.vocab if isinstance(token, str)}:
        raise Inexact("its vocab and its log_probs list different pieces. Give both the same ones.")
    scores, scale = exact_scores(tok)
    model = models.Unigram(list(zip(vocab, scores, strict=True)), tok.vocab.ids.get(tok.vocab.unk))
    unprefix = [restore(r"\A ", "")] if "prefix_space" in tok.pipeline.steps else []
    note = f"Its scores are the log-probabilities times {scale:,}, which the library reads exactly."
    return Parts(model, [decoders.Fuse(), *unprefix], note=note if scale > 1 else "")


def exact_scores(tok: Unigram) -> tuple[list[float], int]:
    """The score of each token, and what all were multiplied by.

    A rare float has no `exact_digits`. Then all the scores are doubled until each has. Doubling
    changes no bit of a sum but its exponent, so every comparison comes out as before.
    """
    unknown = min(tok.log_probs.values(), default=0.0) - UNKNOWN_PENALTY
    for scale in (2**power for power in range(64)):
        # The library puts an unknown character 10 below the lowest score, and won't double the 10.
        # The special tokens' score is never used otherwise, so it can make up the difference.
        floor = unknown * scale + UNKNOWN_PENALTY
        scores = [tok.log_probs[t] * scale if isinstance(t, str) else floor for t in tok.vocab]
        if all(map(exact_digits, scores)):
            return scores, scale
    raise Inexact("the library can't read its scores exactly. Round them to 10 decimal places.")


def exact_digits(score: float) -> str | None:
    """A spelling of `score` that the library reads as `score`, if there is one.

    It reads about a quarter of all floats one bit off (see `read_float`), and one bit can decide
    whether "---" is cut as "-" "--" or as "--" "-".

    >>> read_float("-10.234719276428223"), read_float(exact_digits(-10.234719276428223))
    (-10.234719276428224, -10.234719276428223)
    """
    if abs(score) < 1e15 and read_float(str(score)) == score:
        return str(score)
    for places in range(40):
        nearest = float(Fraction(score) * 10**places)
        for digits in map(round, (nearest, nextafter(nearest, inf), nextafter(nearest, -inf))):
            if abs(digits) < DIGITS_LIMIT and read_float(f"{digits}e-{places}") == score:
                return str(Decimal(f"{digits}e-{places}"))
    return None


def lookup(tok: LookupTokenizer, vocab: Spelled) -> Parts:
    model = models.WordLevel(vocab, tok.vocab.unk.name)
    # With no decoder at all the library joins by spaces, but a decoder may be added to this list.
    spacing = [restore(r"(?<=[\s\S])\z", " "), decoders.Fuse(), restore(r" \z", "")]
    return Parts(model, [decoders.Fuse()] if tok.pipeline.keep_spaces else spacing)


MODELS: dict[type, Callable[[Any, Spelled], Parts]] = {
    ByteBPE: byte_bpe,
    BPE: character_bpe,
    WordPiece: wordpiece,
    Unigram: unigram,
    WordTokenizer: lookup,
    CharTokenizer: lookup,
}
