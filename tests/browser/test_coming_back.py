"""The second day, and other ways in: a real server, stopped and started again."""

import nbformat
import pytest
from playwright.sync_api import expect

from tests.support.lessons import NOTEBOOKS
from tests.support.solved_run import exercise_of
from tokcourse.files import LESSONS
from tokcourse.jupyter.catching_up import BUTTON
from tokcourse.jupyter.pictures import WIDGET_VIEW
from tools.lab_driver import serve_folder

pytestmark = pytest.mark.browser

LESSON = "03_vocabulary_and_unk.ipynb"
CELLS = NOTEBOOKS["03"].cells
EXPLORER = next(i for i, cell in enumerate(CELLS) if "tc.explore." in cell.source)
EXERCISE = next(
    i for i, cell in enumerate(CELLS) if (exercise_of(cell) or [""])[0] == "03-unk-rate"
)
ANSWER = "unk_rate = lambda tokens, vocab: sum(t not in vocab for t in tokens) / (len(tokens) or 1)"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "mine").mkdir()
    return tmp_path / "mine"


def run_and_save(notebook, path):
    notebook.run_all()
    notebook.explorer(EXPLORER)
    notebook.command("docmanager:save")
    assert WIDGET_VIEW in nbformat.read(path, 4).cells[EXPLORER].outputs[-1].data


def go_on(notebook):
    """Find the explorer's picture, run an exercise too early, and catch up with one click."""
    page = notebook.page
    expect(notebook.cell(EXPLORER)).to_contain_text("This is a still picture")
    expect(page.get_by_text("Error displaying widget")).to_have_count(0)
    exercise = notebook.cell(EXERCISE)
    exercise.locator(".cm-content").click()
    page.keyboard.press("Control+A")
    page.keyboard.insert_text(f'{ANSWER}\ntc.check("03-unk-rate", unk_rate)')
    page.keyboard.press("Shift+Enter")
    expect(exercise).to_contain_text("The cells above haven't been run yet.")
    exercise.get_by_role("button", name=BUTTON).click()
    expect(notebook.cell(EXERCISE)).to_contain_text("Solved.")


def test_run_save_restart_reopen_and_go_on(folder):
    command = ["tokcourse", "lab", str(folder), "--"]
    with serve_folder(folder, *command) as lab:
        first = lab.visit()
        expect(first.page.locator(".lm-DockPanel .lm-mod-current")).to_have_text(
            "00_start_here.ipynb"
        )
        first.run_all()  # by now the question about news would have come
        expect(first.page.get_by_text("Jupyter news")).to_have_count(0)
        first.page.locator(".jp-DirListing-item", has_text=LESSON).dblclick()
        first.page.wait_for_function(f"jupyterapp.shell.currentWidget.title.label === {LESSON!r}")
        run_and_save(first, folder / LESSON)
    with serve_folder(folder, *command) as lab:
        second = lab.visit()
        second.page.wait_for_function(f"jupyterapp.shell.currentWidget.title.label === {LESSON!r}")
        second.wait_until_idle()
        go_on(second)
    assert "03-unk-rate" in (folder / ".tokcourse/progress.json").read_text(encoding="utf-8")


def test_one_lesson_by_itself_in_notebook_7(folder):
    (folder / LESSON).write_bytes((LESSONS / LESSON).read_bytes())
    with serve_folder(folder, "notebook") as lab:
        run_and_save(lab.visit(f"notebooks/{LESSON}"), folder / LESSON)
    with serve_folder(folder, "notebook") as lab:
        go_on(lab.visit(f"notebooks/{LESSON}"))
