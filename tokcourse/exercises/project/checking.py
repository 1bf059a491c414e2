"""Taking a file through the stages, each in a process of its own, and reporting on it."""

import warnings
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from threading import Lock

from tokcourse.exercises import child
from tokcourse.exercises.feedback import Note
from tokcourse.exercises.project.stages import STAGES, TRAINING, Stage
from tokcourse.exercises.project.trying import Finding, try_stage
from tokcourse.text.reading import read_text
from tokcourse.views import markup as m

SECONDS = 20.0  # of processor time for a small stage; the guard usually stops a call long before
WRONG = ("failed", "not written")
SIGNS = {"passed": "✓", "failed": "✗"}
COLOURS = {"failed": m.RED, "needs a download": m.ORANGE}
_preparing = Lock()


@dataclass(frozen=True, repr=False)
class Report(Note):
    """How a file did. It is true if every stage that was asked for has passed."""

    findings: dict[int, Finding]  # by the stage's number, from 1

    def __bool__(self) -> bool:
        return len(self.passed) == len(self.findings)

    @property
    def passed(self) -> list[str]:
        return [STAGES[n - 1].id for n, found in self.findings.items() if found.status == "passed"]


def report_on(findings: dict[int, Finding]) -> Report:
    """A row for each stage, and the first failure in full. Later ones aren't yet worth a cross."""
    first = min((n for n, found in findings.items() if found.status in WRONG), default=None)
    rows, notes = [], []
    for number, found in findings.items():
        status = "not yet" if found.status in WRONG and number != first else found.status
        said = f"passed. {found.message}" if status == "passed" and found.message else status
        if status == "not tried":
            said = "not yet tried: an earlier stage has to pass first"
        rows.append([SIGNS.get(status, "·"), f"{number}. {STAGES[number - 1].title}", said])
        if number == first or status == "needs a download":
            title = m.bold("Not yet. " if found.whole_file else f"Stage {number}. ")
            example = m.table([label, m.code(text)] for label, text in found.example.items())
            colour = COLOURS.get(status, m.GREY)
            notes.append(m.note(m.paragraph(title, m.prose(found.message)), example, colour=colour))
    if not notes:
        notes = [m.note(m.bold(f"✓ Passed {len(rows)} of {len(rows)}."), colour=m.GREEN)]
    has_run = not any(found.whole_file for found in findings.values())
    return Report(m.join([m.table(rows if has_run else []), *notes]).source, findings)


def read_source(path: Path) -> str:
    if path.suffix == ".ipynb":
        raise ValueError(f"{path} is a notebook. Give the Python file that has your tokenizer.")
    with warnings.catch_warnings(action="ignore"):  # a comment may be in any encoding
        return read_text(path)


def check_source(source: str, numbers: Collection[int]) -> Report:
    """Try a file's text on the stages that have these numbers."""
    findings: dict[int, Finding] = {}
    broken = unusable = False
    for number in sorted(numbers):
        stage = STAGES[number - 1]
        skip = unusable or (broken and stage.large)
        found = findings[number] = Finding("not tried") if skip else _check(source, stage)
        unusable |= found.whole_file
        broken |= found.status in WRONG and stage is not TRAINING
    return report_on(findings)


def _check(source: str, stage: Stage) -> Finding:
    try:
        with _preparing:  # several files may be checked at once, and one preparation serves all
            material = stage.large() if stage.large else None
    except (ConnectionError, ModuleNotFoundError) as error:
        return Finding("needs a download", " ".join([str(error), *getattr(error, "__notes__", [])]))
    seconds = material.seconds if material else SECONDS
    run = child.run(try_stage, source, STAGES.index(stage), material, seconds=seconds)
    last = Finding(*run.reports[-1]) if run.reports else Finding("failed")
    if run.ending == "finished":
        return last
    limit = f", after {seconds:.1f} s" if run.ending == "work" else ""
    advice = last.message if last.whole_file or run.ending in ("work", "memory") else ""
    message = f"Your code {child.WHAT_HAPPENED[run.ending]}{limit}. {advice}".strip()
    return last._replace(status="failed", message=message, stopped=True)
