"""What a lab on a corpus and a lab on a tokenizer share: a tab for each view, and the result."""

import json
import os
from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets as widgets

from tokcourse.arguments import require_choice, require_path
from tokcourse.explore import controls
from tokcourse.explore.frame import Explorer
from tokcourse.explore.merge_lab.drafts import Drafts
from tokcourse.explore.merge_lab.runs import MergeList
from tokcourse.explore.merge_lab.saving import Saving
from tokcourse.explore.merge_lab.view import View
from tokcourse.explore.panels import counted
from tokcourse.models.tokenizer import Tokenizer
from tokcourse.views import markup as m
from tokcourse.views.markup import Html

CODE = f"{m.MONO};font-size:0.93em;white-space:pre;overflow-x:auto;user-select:all"
RECIPE = "data-merge-lab"  # the attribute in which a still picture carries the lab's arguments
LONGEST_RECIPE = 5000


class Lab(Explorer):
    def __init__(
        self,
        purpose: str,
        top: widgets.Widget,
        makers: Mapping[str, Callable[[], View[Any]]],
        view: str,
        drafts: Drafts,
        *folds: controls.Fold,
    ) -> None:
        self._makers, self.drafts = makers, drafts
        self._views: dict[str, View[Any]] = {}
        names = [(name.replace("_", " ").capitalize(), name) for name in makers]
        view = require_choice(view, "view", makers)
        self.tabs = widgets.ToggleButtons(options=names, value=view, description="View")
        self.view_controls, self.code = widgets.VBox(), widgets.HTML()
        self.saving, self.saving_fold = Saving(self._view_on_show), controls.Fold("Save")
        extras = controls.row(*folds, self.saving_fold).add_class("tok-folds")
        super().__init__(
            "Merge lab",
            purpose,
            top,
            drafts,
            controls.row(self.tabs.add_class("tok-tabs"), extras).add_class("tok-tab-row"),
            self.saving_fold.add(widgets.VBox(), self.saving, self.code),
            self.view_controls,
            height=310,
        )

    def merge_list(self) -> MergeList:
        """The merges that the controls ask for."""
        raise NotImplementedError

    def python(self) -> str:
        """Code that gives the merges on show."""
        raise NotImplementedError

    def recipe(self) -> dict[str, Any]:
        """What `frames_of` needs to make this lab again, if it can be made again."""
        raise NotImplementedError

    @property
    def view(self) -> View[Any]:
        """The view on display. Each is made when first opened, and then keeps its place."""
        name = self.tabs.value
        if name not in self._views:
            self._views[name] = self._makers[name]()
            self.watch(self._views[name].controls)
        return self._views[name]

    def draw(self) -> Html:
        view = self.view
        self.view_controls.children, code = [view.controls], ""
        try:
            view.run = run = self.merge_list()
            view.on_show = run, len(run.merges)
            html, view.picture = view.draw()
            if self.saving_fold.value:
                merges = counted(view.on_show[1], "merge")
                hint = m.muted(f"The {merges} made so far, in Python. Click the code to select it.")
                lines = m.tag("div", self.python(), style=CODE, dir="ltr")
                code = m.note(hint, lines, colour=m.GREY).source
        finally:
            self.code.value = code
        return html

    def draw_still(self) -> Html:
        """The book and the decks draw every step from the recipe, which is far smaller."""
        still, stepper = super().draw_still(), getattr(self.view, "stepper", None)
        if stepper is None or self.message.value or not (recipe := self.recipe()):
            return still
        recipe |= {"view": self.tabs.value, "step": stepper.at}
        text = json.dumps(recipe).replace("$", r"\u0024")  # MathJax must find no formula
        return m.tag("div", still, **{RECIPE: text}) if len(text) <= LONGEST_RECIPE else still

    def _view_on_show(self) -> View[Any]:
        """Never one of a corpus or a text that the lab has since refused."""
        if self.message.value:
            raise ValueError(repr(Html(self.message.value)))
        return self.view

    @property
    def tokenizer(self) -> Tokenizer[Any]:
        """A tokenizer with the merges up to the step on show."""
        run, merges = self._view_on_show().on_show
        return run.tokenizer(merges)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a file, of the kind that its ending names. One that it replaces is kept.

        .svg or .png: the view on show. .csv, .tex or .html: all the merges. .json: the tokenizer,
        with all the merges too; for those up to the step on show, use `tc.save(lab.tokenizer, …)`.
        """
        print(*self.saving.write(require_path(path)), sep="\n")
