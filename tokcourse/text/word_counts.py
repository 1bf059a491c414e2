"""Reading a table of words and counts, as people type it or paste it from a spreadsheet.

Every row has a word and numbers. The lines above them are titles.
"""

from collections import Counter
from typing import Any, NamedTuple

import regex

from tokcourse.arguments import Ambiguous, require_text

SEPARATORS = ["\t", ";", ":=", "|", ",", " "]  # a colon and an equals sign count as the same
NUMBER = regex.compile(r"[-+]?\d[\d.,'’\u00a0\u202f]*(?:%|[eE][-+]\d+)?")
# A spreadsheet may save 5 as 5.0 or 5,00. But 5.000 could mean five, or five thousand.
WHOLE = regex.compile(r"\+?(\d{1,12}|[1-9]\d{0,2}(?:[,'’\u00a0\u202f]\d{3}){1,3})(?:[.,]00?)?")
NEXT_ENTRY = regex.compile(r"(?<=[\s:=]\d+(?:,\d{3})*)[,;]\s*(?=[^\d\s])|(?<=[:=]\d+)\s+")
COMMA_IN_NUMBER = regex.compile(r"[^,] \d+,\d|\d,\d{3} ")  # as in `low 1,200` and `1,200 low`
SENTENCE = regex.compile(r"^(\S+\s+){3}|.{40}|[.!?。！？]$")
COUNT_NAME = regex.compile(r"(?i)(word.)?(counts?|freq\w*)")
LONGEST_ROW = 500


class Row(NamedTuple):
    number: int  # of its line
    text: str
    cells: tuple[str, ...] = ()  # none, unless it could be a word and its count
    separator: str = ""

    def is_like(self, other: "Row") -> bool:
        return self.separator == other.separator and len(self.cells) == len(other.cells)

    def __str__(self) -> str:
        return f"Line {self.number}, {self.text[:40]!r},"


def parse_word_counts(
    text: str, *, header: bool | None = None, total: bool | None = None, column: int | None = None
) -> Counter[str]:
    """Each word and its count. Repeats add up, and titles and a header are passed over.

    A table with two readings raises `Ambiguous`, which names the argument that settles it: whether
    the first row with a number is a `header`, whether the last is a `total`, and which `column`
    holds the counts, from 1. `column=0` says that none does, so that each word counts once.

    >>> parse_word_counts("rank,word,count\\n1,low,5\\n2,new,2\\n3,Total,7", total=True)
    Counter({'low': 5, 'new': 2})
    """
    return _read(text, header, total, column)[0]


def skipped_lines(text: str, **choices: Any) -> list[str]:
    """The lines that `parse_word_counts(text, **choices)` passes over, to tell their writer."""
    return _read(text, **choices)[1]


def looks_like_word_counts(text: str) -> bool:
    """Do most lines hold a word and a count? Half will do, if none of the others is a sentence."""
    rows = _rows(text)
    others = [row.text for row in rows if not row.cells]
    has_sentence = any(map(SENTENCE.search, others))
    return len(rows) - len(others) >= max(1, len(others) + has_sentence)


def _read(
    text: str, header: bool | None = None, total: bool | None = None, column: int | None = None
) -> tuple[Counter[str], list[str]]:
    """The counts, and the lines that were passed over."""
    rows = _rows(text)
    top = [row.text for row in rows[: _first_word(rows, header)]]
    rows = [row for row in rows[len(top) :] if row.cells or row.text not in top]  # if repeated
    if total is None and rows[1:] and _may_be_total(rows[-1], rows[:-1]):
        readings = {"a total to leave out": {"total": True}, "a word to keep": {"total": False}}
        raise Ambiguous(f"{rows[-1]} may be the total of the lines above it.", readings)
    bottom = [rows.pop().text] if total and rows else []
    for row in rows:
        if not row.cells or len(row.cells) != len(rows[0].cells):
            like = f"like {rows[0].text!r}" if rows[0].cells else "such as 'low 5'"
            raise ValueError(f"{row} is not a word and a count, {like}.")
        if not row.is_like(rows[0]) and set(row.text) & set(rows[0].separator):
            raise ValueError(
                f"{row} can be cut in two ways. Write it like {rows[0].text!r}, with the word in "
                "quotes if it holds punctuation, or put a tab in every line."
            )
    counts: Counter[str] = Counter()
    word_at, column = _columns(rows, top[-1] if top else "", column) if rows else (0, 0)
    for row in rows:
        if column == 0:
            counts.update(row.cells[word_at].split())
        elif (count := _whole(row.cells[column - 1], row.separator)) is not None:
            counts[row.cells[word_at]] += count
        else:
            raise ValueError(
                f"{row} needs a whole number as its count: not negative, up to 12 digits."
            )
    return +counts, top + bottom


def _rows(text: str) -> list[Row]:
    """A row for each line that isn't blank, or several for one such as `low 5, new 2`."""
    rows = []
    for number, line in enumerate(require_text(text).removeprefix("\ufeff").splitlines(), start=1):
        if regex.search(r'[^\s,;"]', line):
            entries = [_row(number, entry) for entry in NEXT_ENTRY.split(line.strip())]
            several = len(entries) > 1 and all(len(entry.cells) == 2 for entry in entries)
            rows += entries if several else [_row(number, line.strip())]
    return rows


def _row(number: int, text: str) -> Row:
    """A line, cut at the first separator that leaves a word and numbers."""
    for separator in SEPARATORS if len(text) <= LONGEST_ROW else []:
        cells = () if separator == "," and COMMA_IN_NUMBER.search(text) else _cells(text, separator)
        words = [cell for cell in cells if not NUMBER.fullmatch(cell)]
        # `New York,5` is a word and its count, but a sentence never is.
        is_prose = words[1:] if separator == " " else any(word.count(" ") > 2 for word in words)
        if len(cells) > max(len(words), 1) and not is_prose:
            return Row(number, text, cells, separator)
    return Row(number, text)


def _cells(text: str, separator: str) -> tuple[str, ...]:
    """Not by `csv`, since in a typed list a lone quotation mark or comma may be a word."""
    mark = r"\s" if separator == " " else separator
    cell = rf'"((?:[^"]|"")+)"(?= *(?:[{mark}]|$))|([^\s{mark}][^{mark}]*)'
    found = regex.findall(cell, regex.sub(r"(?<=\d)[,; ]+$", "", text))
    return tuple(quoted.replace('""', '"') or bare.strip() for quoted, bare in found)


def _whole(count: str, separator: str) -> int | None:
    if separator == ";" and regex.search(r",\d{3}", count):  # there, a comma may be a decimal point
        return None
    return int(regex.sub(r"\D", "", found[1])) if (found := WHOLE.fullmatch(count)) else None


def _first_word(rows: list[Row], header: bool | None) -> int:
    """The index of the first row that is no title or header."""
    counted = [row for row in rows if row.cells or regex.search(r"[\t;:=,|] *\d+$", row.text)]
    for i, row in enumerate(rows[:-1] if counted else []):
        if row.cells and not _has_capital(row):
            break  # at a word, for a title such as `Week 4` has a capital
        names = () if row.cells else _cells(row.text, counted[-1].separator or " ")
        if 1 < len(names) <= len(counted[-1].cells) and any(map(COUNT_NAME.fullmatch, names)):
            return i + 1
    if header is None and counted[1:] and _stands_out(counted[0], counted[1:]):
        readings = {"a heading to leave out": {"header": True}, "a word to keep": {"header": False}}
        raise Ambiguous(f"{counted[0]} may be a heading.", readings)
    return rows.index(counted[1] if header and counted[1:] else counted[0]) if counted else 0


def _stands_out(first: Row, rest: list[Row]) -> bool:
    """Is it unlike the rows under it, as `Week 4` and `word,2023` are?"""
    has_rare_capital = _has_capital(first) and 2 * sum(map(_has_capital, rest)) < len(rest)
    has_year = any(regex.fullmatch(r"(19|20)\d\d", cell) for cell in first.cells)
    return has_rare_capital or has_year or not any(map(first.is_like, rest))


def _has_capital(row: Row) -> bool:
    return row.text != row.text.lower()


def _may_be_total(last: Row, rest: list[Row]) -> bool:
    """Is it the sum of the rows above it? With an ordinary word in lower case, that is chance."""
    columns = zip(*(row.cells for row in rest), strict=False)
    sums = {sum(_whole(cell, last.separator) or 0 for cell in column) for column in columns}
    is_sum = len(rest) > 1 and any(_whole(cell, last.separator) in sums for cell in last.cells)
    if last.text.islower():
        return is_sum and bool(regex.search("tota|sum|gesamt|итог|всего", last.text))
    return is_sum or not {"Total", "TOTAL"}.isdisjoint(last.cells)


def _columns(rows: list[Row], header: str, column: int | None) -> tuple[int, int]:
    """The index of the words in a row, and the column of the counts, from 1."""
    columns = list(zip(*(row.cells for row in rows), strict=True))
    words = [i for i, cells in enumerate(columns) if not all(map(NUMBER.fullmatch, cells))] or [0]
    if words[1:]:
        odd = next(row for row in reversed(rows) if not NUMBER.fullmatch(row.cells[words[1]]))
        raise ValueError(f"{odd} has words in a second column. Keep the words in one column.")
    others = [i for i in range(len(columns)) if i != words[0]]
    if column is not None:
        if column != 0 and column - 1 not in others:
            raise ValueError(f"column must be one of {[i + 1 for i in others]}, not {column!r}.")
        return words[0], column
    # The names are lined up from the right, since pandas gives its index none.
    names = (("",) * len(columns) + _cells(header, rows[0].separator))[-len(columns) :]
    named = [i for i in others if COUNT_NAME.fullmatch(names[i])]
    whole = [i for i in others if any(map(WHOLE.fullmatch, columns[i]))] or others  # not shares
    ranks = [i for i in whole if names[i].lower() == "id" or (i < words[0] and _rises(columns[i]))]
    if len(counts := named or [i for i in whole if i not in ranks]) == 1:
        return words[0], counts[0] + 1
    readings = {f"counts in column {i + 1}": {"column": i + 1} for i in counts or whole}
    if counts:
        raise Ambiguous(f"{rows[0]} has several numbers that may be its count.", readings)
    readings["row numbers to leave out"] = {"column": 0}
    raise Ambiguous(f"{rows[0]} has a number that may only number the rows.", readings)


def _rises(cells: tuple[str, ...]) -> bool:
    numbers = [_whole(cell.rstrip("."), "") or 0 for cell in cells]
    return len(numbers) > 1 and numbers == sorted(set(numbers))
