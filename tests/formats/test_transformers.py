"""Exports for `transformers`, opened by the real `AutoTokenizer`."""

import json
from collections import Counter
from unittest.mock import patch

import pytest
from transformers import AutoTokenizer, PreTrainedTokenizerFast
from transformers.models.auto.tokenization_auto import TOKENIZER_MAPPING_NAMES

import tokcourse as tc
from tests.support.differential import AWKWARD
from tests.support.exports import load_as_shown
from tokcourse.models.bpe import learn_merges
from tokcourse.models.trace import Rules
from tokcourse.text import corpora

CORPUS = [*(text[:80] for text in corpora.passages().values()), *AWKWARD[:-3]]
TEXTS = [*AWKWARD, *(text[80:300] for text in corpora.passages().values()), "a<|endoftext|> b"]


def assert_same(tok, loaded, texts):
    for text in texts:
        ids = tok.encode(text, allow_special=True)
        assert (loaded(text)["input_ids"], loaded.decode(ids)) == (ids, tok.decode(ids)), text


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "my tökenizer's"


def put(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(json.dumps(content), "utf-8")


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def export(tok, folder, format):
    return tc.export(tok, folder if format == "transformers" else folder / "tokenizer.json", format)


@pytest.fixture(scope="module")
def cl100k():
    return tc.ByteBPE.train(CORPUS, 300, "cl100k", ["<|endoftext|>"], standardize=["nfc"])


BOTH_FORMATS = pytest.mark.parametrize("format", ["huggingface", "transformers"])


@BOTH_FORMATS
@pytest.mark.parametrize("model_type", ["gpt2", "llama", "mistral", "bert", "t5", "qwen3", "mine"])
def test_the_same_ids_beside_a_model(cl100k, model_type, format, folder):
    put(folder, {"config.json": {"model_type": model_type}})
    export(cl100k, folder, format)
    loaded = AutoTokenizer.from_pretrained(folder)
    assert_same(cl100k, loaded, TEXTS)
    assert len(loaded) == len(cl100k.vocab)


@BOTH_FORMATS
def test_a_model_that_would_overrule_it_is_refused(cl100k, format, folder):
    put(folder, {"config.json": {"model_type": "qwen2"}, "tokenizer.json": "old"})
    before = contents(folder)
    with pytest.raises(ValueError, match="beside this qwen2 model.*folder of its own"):
        export(cl100k, folder, format)
    assert contents(folder) == before
    put(folder, {"config.json": {"model_type": "qwen3"}})
    export(cl100k, folder, format)
    assert_same(cl100k, AutoTokenizer.from_pretrained(folder), TEXTS)


def test_the_printed_code_is_right_beside_a_model_that_comes_later(cl100k, folder):
    exported = tc.export(cl100k, folder, "transformers")
    put(folder, {"config.json": {"model_type": "qwen2"}})
    assert_same(cl100k, load_as_shown(exported), TEXTS)


@pytest.mark.rerun
def test_every_model_type_gives_our_ids_or_is_refused(cl100k, tmp_path):
    refused = []
    for model_type in TOKENIZER_MAPPING_NAMES:
        put(folder := tmp_path / model_type, {"config.json": {"model_type": model_type}})
        try:
            export(cl100k, folder, "huggingface")
        except ValueError:
            refused.append(model_type)
            continue
        try:
            loaded = AutoTokenizer.from_pretrained(folder)
        except Exception:  # some need torch, or more in their config.json: no ids, so no wrong ones
            loaded = PreTrainedTokenizerFast.from_pretrained(folder)
        assert_same(cl100k, loaded, TEXTS)
    assert "qwen2" in refused and len(refused) == 7


OLD_TOKENIZER = {
    "tokenizer.json": {"model": "old"},
    "tokenizer_config.json": {"tokenizer_class": "GPT2Tokenizer", "chat_template": "<|im_start|>"},
    "special_tokens_map.json": {"eos_token": "</s>", "bos_token": "<s>"},
    "added_tokens.json": {"tea": 999},
    "chat_template.jinja": "<|im_start|>",
    "additional_chat_templates/tools.jinja": "<|tools|>",
    "vocab.json": {"a": 0},
    "merges.txt": "a a",
    "tokenizer.model": "old",
}


@BOTH_FORMATS
def test_a_models_old_tokenizer_is_set_aside(cl100k, format, folder, capsys):
    put(folder, OLD_TOKENIZER | {"config.json": {"model_type": "gpt2"}, "notes.txt": "mine"})
    before = contents(folder)
    assert "chat_template.jinja" in export(cl100k, folder, format).note
    assert str(folder / "old_copies") in capsys.readouterr().out
    assert sorted(contents(folder / "old_copies").values()) == sorted(
        map(before.get, OLD_TOKENIZER)
    )
    after = contents(folder)
    left = {name for name in after if not name.startswith("old_copies/")}
    assert left == {"config.json", "notes.txt", "tokenizer.json", "tokenizer_config.json"}
    loaded = AutoTokenizer.from_pretrained(folder)
    assert_same(cl100k, loaded, ["<s>tea</s> 12345"])
    assert (loaded.chat_template, loaded.eos_token) == (None, "<|endoftext|>")
    export(cl100k, folder, format)
    assert (contents(folder), capsys.readouterr().out) == (after, "")


def test_the_default_format_gains_no_token_beside_a_model(folder):
    put(folder, {"config.json": {"model_type": "gpt2"}})
    tok = tc.ByteBPE.train(CORPUS, 50)
    export(tok, folder, "huggingface")
    assert_same(tok, AutoTokenizer.from_pretrained(folder), TEXTS)


def test_the_default_format_leaves_other_folders_alone(cl100k, folder):
    put(folder, {"config.json": {"colour": "green"}, "vocab.txt": "my words"})
    export(cl100k, folder, "huggingface")
    assert set(contents(folder)) == {"config.json", "vocab.txt", "tokenizer.json"}


@BOTH_FORMATS
def test_no_link_is_written_through(cl100k, format, folder, tmp_path):
    put(cache := tmp_path / "cache", OLD_TOKENIZER)
    before = contents(cache)
    folder.mkdir()
    for original in cache.iterdir():
        (folder / original.name).symlink_to(original)
    with pytest.raises(ValueError, match="tools.jinja lies behind a link"):
        export(cl100k, folder, format)
    (folder / "additional_chat_templates").unlink()
    export(cl100k, folder, format)
    assert contents(cache) == before
    assert_same(cl100k, AutoTokenizer.from_pretrained(folder), TEXTS)


def test_a_failure_on_the_second_file_leaves_the_old_tokenizer_whole(cl100k, folder):
    put(folder, OLD_TOKENIZER)
    before = contents(folder)
    with patch("os.fsync", side_effect=[None, OSError("Full")]), pytest.raises(OSError):
        export(cl100k, folder, "transformers")
    assert contents(folder) == before


def test_a_rank_file_does_not_pose_as_a_models_own(folder):
    put(folder, {"config.json": {"model_type": "llama"}})
    tok = tc.ByteBPE.train("tea", 2)
    with pytest.raises(ValueError, match="take tokenizer.model for its own"):
        tc.export(tok, folder / "tokenizer.model", "tiktoken")
    assert load_as_shown(tc.export(tok, folder / "mine.tiktoken", "tiktoken")).encode("tea") == [
        257
    ]


def test_a_batch_is_padded(folder):
    tok = tc.ByteBPE.train("tea", 2, special_tokens=["<|pad|>", "<|end|>"])
    loaded = load_as_shown(tc.export(tok, folder, "transformers"))
    assert dict(loaded(["tea", "pot"], padding=True)) == {
        "input_ids": [[257, 258, 258], [112, 111, 116]],
        "attention_mask": [[1, 0, 0], [1, 1, 1]],
    }


@pytest.mark.parametrize(
    ("specials", "asked", "end", "pad"),
    [
        (["<|im_end|>", "<|endoftext|>"], {}, "<|endoftext|>", "<|endoftext|>"),
        (["<s>", "<pad>", "</s>"], {}, "</s>", "<pad>"),
        (["[CLS]", "[SEP]", "[PAD]"], {}, "[SEP]", "[PAD]"),
        (["<scratchpad>", "<|fim_pad|>", "<|videos|>", "<eos>", "<pad>"], {}, "<eos>", "<pad>"),
        (["<|sender|>", "<|end_header_id|>", "<|eot_id|>"], {}, "<|eot_id|>", "<|eot_id|>"),
        (["<|sender|>", "<end_of_story>", "[my padding]"], {}, "<end_of_story>", "[my padding]"),
        (["<a>", "<b>", "<eos>"], {"end_token": "<b>", "pad_token": "<a>"}, "<b>", "<a>"),
    ],
)
def test_which_token_ends_and_which_pads(specials, asked, end, pad, folder):
    tok = tc.ByteBPE.train("tea", 2, special_tokens=specials)
    exported = tc.export(tok, folder, "transformers", **asked)
    loaded = load_as_shown(exported)
    assert (loaded.eos_token, loaded.pad_token, len(loaded)) == (end, pad, len(tok.vocab))
    assert repr(end) in exported.note and repr(pad) in exported.note


@pytest.mark.parametrize(
    "kind", [tc.ByteBPE, tc.BPE, tc.WordPiece, tc.Unigram, tc.WordTokenizer, tc.CharTokenizer]
)
def test_a_tokenizer_with_no_end_token_is_given_one_after_its_own(kind, folder):
    tok = kind.train(CORPUS, 900 if kind is tc.Unigram else 100)
    size = len(tok.vocab)
    exported = tc.export(tok, folder, "transformers")
    loaded = load_as_shown(exported)
    assert_same(tok, loaded, TEXTS[:-1])
    assert loaded.eos_token_id == loaded.pad_token_id == size == len(tok.vocab)
    assert f"new: id {size}" in repr(exported)


@pytest.mark.hub
def test_gpt2_with_its_training_continued(real, folder):
    gpt2, russian = real("openai-community/gpt2"), corpora.passages()["Russian"]
    counts = Counter(gpt2.pre_tokenize(russian))
    words = {tuple(gpt2.segment(piece)): count for piece, count in counts.items()}
    merges = learn_merges(words, 150, Rules())
    vocab = dict.fromkeys([*gpt2.vocab, *(left + right for left, right in merges)])
    extended = tc.ByteBPE(vocab, [*gpt2.merges, *merges])
    exported = tc.export(extended, folder, format="transformers")
    put(folder, {"config.json": {"model_type": "gpt2"}})
    loaded = AutoTokenizer.from_pretrained(exported.path)
    assert_same(extended, loaded, [russian, *TEXTS])
    assert loaded.convert_ids_to_tokens(range(50257)) == gpt2.vocab.spellings
    assert (loaded.eos_token_id, loaded.pad_token_id, len(loaded)) == (50256, 50256, 50407)
    assert len(loaded.encode(russian)) < len(gpt2.encode(russian)) * 0.7


def test_a_refusal_leaves_no_folder(folder):
    tok = tc.ByteBPE.train("tea", 2, special_tokens=["<eos>"])
    with pytest.raises(ValueError, match="pad_token '<pad>'.*'<eos>'"):
        tc.export(tok, folder, "transformers", pad_token="<pad>")
    with pytest.raises(ValueError, match="has none"):
        tc.export(tc.ByteBPE.train("tea", 2), folder, "transformers", end_token="<eos>")
    with pytest.raises(ValueError, match="Only format='transformers'"):
        tc.export(tok, folder, end_token="<eos>")
    with pytest.raises(ValueError, match="can't be exported to transformers"):
        tc.export(tc.BPE.train("tea", 2, pattern="words"), folder, "transformers")
    with pytest.raises(NotADirectoryError, match="name a folder"):
        tc.export(tok, folder / "tokenizer.json", "transformers")
    assert not folder.exists()
