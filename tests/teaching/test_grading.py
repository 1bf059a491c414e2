import io
import json
import struct
import zlib
from zipfile import ZipFile, ZipInfo

import pytest

from tests.support import hub_files
from tests.support.exercises import by_lesson
from tests.support.handed_in import (
    BY_HAND,
    COUNT,
    LEARN,
    MERGE,
    SET_UP,
    WRITTEN,
    code,
    exercises_in,
    lesson,
    put,
    rows_of,
    small_04,
    solved,
    zipped,
)
from tests.support.lessons import LECTURES, NOTEBOOKS
from tests.support.project_files import PLAIN, WRONG
from tests.support.release import ANSWERS, LAST
from tokcourse import cli
from tokcourse.exercises import catalog, child, record
from tokcourse.teaching.grading import command
from tokcourse.teaching.grading.collecting import Submission, collect
from tokcourse.teaching.grading.marking import mark, never_asked, recognise
from tokcourse.workspace.copying import handed_out


def prose(source):
    return {"cell_type": "markdown", "source": source, "metadata": {}}


def bare(notebook):
    """As some platforms leave it: no tags and no ids."""
    cells = [{"cell_type": c["cell_type"], "source": c["source"]} for c in notebook["cells"]]
    return {"cells": cells}


def place_of(exercise, notebook):
    return next(
        i for i, cell in enumerate(notebook["cells"]) if exercise in "".join(cell["source"])
    )


def marked(notebook, chosen=(BY_HAND, *WRITTEN), seconds=30):
    return mark(Submission("a.ipynb", cells=notebook["cells"]), chosen, seconds)


def marks(grade):
    return {name: result.status == "solved" for name, result in grade.results.items()}


def earned(notebook, **options):
    return [name for name, right in marks(marked(notebook, **options)).items() if right]


def grade(tmp_path, files, *options):
    """Run the command, and give the rows by file."""
    put(tmp_path / "in", files)
    cli.main(["grade", str(tmp_path / "in"), "--out", str(tmp_path / "in/grades.csv"), *options])
    return {row["file"]: row for row in rows_of(tmp_path / "in/grades.csv")}


@pytest.mark.rerun
@pytest.mark.parametrize("released", [False, True])
@pytest.mark.parametrize("number", NOTEBOOKS)
def test_a_solved_lesson_gets_full_marks_on_the_exercises_that_it_has(number, released):
    hub_files.require_for(NOTEBOOKS[number])
    notebook = solved(lesson(number, released), released=released)
    grade = marked(notebook, command.choose())
    assert marks(grade) == {exercise: True for _, exercise, _ in exercises_in(notebook)}
    assert all("earlier edition" in note and released for note in grade.notes)


@pytest.mark.rerun
@pytest.mark.parametrize("released", [False, True])
@pytest.mark.parametrize("number", NOTEBOOKS)
def test_nothing_that_a_lesson_supplies_is_credited(number, released):
    hub_files.require_for(NOTEBOOKS[number])
    notebook = lesson(number, released)
    answered = 3 if released and number == "03" else 0  # as the record of the release has it
    notebook["cells"].insert(0, code("mine = 1"))  # or it would not be run
    grade = marked(notebook, command.choose())
    assert grade.total == answered and (released or not grade.is_tried)


@pytest.mark.parametrize("released", [False, True])
def test_every_lesson_is_recognised_with_no_tags_or_ids_and_every_cell_edited(released):
    for number in NOTEBOOKS:
        notebook = lesson(number, released)
        cells = bare(notebook)["cells"]
        for cell in cells:
            cell["source"] = "".join(cell["source"]) + "\n# mine"
        found = recognise(cells)
        asked = found.answers.keys() - never_asked(cells, found)
        assert found.name[:2] == number
        assert asked == {exercise for _, exercise, _ in exercises_in(notebook)}


def test_an_exercise_that_is_deleted_still_counts_unless_the_copy_never_had_it():
    notebook = lesson("04")
    found, place = (
        recognise(notebook["cells"]),
        notebook["cells"].index(exercises_in(notebook)[0][0]),
    )
    exercise, cells = exercises_in(notebook)[0][1], notebook["cells"]
    notes = [prose(f"Other words, {number}") for number in range(3)]
    assert never_asked(cells[:place] + cells[place + 1 :] + notes, found) == []
    without_its_question = cells[: place - 1] + cells[place + 1 :]
    assert never_asked(without_its_question, found) == []
    assert never_asked(without_its_question + notes, found) == [exercise]


def test_what_an_earlier_edition_supplied_is_neither_marked_nor_credited():
    notebook = solved(small_04())
    notebook["cells"][2:4] = [code(ANSWERS[LAST][COUNT]), *map(prose, "abc")]
    grade = marked(notebook)
    assert marks(grade) == {BY_HAND: True, MERGE: True, LEARN: True}
    assert grade.notes == [f"It may be an earlier edition. Not in it, so not marked: {COUNT}."]


def test_an_untouched_lesson_earns_nothing_whatever_it_shows_or_the_progress_file_says(tmp_path):
    record.sync(tmp_path, COUNT)
    notebook = small_04()
    for cell in notebook["cells"]:
        cell["outputs"] = [{"output_type": "stream", "name": "stdout", "text": "✓ Solved."}]
    claim = code(f'print("✓ Solved. {COUNT}")\ntc.check("{COUNT}", count_pairs)')
    notebook["cells"].insert(place_of(LEARN, notebook), claim)
    grade = marked(notebook)
    assert (grade.total, grade.notes) == (0, [])


def test_our_function_is_not_credited_under_another_name_or_from_the_package():
    notebook = bare(small_04())
    notebook["cells"] += [
        code(f'theirs = merge_word\ntc.check("{MERGE}", theirs)'),
        code(f'from tokcourse.exercises.catalog import find\nlearn = find("{LEARN}").solution'),
    ]
    assert earned(notebook) == []


def test_a_wrong_function_that_calls_itself_is_not_repaired_by_ours():
    recursive = """def merge_word(word, pair):
    if word[:2] == pair:
        return (pair[0] + pair[1], *merge_word(word[2:], pair))
    return (word[0], *merge_word(word[1:], pair))"""  # which never stops at the end
    assert earned(solved(small_04(), {MERGE: recursive})) == [BY_HAND, COUNT, LEARN]


def test_a_function_of_ones_own_counts_even_if_it_is_typed_over_ours():
    notebook = small_04()
    notebook["cells"][place_of(f'@tc.ours("{COUNT}")', notebook)]["source"] = (
        "def count_pairs(corpus):\n"
        "    return Counter(p for w, n in corpus.items() for p in list(zip(w, w[1:])) * n)"
    )
    assert earned(notebook) == [COUNT]


def test_an_answer_may_call_a_helper_from_the_next_cell():
    notebook = small_04()
    notebook["cells"] += [
        code("def decode(tokens):\n    return tidy(''.join(tokens))"),
        code("def tidy(text):\n    return text.replace('_', ' ').strip()"),
    ]
    assert earned(notebook, chosen=["04-decode"]) == ["04-decode"]


def test_a_check_is_true_only_if_the_answer_is_right_as_in_the_lesson():
    guessing = f'for guess in [7, 7, 7], [7, 8, 7]:\n    if tc.check("{BY_HAND}", guess): break'
    assert earned(solved(small_04(), {BY_HAND: guessing}, but=WRITTEN)) == [BY_HAND]


def test_a_lecture_is_not_taken_for_its_lesson(tmp_path):
    for number, notebook in LECTURES.items():
        [note] = marked(notebook).notes
        assert note.startswith("It is a lecture"), number
    files = {"kim/lectures/04_bpe_by_hand.ipynb": LECTURES["04"], "kim/a.ipynb": lesson("00")}
    assert list(grade(tmp_path, files, "--only", COUNT)) == ["kim/a.ipynb"]
    assert recognise([code("show.merges(steps)")]) is None


def test_the_pages_are_named_for_the_students_and_none_outlives_its_row(tmp_path):
    def pages(*students):
        start = "A long title for the second homework, on byte-pair encoding by hand"
        work = zipped({f"{start}_{s}_attempt_2026-10-01-09-00-00_a.pdf": "?" for s in students})
        grade(tmp_path, {"gradebook_CS4650_202610_Homework 2_2026-10-01-12-00-00.zip": work})
        return sorted(path.name[:3] for path in (tmp_path / "in/grades_feedback").iterdir())

    assert pages("ann", "kim") == ["ann", "kim"]
    (tmp_path / "in/grades_feedback/my-own-thoughts.html").write_text("<p>", encoding="utf-8")
    assert pages("ann", "lee") == ["ann", "lee", "my-"]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def weeks(tmp_path, monkeypatch):
    """Two folders of work that is quick to grade, beside the instructor."""
    monkeypatch.chdir(tmp_path)
    for name in ["week1/ann.pdf", "week1/kim.pdf", "late/lee.pdf"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(b"%PDF")
    return tmp_path


def test_grading_late_work_keeps_the_weeks_table_and_a_page_with_a_comment(weeks, capsys):
    cli.main(["grade", "week1"])
    [page] = weeks.glob("grades_feedback/ann*")
    page.write_bytes(b"<p>Well done" + page.read_bytes())
    before = [path.read_bytes() for path in [*weeks.glob("*.csv"), *weeks.glob("grades_*/*")]]
    cli.main(["grade", "late"])
    assert sorted(contents(weeks / "old_copies").values()) == sorted(before)
    assert [path.name[:3] for path in weeks.glob("grades_feedback/*")] == ["lee"]
    assert "The earlier versions of 4 files are kept in old_copies" in capsys.readouterr().out


def test_a_table_of_the_instructors_own_is_kept_and_no_output_is_ever_graded(weeks):
    (weeks / "grades.csv").write_bytes(b"name,midterm")
    for table in ["grades.csv", "other/marks.csv", "grades.csv"]:
        cli.main(["grade", ".", "--out", table])
        assert len((weeks / table).read_bytes().splitlines()) == 1 + 3
    assert list(contents(weeks / "old_copies").values()) == [b"name,midterm"]


@pytest.mark.parametrize("graded_before", [False, True])
def test_a_run_that_is_stopped_changes_nothing(weeks, monkeypatch, graded_before):
    def stop(*arguments):
        raise KeyboardInterrupt

    if graded_before:
        cli.main(["grade", "week1"])
    before = contents(weeks)
    monkeypatch.setattr(command, "mark", stop)
    with pytest.raises(SystemExit, match="Stopped"):
        cli.main(["grade", "late"])
    assert contents(weeks) == before


def test_grading_the_same_work_again_changes_no_file(tmp_path):
    answers = {COUNT: "def count_pairs(corpus):\n    return object()", MERGE: "{}[object()]"}
    only = ["--only", COUNT, MERGE, "project-bytes"]
    grade(tmp_path, {"a.ipynb": solved(small_04(), answers), "b.py": PLAIN}, *only)
    before = contents(tmp_path)
    grade(tmp_path, {}, *only)
    assert contents(tmp_path) == before and b"KeyError" in before[tmp_path / "in/grades.csv"]


def test_a_later_answer_may_use_ours_where_an_earlier_one_is_missing():
    assert earned(solved(small_04(), but=[COUNT, MERGE])) == [BY_HAND, LEARN]


def test_an_answer_counts_however_its_check_was_changed():
    count, merge, learn = (ANSWERS[LAST][name] for name in WRITTEN)
    answers = {
        BY_HAND: "import nothing\n%pip install nothing\n!exit\n"
        "counts_by_hand = [7]\ncounts_by_hand += [8, 7]",
        COUNT: f"%%time\n# Our attempt\n{count}",
        MERGE: merge.replace("merge_word", "mine")
        + f"\nassert tc.check(answer=mine, exercise_id='{MERGE}')",
        LEARN: f"{learn}\ninput()\ntc.check('04-lern', learn())",
    }
    assert earned(bare(solved(small_04(), answers))) == [BY_HAND, *WRITTEN]


@pytest.mark.parametrize(
    ("statement", "note"),
    [
        ("while True: pass", "ran out of processor time, and was stopped at: while True"),
        ("import time; time.sleep(999)", "was waiting"),
        ("import time; x = b'x' * 500_000_000, time.sleep(5)", "took too much memory"),
        ("x = bytes(10**15)", "MemoryError"),
        ("import os; os._exit(0)", "ended Python"),
        pytest.param(
            "def count_pairs(corpus):\n    return sum(__import__('itertools').count())",
            COUNT,
            marks=pytest.mark.rerun,
        ),
        ("def count_pairs(corpus):\n    return count_pairs(corpus)", f"{COUNT} would not end"),
    ],
)
def test_a_statement_that_runs_away_is_noted_and_costs_no_other_answer(
    statement, note, monkeypatch
):
    monkeypatch.setattr(child, "MOST_BYTES", 400_000_000)
    monkeypatch.setattr(child, "MOST_WAITING", 1)
    grade = marked(solved(small_04(), {COUNT: statement}), seconds=2)
    assert marks(grade) == {BY_HAND: True, COUNT: False, MERGE: True, LEARN: True}
    assert note in " ".join(grade.notes)


def test_a_class_as_a_platform_hands_it_over(tmp_path, capsys):
    done, blank, exercise = json.dumps(solved(small_04())), json.dumps(small_04()), BY_HAND
    files = {
        "Zoë O'Neil_123_assignsubmission_file_/Untitled (1).IPYNB.json": done.encode("utf-16"),
        "=SUM(1,2).ipynb": blank,
        "007": done,
        "late.zip": zipped({"李/a.zip": zipped({"../../x.py": PLAIN}), "__MACOSX/._x.py": "?"}),
        "<b>ann.py.txt": WRONG["longest match"][0],
        "cut short.ipynb": done[:500],
        "damaged.zip": b"PK\3\4",
        "essay.pdf": b"%PDF-1.4",
        "other.ipynb": {"cells": [code("1 + 1")]},
        "project.ipynb": (catalog.notebook_of("00").with_name("project.ipynb")).read_bytes(),
        "bo/.ipynb_checkpoints/a-checkpoint.ipynb": done,
        "bo/data/toy/low.txt": "low 5",
        ".DS_Store": "?",
    }
    options = ["--only", exercise, "project-bytes", "project-merging"]
    rows = grade(tmp_path, files, *options)
    assert {name: (row["total"], row["out of"]) for name, row in rows.items()} == {
        "Zoë O'Neil_123_assignsubmission_file_/Untitled (1).IPYNB.json": ("1", "1"),
        "'=SUM(1,2).ipynb": ("0", "1"),
        "'007": ("1", "1"),
        "late.zip/李/a.zip/../../x.py": ("2", "2"),
        "<b>ann.py.txt": ("1", "2"),
        **dict.fromkeys(list(files)[5:10], ("0", "0")),
    }
    said = ["corrupt", "can't be opened", "neither", "none of the course's", "my_tokenizer.py"]
    assert all(
        note in rows[name]["notes"] for name, note in zip(list(files)[5:], said, strict=False)
    )
    ann = rows["<b>ann.py.txt"]
    assert (ann["project-bytes"], ann["project-merging"], ann[exercise]) == ("1", "0", "")
    page = (tmp_path / "in" / ann["feedback"]).read_text(encoding="utf-8")
    assert "longest match" in page and "&lt;b&gt;ann" in page and "<b>" not in page
    assert len(list((tmp_path / "in/grades_feedback").iterdir())) == len(rows)
    assert "/10] essay.pdf: not marked." in capsys.readouterr().out
    assert not (tmp_path / ".tokcourse").exists()  # the instructor's own progress
    assert len(collect(tmp_path / "in")) == len(rows)


@pytest.mark.parametrize("comment", [b"# na\xefve r\xe9sum\xe9", "# café crème".encode() + b"\x92"])
def test_a_comment_in_an_unclear_encoding_does_not_keep_a_program_from_being_graded(
    comment, tmp_path
):
    (tmp_path / "a.py").write_bytes(comment + b"\nx = 1")
    assert collect(tmp_path)[0].source.endswith("\nx = 1")


def test_an_answer_that_may_have_failed_for_want_of_a_download_is_not_marked_wrong():
    offline = 'raise ConnectionError("Run tokcourse download when you are online.")'
    grade = marked(solved(small_04(), {LEARN: offline}))
    assert marks(grade) == {BY_HAND: True, COUNT: True, MERGE: True}
    assert "download is missing" in grade.notes[0]


def test_the_folder_may_be_a_zip(tmp_path):
    (tmp_path / "all.zip").write_bytes(zipped({"b/t.py": "x = 1", "a\\t.py": ""}))
    assert collect(tmp_path / "all.zip") == [
        Submission("all.zip/a/t.py", source=""),
        Submission("all.zip/b/t.py", source="x = 1"),
    ]


def test_only_the_core_or_chosen_exercises_count():
    core, deeper = by_lesson()[4].core[0].id, by_lesson()[4].deeper[0].id
    assert core in command.choose(core=True) and deeper not in command.choose(core=True)
    assert command.choose(only=["project-gpt2", deeper]) == [deeper, "project-gpt2"]


@pytest.mark.parametrize(
    ("files", "options", "said"),
    [
        ({}, [], "There is no folder"),
        ({".DS_Store": ""}, [], "nothing to grade"),
        ({"a.py": ""}, ["--only", "04-lern"], "Did you mean '04-learn'"),
        ({"a.py": ""}, ["--only", "project-1"], "project-bytes, project-merging"),
        ({"a.py": ""}, ["--out", "a.py"], "end its name with .csv"),
        ({"a.py": ""}, ["--jobs", "0"], "--jobs"),
    ],
)
def test_a_mistaken_command_is_told_before_any_work(files, options, said, tmp_path):
    with pytest.raises(SystemExit, match=said):
        grade(tmp_path, files, *options)


def test_a_lesson_or_the_project_can_be_chosen_whole():
    lesson_04 = by_lesson()[4]
    assert command.choose(only=["4"]) == [exercise.id for exercise in lesson_04.exercises]
    chosen = command.choose(core=True, only=["project", "04"])
    assert chosen[:-8] == [exercise.id for exercise in lesson_04.core]
    assert chosen[-8] == "project-bytes"


def test_a_name_in_a_zips_unicode_path_field_is_read(tmp_path):
    name, blank = "Иванов/a.py", "x" * 6 + "/a.py"
    field = struct.pack("<BL", 1, zlib.crc32(name.encode("cp866"))) + name.encode()
    info = ZipInfo(blank)
    info.extra = struct.pack("<HHL", 0x5455, 4, 0) + struct.pack("<HH", 0x7075, len(field)) + field
    with ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr(info, "x = 1")
    put(tmp_path, {"all.zip": content.getvalue().replace(blank.encode(), name.encode("cp866"))})
    assert [each.name for each in collect(tmp_path)] == ["all.zip/Иванов/a.py"]


def test_a_students_folder_may_be_a_link_and_any_other_link_to_a_folder_gets_a_row(tmp_path):
    put(tmp_path, {"home/a.py": "x = 1", "in/kim/a.py": ""})
    (tmp_path / "in/ann").symlink_to(tmp_path / "home")
    (tmp_path / "in/kim/round").symlink_to(tmp_path / "in")
    (tmp_path / "in/lee").symlink_to(tmp_path / "gone")
    found = {each.name: "link" in each.problem for each in collect(tmp_path / "in")}
    assert found == {"ann/a.py": False, "kim/a.py": False, "kim/round": True, "lee": True}


def test_a_notebook_is_run_as_a_kernel_would_run_it():
    count, merge, learn = (ANSWERS[LAST][name] for name in WRITTEN)
    answers = {
        COUNT: "from helpers import count_pairs as theirs\ncount_pairs = theirs",
        MERGE: f"%%prun -q\n{merge}",
        LEARN: "def learn(corpus, k) -> List[str]:\n" + learn.partition("\n")[2],
    }
    notebook = solved(small_04(), answers)
    start = "from __future__ import annotations"
    notebook["cells"][1:1] = [code(start), code(f"%%writefile helpers.py\n{SET_UP}{count}")]
    grade = marked(notebook)
    assert (grade.total, grade.notes) == (4, [])


@pytest.mark.parametrize("magic", ["%%timeit", "%%writefile {folder}/outside.py"])
def test_a_cell_that_is_not_run_gets_a_note(magic, tmp_path):
    cell = f"{magic.format(folder=tmp_path)}\n{ANSWERS[LAST][COUNT]}"
    [note] = marked(solved(small_04(), {COUNT: cell}), chosen=[COUNT]).notes
    assert "is not run in grading" in note and not (tmp_path / "outside.py").exists()


def test_code_that_uses_random_gets_the_same_feedback_each_time():
    drawing = "import random, numpy\ncounts_by_hand = {}[random.random(), numpy.random.rand()]"
    first, again = (marked(solved(small_04(), {BY_HAND: drawing}), [BY_HAND]) for _ in "12")
    assert first == again and "KeyError: (0." in first.notes[0]


def test_a_loop_of_guesses_earns_nothing():
    every = "__import__('itertools').product(range(10), repeat=3)"
    guessing = f'for guess in {every}: tc.check("{BY_HAND}", list(guess))'
    grade = marked(solved(small_04(), {BY_HAND: guessing}), [BY_HAND])
    assert grade.total == 0 and f"1000 guesses at {BY_HAND}" in grade.notes[0]


def test_an_answer_to_an_exercise_that_is_not_ours_gets_a_note():
    notebook = solved(small_04())
    notebook["cells"].append(code('mine = 5\ntc.check("week3-pairs", mine)'))
    assert "not marked: week3-pairs" in marked(notebook, [BY_HAND]).notes[0]


@pytest.mark.parametrize(
    "answers",
    [{}, {COUNT: ANSWERS[LAST][COUNT], MERGE: "def merge_word(word, pair):\n    return word"}],
)
def test_a_copy_that_was_handed_out_without_solutions_is_graded_the_same(answers, monkeypatch):
    monkeypatch.setenv("TOKCOURSE_SOLUTIONS", "off")
    copies = [lesson("04"), json.loads(handed_out()["04_bpe_by_hand.ipynb"])]
    assert "@tc.ours" not in json.dumps(copies[1])
    left = {COUNT, MERGE} - answers.keys()
    usual, without = (marked(solved(copy, answers, left, released=False)) for copy in copies)
    assert usual == without
    assert marks(without) == {BY_HAND: True, COUNT: bool(answers), MERGE: False, LEARN: True}


def test_the_lessons_own_wrong_answer_is_no_attempt():
    notebook = lesson("00")
    notebook["cells"].insert(0, code("prompt = 'my own'"))
    grade = marked(notebook, command.choose())
    assert grade.results and not grade.is_tried
