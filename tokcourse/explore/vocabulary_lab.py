"""The vocabulary explorer: shrink a word vocabulary, and watch a sentence dissolve into UNK."""

from itertools import accumulate

import ipywidgets as widgets

from tokcourse.explore import controls
from tokcourse.explore.frame import Explorer
from tokcourse.explore.panels import across, aside, counted, curve, first_chips, panel, the_rest
from tokcourse.models.vocabulary import UNK, Vocabulary
from tokcourse.models.words import most_frequent
from tokcourse.text.corpora import speeches
from tokcourse.text.pipeline import Pipeline, Texts
from tokcourse.views import markup as m
from tokcourse.views.direction import direction_of
from tokcourse.views.markup import Html
from tokcourse.views.tokens import chip, chips, visible

# Its words drop out one by one as the size falls, and the default corpus has no "smartphones".
EXAMPLE = (
    "In our small town library, young students learn about the ocean and its creatures "
    "on their smartphones."
)
LONGEST_SENTENCE, MOST_LOSSES, LAST_WORDS = 1000, 6, 4
UNSEEN = "not in the corpus"
PIPELINE = Pipeline(steps=("lowercase",), pattern="words")


def sizes_up_to(largest: int) -> list[int]:
    """Round numbers that grow by about the same factor each time.

    >>> sizes_up_to(45)
    [1, 2, 3, 5, 7, 10, 15, 20, 30, 45]
    """
    steps = (10, 15, 20, 30, 50, 70)
    rounded = {step * 10**power // 10 for power in range(len(str(largest))) for step in steps}
    return [*sorted(size for size in rounded if size < largest), largest]


class VocabularyLab(Explorer):
    """Keep the commonest words of `corpus`, and see how much of `held_out` they cover.

    By default these are the speeches of 1946 to 1999, and those from 2000 on.
    """

    def __init__(
        self, corpus: Texts | None = None, held_out: Texts | None = None, sentence: str = EXAMPLE
    ) -> None:
        seen = PIPELINE.count(speeches(1946, 1999) if corpus is None else corpus)
        unseen = PIPELINE.count(speeches(2000) if held_out is None else held_out)
        for name, counts in [("corpus", seen), ("held_out", unseen)]:
            if not counts:
                raise ValueError(f"{name} has no words. Pass some text, or leave it out.")
        # Commonest first, so the vocabulary of size n is the tokens with ids below n.
        self.vocab = Vocabulary(most_frequent(seen, None, 1, ()))
        self.sizes = sizes_up_to(len(self.vocab))
        covered = [0, *accumulate(unseen[str(word)] for word in self.vocab.tokens[1:])]
        self.coverage = [covered[size - 1] / unseen.total() for size in self.sizes]

        self.sentence = controls.text_box("Your sentence", sentence)
        self.size = widgets.SelectionSlider(
            description="Vocabulary size",
            options=[(f"{size:,}", size) for size in self.sizes],
            value=len(self.vocab),
            layout={"width": "auto"},
        )
        purpose = "Keep only the commonest words, and every other word becomes UNK."
        super().__init__("Vocabulary", purpose, controls.row(self.sentence), self.size, height=340)

    def draw(self) -> Html:
        words = PIPELINE.pieces(controls.typed(self.sentence, LONGEST_SENTENCE))
        if not words:
            raise ValueError("The sentence is only whitespace. Type a few words.")
        size, at = self.size.value, self.size.index
        ids = {word: self.vocab.id_of(word) for word in words}  # UNK's is 0
        lost = {word: i for word, i in ids.items() if not 0 < i < size}
        kept = f"A vocabulary of {size:,} (UNK and {counted(size - 1, 'word')}) covers "
        share = m.bold(f"{self.coverage[at]:.1%}")
        tokens = [UNK if word in lost else word for word in words]
        labels = [visible(word) if word in lost else ids[word] for word in words]
        title = f"Your sentence: {tokens.count(UNK):,} UNK in {counted(len(words), 'token')}"
        x = ("1", "vocabulary size (log scale)", f"{len(self.vocab):,}")
        growth = curve(self.coverage, at, 1, ("0%", "100%"), x)
        if last := self.vocab.tokens[1:size][-LAST_WORDS:]:
            growth += aside("The last words to get in:") + chips(last)
        losses = panel("Words that your sentence lost", _losses(lost))
        return m.join([
            m.note(kept, share, " of the tokens in the held-out text."),
            m.heading(title),
            first_chips(tokens, labels, direction_of(words)),
            across(panel("Coverage of the held-out text", growth), losses),
        ])


def _losses(ids: dict[str, int]) -> Html:
    """Each lost word, with the size of vocabulary that would hold it, if any would."""
    if not ids:
        return m.paragraph("None: every word has an id of its own.")
    rows = [[chip(w), f"needs size {i + 1:,}" if i else UNSEEN] for w, i in ids.items()]
    return m.table(rows[:MOST_LOSSES]) + the_rest(len(rows), MOST_LOSSES)
