"""Family tree: the merges that built one token."""

import ipywidgets as widgets

from tokcourse.explore import controls
from tokcourse.explore.merge_lab.family_tree_html import family_tree
from tokcourse.explore.merge_lab.run import Run
from tokcourse.explore.merge_lab.view import View
from tokcourse.views import markup as m
from tokcourse.views.markup import Html
from tokcourse.views.tokens import visible


class FamilyTree(View):
    def __init__(self) -> None:
        self.token = controls.field(widgets.Dropdown(description="Token"), 240)
        self.token.layout.max_width = "360px"
        self.back = controls.button("Back", lambda: self.move(-1), "step-backward")
        self.forward = controls.button("Next", lambda: self.move(+1), "step-forward")
        self.controls = controls.row(self.token, self.back, self.forward)

    def move(self, steps: int) -> None:
        if self.token.options:
            self.token.index = (self.token.index + steps) % len(self.token.options)

    def load(self, run: Run) -> None:
        """Stay with the chosen token if it is still learned, or else take one with a broad tree."""
        super().load(run)
        self.births = run.births()
        chosen = self.token.value
        self.token.options = [
            (f"merge {number}: {visible(token)!r}", token)
            for token, (number, _) in self.births.items()
        ]
        if chosen not in self.births:
            chosen = max(self.births, key=self._part_lengths, default=None)
        self.token.value = chosen

    def _part_lengths(self, token: str) -> list[int]:
        """The shorter first: a tree is broad when both of its parts are long."""
        _, parts = self.births[token]
        return sorted(len(self.run.settings.letters(part)) for part in parts)

    def draw(self) -> Html:
        if not self.births:
            return m.note("No merge has been made, so no token has a family tree.")
        return family_tree(self.token.value, self.births)
