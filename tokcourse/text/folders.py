"""Finding the file that a learner means, and the files that a folder holds."""

import difflib
import os
import stat
import unicodedata
from collections.abc import Iterator
from pathlib import Path

# What Windows, macOS and Python leave in folders, and their file managers keep out of sight.
CLUTTER = {"thumbs.db", "ehthumbs.db", "desktop.ini", "__macosx", "icon\r", "__pycache__"}


def composed(name: str) -> str:
    """A name with each accent joined to its letter. macOS often stores the two apart."""
    return unicodedata.normalize("NFC", name)


def locate(path: str | os.PathLike[str]) -> Path:
    """The file or folder at `path`, however the accents in its name are stored."""
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"path must be the name of a file, not {type(path).__name__}.")
    if path == "":  # which Path would take for the working directory
        raise FileNotFoundError("The path is empty. Name a file, such as 'my_text.txt'.")
    wanted, found = Path(os.path.expanduser(path)), Path()
    for part in wanted.parts:
        if not os.path.lexists(found / part):
            names = {composed(name): name for name in os.listdir(found)} if found.is_dir() else {}
            if composed(part) not in names:
                raise FileNotFoundError(_not_found(wanted, part, list(names)))
            part = names[composed(part)]
        found /= part
    return found


def _not_found(wanted: Path, part: str, neighbours: list[str]) -> str:
    where = "" if wanted.is_absolute() else f" in {Path.cwd()}"
    by_lower = {name.lower(): name for name in sorted(neighbours)}
    near = difflib.get_close_matches(part[:300].lower(), by_lower, n=1, cutoff=0.65)
    advice = f"Did you mean {by_lower[near[0]]}?" if near else "Check its name and its folder."
    if any(code in str(wanted) for code in "\a\b\f\n\r\t\v"):
        advice = r"Give a file's name, not its text, and write a Windows path as r'C:\texts\a.txt'."
    return f"There is no file or folder {wanted!s:.300}{where}. {advice}"


def is_hidden_name(name: str) -> bool:
    """Whether a name is one that people don't see. Word's lock files start with ~$.

    >>> is_hidden_name(".DS_Store"), is_hidden_name("Thumbs.db"), is_hidden_name("notes.txt")
    (True, True, False)
    """
    return name.startswith((".", "~$")) or name.lower() in CLUTTER


def walk(folder: Path) -> Iterator[Path]:
    """All that is visible in `folder` and its subfolders, in the same order on every system.

    A subfolder that can't be entered is itself given, so that the caller can say so. Links to
    folders are among those, since they can lead round in a circle.
    """
    for path in sorted(folder.iterdir(), key=lambda path: (composed(path.name), path.name)):
        if is_hidden_name(path.name) or _is_marked_hidden(path):
            continue
        if os.path.isdir(path) and path.resolve() == folder.resolve() / path.name:
            try:
                yield from walk(path)
            except PermissionError:
                yield path
        else:
            yield path


def _is_marked_hidden(path: Path) -> bool:
    """Windows and macOS can each hide a file by a flag, whatever its name."""
    status = path.lstat()
    on_windows = getattr(status, "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN
    return bool(on_windows or getattr(status, "st_flags", 0) & stat.UF_HIDDEN)
