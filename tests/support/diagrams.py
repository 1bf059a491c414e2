"""Every kind of diagram, on small data, and samples of text in many scripts."""

from types import SimpleNamespace

import numpy as np

import tokcourse as tc
from tokcourse.text import corpora
from tokcourse.views.diagrams import (
    bpe,
    byte_level,
    characters,
    extending,
    judging,
    lookup,
    model,
    overview,
    real_files,
    unigram,
    updating,
    wordpiece,
)

WIDEST = 920  # points: as it is shown, this fits a notebook beside the file browser
PHRASES = {
    "Latin": "Will it fit, mamma?",
    "Russian": "Жизнь в большом городе",
    "Arabic": "مرحبا بالعالم الجميل",
    "Hebrew": "שלום עולם 2024 יפה",
    "Hindi": "नमस्ते दुनिया क्षेत्र",
    "Tamil": "வணக்கம் உலகம்",
    "Thai": "สวัสดี ชาวโลก",
    "Japanese": "東京の お茶 한국어",
    "emoji": "👩‍👩‍👧 ❤️ 🇧🇷 🦦",
    "markup": '<b>&amp; "$x$" ]]>',
}


def every_kind():
    low = corpora.low()
    tok = tc.ByteBPE.train("the straw berry the straw berry, too too", 14)
    seat = {"s": 0.1, "e": 0.2, "a": 0.1, "t": 0.1, "se": 0.01, "sea": 0.1, "eat": 0.2, "at": 0.1}
    hug = {("h", "##u", "##g", "##s"): 5, ("p", "##u", "##n"): 12, ("b", "##u", "##n"): 4}
    file = {"normalizer": None, "pre_tokenizer": {"type": "ByteLevel"}}
    tiny = SimpleNamespace(
        tokenizer=tc.WordTokenizer(["a", "pot", "hot", "tea"]),
        embeddings=np.arange(12).reshape(4, 3) / 10,
        probabilities=lambda ids: np.array([0.05, 0.1, 0.25, 0.6]),
    )
    return [
        overview.pipeline("cut into subwords"),
        overview.letters_to_ids(tok, "strawberry", "r"),
        characters.two_spellings("é"),
        characters.three_cuts("2€ the\u0301"),
        lookup.picking_rows(["a", "lazy", "dog"], ["[UNK]", "a", "brown", "dog"]),
        bpe.merging("aaabdaaabac", ("a", "a")),
        bpe.sliding_pair("wider_", 3),
        bpe.replay("lower", tc.BPE.train(low, 8).merges),
        bpe.two_halves(low, 8, "lower"),
        bpe.rewriting(tc.BPE.trace(low, 1)[0]),
        bpe.cuts({"letters": list("teapot"), "BPE": ["tea", "pot"]}),
        wordpiece.shrinking_window("teacup", {"t", "tea", "cup", "##c", "##cu", "##p"}),
        wordpiece.share_of_a_share(["h", "##u", "##g"], {"h": 15, "##u": 36, "##g": 20}, 1000),
        wordpiece.merge_in_the_hat(hug, ("##u", "##g")),
        byte_level.borders(tok, "the café, too"),
        byte_level.one_byte(195),
        byte_level.dealt_bits("€"),
        unigram.lattice("seat", seat),
        unigram.filling_in("seat", seat),
        real_files.two_vocabularies([256, 257, 33], {"A": tok, "B": tc.ByteBPE.train("xyz", 2)}),
        real_files.file_parts(file | {"model": {"merges": ["a b"], "vocab": {"a": 0}}}),
        real_files.by_rank("Ġotter", {("e", "r"): 7, ("Ġ", "o"): 11, ("t", "er"): 97}),
        updating.changed_pairs("teapots", ("p", "o")),
        updating.index(["tea", "teapot", "pot", "top"], ("p", "o")),
        judging.bytes_in_tokens(tok, "the piñata"),
        judging.three_sets({"training": ["a" * 8], "validation": ["b"], "test": ["c"]}),
        model.closed_box(tiny, "a hot tea"),
        model.healing(["A", " pot", " of", " te"], {" tea": 0.4, " soup": 0.3, " ten": 0.1}),
        model.open_turn([("system", "Be brief."), ("user", "Tea?")], "Yes."),
        extending.falling_back(["▁the", "▁c", "a", "f", "é"], {"▁the", "▁c", "a", "f"}),
        extending.growing(list("abcde"), list("wxyz")),
    ]


def in_script(phrase):
    """Diagrams whose text is the user's own."""
    words = tc.WordTokenizer.train(phrase, pattern=r"\S+")
    return [overview.pipeline(tok=words, text=phrase), characters.three_cuts(phrase[:3])]


def texts(diagram):
    return [shape.text for shape in diagram.drawing.shapes if shape.text]


def arrows(diagram):
    return [shape for shape in diagram.drawing.shapes if shape.is_arrow]


def middle_of(diagram, words):
    """The middle of the first text with these words."""
    s = next(shape for shape in diagram.drawing.shapes if shape.text == words)
    return s.x + s.width / 2, s.y + s.height / 2
