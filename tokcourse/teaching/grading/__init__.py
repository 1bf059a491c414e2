"""Grading what a class hands in. See docs/teaching/grading.md.

collecting   finds the files, in folders and zips
owners       tells whose each file is, from its name
roster       finds that student in the instructor's list
recognising  tells which lesson a notebook is
replaying    runs it, in a child process
marking      gives one file its marks and feedback
totalling    adds them up, for each student
writing      makes the tables and the pages
"""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from tokcourse.exercises import add_exercises, catalog
from tokcourse.exercises.project.stages import STAGES
from tokcourse.teaching.grading.collecting import Submission, collect
from tokcourse.teaching.grading.marking import Grade, mark
from tokcourse.teaching.grading.owners import owners_of
from tokcourse.teaching.grading.roster import read_roster
from tokcourse.teaching.grading.totalling import Class, add_up
from tokcourse.teaching.grading.writing import outputs_of, write_grades
from tokcourse.writing import require_writable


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


def grade_all(
    place: Path,
    table: Path,
    *,
    core: bool,
    only: Sequence[str],
    roster: Path | None,
    exercises: Path | None,
    jobs: int,
    seconds: float,
    tell: Callable[[str], None],
) -> Class:
    """Mark all that is in `place`, `jobs` files at a time, and write the `table` and the rest."""
    if table.suffix.lower() != ".csv":
        raise ValueError(f"The grades are a CSV file, so end its name with .csv, unlike {table}.")
    own = [exercise.id for exercise in add_exercises(exercises)] if exercises else []
    ids = choose(core, only, own)
    listed = read_roster(roster) if roster else None
    submissions = collect(place, leave_out=[*outputs_of(table), *filter(None, [roster, exercises])])
    if not submissions:
        raise ValueError(f"There is nothing to grade in {place}.")
    for path in outputs_of(table)[:3]:
        require_writable(path)

    def marked(submission: Submission) -> Grade:
        try:
            return mark(submission, ids, seconds, exercises and exercises.resolve())
        except Exception as error:  # whatever one file does, the others get their grades
            return Grade(submission.name, notes=[f"It could not be graded: {error!r}"])

    work = [submission for submission in submissions if submission.receipt is None]
    tell(f"Grading {len(work)} file(s), {jobs} at a time.")
    pool = ThreadPoolExecutor(jobs)  # each thread only watches a process
    try:
        futures = [pool.submit(marked, submission) for submission in work]
        for done, future in enumerate(as_completed(futures), start=1):
            grade = future.result()
            if grade.is_tried or grade.needs_a_look:
                score = f"{grade.total} of {len(grade.marks)}." if grade.marks else "not marked."
                tell(" ".join([f"[{done}/{len(work)}] {grade.name}:", score, *grade.notes]))
    finally:
        pool.shutdown(cancel_futures=True)  # after Ctrl+C, start no more
    grades = [future.result() for future in futures]
    owners = owners_of(submissions, place.resolve().name)
    result = add_up(grades, owners, listed, required=ids if only else own)
    write_grades(grades, result, listed, ids, table, tell)
    return result
