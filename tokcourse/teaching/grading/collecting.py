"""Finding the work in what a learning platform hands over. No zip is ever unpacked on disk."""

import io
import re
import struct
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path, PurePosixPath
from zipfile import ZipFile, ZipInfo

from tokcourse.arguments import Ambiguous
from tokcourse.text.reading import decode
from tokcourse.workspace.copying import originals
from tokcourse.workspace.editions import Cell, cells_in, is_lecture
from tokcourse.writing import OLD_COPIES

MOST_BYTES = 100_000_000  # in one file
MOST_ZIPS_DEEP = 3
CLUTTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", OLD_COPIES}
COURSE_FILES = tuple(f"/{n}" for n in originals() if is_lecture(n) or not n.endswith(".ipynb"))
# What grading writes, in this run or any other. A spreadsheet may have saved the table again.
PAGE_NAME = re.compile(r".*-[0-9a-f]{8}\.html")
OUR_OUTPUT = re.compile(rf"{PAGE_NAME.pattern}|.*_(students\.csv|class\.html)")
TABLE_START = re.compile(rb"\W*file\W+work\W+total\W+out of\W")
# What Moodle, Blackboard and Canvas add of their own: a receipt, or what was typed in a box.
RECEIPT = re.compile(
    r"_assignsubmission_onlinetext.*html$|_attempt_[\d-]{19}\.txt$|_\d+_(text|link)\.html$"
)
NEITHER = "It is neither a notebook nor a Python file."
UNICODE_PATH = 0x7075  # the number of a zip's extra field that has a name in UTF-8


@dataclass(frozen=True)
class Submission:
    """One file: a notebook's cells, or a program's source, or else what is wrong with it."""

    name: str  # its path from the folder, through any zips
    cells: list[Cell] | None = None
    source: str | None = None
    problem: str = ""
    receipt: str | None = None  # it tells who handed something in, and gets no mark


def collect(place: Path, leave_out: Collection[Path] = ()) -> list[Submission]:
    """All that is in a folder, a zip or a single file, in order of name."""
    if not place.exists():
        raise FileNotFoundError(f"There is no folder or file {place}.")
    found = [] if place.is_dir() else list(_read(place.name, 0, place.read_bytes, 0))
    # Each entry is searched by itself, since a search follows no link but the one it starts from.
    for path in (path for entry in place.glob("*") for path in [entry, *entry.rglob("*")]):
        name = path.relative_to(place).as_posix()
        if _is_clutter(name) or any(path.resolve().is_relative_to(p.resolve()) for p in leave_out):
            continue
        if path.is_file():
            found += _read(name, path.stat().st_size, path.read_bytes, 0)
        elif path.is_symlink() and not (path.parent == place and path.is_dir()):
            found.append(Submission(name, problem="It is a link, which was not followed."))
    return sorted(found, key=lambda submission: submission.name)


def _is_clutter(name: str) -> bool:
    """What systems and editors leave about, and what comes along with a whole course folder."""
    path = PurePosixPath(name)
    hidden = any(part.startswith(".") and part != ".." for part in path.parent.parts)
    hidden |= path.name.startswith("._") or (path.name.startswith(".") and not path.suffix)
    return hidden or not CLUTTER.isdisjoint(path.parts) or f"/{name}".endswith(COURSE_FILES)


def _read(name: str, size: int, read: Callable[[], bytes], depth: int) -> Iterator[Submission]:
    name = name.encode("utf-8", "backslashreplace").decode()  # a name need not be text
    is_zip = name.lower().endswith(".zip")
    try:
        if size > MOST_BYTES and (depth or not is_zip):
            raise ValueError(f"it is over {MOST_BYTES // 10**6} MB")
        if is_zip:
            yield from _unzipped(name, read(), depth + 1)
        elif not OUR_OUTPUT.fullmatch(name) and not TABLE_START.match(content := read()):
            yield _recognised(name, content)
    except Exception as error:  # a zip can be damaged or locked in many ways, each with its error
        yield Submission(name, problem=f"It can't be opened: {error}.")


def _unzipped(name: str, content: bytes, depth: int) -> Iterator[Submission]:
    if depth > MOST_ZIPS_DEEP:
        raise ValueError("it is inside too many other zips")
    with ZipFile(io.BytesIO(content)) as archive:
        files = [f for f in archive.infolist() if not f.is_dir() and not _is_clutter(_name_of(f))]
        if not files:
            raise ValueError("it is empty")
        for file in files:
            inner = f"{name}/{_name_of(file)}"
            yield from _read(inner, file.file_size, partial(archive.read, file), depth)


def _name_of(file: ZipInfo) -> str:
    """Programs write UTF-8 names without saying so, or in a field apart, or with backslashes."""
    name, extra = file.filename, file.extra
    with suppress(UnicodeError):
        name = name.encode("cp437").decode("utf-8")
    while len(extra) >= 4:  # from Python 3.12, `zipfile` does this itself
        kind, size = struct.unpack_from("<HH", extra)
        if kind == UNICODE_PATH:
            name = extra[9 : 4 + size].decode("utf-8", "replace") or name  # after its checksum
        extra = extra[4 + size :]
    return name.replace("\\", "/")


@lru_cache(maxsize=32)  # whole course folders have most of their lessons in common
def _cells(content: bytes) -> list[Cell] | None:
    cells = cells_in(content)
    return cells and [cell | {"outputs": [], "attachments": {}} for cell in cells]


def _recognised(name: str, content: bytes) -> Submission:
    """A notebook is known by its content, since browsers and platforms change its ending."""
    endings = PurePosixPath(name.lower()).suffixes
    if (cells := _cells(content)) is not None:
        return Submission(name, cells=cells)
    if RECEIPT.search(name):
        return Submission(name, receipt=content[:1000].decode("utf-8-sig", "replace"))
    if ".ipynb" in endings:
        return Submission(name, problem="It is corrupt: it can't be read as a notebook.")
    if ".py" not in endings:
        return Submission(name, problem=NEITHER)
    try:
        return Submission(name, source=decode(content, "the file")[0])
    except Ambiguous:  # nobody is there to ask, and a stray byte in a comment must cost no marks
        return Submission(name, source=content.decode("utf-8-sig", "replace"))
