"""Files of records, in which one field holds the text: JSONL, CSV and TSV."""

import csv
import io
import json
import re
from collections.abc import Iterator
from itertools import islice
from statistics import mode
from typing import Any

from tokcourse.text.pipeline import mend_surrogates

SUFFIXES = (".jsonl", ".ndjson", ".csv", ".tsv")
JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"')
FIGURES = re.compile(r"(?:[\d\s.,:/%$€£()+-]|(?<=\d)[eETZ])*+")  # a number, or a date
SENTENCE = re.compile(r"(\S+\s+){3}|.{40}|.*[.!?。]$|.*[,，]")  # no one's name for a column
TOP = 30  # lines, which are enough to show a table's shape

Record = tuple[str, dict[str, Any]]  # where it is, and its fields


class FieldError(ValueError):
    """The file is sound, but it takes a `field`, or another one, to read it."""


def read_records(text: str, name: str, field: str | None) -> tuple[list[str], list[str]]:
    r"""Each record's text, and notes on whatever was passed over.

    >>> read_records('id,text\n1,"Tea, please"\n2,Milk', "orders.csv", None)
    (['Tea, please', 'Milk'], [])
    """
    notes: list[str] = []
    is_json = name.lower().endswith(("json", "jsonl")) or JSON_START.match(text)
    records = list(_json_records(text, name) if is_json else _rows(text, name, field, notes))
    field = _choose_field(records, name, field)
    texts, blank = [], []
    for place, record in records:
        value = record.get(field)
        if not isinstance(value, str | None):
            raise ValueError(f"{name}, {place}: {field!r} holds {value!r:.40}, which is not text.")
        if value and not value.isspace():
            texts.append(mend_surrogates(value))
        else:
            blank.append(place)
    if not texts:
        raise FieldError(f"{name} has no text in the field {field!r}. Name another.")
    if blank:
        notes.append(
            f"{name}: left out {len(blank):,} of {len(records):,} records for having no text in "
            f"{field!r}. The first is {blank[0]}."
        )
    return texts, notes


def _choose_field(records: list[Record], name: str, field: str | None) -> str:
    fields = list(dict.fromkeys(key for _, record in records for key in record))
    if field is not None and field in fields:
        return field
    worded = [key for key in fields if _is_text([record.get(key) for _, record in records])]
    if not worded:
        raise ValueError(f"{name} has no field that holds text. It has: {fields!s:.200}.")
    nested = [key for key in fields if isinstance(records[0][1].get(key), list | dict)]
    samples = {
        key: str([record.get(key) for _, record in records[:TOP]]) for key in worded + nested
    }
    longest = max(samples, key=lambda key: (samples[key].count(" "), len(samples[key])))
    if field is None and worded == [longest]:
        return longest
    problem = "has several fields of text" if field is None else f"has no field {field!r}"
    if longest in nested:  # as in a conversation, whose only plain field may be its id
        problem = f"has most of its text nested in {longest!r}, where it can't be read"
        longest = worded[0]
    raise FieldError(
        f"{name} {problem}. Choose from {', '.join(map(repr, worded[:TOP]))}, "
        f"as in field={longest!r}."
    )


def _is_text(column: list[object]) -> bool:
    """Do half or more of its values hold words? A column of numbers may have an "n/a" or two."""
    values = [value for value in column if value]
    texts = sum(isinstance(value, str) and not FIGURES.fullmatch(value) for value in values)
    return 2 * texts >= len(values) > 0


def _json_records(text: str, name: str) -> Iterator[Record]:
    """A record on each line, or else one list of them all."""
    # Not `splitlines`, which also cuts at characters that a JSON string may hold.
    lines = [text] if text.lstrip().startswith("[") else text.split("\n")
    for number, line in enumerate(lines, start=1):
        try:
            value = json.loads(line.lstrip("\ufeff"), strict=False) if line.strip() else []
        except json.JSONDecodeError as error:
            raise ValueError(
                f"{name}, line {number + error.lineno - 1:,}, is not a whole JSON record "
                f"({error.msg}: column {error.colno:,}). Mend the line, or delete it."
            ) from None
        for i, item in enumerate(value if isinstance(value, list) else [value], start=1):
            place = f"line {number:,}" if item is value else f"record {i:,}"
            yield place, item if isinstance(item, dict) else {"text": item}


def _rows(text: str, name: str, field: str | None, notes: list[str]) -> Iterator[Record]:
    """The rows under a table's header. A lone cell above the header is a title."""
    delimiter = _delimiter(text)
    try:
        rows = list(_cells(text, name, delimiter, csv.QUOTE_MINIMAL))
    except ValueError:
        if delimiter in ",;|":
            raise
        rows = list(_cells(text, name, delimiter, csv.QUOTE_NONE))  # as TSV often is
    lines = [line for line in text.split("\n") if line.strip()]
    if delimiter == "\t" and len(rows) < len(lines) and len({x.count("\t") for x in lines}) == 1:
        # Every line is a whole row, so a quotation mark that reaches into the next is only text.
        rows = list(_cells(text, name, delimiter, csv.QUOTE_NONE))
    top = [[cell.strip() for cell in cells] for _, cells in rows[:TOP]] or [[]]
    width = min(2, mode(map(len, top[1:] or top)))
    named = [i for i, cells in enumerate(top) if field in cells]
    start = [*named, *(i for i, cells in enumerate(top) if len(cells) >= width)][0]
    if start:
        notes.append(f"{name}: skipped what is above line {rows[start][0]}, as a title.")
    header, body = top[start], rows[start + 1 :]
    if not named and any(SENTENCE.match(cell) or cell.isdecimal() for cell in header):
        header, body = [""] * max(map(len, top)), rows[start:]
        notes.append(f"{name} seems to have no header, so its first row was read as a record.")
    keys = [key if key and key not in header[:i] else str(i + 1) for i, key in enumerate(header)]
    for number, cells in body:
        if len(cells) > len(keys):
            raise ValueError(
                f"{name}, line {number:,}, has {len(cells)} cells, and the header {len(keys)}. "
                f"Put double quotes round any text that holds {delimiter!r}."
            )
        if cells != header:  # which comes again where two files were joined
            yield f"line {number:,}", dict(zip(keys, cells, strict=False))


def _delimiter(text: str) -> str:
    """The mark that cuts most of the first rows alike. A table of one column has none."""
    top = text[:100_000].lstrip()
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))  # a cell may hold a whole book

    def agreement(mark: str) -> float:
        widths = [len(row) for row in islice(csv.reader(io.StringIO(top), delimiter=mark), TOP)]
        # In prose, a space follows each comma.
        if not re.search(rf"\A.*[{mark}]|[{mark}][^ \n]", top) or max(widths) == 1:
            return 0
        usual = widths[0] if widths[0] > 1 else mode(width for width in widths if width > 1)
        return sum(width >= usual for width in widths) / sum(map(bool, widths))

    best = max("\t;,|", key=agreement)
    return best if agreement(best) > 0.5 else "\x1f"


def _cells(text: str, name: str, delimiter: str, quoting: Any) -> Iterator[tuple[int, list[str]]]:
    """The line number and the cells of each row, less any empty ones at its end."""
    lines = (line[0] for line in re.finditer(r".+\n?|\n", text))
    reader = csv.reader(
        lines, delimiter=delimiter, quoting=quoting, skipinitialspace=True, strict=True
    )
    number = 1
    try:
        for cells in reader:
            while cells and not cells[-1].strip():
                cells.pop()
            if cells and not (number == 1 and cells[0].startswith("sep=")):  # Excel's own note
                yield number, cells
            number = reader.line_num + 1
    except csv.Error:
        raise ValueError(
            f"{name}, line {number:,}, has a quotation mark that isn't closed at the end of its "
            'cell. Inside a quoted cell, write each " twice.'
        ) from None
