"""Lesson 05's diagrams follow their data."""

import re

import pytest

from tests.support.diagrams import WIDEST, texts
from tokcourse.models.wordpiece import longest_match
from tokcourse.views.diagrams import wordpiece as draw
from tokcourse.views.markup import BLUE

VOCAB = {"t", "tea", "cup", "##c", "##cu", "##p"}
CORPUS = {("n", "##o", "##o", "##o"): 2, ("n", "##o"): 5}


@pytest.mark.parametrize("word", ["teacup", "cup", "tcp"])
def test_the_window_keeps_what_longest_match_keeps(word):
    kept = re.findall(r"(\S+) is a token", draw.shrinking_window(word, VOCAB).alt)
    assert kept == longest_match(word, VOCAB, "##")


def test_a_window_that_shrinks_to_nothing_makes_the_word_unknown():
    diagram = draw.shrinking_window("teas", VOCAB)
    assert texts(diagram)[-2:] == ["##s", "is not a token: the word is UNK"]


def test_each_draw_keeps_its_share_of_the_last():
    diagram = draw.share_of_a_share(["a", "b"], {"a": 1, "b": 3}, tries=400)
    assert [text for text in texts(diagram) if text.isdigit()] == ["400", "100", "75"]
    bars = [s.width for s in diagram.drawing.shapes if s.colour == BLUE and not s.border]
    assert [400 * width / bars[0] for width in bars] == pytest.approx([400, 100, 75])


def test_a_pair_of_equal_symbols_uses_up_two_for_each_token():
    diagram = draw.merge_in_the_hat(CORPUS, ("##o", "##o"))
    assert "##o goes from 11 to 7, ##oo goes from 0 to 2" in diagram.alt
    assert {"18 symbols", "16 symbols", "11", "7", "2"} <= set(texts(diagram))


def test_they_fit_a_notebook():
    hug = {("h", "##u", "##g", "##s"): 5, ("p", "##u", "##n"): 12, ("b", "##u", "##n"): 4}
    for diagram in [
        draw.shrinking_window("teacup", VOCAB),
        draw.share_of_a_share(["h", "##u", "##g"], {"h": 15, "##u": 36, "##g": 20}, 1000),
        draw.merge_in_the_hat(hug, ("##u", "##g")),
    ]:
        assert diagram.drawing.width <= WIDEST
