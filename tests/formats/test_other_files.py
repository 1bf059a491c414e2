"""`tc.pretrained` on SentencePiece models, rank files and vocab.json, against their libraries."""

import base64
import io
import json
import math
import multiprocessing
import pickle
import random
import struct
import warnings
from concurrent.futures import ProcessPoolExecutor
from functools import cache

import pytest
import sentencepiece
import tiktoken
import tokenizers

import tokcourse as tc
from tests.support import makers_files
from tests.support.differential import AWKWARD, random_texts
from tests.support.exports import load_as_shown
from tokcourse.arguments import Ambiguous
from tokcourse.formats.huggingface.opening import open_content
from tokcourse.models.byte_bpe import BYTES
from tokcourse.text import corpora
from tokcourse.text.patterns import PATTERNS

OWN = ["<sep>", "<sep>x", "ea", "\n"]
LLAMA_3 = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}"
    r"| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)


@cache
def texts():
    return [
        *AWKWARD,
        *(text[:150] for text in corpora.passages().values()),
        corpora.code_sample()[:300],
        *(char * n + "a" + char * n for char in " 0." for n in (1, 2, 3, 5, 16, 17, 35)),
        *random_texts(100, [*OWN, "<s>", "<unk>", "<0x41>", "[INST]", "▁", "  ", " the"]),
    ]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "tokenizer.model"  # the name of two kinds of file


def assert_same(tok, encode, decode, texts, size=None):
    for text in texts:
        ids = encode(text)
        assert tok.encode(text) == ids, ascii(text[:200])
        assert tok.decode(ids) == decode(ids), ascii(text[:200])
    rng = random.Random(0)
    for top in [size or len(tok.vocab), min(len(tok.vocab), 300)] * 100:
        ids = rng.choices(range(top), k=rng.randint(0, 6))
        assert tok.decode(ids) == decode(ids), ids


def refused(path, reason, **options):
    with pytest.raises(ValueError, match=reason) as error:
        tc.pretrained(path, **options)
    assert str(path) in str(error.value)
    assert ("damaged" in str(error.value)) == ("damaged" in reason)


# SentencePiece

AS_LLAMA_2 = {
    "byte_fallback": True,
    "normalization_rule_name": "identity",
    "remove_extra_whitespaces": False,
    "allow_whitespace_only_pieces": True,
    "split_digits": True,
}


def trained(model_type="bpe", **options):
    lines = [*corpora.speeches(2000, 2000)[0][:9000].split(". "), *["a    b 1000000 ....."] * 20]
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(lines),
        model_writer=model,
        model_type=model_type,
        vocab_size=600,
        hard_vocab_limit=False,
        minloglevel=2,
        num_threads=1,
        **options,
    )
    return model.getvalue()


def assert_as_sentencepiece(path, texts):
    tok, library = tc.pretrained(path), sentencepiece.SentencePieceProcessor(str(path))
    assert_same(tok, library.encode, library.decode, texts)
    pieces = {library.id_to_piece(i): library.get_score(i) for i in range(len(library))}
    assert list(tok.scores.items()) == list(pieces.items())
    assert list(map(tok.spell, tok.vocab)) == list(pieces)
    return tok


@pytest.mark.parametrize(("model_type", "cls"), [("bpe", tc.BPE), ("unigram", tc.Unigram)])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"byte_fallback": True, "user_defined_symbols": OWN, "control_symbols": ["<ctl>"]},
        AS_LLAMA_2,
        AS_LLAMA_2 | {"add_dummy_prefix": False, "user_defined_symbols": [*OWN, "▁▁"]},
        AS_LLAMA_2 | {"split_by_whitespace": False, "byte_fallback": False, "unk_surface": "?"},
        {"normalization_rule_name": "identity", "unk_id": 3, "pad_id": 0},
        {"normalization_rule_name": "identity", "add_dummy_prefix": False},
        {"treat_whitespace_as_suffix": True},
    ],
    ids=[
        "default",
        "own symbols",
        "Llama 2",
        "Gemma",
        "across words",
        "squeezed",
        "bare",
        "suffix",
    ],
)
def test_a_sentencepiece_model(path, model_type, cls, options):
    path.write_bytes(trained(model_type, **options))
    assert type(assert_as_sentencepiece(path, texts()).model) is cls


@pytest.mark.rerun
def test_ties_in_a_long_text_go_as_in_the_library(path):
    """They are decided by the rounding of a sum, which the library starts afresh now and then."""
    path.write_bytes(trained("unigram"))
    words = corpora.speeches(2000, 2000)[0].split()
    text = " ".join(f"{word} {'0' * (i % 9)}{'.' * (i % 7)}" for i, word in enumerate(words))
    tok = assert_as_sentencepiece(path, [text])
    assert sum(tok.scores[token] for token in tok.tokenize(text)) < -200_000


def piece(text, score, kind=1):
    """One more piece, as it stands in the file."""
    data = text.encode()
    body = bytes([10, len(data)]) + data + b"\x15" + struct.pack("<f", score) + bytes([24, kind])
    return bytes([10, len(body)]) + body


@pytest.mark.parametrize("model_type", ["bpe", "unigram"])
def test_pieces_that_were_added_by_hand(path, model_type):
    added = [piece("茶を", 0), piece("▁茶を", 0), piece("zzqz", 0), piece("qqq", 0, kind=5)]
    path.write_bytes(trained(model_type, **AS_LLAMA_2) + b"".join(added))
    assert_as_sentencepiece(path, ["茶を 茶 を茶をを the 茶を", "zzqz qqq"])


def test_an_added_piece_with_the_score_zero_goes_before_the_first_merge(path):
    path.write_bytes(trained() + piece("tu", 0))
    assert assert_as_sentencepiece(path, ["tu", "the tu"]).tokenize("tu") == ["▁", "tu"]


@pytest.mark.parametrize("model_type", ["bpe", "unigram"])
@pytest.mark.parametrize("byte_fallback", [False, True])
def test_a_control_token_of_one_character(path, model_type, byte_fallback):
    path.write_bytes(trained(model_type, control_symbols=["/"], byte_fallback=byte_fallback))
    tok = assert_as_sentencepiece(path, ["a/", "/", "the/茶/ / the"])
    assert tok.encode("/", allow_special=True) == [3] and 3 not in tok.encode("a/")


def test_control_tokens_are_text_unless_allowed(path):
    path.write_bytes(trained(**AS_LLAMA_2))
    tok = tc.pretrained(path)
    assert tok.encode("<s>the</s>", allow_special=True) == [1, *tok.encode("the"), 2]
    assert tok.decode(tok.encode("<s>the</s>")) == "<s>the</s>"


def test_the_merging_is_ours(path, monkeypatch):
    path.write_bytes(trained("bpe", **AS_LLAMA_2))
    for name in "encode", "Encode":
        monkeypatch.delattr(sentencepiece.SentencePieceProcessor, name)
    assert tc.pretrained(path).tokenize("the é") == ["▁the", "▁", "<0xC3>", "<0xA9>"]


def test_what_is_refused_of_sentencepiece(path):
    for data, reason in [
        (trained("char"), "model_type='char', which tokcourse doesn't support"),
        (trained() + piece("aa", 0, kind=5), "unused"),
        (trained() + piece("▁the", 0), "damaged.*garbled"),
        (trained() + piece("zzz", math.nan), "damaged"),
    ]:
        path.write_bytes(data)
        refused(path, reason)


def test_a_model_cut_short_is_explained(path):
    data = trained(**AS_LLAMA_2)
    for size in [*range(4, 60), *range(60, len(data), 211), *range(len(data) - 40, len(data))]:
        path.write_bytes(data[:size])
        refused(path, "damaged.*cut short")


@pytest.mark.hub
@pytest.mark.parametrize(
    "name", ["mistral-v1", pytest.param("mistral-v3", marks=pytest.mark.rerun)]
)
def test_mistral(name):
    more = [corpora.speeches(2000, 2000)[0], *corpora.passages().values(), "a[REFERENCE_DOC_1] b"]
    tok = assert_as_sentencepiece(makers_files.require(name), [*texts(), *more])
    expected = "▁tea ▁ <0xF0> <0x9F> <0xA6> <0xA6> ▁▁ 2 0 3 1 <0x0A>"
    assert tok.tokenize("tea 🦦  2031\n") == expected.split()
    if name == "mistral-v1":
        assert tok.encode("The quick brown fox.") == [415, 2936, 9060, 285, 1142, 28723]


# Rank files


def write_ranks(path, tokens):
    ranks = tokens if isinstance(tokens, dict) else {token: i for i, token in enumerate(tokens)}
    path.write_bytes(b"".join(b"%s %d\n" % (base64.b64encode(t), i) for t, i in ranks.items()))


def in_tiktoken(path, pattern, specials=()):
    rows = map(bytes.split, path.read_bytes().splitlines())
    ranks = {base64.b64decode(token): int(rank) for token, rank in rows}
    return tiktoken.Encoding(
        "test", pat_str=pattern, mergeable_ranks=ranks, special_tokens=dict(specials)
    )


@pytest.mark.parametrize(
    "pattern", ["gpt2", "cl100k", "o200k", "llama3", None, r"^.|\b\pL+$| ?\w+"]
)
def test_our_own_rank_file_comes_back(path, pattern):
    ours = tc.ByteBPE.train(texts()[:40], 200, pattern, special_tokens=["<s>", "<é>"])
    exported = tc.export(ours, path, format="tiktoken")
    for given in {exported.pattern, pattern if pattern in PATTERNS else exported.pattern}:
        tok = tc.pretrained(path, pattern=given, special_tokens=exported.special_tokens)
        assert (list(tok.vocab), tok.merges) == (list(ours.vocab), ours.merges)
        assert_same(tok, ours.encode, ours.decode, texts())
        assert tok.encode("a<s> <é>", True) == ours.encode("a<s> <é>", True)


@pytest.mark.parametrize("pattern", [PATTERNS["gpt2"], r"\S+", r"[xy]+$|\pL|\s"])
def test_any_ranks_merge_as_in_tiktoken(path, pattern):
    """Such as a token that is ranked before its parts, or that has no parts."""
    rng = random.Random(0)
    for _ in range(15):
        words = ["".join(rng.choices("xy", k=rng.randint(2, 6))) for _ in range(25)]
        write_ranks(path, [*BYTES, *dict.fromkeys(map(str.encode, words))])
        library = in_tiktoken(path, pattern)
        some = [*words, *("".join(rng.choices("xxxyyy \n", k=20)) for _ in range(20)), "xy" * 40]
        assert_same(tc.pretrained(path, pattern), library.encode, library.decode, some)


def test_special_tokens_may_fill_a_gap_or_leave_ids_unused(path):
    write_ranks(path, {token: i for i, token in enumerate(BYTES)} | {b"ab": 257})
    refused(path, "id 257.*is 256.*special tokens, must have no gap", pattern="gpt2")
    tok = tc.pretrained(path, r"\S+", {"<end>": 256, "<far>": 260})
    assert tok.encode("<end>ab<far>", allow_special=True) == [256, 257, 260]
    assert tok.encode("<end>") == list(b"<end>")
    assert tok.encode("<|unused_258|>", allow_special=True) == list(b"<|unused_258|>")


def test_two_special_names_may_share_an_id(path):
    write_ranks(path, BYTES)
    specials = {"<s>": 257, "<t>": 257}
    tok = tc.pretrained(path, "gpt2", specials)
    library = in_tiktoken(path, PATTERNS["gpt2"], specials)
    assert tok.encode("<t>a<s>", True) == library.encode("<t>a<s>", allowed_special="all")
    assert (tok.decode([257]), tok.encode("<t>")) == ("<s>", list(b"<t>"))


@pytest.mark.parametrize("gap", [b" ", b"\t", b"  "])
def test_a_rank_file_with_any_gap_and_an_empty_token_as_whisper_has(path, gap):
    write_ranks(path, [*BYTES, b"ab"])
    path.write_bytes((path.read_bytes() + b"= 257\n").replace(b" ", gap))
    tok = tc.pretrained(path, "gpt2", ["<end>"])
    assert tok.encode("abc<end>", allow_special=True) == [256, 99, 258]
    again = load_as_shown(tc.export(tok, path.with_name("again"), "tiktoken"))
    for library in in_tiktoken(path, PATTERNS["gpt2"], {"<end>": 258}), again:
        assert_same(tok, library.encode, library.decode, AWKWARD)


def test_special_tokens_in_a_list_take_the_next_ids(path):
    write_ranks(path, BYTES)
    assert tc.pretrained(path, "gpt2", ["<a>", "<b>"]).encode("<b><a>", True) == [257, 256]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"pattern": None}, "is a rank file.*pattern="),
        ({"pattern": "gpt3"}, "another pattern.*'gpt2'"),
        ({"pattern": "("}, r"regular expression `\(` \(missing"),
        ({"pattern": r"[\w&&\D]"}, "&&` in the regular expression"),
        ({"special_tokens": {"<s>": 97}}, "'a' the id 97.*no repeat"),
        ({"special_tokens": {"<s>": 10**12}}, "no gap"),
        ({"special_tokens": ["a"]}, "an ordinary token"),
    ],
)
def test_options_that_do_not_fit_a_rank_file(path, options, reason):
    write_ranks(path, BYTES)
    refused(path, reason, **{"pattern": "gpt2"} | options)


def test_a_special_token_cannot_be_empty(path):
    write_ranks(path, BYTES)
    with pytest.raises(ValueError, match="special token can't be empty"):
        tc.pretrained(path, "gpt2", [""])


def test_a_rank_file_that_is_not_sound(path):
    write_ranks(path, BYTES)
    sound = path.read_bytes()
    for data, reason in [
        (sound + b"YW", "damaged.*line 257 should be"),
        (sound + b"YQ== 256", "no gap and no repeat"),
        (sound + b"YWI= 3", "'ab' the id 3.*no repeat"),
        (sound[:90], "damaged.*(line 13|one of the 256)"),
    ]:
        path.write_bytes(data)
        refused(path, reason, pattern="gpt2")


def test_a_rank_file_that_an_editor_has_saved(path):
    write_ranks(path, [*BYTES, b"ab"])
    path.write_text("\n" + path.read_text("ascii") + "\n", "utf-8", newline="\r\n")
    assert tc.pretrained(path.parent, "gpt2").encode("abc") == [256, 99]
    path.write_text(path.read_text("utf-8"), "utf-16")
    refused(path, "none of the files", pattern="gpt2")


@pytest.mark.hub
@pytest.mark.rerun
def test_llama_3():
    path = makers_files.require("llama3")
    specials = {"<|begin_of_text|>": 128000, "<|eot_id|>": 128009}
    tok, library = tc.pretrained(path, "llama3", specials), in_tiktoken(path, LLAMA_3, specials)
    some_tokens = [tok.decode([i]) for i in range(100_000, 128_000, 23)]
    more = [corpora.speeches(2000, 2000)[0], *corpora.passages().values(), " ".join(some_tokens)]
    assert_same(tok, library.encode, library.decode, [*texts(), *more, *some_tokens], size=128_001)
    chat = "<|begin_of_text|>tea<|eot_id|>"
    assert tok.encode(chat, allow_special=True) == library.encode(chat, allowed_special="all")


# vocab.json with merges.txt


@pytest.fixture
def library(tmp_path):
    """It has written its vocab.json and merges.txt."""
    library = tokenizers.ByteLevelBPETokenizer()
    corpus = [*texts()[:40], "# # ## ###" * 9]
    library.train_from_iterator(corpus, 500, special_tokens=["<s>"], show_progress=False)
    library.save_model(str(tmp_path))
    return library


@pytest.mark.parametrize("name", ["", "vocab.json", "merges.txt"])
def test_vocab_and_merges(library, tmp_path, name):
    tok = tc.pretrained(tmp_path / name)
    for text in texts():
        ids = library.encode(text).ids
        assert tok.encode(text, allow_special=True) == ids
        assert tok.decode(ids) == library.decode(ids, skip_special_tokens=False)


def test_vocab_and_merges_with_a_pattern_and_more_special_tokens(tmp_path):
    ours = tc.ByteBPE.train(corpora.code_sample(), 200, "cl100k", special_tokens=["END", "<new>"])
    tc.export(ours, tmp_path / "whole")
    model = json.loads((tmp_path / "whole").read_bytes())["model"]
    del model["vocab"]["<new>"]
    (tmp_path / "encoder.json").write_text(json.dumps(model["vocab"]), "utf-8")
    lines = "\n".join(map(" ".join, model["merges"]))  # with no #version line
    (tmp_path / "vocab.bpe").write_text(lines, "utf-8-sig", newline="\r\n")
    tok = tc.pretrained(tmp_path, "cl100k", ["END", "<new>"])
    assert_same(tok, ours.encode, ours.decode, texts())
    assert tok.encode("<new>END", allow_special=True) == [457, 456]
    with pytest.raises(Ambiguous, match="encoder.json doesn't say.*pass pattern='cl100k'"):
        tc.pretrained(tmp_path)


def test_merges_that_are_cut_short_or_garbled(library, tmp_path):
    merges = tmp_path / "merges.txt"
    lines = merges.read_bytes().splitlines()
    merges.write_bytes(b" \n \n".join(lines))
    with warnings.catch_warnings(action="error"):
        assert len(tc.pretrained(tmp_path).merges) == len(lines) - 1
    merges.write_bytes(b"\n".join(lines[:-1]))
    refused(tmp_path / "vocab.json", "cut short")
    merges.write_bytes(b"\n".join([*lines, b"t h e"]))
    refused(tmp_path / "vocab.json", "or its file of merges, is damaged")


def test_an_empty_token_as_whisper_has_is_no_sign_of_missing_merges(library, tmp_path):
    vocab = library.get_vocab()
    (tmp_path / "vocab.json").write_text(json.dumps(vocab | {"": len(vocab)}), "utf-8")
    with warnings.catch_warnings(action="error"):
        assert tc.pretrained(tmp_path).encode("the tea") == library.encode("the tea").ids


def test_added_tokens_beside_the_two_are_read(library, tmp_path):
    library.add_tokens(["<tool_call>", "  ", "thé"])
    library.add_special_tokens(["<turn>"])
    added = {name: library.token_to_id(name) for name in ["<turn>", "<tool_call>", "  ", "thé"]}
    (tmp_path / "added_tokens.json").write_text(json.dumps(added), "utf-8")
    (tmp_path / "special_tokens_map.json").write_text('{"eos_token": "<turn>"}', "utf-8")
    tok, text = pickle.loads(pickle.dumps(tc.pretrained(tmp_path))), "a<tool_call>  thé <turn>"
    assert tok.encode(text, allow_special=True) == library.encode(text).ids
    assert tok.decode(tok.encode(text, allow_special=True)) == text
    assert tok.encode("<tool_call>") == [500] and added["<turn>"] not in tok.encode(text)
    assert tc.pretrained(tmp_path, None, ["<new>"]).encode("<new>", True) == [504]
    assert 500 not in tc.pretrained(tmp_path, None, added).encode("<tool_call>")
    (tmp_path / "added_tokens.json").write_text('["a"]', "utf-8")
    with pytest.raises(ValueError, match="added_tokens.json.*is damaged"):
        tc.pretrained(tmp_path)


@pytest.mark.hub
@pytest.mark.rerun
@pytest.mark.parametrize("name", ["openai-community/gpt2", "FacebookAI/roberta-base"])
def test_a_real_models_vocab_and_merges_need_no_pattern(name, real_file, tmp_path):
    library = tokenizers.Tokenizer.from_file(str(real_file(name)))
    library.model.save(str(tmp_path))
    tok = tc.pretrained(tmp_path)
    for text in texts():
        assert tok.encode(text, True) == library.encode(text, add_special_tokens=False).ids


def test_a_pickle_of_the_last_release_opens(library, tmp_path):
    class AsReleased:
        def __reduce__(self):
            vocab, merges = tmp_path / "vocab.json", tmp_path / "merges.txt"
            return open_content, (vocab, vocab.read_bytes(), merges.read_bytes(), None, None)

    tok = pickle.loads(pickle.dumps(AsReleased()))
    assert tok.encode("the tea") == library.encode("the tea").ids


def test_a_copy_does_not_forget_changed_ranks(library, tmp_path):
    tok = tc.pretrained(tmp_path)
    tok.model.ranks.popitem()
    with pytest.raises(TypeError, match="ranks were changed"):
        pickle.dumps(tok)


def test_one_of_the_two_alone_is_explained(library, tmp_path):
    (tmp_path / "merges.txt").rename(tmp_path / "other.txt")
    refused(tmp_path / "vocab.json", "a vocab.json with its merges.txt")
    refused(tmp_path / "other.txt", "a vocab.json with its merges.txt")


def test_a_pair_of_files_that_is_not_byte_level(tmp_path):
    library = tokenizers.CharBPETokenizer()
    library.train_from_iterator(["tea pot"] * 2, show_progress=False)
    library.save_model(str(tmp_path))
    refused(tmp_path / "vocab.json", "not byte-level")


# Every kind


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:0\n", "git lfs pull"),
        (b'{"config": {"pattern": "."}, "vocab": [{"rank": 0}]}', "none of the files"),
        (b"[PAD]\n[UNK]\ntea\n", "none of the files"),
        (b"\n\n\n<!DOCTYPE html>", "none of the files"),
        (b"PK\x03\x04\xff\xfe", "none of the files"),
    ],
)
def test_a_file_of_another_kind(path, data, reason):
    path.write_bytes(data)
    refused(path, reason)


def test_a_file_with_its_own_rules_takes_no_options(path):
    path.write_bytes(trained())
    refused(path, "leave out pattern", pattern="gpt2")
    tc.export(tc.ByteBPE.train("tea"), path)
    refused(path, "leave out pattern", special_tokens=["<s>"])
    with pytest.raises(TypeError, match="special_tokens must be a list"):
        tc.pretrained(path, special_tokens="<s>")


def test_a_folder_gives_its_fullest_file(library, tmp_path):
    assert tc.pretrained(tmp_path).path.name == "vocab.json"
    (tmp_path / "spiece.model").write_bytes(trained())
    assert tc.pretrained(tmp_path).path.name == "spiece.model"
    (tmp_path / "other.model").write_bytes(trained())
    refused(tmp_path, "both other.model and spiece.model")
    library.save(str(tmp_path / "tokenizer.json"))
    assert tc.pretrained(tmp_path).path.name == "tokenizer.json"


def test_each_kind_goes_to_another_process_without_its_file(library, tmp_path):
    library.save(str(tmp_path / "whole.json"))
    (tmp_path / "sp").write_bytes(trained("unigram"))
    write_ranks(tmp_path / "ranks", [*BYTES, b"te"])
    loaded = [tc.pretrained(tmp_path / name) for name in ("whole.json", "sp", "vocab.json")]
    loaded.append(tc.pretrained(tmp_path / "ranks", "cl100k", {"<s>": 257}))
    for tok in loaded:
        tok.path.unlink()
    before, text = list(map(pickle.dumps, loaded)), "<s>the tea 茶" * 200
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        for tok in loaded:
            assert pool.submit(tok.encode, text, True).result() == tok.encode(text, True)
            assert list(pickle.loads(pickle.dumps(tok.model)).vocab) == list(tok.model.vocab)
    assert list(map(pickle.dumps, loaded)) == before  # `datasets` keys its cache on these
