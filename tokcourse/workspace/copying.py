"""Filling the learner's folder, and keeping it up to date. See docs/learning/your-folder.md."""

import json
import re
from collections.abc import Collection, Mapping
from pathlib import Path

from tokcourse.files import LECTURES, LESSONS, NOTES, STATE, fingerprint
from tokcourse.workspace import telling
from tokcourse.workspace.carrying import carry_over
from tokcourse.workspace.editions import (
    Edition,
    Editions,
    edition_of,
    fingerprints,
    is_lecture,
    remember,
)
from tokcourse.writing import write_files, write_record

OUR_FUNCTION = re.compile(r'@tc\.ours\((".+")\)\ndef (\w+)')

Refresh = Collection[str] | None  # some lessons' names, or None for all that have a newer edition
Outcome = tuple[bytes | None, str]  # what to put in a file's place, and what to say; each if any


def originals(source: Path = LESSONS) -> dict[str, Path]:
    """The files to copy, by their names in the learner's folder. `data` lies beside `source`."""
    paths = sorted([*source.glob("*.ipynb"), *source.glob("*.md")])
    paths += sorted(source.glob("lectures/*.ipynb"))
    pages = {path.relative_to(source).as_posix(): path for path in paths}
    data = sorted(source.parent.glob("data/**/*"))
    files = pages | {file.relative_to(source.parent).as_posix(): file for file in data}
    return {name: file for name, file in files.items() if file.is_file() and "/." not in "/" + name}


def handed_out(source: Path = LESSONS) -> dict[str, bytes]:
    """What a learner's folder gets. With solutions off, no lecture: they write the answers out."""
    from tokcourse.exercises.feedback import solutions_are_off

    files = {name: file.read_bytes() for name, file in originals(source).items()}
    if solutions_are_off():
        return {name: _unsolved(name, files[name]) for name in files if not is_lecture(name)}
    return files


def _unsolved(name: str, content: bytes) -> bytes:
    """The file, with a call in place of each folded function of ours."""
    if not name.endswith(".ipynb") or b"@tc.ours" not in content:
        return content
    notebook = json.loads(content)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code" and (ours := OUR_FUNCTION.search("".join(cell["source"]))):
            cell["source"] = [f"{ours[2]} = tc.ours({ours[1]}, globals())"]
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode("utf-8")


def note_editions(folder: Path, files: Mapping[str, bytes]) -> None:
    """Record that `folder` has been given these `files`, by something other than `copy_lessons`."""
    remember(folder / STATE / "editions.json", files)
    copied, last = _read_notes(folder / NOTES)
    _write_notes(folder / NOTES, copied | {name: fingerprint(files[name]) for name in files}, last)


def copy_lessons(
    folder: Path, source: Path = LESSONS, refresh: Refresh = (), blank: bool = False
) -> telling.Report:
    """Add what `folder` lacks, and bring up to date whatever the learner has not edited.

    The lessons to `refresh` get the new edition even if they are edited or removed. The learner's
    work is carried over, unless they are to be `blank`.
    """
    if folder == source:
        raise ValueError(f"{folder} holds the course's originals. Name a folder of your own.")
    contents, named = handed_out(source), refresh or ()
    known = remember(folder / STATE / "editions.json", contents)
    copied, last = _read_notes(folder / NOTES)
    removed = [n for n in known if n in copied and n not in named and not (folder / n).exists()]
    to_learn = [name for name in known if not is_lecture(name) and name not in removed]
    last = _last_lesson(folder, to_learn, copied, last)
    _write_notes(folder / NOTES, copied, last)  # before we change any file's date

    def renewed(name: str, latest: bytes) -> Outcome:
        copy, noted = folder / name, copied.get(name, "")
        if copy.is_dir() or any(parent.is_file() for parent in copy.parents):
            return None, telling.IN_THE_WAY
        if not copy.exists():
            return (None, telling.REMOVED) if name in removed else (latest, telling.ADDED)
        if (theirs := copy.read_bytes()) == latest or fingerprint(theirs) == noted:
            return latest, "" if theirs == latest else telling.UPDATED
        if name not in known:  # a page, or data
            return None, "" if noted == fingerprint(latest) else telling.IN_THE_WAY
        if blank and name in named:
            work = carry_over(theirs, [], [*known[name].values()], latest, is_lecture(name))
            return latest, telling.blanked(name, work)
        return _carried(name, theirs, latest, known[name], noted, refresh)

    outcomes = {name: renewed(name, latest) for name, latest in contents.items()}
    new = {name: content for name, (content, _) in outcomes.items() if content is not None}
    # A lecture that is no longer handed out is taken back, unless it has been saved.
    taken_back = {
        name: None
        for name in copied.keys() - contents.keys()
        if is_lecture(name) and (folder / name).is_file() and not _is_saved(folder, name, copied)
    }
    moves: list[str] = []
    write_files(folder, {**new, **taken_back}, moves.append, ours=copied)
    copied |= {name: fingerprint(contents[name]) for name in new}
    copied = {name: copied[name] for name in copied if name not in taken_back}
    _write_notes(folder / NOTES, copied, last)
    return telling.Report({name: said for name, (_, said) in outcomes.items() if said}, moves, last)


def _carried(
    name: str, theirs: bytes, latest: bytes, known: Editions, noted: str, refresh: Refresh
) -> Outcome:
    """For a notebook that the learner has saved. We last put there the edition that is `noted`."""
    staged, editions = is_lecture(name), [*known.values()]
    cells = edition_of(theirs, staged)
    # It began as what we put there, unless an older edition has come back from an open tab.
    candidates = [known[noted], *editions] if noted in known else [[]]
    base = min(candidates, key=lambda edition: len(set(cells) ^ set(edition)))
    is_new = noted != fingerprint(latest)
    outdated = is_new or base != edition_of(latest, staged)
    asked = outdated if refresh is None else name in refresh
    work = carry_over(theirs, base, editions, latest, staged)
    if work and (asked or _only_ours_differ(base, latest)):
        differs = is_new or fingerprints(cells) != fingerprints(edition_of(work.content, staged))
        return (work.content, telling.refreshed(name, work)) if differs else (None, "")
    if work and outdated and fingerprints(cells) in map(fingerprints, editions):
        return work.content, telling.UPDATED  # running a lesson is not editing it
    if asked:
        return None, telling.UNREADABLE
    return None, telling.KEPT if outdated else ""


def _only_ours_differ(base: Edition, latest: bytes) -> bool:
    """As when solutions have been switched on or off, which should not wait for a `refresh`."""
    cells = json.loads(latest)["cells"]
    ours = {cell.get("id") for cell in cells if "ours" in cell["metadata"].get("tags", [])}
    differing = {note.id for note in set(base) ^ set(edition_of(latest))}
    return bool(differing) and differing <= ours


def lectures_for(folder: Path, source: Path = LECTURES) -> list[Path]:
    """Every lecture, with those that have been saved in `folder` in place of the course's own."""
    paths = {path.name: path for path in source.glob("*.ipynb")}
    copied, _ = _read_notes(folder / NOTES)
    ours = {fingerprint(path.read_bytes()) for path in paths.values()} | {*copied.values()}
    copies = (folder / "lectures").glob("[!.]*.ipynb")
    paths |= {path.name: path for path in copies if fingerprint(path.read_bytes()) not in ours}
    return [paths[name] for name in sorted(paths)]


def _last_lesson(folder: Path, names: list[str], copied: dict[str, str], noted: str) -> str:
    """The lesson that the learner saved last. If they have saved none since, the one `noted`."""
    since = (folder / NOTES).stat().st_mtime if noted in names else 0
    saved = {
        name: time
        for name in names
        if (copy := folder / name).is_file()
        and (time := copy.stat().st_mtime) > since
        and _is_saved(folder, name, copied)
    }
    first = noted if noted in names else min(names, default="")
    return max(saved, key=saved.__getitem__, default=first)


def _is_saved(folder: Path, name: str, copied: dict[str, str]) -> bool:
    return fingerprint((folder / name).read_bytes()) != copied.get(name)


def _read_notes(path: Path) -> tuple[dict[str, str], str]:
    """The fingerprint of each file as we copied it, and the lesson that the learner was on."""
    try:
        notes = json.loads(path.read_bytes())
        return dict(notes["copied"]), str(notes.get("last_lesson", ""))
    except (FileNotFoundError, NotADirectoryError, ValueError, KeyError, TypeError):
        return {}, ""


def _write_notes(path: Path, copied: dict[str, str], last: str) -> None:
    record = {"format": "tokcourse-lessons", "version": 1, "copied": copied, "last_lesson": last}
    write_record(path, json.dumps(record, indent=2).encode("utf-8") + b"\n")
