"""The project: a learner's own tokenizer, in one file. See docs/learning/project.md.

stages     the stages in order, and the small inputs of the first five
real       the large inputs of the rest
reference  what a right file does; `mistakes` and `symptoms` explain a wrong one
trying     one stage, inside the child process
checking   all the stages, from outside it, and the report
"""

import difflib
from dataclasses import replace
from pathlib import Path
from types import ModuleType

from tokcourse.exercises import record
from tokcourse.exercises.project import trying
from tokcourse.exercises.project.checking import Report, check_source, read_source, report_on
from tokcourse.exercises.project.real import book, book_parts, gpt2, smollm2
from tokcourse.exercises.project.reference import GPT2, WHOLE, vocab_for
from tokcourse.exercises.project.stages import STAGES
from tokcourse.files import course_folder

__all__ = [
    "GPT2",
    "WHOLE",
    "book",
    "book_parts",
    "check_project",
    "gpt2",
    "load",
    "smollm2",
    "vocab_for",
]

FILE = "my_tokenizer.py"


def check_project(file: str | Path = FILE, up_to: int = len(STAGES)) -> Report:
    """Take a file through the project's stages, or the first few, and record those that pass."""
    if up_to not in range(1, len(STAGES) + 1):
        raise ValueError(f"There is no stage {up_to!r}. They go from 1 to {len(STAGES)}.")
    if not (path := Path(file).expanduser()).exists():
        missing = trying.Finding("not written", _no_such(path), whole_file=True)
        return report_on({1: missing}).shown_now()
    report = check_source(read_source(path), range(1, up_to + 1))
    notice = record.sync(course_folder(), *report.passed).notice
    return replace(report, source=report.source + notice.source).shown_now()


def load(file: str | Path = FILE) -> ModuleType | None:
    """The file as it was last saved, to try things with. `import` would read it only once."""
    if not (path := Path(file).expanduser()).exists():
        print(_no_such(path).replace("`", ""))
        return None
    return trying.load(read_source(path), str(path.resolve()))


def _no_such(path: Path) -> str:
    where = "" if path.parent.name else " in this folder"
    files = {file.name.lower(): file for file in path.parent.glob("*") if file.suffix != ".ipynb"}
    near = difflib.get_close_matches(path.name.lower(), files, n=1, cutoff=0.75)
    rename = f" There is `{files[near[0]]}`. If that is yours, rename it." if near else ""
    return f"There is no file `{path}`{where}.{rename}"
