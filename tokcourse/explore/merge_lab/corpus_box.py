"""From a corpus to the text in the lab's box, and from that text back to word counts."""

from collections import Counter
from collections.abc import Iterable, Mapping

from tokcourse.arguments import require_text
from tokcourse.explore.panels import counted
from tokcourse.text.pipeline import Pipeline, Texts
from tokcourse.text.word_counts import looks_like_word_counts, parse_word_counts, skipped_lines

LONGEST_CORPUS = 200_000
LONGEST_WORD = 400


def write_corpus(corpus: Texts) -> str:
    """A corpus as a learner would type it.

    >>> print(write_corpus({"low": 5, "well,": 2}))
    low 5
    "well," 2
    """
    if isinstance(corpus, str | bytes | bytearray):
        return require_text(corpus, "corpus")
    if isinstance(corpus, Iterable) and not isinstance(corpus, Mapping):
        return "\n".join(require_text(document, "Each document") for document in corpus)
    return "\n".join(f"{_quoted(word)} {count}" for word, count in Pipeline().count(corpus).items())


def _quoted(word: str) -> str:
    """In quotes, as a spreadsheet would have it, if part of it could pass for a separator."""
    return '"' + word.replace('"', '""') + '"' if set(word) & set(',;:"') else word


def read_corpus(text: str) -> tuple[Counter[str], str]:
    """The word counts in `text`, and a sentence on how it was read."""
    if looks_like_word_counts(text):
        counts, how = parse_word_counts(text), "Read as “word count” lines"
        if skipped := skipped_lines(text):
            how += ", skipping " + " and ".join(f"“{line[:40]}”" for line in skipped[:3])
    else:
        counts, how = Pipeline().count(text), "Read as running text"
    if not counts:
        raise ValueError("The corpus has no words. Type some text, or lines such as “low 5”.")
    if len(longest := max(counts, key=len)) > LONGEST_WORD:
        raise ValueError(
            f"The word that starts “{longest[:20]}” has {len(longest):,} characters, and the limit "
            f"is {LONGEST_WORD}. Break it up with spaces."
        )
    return counts, f"{how}: {counted(counts.total(), 'word')}, {len(counts):,} distinct."
