"""The record of solved exercises, in the learner's folder. See docs/contributing/formats.md."""

import json
from contextlib import AbstractContextManager, nullcontext
from datetime import date
from itertools import count
from pathlib import Path
from typing import NamedTuple

from tokcourse.files import IN_BROWSER, STATE
from tokcourse.views import markup as m
from tokcourse.writing import write_record

FORMAT = "tokcourse-progress"
VERSION = 1
LOCK_SECONDS = 5


class Record(NamedTuple):
    solved: dict[str, str]  # exercise id -> the day it was first solved
    notice: m.Html = m.Html("")  # something that the learner should be told about the file


def sync(folder: Path, *solved: str) -> Record:
    """Read the record in a course folder, first adding the exercises that are `solved` today."""
    return add(folder, dict.fromkeys(solved, date.today().isoformat()))


def add(folder: Path, solved: dict[str, str]) -> Record:
    path = folder / STATE / "progress.json"
    if not solved and not path.exists():
        return Record({})
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with nullcontext() if IN_BROWSER else _lock(path):
            record = _read(path)
            if solved.keys() - record.solved.keys():
                record.solved.update(solved | record.solved)  # the first day stands
                content = {"format": FORMAT, "version": VERSION, "solved": record.solved}
                write_record(path, json.dumps(content, indent=2).encode("utf-8") + b"\n")
            return record
    except OSError as error:
        cause = error.strerror or error
        return _empty(f"Your progress in {path} could not be read or saved: {cause}")


def _empty(notice: str) -> Record:
    return Record({}, m.note(notice, colour=m.ORANGE))


def _lock(path: Path) -> AbstractContextManager[object]:
    """Two notebooks are two processes. This keeps one from writing over the other's news."""
    from filelock import FileLock

    return FileLock(path.with_suffix(".lock"), timeout=LOCK_SECONDS)


def _read(path: Path) -> Record:
    if not path.exists():
        return Record({})
    try:
        content = json.loads(path.read_bytes())
    except (ValueError, RecursionError):
        content = None
    match content:
        case {"format": kind, "version": int(version)} if kind == FORMAT and version > VERSION:
            raise OSError("a newer tokcourse wrote it. Upgrade to use it.")
        case {"format": kind, "version": 1, "solved": dict(solved)} if kind == FORMAT:
            return Record(solved)
    names = (path.with_name(f"progress.damaged-{number}.json") for number in count(1))
    aside = path.rename(next(name for name in names if not name.exists()))
    return _empty(f"Your progress file was damaged. It is kept as {aside}; a new one is begun.")
