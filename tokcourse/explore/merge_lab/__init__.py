"""The merge lab: a list of merges, learned here or by a real model, and ways to look at it."""

import json
from collections.abc import Mapping
from typing import Any

from tokcourse.arguments import require_choice, require_count
from tokcourse.explore.merge_lab.corpus_lab import MOST_MERGES, CorpusLab
from tokcourse.explore.merge_lab.lab import Lab
from tokcourse.explore.merge_lab.settings import Settings
from tokcourse.explore.merge_lab.tokenizer_lab import TokenizerLab, stand_in
from tokcourse.formats.huggingface.opening import SHORT_NAMES
from tokcourse.models.tokenizer import Tokenizer
from tokcourse.text import corpora
from tokcourse.text.pipeline import Texts

VIEWS = ("steps", "your_turn", "side_by_side", "family_tree", "segmenter", "all_merges")
MOST_FRAMES = 60


def merges(
    corpus: Texts | Tokenizer[Any] | None = None,
    *,
    view: str = "steps",
    word: str = "lower",
    num_merges: int | None = None,
    end_of_word: str | None = "_",
    tie_break: str = "first",
    score: str = "frequency",
    against: Mapping[str, Any] | None = None,
    symbols: str = "characters",
    split: str | None = None,
    keep_spaces: bool | None = None,
    read_as: str | None = None,
    step: int | None = None,
) -> Lab:
    """Watch a vocabulary being learned from a corpus, or replay a trained BPE tokenizer's merges.

    `view` is "steps", "your_turn", "side_by_side", "family_tree", "segmenter" or "all_merges", and
    `step` is where it opens. `against` holds the settings in which the second run of
    "side_by_side" differs, such as {"score": "ratio"}.
    `end_of_word="##"` marks continuations, as WordPiece does, in place of an end symbol.
    `symbols` is "characters" or "bytes". `split` is "whitespace", "words", "gpt2", "cl100k" or
    "o200k". `keep_spaces` keeps the space in front of a word, and `read_as` is "counts" or "text".
    Left at None, those three are chosen to suit the corpus.
    Training goes on until `num_merges` are made, or 1,000, or no pairs are left.
    """
    require_choice(view, "view", VIEWS)
    limit = None if num_merges is None else require_count(num_merges, "num_merges")
    settings = Settings(end_of_word, tie_break, score, symbols, split, keep_spaces or False)
    lab: Lab
    if isinstance(corpus, Tokenizer):
        if settings != Settings() or against or read_as:
            raise ValueError(
                "A trained tokenizer has its settings already. With one, pass only view, word, "
                "num_merges and step."
            )
        lab = TokenizerLab(corpus, view, word, limit)
    else:
        if read_as is not None:
            require_choice(read_as, "read_as", ("counts", "text"))
        elif isinstance(corpus, str) and corpus in [*SHORT_NAMES, *SHORT_NAMES.values()]:
            raise ValueError(
                f"{corpus!r} names a model. For its merges, pass tc.pretrained({corpus!r}). "
                'To train on just those letters, add read_as="text".'
            )
        corpus = corpora.low() if corpus is None else corpus
        limit = MOST_MERGES if limit is None else min(limit, MOST_MERGES)
        lab = CorpusLab(corpus, read_as, view, word, limit, settings, keep_spaces is None, against)
    if step is not None:
        if not hasattr(lab.view, "stepper"):
            raise ValueError(f"The view {view!r} has no steps, so leave step out.")
        lab.view.stepper.go_to(require_count(step, "step"))
    return lab


def frames_of(recipe: str) -> tuple[list[str], int]:
    """For a page with no kernel: each step as HTML, and which of them the still picture showed."""
    arguments = json.loads(recipe)
    if trained := arguments.pop("trained", None):
        arguments["corpus"] = stand_in(trained)
    lab = merges(**arguments)
    slider, frames = lab.view.stepper.slider, []  # type: ignore[attr-defined]
    first = max(0, arguments["step"] - MOST_FRAMES)
    for step in range(first, min(slider.max, first + MOST_FRAMES) + 1):
        slider.value = step
        frames.append(lab.output.value)
    return frames, arguments["step"] - first
