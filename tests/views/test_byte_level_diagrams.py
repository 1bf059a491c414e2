"""The diagrams of lesson 06 follow their data."""

import pytest

import tokcourse as tc
from tests.support.diagrams import WIDEST, texts
from tokcourse.views.diagrams import byte_level as draw
from tokcourse.views.markup import RED


@pytest.mark.parametrize(
    ("value", "total", "digits"),
    [(169, "128 + 32 + 8 + 1 = 169", "A9"), (10, "8 + 2 = 10", "0A"), (0, "0 = 0", "00")],
)
def test_a_byte_is_added_up_and_written_in_hexadecimal(value, total, digits):
    diagram = draw.one_byte(value)
    assert total in texts(diagram) and diagram.alt.endswith(f"gives {digits}.")
    assert diagram.drawing.width <= WIDEST


@pytest.mark.parametrize(
    ("char", "shares", "markers"),
    [
        ("a", "1100001", "0"),
        ("Ж", "10000, 010110", "110, 10"),
        ("€", "0010, 000010, 101100", "1110, 10, 10"),
        ("🦦", "000, 011111, 100110, 100110", "11110, 10, 10, 10"),
    ],
)
def test_each_share_of_the_bits_is_drawn_in_the_code_point_and_in_its_byte(char, shares, markers):
    diagram = draw.dealt_bits(char)
    assert f"dealt out as {shares}, behind the markers {markers}." in diagram.alt
    assert [word for word in texts(diagram) if word in shares.split(", ")] == shares.split(", ") * 2
    assert diagram.drawing.width <= WIDEST


def test_a_wall_stands_between_each_two_pieces_and_touches_no_chip():
    diagram = draw.borders(tc.ByteBPE.train("ab ab!", num_merges=1), "ab é!")
    assert "ab becomes ab; ␣é becomes ␣ ‹C3› ‹A9›; ! becomes !" in diagram.alt
    shapes = diagram.drawing.shapes
    walls = [shape.x for shape in shapes if shape.colour == RED]
    chips = [shape for shape in shapes if shape.border and not shape.is_arrow]
    assert len(walls) == 2 and len(chips) == 3 + 6 + 5
    assert not any(chip.x <= x <= chip.x + chip.width for chip in chips for x in walls)
