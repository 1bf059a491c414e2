"""A menu for each of the settings of a run."""

from collections.abc import Mapping
from typing import Any

import ipywidgets as widgets

from tokcourse.explore import controls
from tokcourse.explore.merge_lab.corpus_box import SPACE
from tokcourse.explore.merge_lab.settings import SYMBOLS, Settings
from tokcourse.explore.merge_lab.steps_html import TIE_RULES
from tokcourse.models.scores import SCORES

KEPT_SPACE = f"{SPACE} in front"
AS_RUN_A = "as in run A"
# what the menu says -> end_of_word, and keep_spaces
WORD_MARKS = {
    "end with _": ("_", False),
    "end with </w>": ("</w>", False),
    "## continues": ("##", False),
    KEPT_SPACE: (None, True),
    "none": (None, False),
}
SPLIT_NAMES = {
    "to suit the script": "",  # not None, which would leave the menu blank
    "at whitespace": "whitespace",
    "into words and punctuation": "words",
    "by GPT-2's pattern": "gpt2",
    "by cl100k's pattern": "cl100k",
    "by o200k's pattern": "o200k",
}


class SettingsMenus:
    """With a `leader`, these are run B's, whose symbols and split can follow the leader's."""

    symbols: widgets.Dropdown
    split: widgets.Dropdown

    def __init__(self, settings: Settings, leader: "SettingsMenus | None" = None) -> None:
        self.leader = leader
        self._marks = dict(WORD_MARKS)
        if (mark := (settings.end_of_word, settings.keep_spaces)) not in self._marks.values():
            self._marks[f"end with {settings.end_of_word}"] = mark
        self.marks = self._menu("Word marks", self._marks, mark)
        ties = {rule.name: key for key, rule in TIE_RULES.items()}
        self.ties = self._menu("Tie rule", ties, settings.tie_break)
        self.score = self._menu("Score", {score: score for score in SCORES}, settings.score)
        symbols = {name: name for name in SYMBOLS}
        self.symbols = self._menu("Symbols", symbols, settings.symbols, leader and leader.symbols)
        self.split = self._menu("Split", SPLIT_NAMES, settings.split or "", leader and leader.split)
        self.usual, self.more = (self.marks, self.ties, self.score), (self.symbols, self.split)
        self.all = self.usual + self.more

    def _menu(
        self,
        label: str,
        options: Mapping[str, Any],
        value: object,
        followed: widgets.Dropdown | None = None,
    ) -> widgets.Dropdown:
        if followed is not None:
            options = {AS_RUN_A: AS_RUN_A, **options}
            value = AS_RUN_A if value == followed.value else value
        return controls.menu(f"{label} of run B" if self.leader else label, options, value)

    def read(self) -> Settings:
        symbols, split = (
            theirs.value if mine.value == AS_RUN_A else mine.value
            for mine, theirs in zip(self.more, (self.leader or self).more, strict=True)
        )
        self._offer_marks(symbols)
        end_of_word, keep_spaces = self.marks.value
        rules = self.ties.value, self.score.value
        return Settings(end_of_word, *rules, symbols, split or None, keep_spaces)

    def _offer_marks(self, symbols: str) -> None:
        """Every byte is taken, so among bytes only a space can mark a word."""
        marks = {
            label: mark
            for label, mark in self._marks.items()
            if symbols != "bytes" or mark[0] is None
        }
        if len(marks) != len(self.marks.options):
            chosen = self.marks.label
            self.marks.options = list(marks.items())
            self.marks.label = chosen if chosen in marks else KEPT_SPACE
