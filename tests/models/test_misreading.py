"""Training never misreads its input in silence, nor fills the memory without a word."""

import random

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tokcourse as tc
from tests.support.ways import WAYS, going
from tokcourse.fast import training
from tokcourse.models import wordpiece
from tokcourse.models.counting import TIE_BREAKS
from tokcourse.models.scores import SCORES
from tokcourse.models.trace import Rules, trace

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
KINDS = [tc.WordTokenizer, tc.CharTokenizer, tc.BPE, tc.ByteBPE, tc.WordPiece, tc.Unigram]
TRAINERS = [kind.train for kind in KINDS] + [tc.BPE.trace, tc.ByteBPE.trace, tc.WordPiece.trace]
DNA = "".join(random.Random(0).choices("ACGT", k=5000))


@pytest.mark.parametrize("train", TRAINERS)
def test_what_is_not_the_text_is_refused(train, tmp_path):
    with pytest.raises(TypeError, match=r"table\['text'\]"):
        train(pd.DataFrame({"id": [1], "text": ["tea"]}))
    for corpus in ["en.txt", ["en.jsonl", "fr.jsonl"], str(tmp_path)]:
        with pytest.raises(ValueError, match="tc.read_documents"):
            train(corpus)
    assert train({"en.txt": 1}) and train(["README.md", "is one document of several"])
    documents = (text for text in ["tea"])
    train(documents)
    with pytest.raises(ValueError, match="only once"):
        train(documents)


@pytest.mark.parametrize("corpus", ["", [], {}, "tea", ".", "a\0b", pd.Series(["tea"])])
def test_what_could_be_meant_passes_in_silence(corpus):
    assert tc.ByteBPE.train(corpus, 0).encode("a") == [97]


def test_a_table_is_not_measured_by_its_column_names():
    with pytest.raises(TypeError, match="whole table"):
        tc.compare(tc.ByteBPE.train("", 0), pd.DataFrame({"text": ["tea"]}))


@pytest.mark.parametrize("steps", [{"lowercase": False}, {"nfkc", "lowercase"}])
def test_steps_must_come_in_an_order(steps):
    with pytest.raises(TypeError, match="list of the steps to run"):
        tc.BPE.train("Tea", standardize=steps)


def test_ids_given_for_special_tokens_are_not_ignored():
    with pytest.raises(TypeError, match="values of a dict"):
        tc.ByteBPE.train("tea", special_tokens={"<a>": 1000})


def test_allowing_some_special_tokens_never_allows_the_others():
    tok = tc.ByteBPE.train("", 0, special_tokens=["<a>", "<b>"])
    for allowed in [{"<a>"}, ["<a>"], "<a>"]:
        assert tok.encode("<a>", allowed) == [256]
        with pytest.raises(ValueError, match="without '<b>'"):
            tok.encode("<a><b>", allowed)
    assert tok.encode("<a><b>", "all") == tok.encode("<a><b>", {"<a>", "<b>"}) == [256, 257]
    assert tok.encode("<a>", set()) == list(b"<a>")


def test_special_tokens_part_the_training_text(each_way):
    parts = ["tea pot"] * 9
    text, merges = "<|e|>".join(parts), tc.ByteBPE.train(parts, 12).merges
    for corpus in [text, [text], iter([text]), {text: 1}]:
        assert tc.ByteBPE.train(corpus, 12, special_tokens=["<|e|>"]).merges == merges
    for kind in [tc.WordTokenizer, tc.CharTokenizer]:  # which must be able to spell a mention
        assert "[UNK]" not in kind.train(text, special_tokens=["<|e|>"]).tokenize(text)


@pytest.mark.parametrize("train", [tc.BPE.trace, tc.BPE.train, tc.WordPiece.train])
def test_a_space_in_front_of_a_word_is_not_dropped(train):
    with pytest.raises(ValueError, match="tc.ByteBPE"):
        train({" new": 2, "set": 1})
    assert b" " in tc.ByteBPE.trace({" new": 2, "set": 1})[0].vocab


def test_a_counted_phrase_is_split_as_a_text_is():
    assert tc.BPE.train({"New York": 2}).merges == tc.BPE.train("New York New York").merges


def test_min_count(each_way):
    counts = {"ab": 3, "cd": 2, "ef": 1}
    assert tc.BPE.train(counts, 9, None, min_count=2).merges == [("a", "b"), ("c", "d")]
    assert tc.ByteBPE.train(counts, 9, min_count=3).merges == [(b"a", b"b")]
    # The ratio likes the rarest pair best, and must go on to the next.
    assert tc.WordPiece.train(counts, 9, "ratio", min_count=2).merges == [
        ("c", "##d"),
        ("a", "##b"),
    ]
    with pytest.raises(TypeError, match="min_count must be a whole number"):
        tc.BPE.train(counts, min_count=1.5)


@pytest.mark.parametrize("score", SCORES)
@given(
    st.dictionaries(st.text("aab茶", min_size=1, max_size=9), st.integers(1, 3), max_size=8),
    st.integers(0, 5),
    st.sampled_from(TIE_BREAKS),
)
def test_both_ways_agree_under_min_count(score, counts, least, rule):
    rules = Rules(score, rule, wordpiece.join_pair, least)
    steps = trace(wordpiece.starting_corpus(counts), 40, rules)
    assert all(step.counts[step.pair] >= least for step in steps)
    found = []
    for way in WAYS:
        with going(way):
            tok = tc.WordPiece.train(counts, 40, score, rule, min_count=least)
            found.append(tc.ByteBPE.train(counts, 40, tie_break=rule, min_count=least).merges)
        assert tok.merges == [step.pair for step in steps]
    assert found[0] == found[1]


def test_a_token_that_grows_and_grows_is_stopped(monkeypatch):
    monkeypatch.setattr(training, "MOST_SPELLED", 100_000)
    with pytest.raises(ValueError, match="min_count=2"):
        tc.ByteBPE.train(DNA, 15_744)
    assert max(map(len, tc.ByteBPE.train(DNA, 15_744, min_count=2).vocab)) < 20


def test_a_column_with_blanks_or_of_counts_is_explained():
    column = pd.Series(["tea", None, "tea"], dtype="str")
    for corpus, advice in [(column, "number 2 is nan.*dropna"), (column.value_counts(), "dict")]:
        with pytest.raises(TypeError, match=advice):
            tc.BPE.train(corpus)
    assert tc.BPE.train(dict(column.value_counts())).merges == tc.BPE.train(column.dropna()).merges
