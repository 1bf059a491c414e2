"""What a class gets with `TOKCOURSE_SOLUTIONS=off`, and a course with a lesson taken out."""

import json
import shutil
import subprocess
import sys

import nbformat
import pytest

import tokcourse as tc
from tests.support.exercises import every_exercise
from tests.support.lessons import is_ours
from tokcourse import exercises
from tokcourse.cli import main
from tokcourse.exercises import catalog
from tokcourse.exercises.definitions import Coding
from tokcourse.exercises.feedback import solution_source
from tokcourse.files import LESSONS
from tokcourse.teaching.book import adapt
from tokcourse.workspace.copying import copy_lessons, handed_out, note_editions

NAME = "04_bpe_by_hand.ipynb"
SOLUTIONS = [solution_source(e) for e in every_exercise().values() if isinstance(e, Coding)]


@pytest.fixture
def off(monkeypatch):
    monkeypatch.setenv("TOKCOURSE_SOLUTIONS", "off")


def solutions_in(content):
    """Those that a notebook's cells or outputs write out, from the line after the `def`."""
    text = json.dumps(nbformat.reads(content, 4), ensure_ascii=False)
    bodies = (json.dumps(code.partition("\n")[2], ensure_ascii=False)[1:-1] for code in SOLUTIONS)
    return [body for body in bodies if body in text]


def test_no_file_that_is_handed_out_holds_a_solution(monkeypatch):
    with_them = handed_out()
    assert len(solutions_in(with_them[NAME])) >= 4
    monkeypatch.setenv("TOKCOURSE_SOLUTIONS", "off")
    files = handed_out()
    assert list(files) == [name for name in with_them if not name.startswith("lectures/")]
    for name in (name for name in files if name.endswith(".ipynb")):
        assert not solutions_in(files[name]), name
        before, after = (nbformat.reads(f[name], 4).cells for f in (with_them, files))
        for old, new in zip(before, after, strict=True):
            assert "\n" not in new.source if is_ours(old) else new == old


def test_the_book_has_hints_and_no_answers(off):
    notebook = nbformat.read(LESSONS / NAME, 4)
    adapt(notebook)
    page = nbformat.writes(notebook)
    assert "Hint 1" in page and "An answer" not in page and "tc.ours" not in page
    assert not solutions_in(page)


def test_a_lesson_runs_and_shows_what_it_did_with_solutions(off, capsys):
    cells = nbformat.reads(handed_out()[NAME], 4).cells
    cells = cells[: max(i for i, cell in enumerate(cells) if is_ours(cell)) + 1]
    names = {}
    for cell in (cell for cell in cells if cell.cell_type == "code"):
        exec(cell.source, names)
        said = capsys.readouterr().out
        assert not is_ours(cell) or said.strip() == cell.outputs[0].data["text/plain"]
    assert names["learn"]({("a", "b"): 1}, 1) == [("a", "b")]
    assert "That is our version" in repr(tc.check("04-learn", names["learn"]))
    exec("def count_pairs(corpus): return {}", names)
    assert names["learn"]({("a", "b"): 1}, 1) == []
    tc.ours("04-learn", names)
    assert "lack of a working count_pairs" in capsys.readouterr().out
    exec(solution_source(catalog.find("04-count-pairs")), names)
    assert tc.ours("04-count-pairs", names) is names["count_pairs"]
    assert "works, and kept it" in capsys.readouterr().out


@pytest.mark.parametrize("refresh", [(), None])
def test_switching_either_way_carries_the_work(tmp_path, monkeypatch, refresh):
    copy_lessons(tmp_path)
    notebook = nbformat.read(tmp_path / NAME, 4)
    answer = next(cell for cell in notebook.cells if 'tc.check("04-learn"' in cell.source)
    answer.source = "# mine\n" + answer.source
    nbformat.write(notebook, tmp_path / NAME)
    (tmp_path / "lectures" / NAME).write_bytes(b"my lecture")
    for setting in ("off", "on"):
        monkeypatch.setenv("TOKCOURSE_SOLUTIONS", setting)
        assert copy_lessons(tmp_path, refresh=refresh).outcomes[NAME].endswith("with 1 answer")
        got, given = nbformat.read(tmp_path / NAME, 4), nbformat.reads(handed_out()[NAME], 4)
        pairs = zip(got.cells, given.cells, strict=True)
        assert [mine.source for mine, ours in pairs if mine != ours] == [answer.source]
        assert (len([*tmp_path.glob("lectures/*")]) == 1) == (setting == "off")
        assert (tmp_path / "lectures" / NAME).read_bytes() == b"my lecture"
        assert copy_lessons(tmp_path, refresh=refresh)[:2] == ({}, [])


def test_editions_can_be_noted_with_no_lesson_written(tmp_path):
    files = handed_out()
    note_editions(tmp_path / "noted", files)
    copy_lessons(tmp_path / "copied")
    assert [path.name for path in (tmp_path / "noted").iterdir()] == [".tokcourse"]
    for record, key in [("lessons", "copied"), ("editions", "editions")]:
        paths = (tmp_path / name / f".tokcourse/{record}.json" for name in ("noted", "copied"))
        noted, copied = (json.loads(path.read_bytes())[key] for path in paths)
        assert noted == copied


@pytest.mark.parametrize(
    "back", [["refresh", "00", "--folder", "."], ["lab", "00", "--copy-only"]], ids=lambda c: c[0]
)
def test_a_removed_lesson_stays_away_until_it_is_named(tmp_path, monkeypatch, capsys, back):
    monkeypatch.setenv("TOKCOURSE_HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    first = tmp_path / copy_lessons(tmp_path).last_lesson
    first.unlink()
    main(["lab", "--copy-only"])
    main(["refresh"])
    assert not first.exists() and f"--folder {tmp_path} 00" in capsys.readouterr().out
    assert copy_lessons(tmp_path).last_lesson.startswith("01")
    main(back)
    assert first.read_bytes() == (LESSONS / first.name).read_bytes()


def test_a_lesson_taken_out_of_the_course_breaks_nothing(tmp_path, monkeypatch):
    warm_up = next(e for e in every_exercise().values() if e.recalls)
    source = tmp_path / "notebooks"
    shutil.copytree(LESSONS, source, ignore=shutil.ignore_patterns(f"{warm_up.recalls}_*"))
    monkeypatch.setattr(catalog, "LESSONS", source)
    monkeypatch.setattr(catalog, "outline", catalog.outline.__wrapped__)
    numbers = [line[:2] for line in repr(exercises.progress(tmp_path)).splitlines()]
    assert warm_up.id[:2] in numbers and warm_up.recalls not in numbers
    assert "Not yet" in repr(tc.check(warm_up.id, lambda *arguments: "wrong"))


def test_importing_loads_neither_the_checker_nor_numpy():
    code = "import sys, tokcourse.workspace.copying; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "tokcourse.exercises"} & set(loaded)
