"""Files of records, in which one field holds the text: JSONL, CSV and TSV.

A table's header is the row that holds the field that was asked for, or else a row of words above
rows with numbers. If every row has a number, there is none. Where that settles nothing, we ask.
"""

import csv
import json
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import dropwhile, islice
from typing import Any

from tokcourse.arguments import Ambiguous
from tokcourse.text.pipeline import mend_surrogates

SUFFIXES = (".jsonl", ".ndjson", ".csv", ".tsv")
JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"')
BARE = "(the text itself)"  # the field of a JSON record that is only a string
SEPARATORS = "\t;,|"
ONE_COLUMN = "\uffff"  # a separator that no text holds, as Unicode reserves it
NUMBER = re.compile(r"(?=.*\d)(?:[\d\s.,:/%$€£()\[\]+-]|(?<=\d)[eETZ])++|(?i:n/a|nan)")  # or a date
USUAL_NAME = re.compile(r"(?i)(\w+_)?(text|body|content|sentence|review|comment|message|word)")
TOP = 30  # rows, among which the header is looked for

Row = tuple[int, list[str]]  # the number of its line, and its cells
Record = tuple[str, dict[str, object]]  # where it is, and its fields


class FieldError(Ambiguous):
    """The file is sound, but it takes a `field`, or another one, to read it."""


def read_records(
    text: str, name: str, fields: list[str], header: bool | None
) -> tuple[list[str], list[str]]:
    r"""Each record's text, and notes on whatever was passed over.

    >>> read_records('id,text\n1,"Tea, please"\n2,Milk', "orders.csv", [], None)
    (['Tea, please', 'Milk'], [])
    """
    notes, others = [], {}
    # Called twice, since to keep every field of every record would take far more memory.
    records = partial(_json_records, text, name)
    if not (name.lower().endswith(("json", "jsonl")) or JSON_START.match(text)):
        csv.field_size_limit(max(csv.field_size_limit(), len(text)))  # a cell may be a whole book
        text = re.sub(r"\Asep=.\n", "\n", text)  # Excel's note to itself
        separator, start = find_header(text, name, fields, header)
        records = partial(table_records, text, name, separator, start)
        if start > next(table_rows(text, separator))[0]:
            notes.append(f"{name}: skipped what is above line {start}, as a title.")
        elif header is None and not start:
            notes.append(f"{name} has no header, so its first row is a record.")
        elif header is None:
            others["no header"] = {"header": False}
    field = _choose_field(records(), name, fields, others)
    texts, blanks, first_blank = [], 0, ""
    for place, record in records():
        value = record.get(field, record.get(BARE))
        if not isinstance(value, str | None):
            raise ValueError(f"{name}, {place}: {field!r} holds {value!r:.40}, which is not text.")
        if value and not value.isspace():
            texts.append(mend_surrogates(value))
        else:
            blanks, first_blank = blanks + 1, first_blank or f"{place}: {record!s:.100}"
    if not texts:
        raise ValueError(f"{name} has no text in the field {field!r}. Name another.")
    if blanks:
        notes.append(
            f"{name}: left out {blanks:,} of {blanks + len(texts):,} records for having no text "
            f"in {field!r}. The first is {first_blank}"
        )
    return texts, notes


def _choose_field(
    records: Iterator[Record], name: str, fields: list[str], others: dict[str, Any]
) -> str:
    """The first of `fields` that the file has. If none is named, its only field of text."""
    words: Counter[str] = Counter()
    numbers: Counter[str] = Counter()
    for _, record in records:
        if fields and fields[0] in record:
            return fields[0]
        for key, value in record.items():
            is_number = isinstance(value, int | float) or NUMBER.fullmatch(str(value))
            # Tags are no rival to a `text`, but the turns of a conversation are to its id.
            is_aside = isinstance(value, list | dict) and "text" in record
            words[key] += bool(value and not is_number and not is_aside)
            numbers[key] += bool(is_number)
    if found := [field for field in [*fields, BARE] if field in words]:
        return found[0]
    worded = [key for key in +words if words[key] >= numbers[key]][:TOP]
    if not worded:
        raise ValueError(f"{name} has no field that holds text. It has: {[*words]!s:.200}.")
    if len(worded) == 1 and not fields:
        return worded[0]
    doubt = f"has no field {' or '.join(map(repr, fields))}" if fields else "has several fields"
    readings = {f"the text in {k!r}": {"field": [*fields, k] if fields else k} for k in worded}
    raise FieldError(f"{name} {doubt}.", readings | others)


def _json_records(text: str, name: str) -> Iterator[Record]:
    """A record on each line, or else one list of them all."""
    for number, line in enumerate([text] if re.match(r"\s*\[", text) else _lines(text), start=1):
        try:
            value = json.loads(line.rstrip() or "[]", strict=False)
        except json.JSONDecodeError as error:
            raise ValueError(
                f"{name}, line {number + error.lineno - 1:,}, is not a whole JSON record "
                f"({error.msg}: column {error.colno:,}). Mend the line, or delete it."
            ) from None
        for i, item in enumerate(value if isinstance(value, list) else [value], start=1):
            place = f"line {number:,}" if item is value else f"record {i:,}"
            yield place, item if isinstance(item, dict) else {BARE: item}


def table_records(text: str, name: str, separator: str, start: int) -> Iterator[Record]:
    """The rows under the header on line `start`. A column with no name goes by its number."""
    # A second file, joined to this one, begins with a byte order mark and the same header.
    text = text.replace("\ufeff" + next(_lines(text)), "\n") if start else text
    rows = table_rows(text, separator, name, start)
    header = next(rows)[1] if start else []
    names = [cell.strip() for cell in header]
    keys = [key if key and key not in names[:i] else str(i + 1) for i, key in enumerate(names)]
    for line, cells in rows:
        if not header:
            keys += map(str, range(len(keys) + 1, len(cells) + 1))
        elif any(map(str.strip, cells[len(keys) :])):
            raise ValueError(
                f"{name}, line {line:,}, has {len(cells)} cells, and the header on line {start} "
                f"has {len(keys)}. Put double quotes round any text that holds {separator!r}. If "
                "the header is another line, name one of its columns as the field."
            )
        if cells != header or len(header) == 1:  # it comes again where two files were joined
            yield f"line {line:,}", dict(zip(keys, cells, strict=False))


def find_header(text: str, name: str, fields: list[str], header: bool | None) -> tuple[str, int]:
    """The separator, and the line of the header, or 0 if there is none."""
    if not re.search(rf'[^\s"{SEPARATORS}]', text):
        raise ValueError(f"{name} has only empty rows. Choose a file with some text in it.")
    tops = {mark: list(islice(table_rows(text, mark), TOP)) for mark in SEPARATORS}
    marks = [mark for mark in tops if _from_field(tops[mark], fields)] or list(tops)
    # A wrong separator leaves rows in one piece, or opens a quotation that swallows them.
    mark = min(marks, key=lambda m: (sum(len(row) == 1 for _, row in tops[m]), -len(tops[m])))
    rows, is_header = _under_titles(tops[mark], fields)
    line, cells = rows[0]
    if header is None and is_header is None:
        raise Ambiguous(
            f"{name}: line {line}, {cells!s:.80}, may be a header or the first record. (If the "
            "header is further down, pass one of its names as field=.)",
            {"a header to leave out": {"header": True}, "a record to keep": {"header": False}},
        )
    if len(cells) == 1 or (is_header is None and not _are_cut(rows[:2])):
        mark = ONE_COLUMN
    return mark, line if (is_header if header is None else header) else 0


def _under_titles(rows: list[Row], fields: list[str]) -> tuple[list[Row], bool | None]:
    """The rows of the table proper, and whether the first is a header. None says that it may be."""
    if table := _from_field(rows, fields):
        may_have_second_row = _are_cut(table[:1]) and _have_numbers(table)[1:3] == [False, True]
        return table, None if may_have_second_row else True
    table = list(dropwhile(lambda row: not any(row[1][1:]), rows))  # a title fills only one cell
    numbers = _have_numbers(table) if _are_cut(table[:-1]) else []  # the last may be a footer
    is_regular = all(numbers[1:]) or not any(numbers)
    if table == rows and is_regular and (len(numbers) > 1 or len(rows) == 1):
        return table, not numbers[0]
    # One column of sentences with commas is much like a table under a title, so that takes more.
    has_title = numbers[:3] == [False, True, True] and all(numbers[1:])
    if USUAL_NAME.fullmatch(",".join(rows[0][1]).strip()):
        return rows, None if has_title else True
    return (table, True) if has_title else (rows, None)


def _from_field(rows: list[Row], fields: list[str]) -> list[Row]:
    """The rows from the first that holds a field. A number is not sought: any cell may be one."""
    names = {field for field in fields if not field.isdecimal()}
    return list(dropwhile(lambda row: names.isdisjoint(map(str.strip, row[1])), rows))


def _are_cut(rows: list[Row]) -> bool:
    return all(len(cells) > 1 for _, cells in rows)


def _have_numbers(rows: list[Row]) -> list[bool]:
    """Does each row have a number? Repeats of the first, and rows of one cell, are no evidence."""
    others = [row for row in rows[1:] if row[1] != rows[0][1] and any(row[1][1:])]
    return [any(map(NUMBER.fullmatch, cells)) for _, cells in rows[:1] + others]


def _lines(text: str) -> Iterator[str]:
    """One at a time, to spare memory, and cut only at line feeds, as `splitlines` would not."""
    return (line[0].removeprefix("\ufeff") for line in re.finditer(r".+\n?|\n", text))


def table_rows(text: str, separator: str, name: str = "", header: int = 0) -> Iterator[Row]:
    """The rows that aren't empty, from line `header`. Given a file's `name`, slips are errors."""
    start = max(header, 1)
    top = next(filter(str.strip, islice(_lines(text), start - 1, None)), "")
    # Spaces in front of a cell are text, unless the header has one after every separator too.
    spaced = not name or top.count(separator + " ") == top.count(separator) > 0
    if name and spaced and not header:  # then only those outside quotation marks aren't
        quoted = rf'(?<![^{separator}\n]) *+((?:"[^"]*+")++)(?![^{separator}\n])'
        text, spaced = re.sub(quoted, r"\1", text), False
    if name and separator in "\t" + ONE_COLUMN:
        text = _with_stray_quotes_as_text(text, top.count(separator))
    lines, line = islice(_lines(text), start - 1, None), start
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=spaced, strict=bool(name))
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield line, cells
            line = start + reader.line_num
    except csv.Error:
        raise ValueError(
            f"{name}, line {line:,}, has a quotation mark that isn't closed at the end of its "
            'cell. Inside a quoted cell, write each " twice.'
        ) from None


def _with_stray_quotes_as_text(text: str, tabs: int) -> str:
    """Many TSV files quote nothing. So a cell counts as quoted only if its marks are as `csv`
    writes them, and it doesn't run on into a whole row. Any other is put in quotes here."""
    end = r"\t\n" if tabs else r"\n"
    whole_row = rf'[^\t\n"]+(?:\t[^\t\n]*){{{tabs}}}$' if tabs else "(?!)"
    quoted = rf'"(?:[^"\n]++|""|\n(?!{whole_row}))*+"(?![^{end}])'
    return re.sub(
        rf'(?m)(?<![^{end}])(?:{quoted}|("[^{end}]*))',
        lambda cell: '"' + cell[1].replace('"', '""') + '"' if cell[1] else cell[0],
        text,
    )
