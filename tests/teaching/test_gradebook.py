"""From a platform's download to a total for each student, and a page for the class."""

import csv
import json
import re
from pathlib import Path

import pytest

from tests.support.exercises import by_lesson
from tests.support.handed_in import (
    BY_HAND,
    COUNT,
    MERGE,
    WRITTEN,
    code,
    lesson,
    put,
    rows_of,
    small_04,
    solved,
    zipped,
)
from tests.support.project_files import PLAIN
from tokcourse import cli
from tokcourse.exercises import catalog, child
from tokcourse.exercises.project import mistakes
from tokcourse.teaching.grading.collecting import Submission
from tokcourse.teaching.grading.owners import Owner, owners_of
from tokcourse.teaching.grading.roster import read_roster
from tokcourse.views import markup as m
from tokcourse.workspace.copying import handed_out

FOUR = "04_bpe_by_hand.ipynb"
WHEN = "attempt_2026-10-01-09-00-00"
ONE, TWO = solved(small_04(), but=WRITTEN), solved(small_04(), but=WRITTEN[1:])
BLANK = lesson("04")  # which is marked without being run


@pytest.fixture(autouse=True)
def at_the_instructors(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(catalog, "added", {})


def grade(files, *options, roster=None, place="in"):
    put(Path("in"), files)
    put(Path(), {"roster.csv": roster} if roster else {})
    cli.main(["grade", place, *options, *(["--roster", "roster.csv"] if roster else [])])
    return rows_of(Path("grades_students.csv"))


def totals(rows):
    return [(row["student"], row["total"]) for row in rows]


def text_of(page):
    return repr(m.Html(Path(page).read_text(encoding="utf-8").partition("</style>")[2]))


@pytest.mark.parametrize(
    "whose",
    [
        {"ann/a.py": "ann", "ann/more/b.py": "ann", "kim.lee/a.py": "kim.lee", "bo.zip/a.py": "bo"},
        {"all.zip/hw/ann/a.py": "ann", "all.zip/hw/kim/a.py": "kim"},
        {"all.zip/ann.ipynb": "ann", "all.zip/ann.py": "ann", "all.zip/kim.ipynb": "kim"},
        {f"ann/{FOUR}": "ann", "ann/04_bpe_by_hand-1.ipynb": "ann", "ann/my_tokenizer.py": "ann"},
        {"ann.zip/my-tokcourse/Untitled.ipynb": "ann", "ann.zip/my-tokcourse/a/b.py": "ann"},
        {"ann/hw_12_2026_a.py": "ann", "kim/hw_12_2026_a.py": "kim"},
        {"hw_1_2026_ann.py": "hw_1_2026_ann", "hw_04_2026_kim.py": "hw_04_2026_kim"},
        {"all.zip/Ann Lee_7_assignsubmission_file/my-tokcourse.zip/my-tokcourse/a.py": "Ann Lee"},
        {"李明_7_assignsubmission_file_a.py": "李明", "Bo_8_assignsubmission_file_/a.py": "Bo"},
        {"leeann_12_9_my-tokcourse.zip/my-tokcourse/a.py": "leeann", "bo_LATE_13_8_a.py": "bo"},
        {"a/submissions.zip/leeann_12_9_a.py": "leeann", "b/submissions/bo_13_8_a.py": "bo"},
        {f"HW 2_ann_lee_{WHEN}_a.py": "ann_lee", f"HW 2_bo_lee_{WHEN}_a.zip/a.py": "bo_lee"},
    ],
)
def test_whose_a_file_is(whose):
    owners = owners_of([Submission(name, source="x") for name in whose], "in")
    assert {name: owner.name for name, owner in owners.items()} == whose


def test_a_class_from_moodle(capsys):
    worksheet = (
        'Identifier,"Full name",Grade,"Last modified (grade)"\n'
        '"Participant 11","Ann Lee",,-\n"Participant 12","Ann Lee",,-\n'
        '"Participant 13",Bo,,-\n"Participant 14","Cy Absent",,-\n'
    )
    files = {
        f"Ann Lee_12_assignsubmission_file/{FOUR}": ONE,
        "Ann Lee_12_assignsubmission_file/04_bpe_by_hand-1.ipynb": TWO,
        "Ann Lee_12_assignsubmission_file/my_tokenizer.py": PLAIN,
        "Ann Lee_12_assignsubmission_onlinetext/onlinetext.html": "<p>Sorry",
        f"Ann Lee_11_assignsubmission_file/{FOUR}": BLANK,
        "Bo_13_assignsubmission_onlinetext/onlinetext.html": "<p>I was ill",
        f"Di Gone_15_assignsubmission_file/{FOUR}": BLANK,
    }
    only = ["--only", BY_HAND, COUNT, "project-bytes"]
    rows = grade({"all.zip": zipped(files)}, *only, roster=worksheet)
    assert totals(rows) == [("Ann Lee", "0"), ("Ann Lee", "3"), ("Bo", ""), ("Cy Absent", "")]
    assert [list(row.values())[:4] for row in rows] == [*csv.reader(worksheet.splitlines())][1:]
    assert {row["out of"] for row in rows} == {"3"}
    assert [row["notes"] for row in rows] == [
        "1 of the 3 exercises were not there to mark.",
        "04_bpe_by_hand: Of 2 copies the best counts, 04_bpe_by_hand-1.ipynb.",
        "Nothing to mark.",
        "Nothing was handed in.",
    ]
    assert "Total: 0 of 3" in text_of(rows[0]["feedback"]) and rows[3]["feedback"] == ""
    assert re.search(
        "Total: 3 of 3.*hand: 2 of 2.*project: 1 of 1", text_of(rows[1]["feedback"]), re.S
    )
    by_file = rows_of(Path("grades.csv"))
    assert len(by_file) == 5 and by_file[-1]["notes"] == "It fits nobody in the roster."
    assert "In nobody's total: all.zip/Di Gone_15" in capsys.readouterr().out


def test_without_a_roster_two_students_of_one_name_stay_two_and_a_stray_file_is_nobodys(capsys):
    files = {f"Ann Lee_{n}_assignsubmission_file/{FOUR}": BLANK for n in (11, 12)}
    rows = grade(files | {"mailed.ipynb": BLANK})
    assert totals(rows) == [("Ann Lee (11)", "0"), ("Ann Lee (12)", "0")]
    assert "In nobody's total: mailed.ipynb" in capsys.readouterr().out
    assert len(list(Path("grades_feedback").iterdir())) == 3


def test_a_class_from_canvas():
    gradebook = (
        "Student,ID,SIS User ID,Section,HW (7)\n,,,,Manual Posting\n    Points Possible,,,,1.00\n"
        '"Lee, Ann",21,0022,A,\n"Lee, Ann",22,0021,A,\n'
    )
    files = {f"leeann_LATE_22_901_{FOUR}": ONE, "leeann_21_text.html": "<p>"}
    grade(files, "--only", BY_HAND, roster=gradebook)
    lines = Path("grades_students.csv").read_text(encoding="utf-8-sig").splitlines()
    assert lines[:3] == [
        "Student,ID,SIS User ID,Section,HW (7),student,total,out of,notes,feedback",
        ",,,,Manual Posting,,,,,",
        "    Points Possible,,,,1.00,,1,,,",
    ]
    assert lines[3].startswith('"Lee, Ann",21,0022,A,,"Lee, Ann",,1,Nothing to mark.')
    assert lines[4].startswith('"Lee, Ann",22,0021,A,,"Lee, Ann",1,1,,')


def test_a_class_from_blackboard():
    files = {f"HW_2_ann_lee_{WHEN}.txt": "Name: Ann Lee (ann_lee)\r\nAssignment: HW_2\r\n"}
    files[f"HW_2_ann_lee_{WHEN}_{FOUR}"] = BLANK
    assert totals(grade(files)) == [("Ann Lee", "0")]
    export = '"Last Name"\t"First Name"\t"Username"\n"Lee"\t"Bo"\t"lee"\n"Lee"\t"Ann"\t"ann_lee"\n'
    assert totals(grade({}, roster=export.encode("utf-16"))) == [("Bo Lee", ""), ("Ann Lee", "0")]
    assert Path("grades_students.csv").read_text("utf-8-sig").startswith('"Last Name","First')
    assert len(rows_of(Path("grades.csv"))) == 1


@pytest.mark.parametrize(
    ("owner", "rows"),
    [
        (Owner("Zoe\u0308 ONeil"), [0]),
        (Owner("oneilzoë", "12", "Canvas"), [0]),
        (Owner("zo", "zo", "Blackboard"), [0]),
        (Owner("Zoe ONeil"), []),
        (Owner("lee_ann"), [1, 2]),
        (Owner("007"), [1]),
        (Owner("7"), []),
        (Owner("करण"), []),
    ],
)
def test_a_plain_roster_is_matched_by_name_number_or_address(owner, rows):
    roster = "Week 4\n\nID;Name;mail\n1;Zoë O'Neil;zo@x.org\n007;Ann Lee;\n12;Lee, Ann\n4;किरण;\n"
    put(Path(), {"roster.csv": roster})
    assert read_roster(Path("roster.csv")).fitting(owner) == rows


def test_a_groups_number_is_not_taken_for_a_students():
    worksheet = "Identifier,Full name,Group\nParticipant 1,Ann,Red\nParticipant 2,Bo,Blue\n"
    put(Path(), {"roster.csv": worksheet})
    roster = read_roster(Path("roster.csv"))
    assert roster.fitting(Owner("Blue", "1", "Moodle")) == []
    assert roster.fitting(Owner("Participant", "1", "Moodle")) == [0]  # in anonymous marking


@pytest.mark.parametrize(
    ("folders", "names"),
    [
        (["Ann Lee"], ["Ann Lee", "Ann Lee"]),
        (["Ann Lee_1_assignsubmission_file", "Ann Lee_2_assignsubmission_file"], ["Ann Lee"]),
    ],
)
def test_work_that_may_be_either_of_two_students_is_neithers(folders, names, capsys):
    rows = grade({f"{each}/{FOUR}": BLANK for each in folders}, roster="\n".join(["name", *names]))
    assert totals(rows) == [(name, "") for name in names]
    assert all("namesake" in row["notes"] for row in rows)
    assert capsys.readouterr().out.count("Two or more students have its name.") == len(folders)


def test_a_name_stays_text_and_the_rosters_other_cells_and_columns_come_back():
    names = ["=SUM(1)", "<b>Bo", "007", "@x"]
    roster = "Name,total,notes\n" + "".join(f"{name},-1.5,-\n" for name in names)
    rows = grade({f"{name}/a.ipynb": BLANK for name in names}, roster=roster)
    assert [row["Name"] for row in rows] == ["'=SUM(1)", "<b>Bo", "007", "'@x"]
    assert [row["student"] for row in rows] == ["'=SUM(1)", "<b>Bo", "'007", "'@x"]
    assert {(r["total (roster)"], r["notes"], r["total"]) for r in rows} == {("-1.5", "-", "0")}
    page = Path(rows[1]["feedback"]).read_text(encoding="utf-8")
    assert "&lt;b&gt;Bo" in page and "<b>" not in page


@pytest.mark.parametrize(
    ("roster", "said"),
    [("Name,ID\n", "has no students"), ("Name,ID\nAnn,1\nLee, Bo,2\n", "line 3, has 3 cells")],
)
def test_a_roster_that_cannot_be_read_stops_the_run_before_any_work(roster, said):
    with pytest.raises(SystemExit, match=said):
        grade({"ann.ipynb": ONE}, roster=roster)
    assert not Path("grades.csv").exists()


@pytest.mark.parametrize("solutions", ["on", "off"])
def test_a_whole_course_folder_is_one_student_and_only_their_work_is_run(solutions, monkeypatch):
    monkeypatch.setenv("TOKCOURSE_SOLUTIONS", solutions)
    runs, run = [], child.run
    monkeypatch.setattr(child, "run", lambda *a, **k: runs.append(a) or run(*a, **k))
    files = handed_out() | {f"old_copies/{FOUR}": TWO, ".tokcourse/x": "", "saved.json": "{}"}
    files[FOUR] = ONE
    put(Path(), {"my-tokcourse.zip": zipped({f"my-tokcourse/{n}": c for n, c in files.items()})})
    [row] = grade({}, place="my-tokcourse.zip")
    exercises = by_lesson()[4].exercises
    assert (row["total"], row["out of"], row["notes"]) == ("1", str(len(exercises)), "")
    assert len(runs) == 1 and "05-" not in text_of(row["feedback"]) + text_of("grades_class.html")


def test_the_class_page_counts_each_mistake_and_names_nobody():
    mistake = next(each for each in catalog.find(BY_HAND).mistakes)
    wrong = solved(small_04(), {BY_HAND: f"counts_by_hand = {mistake.behaviour!r}"}, but=WRITTEN)
    raising = "def count_pairs(corpus):\n    raise KeyError('Zebedee')"
    broken = solved(small_04(), {COUNT: raising, MERGE: f'def (:\ntc.check("{MERGE}", f)'})
    files = {"Xanthe/a.ipynb": wrong, "Yusuf/a.ipynb": wrong, "Zebedee/a.ipynb": broken}
    files["Yusuf/a.py"] = PLAIN.replace('"replace"', '"ignore"')
    grade(files, "--only", BY_HAND, COUNT, MERGE, "project-bytes")
    page = text_of("grades_class.html")
    assert re.findall(r"(\d) solved (\d) wrong (\d) left", page) == [
        tuple("120"),
        *[tuple("012")] * 3,
    ]
    assert f"2 ×{m.prose(mistake.message)!r}" in page and catalog.find(BY_HAND).reread in page
    assert "1 ×The function raises KeyError" in page and "1 ×The cell has a syntax error" in page
    assert "1 ×" + mistakes.DroppingBytes.__doc__[:30] in page
    assert not re.search("Xanthe|Yusuf|Zebedee", Path("grades_class.html").read_text("utf-8"))


OWN = """from tokcourse.exercises import Coding, Question
about = dict(title="Mine", reread="My heading", hints=["Think."], explanation="So.")
Question(id="week3-pairs", answer=lambda: 5, **about)
longest = Coding(id="week3-longest", cases=[(["low", "er", "ox"],)], **about)

@longest.solved_by
def longest_token(tokens):
    return max(tokens, key=len)  # private

@longest.mistake("That is alphabetical.")
def _alphabetical(tokens):
    return max(tokens)
"""


def test_an_instructors_own_exercises_are_marked_and_their_code_stays_private():
    adding = "import tokcourse as tc\nfrom tokcourse.exercises import add_exercises\n"
    checking = adding + 'add_exercises("mine.py")\ntc.check("week3-pairs", 5)'
    in_a_lesson = json.loads(json.dumps(ONE))
    in_a_lesson["cells"].append(code("week3_pairs = 5"))
    files = {
        "ann/a.ipynb": {"cells": [code(checking)]},
        "ann/b.ipynb": {"cells": [code("longest_token = lambda t: sorted(t, key=len)[-1]")]},
        "bo/a.ipynb": {"cells": [code("def longest_token(tokens):\n    return max(tokens)")]},
        "cy/a.ipynb": in_a_lesson,
        "mine.py": OWN,
    }
    only = ["--only", BY_HAND, "week3-pairs", "week3-longest"]
    rows = grade(files, "--exercises", "in/mine.py", *only)
    assert totals(rows) == [("ann", "2"), ("bo", "0"), ("cy", "2")]
    assert not any(row["notes"] for row in rows_of(Path("grades.csv")))
    assert "alphabetical" in text_of(rows[1]["feedback"])
    assert "1 ×That is alphabetical." in text_of("grades_class.html")
    assert not any("key=len" in text_of(page) for page in Path().rglob("*.html"))
