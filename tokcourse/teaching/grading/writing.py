"""The tables of files and of students, a page for each student, and a page for the class."""

import csv
import io
import re
from collections import Counter
from pathlib import Path
from typing import Any

from tokcourse.exercises import catalog
from tokcourse.exercises.project.stages import STAGES
from tokcourse.files import fingerprint
from tokcourse.teaching.grading.collecting import PAGE_NAME
from tokcourse.teaching.grading.marking import Result
from tokcourse.teaching.grading.roster import Roster
from tokcourse.teaching.grading.totalling import Student
from tokcourse.teaching.publishing import render
from tokcourse.views import markup as m
from tokcourse.writing import write_files

ADDRESS = re.compile(rb" at 0x[0-9a-fA-F]{6,}")  # of an object in memory, which differs each run
FORMULA = re.compile(r"\s*(=|[-+@](?![\d\s.,%]*$))")  # but not "-", or a number with its sign
MONTH = r"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|march|april|june|july|august"
VALUE = re.compile(rf"(?i)(true|false|(?=.*\d)([\d\s.,:/%$e+-]|[ap]m|{MONTH})+)$")

Rows = list[list[Any]]


def outputs_of(table: Path) -> list[Path]:
    """The table of files, that of students, the class's page, and the folder of students' pages."""
    endings = ["students.csv", "class.html", "feedback"]
    return [table, *(table.with_name(f"{table.stem}_{ending}") for ending in endings)]


def write_grades(
    everyone: list[Student], asked: set[str], ids: list[str], roster: Roster | None, table: Path
) -> None:
    """Every total is out of the exercises that were `asked`. `ids` gives their order."""
    _, of_students, for_class, folder = outputs_of(table)
    files = {table.name: _csv(_file_rows(everyone, ids, folder))}
    for student in everyone:
        if link := _link(student, folder):
            out_of = len({*asked, *student.results})
            files[link] = render("student.html", m=m, student=student, out_of=out_of)
    students = [student for student in everyone if not student.stray]
    marked = [student.results for student in students if student.counted]
    tallies = [_tally(name, marked) for name in ids if name in asked]
    files[for_class.name] = render("class.html", m=m, tallies=tallies, size=len(marked))
    is_quoted = bool(roster and roster.is_quoted)
    files[of_students.name] = _csv(_totals(students, len(asked), roster, folder), is_quoted)
    # A page that has lost its row is set aside, or an old mark could be sent back.
    there = (f"{folder.name}/{page.name}" for page in folder.glob("*.html"))
    gone = {name: None for name in there if PAGE_NAME.fullmatch(name) and name not in files}
    write_files(table.parent, {name: ADDRESS.sub(b"", files[name]) for name in files} | gone)


def _file_rows(everyone: list[Student], ids: list[str], folder: Path) -> Rows:
    files = [(grade, student) for student in everyone for grade in student.files]
    columns = [name for name in ids if any(name in grade.results for grade, _ in files)]
    rows: Rows = [["file", "work", "total", "out of", "notes", "feedback", *columns]]
    for grade, student in sorted(files, key=lambda file: file[0].name):
        marks = {name: int(result.status == "solved") for name, result in grade.results.items()}
        said = " ".join([student.stray, *grade.notes]).strip()
        name, notes, link = map(_as_text, [grade.name, said, _link(student, folder)])
        about = [name, grade.work, grade.total, len(marks), notes, link]
        rows.append([*about, *map(marks.get, columns)])
    return rows


def _totals(students: list[Student], out_of: int, roster: Roster | None, folder: Path) -> Rows:
    """With a roster, our columns follow its own, which change only where they hold a formula."""
    rows: Rows = [["student", "total", "out of", "notes", "feedback"]]
    for each in students:
        name, notes, link = map(_as_text, [each.name, " ".join(each.notes), _link(each, folder)])
        rows.append([name, each.total, out_of, notes, link])
    if roster is None:
        return rows
    for i, canvas_id in enumerate(roster.ids("Canvas") or []):
        if not canvas_id:  # the row is about the columns, and not about a student
            points = out_of if "Points Possible" in roster.rows[i][0] else ""
            rows[i + 1] = ["", points, "", "", ""]
    # Where the roster has a column of the same name, only `total` has to be ours.
    header = ["total (roster)" if name == "total" else name for name in roster.header]
    rows[0] = [f"{name} (tokcourse)" if name in header else name for name in rows[0]]
    return [
        [f"'{cell}" if FORMULA.match(cell) else cell for cell in theirs] + ours
        for theirs, ours in zip([header, *roster.rows], rows, strict=True)
    ]


def _tally(name: str, students: list[dict[str, Result]]) -> dict[str, object]:
    """How the class did on one exercise or stage."""
    results = [results.get(name, Result("waiting")) for results in students]
    count = Counter(result.status for result in results)
    tally: dict[str, object] = {"id": name, "solved": count["solved"], "left": count["waiting"]}
    tally["wrong"] = count["wrong"] + count["stopped"]
    tally["mistakes"] = Counter(result for result in results if result.mistake).most_common()
    for number, stage in enumerate(STAGES, 1):
        if stage.id == name:
            return tally | {"title": stage.title, "section": f"The project's stage {number}"}
    found = catalog.find(name)
    return tally | {"title": found.title, "section": found.section(), "recalls": found.recalls}


def _as_text(value: str) -> str:
    """An apostrophe keeps a spreadsheet from taking this for a formula, a number or a date.

    >>> _as_text("=1+1.py"), _as_text("007"), _as_text("May 5"), _as_text("May Lee")
    ("'=1+1.py", "'007", "'May 5", 'May Lee')
    """
    return f"'{value}" if FORMULA.match(value) or VALUE.match(value) else value


def _csv(rows: Rows, is_quoted: bool = False) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL if is_quoted else csv.QUOTE_MINIMAL).writerows(rows)
    return text.getvalue().encode("utf-8-sig", "backslashreplace")


def _link(student: Student, folder: Path) -> str:
    """Their page, if they handed in. Its name is safe on any system, and no namesake's."""
    ids = [owner.id for owner in student.owners if owner.id not in student.name]
    words = re.sub(r"""[\0- <>:"/\\|?*.,'()]+""", "_", " ".join([student.name, *ids]))
    apart = fingerprint(ascii(student.owners).encode())[:8]
    return f"{folder.name}/{words.strip('_')[:50]}-{apart}.html" if student.owners else ""
