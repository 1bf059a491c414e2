"""Longest match on a long word: the plain way's ids, from few tries."""

import random

from hypothesis import given
from hypothesis import strategies as st

import tokcourse as tc
from tokcourse.fast.long_matches import HEAD, LongMatcher
from tokcourse.models import shortcuts, wordpiece
from tokcourse.models.vocabulary import UNK


@given(
    word=st.text("aaabbb#\\c", min_size=41, max_size=80) | st.text("ab", min_size=41, max_size=80),
    spans=st.lists(st.tuples(st.integers(0, 40), st.integers(1, 25))),
)
def test_knowing_the_long_tokens_changes_no_match(word, spans):
    vocab = {"a", "b", "##a", "##b", *("##" * bool(i) + word[i : i + n] for i, n in spans)}
    tok = tc.WordPiece([UNK, *sorted(vocab)])
    assert isinstance(shortcuts.chosen_encoder(tok).ids_of, LongMatcher)
    assert tok.encode(word) == tok.ids_of(word)


def test_one_long_token_does_not_make_every_match_try_its_length():
    class Watched(dict):
        tries = 0

        def __contains__(self, token):
            self.tries += 1
            return super().__contains__(token)

    dna = "".join(random.Random(0).choices("ACGT", k=2000))
    ids = Watched.fromkeys([*wordpiece.spell_out(dna), "##" + dna[::-1]], 0)
    assert len(LongMatcher(ids, "##", None, None)(dna)) == len(dna)
    assert ids.tries <= HEAD * len(dna)
