"""Slides and book, short of a browser."""

import json
import sys
from copy import deepcopy

import pytest
from bs4 import BeautifulSoup

import tokcourse as tc
from tests.support.lessons import NOTEBOOKS
from tests.support.slide_cells import code, lesson, prose, saved
from tests.support.solved_run import exercise_of
from tokcourse.exercises import catalog
from tokcourse.explore.panels import RUN_ME
from tokcourse.teaching.book import build_book
from tokcourse.teaching.book_pages import adapt, anchor, with_book_anchors
from tokcourse.teaching.live_styles import KEY
from tokcourse.teaching.outline import outline
from tokcourse.teaching.outputs import outputs_of
from tokcourse.teaching.players import add_players
from tokcourse.teaching.prose import blocks_of
from tokcourse.teaching.publishing import publish
from tokcourse.teaching.slide_html import screens
from tokcourse.teaching.slides import build_slides
from tokcourse.text import corpora
from tools.refresh_lessons import tidy

COVER = prose("# Title", "slide")


def words(html):
    return " ".join(BeautifulSoup(html, "html.parser").get_text().split())


def shown(*cells):
    """The title, the steps and the notes of each screen after the cover."""
    made = [screen for slide in outline(lesson(COVER, *cells)) for screen in screens(slide)]
    return [(s.title, [*map(words, s.steps)], words(s.notes)) for s in made[1:]]


def test_a_slide_is_titled_by_its_own_heading_or_title_or_else_by_its_section():
    made = shown(
        prose("## Pairs\n\nOne.", "slide"),
        prose("### Exercise\n\nTwo.", "slide"),
        prose("Three.", "subslide"),
        prose("## Ties", "skip"),
        code("x", "Four.", "slide"),
        prose("Five.", "slide", title="Mine"),
    )
    assert [title for title, _, _ in made] == ["Pairs", "Exercise", "Pairs", "Ties", "Mine"]


def test_the_speaker_gets_the_answer_to_an_exercise():
    exercise = code('ones = ...\n\ntc.check("08-masks-by-hand", ones)', "Waiting", "notes")
    exercise.metadata.tags = ["exercise"]
    [(_, steps, notes)] = shown(prose("How many?", "slide"), exercise)
    assert steps == ["How many?"] and "[4, 8, 8]" in notes


def test_what_is_not_shown_becomes_the_notes_of_the_slide_that_it_is_about():
    assert shown(
        prose("One.", "slide"),
        prose("On one.\n\n## Next\n\nBefore two.\n\nTwo?\n\nOn two.", "slide", show=["Two"]),
        prose("Never.", "skip"),
        prose("More on two.\n\n## Last\n\nBefore three.", "notes"),
        prose("So **three** it is.", "slide", show=["three"]),
    ) == [
        ("Title", ["One."], "On one."),
        ("Next", ["Two?"], "Before two. On two. More on two."),
        ("Last", ["three"], "Before three. So three it is."),
    ]


@pytest.mark.parametrize(
    ("settings", "steps"),
    [
        ({}, [["Q f() AB"]]),
        ({"slide_type": "-"}, [["Q f() AB"]]),
        ({"slide_type": "fragment"}, [["Q", "f() AB"]]),
        ({"show": "code"}, [["Q f()"]]),
        ({"show": "output"}, [["Q AB"]]),
        ({"show": "code, then output"}, [["Q f()", "AB"]]),
        ({"show": "output in parts"}, [["Q A"], ["B"]]),
    ],
)
def test_ways_to_show_a_code_cell(settings, steps):
    folded = "<details><summary>Click</summary><div>A</div><div>B</div></details>"
    made = shown(prose("Q", "slide"), code("f()", folded, **settings))
    assert [each for _, each, _ in made] == steps


@pytest.mark.parametrize(
    ("cell", "problem"),
    [
        (prose("One.", "slid"), "not a slide type"),
        (prose("One.", "slide", shows=["One"]), "not shows"),
        (prose("One.", "slide", show=["Two"]), "0 blocks"),
        (prose("One.\n\nOnly.", "slide", show=["On"]), "2 blocks"),
        (prose("One.", "fragment", title="Mine"), "starts a slide"),
        (code("x", "", "slide", show="figure"), "show is one of"),
        (code("x", "", "slide", show="code, then output"), "no slide type"),
    ],
)
def test_metadata_that_cannot_be_followed_is_refused_by_file_and_cell(cell, problem, tmp_path):
    with pytest.raises(ValueError, match=f"bad.ipynb: Cell 1 .*{problem}"):
        build_slides(tmp_path / "out", [saved(tmp_path / "bad.ipynb", COVER, cell)])


def test_money_and_code_are_not_mathematics():
    [block] = blocks_of("`$x$` and $a<b$ cost $3.50 or $4")
    assert block.html.count('class="math') == 1 and r"\(a&lt;b\)" in block.html


def test_a_figure_has_its_words_as_alt_text_and_no_fold():
    [cell] = [cell for cell in NOTEBOOKS["04"].cells if cell.source.startswith("show.lines")]
    [image] = outputs_of(cell)
    assert "fall steeply" in BeautifulSoup(image, "html.parser").img["alt"]


def test_a_snapshot_on_a_slide_does_not_ask_to_be_run():
    explorer = next(c for c in NOTEBOOKS["04"].cells if c.source.startswith("tc.explore"))
    [html] = outputs_of(explorer)
    [(_, [text], _)] = shown(code("", html, "slide"))
    assert RUN_ME in html and RUN_ME not in text and "Merge 1 of 8" in text


@pytest.mark.parametrize(
    "arguments",
    [
        {},
        {"corpus": '"$x$" <b> & ספר', "symbols": "bytes", "split": "gpt2", "step": 3},
        {"view": "side_by_side", "end_of_word": "##", "against": {"end_of_word": None}},
        {"view": "segmenter", "word": "slower", "num_merges": 8},
        {"corpus": tc.ByteBPE.train("né nés, les nés", 9), "word": "un nés", "step": 1},
        {"corpus": tc.BPE.train(corpora.low(), standardize=True), "word": "Lox_er", "step": 0},
    ],
)
def test_a_player_has_every_step_as_the_live_lab_draws_it(arguments):
    lab = tc.explore.merges(**arguments)
    soup = BeautifulSoup(lab.snapshot().source, "html.parser")
    assert add_players(soup)
    frames, slider = soup.select(".player-frames > *"), lab.view.stepper.slider
    assert [i for i, frame in enumerate(frames) if frame["class"]] == [slider.value]
    for step, frame in zip(range(slider.max + 1), frames, strict=True):
        slider.value = step
        assert frame.decode_contents() == str(BeautifulSoup(lab.output.value, "html.parser"))


def test_a_lab_with_no_steps_or_a_long_corpus_stays_a_still_picture():
    for lab in [tc.explore.merges(view="your_turn"), tc.explore.merges("to be " * 1000)]:
        assert not add_players(BeautifulSoup(lab.snapshot().source, "html.parser"))


def test_tidying_styles_only_a_lesson_with_slides_and_respells_the_dash():
    plain, marked = lesson(prose("# Title")), lesson(COVER, prose("More.", "-"))
    tidy(plain)
    tidy(marked)
    assert KEY not in plain.metadata and "Title" in json.dumps(marked.metadata[KEY])
    assert marked.cells[1].metadata.slideshow == {}


def test_only_lessons_with_slides_get_a_deck(tmp_path):
    paths = [saved(tmp_path / "a.ipynb", COVER), saved(tmp_path / "b.ipynb", prose("# B"))]
    index = build_slides(tmp_path / "out", paths)
    assert {path.name for path in index.parent.glob("*.html")} == {"a.html", "index.html"}
    assert 'href="a.html"' in index.read_text(encoding="utf-8")


@pytest.mark.parametrize("number", NOTEBOOKS)
def test_in_the_book_an_exercise_has_hints_and_an_answer_in_place_of_the_checker(number):
    notebook = deepcopy(NOTEBOOKS[number])
    adapt(notebook)
    for before, after in zip(NOTEBOOKS[number].cells, notebook.cells, strict=True):
        if found := exercise_of(before):
            text = words(after.outputs[0].data["text/html"])
            assert "tc.check" not in after.source and "Waiting for" not in text
            assert "Hint 1" in text and catalog.find(found[0]).title in text


def test_links_to_sections_are_understood_in_either_spelling():
    assert anchor("A second corpus, and a hole") == "a-second-corpus-and-a-hole"
    links = "[a](04_x.ipynb#Why,-then?) [b](glossary.md#byte-pair) [c](https://e.org/x.md#Up)"
    assert with_book_anchors(links) == links.replace("Why,-then?", "why-then")


@pytest.mark.parametrize("build", [build_slides, build_book])
def test_without_the_extra_the_message_says_what_to_install(build, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "myst_nb", None)
    with pytest.raises(ValueError, match=r'myst-nb.*pip install "\.\[teach\]"'):
        build(tmp_path / "out")
    assert not (tmp_path / "out").exists()


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("[!.]*") if path.is_file()}


def test_rebuilding_replaces_the_last_build_and_nothing_else(tmp_path):
    publish({"index.html": b"1", "old": b"1", "edited": b"1"}, tmp_path, "book")
    (tmp_path / "edited").write_bytes(b"mine")
    (tmp_path / "own").write_bytes(b"mine")
    publish({"index.html": b"2"}, tmp_path, "book")
    assert contents(tmp_path) == {"index.html": b"2", "edited": b"mine", "own": b"mine"}


@pytest.mark.parametrize("name", ["own", "own/inside"])
def test_nothing_is_written_if_a_file_is_in_the_way(name, tmp_path):
    (tmp_path / "own").write_bytes(b"mine")
    with pytest.raises(ValueError, match="in the way"):
        publish({"first": b"1", name: b"1"}, tmp_path, "book")
    assert contents(tmp_path) == {"own": b"mine"}


def test_the_slides_do_not_overwrite_the_book(tmp_path):
    publish({"index.html": b"book"}, tmp_path, "book")
    with pytest.raises(ValueError, match="in the way"):
        publish({"index.html": b"slides"}, tmp_path, "slides")
