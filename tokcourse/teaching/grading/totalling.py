"""Adding up the files' marks into one total for each student."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from tokcourse.teaching.grading.marking import OWN, Grade, Result
from tokcourse.teaching.grading.owners import Owner
from tokcourse.teaching.grading.roster import Roster


@dataclass
class Student:
    name: str
    owners: list[Owner] = field(default_factory=list)  # the names under which they handed in
    stray: str = ""  # if this is only work that is in nobody's total, why that is
    notes: list[str] = field(default_factory=list)
    files: list[Grade] = field(default_factory=list)
    counted: list[Grade] = field(default_factory=list)  # the best copy of each lesson

    @property
    def results(self) -> dict[str, Result]:
        """An instructor's own exercise may be in two notebooks, and then the better counts."""
        every = (item for grade in self.counted for item in grade.results.items())
        return dict(sorted(every, key=lambda item: item[1].status == "solved"))

    @property
    def total(self) -> int | None:
        solved = sum(result.status == "solved" for result in self.results.values())
        return solved if self.counted else None


def add_up(
    grades: list[Grade], owners: dict[str, Owner], roster: Roster | None, required: Collection[str]
) -> tuple[list[Student], set[str]]:
    """The students, and the assignment: what is `required`, and each lesson that anyone tried."""
    each_once = list(dict.fromkeys(owners.values()))
    students = _by_roster(each_once, roster) if roster else _by_name(each_once)
    for student in students:
        student.files = [grade for grade in grades if owners[grade.name] in student.owners]
    claimed = [grade for student in students if not student.stray for grade in student.files]
    tried = [grade for grade in claimed if grade.is_tried] or ([] if required else claimed)
    asked = {*required, *(name for grade in tried for name in grade.results)}
    for student in students:
        _count(student, asked)
    return students, asked


def _by_name(owners: list[Owner]) -> list[Student]:
    students, names = [], Counter(owner.name for owner in owners)
    for owner in owners:
        apart = f" ({owner.id})" if owner.id and names[owner.name] > 1 else ""
        why = "Its name doesn't say whose it is." if owner.is_doubtful else ""
        students.append(Student(owner.name + apart, [owner], why))
    return students


def _by_roster(owners: list[Owner], roster: Roster) -> list[Student]:
    students = [Student(roster.name_in(row)) for row in roster.rows]
    fits = {owner: roster.fitting(owner) for owner in owners}
    for owner, rows in fits.items():
        namesakes = {other.id for other in owners if other.id and fits[other] == rows}
        if len(rows) == 1 and len(namesakes) <= 1:
            students[rows[0]].owners.append(owner)
            continue
        why = "Two or more students have its name." if rows else "It fits nobody in the roster."
        students.append(Student(owner.name, [owner], why))
        for row in rows:
            students[row].notes = ["Work that may be theirs, or a namesake's, is not counted."]
    return students


def _count(student: Student, asked: set[str]) -> None:
    copies: dict[object, list[Grade]] = defaultdict(list)
    for grade in student.files:
        if grade.is_tried or asked & grade.results.keys():
            # Notebooks of the instructor's own are copies only if they have the same exercises.
            copies[tuple(grade.results) if grade.work == OWN else grade.work].append(grade)
        elif grade.needs_a_look:
            student.notes.append(f"{PurePosixPath(grade.name).name}: {' '.join(grade.notes)}")
    for same in copies.values():
        student.counted.append(best := max(same, key=lambda grade: (grade.total, grade.is_tried)))
        if len(same) > 1:
            better = f"Of {len(same)} copies the best counts, {PurePosixPath(best.name).name}."
            student.notes.append(f"{best.work}: {better}")
        student.notes += [f"{best.work}: {note}" for note in best.notes]
    if student.counted and (lacking := len(asked - student.results.keys())):
        student.notes.append(f"{lacking} of the {len(asked)} exercises were not there to mark.")
    elif not student.counted and not student.notes:
        student.notes.append("Nothing to mark." if student.owners else "Nothing was handed in.")
