"""The diagrams of lessons 09 to 11 follow their data."""

import pytest

import tokcourse as tc
from tests.support.diagrams import WIDEST
from tokcourse.views import markup as m
from tokcourse.views.diagrams import judging, updating

TEA = tc.ByteBPE.train("tea", 2)  # the bytes, then te and tea


def texts(diagram):
    assert diagram.drawing.width <= WIDEST
    return [shape.text for shape in diagram.drawing.shapes if shape.text]


@pytest.mark.parametrize(
    ("word", "pair", "lost", "gained"),
    [
        ("teapots", ("p", "o"), ["a p", "p o", "o t"], ["a po", "po t"]),
        ("tea", ("t", "e"), ["t e", "e a"], ["te a"]),
        ("banana", ("a", "n"), ["b a", "a n", "n a", "a n", "n a"], ["b an", "an an", "an a"]),
        ("ooo", ("o", "o"), ["o o", "o o"], ["oo o"]),
    ],
)
def test_the_pairs_that_a_merge_changes(word, pair, lost, gained):
    diagram = updating.changed_pairs(word, pair)
    shown = texts(diagram)
    for sign, pairs in [("−1", lost), ("+1", gained)]:
        assert [shown[i - 1] for i, text in enumerate(shown) if text == sign] == pairs
        assert ", ".join(pairs) in diagram.alt


def test_the_index_leads_to_the_words_that_hold_a_pair():
    diagram = updating.index(["aaa", "ab", "baa"], ("a", "a"))
    assert [t for t in texts(diagram) if t in ("visited", "not read")] == [
        "visited",
        "not read",
        "visited",
    ]
    arrows = [shape.colour for shape in diagram.drawing.shapes if shape.is_arrow]
    assert (len(arrows), arrows.count(m.ORANGE)) == (4, 2)
    assert "a a to aaa and baa; a b to ab; b a to baa" in diagram.alt


def test_each_token_is_as_wide_as_its_bytes():
    diagram = judging.bytes_in_tokens(TEA, "tea é")
    assert "6 bytes / 4 tokens = 1.50 bytes per token" in texts(diagram)
    boxes = [shape for shape in diagram.drawing.shapes if shape.border and not shape.is_arrow]
    ends = [round(box.x + box.width) for box in boxes]  # 5 characters, 6 bytes and 4 tokens
    assert ends[11:] == ends[7:11]


def test_the_sets_are_shared_out_by_characters():
    diagram = judging.three_sets({
        "training": ["a" * 70],
        "validation": ["b"] * 20,
        "test": ["c" * 10],
    })
    assert [text for text in texts(diagram) if "%" in text] == ["70%", "20%", "10%"]
    assert "validation, 20%, to choose one of them" in diagram.alt
