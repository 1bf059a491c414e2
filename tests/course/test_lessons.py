"""Guards on how the lessons are saved. nbval itself runs them and compares their outputs."""

import re
from copy import deepcopy

import nbformat
import pytest

from tests.support import hub_files, solved_run
from tests.support.exercises import every_exercise
from tests.support.lessons import LECTURES, NEED_THE_HUB, NOTEBOOKS, cells, output_text
from tokcourse.exercises.feedback import solution_source
from tokcourse.files import LESSONS
from tools.refresh_lessons import tidy

each_lesson = pytest.mark.parametrize("number", NOTEBOOKS)
EVERY = NOTEBOOKS | {f"lecture {number}": notebook for number, notebook in LECTURES.items()}
each_notebook = pytest.mark.parametrize("name", EVERY)
SKIPS = re.compile(r"nbval.(skip|ignore.output|raises.exception)|raises-exception|test_?val", re.I)
# A number of two digits or more, or with decimals, that isn't a lesson's.
NUMBER = re.compile(
    r"(?<![\w.+-])(?<![Ll]esson )(?<![Ll]ecture )(\d[\d,]*\.\d+|[1-9][\d,]*\d)(?!\w| ·)"
)
NOT_PROSE = re.compile(r"`[^`]*`|\$\$?[^$\n]*\$\$?|\]\([^)]*\)|^>.*", re.M)


def unchecked_cells(notebook):
    """The code cells that nbval would not compare, unless their metadata gives the reason."""
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    return [
        cell.source
        for count, cell in enumerate(code, start=1)
        if cell.execution_count != count
        or (SKIPS.search(cell.source + str(cell.metadata)) and not cell.metadata.get("reason"))
    ]


def unsupported_numbers(notebook):
    """The numbers in the prose that no code cell nearby shows, unless listed as `given`."""
    found = []
    for i, cell in enumerate(notebook.cells):
        if cell.cell_type == "markdown":
            near = [c for c in notebook.cells[max(0, i - 8) : i + 5] if c.cell_type == "code"]
            shown = " ".join(c.source + " " + output_text(c) for c in near)
            known = set(re.findall(r"\d+(?:\.\d+)?", re.sub(r"(?<=\d),(?=\d{3})", "", shown)))
            known |= set(cell.metadata.get("given", []))
            numbers = NUMBER.findall(NOT_PROSE.sub("", cell.source))
            found += [number for number in numbers if number.replace(",", "") not in known]
    return found


@each_notebook
def test_every_cell_was_run_in_order_and_is_compared(name):
    assert unchecked_cells(EVERY[name]) == []


@each_notebook
def test_numbers_in_the_prose_come_from_outputs(name):
    assert unsupported_numbers(EVERY[name]) == []


@pytest.mark.parametrize(
    ("number", "shown"),
    [
        ("01", "\ndusk fell i gazed at the sao paulo skyline isnt urban life vibrant\n"),
        ("01", "'strae odz'"),
        ("02", "0.7777777777777778"),
        ("03", "[0, 2, 3, 4, 5, 6, 1, 0, 7, 8]"),
        ("03", "15,865 old types miss 8.5%"),
        ("03", " end<EOS>Next "),
        ("04", "lower | 2 | low er_\nlowest | 5 | low e s t _"),
        ("05", "-198.534"),
        ("05", "##u ##g | 20 | 1/36 | 28.018"),
        ("05", "ratio | ##g ##s | h ##u | hu ##gs\ngain | ##u ##g | ##u ##n | h ##ug"),
        ("06", "ĠÃ¼ber | ĠÃ ¼ ber"),
        ("06", "Ġone Ċ two | ĠoneĊtwo"),
        ("07", "15 candidates, with a total count of 210"),
        ("08", "[464, 2068, 7586, 21831, 13]"),
        ("12", "[504, 3575, 282, 4649, 314]"),
        ("12", "␣Paris | 0.47"),
        ("12", "\n7 | 0.19"),
        ("12", "\nid | 0.93"),
        ("12", "␣time | 0.99"),
        ("12", "'The capital of France is Paris.<|im_end|>'"),
        ("13", "GPT-2 | 427\nmerges appended | 289\ntraining continued | 283"),
        ("13", "merges appended | 30\ntraining continued | 0"),
        ("13", "11% fewer tokens"),
    ],
)
def test_the_lessons_own_code_reaches_the_independently_computed_values(number, shown):
    """nbval ties the code to the saved outputs, and this keeps a refresh from changing them."""
    assert shown in "\n".join(map(output_text, cells(number, "code")))


def test_the_guards_can_fail():
    new = nbformat.v4
    never_run = new.new_code_cell("1")
    skipped = new.new_code_cell("# NBVAL_IGNORE_OUTPUT", execution_count=2)
    tagged = new.new_code_cell("3", execution_count=3, metadata={"tags": ["nbval-skip"]})
    excused = new.new_code_cell("1234.5", execution_count=4, metadata={**tagged.metadata})
    excused.metadata.reason = "It prints a timing."
    prose = new.new_markdown_cell("Not 1,234.6 or 12, but 1,234.5.")
    notebook = new.new_notebook(cells=[never_run, skipped, tagged, excused, prose])
    assert unchecked_cells(notebook) == [never_run.source, skipped.source, tagged.source]
    assert unsupported_numbers(notebook) == ["1,234.6", "12"]


@each_notebook
def test_saved_tidily_with_no_errors_warnings_or_local_paths(name):
    tidied = deepcopy(EVERY[name])
    tidy(tidied)
    assert tidied == EVERY[name]
    for cell in (cell for cell in tidied.cells if cell.cell_type == "code"):
        assert not [
            o for o in cell.outputs if o.output_type == "error" or o.get("name") == "stderr"
        ]
        assert not re.search(r"(?<![\w./])/(root|home|tmp|Users)/", output_text(cell))


@each_lesson
def test_links_lead_to_lessons(number):
    for cell in cells(number, "markdown"):
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", cell.source):
            assert (LESSONS / target).is_file()


def test_the_map_and_the_readme_list_every_lesson():
    start = "".join(cell.source for cell in cells("00", "markdown"))
    readme = (LESSONS.parent / "README.md").read_text(encoding="utf-8")
    for path in sorted(LESSONS.glob("*.ipynb"))[1:]:
        assert path.name in start and path.name in readme


@pytest.mark.rerun
@pytest.mark.parametrize(
    "number",
    [
        pytest.param(number, marks=[pytest.mark.hub] * (number in NEED_THE_HUB))
        for number, notebook in NOTEBOOKS.items()
        if solved_run.uses_an_answer(notebook)
    ],
)
def test_a_lesson_that_uses_an_answer_still_runs_once_the_solutions_are_pasted_in(number):
    if number in NEED_THE_HUB:
        hub_files.require_all()
    [path] = LESSONS.glob(f"{number}_*.ipynb")
    solutions = {name: solution_source(found) for name, found in every_exercise().items()}
    run = solved_run.in_new_process(path, solutions)
    assert run.returncode == 0, run.stderr
