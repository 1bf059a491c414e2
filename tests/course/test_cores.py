"""The shape that every lesson has: a core that stands alone, and then `## Going deeper`."""

import re

import pytest

from tests.support import hub_files, solved_run
from tests.support.exercises import by_lesson
from tests.support.lessons import NEED_THE_HUB, NOTEBOOKS, core_of, is_ours, output_text
from tokcourse.exercises import catalog
from tokcourse.exercises.definitions import Question
from tokcourse.files import LESSONS
from tools.refresh_lessons import folded_source

LESSON = {lesson.number: lesson for lesson in by_lesson()}
each_lesson = pytest.mark.parametrize("number", [*NOTEBOOKS][1:])


def prose(cells):
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def headings(cells):
    return re.findall(r"^## (.+)", prose(cells), re.M)


@each_lesson
def test_the_core_ends_with_a_recap_and_more_follows(number):
    assert headings(core_of(number))[-1] == "What you have learned"
    assert headings(NOTEBOOKS[number].cells).count("Going deeper") == 1
    assert LESSON[number].deeper


@pytest.mark.rerun
@pytest.mark.parametrize(
    "number",
    [pytest.param(n, marks=[pytest.mark.hub] * (n in NEED_THE_HUB)) for n in NOTEBOOKS],
)
def test_the_core_runs_alone_on_someone_elses_right_answers(number):
    if number in NEED_THE_HUB:
        hub_files.require_all()
    run = solved_run.in_new_process(catalog.notebook_of(number), {}, len(core_of(number)))
    assert run.returncode == 0, run.stderr


@each_lesson
def test_a_core_uses_no_term_that_only_a_deeper_part_has_defined(number):
    """A term is defined where it is in bold. The last cell may say what lies ahead."""
    glossary = (LESSONS / "glossary.md").read_text(encoding="utf-8")
    so_far = prose(cell for n in NOTEBOOKS if n <= number for cell in core_of(n))
    text = re.sub(r"`[^`]*`", "", prose(core_of(number)[:-1]))
    borrowed = [
        term
        for term, home in re.findall(r"^\| \*\*(.+?)\*\* \|.*\| \[(\d\d)\]", glossary, re.M)
        if home <= number
        and re.search(rf"(?i)\b{re.escape(term)}s?\b", text)
        and not re.search(rf"(?i)(\*\*|\\textbf\{{){re.escape(term)}s?(\*\*|\}})", so_far)
    ]
    assert borrowed == []


@each_lesson
def test_ours_is_the_exercises_own_solution(number):
    for cell in filter(is_ours, NOTEBOOKS[number].cells):
        assert cell.source == folded_source(solved_run.stands_in_for(cell)[0])


@each_lesson
def test_a_cores_exercises_send_the_reader_only_to_cores(number):
    for exercise in LESSON[number].core:
        sections = {exercise.reread, *(mistake.reread for mistake in exercise.mistakes)} - {None}
        assert sections <= set(headings(core_of(exercise.recalls or number))), exercise.id


@each_lesson
def test_it_has_questions_on_earlier_lessons(number):
    recalling = [exercise for exercise in LESSON[number].exercises if exercise.recalls]
    assert len(recalling) in (2, 3)
    assert all(isinstance(each, Question) and each.recalls < number for each in recalling)


@each_lesson
def test_the_reader_writes_a_function_that_the_core_goes_on_with(number):
    assert any(map(is_ours, core_of(number)))


@each_lesson
def test_ours_is_folded_and_follows_the_readers_own(number):
    cells = NOTEBOOKS[number].cells
    for before, cell in zip(cells, cells[1:], strict=False):
        found = solved_run.stands_in_for(cell)
        assert bool(found) == is_ours(cell)
        if found:
            assert solved_run.exercise_of(before) == found
            assert cell.metadata.jupyter.source_hidden
            assert cell.source.startswith("# Our ")  # JupyterLab shows a folded cell's first line
            assert output_text(cell).startswith("This cell found no working")


@each_lesson
def test_the_core_has_a_diagram_of_its_own_that_shows_without_a_kernel(number):
    diagrams = [
        output
        for cell in core_of(number)
        if "show.pipeline(" not in cell.source
        for output in cell.get("outputs", [])
        if output.get("data", {}).get("text/plain", "").startswith("Diagram: ")
    ]
    assert diagrams
    picture = re.compile(r'<img alt="[^"]+" [^>]*src="data:image/svg\+xml;base64,[^"]+">')
    assert all(picture.fullmatch(each.data["text/html"]) for each in diagrams)
