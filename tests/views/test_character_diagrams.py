"""The diagrams of characters follow their data."""

from tests.support.diagrams import WIDEST
from tokcourse.views.diagrams import characters


def texts(diagram):
    return [shape for shape in diagram.drawing.shapes if shape.text]


def test_two_spellings_shows_each_code_point_of_both_forms():
    diagram = characters.two_spellings("e\u0323\u0302")
    labels = [shape.text for shape in texts(diagram)]
    assert [label for label in labels if label.startswith("U+")] == [
        "U+1EC7",
        "U+0065",
        "U+0323",
        "U+0302",
    ]
    assert {"1 code point", "3 code points"} <= set(labels)
    assert "U+1EC7, or as U+0065 and U+0323 and U+0302" in diagram.alt
    assert diagram.drawing.width <= WIDEST


def test_three_cuts_sets_each_part_over_its_own_bytes():
    diagram = characters.three_cuts("n\u0303€")
    middle = {shape.text.strip(): shape.x + shape.width / 2 for shape in texts(diagram)}
    assert {"2 grapheme clusters", "3 code points", "6 bytes"} <= set(middle)
    assert round(middle["n"]) == round(middle["110"])
    assert round(middle["n\u0303"]) == round(middle["204"])  # the middle one of 110, 204, 131
    assert round(middle["€"]) == round(middle["130"])  # and of 226, 130, 172
    assert "U+006E U+0303, in 3 bytes" in diagram.alt
