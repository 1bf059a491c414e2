"""What the merge lab makes of its box, and what it asks when there are two readings."""

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

import tokcourse as tc
from tests.support.merge_labs import shown, text_of
from tokcourse.explore.merge_lab import frames_of
from tokcourse.explore.merge_lab.corpus_box import CorpusBox
from tokcourse.explore.merge_lab.lab import RECIPE
from tokcourse.explore.merge_lab.settings import Settings

LOW = {"low": 5, "new": 2}


def choose(lab, words):
    [button] = [each for each in lab.box.buttons.children if words in each.description]
    button.click()


@settings(max_examples=30)
@given(
    st.dictionaries(st.text('abT_#\\,"1=|', min_size=1), st.integers(1, 2030), min_size=1),
    st.booleans(),
)
def test_word_counts_survive_the_box(counts, spaced):
    counts = {" " * spaced + word: count for word, count in counts.items()}
    assert CorpusBox(counts, None, print).run(Settings(keep_spaces=spaced), 0).source == counts


@pytest.mark.parametrize("counts", [{"a": 2, "b": 3, "Total": 5}, {"The": 2020}, {"=1,": 1}])
def test_counts_given_in_python_are_never_in_doubt(counts):
    lab = tc.explore.merges(counts)
    assert lab.view.run.counts == counts and not lab.box.buttons.children


@pytest.mark.parametrize(
    ("pasted", "clicks", "counts"),
    [
        ("low\t5\nnew\t2\nTotal\t7", ["total"], LOW),
        ("low\t5\nnew\t2\nTotal\t7", ["word to keep"], LOW | {"Total": 7}),
        ("word,2023\nlow,5\nnew,2\nTotal,7", ["heading", "total"], LOW),
        ("Week 4\nlow 5\nnew 2", ["word to keep"], {"Week": 4} | LOW),
        ("low,3,5\nnew,3,2", ["column 3"], LOW),
        ("My list\nlow 5\nnew 2", ["heading"], LOW),
        (
            "born in\nMarch 1990",
            ["running text"],
            dict.fromkeys(["born", "in", "March", "1990"], 1),
        ),
        ("Act 1\nAct 2\nRain.", ["text"], {"Act": 2, "1": 1, "2": 1, "Rain.": 1}),
    ],
)
def test_each_reading_is_a_click_and_reaches_the_python_and_the_book(pasted, clicks, counts):
    lab = tc.explore.merges(num_merges=3)
    lab.corpus.value = pasted
    for words in clicks:
        assert text_of(lab.message) and "pass " not in text_of(lab.message) and not lab.output.value
        choose(lab, words)
    lab.view.stepper.go_to(3)
    assert shown(lab) and lab.view.run.counts == counts
    names = {"tc": tc}
    exec(lab.python(), names)
    assert names["tok"].merges == lab.tokenizer.merges == tc.BPE.train(counts, 3).merges
    still = BeautifulSoup(lab.snapshot().source, "html.parser").select_one(f"[{RECIPE}]")
    frames, at = frames_of(still[RECIPE])
    assert frames[at] == lab.output.value


def test_an_answer_lasts_as_long_as_its_line_and_can_be_taken_back():
    lab = tc.explore.merges("low 5\nnew 2\nTotal 7")
    with pytest.raises(ValueError, match="may be the total"):
        lab.tokenizer.encode("low")
    choose(lab, "total")
    assert "skipping “Total 7”" in text_of(lab.box.reading)
    lab.corpus.value = "slow 5\nnew 2\nTotal 7"
    assert lab.view.run.counts == {"slow": 5, "new": 2} and shown(lab)
    choose(lab, "Choose again")
    choose(lab, "word to keep")
    assert "Total" in lab.view.run.counts
    lab.corpus.value = "low 5\nlower 2\nnewer 7"
    assert len(lab.view.run.counts) == 3 and not lab.box.buttons.children


def test_a_header_that_names_the_counts_needs_no_answer_and_neither_does_its_title():
    lab = tc.explore.merges("My words\ncount\tword\tlength\n5\tlow\t3\n2\tnew\t3")
    assert lab.view.run.counts == LOW and "skipping “My words”" in text_of(lab.box.reading)
