"""Reading a table of words and counts, as people type it or paste it from a spreadsheet.

The table's shape says what is what: the column that isn't numbers holds the words.
"""

from collections import Counter
from dataclasses import dataclass
from statistics import mode

import regex

from tokcourse.arguments import require_text

SEPARATORS = ["\t", ";", ":", "=", ",", "|", r"\s"]  # a line is cut at the first that suits it
TYPED = [":", "=", r"\s"]  # no spreadsheet writes these
NUMBER = regex.compile(r"[-+]?\d[\d.,'’\u00a0\u202f]*%?")
# A spreadsheet may save 5 as 5.0 or 5,00. But 5.000 could mean five, or five thousand.
WHOLE = regex.compile(r"\+?(\d{1,12}|[1-9]\d{0,2}(?:[,'’\u00a0\u202f]\d{3}){1,3})(?:[.,]00?)?")
NEXT_ENTRY = regex.compile(r"(?<=[\s:=]\d+(?:,\d{3})*)[,;]\s*(?=[^\d\s])|(?<=[:=]\d+)\s+")
LONGEST_ROW = 500
MOST_TITLE_LINES = 6


@dataclass(frozen=True)
class Row:
    number: int  # of its line
    text: str
    cells: tuple[str, ...] = ()  # none, unless it could be a word and its count
    separator: str = ""


def looks_like_word_counts(text: str) -> bool:
    """Do at least half of the lines hold a word and a count? If not, this is running text."""
    rows = _rows(text)
    return 2 * sum(bool(row.cells) for row in rows) >= len(rows) > 0


def skipped_lines(text: str) -> list[str]:
    """The lines that `parse_word_counts` passes over, so that their writer can be told.

    >>> skipped_lines("Week 4\\nword,count\\nlow,5\\nnew,2\\nTotal,7")
    ['Week 4', 'word,count', 'Total,7']
    """
    return [row.text for row in _sorted_out(text)[1]]


def parse_word_counts(text: str) -> Counter[str]:
    """Each word and its count. Titles, a header and a total are skipped, and repeats add up.

    >>> parse_word_counts("rank,word,count\\n1,low,5\\n2,new,2")
    Counter({'low': 5, 'new': 2})
    """
    rows, _ = _sorted_out(text)
    width, word_at, counts_at = _shape(rows)
    separators = {row.separator for row in rows}
    counts: Counter[str] = Counter()
    for row in rows:
        line = f"Line {row.number}, {row.text[:40]!r},"
        # Where semicolons part the columns, `new;1 200` is not the word `new;1`, 200 times.
        stray = row.separator == r"\s" and '"' not in row.text and row.cells[0][1:-1]
        if len(row.cells) != width or separators.intersection(stray or ""):
            like = "like the other lines" if width > 2 else "such as 'low 5'"
            raise ValueError(f"{line} is not a word and a count, {like}.")
        if len(counts_at) != 1:
            raise ValueError(f"{line} has too many columns. Keep just the words and their counts.")
        if (count := _whole(row.cells[counts_at[0]], row.separator)) is None:
            raise ValueError(
                f"Line {row.number}: the count {row.cells[counts_at[0]]!r} must be a whole number "
                "that is not negative, such as 1200, in at most 12 digits."
            )
        counts[row.cells[word_at]] += count
    return +counts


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
    for separator in SEPARATORS if len(text) <= LONGEST_ROW else []:
        cell = rf'"((?:[^"]|"")+)"(?= *(?:[{separator}]|$))|([^\s{separator}][^{separator}]*)'
        found = regex.findall(cell, text.rstrip(",; "))
        cells = tuple(quoted.replace('""', '"') or bare.strip() for quoted, bare in found)
        words = sum(not NUMBER.fullmatch(cell) for cell in cells)
        is_prose = words > 1 if separator == r"\s" else any(" " in c.strip() for _, c in found)
        if len(cells) > max(words, 1) and not is_prose:
            return Row(number, text, cells, separator)
    return Row(number, text)


def _whole(count: str, separator: str) -> int | None:
    if separator == ";" and regex.search(r",\d{3}", count):  # there, a comma may be a decimal point
        return None
    return int(regex.sub(r"\D", "", found[1])) if (found := WHOLE.fullmatch(count)) else None


def _shape(rows: list[Row]) -> tuple[int, int, list[int]]:
    """How many columns there are, which has the words, and which could have the counts."""
    width = mode([len(row.cells) for row in rows if row.cells] or [2])
    columns = [[row.cells[i] for row in rows if len(row.cells) == width] for i in range(width)]
    words = [sum(not NUMBER.fullmatch(cell) for cell in column) for column in columns]
    word_at = words.index(max(words))
    others = [i for i in range(width) if i != word_at]
    if width == 2 or any(2 * words[i] > len(columns[i]) for i in others):
        return width, word_at, others
    # Shares have fractions. Ranks count up, or else stand before the word with a count after it.
    whole = [i for i in others if any(map(WHOLE.fullmatch, columns[i]))]
    ranks = [[str(n) for n in range(first, first + len(columns[0]))] for first in (0, 1)]
    counts = [i for i in whole if columns[i] not in ranks] or whole[-1:]
    return width, word_at, [i for i in counts if i > word_at] or counts


def _sorted_out(text: str) -> tuple[list[Row], list[Row]]:
    """The rows that should each hold a word and a count, and those that are skipped."""
    rows = _rows(text)
    start = _height_of_top(rows)
    top = {row.text for row in rows[:start] if not row.cells}
    body = [row for row in rows[start:] if row.text not in top]
    if _is_total(body[-1:], body[:-1], last=True):
        return body[:-1], rows[:start] + body[-1:]
    if _is_total(body[:1], body[1:], last=False):
        return body[1:], rows[:start] + body[:1]
    return body, rows[:start]


def _height_of_top(rows: list[Row]) -> int:
    """How many rows are titles or the header. A slip further down is neither, and gets an error."""
    usual = mode([row.separator for row in reversed(rows) if row.cells] or [r"\s"])
    height, in_table = 0, False
    for i, row in enumerate(rows[:-1][:MOST_TITLE_LINES]):
        has_count = row.cells or (usual != r"\s" and regex.search(rf"[{usual}]\d+$", row.text))
        is_header = regex.search(r"(?i)\b(counts?\b|freq)", row.text)
        is_new = all(row.text != above.text for above in rows[:i])
        if is_new and not has_count and (is_header or not in_table):
            height = i + 1
        in_table |= bool(regex.search(rf"[^{usual}][{usual}]+[^{usual}]", row.text))
    return height


def _is_total(edge: list[Row], others: list[Row], last: bool) -> bool:
    """Is this row the sum of two or more others, and not just by chance?

    Totals come last in a spreadsheet. Anywhere else, it takes a capital that the words lack.
    """
    width, _, counts_at = _shape(others)
    if len(others) < 2 or len(counts_at) != 1 or any(len(row.cells) != width for row in others):
        return False
    [row], separator = edge, others[0].separator
    total = sum(_whole(other.cells[counts_at[0]], separator) or 0 for other in others)
    cells = row.cells or regex.split(f"[{separator}]", row.text)
    counts = [cells[counts_at[0]]] if len(cells) == width else cells
    is_sum = any(_whole(count.strip(' "'), separator) == total for count in counts)
    stands_out = [each for each in [row, *others] if each.text != each.text.lower()] == [row]
    return is_sum and (stands_out or (last and separator not in TYPED))
