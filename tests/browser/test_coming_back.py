"""The second day, and other ways in: a real server, stopped and started again."""

import nbformat
import pytest
from playwright.sync_api import expect

from tests.support.hub_setup import enable_as_on_a_hub
from tests.support.lessons import NOTEBOOKS
from tests.support.slide_cells import prose
from tests.support.solved_run import exercise_of
from tokcourse.files import LESSONS
from tokcourse.jupyter.catching_up import BUTTON
from tokcourse.jupyter.server import WIDGET_VIEW
from tools.lab_driver import serve_folder, start_lab

pytestmark = pytest.mark.browser

LESSON = "03_vocabulary_and_unk.ipynb"
CELLS = NOTEBOOKS["03"].cells
EXPLORER = next(i for i, cell in enumerate(CELLS) if "tc.explore." in cell.source)
EXERCISE = next(
    i for i, cell in enumerate(CELLS) if (exercise_of(cell) or [""])[0] == "03-unk-rate"
)
EARLIER = max(i for i, cell in enumerate(CELLS[:EXERCISE]) if exercise_of(cell))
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


def type_into(notebook, index, source):
    notebook.cell(index).locator(".cm-content").click()
    notebook.page.keyboard.press("Control+A")
    notebook.page.keyboard.insert_text(source)


def run_too_early(notebook):
    type_into(notebook, EXERCISE, f'{ANSWER}\ntc.check("03-unk-rate", unk_rate)')
    notebook.page.keyboard.press("Shift+Enter")
    exercise = notebook.cell(EXERCISE)
    expect(exercise).to_contain_text("Run the cells above first.")
    expect(exercise).to_contain_text("NameError: name 'tc' is not defined")
    return exercise.get_by_role("button", name=BUTTON)


def go_on(notebook):
    """Find the explorer's picture, run an exercise too early, and catch up with one click."""
    expect(notebook.cell(EXPLORER)).to_contain_text("This is a still picture")
    expect(notebook.page.get_by_text("Error displaying widget")).to_have_count(0)
    run_too_early(notebook).click()
    expect(notebook.cell(EXERCISE)).to_contain_text("Solved.")


def restart_kernel(notebook):
    page = notebook.page
    page.get_by_role("menuitem", name="Kernel", exact=True).click()
    page.locator(".lm-Menu [data-command='kernelmenu:restart']").click()
    with page.expect_response(lambda response: "/restart" in response.url):
        page.locator(".jp-Dialog .jp-mod-accept").click()
    notebook.wait_until_idle()


def test_run_save_restart_reopen_and_go_on(folder):
    command = ["-m", "tokcourse", "lab", str(folder), "--"]
    with serve_folder(folder, *command) as lab:
        first = lab.visit()
        expect(first.page.locator(".lm-DockPanel .lm-mod-current")).to_have_text(
            "00_start_here.ipynb"
        )
        first.page.locator(".jp-DirListing-item", has_text=LESSON).dblclick()
        first.page.wait_for_function(f"jupyterapp.shell.currentWidget.title.label === {LESSON!r}")
        run_and_save(first, folder / LESSON)
    with serve_folder(folder, *command) as lab:
        second = lab.visit()
        second.page.wait_for_function(f"jupyterapp.shell.currentWidget.title.label === {LESSON!r}")
        second.wait_until_idle()
        go_on(second)
        assert "03-unk-rate" in (folder / ".tokcourse/progress.json").read_text(encoding="utf-8")

        restart_kernel(second)
        type_into(second, EARLIER, "def half_done(words)")
        run_too_early(second).click()
        exercise = second.cell(EXERCISE)
        expect(exercise).to_contain_text("SyntaxError in cell [")
        expect(exercise).to_contain_text("which begins def half_done(words)")
        exercise.get_by_role("link", name="cell [").click()
        expect(second.page.locator(".cm-line", has_text="half_done")).to_be_in_viewport()
        type_into(second, EARLIER, CELLS[EARLIER].source)
        second.cell(EXERCISE).get_by_role("button", name=BUTTON).click()
        expect(second.cell(EXERCISE)).not_to_contain_text("SyntaxError")
        expect(second.cell(EXERCISE)).to_contain_text("Solved.")


def test_one_lesson_by_itself_in_notebook_7_with_the_extension_enabled(folder):
    enable_as_on_a_hub(folder.with_name("JUPYTER_CONFIG_DIR"))
    (folder / LESSON).write_bytes((LESSONS / LESSON).read_bytes())
    with serve_folder(folder, "-m", "notebook") as lab:
        run_and_save(lab.visit(f"notebooks/{LESSON}"), folder / LESSON)
    with serve_folder(folder, "-m", "notebook") as lab:
        go_on(lab.visit(f"notebooks/{LESSON}"))


def test_a_deck_that_is_not_the_courses_is_left_alone():
    with start_lab() as lab:
        lab.save("other.ipynb", [prose("# Mine", "slide"), prose("More", "-")])
        notebook = lab.open("other.ipynb")
        notebook.present()
        model = "jupyterapp.shell.currentWidget.model.toJSON()"
        assert notebook.page.evaluate(f"{model}.cells[1].metadata.slideshow.slide_type") == "-"
        expect(notebook.page.locator(".jp-Deck h1")).not_to_have_css("font-weight", "700")
