"""All merges: the whole list, a page at a time, with a search."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from tokcourse.explore import controls
from tokcourse.explore.merge_lab.runs import MergeList
from tokcourse.explore.merge_lab.view import Part, View, abreast, merge_line, stacked, table
from tokcourse.explore.panels import counted
from tokcourse.models.byte_bpe import to_stand_ins
from tokcourse.views import drawing as d
from tokcourse.views import markup as m
from tokcourse.views.tokens import written

ROWS, PAGE = 10, 20
SPACES = str.maketrans("␣▁", "  ")  # the chips' sign for a space, and SentencePiece's


class AllMerges(View[MergeList]):
    def __init__(self) -> None:
        self.search = controls.text_box("Search for a token, or a merge's number", "", width=250)
        self.pages = controls.Stepper("Page")
        self.pages.layout.flex = "500 1 500px"
        self.pages.play.layout.display = "none"
        self.controls = controls.row(self.search, self.pages)

    def draw(self) -> Part:
        run, query = self.run, self.search.value
        if self.turns_to(run, query):
            self.found = search(run, query)
            self.pages.reach(max(1, ceil(len(self.found) / PAGE)), at=1)
            self.pages.slider.min = 1
        rows = [
            [n, merge_line(run, n), *(figure[n - 1] for figure in run.figures.values())]
            for n in self.found[(self.pages.at - 1) * PAGE : self.pages.at * PAGE]
        ]
        headers = ["#", "merge", *run.figures]
        halves = (table(headers, half) for half in (rows[:ROWS], rows[ROWS:]) if half)
        total, found = counted(len(run.merges), "merge"), len(self.found)
        title = f"Found {found:,} of {total}." if query else f"{total}, in the order learned."
        page = f" Page {self.pages.at:,} of {self.pages.slider.max:,}."
        top = Part(m.note(m.bold(title), page), lambda: d.text(title + page, 28, bold=True))
        return stacked(top, abreast(*(half.styled("margin-right:32px") for half in halves)))


def search(run: MergeList, query: str) -> Sequence[int]:
    """The numbers of the merges whose token holds `query`, as its chip or else `tokenize` has it.

    First come the merge that has that number, and those that make just that token.
    """
    if not query:
        return range(1, len(run.merges) + 1)
    wanted = query.translate(SPACES)
    for spellings in _spellings(run):
        if found := [number for number, text in enumerate(spellings, start=1) if wanted in text]:
            break
    found.sort(key=lambda number: spellings[number - 1].strip() != wanted.strip())
    digits = query.strip().replace(",", "")
    if digits.isdecimal() and len(digits) < 10 and 1 <= int(digits) <= len(run.merges):
        return list(dict.fromkeys([int(digits), *found]))
    return found


@lru_cache(maxsize=1)
def _spellings(run: MergeList) -> list[list[str]]:
    shown = [written(token).translate(SPACES) for token in run.tokens]
    return [shown, list(map(to_stand_ins, run.tokens))] if run.settings.in_bytes else [shown]
