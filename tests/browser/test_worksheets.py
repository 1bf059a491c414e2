"""Sheets and keys, opened from a folder and printed."""

import re

import pytest

from tests.support.offline import raw_tex, watch
from tokcourse.teaching.worksheets.sheets import make_sheets, write_sheets

pytestmark = pytest.mark.browser

# Whatever sticks out of its table cell, or out of the side of the page.
OVERFLOWING = """() => [...document.querySelectorAll('.page *')].filter(part => {
    const frame = part.parentElement.closest('td, th, .page').getBoundingClientRect();
    const box = part.getBoundingClientRect();
    const clipped = getComputedStyle(part).overflowX != 'visible'
        || part.matches('td, th');
    return box.width && (box.left < frame.left - 1 || box.right > frame.right + 1)
        || clipped && part.scrollWidth > part.clientWidth + 1;
}).map(part => part.closest('.page').dataset.topic + ': ' + part.textContent)"""
OWN = ["bpe", "wordpiece"]
CLASSES = {
    "all topics": (12, [], None),
    "the most words": (
        3,
        OWN,
        {"blacksmith": 96, "downgraded": 87, "jumpy": 78, "quiz": 69, "vex": 99, "frog": 55},
    ),
    "long and alike": (3, OWN, {"tokenizers": 9, "tokenizing": 8, "tokenized": 7, "tokens": 5}),
    "odd words": (3, OWN, {"<img>": 3, "a_b": 2, "##ab": 4, "$x$": 2, "كتاب": 2, "東京都": 5}),
}


@pytest.mark.parametrize("name", CLASSES)
def test_each_topic_prints_on_one_page_with_no_network(page, tmp_path, name):
    sheets = make_sheets(7, *CLASSES[name])
    problems = watch(page, tmp_path.as_uri())
    for path in write_sheets(sheets, tmp_path):
        page.goto(path.as_uri())
        assert problems == [] and raw_tex(page) == []
        assert page.locator("script, link, img").count() == 0
        page.emulate_media(media="print")
        assert page.evaluate(OVERFLOWING) == []
        for paper in ("A4", "Letter"):
            printed = re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))
            assert len(printed) == len(sheets) * len(sheets[0].problems), (path.name, paper)


def test_the_most_merges_print_on_two_sides(page, tmp_path):
    for path in write_sheets(make_sheets(7, 3, ["bpe"], merges=10), tmp_path):
        page.goto(path.as_uri())
        page.emulate_media(media="print")
        assert page.evaluate(OVERFLOWING) == []
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="Letter"))) == 6, path.name
