"""The controls that save what a lab shows, and the Python that gives the same merges."""

from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path

import ipywidgets as widgets

from tokcourse.explore import controls
from tokcourse.explore.panels import bold
from tokcourse.views import markup as m
from tokcourse.views.markup import Html

# what is saved -> the name of its file, and the label and ending of each kind
KINDS = {
    "This view": ("merge_lab", {"PNG": ".png", "SVG": ".svg"}),
    "All merges": ("merges", {"CSV": ".csv", "LaTeX": ".tex", "HTML": ".html"}),
    "Tokenizer": ("merge_lab_tokenizer", {"JSON": ".json"}),
}
CODE = f"{m.MONO};font-size:0.93em;white-space:pre;overflow-x:auto;user-select:all"


class TakeAway(widgets.VBox):  # type: ignore[misc]
    def __init__(self, save: Callable[[Path], None]) -> None:
        self.buttons: dict[str, widgets.Button] = {}
        groups = []
        for title, (name, endings) in KINDS.items():
            for label, ending in endings.items():
                action = partial(self._save, save, name, ending)
                self.buttons[label] = controls.button(label, action, "download")
            heading = widgets.HTML(m.muted(title).source)
            groups.append(controls.row(heading, *(self.buttons[label] for label in endings)))
        self.status, self.python = widgets.HTML(), widgets.HTML()
        buttons = controls.row(*groups).add_class("tok-saving")
        super().__init__([buttons, self.status, self.python])

    def show_python(self, code: str) -> None:
        lines = m.tag("div", code, style=CODE, dir="ltr")
        hint = m.muted("The same merges in Python. Click the code to select it.")
        self.python.value = m.note(hint, lines, colour=m.GREY).source if code else ""

    def _save(self, save: Callable[[Path], None], name: str, ending: str) -> None:
        """Into the notebook's folder, where the file list shows it, under a name that is free."""
        names = (f"{name}{f'_{number}' * (number > 1)}{ending}" for number in count(1))
        try:
            path = next(
                path for path in map(Path, names) if not path.exists() and not path.is_symlink()
            )
            save(path)
            said: Html = m.join(["Saved ", bold(path.name), " in ", m.code(str(Path.cwd())), "."])
            note = m.note(said, colour=m.GREEN)
        except (OSError, ValueError, TypeError) as problem:
            note = m.note(f"Nothing was saved. {problem}", colour=m.RED)
        self.status.value = m.tag("div", note, role="status").source
