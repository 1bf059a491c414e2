"""A SentencePiece .model file, as the stages that a tokenizer.json has.

The library reads the file, and does the normalizing and decoding. Merging is ours.
"""

from collections import defaultdict
from dataclasses import replace
from itertools import groupby
from math import copysign, isfinite
from typing import Any

import regex

from tokcourse.formats.huggingface.expressions import unsupported
from tokcourse.formats.huggingface.models import Model, cut_at_marks, merges_by_rank
from tokcourse.formats.huggingface.pre_tokenizers import cut_at
from tokcourse.formats.huggingface.tokenizer import FilePipeline, Pretrained
from tokcourse.formats.huggingface.vocabulary import AddedToken, FileVocabulary, byte_tokens
from tokcourse.models.bpe import BPE
from tokcourse.models.cache import Watched
from tokcourse.models.unigram import Unigram
from tokcourse.text.pipeline import Pipeline

Pieces = dict[str, dict[str, float]]  # the score of each piece, by its kind, such as "NORMAL"


def is_model_file(data: bytes) -> bool:
    """It starts with field 1, a piece, and its length, and that with field 1, the piece's text."""
    return data[0:3:2] == b"\n\n" and data.lstrip()[:1] not in (b"{", b"[", b"<")


def read_sentencepiece(data: bytes) -> Pretrained:
    from google.protobuf.message import DecodeError
    from sentencepiece import SentencePieceProcessor, sentencepiece_model_pb2

    schema: Any = sentencepiece_model_pb2
    try:
        library, file = SentencePieceProcessor(model_proto=data), schema.ModelProto.FromString(data)
        scores = {library.id_to_piece(i): piece.score for i, piece in enumerate(file.pieces)}
    except (RuntimeError, ValueError, DecodeError):
        file = None
    if file is None or not file.HasField("normalizer_spec"):  # which comes last
        raise ValueError("it is a SentencePiece model that is cut short or garbled")
    if len(scores) < len(file.pieces) or not all(map(isfinite, scores.values())):
        raise ValueError("it should list each piece once, with a finite score")
    algorithm = schema.TrainerSpec.ModelType.Name(file.trainer_spec.model_type).lower()
    if algorithm not in ("unigram", "bpe"):
        raise unsupported(f"model_type={algorithm!r}")
    pieces: Pieces = defaultdict(dict)
    for piece in file.pieces:
        pieces[piece.Type.Name(piece.type)][piece.piece] = piece.score
    known = FileVocabulary(scores, pieces["CONTROL"], library.id_to_piece(library.unk_id()), str)
    own, steps = sorted(pieces["USER_DEFINED"], key=len, reverse=True), []
    if own and algorithm == "bpe":  # which never merges one of the user's symbols with anything
        steps = [cut_at(regex.compile("|".join(map(regex.escape, own))), "Isolated")]
    pipeline = FilePipeline(normalizers=[library.normalize], cutters=steps)

    def decode(tokens: list[str]) -> str:
        return str(library.decode([known.spelled[token] for token in tokens])) if tokens else ""

    if algorithm == "bpe":
        model = _bpe(pieces, known)
    else:
        # Two cuts such as 0 00 and 00 0 differ only by how the library rounds, so it cuts too.
        again = file.normalizer_spec  # the text has been normalized by then
        again.precompiled_charsmap = b""
        again.add_dummy_prefix = again.remove_extra_whitespaces = False
        cut = SentencePieceProcessor(model_proto=file.SerializeToString()).encode
        usable = pieces["NORMAL"] | pieces["USER_DEFINED"]
        model = Model(Unigram(known, usable, Pipeline()), known, cut)
    added = [AddedToken(known.spelled[name], name, special=True) for name in known.specials]
    return Pretrained(added, pipeline, replace(model, scores=scores), decode)


def _bpe(pieces: Pieces, known: FileVocabulary[str]) -> Model:
    """The file has no merges. The library joins the neighbours that spell the best-scored piece."""
    scores = pieces["NORMAL"] | pieces["UNUSED"]
    # The first merge has the score -0.0, and a piece that was added with 0.0 goes before it.
    signed = {piece: (score, copysign(1, score)) for piece, score in scores.items()}
    places = {score: i for i, score in enumerate(sorted(set(signed.values()), reverse=True))}
    ranks = merges_by_rank({piece: places[score] for piece, score in signed.items()})
    if unused := pieces["UNUSED"].keys() & set(map("".join, ranks)):
        raise unsupported(f"a merge into {min(unused)!r}, a piece that is marked as unused")
    # A piece that was added by hand may hold a character that is not a piece itself.
    merges = [(left, right) for left, right in ranks if left in known and right in known]
    model, own = BPE(known, merges, end_of_word=None), pieces["USER_DEFINED"]
    model.ranks = Watched(ranks)  # not the places in that list, since some are equal

    def is_known(piece: str) -> bool:
        return piece in known and piece not in known.specials

    def ids_of(piece: str) -> list[int]:
        """A run of unknown characters is spelled in bytes, or is one UNK."""
        tokens: list[str] = []
        for are_known, run in groupby([piece] if piece in own else model.segment(piece), is_known):
            if are_known:
                tokens += run
            else:
                tokens += byte_tokens("".join(run)) if pieces["BYTE"] else [known.unk.name]
        return list(map(known.id_of, tokens))

    return Model(model, known, ids_of, cut_at_marks(model, own))
