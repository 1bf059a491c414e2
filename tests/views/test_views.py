"""nbval doesn't look at pictures, so figures are tested here, with the HTML kit."""

import io
from colorsys import rgb_to_hsv
from functools import partial
from html.parser import HTMLParser

import pytest
from PIL import Image

import tokcourse as tc
from tokcourse import views as show
from tokcourse.views import markup
from tokcourse.views.tokens import COLOURS, MOST_CHIPS

NASTY = "<script>&amp;$x$\\(y\\)"


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(html.source)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.texts.append(data)


@pytest.mark.parametrize(
    "html",
    [
        show.chips([NASTY]),
        show.chips(["a"], [NASTY]),
        show.chips([NASTY.encode()]),
        show.compare({NASTY: []}),
        show.table([[NASTY]]),
        show.table([], [NASTY]),
        show.corpus({(NASTY,): 1}),
        show.pair_counts({(NASTY, "a"): 1}),
    ],
)
def test_text_stays_text(html):
    parsed = Parsed(html)
    assert "script" not in parsed.tags
    assert NASTY in "".join(parsed.texts)
    assert not any("$x$" in text or "\\(" in text for text in parsed.texts)


def test_nothing_in_a_chip_is_invisible():
    tokens = [" a\n", "\u200b", "\u0301", "茶".encode()[:2], "👩\u200d🍳", "\ud83d"]
    assert repr(show.chips(tokens)) == "␣a↵ ‹U+200B› ◌\u0301 ‹E8›‹8C› 👩\u200d🍳 ‹U+D83D›"


def test_a_long_row_is_cut_short_and_says_so():
    assert repr(show.chips("a" * (MOST_CHIPS + 7))).endswith("a … and 7 more")


def test_the_table_of_merges_names_the_ties():
    text = repr(show.merges(tc.BPE.trace("ab cd", 1, None)))
    assert text.splitlines()[1] == "1 | a b → ab | 1 | c d"


def test_a_line_figure_draws_its_data_and_labels_its_lines():
    series = {"$$": ([1, 10], [5, 2]), "guide": ([1, 10], [1, 2])}
    draw = partial(
        show.lines, series, title="It falls", x="k", y="n", alt="Down.", log="x", dashed=["guide"]
    )
    figure = draw()
    data, guide = figure.axes.lines
    assert data.get_xydata().tolist() == [[1, 5], [10, 2]]
    assert (guide.get_linestyle(), figure.axes.get_xscale()) == ("--", "log")
    assert figure.png() == draw().png()
    figure.axes.figure.draw_without_rendering()
    one, other = (label.get_window_extent() for label in figure.axes.texts)
    assert not one.overlaps(other)
    assert repr(figure) == "Figure: It falls. Down."


def test_a_bar_figure_draws_its_data_on_an_opaque_ground():
    figure = show.bars({"a": 0.5, "b": 1}, title="B wins", x="share", alt="B.", number="{:.0%}")
    assert [bar.get_width() for bar in figure.axes.patches] == [0.5, 1]
    assert [label.get_text() for label in figure.axes.texts] == ["50%", "100%"]
    assert Image.open(io.BytesIO(figure.png())).getpixel((0, 0)) == (255, 255, 255, 255)


def test_a_winner_is_listed_however_low_and_a_lone_best_pair_is_not_tied():
    scores = {("a", "b"): 3, ("b", "c"): 2, ("c", "d"): 1}
    rows = repr(show.pair_counts(scores, ("c", "d"), most=1)).splitlines()[1:]
    assert rows == ["a b | 3 |  ◀ best", "c d | 1 |  ◀ merged", "… and 1 more"]
    assert "◀ tied" in repr(show.pair_counts(scores | {("b", "c"): 3}, ("c", "d"), most=1))


@pytest.mark.parametrize("reserved", [markup.RED, markup.ORANGE])
def test_no_ordinary_chip_has_a_hue_near_that_of_unk_or_of_a_mark(reserved):
    def hue(colour):
        return 360 * rgb_to_hsv(*map(int, colour.split(",")))[0]

    for colour in COLOURS:
        assert 45 < (hue(colour) - hue(reserved)) % 360 < 315
