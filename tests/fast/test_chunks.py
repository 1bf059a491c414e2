"""The chunk shortcut, the caches and the progress bars must change nothing but the time taken."""

import gc
import sys
import tracemalloc
from collections import Counter
from contextlib import contextmanager, nullcontext
from unittest.mock import patch

import pytest
import tokenizers
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import pre_tokenizers

import tokcourse as tc
from tokcourse.fast import cache, chunks, counting, training
from tokcourse.models import shortcuts
from tokcourse.models.byte_bpe import STAND_INS
from tokcourse.models.trace import Rules
from tokcourse.text.patterns import PATTERNS, compile_pattern
from tokcourse.text.pipeline import Pipeline
from tokcourse.text.splitting import split_pattern

KNOWN = [*"   \n\r\t\xa0\x1c\x85\0aAs1/.,'-é茶\u0301\u0600", "  ", "'s", "'LL", "1234"]
known_texts = st.lists(st.sampled_from(KNOWN), max_size=30).map("".join)
texts = st.lists(st.sampled_from([*KNOWN, chunks.FIRST]) | st.characters(), max_size=30).map(
    "".join
)
PIPELINES = [
    Pipeline((), pattern, keep_spaces)
    for pattern in [*PATTERNS, None, r"\w+ \w+|^a|(?<=a )s|1*"]
    for keep_spaces in (True, False)
]
each_pipeline = pytest.mark.parametrize(
    "line", PIPELINES, ids=lambda line: f"{line.pattern}-{line.keep_spaces}"
)
TRAINING_TEXT = "".join(a + b for a in KNOWN for b in KNOWN)


def chunker(line):
    return chunks.for_pattern(line.pattern, line.keep_spaces)


@contextmanager
def tiny_limits():
    """Short texts then cross every boundary that huge ones do."""
    with (
        patch.multiple(chunks, BLOCK=3, SHORT_TEXT=0, LONG_TEXT=4, BATCH=2),
        patch.object(counting, "TALLIED_CHARACTERS", 6),
        patch.object(cache, "MOST_ENTRIES", 3),
    ):
        yield


@each_pipeline
@given(documents=st.lists(texts, max_size=3))
def test_counts_and_their_order_are_those_of_the_pieces(line, documents):
    expected = list(Counter(piece for text in documents for piece in line.pieces(text)).items())
    assert list(line.count(documents).items()) == expected
    assert list(shortcuts.count(line, documents).items()) == expected
    with tiny_limits():
        assert list(shortcuts.count(line, iter(documents)).items()) == expected


@each_pipeline
def test_ids_are_those_of_the_pieces(line):
    trained = tc.ByteBPE.train(TRAINING_TEXT, 200, pattern=None)
    tok = tc.ByteBPE(trained.vocab, trained.merges, line)

    @given(texts)
    def check(text):
        tokens = [token for piece in line.pieces(text) for token in tok.segment(piece)]
        expected = [tok.vocab.id_of(token) for token in tokens]
        assert tok.encode(text) == expected
        with tiny_limits():
            assert tok.encode(text) == expected

    check()


@pytest.mark.parametrize("pattern", ["words", "graphemes", r"\S+ \S+"])
def test_a_pattern_that_can_match_across_a_cut_takes_the_plain_way(pattern):
    assert split_pattern("\u0600 a", pattern)[0].startswith("\u0600 ")
    assert not chunker(Pipeline(pattern=pattern)).chunkable


@each_pipeline
@given(parts=st.lists(st.sampled_from([*KNOWN, "a,", "a.", "aB", "'ll.", "a "])))
def test_cutting_off_punctuation_keeps_the_pieces(line, parts):
    text = "".join(parts)
    if chunker(line).chunkable:
        with tiny_limits():
            cut = [chunk for batch in chunker(line).batches(text) for chunk in batch]
        assert "".join(map(chunks.text_of, cut)) == text
        assert [
            piece for chunk in cut for piece in chunker(line).split_chunk(chunk)
        ] == line.pieces(text)


@pytest.mark.parametrize("pattern", [*PATTERNS, None, r" ?[a-z]+|."])
def test_punctuation_is_cut_off_only_where_that_is_proved(pattern):
    line = Pipeline(pattern=pattern, keep_spaces=True)
    assert chunker(line).words_are_pieces == (pattern in ("gpt2", "cl100k"))
    if chunker(line).chunkable:
        [batch] = chunker(line).batches("more tea, " * 100)
        assert ("tea" in batch) == chunker(line).words_are_pieces


@pytest.mark.parametrize("pattern", ["gpt2", "cl100k"])
def test_a_space_and_any_letters_are_one_piece(pattern):
    word = " " + "".join(filter(str.isalpha, map(chr, range(sys.maxunicode + 1))))
    assert split_pattern(word, pattern) == [word]


def test_the_ascii_form_of_the_gpt2_pattern_splits_as_the_pattern_does():
    for char in map(chr, range(128)):
        text = f"{char}a{char}1{char}!{char} {char}{char}  '{char}\n{char}"
        assert chunks.for_pattern("gpt2", True).split(text) == compile_pattern("gpt2").findall(text)


BYTE_LEVEL = pre_tokenizers.ByteLevel(add_prefix_space=False)


@pytest.mark.parametrize(
    ("steps", "chunkable"),
    [
        ([BYTE_LEVEL], True),
        ([pre_tokenizers.ByteLevel(add_prefix_space=True)], True),
        ([pre_tokenizers.Digits(True), BYTE_LEVEL], True),
        ([pre_tokenizers.Digits(False), pre_tokenizers.ByteLevel(add_prefix_space=True)], True),
        ([pre_tokenizers.BertPreTokenizer()], True),
        ([pre_tokenizers.Whitespace()], True),
        ([pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Metaspace()], True),
        ([pre_tokenizers.ByteLevel(use_regex=False)], False),
        ([pre_tokenizers.Digits()], False),
        ([pre_tokenizers.Metaspace(prepend_scheme="first")], False),
    ],
)
def test_a_file_gives_the_ids_of_the_library(steps, chunkable, tmp_path):
    theirs = tokenizers.Tokenizer(tokenizers.models.BPE())
    theirs.pre_tokenizer = pre_tokenizers.Sequence(steps)
    trainer = tokenizers.trainers.BpeTrainer(
        vocab_size=500, initial_alphabet=STAND_INS, show_progress=False
    )
    theirs.train_from_iterator([TRAINING_TEXT], trainer)
    theirs.save(str(tmp_path / "tokenizer.json"))
    ours = tc.pretrained(tmp_path)
    assert shortcuts.chosen_encoder(ours).chunker.chunkable == chunkable

    @given(known_texts)
    def check(text):
        assert ours.encode(text) == theirs.encode(text).ids

    check()


def test_the_piece_cache_is_bounded(monkeypatch):
    monkeypatch.setattr(cache, "MOST_ENTRIES", 5)
    tok = tc.ByteBPE.train("", 0)
    text = " ".join(map(str, range(50))) + "x" * 500
    assert tok.decode(tok.encode(text)) == text
    assert 0 < len(shortcuts.chosen_encoder(tok).pieces) <= 5
    assert max(map(len, shortcuts.chosen_encoder(tok).pieces)) < 500


def test_the_chunk_cache_is_bounded():
    tok = tc.ByteBPE.train("", 0)
    with tiny_limits():
        tok.encode(" ".join(map(str, range(50))) + " " + "x" * 500)
    assert 0 < len(shortcuts.chosen_encoder(tok).chunks) <= 3
    assert max(map(len, shortcuts.chosen_encoder(tok).chunks)) <= cache.LONGEST_TEXT


@pytest.mark.parametrize("pattern", ["gpt2", "words", None])
def test_counting_one_huge_string_never_holds_all_its_pieces(pattern):
    text = "considerable thé " * 100_000
    tracemalloc.start()
    try:
        counts = shortcuts.count(Pipeline(pattern=pattern), text)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert counts == {"considerable": 100_000, "thé": 100_000}
    assert peak < len(text)


@pytest.mark.parametrize(("module", "done"), [(counting, 3), (training, 1)])
def test_an_interrupt_stops_training_and_closes_its_bar(module, done, monkeypatch):
    events = []

    def advance(amount):
        events.append(amount)
        raise KeyboardInterrupt

    @contextmanager
    def progress_bar(label, total=None):
        try:
            yield advance
        finally:
            events.append("closed")

    monkeypatch.setattr(module, "progress_bar", progress_bar)
    with pytest.raises(KeyboardInterrupt):
        tc.ByteBPE.train("tea for two", 5)
    assert events == [done, "closed"]


@pytest.mark.parametrize("running", [True, False])
@pytest.mark.parametrize("interrupted", [True, False])
def test_training_leaves_the_garbage_collector_as_it_was(running, interrupted):
    seen = []

    def join(left, right):
        seen.append(gc.isenabled())
        if interrupted:
            raise KeyboardInterrupt
        return left + right

    (gc.enable if running else gc.disable)()
    try:
        with pytest.raises(KeyboardInterrupt) if interrupted else nullcontext():
            training.learn_merges({tuple("tea"): 1}, 2, Rules(join=join))
        assert (seen, gc.isenabled()) == ([False], running)
    finally:
        gc.enable()
