"""Reading people's own files as text. See docs/learning/reading.md."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

import chardet

from tokcourse.arguments import require_text, warn
from tokcourse.text import records
from tokcourse.text.folders import locate, walk
from tokcourse.text.word_counts import looks_like_word_counts

MOST_BYTES = 200_000_000  # in a file, or in all of a folder's text: some 300 novels
MOST_LISTED = 10  # files named in one message
MARKED = ("utf-8-sig", "utf-16", "utf-32")  # what chardet calls a file with a byte order mark
# These are long out of use, and a line of ordinary English can pass for any of them.
RARE = ("hz", "utf-7", "mac-latin2", "mac-iceland", "mac-turkish", "mac-greek", "cp856", "cp862")
MARKUP = (".html", ".htm", ".xhtml", ".xml", ".ipynb")


class ReadingWarning(UserWarning):
    """An encoding was guessed, or something was left out or may have been misread."""


class TooMuchText(ValueError):
    """A file is past the limit, and so is any folder that holds it."""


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
    text, _, notes = decode(_bytes_of(path, str(path)), str(path), _known(encoding))
    _warn(notes if text else [f"{path} is empty."])
    return text if keep_line_ends else _with_line_feeds(text)


def read_documents(
    path: str | os.PathLike[str], encoding: str | None = None, *, field: str | None = None
) -> list[str]:
    """The documents in a file, or in a folder and its subfolders, in order of name.

    A text file is one document. In JSONL, CSV and TSV each record gives one: the text of its
    `field`, which can be left out if only one field holds text.
    """
    path, encoding = locate(path), _known(encoding)
    field = field if field is None else require_text(field, "field")
    if path.is_dir():
        files, left_out = read_folder(path, encoding, field)
        if not files:
            why = "holds no text that can be read:" if left_out else "is empty, or all hidden."
            raise ValueError(f"The folder {path} {why}{_listed(left_out)}")
        if left_out:
            total = len(files) + len(left_out)
            _warn([f"Left out {len(left_out):,} of the {total:,} files:{_listed(left_out)}"])
    else:
        files = [read_file(_bytes_of(path, str(path)), str(path), encoding, field, alone=True)]
    _warn([note for file in files for note in file.notes])
    return [document for file in files for document in file.documents]


def read_folder(
    folder: Path, encoding: str | None = None, field: str | None = None
) -> tuple[list[File], list[Exception]]:
    """A folder's files of text, and what is wrong with each other visible file."""
    files: list[File] = []
    left_out: list[Exception] = []
    total = 0
    for path in walk(folder):
        name = path.relative_to(folder).as_posix()
        try:
            files.append(read_file(_bytes_of(path, name), name, encoding, field))
            total += files[-1].size
        except TooMuchText:
            total += MOST_BYTES + 1
        except (OSError, ValueError) as problem:
            left_out.append(problem.with_traceback(None))  # which would keep the file in memory
        if total > MOST_BYTES:
            raise ValueError(f"The folder {folder} holds too much text, from {name} on. {_limit()}")
    return files, left_out


def read_file(
    data: bytes, name: str, encoding: str | None, field: str | None, alone: bool = False
) -> File:
    """The documents in a file's bytes. Unless it is `alone`, the options may be for other files."""
    suffix = Path(name).suffix.lower()
    if suffix == ".ipynb" and not alone:
        raise ValueError(f"{name} is a notebook, not plain text. Copy its text into a .txt file.")
    text, encoding, notes = decode(data, name, encoding, alone)
    documents = [text := _with_line_feeds(text)]
    if not text.strip():
        raise ValueError(f"{name} is empty. Choose a file with some text in it.")
    is_json = records.JSON_START.match(text)
    if suffix in records.SUFFIXES or (field is not None and (alone or is_json)):
        documents, remarks = records.read_records(text, name, field)
        notes += remarks
    elif suffix in MARKUP or re.match(r"(?i)\s*<(!doctype|html|\?xml)", text):
        notes.append(f"{name} was read with all its markup. For just the words, save it as text.")
    elif is_json:
        notes.append(f"{name} is JSON, and was read raw. To read records, name a field='...'.")
    if _holds_word_counts(text[:2000], suffix in records.SUFFIXES):
        notes.append(
            f"{name} looks like a list of word counts, but was read as text. To use the counts, "
            "train on tokcourse.text.word_counts.parse_word_counts(tc.read_text(path))."
        )
    return File(name, len(data), encoding, documents, notes)


def _holds_word_counts(top: str, is_table: bool) -> bool:
    """A table of short texts and their ids has the same shape, so there the header has to say."""
    says_so = re.match(r"(?i).*(count|freq)", top)
    return "\n" in top.strip() and bool(says_so or not is_table) and looks_like_word_counts(top)


def decode(
    data: bytes, name: str, encoding: str | None = None, alone: bool = True
) -> tuple[str, str, list[str]]:
    """The text that `data` spells, its encoding, and notes on whatever is in doubt."""
    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        prefer_superset=False,
        compat_names=False,
        exclude_encodings=RARE,
    )
    likely, kind = found["encoding"], found["mime_type"]
    if likely in MARKED or (likely == "utf-8" and not alone):
        encoding = None  # the file speaks for itself
    chosen = encoding or likely
    if chosen is None or (likely is None and (kind != "application/octet-stream" or not alone)):
        raise ValueError(
            f"{name} is {'a PDF' if kind == 'application/pdf' else f'binary data ({kind})'}, not "
            "plain text. Unpack it, or save its text in a .txt file. If it is text after all, "
            "name its encoding, as in encoding='utf-8'."
        )
    if name.lower().endswith(".rtf"):
        raise ValueError(f"{name} is Rich Text, not plain text. Save its text in a .txt file.")
    notes = []
    try:
        text = data.decode(chosen)
    except UnicodeDecodeError as error:
        line = 1 + data[: error.start].decode(chosen, "replace").count("\n")
        damage = f"{name} is not {chosen} text: line {line:,} has bytes that don't fit."
        if encoding:
            raise ValueError(f"{damage} Mend that line, or name another encoding.") from None
        text = data.decode(chosen, "replace")
        notes.append(f"{damage} They were read as \ufffd. Was the file cut short?")
    if not encoding and chosen not in ("utf-8", *MARKED) and text.encode("utf-8") != data:
        doubtful = re.search(r"\S{0,15}[^\0-\x7f].{0,25}|\Z", text)
        notes.append(
            f"{name} is not UTF-8, so its encoding was guessed: {chosen}. If "
            f"{(doubtful and doubtful[0]) or text[:40]!r} looks wrong, name the right one, as in "
            "encoding='cp1252' or encoding='utf-8'."
        )
    elif likely and (likely == "utf-8" or not alone) and text != data.decode(likely, "replace"):
        notes.append(f"{name} was read as {chosen}, as you asked, but looks like {likely.upper()}.")
    return text.removeprefix("\ufeff"), chosen, notes


def _bytes_of(path: Path, name: str) -> bytes:
    try:
        if path.is_dir():
            raise ValueError(f"{name} is a folder that can't be entered, or a link to a folder.")
        if not path.is_file():  # reading a pipe may never end
            raise ValueError(f"{name} is not a file, but a device, a pipe or a broken link.")
        if (size := path.stat().st_size) > MOST_BYTES:
            with path.open("rb") as file:
                decode(file.read(10_000), name)  # a film is refused as a film, not for its size
            raise TooMuchText(f"{name} is {size / 1e6:,.1f} MB. {_limit()}")
        return path.read_bytes()
    except OSError as error:
        raise type(error)(f"{name} can't be read: {error.strerror}. Try a copy of it.") from None


def _known(encoding: str | None) -> str | None:
    try:
        b"text".decode("utf-8" if encoding is None else encoding, "replace")
    except (LookupError, TypeError, ValueError):
        advice = "Try 'utf-8' or 'cp1252'. To name a column, write field= before it."
        raise ValueError(f"Unknown encoding {encoding!r}. {advice}") from None
    return encoding


def _with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _limit() -> str:
    return f"The limit is {MOST_BYTES / 1e6:,g} MB, since it all has to fit in memory. Use a part."


def _listed(messages: list[str] | list[Exception]) -> str:
    rest = [f"and {len(messages) - MOST_LISTED:,} more."] if messages[MOST_LISTED:] else []
    return "".join(f"\n- {message}" for message in [*messages[:MOST_LISTED], *rest])


def _warn(notes: list[str]) -> None:
    if notes:
        warn(_listed(notes) if notes[1:] else notes[0], ReadingWarning)
