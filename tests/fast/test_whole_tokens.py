"""Guessing tokens and checking their borders must give the ids that merging gives."""

import pickle
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tokcourse as tc
from tests.support.odd_merges import odd_merges, tokenizer_of
from tokcourse.models.bpe import apply_merges, rank_merges
from tokcourse.models.byte_bpe import spell_out
from tokcourse.models.shortcuts import chosen_encoder
from tokcourse.models.vocabulary import UNK

WORDS = ["".join(letters) for size in range(1, 8) for letters in product("ab", repeat=size)]


def merged(tok, piece):
    return apply_merges(spell_out(piece), rank_merges(tok.merges, tok.vocab))


@given(merges=odd_merges(), long_word=st.text("ab", min_size=8, max_size=24), data=st.data())
def test_a_guess_is_never_wrong(merges, long_word, data):
    vocab = data.draw(st.permutations(tokenizer_of(merges, [b"a", b"b"]).vocab.tokens))
    tok = tc.ByteBPE(vocab, merges)
    for word in [*WORDS, long_word, *map(bytes.decode, vocab)]:
        expected = merged(tok, word)
        assert chosen_encoder(tok).whole_tokens.guess(word.encode()) in (expected, None)
        assert tok.encode(word) == list(map(tok.vocab.id_of, expected))
        assert chosen_encoder(tok).merger.merge(word.encode()) == tok.encode(word)


@given(st.lists(st.sampled_from(WORDS), max_size=20))
def test_after_training_every_word_of_one_or_two_tokens_is_guessed(words):
    tok = tc.ByteBPE.train("\n".join(words), 20)
    for word in WORDS:
        expected = merged(tok, word)
        assert chosen_encoder(tok).whole_tokens.guess(word.encode()) == (
            expected if len(expected) <= 2 else None
        )


@pytest.mark.parametrize(
    ("merges", "word", "tokens"),
    [
        ("y+z x+y xy+z", "xyz", "x yz"),
        ("y+z x+y xy+z x+yz", "xyz", "xyz"),
        ("a+a a+aa", "aaa", "aa a"),
        ("a+a aa+a", "aaa", "aaa"),
        ("ab+a a+b", "abab", "aba b"),
        ("a+b b+c ab+c a+b", "abc", "a bc"),  # a merge listed twice has its later rank
    ],
)
def test_a_word_that_spells_a_token_need_not_become_it(merges, word, tokens):
    tok = tokenizer_of([tuple(merge.encode().split(b"+")) for merge in merges.split()])
    assert tok.tokenize(word) == tokens.split()


def test_a_byte_that_the_vocabulary_lacks_is_unknown():
    tok = tokenizer_of([(b"a", b"b")], [UNK, b"a", b"b"])
    assert tok.tokenize("abcab") == ["ab", "[UNK]", "ab"]


def test_a_used_tokenizer_can_be_pickled():
    tok = tc.ByteBPE.train("tea pot, tea cup", 5)
    ids = tok.encode("a teacup, then")
    assert pickle.loads(pickle.dumps(tok)).encode("a teacup, then") == ids
