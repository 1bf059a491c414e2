"""Lesson 07's diagrams follow their data."""

from tests.support.diagrams import WIDEST, arrows, middle_of
from tokcourse.views import markup as m
from tokcourse.views.diagrams import unigram as draw

SEAT = {"s": 0.1, "e": 0.2, "a": 0.1, "t": 0.1, "se": 0.01, "sea": 0.1, "eat": 0.2, "at": 0.1}


def test_the_lattice_has_an_arrow_for_each_token_that_fits():
    assert len(arrows(draw.lattice("seat", SEAT))) == 8
    assert len(arrows(draw.lattice("sea", SEAT))) == 5


def test_the_heavy_path_is_the_most_probable():
    for probs, best, lengths in [
        (SEAT, "s eat, with 0.1 × 0.2 = 0.02", [1, 3]),
        (SEAT | {"t": 0.3}, "sea t, with 0.1 × 0.3 = 0.03", [3, 1]),
    ]:
        diagram = draw.lattice("seat", probs)
        assert best in diagram.alt
        step = middle_of(diagram, "1")[0] - middle_of(diagram, "0")[0]
        heavy = [arrow for arrow in arrows(diagram) if arrow.colour == m.ORANGE]
        assert [round(arrow.width / step) for arrow in heavy] == lengths


def test_each_node_keeps_its_best_offer():
    diagram = draw.filling_in("seat", SEAT | {"se": 0.5})
    kept = [shape.text for shape in diagram.drawing.shapes if shape.text.endswith("kept")]
    assert kept == [
        "1 × 0.1 = 0.1, kept",
        "1 × 0.5 = 0.5, kept",
        "1 × 0.1 = 0.1, kept",
        "0.5 × 0.1 = 0.05, kept",
    ]
    assert len(arrows(diagram)) == 8


def test_they_fit_a_notebook():
    assert draw.lattice("seat", SEAT).drawing.width <= WIDEST
    assert draw.filling_in("seat", SEAT).drawing.width <= WIDEST
