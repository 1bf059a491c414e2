"""The diagram of a look-up follows its data."""

from tests.support.diagrams import WIDEST, arrows, middle_of
from tokcourse.views.diagrams import lookup
from tokcourse.views.images import image
from tokcourse.views.markup import RED


def test_unknown_tokens_fall_on_row_0_and_only_picked_rows_get_an_arrow():
    diagram = lookup.picking_rows(["jam", "tea", "bun"], ["[UNK]", "pot", "tea"])
    entries = ["0  [UNK]", "1  pot", "2  tea"]
    id_at = {round(middle_of(diagram, entry)[1]): i for i, entry in enumerate(entries)}
    ends = [
        (id_at[round(arrow.y + arrow.height)], arrow.colour == RED) for arrow in arrows(diagram)
    ]
    assert ends == [(0, True)] * 2 + [(2, False)] * 2 + [(0, True)] * 2
    assert image(diagram.drawing, "svg").count(b"dasharray") == 1  # the style of the red ones
    assert "jam gets id 0, tea gets id 2, bun gets id 0" in diagram.alt
    assert diagram.drawing.width <= WIDEST
