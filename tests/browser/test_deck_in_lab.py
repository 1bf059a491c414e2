"""Lesson 04, presented in a real JupyterLab by jupyterlab-deck."""

import pytest
from playwright.sync_api import expect

from tests.support.lessons import NOTEBOOKS
from tests.support.mouse import button, click
from tests.support.offline import watch
from tokcourse.files import LESSONS
from tokcourse.teaching.outline import outline
from tools.check_slides import HEIGHT, WIDTH, walk_live
from tools.lab_driver import start_lab

pytestmark = pytest.mark.browser
LESSON = LESSONS / "04_bpe_by_hand.ipynb"
TITLE = "cell => JSON.parse(getComputedStyle(cell, '::before').content)"


@pytest.fixture(scope="module")
def notebook():
    with start_lab([LESSON]) as lab:
        notebook = lab.open(LESSON.name, size=(WIDTH, HEIGHT))
        notebook.problems = watch(notebook.page, lab.url)
        notebook.run_all()
        yield notebook


def go_to(notebook, opening):
    """The cell that starts so, made the deck's present step."""
    cells = NOTEBOOKS["04"].cells
    index = next(i for i, cell in enumerate(cells) if cell.source.startswith(opening))
    notebook.present()
    notebook.page.evaluate(f"jupyterapp.shell.currentWidget.content.activeCellIndex = {index}")
    return notebook.page.locator(f"[data-jpf-cell-id='{cells[index].id}']")


def test_the_space_bar_passes_the_same_slides_as_the_outline_has(notebook):
    first = notebook.page.locator(".jp-deck-mod-onscreen").first
    titles = [first.evaluate(TITLE) for _ in walk_live(notebook)]
    assert titles == [slide.title for slide in outline(NOTEBOOKS["04"])]
    assert [problem for problem in notebook.problems if "outside" in problem] == []


def test_only_the_chosen_paragraphs_show_until_the_deck_is_stopped(notebook):
    cell = go_to(notebook, "It counted.")
    expect(cell.locator("p", has_text="Suppose that")).to_be_visible()
    expect(cell.locator("p", has_text="It counted.")).to_be_hidden()
    notebook.command("deck:stop")
    expect(cell.locator("p", has_text="It counted.")).to_be_visible()


def test_an_output_can_wait_for_the_next_step(notebook):
    go_to(notebook, "In code, the segmenter")
    cell = notebook.page.locator(".jp-CodeCell.jp-deck-mod-onscreen")
    expect(cell.locator(".jp-InputArea-editor")).to_be_visible()
    expect(cell.locator("table")).to_be_hidden()
    notebook.page.keyboard.press("Space")
    expect(cell.locator("table")).to_be_visible()


def test_a_tall_slide_scrolls_to_its_next_step(notebook):
    tables = go_to(notebook, "show.steps(steps, first=1")
    expect(tables.get_by_text("Merge 1:")).to_be_in_viewport()
    notebook.page.keyboard.press("Space")
    expect(notebook.page.locator("p", has_text="Copy the corpus after")).to_be_in_viewport()


def test_the_explorer_is_live_on_its_slide(notebook):
    cell = go_to(notebook, "tc.explore.merges(low, num_merges=8)")
    expect(cell.locator(".jp-InputArea")).to_be_hidden()
    expect(cell.locator(".tok-output")).to_contain_text("Merge 1 of 8")
    click(button(cell, "Back"))
    expect(cell.locator(".tok-output")).to_contain_text("The start.")
    click(button(cell, "Play"))
    expect(cell.locator(".tok-output")).to_contain_text("Merge 8 of 8")
    click(button(cell, "Your turn"))
    expect(cell.locator(".tok-output")).to_contain_text("Which pair")
    click(button(cell, "Steps"))
    expect(cell.locator(".tok-output")).to_contain_text("Merge 8 of 8")
    cell.get_by_role("slider").press("Home")
    click(button(cell, "Next"))
    expect(cell.locator(".tok-output")).to_contain_text("Merge 1 of 8")
    click(button(cell, "Next"))
    expect(cell.locator(".tok-output")).to_contain_text("Merge 2 of 8")
    expect(cell.get_by_text("Merge 2 of 8")).to_be_in_viewport()
    click(cell.locator(".noUi-base"))  # its middle, which the slider must find though zoomed
    expect(cell.locator(".tok-output")).to_contain_text("Merge 4 of 8")
