"""`tokcourse grade`, from its options to what it says at the end."""

from argparse import Namespace
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from tokcourse.arguments import require_count
from tokcourse.exercises import add_exercises, catalog
from tokcourse.exercises.project.stages import STAGES
from tokcourse.teaching.grading.collecting import Submission, collect
from tokcourse.teaching.grading.marking import Grade, mark
from tokcourse.teaching.grading.owners import owners_of
from tokcourse.teaching.grading.roster import read_roster
from tokcourse.teaching.grading.totalling import Student, add_up
from tokcourse.teaching.grading.writing import outputs_of, write_grades
from tokcourse.writing import require_writable


def grade_all(options: Namespace) -> None:
    place, table = options.folder, options.out
    if table.suffix.lower() != ".csv":
        raise ValueError(f"The grades are a CSV file, so end its name with .csv, unlike {table}.")
    own = [each.id for each in add_exercises(options.exercises)] if options.exercises else []
    ids = choose(options.core, options.only, own)
    roster = read_roster(options.roster) if options.roster else None
    instructors = [*outputs_of(table), *filter(None, [options.roster, options.exercises])]
    if not (submissions := collect(place, leave_out=instructors)):
        raise ValueError(f"There is nothing to grade in {place}.")
    for path in outputs_of(table)[:3]:
        require_writable(path)
    grades = _mark_all([each for each in submissions if each.receipt is None], ids, options)
    owners = owners_of(submissions, place.resolve().name)
    everyone, asked = add_up(grades, owners, roster, required=ids if options.only else own)
    write_grades(everyone, asked, ids, roster, table)
    _sum_up(everyone, len(asked), options)


def choose(core: bool = False, only: Sequence[str] = (), own: Sequence[str] = ()) -> list[str]:
    """The ids that may count, in order. `only` has ids, lessons' numbers, or "project"."""
    parts = {n: first if core else first + rest for n, (first, rest) in catalog.outline().items()}
    parts["project"] = [stage.id for stage in STAGES]
    ids = [name for part in parts.values() for name in part] + list(own)
    wanted = [name for asked in only for name in parts.get(asked.zfill(2), [asked])]
    for name in wanted:
        if name.startswith("project") and name not in ids:
            raise ValueError(f"The project's stages are {', '.join(parts['project'])}.")
        if name not in ids:
            ids.append(catalog.find(name).id)  # or it suggests the nearest
    return [name for name in ids if name in wanted or not only]


def _mark_all(work: list[Submission], ids: list[str], options: Namespace) -> list[Grade]:
    jobs = require_count(options.jobs, "--jobs", 1)
    seconds = require_count(options.seconds, "--seconds", 1)

    def marked(submission: Submission) -> Grade:
        try:
            return mark(submission, ids, seconds, options.exercises and options.exercises.resolve())
        except Exception as error:  # whatever one file does, the others get their grades
            return Grade(submission.name, notes=[f"It could not be graded: {error!r}"])

    _tell(f"Grading {len(work)} file(s), {jobs} at a time.")
    grades = []
    with ThreadPoolExecutor(jobs) as pool:  # each thread only watches a process
        for grade in pool.map(marked, work):  # which starts no more after Ctrl+C
            grades.append(grade)
            if grade.is_tried or grade.needs_a_look:
                score = f"{grade.total} of {len(grade.results)}" if grade.results else "not marked"
                _tell(f"[{len(grades)}/{len(work)}] {grade.name}: {score}.", *grade.notes)
    return grades


def _sum_up(everyone: list[Student], out_of: int, options: Namespace) -> None:
    students = [each for each in everyone if each.owners and not each.stray]
    works = sorted({grade.work for each in students for grade in each.counted})
    marked = sum(bool(each.counted) for each in students)
    _tell(f"{marked} student(s) have a total, out of {out_of}.")
    if works and not options.only:
        _tell(f"That is for {', '.join(works)}. To choose what counts, add --only.")
    labels = ["Each file", "Each student", "The class", "The feedback"]
    for label, path in zip(labels, outputs_of(options.out), strict=True):
        _tell(f"{label}: {path}")
    if noted := sum(bool(each.notes) for each in students):
        _tell(f"{noted} of those who handed in have something under “notes”. Read those.")
    for each in everyone:
        if each.stray:
            names = ", ".join(grade.name for grade in each.files if not grade.is_spare)
            _tell(f"In nobody's total: {names or each.name}. {each.stray}")


def _tell(*sentences: str) -> None:
    """A file's name may hold anything, even a terminal's control codes."""
    print("".join(char if char.isprintable() else "?" for char in " ".join(sentences)), flush=True)
