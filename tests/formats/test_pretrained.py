"""`tc.pretrained` against the `tokenizers` library, on small tokenizers that the library builds."""

import json
import random
import unicodedata
from itertools import product

import pytest
import tokenizers
from tokenizers import AddedToken, Regex, decoders, models, normalizers, processors, trainers
from tokenizers import pre_tokenizers as pre

import tokcourse as tc
from tests.support.differential import (
    AWKWARD,
    assert_same,
    assert_same_on_any_ids,
    random_texts,
    unicode_9,
)
from tokcourse.models.vocabulary import Special
from tokcourse.text import corpora
from tokcourse.text.patterns import PATTERNS


@pytest.fixture
def path(tmp_path):
    return tmp_path / "tokenizer.json"


@pytest.fixture
def both(path):
    """Our tokenizer and the library's, each read from the same saved file."""

    def both(library):
        library.save(str(path))
        return tc.pretrained(path), tokenizers.Tokenizer.from_file(str(path))

    return both


def assemble(model=None, **stages):
    library = tokenizers.Tokenizer(model or models.BPE())
    for name, stage in stages.items():
        setattr(library, name, stage)
    return library


def train(model, trainer, specials=("<s>",), options=None, **stages):
    library = assemble(model, **stages)
    options = {"vocab_size": 400, "special_tokens": list(specials), **(options or {})}
    texts = [corpora.passages()["English"], corpora.passages()["French"], *AWKWARD[3:13:3] * 5]
    library.train_from_iterator(texts, trainer(show_progress=False, **options))
    return library


# One stage at a time

NORMALIZERS = [
    *(normalizers.NFC(), normalizers.NFD(), normalizers.NFKC(), normalizers.NFKD()),
    *(normalizers.Lowercase(), normalizers.StripAccents(), normalizers.ByteLevel()),
    *(normalizers.Strip(*sides) for sides in product([True, False], repeat=2)),
    *(
        normalizers.BertNormalizer(*options)
        for options in product([True, False], [True, False], [True, False, None], [True, False])
    ),
    normalizers.Prepend("▁"),
    normalizers.Replace(".", r"\1"),
    *(
        normalizers.Replace(Regex(pattern), "_")
        for pattern in [" {2,}", r"^\s*", "^", "$", r"\Z", r"\z", "a*", "|a", r"[$^]|\^|\p{^L}"]
    ),
    normalizers.Sequence([]),
    normalizers.Sequence([normalizers.NFD(), normalizers.Sequence([normalizers.StripAccents()])]),
]
BEHAVIORS = ["removed", "isolated", "merged_with_previous", "merged_with_next", "contiguous"]
PRE_TOKENIZERS = [
    *(pre.BertPreTokenizer(), pre.Whitespace(), pre.WhitespaceSplit()),
    *(pre.Digits(True), pre.Digits(False)),
    *map(pre.Punctuation, BEHAVIORS),
    *(
        pre.Split(*options)
        for options in product(["-", Regex(r"\s*"), Regex(r"\p{L}+")], BEHAVIORS, [True, False])
    ),
    *(pre.Split(Regex(PATTERNS[name]), "isolated") for name in ["gpt2", "o200k"]),
    *(
        pre.ByteLevel(add_prefix_space=space, use_regex=regex)
        for space, regex in product([True, False], repeat=2)
    ),
    *(pre.Metaspace(*options) for options in product("▁.", ["always", "never"], [True, False])),
    pre.Sequence([pre.WhitespaceSplit(), pre.Digits(), pre.Metaspace()]),
]
DECODERS = [
    *(decoders.CTC(), decoders.BPEDecoder()),
    None,
    *(decoders.ByteLevel(), decoders.Fuse(), decoders.Replace("▁", " "), decoders.Sequence([])),
    *(decoders.WordPiece(*options) for options in product(["##", "▁"], [True, False])),
    *(decoders.Metaspace(prepend_scheme=scheme) for scheme in ["always", "first", "never"]),
    *(decoders.Strip("▁", *counts) for counts in [(1, 0), (0, 1), (2, 2)]),
    decoders.Sequence([decoders.Replace("▁", " "), decoders.Fuse(), decoders.Strip(" ", 1, 0)]),
]


def type_name(value):
    return type(value).__name__


@pytest.mark.parametrize("normalizer", NORMALIZERS, ids=type_name)
def test_normalizer(both, normalizer):
    tok, _ = both(assemble(normalizer=normalizer))
    for text in AWKWARD + random_texts(100):
        assert tok.normalize(text) == normalizer.normalize_str(text), ascii(text)


@pytest.mark.parametrize("pre_tokenizer", PRE_TOKENIZERS, ids=type_name)
def test_pre_tokenizer(both, pre_tokenizer):
    tok, _ = both(assemble(pre_tokenizer=pre_tokenizer))
    for text in AWKWARD[1:] + random_texts(100):
        pieces = [piece for piece, _ in pre_tokenizer.pre_tokenize_str(text)]
        assert tok.pre_tokenize(text) == pieces, ascii(text)


@pytest.mark.parametrize("decoder", DECODERS, ids=type_name)
def test_decoder(both, decoder):
    tokens = ["tea", "##s", "##", "▁▁▁a▁b▁▁▁", "▁a", "Ġa", "Ã", "©", "é茶", ".", "n't", "'s", "' x"]
    vocab = {token: i for i, token in enumerate([*tokens, "do not", "?", "'m", "'ve", "'re"])}
    assert_same_on_any_ids(*both(assemble(models.BPE(vocab, []), decoder=decoder)))


def every_old_character():
    """Unicode 9 in short lines, with only a sample of its huge and uniform blocks."""
    plain = ("CJK UNIFIED", "HANGUL SYLLABLE", "TANGUT")
    chars = [
        char
        for char in unicode_9()
        if ord(char) % 50 == 0
        or not (unicodedata.category(char) == "Co" or unicodedata.name(char, "").startswith(plain))
    ]
    return ["a".join(chars[i : i + 50]) for i in range(0, len(chars), 50)]


def test_classes_of_characters_agree_on_all_of_unicode_9(both):
    lines = every_old_character()
    assert sum(map(len, lines)) > 60_000
    for normalizer in normalizers.BertNormalizer(), normalizers.StripAccents(), normalizers.NFKC():
        tok, _ = both(assemble(normalizer=normalizer))
        assert list(map(tok.normalize, lines)) == list(map(normalizer.normalize_str, lines))
    for cutter in pre.BertPreTokenizer(), pre.Whitespace(), pre.Digits(), pre.ByteLevel():
        tok, _ = both(assemble(pre_tokenizer=cutter))
        for line in lines:
            assert tok.pre_tokenize(line) == [piece for piece, _ in cutter.pre_tokenize_str(line)]


# Whole tokenizers, as a learner would train them


def byte_level(whole_alphabet=True, **changes):
    stages = {"pre_tokenizer": pre.ByteLevel(), "decoder": decoders.ByteLevel(), **changes}
    alphabet = pre.ByteLevel.alphabet() if whole_alphabet else []
    return train(
        models.BPE(), trainers.BpeTrainer, options={"initial_alphabet": alphabet}, **stages
    )


def character_bpe(**options):
    cutter = pre.WhitespaceSplit()
    return train(models.BPE(**options), trainers.BpeTrainer, ["[UNK]"], pre_tokenizer=cutter)


def wordpiece(**changes):
    stages = {
        "normalizer": normalizers.BertNormalizer(),
        "pre_tokenizer": pre.BertPreTokenizer(),
        "decoder": decoders.WordPiece(),
    }
    return train(models.WordPiece(), trainers.WordPieceTrainer, ["[UNK]"], **stages | changes)


def unigram(**options):
    stages = {"pre_tokenizer": pre.Metaspace(**options), "decoder": decoders.Metaspace(**options)}
    specials = ["<s>", "<unk>"]
    return train(
        models.Unigram(), trainers.UnigramTrainer, specials, {"unk_token": "<unk>"}, **stages
    )


TRAINED = {
    "bytes": (tc.ByteBPE, byte_level),
    "bytes, some missing": (tc.ByteBPE, lambda: byte_level(whole_alphabet=False)),
    "bytes, cut inside characters": (
        tc.ByteBPE,
        lambda: byte_level(pre_tokenizer=pre.Sequence([pre.ByteLevel(), pre.Digits()])),
    ),
    "bytes, by the normalizer": (
        tc.ByteBPE,
        lambda: byte_level(normalizer=normalizers.ByteLevel(), pre_tokenizer=None),
    ),
    "characters, no UNK": (tc.BPE, character_bpe),
    "characters, UNK": (tc.BPE, lambda: character_bpe(unk_token="[UNK]")),
    "characters, fused UNK": (tc.BPE, lambda: character_bpe(unk_token="[UNK]", fuse_unk=True)),
    "wordpiece": (tc.WordPiece, wordpiece),
    "wordpiece, ## in a piece": (
        tc.WordPiece,
        lambda: wordpiece(normalizer=None, pre_tokenizer=pre.WhitespaceSplit()),
    ),
    "unigram": (tc.Unigram, unigram),
    "unigram, marked once": (tc.Unigram, lambda: unigram(prepend_scheme="first", split=False)),
}


@pytest.mark.parametrize("name", TRAINED)
def test_trained_by_the_library(both, name):
    cls, make = TRAINED[name]
    tok, library = both(make())
    assert type(tok.model) is cls
    texts = [*AWKWARD, *corpora.passages().values(), *random_texts(200, ["<s>", "<unk>", "[UNK]"])]
    assert_same(tok, library, texts)
    assert_same_on_any_ids(tok, library)


@pytest.mark.parametrize("make", [byte_level, character_bpe, wordpiece, unigram])
def test_the_course_model_does_the_cutting(both, make, monkeypatch):
    tok, _ = both(make())
    seen, segment = [], tok.model.segment
    monkeypatch.setattr(tok.model, "segment", lambda piece: seen.append(piece) or segment(piece))
    tok.encode("the tea")
    assert [piece.lstrip(" ▁") for piece in seen] == ["the", "tea"]


@pytest.mark.parametrize("make", [byte_level, character_bpe, wordpiece, unigram])
def test_the_stages_add_up_to_tokenize(both, make):
    tok, library = both(make())
    text = "The café, 12 times"
    pieces = tok.pre_tokenize(tok.normalize(text))
    assert tok.pipeline.pieces(text) == pieces
    tokens = [token for piece in pieces for token in tok.segment(piece)]
    assert list(map(tok.spell, tokens)) == tok.tokenize(text)
    assert tok.tokenize(text) == list(map(library.id_to_token, tok.encode(text)))
    assert tok.join(tokens) == tok.decode(tok.encode(text))


def test_vocabulary_and_merges_are_the_course_kind(both):
    tok, _ = both(assemble(models.BPE({"Ġ": 0, "a": 1, "Ġa": 2}, [("Ġ", "a")])))
    assert (list(tok.vocab), tok.merges) == (["Ġ", "a", "Ġa"], [("Ġ", "a")])
    library = assemble(models.BPE({"Ġ": 0, "a": 1, "Ġa": 2}, [("Ġ", "a")]))
    library.pre_tokenizer = pre.ByteLevel()
    library.add_special_tokens(["<s>"])
    tok, _ = both(library)
    assert (list(tok.vocab), tok.merges) == ([b" ", b"a", b" a", Special("<s>")], [(b" ", b"a")])
    assert repr(tok) == "<Pretrained ByteBPE with 4 tokens>"
    with pytest.raises(AttributeError, match="WordPiece file has no merges"):
        both(wordpiece())[0].merges  # noqa: B018


@pytest.mark.parametrize(("ignore_merges", "ids"), [(False, [0, 3]), (True, [5])])
def test_ignore_merges(both, ignore_merges, ids):
    vocab = {token: i for i, token in enumerate(["x", "y", "z", "yz", "xy", "xyz"])}
    merges = [("y", "z"), ("x", "y"), ("xy", "z")]
    tok, library = both(assemble(models.BPE(vocab, merges, ignore_merges=ignore_merges)))
    assert (tok.encode("xyz"), tok.encode("xyzx")) == (ids, [0, 3, 0])
    assert_same(tok, library, ["xyz", "xyzx"])


def test_merges_are_ranked_by_pair_not_by_result(both):
    vocab = {token: i for i, token in enumerate(["x", "y", "z", "yz", "xy", "xyz"])}
    tok, _ = both(assemble(models.BPE(vocab, [("y", "z"), ("x", "y"), ("xy", "z"), ("x", "yz")])))
    assert tok.encode("xyzx") == [5, 0]


def test_tokens_may_hold_spaces_and_line_breaks(both):
    vocab = {token: i for i, token in enumerate(["a", " ", "\n", "\x85", "\u2028", "a ", "a \n"])}
    tok, _ = both(assemble(models.BPE(vocab, [("a", " "), ("a ", "\n")])))
    assert tok.encode("a \na \x85\u2028") == [6, 5, 3, 4]


def test_scores_are_read_to_the_last_bit_as_the_library_reads_them(both):
    rng = random.Random(0)
    scored = [(str(i), -rng.random() * 10 ** rng.randint(-8, 3)) for i in range(2000)]
    tok, library = both(assemble(models.Unigram(scored, 0)))
    assert tok.model.log_probs == dict(json.loads(library.to_str())["model"]["vocab"])
    assert tok.model.log_probs != dict(scored)


@pytest.mark.parametrize(("again", "ids"), [([], [0]), ([("<unk>", -1.0)], [0, 2, 0])])
def test_text_that_spells_unk_among_unknown_characters(both, again, ids):
    tok, library = both(assemble(models.Unigram([("<unk>", 0.0), ("a", -2.0), *again], 0)))
    assert tok.encode("??<unk>?") == ids
    assert_same(tok, library, ["??<unk>?", "a<unk><unk>a"])


# Byte fallback

IN_BYTES = decoders.Sequence([decoders.Replace("▁", " "), decoders.ByteFallback(), decoders.Fuse()])
LESS_A_SPACE = decoders.Sequence([IN_BYTES, decoders.Strip(" ", 1, 0)])
FALLBACK_STAGES = {
    "Llama 2": {
        "normalizer": normalizers.Sequence([
            normalizers.Prepend("▁"),
            normalizers.Replace(" ", "▁"),
        ]),
        "decoder": LESS_A_SPACE,
    },
    "Mistral": {"pre_tokenizer": pre.Metaspace("▁", "first", False), "decoder": LESS_A_SPACE},
    "Gemma": {
        "normalizer": normalizers.Replace(" ", "▁"),
        "pre_tokenizer": pre.Split(" ", "merged_with_previous"),
        "decoder": IN_BYTES,
    },
}


def with_byte_fallback(kind, stages, values=range(256), fuse_unk=True):
    """Trained on whole texts, so that some tokens reach across the start of a word."""
    names = [f"<0x{value:02X}>" for value in values]
    if kind == "Unigram":
        scored = json.loads(unigram().to_str())["model"]["vocab"]
        model = models.Unigram([*map(tuple, scored), *((name, 0.0) for name in names)], 1, True)
    else:
        specials = ["<s>", "<unk>", *names]
        options = {"vocab_size": 700}
        trained = train(models.BPE(), trainers.BpeTrainer, specials, options, **stages)
        entry = json.loads(trained.to_str())["model"]
        assert any("▁" in token.lstrip("▁") for token in entry["vocab"])
        options = {"unk_token": "<unk>", "fuse_unk": fuse_unk, "byte_fallback": True}
        model = models.BPE(entry["vocab"], list(map(tuple, entry["merges"])), **options)
    library = assemble(model, **stages)
    library.add_special_tokens(["<s>", "<unk>"])
    library.add_tokens([AddedToken("\n\n", normalized=False)])
    return library


FALLBACK_EXTRAS = ["<s>", "<unk>", "<0x41>", "\n\n", " the", " of", "▁"]


@pytest.mark.parametrize("kind", ["BPE", "Unigram"])
@pytest.mark.parametrize("stages", FALLBACK_STAGES)
def test_byte_fallback(both, kind, stages):
    tok, library = both(with_byte_fallback(kind, FALLBACK_STAGES[stages]))
    assert tok.tokenize("🐝")[-4:] == ["<0xF0>", "<0x9F>", "<0x90>", "<0x9D>"]
    passages = [text[:150] for text in corpora.passages().values()]
    assert_same(tok, library, [*AWKWARD, *passages, *random_texts(150, FALLBACK_EXTRAS)])
    assert_same_on_any_ids(tok, library)


@pytest.mark.parametrize(("kind", "fuse_unk"), [("BPE", True), ("BPE", False), ("Unigram", True)])
def test_byte_fallback_with_some_bytes_missing(both, kind, fuse_unk):
    library = with_byte_fallback(kind, FALLBACK_STAGES["Mistral"], range(0xF0), fuse_unk)
    assert_same(*both(library), random_texts(300, FALLBACK_EXTRAS))


def test_a_byte_token_may_be_merged_with_the_next_word(both):
    vocab = {token: i for i, token in enumerate(["<unk>", "▁", "<0x0A>", "<0x0A>▁"])}
    model = models.BPE(vocab, [("<0x0A>", "▁")], unk_token="<unk>", byte_fallback=True)
    assert_same(*both(assemble(model)), ["\n▁\n▁▁"])


# Added tokens

ADDED = ["<M>", "<M>x", "Tea", "the", " the", "é", "  ", "\n"]
OPTIONS = ["single_word", "lstrip", "rstrip", "normalized", "special"]


@pytest.mark.parametrize("make", [byte_level, wordpiece, unigram])
def test_added_tokens_with_every_option(both, make):
    untouched = make().to_str()
    rng = random.Random(0)
    fragments = [*ADDED, "<m>", "TEA", "e\u0301", " ", " ", "\u00a0", "\x1c", "_", "²", "x", "."]
    for values in product([True, False], repeat=len(OPTIONS)):
        library = tokenizers.Tokenizer.from_str(untouched)
        options = dict(zip(OPTIONS, values, strict=True))
        library.add_tokens([AddedToken(content, **options) for content in ADDED[:6]])
        library.add_tokens([AddedToken(content, normalized=False) for content in ADDED[6:]])
        texts = ["".join(rng.choices(fragments, k=rng.randint(1, 8))) for _ in range(60)]
        assert_same(*both(library), texts)


def test_special_tokens_are_text_unless_allowed(both):
    library = assemble(models.BPE({"<": 0, "s": 1, ">": 2}, []))
    library.add_special_tokens(["<s>"])
    library.add_tokens(["teapot"])
    tok, _ = both(library)
    assert tok.tokenize("<s>teapot", allow_special=True) == ["<s>", "teapot"]
    assert tok.tokenize("<s>teapot") == ["<", "s", ">", "teapot"]


def test_a_special_token_does_not_take_the_id_of_the_same_bytes(both):
    library = assemble(models.BPE({"\n": 0, "Ċ": 1}, []), pre_tokenizer=pre.ByteLevel(False))
    library.add_special_tokens(["\n"])
    tok, library = both(library)
    assert (tok.encode("\n", allow_special=True), tok.encode("\n")) == ([0], [1])
    assert_same(tok, library, ["\n"])


# What `encode` leaves out


@pytest.mark.parametrize(
    "post_processor",
    [
        processors.BertProcessing(("<s>", 0), ("<s>", 0)),
        processors.RobertaProcessing(("<s>", 0), ("<s>", 0)),
        processors.TemplateProcessing("<s> $A", special_tokens=[("<s>", 0)]),
        processors.Sequence([processors.ByteLevel()]),
    ],
    ids=type_name,
)
def test_post_processors_add_nothing(both, post_processor):
    assert_same(*both(byte_level(post_processor=post_processor)), ["the tea"])


def test_truncation_and_padding_are_not_applied(both):
    library = byte_level()
    texts = ["a", "a longer text than three tokens"]
    plain = [library.encode(text).ids for text in texts]
    library.enable_truncation(3)
    library.enable_padding(length=3)
    assert list(map(both(library)[0].encode, texts)) == plain


# Files

BPE = {"type": "BPE", "vocab": {"a": 0, "b": 1, "ab": 2}, "merges": [["a", "b"]]}
WORDPIECE = json.loads(assemble(models.WordPiece({"[UNK]": 0})).to_str())["model"]
UNIGRAM = {"type": "Unigram", "vocab": [["?", 0], ["▁", -1], ["a", -1.5]], "unk_id": 0}
TOKEN = {"id": 3, "content": "<s>", **dict.fromkeys(OPTIONS, False)}
FIRST = {"type": "Metaspace", "replacement": "▁", "prepend_scheme": "first"}


def load(path, **entries):
    path.write_text(json.dumps({"model": BPE, **entries}), encoding="utf-8")
    return tc.pretrained(path)


def without(entry, key):
    return {name: value for name, value in entry.items() if name != key}


def splitting_at(pattern):
    return {"type": "Split", "pattern": {"Regex": pattern}, "behavior": "Removed", "invert": False}


@pytest.mark.parametrize(
    ("model", "cls"), [(BPE, tc.BPE), (WORDPIECE, tc.WordPiece), (UNIGRAM, tc.Unigram)]
)
def test_older_files_do_not_name_their_model(path, model, cls):
    assert type(load(path, model=without(model, "type")).model) is cls


def test_older_files_write_a_merge_as_one_string(path):
    model = {"vocab": {"#": 0, "##": 1}, "merges": ["#version: 0.2 - Trained by someone", "# #"]}
    assert load(path, model=model).tokenize("###") == ["##", "#"]


@pytest.mark.parametrize(("space", "tokens"), [(True, ["▁", "a"]), (False, ["a"])])
def test_older_metaspace(path, space, tokens):
    old = {"type": "Metaspace", "replacement": "▁", "str_rep": "▁", "add_prefix_space": space}
    tok = load(path, model=UNIGRAM, pre_tokenizer=old, decoder=old)
    assert tok.tokenize("a") == tokens
    assert tok.decode([1, 2]) == ("a" if space else " a")


@pytest.mark.parametrize(
    ("entries", "named"),
    [
        ({"model": BPE | {"dropout": 0.1}}, "'dropout': 0.1"),
        ({"model": BPE | {"end_of_word_suffix": "</w>"}}, "'end_of_word_suffix': '</w>'"),
        ({"model": BPE | {"continuing_subword_prefix": "##"}}, "continuing_subword_prefix"),
        ({"model": WORDPIECE | {"continuing_subword_prefix": "@@"}}, "'@@'"),
        ({"model": {"vocab": {"a": 0}, "unk_token": "a"}}, "the model 'WordLevel'"),
        ({"normalizer": {"type": "Nmt"}}, "the normalizer 'Nmt'"),
        ({"normalizer": {"type": "NFC"}, "pre_tokenizer": FIRST}, "prepend_scheme='first'"),
        ({"pre_tokenizer": {"type": "UnicodeScripts"}}, "the pre_tokenizer 'UnicodeScripts'"),
        ({"pre_tokenizer": splitting_at(r"\d{1,3}+")}, "`{1,3}+`"),
        ({"pre_tokenizer": splitting_at(r"[\w&&[^a]]")}, "&&"),
        ({"pre_tokenizer": splitting_at("(?m:.)")}, "`(?m:`"),
        ({"pre_tokenizer": splitting_at("(")}, "the regular expression `(`"),
        ({"decoder": {"type": "Morse"}}, "the decoder {'type': 'Morse'}"),
        ({"version": "2.0"}, "version 2.0"),
        ({"version": "2.0", "model": {"type": "BPE", "packed": ""}, "roles": {}}, "version 2.0"),
        ({"pre_tokenizer": splitting_at(r"\pL+")}, r"`\pL`"),
        ({"pre_tokenizer": splitting_at(r"[^\s\PN]")}, r"\PN`"),
        ({"pre_tokenizer": splitting_at(r"\xc3\xa9")}, r"`\xc3`"),
        ({"pre_tokenizer": splitting_at(r"\U0001f375")}, r"`\U`"),
    ],
)
def test_what_is_not_supported_is_refused_by_name(path, entries, named):
    with pytest.raises(ValueError, match="doesn't support") as error:
        load(path, **entries)
    assert str(path) in str(error.value) and named in str(error.value)


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ({"model": without(BPE, "vocab")}, "'vocab'"),
        ({"model": BPE | {"merges": ["a b c"]}}, "expected 2"),
        ({"model": BPE | {"merges": ["b a"]}}, "needs 'ba'"),
        ({"model": UNIGRAM | {"unk_id": 9}}, "out of range"),
        ({"model": UNIGRAM | {"vocab": ["a"]}}, "expected 2"),
        ({"normalizer": {}}, "'type'"),
        ({"normalizer": {"type": "Sequence"}}, "'normalizers'"),
        ({"normalizer": {"type": "NFC", "gently": True}}, "'gently'"),
        ({"normalizer": {"type": "Precompiled", "precompiled_charsmap": "?"}}, "can't be read"),
        ({"pre_tokenizer": {"type": "Punctuation", "behavior": "Eaten"}}, "'Eaten'"),
        ({"added_tokens": ["<s>"]}, "AddedToken"),
        ({"added_tokens": [TOKEN | {"fuzzy": True}]}, "'fuzzy'"),
    ],
)
def test_a_damaged_entry_or_an_unknown_option_is_explained(path, entries, cause):
    with pytest.raises(ValueError, match="is damaged.*or has an option") as error:
        load(path, **entries)
    assert str(path) in str(error.value) and cause in str(error.value)


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ({"model": BPE | {"vocab": {"a": 0, "b": 2}}}, "'b' the id 2"),
        ({"model": BPE | {"vocab": {"a": 0, "b": 0}}}, "'b' the id 0"),
        ({"model": BPE | {"vocab": {"a": "0"}}}, "'a' the id '0'"),
        ({"added_tokens": [TOKEN | {"id": 7}]}, "'<s>' the id 7"),
        ({"added_tokens": [TOKEN | {"id": 1}]}, "'<s>' the id 1"),
    ],
)
def test_an_id_that_is_not_its_place_is_refused(path, entries, cause):
    with pytest.raises(ValueError, match=f"tokenizer.json gives {cause}.*no gap and no repeat"):
        load(path, **entries)


def test_a_file_cut_short_anywhere_is_explained(path):
    data = json.dumps({"model": UNIGRAM}, ensure_ascii=False).encode("utf-8")
    for size in range(1, len(data)):
        path.write_bytes(data[:size])
        with pytest.raises(ValueError, match="cut short") as error:
            tc.pretrained(path)
        assert str(path) in str(error.value)


@pytest.mark.parametrize("content", ["", "[1, 2]", "[{}]", "null", '{"a": 0}', '{"model": "gpt2"}'])
def test_json_of_another_kind_is_explained(path, content):
    path.write_text(content, encoding="utf-8")
    with pytest.raises(ValueError, match="tokenizer.json is none of the files"):
        tc.pretrained(path)


def test_the_course_own_format_is_sent_to_load(path):
    tc.save(tc.BPE.train("tea"), path)
    with pytest.raises(ValueError, match="Open it with tc.load"):
        tc.pretrained(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_found_by_path_or_folder_in_any_unicode_encoding(path, encoding):
    path.write_text(json.dumps({"model": UNIGRAM}, ensure_ascii=False), encoding=encoding)
    for place in path, str(path), path.parent, str(path.parent):
        assert tc.pretrained(place).encode("▁a") == [1, 2]


def test_wrong_arguments_are_explained(path):
    tok = load(path)
    with pytest.raises(TypeError, match="takes a name"):
        tc.pretrained(tok)
    for method in tok.encode, tok.normalize, tok.pre_tokenize, tok.segment:
        with pytest.raises(TypeError, match="Decode it first"):
            method(b"ab")
    with pytest.raises(TypeError, match="list of ids"):
        tok.decode("ab")
    with pytest.raises(ValueError, match="no token with id 3"):
        tok.decode([3])
    with pytest.raises(ValueError, match="0 or more"):
        tok.decode([-1])
