import json
import os
import random
import unicodedata
from functools import cache

import pytest
import tiktoken
import tokenizers

import tokcourse as tc
from tests.support.differential import unicode_9
from tests.support.exports import load_as_shown
from tokcourse.formats.exporting import models, tokenizer_json
from tokcourse.models.byte_bpe import BYTES
from tokcourse.models.vocabulary import UNK, Special
from tokcourse.text import corpora
from tokcourse.text.pipeline import Pipeline
from tokcourse.text.standardizing import STEPS

SPECIALS = ["<|end|>", "<é>", "[my pad]"]
AWKWARD = [
    *["", " ", "  ", "\n", " a", "a  \n\n b \n", "\x1c", "a\x1cb \x1f c\x85d\xa0e\u2028f\r\n"],
    *["ΟΔΟΣ ΟΔΟΣ. Σ ΑΣ'Α ΑΣ\u0301 ΣΣ", "İZMİR Straße ﬁne ǅ ½ x² e\u0301\u0323", "AʕAb ʕAb"],
    *["12345678 1,000.50 WE'LL we'Ll it'ſ", "a_b \\_ \\\\ </w> ▁ tea▁pot Ġ", "...", "-------"],
    *["## ##s \\## \\\\##x a## !## (##) \x1c## 1##", "[UNK] a[UNK]b ［UNK］ [UN\u212a] [unk] [U"],
    *["<|end|>", " <|end|> x<é><é>\n[my pad] <|END|> <|end", "\ufdd0\ufdef［", "tea" * 60],
    "👩🏽\u200d🍳🇳🇴🇰🇪🇳 ❤\ufe0f 🦦 क्षत्रिय !\u094dक \u1100\u1161\u11a8 \u0600 \u0600a",
]
PASSAGES = list(corpora.passages().values())
# The start of each passage is for training, and the rest is held out. Most awkward texts are in
# both, so that their characters have tokens and a wrong cut can't hide in an UNK.
CORPUS = [*(text[:40] for text in PASSAGES), corpora.code_sample()[:200], *AWKWARD[:-5] * 2]


@cache
def old_characters():
    return [char for char in unicode_9() if unicodedata.category(char) != "Co"]


@cache
def held_out():
    rng = random.Random(0)
    fragments = [*"".join(AWKWARD), *" ".join(AWKWARD).split()]
    return [
        *AWKWARD,
        *(text[40:300] for text in PASSAGES),
        corpora.code_sample()[200:],
        corpora.speeches(2000, 2000)[0][:2000],
        *("".join(rng.choices(fragments, k=rng.randint(1, 12))) for _ in range(100)),
        *(
            "".join(rng.choices([*rng.sample(old_characters(), 20), *"a \n"], k=20))
            for _ in range(20)
        ),
    ]


def assert_same(tok, loaded, texts):
    for text in texts:
        ids = tok.encode(text, allow_special=True)
        if isinstance(loaded, tiktoken.Encoding):
            theirs = loaded.encode(text, allowed_special="all"), loaded.decode(ids)
        else:
            encoded = loaded.encode(text, add_special_tokens=False)
            theirs = encoded.ids, loaded.decode(ids, skip_special_tokens=False)
        assert theirs == (ids, tok.decode(ids)), text


def by_hand(*merges, extra=(), tokens=None):
    pairs = [(left.encode(), right.encode()) for left, right in merges]
    made = [token.encode() for token in tokens] if tokens else [a + b for a, b in pairs]
    return tc.ByteBPE([*BYTES, *dict.fromkeys(made), *extra], pairs)


def byte_bpe(**options):
    return tc.ByteBPE.train(CORPUS, 300, **{"special_tokens": SPECIALS} | options)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "my tökenizer's.json"


# What exports

PATTERNS = [
    "gpt2",
    "cl100k",
    "o200k",
    pytest.param("llama3", marks=pytest.mark.rerun),
    None,
    "words",
    pytest.param("whole_words", marks=pytest.mark.rerun),
    r"\<\w+| ?\w+",
    r"\b\d{1,3}+$|\p{Lu}?\p{Ll}+|^.",
]


@pytest.mark.parametrize("format", ["huggingface", "tiktoken"])
@pytest.mark.parametrize("pattern", PATTERNS)
def test_byte_bpe_with_each_pattern(pattern, format, path):
    tok = byte_bpe(pattern=pattern)
    loaded = load_as_shown(tc.export(tok, path, format))
    assert_same(tok, loaded, held_out())
    if format == "huggingface":
        again = tc.pretrained(path)
        for text in AWKWARD:
            assert again.encode(text, True) == tok.encode(text, True)


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        (tc.ByteBPE, {"standardize": ["nfkc", "lowercase"], "special_tokens": SPECIALS}),
        (tc.WordPiece, {}),
        (tc.WordPiece, {"standardize": ["nfc"]}),
        (tc.WordPiece, {"standardize": True, "pattern": "words"}),
        (tc.WordPiece, {"standardize": ["nfkc"], "pattern": "gpt2"}),
        (tc.WordPiece, {"pattern": "whole_words"}),
        (tc.WordPiece, {"pattern": "cl100k"}),
        (tc.WordPiece, {"pattern": "spaced_words"}),
        (tc.Unigram, {}),
        (tc.Unigram, {"standardize": ["nfkc"]}),
        (tc.Unigram, {"standardize": ["lowercase", "collapse_spaces"]}),
        (tc.BPE, {}),
        (tc.BPE, {"end_of_word": "</w>", "standardize": ["nfd", "strip_punctuation"]}),
        (tc.BPE, {"end_of_word": None, "pattern": "o200k"}),
        (tc.WordTokenizer, {"special_tokens": SPECIALS, "standardize": ["nfkc"]}),
        (tc.WordTokenizer, {"keep_spaces": True, "pattern": None}),
        (tc.CharTokenizer, {"standardize": ["casefold"]}),
        (tc.CharTokenizer, {"pattern": "graphemes"}),
    ],
    ids=lambda value: getattr(value, "__name__", str(value)),
)
def test_each_kind_in_hugging_face(kind, options, path):
    tok = kind.train(CORPUS, 600 if kind is tc.Unigram else 300, **options)
    assert_same(tok, load_as_shown(tc.export(tok, path)), held_out())
    if kind not in (tc.WordTokenizer, tc.CharTokenizer):  # `pretrained` has no WordLevel
        again = tc.pretrained(path)
        for text in AWKWARD:
            ids = tok.encode(text, allow_special=True)
            assert (again.encode(text, True), again.decode(ids)) == (ids, tok.decode(ids))


@pytest.mark.parametrize("step", STEPS)
def test_each_step_rewrites_text_as_ours_does(step, path):
    tc.export(tc.ByteBPE.train("", standardize=[step]), path)
    normalizer = tokenizers.Tokenizer.from_file(str(path)).normalizer
    cased = [char for char in old_characters() if char.upper() != char.lower()]
    for text in [*AWKWARD, " ".join(cased), "aΣ\U0001171ea", *PASSAGES]:
        assert normalizer.normalize_str(text) == STEPS[step](text)


@pytest.mark.parametrize("kind", [tc.WordPiece, tc.Unigram, tc.BPE])
def test_an_ordinary_token_that_spells_unk(kind, path):
    options = {tc.BPE: {"end_of_word": None}}.get(kind, {})
    tok = kind.train("[UNK] a[UNK] b[UNK] [UNK]c [x] ［", 30, standardize=["nfc"], **options)
    assert "[UNK]" in tok.vocab
    exported = tc.export(tok, path)
    assert "an ordinary '['" in repr(exported)
    assert_same(tok, load_as_shown(exported), [*AWKWARD, "a[UN\u212a] [UN\u212a] [x] ［x]"])


def test_the_library_reads_every_score_to_the_last_bit(path):
    rng = random.Random(0)
    log_probs = {f"{i}": -rng.uniform(1, 7) for i in range(500)}
    tok = tc.Unigram([UNK, *log_probs], log_probs)
    read = dict(json.loads(load_as_shown(tc.export(tok, path)).to_str())["model"]["vocab"][1:])
    scale = read["0"] / log_probs["0"]
    assert scale in [2**power for power in range(64)]
    assert read == {piece: score * scale for piece, score in log_probs.items()}


def test_a_score_with_no_exact_spelling_is_scaled(path):
    rng = random.Random(0)
    candidates = (-rng.uniform(7.8, 8) for _ in range(100_000))
    awkward = next(score for score in candidates if models.exact_digits(score) is None)
    log_probs = {" ": -1.1, "-": awkward, "--": -9.3, "?-": -26.0}
    tok = tc.Unigram([UNK, *log_probs], log_probs)
    exported = tc.export(tok, path)
    assert "log-probabilities times" in repr(exported)
    # "?" is unknown, so whether "?-" wins depends on the penalty being scaled too.
    assert_same(
        tok, load_as_shown(exported), [start + "-" * n for n in range(40) for start in ("", "?")]
    )


def test_tiktoken_agrees_whenever_it_is_not_refused(path):
    rng, outcomes = random.Random(0), set()
    texts = ["".join(rng.choices("xy", k=rng.randint(2, 9))) for _ in range(100)]
    for _ in range(30):
        tokens, merges = ["x", "y"], []
        for _ in range(4):
            merges.append((rng.choice(tokens), rng.choice(tokens)))
            tokens.append("".join(merges[-1]))
        try:
            exported = tc.export(by_hand(*merges), path, "tiktoken")
        except ValueError as error:
            assert "its merges don't make" in str(error) or "order of the ids" in str(error)
            outcomes.add("refused")
        else:
            assert_same(by_hand(*merges), load_as_shown(exported), texts)
            outcomes.add("exported")
    assert outcomes == {"refused", "exported"}


def test_two_routes_to_one_spelling(path):
    merges = [("y", "z"), ("x", "y"), ("xy", "z")]
    with pytest.raises(ValueError, match="don't make b'xyz'.*format='huggingface'"):
        tc.export(by_hand(*merges), path, "tiktoken")
    assert load_as_shown(tc.export(by_hand(*merges), path)).encode("xyzx").ids == [120, 256, 120]
    with_both = by_hand(*merges, ("x", "yz"))
    assert load_as_shown(tc.export(with_both, path, "tiktoken")).encode("xyzx") == [258, 120]


def test_a_missing_byte_is_an_error_there_too(path):
    loaded = load_as_shown(tc.export(tc.ByteBPE([b"x", b"y", b"xy"], [(b"x", b"y")]), path))
    assert loaded.encode("xyx").ids == [2, 0]
    with pytest.raises(Exception, match="UNK"):
        loaded.encode("xz")


def test_a_file_read_by_pretrained_goes_on_to_tiktoken(path, tmp_path):
    tc.export(byte_bpe(), path)
    tok = tc.pretrained(path)
    assert_same(tok, load_as_shown(tc.export(tok, tmp_path / "ranks", "tiktoken")), AWKWARD)


def test_a_rank_file_that_was_read_keeps_its_pattern(path, tmp_path):
    ours = byte_bpe(pattern="cl100k")
    tok = tc.pretrained(path, "cl100k", tc.export(ours, path, "tiktoken").special_tokens)
    assert_same(ours, load_as_shown(tc.export(tok, tmp_path / "ranks", "tiktoken")), held_out())


@pytest.mark.hub
@pytest.mark.rerun
def test_gpt2_goes_to_tiktoken(real, path):
    tok = real("openai-community/gpt2")
    exported = tc.export(tok, path, "tiktoken")
    assert exported.special_tokens == {"<|endoftext|>": 50256}
    assert_same(tok, load_as_shown(exported), [*held_out(), "ok?<|endoftext|>go"])


# The record and the file


def test_the_record_has_what_a_rank_file_lacks(path, monkeypatch):
    from tiktoken.load import load_tiktoken_bpe

    monkeypatch.setenv("TIKTOKEN_CACHE_DIR", "")
    tok = tc.ByteBPE.train("tea pot", 2, special_tokens=["<end>"])
    exported = tc.export(tok, str(path), format="tiktoken")
    assert (exported.path, exported.format) == (str(path), "tiktoken")
    assert exported.special_tokens == {"<end>": 258}
    ranks = load_tiktoken_bpe(exported.path)
    loaded = tiktoken.Encoding(
        "tea", pat_str=exported.pattern, mergeable_ranks=ranks, special_tokens={"<end>": 258}
    )
    assert_same(tok, loaded, ["tea pot<end>"])
    with pytest.raises(AttributeError):
        exported.format = "huggingface"


def test_a_second_export_to_one_path_is_not_read_stale(path):
    for merges, ids in [(0, [116, 101, 97]), (2, [257])]:
        assert (
            load_as_shown(tc.export(tc.ByteBPE.train("tea", merges), path, "tiktoken")).encode(
                "tea"
            )
            == ids
        )


@pytest.mark.parametrize("format", ["huggingface", "tiktoken"])
def test_an_export_onto_a_saved_tokenizer_keeps_it(path, format, capsys):
    tc.save(by_hand(("a", "b")), path)
    for _ in range(2):
        tc.export(by_hand(), path, format)
    [kept] = (path.parent / "old_copies").iterdir()
    assert tc.load(kept).merges == [(b"a", b"b")]
    assert capsys.readouterr().out.count(str(kept)) == 1


def test_a_failed_write_keeps_the_old_file(path, monkeypatch):
    def disk_full(descriptor):
        raise OSError("No space left on device")

    path.write_bytes(b"precious")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match="No space"):
        tc.export(by_hand(), path)
    assert [file.read_bytes() for file in path.parent.iterdir()] == [b"precious"]


def test_wrong_arguments_are_explained(path):
    with pytest.raises(TypeError, match=r"tc.export\(tok, path\)"):
        tc.export(path, by_hand())
    with pytest.raises(ValueError, match="Unknown format 'onnx'.*'tiktoken'"):
        tc.export(by_hand(), path, "onnx")
    with pytest.raises(FileNotFoundError, match="no folder"):
        tc.export(by_hand(), path / "tokenizer.json")


# What is refused


class Shouting(tc.ByteBPE):
    pass


class OwnPipeline(Pipeline):
    pass


def tea(kind=tc.ByteBPE, **options):
    return kind.train("tea pot tea", 20, **options)


def refused(tok, path, format, reason):
    path.write_bytes(b"precious")
    before = set(path.parent.iterdir())
    for target in path, path.with_name("new"):
        with pytest.raises(ValueError, match=f"can't be exported.*{reason}"):
            tc.export(tok, target, format)
    assert (set(path.parent.iterdir()), path.read_bytes()) == (before, b"precious")


@pytest.mark.parametrize(
    ("tok", "reason"),
    [
        (tea(tc.WordPiece), "only byte-level BPE"),
        (tea(standardize=["nfc"]), r"standardizes text \(nfc\)"),
        (tea(special_tokens=["<a>", "<a>b"]), "starts with another"),
        (tea(pattern=r"\w*"), "empty stretch"),
        (tea(pattern=r"(?:tea){e<=1}"), "pattern"),
        (tc.ByteBPE(BYTES[1:], []), "needs all 256"),
        (tc.ByteBPE(BYTES, [], Pipeline()), "other ids"),
        (by_hand(("a", "b"), ("b", "c"), tokens=["bc", "ab"]), "order of the ids"),
        (by_hand(extra=[b"tea"]), "b'tea'"),
    ],
)
def test_refused_for_tiktoken(tok, reason, path):
    refused(tok, path, "tiktoken", reason)


@pytest.mark.parametrize(
    ("tok", "reason"),
    [
        (
            tc.ByteBPE.train("TEA pot", 20, special_tokens=["tea"], standardize=["lowercase"]),
            "'tea' is both a special token and an ordinary one",
        ),
        (tea(tc.BPE, pattern="words"), "end_of_word=None"),
        (tea(tc.WordPiece, pattern="o200k"), "starts with ##"),
        (tea(tc.WordTokenizer, special_tokens=["end"], standardize=["lowercase"]), "brackets"),
        (tea(pattern=r"(?i)ss|\s"), "in another way"),
        (tea(pattern=r"(?V1)[\w--\d]+"), "can't read its pattern"),
        (tc.Unigram([UNK, "a", "b"], {"a": -1.0}), "different pieces"),
        (tc.WordPiece([UNK, "a", Special("##x")]), "other text"),
        (Shouting(BYTES, []), "a Shouting has code of its own"),
        (tc.ByteBPE(BYTES, [], OwnPipeline()), "a OwnPipeline has code of its own"),
    ],
)
def test_refused_for_hugging_face(tok, reason, path):
    refused(tok, path, "huggingface", reason)


@pytest.mark.parametrize(
    ("tok", "format", "reason"),
    [
        (tea(), "huggingface", "Copy that: .*json"),
        (tea(tc.WordPiece), "tiktoken", "only byte-level BPE"),
        (tea(standardize=["nfc"]), "tiktoken", "otherwise than GPT-2"),
        (tea(pattern="cl100k"), "tiktoken", "otherwise than GPT-2"),
    ],
)
def test_refused_after_pretrained(tok, format, reason, path):
    tc.export(tok, path)
    refused(tc.pretrained(path), path, format, reason)


def test_an_added_token_that_takes_a_space_is_refused(path):
    library = load_as_shown(tc.export(tea(), path))
    library.add_special_tokens([tokenizers.AddedToken("<mask>", lstrip=True)])
    library.save(str(path))
    refused(tc.pretrained(path), path, "tiktoken", "finds added tokens otherwise")


def without_a_rank(tok):
    tok.ranks.popitem()


def without_a_merge(tok):
    tok.merges.pop()


def with_its_own_segment(tok):
    tok.segment = lambda piece: [bytes([value]) for value in piece.encode()]


def as_a_subclass(tok):
    tok.__class__ = Shouting


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (without_a_rank, "one of the two was changed"),
        (without_a_merge, "one of the two was changed"),
        (with_its_own_segment, "segment was replaced"),
        (as_a_subclass, "a Shouting has code of its own"),
    ],
)
def test_a_changed_tokenizer_does_not_leave_as_another(change, reason, path):
    change(tok := tea())
    for format in "huggingface", "tiktoken", "transformers":
        with pytest.raises(ValueError, match=reason):
            tc.export(tok, path.with_name("new"), format)
    with pytest.raises(TypeError, match=reason):
        tc.save(tok, path)
    assert not any(path.parent.iterdir())


def test_changed_ranks_of_a_file_that_was_read_are_refused(path):
    tc.export(tea(), path)
    without_a_rank((tok := tc.pretrained(path)).model)
    refused(tok, path, "tiktoken", "one of the two was changed")


def test_a_library_that_changed_its_ways_is_caught(path, monkeypatch):
    plain = [tokenizers.normalizers.Lowercase()]
    monkeypatch.setitem(tokenizer_json.NORMALIZERS, "lowercase", lambda: plain)
    refused(tea(standardize=["lowercase"]), path, "huggingface", "other ids for .*ΟΔΟΣ")
