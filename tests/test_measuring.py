"""`tc.compare`, its figure, and the report."""

import io
import math

import pytest
import sentencepiece
import tiktoken
import tokenizers

import tokcourse as tc
from tests.support import hub_files
from tokcourse import views as show
from tokcourse.text import corpora
from tokcourse.text.patterns import PATTERNS

WORDS = tc.WordTokenizer.train("le thé vert")
BYTES = tc.ByteBPE.train("", 0)


def test_each_measure_is_a_ratio_of_totals():
    table = tc.compare({"words": WORDS, "bytes": BYTES}, {"French": ["le thé", "le le café noir"]})
    assert table.to_dict("index") == {
        ("French", "words"): {
            "vocabulary": 4,
            "tokens": 6,
            "bytes per token": 23 / 6,
            "tokens per word": 1.0,
            "UNK rate": 2 / 6,
            "unused vocabulary": 1 / 4,
            "lossless": False,
        },
        ("French", "bytes"): {
            "vocabulary": 256,
            "tokens": 23,
            "bytes per token": 1.0,
            "tokens per word": 23 / 6,
            "UNK rate": 0.0,
            "unused vocabulary": 1 - 14 / 256,
            "lossless": True,
        },
    }


def test_labels_are_optional_and_a_stream_of_documents_serves_every_tokenizer():
    table = tc.compare([BYTES, BYTES, WORDS], iter(["le", "thé"]))
    assert list(table.loc["text"].index) == ["1: ByteBPE", "2: ByteBPE", "3: WordTokenizer"]
    assert list(table["tokens"]) == [6, 6, 2]
    assert list(tc.compare(BYTES, "le")["tokens"]) == [2]


def test_a_ratio_of_nothing_is_not_a_number():
    [row] = tc.compare(WORDS, "  ").to_dict("records")
    assert row["tokens"] == 0
    assert math.isnan(row["bytes per token"]) and math.isnan(row["tokens per word"])


@pytest.mark.parametrize(
    ("tokenizers", "texts", "error", "words"),
    [
        ({}, "tea", ValueError, "at least one tokenizer"),
        (BYTES, {}, ValueError, "one text"),
        (BYTES, {"mine": [""]}, ValueError, "no text to measure in 'mine'"),
        (BYTES, b"tea", TypeError, "Decode it first"),
        (BYTES, {"tea": 3}, TypeError, "list of strings"),
        ("gpt2", "tea", TypeError, "tc.pretrained"),
    ],
)
def test_bad_input_is_explained(tokenizers, texts, error, words):
    with pytest.raises(error, match=words):
        tc.compare(tokenizers, texts)


def test_the_libraries_tokenizers_measure_as_ours_do(tmp_path):
    texts = corpora.passages() | {"special": "one<|end|>two"}
    bpe = tc.ByteBPE.train(texts["English"], 100, special_tokens=["<|end|>"])
    pieces = tc.WordPiece.train(texts["English"], 100)
    for ours in (bpe, pieces):
        tc.export(ours, tmp_path / "tokenizer.json")
        theirs = tokenizers.Tokenizer.from_file(str(tmp_path / "tokenizer.json"))
        theirs.enable_truncation(5)
        assert tc.compare({"it": theirs}, texts).equals(tc.compare({"it": ours}, texts))
        assert theirs.truncation["max_length"] == 5
    ranks = {token: i for i, token in enumerate(bpe.vocab) if isinstance(token, bytes)}
    encoding = tiktoken.Encoding(
        "it", pat_str=PATTERNS["gpt2"], mergeable_ranks=ranks, special_tokens={"<|end|>": 356}
    )
    assert tc.compare({"it": encoding}, texts).equals(tc.compare({"it": bpe}, texts))


def test_sentencepiece_can_be_measured():
    file = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(["ab ab"]), model_writer=file, model_type="char", minloglevel=2
    )
    tok = sentencepiece.SentencePieceProcessor(model_proto=file.getvalue())
    [row] = tc.compare(tok, "ab茶").to_dict("records")
    assert (row["tokens"], row["UNK rate"], row["lossless"]) == (4, 1 / 4, False)


def test_the_figure_draws_the_table():
    table = tc.compare({"words": WORDS, "$$": BYTES}, {"short": "le", "long": "le thé vert"})
    figure = show.comparison(table, "tokens")
    assert [bar.get_width() for bar in figure.axes.patches] == [1, 3, 2, 12]
    assert [label.get_text() for label in figure.axes.texts] == ["1  words", "3", "2  $$", "12"]
    assert figure.alt == "short: words 1, $$ 2; long: words 3, $$ 12"
    assert figure.png().startswith(b"\x89PNG")
    with pytest.raises(ValueError, match="Choose one of: 'vocabulary', 'tokens'"):
        show.comparison(table, "speed")
    with pytest.raises(TypeError, match="tc.compare"):
        show.comparison(table.loc["short"])


def test_a_report_keeps_text_as_text_and_names_its_encoding(tmp_path):
    show.report("<b>é", {"<i>": "&amp;", "chips": show.chips(["<u>"])}).save(tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert '<meta charset="utf-8"><title>&lt;b&gt;é</title>' in page
    assert all(escaped in page for escaped in ["&lt;i&gt;", "&amp;amp;", "&lt;u&gt;"])
    assert not any(raw in page for raw in ["<b>", "<i>", "<u>"])


def test_a_report_explains_a_missing_folder(tmp_path):
    with pytest.raises(FileNotFoundError, match="no folder"):
        show.report("Tea", {}).save(tmp_path / "missing" / "r.html")


@pytest.mark.hub
@pytest.mark.parametrize(
    ("model", "on_the_declaration"),
    [
        ("openai-community/gpt2", {"German": 2.3, "Russian": 6.6, "Hindi": 8.6, "Tamil": 19}),
        (
            "FacebookAI/xlm-roberta-base",
            {"German": 1.1, "Russian": 1.1, "Hindi": 1.2, "Tamil": 1.5},
        ),
    ],
)
def test_our_translations_cost_about_what_human_ones_do(model, on_the_declaration):
    """The reference is the Universal Declaration of Human Rights: its paragraphs, joined by spaces.

    Its English has longer words than our story's, and so takes fewer tokens for its length. That
    makes its ratios the higher ones, but a sound translation shouldn't fall far below them.
    """
    hub_files.require_all()
    tokens = tc.compare(tc.pretrained(model), corpora.passages())["tokens"].droplevel("tokenizer")
    for language, ratio in on_the_declaration.items():
        assert 0.6 * ratio < tokens[language] / tokens["English"] < ratio
