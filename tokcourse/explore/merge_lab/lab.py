"""What a lab on a corpus and a lab on a tokenizer share: tabs, and ways to take the result away."""

import os
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from tokcourse.arguments import require_choice, require_path
from tokcourse.explore import controls
from tokcourse.explore.frame import Explorer
from tokcourse.explore.merge_lab.all_merges import as_csv, as_html, as_latex
from tokcourse.explore.merge_lab.drafts import Drafts
from tokcourse.explore.merge_lab.runs import MergeList
from tokcourse.explore.merge_lab.view import View
from tokcourse.explore.panels import counted
from tokcourse.files import IN_BROWSER
from tokcourse.formats import saved
from tokcourse.models.tokenizer import Tokenizer
from tokcourse.views import drawing
from tokcourse.views import markup as m
from tokcourse.views.markup import Html
from tokcourse.writing import write_file

TABLES = {".csv": as_csv, ".tex": as_latex, ".html": as_html}
ENDINGS = (".svg", ".png", *TABLES, ".json")
BUTTONS = {  # what is saved -> each button's label, and its file
    "This view": {"PNG": "merge_lab.png", "SVG": "merge_lab.svg"},
    "All merges": {"CSV": "merges.csv", "LaTeX": "merges.tex", "HTML": "merges.html"},
    "Tokenizer": {"JSON": "merge_lab_tokenizer.json"},
}
CODE = f"{m.MONO};font-size:0.93em;white-space:pre;overflow-x:auto;user-select:all"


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
        self.view_controls, self.saving = widgets.VBox(), controls.Fold("Save")
        self.status, self.code = widgets.HTML(), widgets.HTML()
        self.buttons, groups = {}, []
        for title, files in BUTTONS.items():
            for label, name in files.items():
                self.buttons[label] = controls.button(label, partial(self._press, name), "download")
            heading = widgets.HTML(m.muted(title).source)
            groups.append(controls.row(heading, *(self.buttons[label] for label in files)))
        extras = controls.row(*folds, self.saving).add_class("tok-folds")
        buttons = controls.row(*groups).add_class("tok-saving")
        super().__init__(
            "Merge lab",
            purpose,
            top,
            drafts,
            controls.row(self.tabs.add_class("tok-tabs"), extras).add_class("tok-tab-row"),
            self.saving.add(widgets.VBox(), buttons, self.status, self.code),
            self.view_controls,
            height=310,
        )

    def merge_list(self) -> MergeList:
        """The merges that the controls ask for."""
        raise NotImplementedError

    def python(self) -> str:
        """Code that gives the merges on show."""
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
        self.view_controls.children, code = [self.view.controls], ""
        try:
            self.view.run = self.merge_list()
            html, self.picture = self.view.draw()
            if self.saving.value:
                merges = counted(self.view.on_show()[1], "merge")
                hint = m.muted(f"The {merges} made so far, in Python. Click the code to select it.")
                lines = m.tag("div", self.python(), style=CODE, dir="ltr")
                code = m.note(hint, lines, colour=m.GREY).source
        finally:
            self.code.value = code
        return html

    def on_show(self) -> tuple[MergeList, int]:
        """As the view's, but never of a corpus or a text that the lab has since refused."""
        if self.message.value:
            raise ValueError(repr(Html(self.message.value)))
        return self.view.on_show()

    @property
    def tokenizer(self) -> Tokenizer[Any]:
        """A tokenizer with the merges up to the step on show."""
        run, merges = self.on_show()
        return run.tokenizer(merges)

    def whole_tokenizer(self) -> Tokenizer[Any]:
        """The tokenizer to save: the one on show, with all its merges."""
        run, _ = self.on_show()
        if not run.merges:
            raise ValueError("This view has no merge yet. Make one, or open another view.")
        return run.tokenizer(len(run.merges))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a file, of the kind that its ending names. One that it replaces is kept.

        .svg or .png: the view on show. .csv, .tex or .html: all the merges. .json: the tokenizer,
        with all the merges too; for those up to the step on show, use `tc.save(lab.tokenizer, …)`.
        """
        print(*self._write(require_path(path)), sep="\n")

    def _content(self, ending: str) -> tuple[str, str | bytes]:
        """What a file with this ending holds: in words, and in full."""
        run, _ = self.on_show()
        if require_choice(ending, "file ending", ENDINGS) == ".json":
            whose = "that you picked" if self.tabs.value == "your_turn" else "in all"
            what = f"the tokenizer, with its {counted(len(run.merges), 'merge')} {whose},"
            return what, saved.as_json(self.whole_tokenizer())
        if ending in TABLES:
            what = f"a table of the trainer's {counted(len(self.view.run.merges), 'merge')}"
            return what, TABLES[ending](self.view.run)
        return "a picture of this view", drawing.image(self.picture(), ending[1:])

    def _write(self, file: Path) -> list[str]:
        """Say what has been saved, and where a file that it replaced went."""
        what, content = self._content(file.suffix.lower())
        said = [f"Saved {what} as {file}"]
        write_file(file, content, tell=said.append)
        self._report(said, m.GREEN)
        return said

    def _download(self, name: str) -> None:
        from tokcourse.jupyter.browser import download

        what, content = self._content(Path(name).suffix.replace(".png", ".svg"))
        download(name, content.encode() if isinstance(content, str) else content)
        self._report([f"Downloaded {what} as {name}"], m.GREEN)

    def _press(self, name: str) -> None:
        """Into the notebook's folder, where the file list shows it; on the site, as a download."""
        try:
            self._download(name) if IN_BROWSER else self._write(Path.cwd() / name)
        except (OSError, ValueError, TypeError) as problem:
            self._report([f"Nothing was saved. {problem}"], m.RED)

    def _report(self, lines: list[str], colour: str) -> None:
        note = m.note(*(m.tag("div", m.wrapping(line)) for line in lines), colour=colour)
        self.status.value = m.tag("div", note, role="status").source
