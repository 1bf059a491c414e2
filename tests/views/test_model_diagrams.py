"""Lesson 12's diagrams and bars follow their data."""

from types import SimpleNamespace

import numpy as np

import tokcourse as tc
from tests.support.diagrams import WIDEST
from tokcourse.views.diagrams import model as draw
from tokcourse.views.predictions import CERTAIN, likeliest, side_by_side

TOK = tc.WordTokenizer(["a", "<b>", "hot", "tea"])
HOT, TEA = 2, 3


def words_in(diagram):
    assert diagram.drawing.width <= WIDEST
    return [shape.text for shape in diagram.drawing.shapes if shape.text]


def test_the_closed_box_shows_the_rows_that_the_ids_pick():
    model = SimpleNamespace(
        tokenizer=TOK,
        embeddings=np.arange(12).reshape(4, 3) / 10,
        probabilities=lambda ids: np.array([0.05, 0.1, 0.25, 0.6]),
    )
    diagram = draw.closed_box(model, "tea hot")
    assert [word for word in words_in(diagram) if "…" in word] == [" 0.90  1.00 …", " 0.60  0.70 …"]
    assert "ids 3, 2." in diagram.alt and "tea 0.60, hot 0.25, <b> 0.10." in diagram.alt


def test_healing_keeps_what_fits_and_scales_it():
    diagram = draw.healing(["a", "b"], {"ab": 0.8, "b": 0.05, "by": 0.15})
    words = words_in(diagram)
    assert "|".join(words[-11:]) == "ab|0.80|✗ doesn't start with b|b|0.05|b|0.25|by|0.15|by|0.75"
    assert "divided by 0.20: b 0.25, by 0.75." in diagram.alt


def test_the_chat_is_drawn_as_the_template_writes_it():
    words = words_in(draw.open_turn([("user", "Hi")], "Yes"))
    assert "<|im_start|>user↵Hi<|im_end|>↵<|im_start|>assistant↵Yes<|im_end|>" in "".join(words)


def test_bars_share_one_scale_and_account_for_the_rest():
    table = likeliest(TOK.vocab, [0.05, 0.5, 0.2, 0.25], most=2)
    assert repr(table).splitlines()[1:] == ["<b> | 0.50", "tea | 0.25", "2 more | 0.25"]
    assert f"width:{CERTAIN // 2}px" in table.source and "<b>" not in table.source


def test_a_dict_lists_only_the_ids_that_it_has():
    shown = repr(side_by_side(TOK.vocab, {"healed": {HOT: 0.1, TEA: 0.9}})).splitlines()
    assert [shown[0], *shown[2:]] == ["healed", "tea | 0.90", "hot | 0.10"]
