"""The diagrams of lesson 08 follow their data."""

import tokcourse as tc
from tests.support.diagrams import WIDEST, texts
from tokcourse.views.diagrams import real_files as draw


def test_each_id_stands_between_its_two_readings():
    tokenizers = {"A": tc.ByteBPE.train("ab", num_merges=1), "B": tc.ByteBPE.train("xy", 1)}
    diagram = draw.two_vocabularies([256, 33], tokenizers)
    rows = ["in A's vocabulary|ab|!", "the same ids|256|33", "in B's vocabulary|xy|!"]
    assert "|".join(texts(diagram)) == "|".join(rows)
    assert "In A's vocabulary they are ab !; In B's vocabulary they are xy !" in diagram.alt


def test_the_parts_of_a_file_are_read_from_it():
    model = {"merges": ["a b"] * 1200, "vocab": {"a": 0, "b": 1}}
    diagram = draw.file_parts({
        "normalizer": {"type": "NFC"},
        "pre_tokenizer": None,
        "model": model,
    })
    assert {"NFC", "none", "1,200 pairs", "2 tokens"} <= set(texts(diagram))
    assert "normalizer (NFC) says how to standardize" in diagram.alt
    assert diagram.drawing.width <= WIDEST


def test_the_lowest_rank_merges_until_no_pair_has_one():
    diagram = draw.by_rank("abcd", {("a", "b"): 1, ("b", "c"): 0, ("bc", "d"): 2})
    rows = ["a|1|b|0|c|no rank|d", "a|no rank|bc|2|d", "a|no rank|bcd"]
    assert "|".join(texts(diagram)) == "|".join(rows)
    assert diagram.alt.endswith("b c (rank 0), bc d (rank 2). That leaves a bcd.")
    assert texts(draw.by_rank("a", {})) == ["a"]
