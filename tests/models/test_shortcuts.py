"""When the plain code runs, and when a shortcut does."""

import copy
import sys
from collections import Counter
from pathlib import Path

import pytest

import tokcourse as tc
from tokcourse.models import bpe, byte_bpe, shortcuts
from tokcourse.models.vocabulary import Vocabulary
from tokcourse.text import corpora
from tokcourse.text.pipeline import Pipeline

KINDS = [tc.WordTokenizer, tc.CharTokenizer, tc.BPE, tc.ByteBPE, tc.WordPiece, tc.Unigram]
LONG = "a tea, and then a teapot. " * 300


def functions_run(action):
    """The package's functions that `action` calls, by folder."""
    seen = set()

    def note(frame, event, _):
        path = Path(frame.f_code.co_filename)
        if event == "call" and path.parent.parent.name == "tokcourse":
            seen.add(f"{path.parent.name}:{frame.f_code.co_name}")

    sys.setprofile(note)
    try:
        action()
    finally:
        sys.setprofile(None)
    return seen


def takes_a_shortcut(action):
    return any(name.startswith("fast:") for name in functions_run(action))


@pytest.mark.parametrize("kind", [tc.BPE, tc.ByteBPE])
def test_a_lessons_example_runs_the_code_that_the_lessons_teach(kind):
    run = functions_run(lambda: kind.train(corpora.low(), 8).encode("three small words"))
    assert {"models:learn_merges", "models:count_pairs", "models:apply_merges"} <= run
    assert not [name for name in run if name.startswith("fast:")]


@pytest.mark.parametrize("kind", KINDS)
def test_a_large_job_takes_the_shortcuts_and_gives_the_plain_ids(kind):
    assert takes_a_shortcut(lambda: kind.train(LONG))
    tok = kind.train(LONG)
    assert takes_a_shortcut(lambda: tok.encode(LONG))
    assert tok.encode(LONG) == [i for piece in tok.pipeline.pieces(LONG) for i in tok.ids_of(piece)]


def test_many_short_texts_add_up_to_a_large_job():
    tok = tc.ByteBPE.train(LONG)
    assert takes_a_shortcut(lambda: [tok.encode(word) for word in LONG.split()])


@pytest.mark.hub
def test_a_real_models_tokenizer_is_treated_like_any_other(real_file):
    tok = tc.pretrained(real_file("openai-community/gpt2"))
    assert "models:apply_merges" in functions_run(lambda: tok.encode("three small words"))
    assert takes_a_shortcut(lambda: tok.encode(LONG))
    tok.model.segment = byte_bpe.spell_out
    assert len(tok.encode(LONG)) == len(LONG)


@pytest.mark.parametrize("kind", [tc.BPE, tc.ByteBPE, tc.WordPiece])
def test_many_merges_come_from_the_fast_trainer(kind):
    assert "fast:learn_merges" in functions_run(lambda: kind.train(LONG, 500))


@pytest.mark.parametrize("kind", KINDS)
def test_a_subclass_encodes_by_the_plain_code(kind):
    tok = type("Mine", (kind,), {}).train(LONG)
    assert not takes_a_shortcut(lambda: tok.encode(LONG))
    assert tok.encode(LONG) == kind.train(LONG).encode(LONG)


class Characters(Pipeline):
    def split(self, text):
        return list(text)


class Shouting(Pipeline):
    def standardize(self, text):
        return text.upper()


@pytest.mark.filterwarnings("ignore:The whitespace in")
@pytest.mark.parametrize("text", ["a tea", LONG], ids=["short", "long"])
@pytest.mark.parametrize("pattern", [None, "gpt2", "words"])
@pytest.mark.parametrize("kind", [Characters, Shouting])
def test_a_pipeline_of_ones_own_is_obeyed_everywhere(kind, pattern, text):
    pipeline = kind(pattern=pattern)
    pieces = list(text) if kind is Characters else Pipeline(pattern=pattern).pieces(text.upper())
    assert pipeline.pieces(text) == pieces
    assert pipeline.count(text) == pipeline.count({text: 1}) == Counter(pieces)
    assert shortcuts.count(pipeline, [text]) == Counter(pieces)
    assert tc.WordTokenizer(set(pieces), pipeline).tokenize(text) == pieces


@pytest.mark.parametrize("kind", [tc.BPE, tc.ByteBPE])
@pytest.mark.parametrize("change", ["segment", "class", "ranks", "pipeline", "vocab", "copy"])
def test_a_change_is_obeyed_even_after_a_shortcut_was_taken(kind, change, monkeypatch):
    class Backwards(Vocabulary):
        def id_of(self, token):
            return len(self) - 1 - super().id_of(token)

    tok = kind.train(LONG, 20)
    spell_out = tok.spell_out if kind is tc.BPE else byte_bpe.spell_out
    before = tok.encode(LONG)
    if change == "segment":
        tok.segment = spell_out
    elif change == "class":
        monkeypatch.setattr(kind, "segment", lambda self, piece: spell_out(piece))
    elif change == "pipeline":
        tok.pipeline = Pipeline(pattern="code_points")
    elif change == "vocab":
        tok.vocab = Backwards(tok.vocab)
    else:
        tok = copy.copy(tok) if change == "copy" else tok
        tok.ranks = bpe.rank_merges(tok.merges[:2], tok.vocab)
    plain = [i for piece in tok.pipeline.pieces(LONG) for i in tok.ids_of(piece)]
    assert tok.encode(LONG) == plain != before
