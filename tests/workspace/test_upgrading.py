"""A learner's copy meeting a new edition of its lesson."""

import json
import os
from itertools import count

import nbformat
import pytest
from nbformat import v4

from tokcourse.workspace.copying import copy_lessons
from tokcourse.workspace.telling import KEPT, UNREADABLE, UPDATED, news

NAME = "04_lesson.ipynb"


def prose(text):
    return v4.new_markdown_cell(text, id=text.split()[0])


def code(text):
    return v4.new_code_cell(text, id=text.split()[0])


def exercise(name, answer="...", cell_id=None):
    source = f'{name} = {answer}\ntc.check("04-{name}", {name})'
    return v4.new_code_cell(source, id=cell_id or name, metadata={"tags": ["exercise"]})


def first_edition():
    return [prose("title"), code("setup = 1"), prose("ask a"), exercise("a"), prose("pose b"),
            exercise("b"), prose("end")]  # fmt: skip


def second_edition():
    """Corrected, and with its exercises in another order, in new cells."""
    return [prose("title"), code("setup = 2"), prose("new b"), exercise("b", "[...]", "b2"),
            prose("ask a again"), exercise("a", cell_id="a2"), prose("end")]  # fmt: skip


def sources(cells):
    return [cell.source for cell in cells]


class Course:
    def __init__(self, root):
        self.source, self.folder = root / "notebooks", root / "mine"
        self.copy = self.folder / NAME
        self.source.mkdir()
        self.publish(first_edition())
        self.sync()

    def publish(self, cells):
        nbformat.write(v4.new_notebook(cells=cells), self.source / NAME)

    def save(self, cells):
        nbformat.write(v4.new_notebook(cells=cells), self.copy)
        return self.copy.read_bytes()

    def sync(self, **options):
        return copy_lessons(self.folder, self.source, **options).outcomes

    def refreshed(self):
        self.sync(refresh=[NAME])
        notebook = nbformat.from_dict(json.loads(self.copy.read_bytes()))
        nbformat.validate(notebook)
        assert len({cell.id for cell in notebook.cells}) == len(notebook.cells)
        return sources(v4.to_notebook(notebook).cells)

    def old_copies(self):
        return sorted(path.read_bytes() for path in self.folder.glob("old_copies/*"))


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)


def after_running():
    cells = first_edition()
    cells[1].update(execution_count=7, outputs=[v4.new_output("stream", text="1")])
    cells[1].metadata.scrolled = True
    return [*cells, v4.new_code_cell("")]  # Shift + Enter in the last cell adds an empty one


def with_answers():
    cells = first_edition()
    cells[3], cells[5] = exercise("a", "'茶'"), exercise("b", "helper()")
    cells.insert(5, code("def helper(): pass"))
    cells.insert(4, prose("my note on a"))
    return cells


CARRIED = sources([
    prose("title"), code("setup = 2"), prose("new b"), code("def helper(): pass"),
    exercise("b", "helper()"), prose("ask a again"), exercise("a", "'茶'"), prose("my note on a"),
    prose("end"),
])  # fmt: skip


def test_a_copy_that_was_only_run_is_updated_and_the_old_one_kept(course):
    old = course.save(after_running())
    assert course.sync() == {} and course.copy.read_bytes() == old
    course.publish(second_edition())
    assert course.sync() == {NAME: UPDATED}
    assert sources(nbformat.read(course.copy, 4).cells) == sources(second_edition())
    assert course.old_copies() == [old]


@pytest.mark.parametrize("refresh", [False, True])
def test_a_copy_keeps_its_own_metadata_and_its_mode(course, refresh):
    cells = first_edition()
    if refresh:
        cells[1].source, cells[3].source = "setup = 0", exercise("a", "1").source
    for cell in cells:
        cell.metadata.nbgrader = {"grade_id": cell.id}
        cell.metadata.setdefault("tags", []).append("week-1")
    settings = {"kernelspec": {"name": "hub", "display_name": "Hub"}, "authors": [{"name": "Kim"}]}
    nbformat.write(v4.new_notebook(cells=cells, metadata=settings), course.copy)
    course.copy.chmod(0o600)
    course.publish(second_edition())
    course.sync(refresh=[NAME] * refresh)
    notebook = nbformat.read(course.copy, 4)
    assert notebook.metadata == settings and course.copy.stat().st_mode & 0o777 == 0o600
    marked = {cell.id: cell.metadata for cell in notebook.cells if cell.metadata}
    began_as = {
        "title": "title",
        "setup": "setup",
        "b2": "b",
        "ask": "ask",
        "a2": "a",
        "end": "end",
    }
    assert {name: metadata.nbgrader.grade_id for name, metadata in marked.items()} == began_as
    assert marked["a2"].tags == ["exercise", "week-1"] and marked["end"].tags == ["week-1"]


def test_a_cell_that_we_have_rewritten_is_folded_and_tagged_as_the_new_edition_says(course):
    cells = first_edition()
    for cell in cells[:2]:
        cell.metadata.update(jupyter={"source_hidden": True}, tags=["ours"])
    course.save(cells)
    course.publish(second_edition())
    course.sync()
    same, rewritten, *_ = nbformat.read(course.copy, 4).cells
    assert (same.metadata, rewritten.metadata) == ({"jupyter": {"source_hidden": True}}, {})


@pytest.mark.parametrize(
    "edit",
    [
        lambda cells: cells[3].update(source="a = 1"),
        lambda cells: cells[0].update(source="title, with my note"),
        lambda cells: cells.append(code("mine = 1")),
        lambda cells: cells.pop(0),
        lambda cells: cells.reverse(),
    ],
)
def test_any_edit_keeps_a_copy_from_being_updated(course, edit):
    edit(cells := after_running())
    old = course.save(cells)
    course.publish(second_edition())
    assert course.sync() == {NAME: KEPT} and course.copy.read_bytes() == old


def test_answers_go_by_exercise_and_added_cells_stay_beside_them(course):
    old = course.save(with_answers())
    course.publish(second_edition())
    assert course.refreshed() == CARRIED
    assert course.old_copies() == [old]
    assert course.sync() == course.sync(refresh=[NAME]) == {}


def test_work_survives_two_editions_whether_or_not_it_was_refreshed_between(course):
    course.save(with_answers())
    course.publish([*second_edition(), prose("passing remark")])
    course.sync()
    course.publish([*second_edition(), prose("another remark")])
    assert course.refreshed() == [*CARRIED, "another remark"]
    course.publish(second_edition())
    assert course.refreshed() == CARRIED


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_copy_from_an_editor_that_drops_ids_and_changes_line_ends(course, encoding):
    notebook = json.loads(course.save(with_answers()))
    for cell in notebook["cells"]:
        del cell["id"]
        cell["source"] = "".join(cell["source"]).replace("\n", "\r\n")
    course.copy.write_text(json.dumps(notebook), encoding)
    course.publish(second_edition())
    assert [source.replace("\r", "") for source in course.refreshed()] == CARRIED


def test_an_unanswered_exercise_gets_its_new_starter(course):
    course.save([*first_edition(), code("mine = 1")])
    course.publish(second_edition())
    assert course.refreshed() == [*sources(second_edition()), "mine = 1"]


def test_an_answer_is_known_without_its_check_and_a_second_try_is_kept_too(course):
    cells = first_edition()
    cells[3].source = "a = 1"
    cells.insert(4, exercise("a", "2", "copy"))
    course.save(cells)
    course.publish(second_edition())
    assert course.refreshed()[4:] == ["ask a again", "a = 1", cells[4].source, "end"]


def test_the_answer_to_an_exercise_that_has_gone_is_kept(course):
    course.save(with_answers())
    course.publish([prose("title"), prose("end")])
    mine = [source for source in sources(with_answers()) if source not in sources(first_edition())]
    assert course.refreshed() == ["title", *mine, "end"]


def test_a_changed_cell_of_ours_is_quoted_under_the_new_one(course):
    cells = first_edition()
    cells[1].source = "setup = '```'"
    course.save(cells)
    course.publish(second_edition())
    assert course.refreshed()[1] == "setup = 2"
    quoted = nbformat.read(course.copy, 4).cells[2]
    assert quoted.cell_type == "markdown" and "````python\n> setup = '```'\n> ````" in quoted.source
    assert "is not run" in quoted.source


def test_of_changed_prose_only_what_the_new_lacks_is_quoted(course):
    cells = first_edition()
    cells[2].source += "\n\n## My note"
    course.save(cells)
    course.publish(second_edition())
    quoted = course.refreshed()[5]
    assert quoted.endswith("\n> \n> ## My note") and "ask a" not in quoted


def test_an_edit_stays_in_a_cell_that_the_new_edition_leaves_alone(course):
    cells = first_edition()
    cells[1].source += "\ndef helper(): pass"
    course.save(cells)
    assert course.sync(refresh=[NAME]) == {}
    course.publish([*first_edition(), prose("more")])
    assert course.refreshed() == [*sources(cells), "more"]


def test_with_no_lesson_named_only_those_with_a_newer_edition_are_refreshed(course):
    course.save(with_answers()[1:])
    assert course.sync(refresh=None) == {}
    course.publish(second_edition())
    assert course.sync(refresh=None)[NAME].startswith("Refreshed")


def test_deleted_cells_come_back_with_no_new_edition(course):
    course.save([exercise("b", "1")])
    assert course.refreshed() == [s.replace("b = ...", "b = 1") for s in sources(first_edition())]


def test_blank_carries_nothing_and_no_old_copy_replaces_another(course):
    olds = []
    for cells, left_out in [
        (with_answers(), "2 answers, 2 cells of your own"),
        ([prose("title"), code("setup = 0")], "1 other edited cell"),
        (after_running(), "only its outputs and metadata"),
    ]:
        olds.append(course.save(cells))
        report = copy_lessons(course.folder, course.source, [NAME], blank=True)
        assert news(report, course.folder)[0] == f"Blanked: {NAME}, leaving out {left_out}"
        assert course.copy.read_bytes() == (course.source / NAME).read_bytes()
    assert course.old_copies() == sorted(olds)


@pytest.mark.parametrize(
    "wreck", [b"", b"\xff", b"[]", b'{"cells": 3}', b'{"cells": [{}]}', b'{"cells": ["a"]}']
)
def test_what_is_not_a_notebook_is_left_alone(course, wreck):
    course.copy.write_bytes(wreck)
    course.publish(second_edition())
    assert course.sync() == {NAME: KEPT}
    assert course.sync(refresh=[NAME]) == {NAME: UNREADABLE}
    assert course.copy.read_bytes() == wreck


def test_an_open_tab_that_saves_the_old_edition_again_is_noticed(course):
    course.save(with_answers())
    course.publish(second_edition())
    course.refreshed()
    course.save(with_answers())
    assert course.sync() == {NAME: KEPT}
    assert course.refreshed() == CARRIED


def test_with_the_record_of_editions_damaged_nothing_is_lost(course):
    course.save(with_answers())
    (course.folder / ".tokcourse/editions.json").write_bytes(b"{")
    course.publish(second_edition())
    refreshed = course.refreshed()
    assert set(CARRIED) <= set(refreshed)


@pytest.mark.parametrize("cut_at", range(5))
def test_a_run_that_is_cut_short_loses_nothing_and_the_next_finishes(course, monkeypatch, cut_at):
    old, writes, replace = course.save(with_answers()), count(), os.replace
    course.publish(second_edition())

    def interrupted(*paths):
        if next(writes) == cut_at:
            raise KeyboardInterrupt
        replace(*paths)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(os, "replace", interrupted)
        course.sync(refresh=[NAME])
    assert old in [course.copy.read_bytes(), *course.old_copies()]
    assert course.refreshed() == CARRIED
    assert old in course.old_copies() and course.sync() == {}
