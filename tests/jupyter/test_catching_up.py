"""The advice to catch up, and a lesson in a kernel that `tokcourse lab` did not start."""

import sys

import nbformat
import pytest
from IPython.core.interactiveshell import InteractiveShell
from nbclient import NotebookClient

import tokcourse as tc
from tests.support.lessons import NOTEBOOKS, cells
from tests.support.solved_run import exercise_of
from tokcourse.files import LESSONS
from tokcourse.jupyter.catching_up import cells_below_import

LESSON = {
    "title": "title = 'A lesson'",
    "imports": "import tokcourse as tc",
    "earlier": "def count_pairs(words):\n    return len(words)",
    "later": "tc.BPE, count_pairs([])",
    "last": "text = [count for count in range(3)]",
}
RUN_ABOVE = "Run the cells above first."


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a cell of LESSON, perhaps edited, and gives the name of its error and the advice."""
    notebook = nbformat.v4.new_notebook()
    notebook.cells = [nbformat.v4.new_code_cell(code, id=name) for name, code in LESSON.items()]
    nbformat.write(notebook, tmp_path / "renamed.ipynb")
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "renamed.ipynb"))
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # a shell replaces it
    monkeypatch.setattr(sys, "ps1", "", raising=False)  # and sets this, the sign of a prompt
    shown = []
    monkeypatch.setattr("IPython.display.display", shown.append)
    shell = InteractiveShell()
    shell.extension_manager.load_extension("tokcourse.jupyter.catching_up")

    def run(cell, source=None):
        shown.clear()
        result = shell.run_cell(source or LESSON[cell], store_history=True, cell_id=cell)
        error = result.error_before_exec or result.error_in_exec
        return type(error).__name__ if error else None, "".join(map(repr, shown))

    return run


def test_a_cell_that_is_run_too_early_keeps_its_error_and_gets_advice(run):
    for _ in range(2):
        error, advice = run("later")
        assert error == "NameError" and advice.startswith(RUN_ABOVE)
    assert [run(cell) for cell in LESSON] == [(None, "")] * len(LESSON)


@pytest.mark.parametrize("slip", ["count + 1", "text", "regex.findall(pattern, text)"])
def test_a_slip_in_a_lesson_that_is_under_way_gets_no_advice(run, slip):
    run("imports")
    assert run("earlier", slip) == run("scratch", slip) == run("later") == ("NameError", "")


def test_no_advice_where_nothing_is_known_to_be_above(run, tmp_path):
    assert run("title", "tc") == run("imports", "tc") == run("unsaved", "tc") == ("NameError", "")
    assert run("later", "1 / 0") == ("ZeroDivisionError", "")
    (tmp_path / "renamed.ipynb").unlink()
    assert run("later") == ("NameError", "")


@pytest.mark.parametrize(
    ("broken", "source", "error"),
    [
        ("earlier", "def count_pairs(words)\n    return 0", "SyntaxError"),
        ("earlier", "count_pairs = slip", "NameError"),
        ("imports", "import tokcoarse as tc", "ModuleNotFoundError"),
        ("title", "tc", "NameError"),
    ],
)
def test_catching_up_says_where_it_stopped(run, broken, source, error):
    run("later")
    above = list(LESSON).index(broken)
    for cell in list(LESSON)[:above]:
        run(cell)
    assert run(broken, source) == (error, "")
    own_error, advice = run("later")
    assert own_error == "NameError" and advice.startswith(f"{error} in cell [{above + 2}].")
    assert source.splitlines()[0] in advice and RUN_ABOVE not in advice
    assert [run(cell) for cell in LESSON] == [(None, "")] * len(LESSON)
    run(broken, source)  # no longer on the way to anywhere
    assert run("later") == (None, "")


def test_every_exercise_of_every_lesson_can_get_the_advice():
    for number in NOTEBOOKS:
        [path] = LESSONS.glob(f"{number}_*.ipynb")
        exercises = {cell.id for cell in cells(number, "code") if exercise_of(cell)}
        assert exercises and exercises <= set(cells_below_import(str(path)))


@pytest.mark.parametrize("content", [b"", b"\xff", b"[]", b"{}", b'{"cells": []}', b"x = 1"])
def test_a_file_that_is_no_lesson_has_no_such_cells(tmp_path, content):
    (tmp_path / "other").write_bytes(content)
    assert cells_below_import(str(tmp_path / "other")) == cells_below_import(str(tmp_path)) == []


def test_the_checker_shows_the_real_error_for_a_name_that_the_lesson_sets_further_up():
    feedback = tc.check("09-pair-changes", eval("lambda *given: merge_ids(*given)", {}))
    assert not feedback and "NameError" in repr(feedback) and "merge_ids" in repr(feedback)


def test_a_lesson_runs_by_itself_and_records_progress_beside_it(tmp_path, monkeypatch):
    """As in VS Code: an empty directory, and none of the command's settings."""
    monkeypatch.delenv("TOKCOURSE_HOME")
    answer = 'tc.check("00-decode", lambda ids, vocab: " ".join(vocab[i] for i in ids))'
    sources = [*(cell.source for cell in cells("00", "code")), answer]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    NotebookClient(notebook).execute(cwd=tmp_path)
    assert "Solved" in notebook.cells[-1].outputs[-1].data["text/plain"]
    assert "00-decode" in (tmp_path / ".tokcourse/progress.json").read_text(encoding="utf-8")
