"""From a notebook's cells to its slides."""

import base64

import pytest
from bs4 import BeautifulSoup
from nbformat import v4

import tokcourse as tc
from tests.support.slide_cells import code, prose, saved
from tokcourse.explore.panels import RUN_ME
from tokcourse.teaching.slides import read_deck
from tokcourse.views import markup as m
from tokcourse.views.figures import FIGURE_IN_WORDS

COVER = prose("# Title", "slide")


@pytest.fixture
def deck_of(tmp_path):
    return lambda *cells: read_deck(saved(tmp_path / "talk.ipynb", *cells))


def soup(html):
    return BeautifulSoup(html, "html.parser")


def words(html):
    return " ".join(soup(html).get_text(" ").split())


def shown(deck):
    return [(words(s.title), [*map(words, s.steps)], words(s.notes)) for s in deck.slides]


def test_each_slide_type_does_what_it_does_in_jupyter(deck_of):
    deck = deck_of(
        COVER,
        code("setup", "Noise", "skip"),
        prose("## Pairs\n\nOne.", "slide"),
        prose("Two."),
        prose("## Three.", "-"),
        prose("Ask.", "notes"),
        prose("Four.", "fragment"),
        prose("Tell.", "notes"),
        prose("Five.", "subslide"),
    )
    assert shown(deck) == [
        ("Title", [""], ""),
        ("Pairs", ["One. Two. Three.", "Four."], "Ask. Tell."),
        ("", ["Five."], ""),
    ]
    assert [slide.is_cover for slide in deck.slides] == [True, False, False]
    assert deck.remarks == []


@pytest.mark.parametrize(
    ("collapsed", "text"),
    [({}, "f A"), ({"source_hidden": True}, "A"), ({"outputs_hidden": True}, "f")],
)
def test_what_is_collapsed_is_left_off_and_folds_are_open(deck_of, collapsed, text):
    folded = m.folded("Click", "A").source
    assert shown(deck_of(code("f", folded, "slide", **collapsed))) == [("", [text], "")]


def test_cells_before_the_first_slide_are_not_lost(deck_of):
    assert shown(deck_of(prose("# Mine"), COVER)) == [("Mine", [""], ""), ("Title", [""], "")]


def test_money_and_code_are_not_mathematics(deck_of):
    [step] = deck_of(prose("`$x$` and $a<b$ cost $3.50 or $4", "slide")).slides[0].steps
    assert step.count('class="math') == 1 and "$a&lt;b$" in step


@pytest.mark.parametrize(
    "tex",
    ["$$\na_1 *b*\n+ c\n=\n$$", "\\begin{align}\na &= b \\\\\n- c\n\\end{align}", "$\\{a\\}_1$"],
)
def test_mathematics_straight_after_text_reaches_mathjax_whole(deck_of, tex):
    page = soup(deck_of(prose(f"So\n{tex}\nand \\$x\\$ *on*.", "slide")).slides[0].steps[0])
    assert [part.text for part in page.select(".math")] == [tex] and page.em.text == "on"


def test_markdown_and_latex_outputs_are_typeset_and_can_be_a_title_or_notes(deck_of):
    def computed(kind, text, slide_type):
        cell = code("f()", "", slide_type, source_hidden=True)
        cell.outputs = [v4.new_output("display_data", {kind: text, "text/plain": "<Object>"})]
        return cell

    [slide] = deck_of(
        computed("text/markdown", "## Top\n\n**One**", "slide"),
        computed("text/latex", r"\[a<b\]", None),
        computed("text/markdown", "*Say* it.", "notes"),
    ).slides
    page = soup(slide.steps[0])
    assert (slide.title, page.strong.text, soup(slide.notes).em.text) == ("Top", "One", "Say")
    assert page.select_one(".math").text == r"\[a<b\]" and not page.select(".output")


def test_a_figure_has_its_words_as_alt_text_only(deck_of):
    cell = code("", m.folded(FIGURE_IN_WORDS, "It falls.").source, "slide")
    cell.outputs[0].data["text/plain"] = f"{FIGURE_IN_WORDS}\nIt falls."
    picture = v4.new_output("display_data", {"image/png": "AAAA", "text/plain": "It falls."})
    cell.outputs.insert(0, picture)
    [step] = deck_of(cell).slides[0].steps
    assert soup(step).img["alt"] == "It falls." and words(step) == ""


def test_pasted_and_linked_pictures_go_into_the_page(deck_of, tmp_path):
    (tmp_path / "my logo.png").write_bytes(b"logo")
    cell = prose("![](attachment:a.png) ![](<my logo.png>) [lesson](../04.ipynb)", "slide")
    cell.attachments = {"a.png": {"image/png": "AAAA"}}
    page = soup(deck_of(cell).slides[0].steps[0])
    data = [image["src"].removeprefix("data:image/png;base64,") for image in page("img")]
    assert data == ["AAAA", base64.b64encode(b"logo").decode()] and not page("a")


def test_a_snapshot_on_a_slide_does_not_ask_to_be_run(deck_of):
    still = tc.explore.merges(num_merges=8).snapshot().source
    [(_, [text], _)] = shown(deck_of(code("", still, "slide")))
    assert RUN_ME in still and RUN_ME not in text and "Merge 1 of 8" in text


def test_with_no_slide_types_each_markdown_cell_starts_a_slide(deck_of):
    deck = deck_of(prose("## One"), code("f", "A"), prose("Two."))
    assert shown(deck) == [("One", ["f A"], ""), ("", ["Two."], "")]
    assert "No cell has a slide type" in deck.remarks[0]


def test_cells_that_were_not_run_or_failed_are_remarked_on(deck_of):
    failed = code("1 / 0")
    failed.outputs = [v4.new_output("error", ename="ZeroDivisionError", evalue="", traceback=[])]
    unrun, error = deck_of(COVER, code("f()"), code(""), code("g()", "", "skip"), failed).remarks
    assert "output of 1 cell." in unrun and "ZeroDivisionError" in error


@pytest.mark.parametrize(
    ("cells", "problem"),
    [
        ([COVER, prose("One.", "slid")], "cell 2 has the slide type 'slid'"),
        ([prose("One.", "skip")], "nothing to put on a slide"),
        ([], "nothing to put on a slide"),
    ],
)
def test_a_notebook_that_gives_no_deck_is_refused_by_name(deck_of, cells, problem):
    with pytest.raises(ValueError, match=f"talk.ipynb.*{problem}"):
        deck_of(*cells)


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b'{"cells": [',
        b"[]",
        b"{}",
        b"\xff\xfe",
        b'{"nbformat": 4, "cells": [1]}',
        b'{"nbformat": 4.0, "nbformat_minor": 5.0, "metadata": {}, "cells": []}',
    ],
)
def test_a_damaged_notebook_is_called_so(tmp_path, content):
    (tmp_path / "talk.ipynb").write_bytes(content)
    with pytest.raises(ValueError, match="talk.ipynb is not a notebook, or it is damaged"):
        read_deck(tmp_path / "talk.ipynb")
