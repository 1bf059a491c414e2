"""The same counts as `Pipeline.count`, from splitting each distinct chunk only once."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from tokcourse.fast.chunks import Chunker
from tokcourse.progress_bars import Advance, progress_bar

TALLIED_CHARACTERS = 5_000_000  # the most text to hold as distinct chunks before splitting them


def count_pieces(documents: Iterable[str], chunker: Chunker) -> Counter[str]:
    """How often each piece occurs in standardized documents, in order of first appearance."""
    counts: Counter[str] = Counter()
    # A piece first appears in the first appearance of some chunk, so the order is kept.
    with progress_bar("Counting words") as advance:
        for tally in _tallies(documents, chunker, advance):
            for chunk, times in tally.items():
                for piece in chunker.split_chunk(chunk) if chunker.chunkable else [chunk]:
                    counts[piece] = counts.get(piece, 0) + times
    return counts


def _tallies(
    documents: Iterable[str], chunker: Chunker, advance: Advance
) -> Iterator[Counter[str]]:
    """Counts of chunks, begun afresh when they grow large, as in text with few spaces."""
    tally: Counter[str] = Counter()
    held = 0
    for document in documents:
        for batch in chunker.batches(document):
            known = len(tally)
            tally.update(batch)
            newcomers = islice(reversed(tally), len(tally) - known)
            held += sum(map(len, newcomers))
            advance(len(batch))
            if held > TALLIED_CHARACTERS:
                yield tally
                tally, held = Counter(), 0
    yield tally
