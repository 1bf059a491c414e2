"""The book, the players and the folders that they are built in, short of a browser."""

import subprocess
import sys
from copy import deepcopy

import pytest
from bs4 import BeautifulSoup

import tokcourse as tc
from tests.support.lessons import NOTEBOOKS
from tests.support.slide_cells import code, lesson, prose
from tests.support.solved_run import exercise_of
from tokcourse.exercises import catalog
from tokcourse.explore.panels import RUN_ME
from tokcourse.teaching.book import adapt, anchor, with_book_anchors
from tokcourse.teaching.outputs import add_players
from tokcourse.teaching.publishing import publish
from tokcourse.text import corpora


def words(html):
    return " ".join(BeautifulSoup(html, "html.parser").get_text().split())


@pytest.mark.parametrize(
    "arguments",
    [
        {},
        {"corpus": '"$x$" <b> & ספר', "symbols": "bytes", "split": "gpt2", "step": 3},
        {"view": "side_by_side", "end_of_word": "##", "against": {"end_of_word": None}},
        {"view": "segmenter", "word": "slower", "num_merges": 8},
        {"corpus": {" new": 2, " renew": 2, "set": 1}, "word": " newt"},
        {"corpus": "今天天气很好，我们去公园吧。他不在家。", "word": "天气"},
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


@pytest.mark.parametrize("number", NOTEBOOKS)
def test_in_the_book_an_exercise_has_hints_and_an_answer_in_place_of_the_checker(number):
    notebook = deepcopy(NOTEBOOKS[number])
    adapt(notebook)
    for before, after in zip(NOTEBOOKS[number].cells, notebook.cells, strict=True):
        if found := exercise_of(before):
            text = words(after.outputs[0].data["text/html"])
            assert "tc.check" not in after.source and "Waiting for" not in text
            assert "Hint 1" in text and catalog.find(found[0]).title in text


@pytest.mark.parametrize(
    ("explorer", "said"),
    [(tc.explore.splitting, "is a still picture"), (tc.explore.merges, "steps through")],
)
def test_the_book_says_above_an_explorer_what_it_can_do_there(explorer, said):
    notebook = lesson(prose("Type."), code("f()", explorer().snapshot().source))
    adapt(notebook)
    text = words(notebook.cells[1].outputs[0].data["text/html"])
    assert text.startswith(f"In this book the explorer {said}") and RUN_ME not in text


def test_links_to_sections_are_understood_in_either_spelling():
    assert anchor("A second corpus, and a hole") == "a-second-corpus-and-a-hole"
    links = "[a](04_x.ipynb#Why,-then?) [b](glossary.md#byte-pair) [c](https://e.org/x.md#Up)"
    assert with_book_anchors(links) == links.replace("Why,-then?", "why-then")


@pytest.mark.parametrize(
    ("command", "extra"), [("book", "teach"), ("slides", "teach"), ("site", "site")]
)
def test_without_the_extra_the_message_says_what_to_install(command, extra, tmp_path):
    lacking = ["markdown_it", "sphinx-mathjax-offline", "jupyterlite_pyodide_kernel"]
    code = f"import sys; sys.modules.update(dict.fromkeys({lacking})); import tokcourse.cli as c"
    line = [sys.executable, "-c", f"{code}; c.main()", command, "--out", tmp_path / "out"]
    done = subprocess.run(line, capture_output=True, encoding="utf-8")
    assert done.returncode == 1 and done.stderr.endswith(f'-m pip install ".[{extra}]"\n')
    assert "Traceback" not in done.stderr and not (tmp_path / "out").exists()


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("[!.]*") if path.is_file()}


def test_a_rebuild_keeps_what_was_edited_or_is_not_ours_and_nothing_else(tmp_path):
    publish(dict.fromkeys(["index.html", "gone", "edited", "gone-edited"], b"1"), tmp_path, "book")
    mine = {name: name.encode() for name in ["edited", "gone-edited", "own", "in-the-way"]}
    for name, content in mine.items():
        (tmp_path / name).write_bytes(content)
    built = dict.fromkeys(["index.html", "edited", "in-the-way"], b"2")
    for _ in range(2):
        publish(built, tmp_path, "book")
        assert contents(tmp_path) == built | {"own": b"own"}
        kept = sorted(contents(tmp_path / "old_copies").values())
        assert kept == [b"edited", b"gone-edited", b"in-the-way"]


def test_nothing_is_written_if_a_file_stands_where_a_folder_must(tmp_path):
    (tmp_path / "own").write_bytes(b"mine")
    with pytest.raises(OSError, match="own is a file, not a folder"):
        publish({"first": b"1", "own/inside": b"1"}, tmp_path, "book")
    assert [path.name for path in tmp_path.iterdir()] == ["own"]


def test_slides_built_over_the_book_keep_its_front_page(tmp_path):
    publish({"index.html": b"book"}, tmp_path, "book")
    publish({"index.html": b"slides"}, tmp_path, "slides")
    assert list(contents(tmp_path / "old_copies").values()) == [b"book"]
