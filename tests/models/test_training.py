"""The worked examples of the lessons, and training against independent references."""

import json
import random
from collections import Counter
from fractions import Fraction
from math import log

import pytest
import tokenizers
from hypothesis import given
from hypothesis import strategies as st

import tokcourse as tc
from tokcourse.models import byte_bpe
from tokcourse.models.counting import (
    TIE_BREAKS,
    count_pairs,
    count_symbols,
    merge_corpus,
    merge_word,
)
from tokcourse.models.scores import SCORES
from tokcourse.models.trace import Rules, trace
from tokcourse.models.wordpiece import join_pair
from tokcourse.text import corpora
from tokcourse.text.splitting import split_pattern

each_way = pytest.mark.usefixtures("each_way")
LOW, HUG = corpora.low(), corpora.hug()
# A tiny alphabet makes ties and overlapping runs common.
word_counts = st.dictionaries(
    st.text("aab_#\\", min_size=1, max_size=9), st.integers(1, 4), max_size=8
)


def spaced(pairs):
    return [" ".join(pair) for pair in pairs]


def log_likelihood(corpus):
    counts = count_symbols(corpus)
    return sum(count * log(count / counts.total()) for count in counts.values())


def test_compression_example():
    word = tuple("aaabdaaabac")
    assert count_pairs({word: 1})["a", "a"] == 4
    assert merge_word(word, ("a", "a"), "Z").count("Z") == 2


@each_way
def test_low():
    steps = tc.BPE.trace(LOW, 8)
    merges = ["e r", "er _", "n e", "ne w", "l o", "lo w", "new er_", "low _"]
    assert spaced(step.pair for step in steps) == spaced(tc.BPE.train(LOW, 8).merges) == merges
    assert [step.counts[step.pair] for step in steps] == [9, 9, 8, 8, 7, 7, 6, 5]
    ties = [["r _"], [], ["e w"], [], ["o w"], [], [], []]
    assert [spaced(step.ties[1:]) for step in steps] == ties
    assert [len(step.vocab) for step in steps] == list(range(12, 20))
    assert len(tc.BPE.trace(LOW, 100)) == len(tc.BPE.train(LOW, 100).merges) == 16


@each_way
def test_segmenting_low():
    tok = tc.BPE.train(LOW, 8)
    assert tok.tokenize("newer") == ["newer_"]
    assert tok.tokenize("lower") == ["low", "er_"]
    assert tok.tokenize("lowest") == ["low", "e", "s", "t", "_"]


@each_way
def test_hug():
    steps = tc.BPE.trace(HUG, 3, end_of_word=None)
    counts = {"h u": 15, "u g": 20, "p u": 17, "u n": 16, "b u": 4, "g s": 5}
    assert {" ".join(pair): count for pair, count in steps[0].counts.items()} == counts
    assert [(s.token, s.counts[s.pair]) for s in steps] == [("ug", 20), ("un", 16), ("hug", 15)]
    assert tc.BPE.train(HUG, 3, end_of_word=None).tokenize("mug") == ["[UNK]", "ug"]


@pytest.mark.parametrize(
    ("score", "expected"),
    [
        ("frequency", [15, 20, 17, 16, 4, 5]),
        ("ratio", [Fraction(1, 36)] * 5 + [Fraction(1, 20)]),
        ("likelihood", pytest.approx([19.796, 28.018, 22.955, 21.356, 4.735, 9.231], abs=5e-4)),
    ],
)
def test_wordpiece_scores_on_hug(score, expected):
    [step] = tc.WordPiece.trace(HUG, 1, score)
    assert round(log_likelihood(step.before), 3) == -198.534
    assert spaced(step.scores) == ["h ##u", "##u ##g", "p ##u", "##u ##n", "b ##u", "##g ##s"]
    assert list(step.scores.values()) == expected


@each_way
def test_wordpiece_merges_on_hug():
    assert spaced(tc.WordPiece.train(HUG, 3, "ratio").merges) == ["##g ##s", "h ##u", "hu ##gs"]
    assert spaced(tc.WordPiece.train(HUG, 3).merges) == ["##u ##g", "##u ##n", "h ##ug"]
    third = tc.WordPiece.trace(HUG, 3, "ratio")[2].scores
    assert (third["hu", "##gs"], third["hu", "##g"]) == (Fraction(1, 15), Fraction(2, 45))


@given(word_counts)
def test_the_gain_is_the_real_change_in_likelihood(counts):
    for step in tc.WordPiece.trace(counts, 6):
        for pair, gain in step.scores.items():
            after = merge_corpus(step.before, pair, join_pair(*pair))
            real = log_likelihood(after) - log_likelihood(step.before)
            assert gain == pytest.approx(real, abs=1e-8)


@each_way
def test_pairs_overlap_when_counted_but_not_when_merged():
    corpus = "zzzzzq xya xyb xyc"
    tok = tc.BPE.train(corpus, 1, end_of_word=None)
    assert tok.merges == [("z", "z")]
    assert tc.BPE.trace(corpus, 1, end_of_word=None)[0].counts["z", "z"] == 4
    assert tok.tokenize("zzzzz") == ["zz", "zz", "z"]


@pytest.mark.parametrize(("corpus", "learned"), [("moo", 2), ("a b", 0), ("", 0)])
@each_way
def test_merges_run_out(corpus, learned):
    assert len(tc.BPE.train(corpus, 50, end_of_word=None).merges) == learned
    assert len(tc.WordPiece.train(corpus, 50).merges) == learned


@pytest.mark.parametrize("corpus", ["mn ab yz", "yz mn ab"])
@each_way
def test_only_the_first_seen_rule_depends_on_corpus_order(corpus):
    def tokens(rule):
        return ["".join(pair) for pair in tc.BPE.train(corpus, 3, None, rule).merges]

    assert tokens("lowest_id") == ["ab", "mn", "yz"]
    assert tokens("greatest") == ["yz", "mn", "ab"]
    assert tokens("first") == corpus.split()


@pytest.mark.parametrize("rule", TIE_BREAKS)
@each_way
@given(counts=word_counts, end=st.sampled_from(["_", None, "ab"]))
def test_bpe_trains_as_its_trace_does(rule, counts, end):
    steps = tc.BPE.trace(counts, 40, end, rule)
    assert tc.BPE.train(counts, 40, end, rule).merges == [step.pair for step in steps]


@pytest.mark.parametrize("score", SCORES)
@pytest.mark.parametrize("rule", TIE_BREAKS)
@each_way
@given(counts=word_counts)
def test_wordpiece_trains_as_its_trace_does(score, rule, counts):
    steps = tc.WordPiece.trace(counts, 40, score, rule)
    assert tc.WordPiece.train(counts, 40, score, rule).merges == [step.pair for step in steps]


@pytest.mark.parametrize("rule", TIE_BREAKS)
@each_way
@given(text=st.text("aaé茶 \n'", max_size=60))
def test_byte_bpe_trains_as_the_trace_does(rule, text):
    words = Counter(map(byte_bpe.spell_out, split_pattern(text, "gpt2")))
    steps = trace(words, 30, Rules(tie_break=rule))
    assert tc.ByteBPE.train(text, 30, tie_break=rule).merges == [step.pair for step in steps]
    assert tc.ByteBPE.trace(text, 30, tie_break=rule) == steps


def test_a_space_in_front_of_a_word_is_part_of_it():
    """The example in the current draft of Jurafsky and Martin's Speech and Language Processing."""
    steps = tc.ByteBPE.trace({" new": 2, " renew": 2, "set": 1, " reset": 1})
    tokens = [step.token.decode().replace(" ", "␣") for step in steps]
    assert " ".join(tokens) == "ne new ␣r ␣re ␣new ␣renew se set"


@pytest.mark.parametrize("score", SCORES)
def test_training_matches_the_trace_on_real_text(score):
    text = corpora.speeches(1790, 1790)[0]
    steps = tc.WordPiece.trace(text, 300, score)
    assert tc.WordPiece.train(text, 300, score).merges == [step.pair for step in steps]


def library_bpe(words, num_merges):
    tok = tokenizers.Tokenizer(tokenizers.models.BPE())
    size = len(set("".join(words))) + num_merges
    tok.train_from_iterator(
        words, tokenizers.trainers.BpeTrainer(vocab_size=size, show_progress=False)
    )
    return tok, [tuple(pair) for pair in json.loads(tok.to_str())["model"]["merges"]]


@pytest.mark.parametrize("seed", range(40))
@each_way
def test_bpe_matches_the_tokenizers_library(seed):
    rng = random.Random(seed)
    words = ["".join(rng.choices("aabcé_", k=rng.randint(1, 9))) for _ in range(60)]
    theirs, merges = library_bpe(words[:40], 30)
    ours = tc.BPE.train(words[:40], 30, end_of_word=None, tie_break="lowest_id")
    assert ours.merges == merges
    assert [ours.tokenize(word) for word in words] == [theirs.encode(w).tokens for w in words]


def test_byte_bpe_matches_the_tokenizers_library_on_real_text():
    text = corpora.speeches(2000, 2000)[0] + "\n".join(corpora.passages().values())
    # Latin-1 gives each byte a character and keeps their order, so the ids rank alike.
    words = [piece.encode().decode("latin-1") for piece in split_pattern(text, "gpt2")]
    _, merges = library_bpe(words, 1500)
    expected = [(left.encode("latin-1"), right.encode("latin-1")) for left, right in merges]
    assert tc.ByteBPE.train(text, 1500, tie_break="lowest_id").merges == expected


@each_way
def test_the_library_trains_wordpiece_by_frequency():
    words = ["ab"] * 9 + ["qz"]
    tok = tokenizers.Tokenizer(tokenizers.models.WordPiece())
    trainer = tokenizers.trainers.WordPieceTrainer(vocab_size=7, show_progress=False)
    tok.train_from_iterator(words, trainer)
    assert {"ab", "qz"} & set(tok.get_vocab()) == {"ab"}
    assert tc.WordPiece.train(words, 1, "frequency").merges == [("a", "##b")]
    assert tc.WordPiece.train(words, 1, "ratio").merges == [("q", "##z")]
