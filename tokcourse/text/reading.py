"""Reading people's own files as text. See docs/learning/reading.md."""

import os
import re
import warnings
from dataclasses import dataclass
from pathlib import Path

from tokcourse.arguments import Ambiguous, require_text
from tokcourse.text import records
from tokcourse.text.folders import locate, walk

MOST_BYTES = 100_000_000  # in a file, or in all of a folder's text: some 150 novels
MOST_LISTED = 10  # files named in one message
MARKED = ("utf-8-sig", "utf-16", "utf-32")  # what chardet calls a file with a byte order mark
# These are long out of use, and a line of ordinary English can pass for any of them.
RARE = ("hz", "utf-7", "mac-latin2", "mac-iceland", "mac-turkish", "mac-greek", "cp856", "cp862")
SURE = 0.25  # the confidence that chardet needs. reading.md has the measurement.
# Read as UTF-8, an old encoding gives a lone right character by chance, but seldom a whole word.
SOUND_WORD = re.compile(r"(?<![^\0-\x7f])[^\0-\x7f\ufffd]++(?![^\0-\x7f])|[^\0-\x7f\ufffd]{6}")

Field = str | list[str] | None


class ReadingWarning(UserWarning):
    """An encoding was guessed, or something was left out."""


class TooMuchText(ValueError):
    """Unlike other faults of one file, this stops its whole folder."""


@dataclass
class File:
    """What was read from one file."""

    name: str
    size: int  # in bytes
    encoding: str
    documents: list[str]
    notes: list[str]  # what its owner has to be told


def read_text(
    path: str | os.PathLike[str], encoding: str | None = None, *, keep_line_ends: bool = False
) -> str:
    """The text of a file, with no byte order mark, and with every line end made a line feed.

    A warning says so if the encoding had to be guessed.
    """
    path = locate(path)
    if path.is_dir():
        raise IsADirectoryError(f"{path} is a folder. To read its files, use tc.read_documents.")
    check_options(encoding)
    text, _, notes = decode(_bytes_of(path, str(path), MOST_BYTES), str(path), encoding)
    _warn(notes if text else [f"{path} is empty."])
    return text if keep_line_ends else _with_line_feeds(text)


def read_documents(
    path: str | os.PathLike[str],
    encoding: str | None = None,
    *,
    field: Field = None,
    header: bool | None = None,
) -> list[str]:
    """The documents in a file, or in a folder and its subfolders, in order of name.

    A text file is one document. In JSONL, CSV and TSV each record gives one: the text of its
    `field`, which can be left out if only one field holds text. Given a list of fields, each file
    uses the first that it has. `header=False` says that a table's first row is a record.
    """
    files = read_files(path, encoding, field=field, header=header)
    return [document for file in files for document in file.documents]


def read_files(
    path: str | os.PathLike[str],
    encoding: str | None = None,
    *,
    field: Field = None,
    header: bool | None = None,
) -> list[File]:
    """As `read_documents`, but file by file: each that was read has a `name` and `documents`."""
    path = locate(path)
    check_options(encoding, field, header)
    if not path.is_dir():
        data = _bytes_of(path, str(path), MOST_BYTES)
        file = read_file(data, str(path), encoding, field, header, alone=True)
        _warn(file.notes)
        file.name = path.name
        return [file]
    files, left_out = read_folder(path, encoding, field, header)
    problems = list(left_out.values())
    for problem in problems:
        # A table whose field wasn't named may just be a catalogue, which lies beside the texts.
        if isinstance(problem, Ambiguous) and not (files and type(problem) is records.FieldError):
            raise problem
    if not files:
        why = "holds no text that can be read:" if problems else "is empty, or all hidden."
        raise ValueError(f"The folder {path} {why}{_listed(problems)}")
    if problems:
        total = len(files) + len(problems)
        _warn([f"Left out {len(problems):,} of the {total:,} files:{_listed(problems)}"])
    _warn([note for file in files for note in file.notes])
    return files


def read_folder(
    folder: Path, encoding: str | None = None, field: Field = None, header: bool | None = None
) -> tuple[list[File], dict[str, Exception]]:
    """A folder's files of text, and what is wrong with each other visible file."""
    files: list[File] = []
    left_out: dict[str, Exception] = {}
    room = MOST_BYTES
    for path in walk(folder):
        name = path.relative_to(folder).as_posix()
        try:
            files.append(read_file(_bytes_of(path, name, room), name, encoding, field, header))
            room -= files[-1].size
        except TooMuchText:
            raise
        except (OSError, ValueError) as problem:
            left_out[name] = problem.with_traceback(None)  # which would keep the file in memory
    return files, left_out


def read_file(
    data: bytes,
    name: str,
    encoding: str | None = None,
    field: Field = None,
    header: bool | None = None,
    alone: bool = False,
) -> File:
    """The documents in a file's bytes. Unless it is `alone`, the options may be for other files."""
    suffix = Path(name).suffix.lower()
    if suffix == ".ipynb" and not alone:
        raise ValueError(f"{name} is a notebook, not plain text. Copy its text into a .txt file.")
    text, encoding, notes = decode(data, name, encoding, alone)
    documents = [text := _with_line_feeds(text)]
    if not text or text.isspace():
        raise ValueError(f"{name} is empty. Choose a file with some text in it.")
    fields = [field] if isinstance(field, str) else list(field or [])
    is_json = records.JSON_START.match(text)
    if suffix in records.SUFFIXES or (fields and (alone or is_json)):
        try:
            documents, remarks = records.read_records(text, name, fields, header if alone else None)
        except Ambiguous:
            if alone or header is None:
                raise
            documents, remarks = records.read_records(text, name, fields, header)
        notes += remarks
    elif is_json or suffix in (".html", ".htm", ".xml"):
        advice = "name a field='...'" if is_json else "save it as text"
        notes.append(f"{name} was read with all its markup. For just the words, {advice}.")
    return File(name, len(data), encoding, documents, notes)


def decode(
    data: bytes, name: str, encoding: str | None = None, alone: bool = True
) -> tuple[str, str, list[str]]:
    """The text that `data` spells, its encoding, and notes on whatever is in doubt."""
    named, _, errors = (encoding or "").partition(":")
    likely, is_sure = _detect(data, name, is_text=bool(named) and alone)
    if likely in MARKED or (not alone and (errors or (likely == "utf-8" and is_sure))):
        named = ""  # the file speaks for itself, or the argument is meant for another one
    chosen, notes = named or likely, []
    try:
        text = data.decode(chosen)
    except UnicodeDecodeError as error:
        line = 1 + data[: error.start].decode(chosen, "replace").count("\n")
        damage = f"{name} is not {chosen} text: line {line:,} has bytes that don't fit."
        rest = {"the rest, with \ufffd for those bytes": {"encoding": f"{chosen}:replace"}}
        if not errors:
            advice = f"{damage} Mend that line, or name its encoding."
            raise Ambiguous(advice, rest) if chosen == likely else ValueError(advice) from None
        text = data.decode(chosen, "replace")
        notes.append(f"{damage} {text.count(chr(0xFFFD)):,} in all were read as \ufffd.")
    if not named and chosen not in ("utf-8", *MARKED) and text.encode("utf-8") != data:
        western = data.decode("cp1252", "replace")  # by far the commonest old encoding
        if not is_sure and text != western:
            ways = {_sample(western): {"encoding": "cp1252"}, _sample(text): {"encoding": chosen}}
            raise Ambiguous(f"{name} is not UTF-8, and has few clues to its encoding.", ways)
        notes.append(
            f"{name} is not UTF-8, so its encoding was guessed: {chosen}. If {_sample(text)} "
            "looks wrong, name the right one, as in encoding='cp1252'."
        )
    elif (likely == "utf-8" or (is_sure and not alone)) and text != data.decode(likely, "replace"):
        notes.append(f"{name} was read as {chosen}, as you asked, but looks like {likely.upper()}.")
    return text.removeprefix("\ufeff"), chosen, notes


def _detect(data: bytes, name: str, is_text: bool = False) -> tuple[str, bool]:
    """The likeliest encoding, and whether it can be relied on. What isn't text is refused."""
    import chardet  # here, not at the top, because it is slow to load

    if data.startswith((b"%PDF-", b"{\\rtf")):
        what = "a PDF" if data.startswith(b"%") else "Rich Text"
        raise ValueError(f"{name} is {what}, not plain text. Save its text in a .txt file.")
    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        prefer_superset=False,
        compat_names=False,
        exclude_encodings=RARE,
    )
    likely, kind = found["encoding"] or "", found["mime_type"]
    if likely.startswith("utf"):
        return likely, True
    # chardet takes colour codes for binary data too. But real binary data has the lowest bytes.
    has_no_format = kind == "application/octet-stream"
    if not likely and re.search(b"[\0-\6]", data) and not (is_text and has_no_format):
        advice = "read it alone and name its encoding" if has_no_format else "save that as .txt"
        raise ValueError(f"{name} is binary data ({kind}). If it holds text, {advice}.")
    as_utf_8 = data.decode("utf-8", "replace")  # chardet rules that out for even one stray byte
    sound, stray = sum(1 for _ in SOUND_WORD.finditer(as_utf_8)), as_utf_8.count("\ufffd")
    if sound and 20 * sound >= stray:
        return "utf-8", sound >= stray
    return (likely, found["confidence"] >= SURE) if likely else ("ascii", False)


def _sample(text: str) -> str:
    """The first words that an encoding could get wrong."""
    at = found.start() if (found := re.search(r"[^\0-\x7f]", text)) else 0
    return repr(text[max(0, at - 15) : at + 25].strip())


def _bytes_of(path: Path, name: str, room: int) -> bytes:
    try:
        if not path.is_file():  # reading a pipe may never end
            raise ValueError(f"{name} is not a file, but a locked folder, a link or a device.")
        if path.stat().st_size > room:
            with path.open("rb") as file:  # a film is refused as a film, not for its size
                _detect(file.read(10_000), name)
            raise TooMuchText(
                f"With {name}, there is too much text. The limit is {MOST_BYTES / 1e6:,g} MB, "
                "since it all has to fit in memory. Use a part."
            )
        return path.read_bytes()
    except OSError as error:
        raise type(error)(f"{name} can't be read: {error.strerror}. Try a copy of it.") from None


def check_options(encoding: str | None, field: Field = None, header: bool | None = None) -> None:
    try:
        b"text".decode((encoding or "utf-8").removesuffix(":replace"), "replace")
    except (AttributeError, LookupError, TypeError, ValueError):
        advice = "Try 'utf-8' or 'cp1252'. To name a column, write field= before it."
        raise ValueError(f"Unknown encoding {encoding!r}. {advice}") from None
    for name in field if isinstance(field, list | tuple) else [] if field is None else [field]:
        require_text(name, "field")
    if not isinstance(header, bool | None):  # to pandas, 0 means that there is one
        raise TypeError(f"header must be True or False, not {header!r}.")


def _with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _listed(messages: list[str] | list[Exception]) -> str:
    rest = [f"and {len(messages) - MOST_LISTED:,} more."] if messages[MOST_LISTED:] else []
    return "".join(f"\n- {message}" for message in [*messages[:MOST_LISTED], *rest])


def _warn(notes: list[str]) -> None:
    if notes:
        message = _listed(notes) if notes[1:] else notes[0]
        # `warn` would print a path and a line of source, and keep quiet when a cell is rerun.
        warnings.warn_explicit(message, ReadingWarning, filename="<tokcourse>", lineno=0)
