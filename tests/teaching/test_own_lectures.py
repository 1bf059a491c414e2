"""An instructor's copies of the lectures: in their folder, through an upgrade, and as decks."""

import functools
import os

import nbformat
import pytest

from tests.support.slide_cells import code, prose, saved
from tokcourse import cli
from tokcourse.cli import learning, teaching
from tokcourse.workspace import copying
from tokcourse.workspace.copying import copy_lessons
from tokcourse.workspace.telling import KEPT, UPDATED

LESSON, LECTURE = "04_bpe.ipynb", "lectures/04_bpe.ipynb"


def lecture(title="# Stock", last="## Last"):
    cells = [prose(title, "slide"), code("f()", "A"), prose(last, "slide")]
    for number, cell in enumerate(cells):
        cell.id = f"cell{number}"
    return cells


@pytest.fixture
def source(tmp_path):
    folder = tmp_path / "notebooks"
    (folder / "lectures").mkdir(parents=True)
    for name in [LESSON, "05_wordpiece.ipynb", "project.ipynb"]:
        saved(folder / name, prose("# Lesson"))
    for name in [LECTURE, "lectures/05_wordpiece.ipynb"]:
        saved(folder / name, *lecture())
    return folder


@pytest.fixture
def mine(source, tmp_path):
    copy_lessons(tmp_path / "mine", source)
    return tmp_path / "mine"


@pytest.fixture
def run(source, mine, monkeypatch, capsys):
    """The command, in the instructor's folder, with the small course in place of the real one."""
    monkeypatch.chdir(mine)
    monkeypatch.setenv("TOKCOURSE_HOME", str(mine))
    for module, function, where in [
        (learning, copy_lessons, source),
        (teaching, copying.lectures_for, source / "lectures"),
    ]:
        monkeypatch.setattr(module, function.__name__, functools.partial(function, source=where))
    monkeypatch.setattr(learning, "originals", lambda: copying.originals(source))
    monkeypatch.setattr(learning, "handed_out", lambda: copying.handed_out(source))
    monkeypatch.setattr(teaching, "LECTURES", source / "lectures")

    def run(command):
        cli.main(command.split())
        return capsys.readouterr().out

    return run


def page(mine, name):
    return (mine / "slides" / f"{name}.html").read_text(encoding="utf-8")


def test_saving_a_lecture_does_not_make_it_the_lesson_that_you_were_on(source, mine):
    saved(mine / "05_wordpiece.ipynb", prose("Mine"))
    saved(mine / LECTURE, *lecture("# Mine"))
    assert copy_lessons(mine, source).last_lesson == "05_wordpiece.ipynb"


@pytest.mark.parametrize(
    ("asked", "blanked", "spared"),
    [
        ("04", LESSON, LECTURE),
        ("lectures/4", LECTURE, LESSON),
        (LECTURE, LECTURE, LESSON),
        ("project", "project.ipynb", LESSON),
    ],
)
def test_refresh_tells_a_lesson_from_its_lecture(run, source, mine, asked, blanked, spared):
    contents = {name: saved(mine / name, prose(name)).read_bytes() for name in (blanked, spared)}
    said = run(f"refresh {asked} --blank")
    assert (mine / blanked).read_bytes() == (source / blanked).read_bytes()
    assert (mine / spared).read_bytes() == contents[spared]
    [kept] = (mine / "old_copies").rglob("*.ipynb")
    assert kept.read_bytes() == contents[blanked]
    assert f"is kept as {kept}" in said


def test_skipping_a_slide_or_hiding_code_is_an_edit_that_survives_an_upgrade(source, mine):
    cells = lecture()
    cells[1].metadata.jupyter["source_hidden"] = True
    cells[2].metadata.slideshow["slide_type"] = "skip"
    saved(mine / LECTURE, *cells)
    saved(source / LECTURE, *lecture("# Newer"))
    assert copy_lessons(mine, source).outcomes == {LECTURE: KEPT}
    copy_lessons(mine, source, refresh=None)
    title, hidden, skipped = nbformat.read(mine / LECTURE, 4).cells
    assert title.source == "# Newer" and hidden.metadata.jupyter.source_hidden
    assert skipped.metadata.slideshow.slide_type == "skip"


def test_a_lecture_that_was_only_run_is_updated(source, mine):
    cells = lecture()
    cells[1].execution_count = 9
    saved(mine / LECTURE, *cells)
    saved(source / LECTURE, *lecture("# Newer"))
    assert copy_lessons(mine, source).outcomes == {LECTURE: UPDATED}


def test_an_edit_that_clashes_is_quoted_off_the_slides(run, source, mine):
    saved(mine / LECTURE, *lecture(last="## Mine"))
    saved(source / LECTURE, *lecture(last="## Newer"))
    run("refresh")
    run("slides")
    assert "## Mine" in (mine / LECTURE).read_text(encoding="utf-8")
    assert "Newer" in page(mine, "04_bpe") and "Mine" not in page(mine, "04_bpe")


def test_slides_builds_edited_copies_and_says_which(run, source, mine):
    saved(mine / LECTURE, *lecture("# Mine"))
    saved(mine / "lectures/extra.ipynb", *lecture("# Extra"))
    saved(source / "lectures/05_wordpiece.ipynb", *lecture("# Newer"))  # their copy is untouched
    said = run("slides")
    assert "course's own lectures: 05\n" in said and f"your notebook: {mine / LECTURE}" in said
    assert "Mine" in page(mine, "04_bpe") and "Newer" in page(mine, "05_wordpiece")
    built = sorted(path.stem for path in mine.glob("slides/*.html"))
    assert built == ["04_bpe", "05_wordpiece", "extra", "index"]


def test_beside_a_folder_of_another_name_it_says_why_and_can_be_told(run, mine, monkeypatch):
    saved(mine / LECTURE, *lecture("# Mine"))
    monkeypatch.delenv("TOKCOURSE_HOME")
    monkeypatch.chdir(mine.parent)
    said = run("slides 04")
    assert f"no saved copy in {mine.parent / 'lectures'}" in said and "--folder" in said
    run("slides 04 --folder mine")
    assert "Mine" in page(mine.parent, "04_bpe")
    with pytest.raises(SystemExit, match="mien has no lectures/"):
        run("slides 04 --folder mien")


@pytest.mark.parametrize("name", ["4", LECTURE])
def test_building_one_deck_keeps_the_others(run, mine, name):
    run("slides")
    saved(mine / LECTURE, *lecture("# Mine & yours"))
    assert "course's own" not in run(f"slides {name}")
    assert "Mine" in page(mine, "04_bpe") and "Stock" in page(mine, "05_wordpiece")
    assert ">Mine &amp; yours</a> <small>2 slides" in page(mine, "index")
    assert 'href="05_wordpiece.html">Stock' in page(mine, "index")


def test_an_edited_deck_stays_listed_and_is_kept_when_it_is_rebuilt(run, mine):
    run("slides")
    edited = page(mine, "05_wordpiece").replace("Stock", "By hand")
    (mine / "slides/05_wordpiece.html").write_text(edited, encoding="utf-8")
    saved(mine / LECTURE, *lecture("# Mine"))
    run("slides 04")
    assert page(mine, "05_wordpiece") == edited and "By hand" in page(mine, "index")
    said = run("slides")
    [kept] = mine.glob("slides/old_copies/*")
    assert kept.read_text(encoding="utf-8") == edited and str(kept) in said


def test_slides_goes_on_after_a_failed_write(run, mine, monkeypatch):
    def full(file):
        raise OSError(28, "No space left on device")

    run("slides 05")
    before = {path: path.read_bytes() for path in mine.glob("slides/*.*")}
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="No space left"):
        patch.setattr(os, "fsync", full)
        run("slides")
    assert {path: path.read_bytes() for path in mine.glob("slides/*.*")} == before
    (mine / "slides/04_bpe.html").write_bytes(b"<!doctype ht")  # as another program might leave it
    run("slides")
    assert "Stock" in page(mine, "04_bpe")


@pytest.mark.parametrize(
    ("names", "message"),
    [
        (f"{LESSON} {LECTURE}", "Two pages would be called 04_bpe.html"),
        ("40", "no notebook called 40"),
        ("lectures", "no notebook called lectures"),
        ("", "04_bpe.ipynb is not a notebook, or it is damaged"),
    ],
)
def test_a_refusal_writes_nothing(run, mine, names, message):
    (mine / LECTURE).write_bytes(b'{"cells": [')
    with pytest.raises(SystemExit, match=message):
        run(f"slides {names}")
    assert not (mine / "slides").exists()
