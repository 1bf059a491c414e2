"""Side by side: two runs on one corpus, and the merge at which they part."""

from collections.abc import Callable
from dataclasses import asdict
from itertools import zip_longest

import ipywidgets as widgets

from tokcourse.explore import controls
from tokcourse.explore.merge_lab import view
from tokcourse.explore.merge_lab.runs import Run
from tokcourse.explore.merge_lab.steps import TIE_RULES, amount
from tokcourse.explore.merge_lab.view import Part, View, headline
from tokcourse.explore.panels import across, counted, panel
from tokcourse.views import markup as m
from tokcourse.views.markup import bold
from tokcourse.views.tokens import chips

ROWS, OWN_TOKENS_SHOWN = 6, 6


class SideBySide(View[Run]):
    def __init__(self, word: widgets.Text, menus: widgets.Box, run_b: Callable[[], Run]) -> None:
        self.word, self.run_b, self.stepper = word, run_b, controls.Stepper("Merge")
        self.controls = widgets.VBox([menus, self.stepper])

    def draw(self) -> Part:
        a, b = self.run, self.run_b()
        if self.turns_to(a, b):
            self.parts_at = parting(a, b)
            self.headline = _headline(a, b, self.parts_at)  # on a large corpus, too slow to redo
            self.stepper.reach(max(len(a.merges), len(b.merges)), at=max(ROWS, self.parts_at + 2))
        self.on_show = a, min(self.stepper.at, len(a.merges))
        left = self._column("Run A, with the settings at the top", a, b)
        right = self._column("Run B", b, a)
        return view.stacked(self.headline, view.abreast(left, right))

    def _column(self, title: str, run: Run, other: Run) -> Part:
        """One run: its latest merges, and where it has got to. Marks are set aside."""
        at = self.stepper.at
        numbers = range(max(0, at - ROWS) + 1, min(at, len(run.merges)) + 1)
        theirs = set(map(other.settings.letters, other.tokens[:at]))
        own = [token for token in run.tokens[:at] if run.settings.letters(token) not in theirs]
        older = len(own[:-OWN_TOKENS_SHOWN])
        newest = [chips(own[older:]), m.muted(f" and {older:,} more") if older else ""]
        facts = {
            "Corpus: ": bold(counted(run.corpus_sizes[: at + 1][-1], "token")),
            "Your word: ": view.own_text_so_far(self.word, run, at),
            "Only in this run: ": m.join(newest) if own else "nothing",
        }
        rows = [[n, view.merge_line(run, n), "◀\xa0differ" * (n == self.parts_at)] for n in numbers]
        table = view.table(["#", "merge", ""], rows, highlight=self.parts_at - numbers.start)
        said = (m.paragraph(m.muted(name), value) for name, value in facts.items())
        left = table.styled("margin-right:16px").html
        html = panel(title, across(left, m.tag("div", *said, style="flex:1 1 150px")), width=260)
        # A picture has no menus, so there the title says how this run differs.
        mine, others = asdict(run.settings), asdict(other.settings)
        differences = ", ".join(f"{k}={v!r}" for k, v in mine.items() if v != others[k])
        return Part(html, view.titled(differences, table).picture)


def parting(a: Run, b: Run) -> int:
    """The number of the first merge in which two runs join different letters, or else 0."""
    both = ([tuple(map(run.settings.letters, pair)) for pair in run.merges] for run in (a, b))
    return next((i for i, (x, y) in enumerate(zip_longest(*both), start=1) if x != y), 0)


def _headline(a: Run, b: Run, number: int) -> Part:
    """Where two runs first differ, and what each did there."""
    if not number:
        advice = "Change a setting of either run, or the corpus, to make them differ."
        return headline([bold("The runs never part: they make the same merges.")], advice, m.GREEN)
    reasons = [m.tag("div", "A ", _reason(a, number)), m.tag("div", "B ", _reason(b, number))]
    return headline([bold(f"The runs part at merge {number:,}.")], reasons, m.ORANGE)


def _reason(run: Run, number: int) -> object:
    if number > len(run.merges):
        return "has no pairs left."
    step = run.step(number)
    why = f"with {amount(step.scores[step.pair], run)}"
    if len(step.ties) > 1:
        why += f": of the {len(step.ties):,} that tie, {TIE_RULES[run.rules.tie_break]}"
    return m.join(["takes ", chips(step.pair), f" {why}."])
