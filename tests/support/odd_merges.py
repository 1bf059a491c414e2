"""Lists of merges that no trainer would write, but a file may hold."""

from hypothesis import strategies as st

import tokcourse as tc
from tokcourse.models.byte_bpe import BYTES


@st.composite
def odd_merges(draw):
    """Merges that may be unreachable, repeated, out of order, or spelled alike."""
    tokens, merges = [b"a", b"b"], []
    for _ in range(draw(st.integers(0, 25))):
        halves = st.sampled_from([token for token in tokens if len(token) <= 4])
        merges.append((draw(halves), draw(halves)))
        tokens.append(b"".join(merges[-1]))
    return draw(st.just(merges) | st.permutations(merges))


def tokenizer_of(merges, alphabet=BYTES):
    return tc.ByteBPE(dict.fromkeys([*alphabet, *map(b"".join, merges)]), merges)
