"""Cutting and looking up with arrays must give the ids that the pattern and the merges give."""

import pickle
import tracemalloc
from itertools import pairwise, product
from unittest.mock import patch

import numpy as np
import pytest
import tokenizers
from hypothesis import given
from hypothesis import strategies as st

import tokcourse as tc
from tests.support.odd_merges import odd_merges, tokenizer_of
from tokcourse.fast import encoding, token_table
from tokcourse.fast.fragments import ascii_codes, fragment_edges
from tokcourse.fast.token_table import ONE_PIECE, WIDTH, TokenTable
from tokcourse.models import byte_bpe
from tokcourse.models.bpe import apply_merges
from tokcourse.models.shortcuts import chosen_encoder
from tokcourse.models.vocabulary import UNK
from tokcourse.text import corpora
from tokcourse.text.patterns import PATTERNS, compile_pattern
from tokcourse.text.pipeline import Pipeline

pieces_of = compile_pattern("gpt2").findall
PARTS = [*"   \n\r\t\x0b\xa0\x1c\x85\0\x7f\x80\xffaAs1?.'é茶²’😀", "  ", "'s", "'ll", "tea", "12"]
texts = st.lists(st.sampled_from(PARTS) | st.characters(codec="utf-8"), max_size=40).map("".join)


def fragments_of(text):
    return [text[start:end] for start, end in pairwise(fragment_edges(ascii_codes(text)))]


def plain_ids(tok, text):
    words = map(byte_bpe.spell_out, tok.pipeline.pieces(text))
    return [tok.vocab.id_of(token) for word in words for token in apply_merges(word, tok.ranks)]


@pytest.fixture
def always(monkeypatch):
    """Arrays for every text and vocabulary, however little they help."""
    monkeypatch.setattr(encoding, "LONG_ENOUGH", 0)
    monkeypatch.setattr(encoding, "ENOUGH_MERGES", 0)
    monkeypatch.setattr(token_table, "LEAST_SHARE", 0)


def assert_cuts_are_safe(text):
    fragments = fragments_of(text)
    assert "".join(fragments) == text
    assert [piece for fragment in fragments for piece in pieces_of(fragment)] == pieces_of(text)


@given(texts)
def test_fragments_split_into_the_pieces_of_the_whole(text):
    assert_cuts_are_safe(text)


def test_every_arrangement_of_four_kinds_of_character():
    for size in range(5):
        for characters in product("s1.' \né²’\xa0", repeat=size):
            assert_cuts_are_safe("".join(characters))


def test_every_pair_of_ascii_characters():
    characters = list(map(chr, range(130)))
    assert_cuts_are_safe("".join(f"{a}{b}x {a}{b} {a}" for a in characters for b in characters))


@given(st.text("ab12.,! \n\t", min_size=1))
def test_with_no_apostrophe_and_only_ascii_every_fragment_is_one_piece(text):
    assert fragments_of(text) == pieces_of(text)


def test_the_table_takes_only_tokens_that_are_one_piece():
    pairs = product(range(256), repeat=2)
    triples = product(b"'srevlS1. \n", repeat=3)
    tokens = [*byte_bpe.BYTES, *map(bytes, pairs), *map(bytes, triples)]
    taken = [token.decode("ascii") for token in tokens if ONE_PIECE.fullmatch(token)]
    assert {"a", " a", "'s", "'ll", " 11", "..", "\n"} <= set(taken)
    assert [pieces_of(token) for token in taken] == [[token] for token in taken]


def looked_up(table, fragments):
    edges = np.cumsum([0, *map(len, fragments)])
    return table.ids[table.find(b"".join(fragments), edges)].tolist()


@pytest.fixture
def one_slot(monkeypatch):
    """Every text has the same hash, so that only the check of its key can tell it from a token."""
    monkeypatch.setattr(TokenTable, "slots_of", lambda _, keys: (keys[:, 0] != 2**64 - 1) * 1)


def test_a_key_tells_apart_every_length_and_every_position(one_slot):
    for length in range(1, WIDTH + 3):
        token = b"a" * length
        others = [token[:i] + b"b" + token[i + 1 :] for i in range(length)]
        others += [token[:-1], token + b"a", token + b"\0", token + b"a" * 20]
        found = looked_up(TokenTable({token: 0}), [token, *others])
        assert found == [0 if length < WIDTH else None] + [None] * len(others)


def test_of_tokens_in_one_slot_the_first_is_found_and_no_other_is_taken_for_it(one_slot):
    table = TokenTable({b"tea": 5, b"pot": 6})
    assert looked_up(table, [b"pot", b"tea", b"cup"]) == [None, 5, None]


@pytest.mark.parametrize("trained_with", ["gpt2", None])  # None makes tokens that span pieces
@pytest.mark.parametrize("steps", [(), ("lowercase",)])
def test_ids_are_those_of_the_plain_way(always, trained_with, steps):
    corpus = [a + b for a in PARTS for b in PARTS]
    trained = tc.ByteBPE.train(corpus, 2000, trained_with)
    tok = tc.ByteBPE(trained.vocab, trained.merges, Pipeline(steps, "gpt2", keep_spaces=True))
    assert chosen_encoder(tok).suits_table

    @given(texts, st.integers(1, 50), st.sampled_from([0, 0.5, 0.9]))
    def check(text, block, share):
        with patch.multiple(token_table, BLOCK=block, LEAST_SHARE=share):
            assert tok.encode(text) == plain_ids(tok, text)

    check()
    text = "a ".join(corpus)
    assert tok.encode(text) == plain_ids(tok, text)
    for text in corpus:
        assert tok.encode(text) == plain_ids(tok, text)


def test_odd_merges_and_missing_bytes(always):
    @given(odd_merges(), st.text("aabb c\n", max_size=60))
    def check(merges, text):
        tok = tokenizer_of(merges, [UNK, b"a", b"b", b"\n"])
        text = "\n".join([text, *(b"".join(pair).decode() for pair in merges)])
        assert tok.encode(text) == plain_ids(tok, text)

    check()


def test_a_vocabulary_with_nothing_for_the_table(always):
    assert tc.ByteBPE([UNK, b"\xc3", b"\xa9"], []).encode("é a") == [1, 2, 0, 0]


@pytest.mark.parametrize("keep_spaces", [True, False])
@pytest.mark.parametrize("pattern", [*PATTERNS, PATTERNS["gpt2"], None, r" ?[a-z]+|."])
def test_any_other_pattern_takes_the_ordinary_way(always, pattern, keep_spaces):
    tok = tc.ByteBPE(byte_bpe.BYTES, [], Pipeline((), pattern, keep_spaces))
    assert chosen_encoder(tok).suits_table == (
        keep_spaces and pattern in ("gpt2", PATTERNS["gpt2"])
    )


@pytest.mark.parametrize("how", ["subclass", "instance", "class", "pipeline"])
def test_a_customized_tokenizer_is_obeyed(always, monkeypatch, how):
    class NoMerging(tc.ByteBPE):
        def segment(self, piece):
            return byte_bpe.spell_out(piece)

    class Characters(Pipeline):
        def split(self, text):
            return list(text)

    tok = tc.ByteBPE.train("123", 2)
    assert tok.encode("123") == [257]
    if how == "subclass":
        tok = NoMerging(tok.vocab, tok.merges)
    elif how == "instance":
        tok.segment = byte_bpe.spell_out
    elif how == "class":
        monkeypatch.setattr(tc.ByteBPE, "segment", NoMerging.segment)
    else:
        tok = tc.ByteBPE(tok.vocab, tok.merges, Characters((), "gpt2", keep_spaces=True))
    assert tok.encode("123") == list(b"123")


def test_special_tokens_and_half_surrogates(always):
    tok = tc.ByteBPE.train("tea tea", 3, special_tokens=["<s>"])
    ids = tok.encode("tea<s> tea\ud800", allow_special=True)
    assert ids == [257, 259, 258, *"\ufffd".encode()]


@pytest.fixture(scope="module")
def speeches():
    return "".join(corpora.speeches()[-40:])


@pytest.fixture(scope="module")
def trained(speeches):
    return pickle.dumps(tc.ByteBPE.train(speeches, encoding.ENOUGH_MERGES))


def test_on_english_few_words_reach_the_ordinary_encoder(speeches, trained):
    tok = pickle.loads(trained)
    ids = tok.encode(speeches)
    assert tok.decode(ids) == speeches
    assert set(map(type, ids)) == {int}
    assert "anarchy" in chosen_encoder(tok).chunks
    assert not {"the", "of", "people"} & set(chosen_encoder(tok).chunks)
    assert pickle.loads(pickle.dumps(tok)).encode(speeches) == ids


def test_the_table_hands_back_the_text_where_it_stops_helping(speeches, trained):
    tok, ids = pickle.loads(trained), []
    text = speeches[:30_000] + " чай и сахар" * 3000
    with patch.object(token_table, "BLOCK", 10_000):
        rest = chosen_encoder(tok).table.append_ids(ids, text, chosen_encoder(tok).chunks)
        assert tok.encode(text) == plain_ids(tok, text)
    assert 30_000 < len(rest) < len(text) - 20_000
    assert tok.decode(ids) + rest == text


@pytest.mark.parametrize("part", ["the people, ", "the\npeople,\n"])
def test_a_huge_text_never_becomes_huge_arrays(trained, part):
    tok, text = pickle.loads(trained), part * 1_000_000
    tok.encode(text[:10_000])
    tracemalloc.start()
    try:
        ids = tok.encode(text)
        held, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert held < 10 * len(ids)  # the list, and no new number for each id
    assert peak - held < len(text)


@pytest.mark.hub
@pytest.mark.parametrize("name", ["openai-community/gpt2", "FacebookAI/roberta-base"])
def test_real_models_on_long_texts(real, real_file, speeches, name):
    ours, theirs = real(name), tokenizers.Tokenizer.from_file(str(real_file(name)))
    odd = [*corpora.passages().values(), corpora.code_sample(), "".join(PARTS)]
    text = "".join(speeches[i * 20_000 : (i + 1) * 20_000] + part for i, part in enumerate(odd))
    assert ours.encode(text) == theirs.encode(text, add_special_tokens=False).ids
    assert chosen_encoder(ours).table.append_ids([], text, chosen_encoder(ours).chunks) == ""
