"""The upload explorer: a learner's own files, checked and kept in a folder."""

import json
import os
import re
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

import ipywidgets as widgets

from tokcourse.arguments import Ambiguous, Arguments
from tokcourse.explore import controls
from tokcourse.explore.frame import Explorer
from tokcourse.explore.panels import aside, counted, the_rest
from tokcourse.text.corpora import OWN_FOLDER
from tokcourse.text.folders import composed, is_hidden_name
from tokcourse.text.reading import Field, File, check_options, read_file, read_folder
from tokcourse.views import markup as m
from tokcourse.views.markup import Html
from tokcourse.writing import write_files

ROWS_SHOWN = 20
# Jupyter hangs up on a bigger message, so Python never hears of it and can only say so beforehand.
TOO_BIG = (
    "The button carries up to 10 MB at a time. If nothing happens, you chose more than that: run "
    "this cell again to wake the button. For a bigger file, make that folder in JupyterLab's "
    "file list on the left, and drag the file into it."
)


def store(data: bytes, name: str, folder: Path) -> str:
    """Keep a file, numbering it if another has its name, and say what became of it."""
    # Windows and macOS take Notes.txt and notes.txt for one file, so here every system does.
    taken = {composed(path.name).casefold(): path for path in folder.glob("*")}
    free = name
    for number in count(2):
        if (twin := taken.get(free.casefold())) is None:
            break
        if twin.is_file() and twin.read_bytes() == data:
            return f"{twin.name} is already here."
        free = Path(name).with_stem(f"{Path(name).stem} ({number})").name
    write_files(folder, {free: data})
    return f"Added {name}." if free == name else f"Added {name} as {free}, since its name is taken."


class UploadLab(Explorer):
    """A button that checks files of your own, and keeps them in `folder`.

    `field` says where the text is in JSONL, CSV and TSV, as it does for `tc.read_documents`.
    """

    def __init__(self, folder: str | os.PathLike[str] = OWN_FOLDER, *, field: Field = None) -> None:
        check_options(None, field)
        self._field, self._folder = field, Path(os.path.expanduser(folder)).absolute()
        if folder == "" or self._folder.is_file():
            raise ValueError(f"{str(folder)!r} is not a folder. Name one, such as 'my_text'.")
        self._news: list[Html] = []
        self.button = widgets.FileUpload(description="Upload text files", multiple=True)
        self.button.tooltip = "Choose one or several files: plain text, JSONL, CSV or TSV"
        self.button.observe(self._receive, "value")  # before the frame's redrawing, so it is first
        self.again = controls.button("Look again", self._news.clear, "refresh")
        self.question = widgets.VBox()
        # The folder as it was given, so that a snapshot holds no machine's path.
        purpose = f"Files that you upload are kept in the folder {Path(folder).as_posix()}."
        buttons = controls.row(self.button, self.again)
        super().__init__("Your own text", purpose, buttons, self.question, height=60)

    @property
    def folder(self) -> Path | None:
        """The folder, if it holds any text, and otherwise None."""
        with suppress(ValueError):  # it holds too much text, as reading it will explain
            files, left_out = self._contents()
            if not files and not any(isinstance(why, Ambiguous) for why in left_out.values()):
                return None
        return self._folder

    @property
    def names(self) -> list[str]:
        """The files that give documents, in the order in which they are read."""
        return [file.name for file in self._contents()[0]]

    def draw(self) -> Html:
        self.question.children = []
        files, left_out = self._contents()
        reasons = [f"Not read: {why}" for why in left_out.values()]
        for name, why in left_out.items():
            if isinstance(why, Ambiguous) and not self.question.children:
                self._ask(name, why, {})
        nothing = "No documents yet." if left_out else "No files yet."
        return m.join([
            m.tag("div", *self._news, role="status") if self._news else "",
            _table(files) if files else m.paragraph(nothing),
            _notices([*reasons, *(note for file in files for note in file.notes)]),
            m.paragraph(m.prose(TOO_BIG)),
        ])

    def _contents(self) -> tuple[list[File], dict[str, Exception]]:
        try:
            return read_folder(self._folder, field=self._field)
        except OSError as problem:
            return [], {"": problem} if self._folder.exists() else {}

    def _receive(self, _change: object) -> None:
        if files := self.button.value:
            self._news[:] = [self._accept(bytes(file["content"]), file["name"]) for file in files]
            self.button.value = ()  # or choosing the same file again would be no change

    def _accept(self, data: bytes, sent: str) -> Html:
        """Store one file if it is text, and say what became of it."""
        # Only the last part of the name, in a form that every system can store.
        name = composed(re.split(r"[/\\]", sent)[-1])
        name = re.sub('[<>:"|?*\0-\x1f\ud800-\udfff]', "_", name).rstrip(". ")
        try:
            if not name or is_hidden_name(name):
                raise ValueError(f"{sent} is hidden or a backup, so it won't be read. Rename it.")
            with suppress(Ambiguous):  # which can be settled afterwards
                read_file(data, name, field=self._field)
            return m.note(store(data, name, self._folder), colour=m.GREEN)
        except (OSError, ValueError) as problem:
            return m.note(f"Refused: {problem}", colour=m.RED)

    def _ask(self, name: str, doubt: Ambiguous, chosen: Arguments) -> None:
        """Show what is in doubt about a file, and a button for each reading."""
        buttons = []
        for label, more in doubt.readings.items():
            buttons.append(controls.button(label, partial(self._settle, name, {**chosen, **more})))
            buttons[-1].layout.width = "auto"
        question = m.note(f"{doubt.doubt} Which is meant?", colour=m.ORANGE)
        self.question.children = [widgets.HTML(question.source), controls.row(*buttons)]

    def _settle(self, name: str, chosen: Arguments) -> None:
        """Swap a file for its documents, which have one reading for whoever reads them next."""
        path = self._folder / name
        try:
            file = read_file(path.read_bytes(), name, **{"field": self._field, **chosen})
            lines = "\n".join(json.dumps(text, ensure_ascii=False) for text in file.documents)
            said = [store(lines.encode(), f"{path.stem}.jsonl", path.parent)]
            write_files(self._folder, {name: None}, tell=said.append)
            self._news[:] = [m.note(" ".join(said), colour=m.GREEN), _notices(file.notes)]
        except Ambiguous as doubt:
            return self._ask(name, doubt, chosen)
        except (OSError, ValueError) as problem:
            self._news[:] = [m.note(str(problem), colour=m.RED)]
        self.refresh()


def _notices(messages: list[str]) -> Html:
    shown = [m.note(message, colour=m.ORANGE) for message in messages[:ROWS_SHOWN]]
    return m.join([*shown, the_rest(len(messages), ROWS_SHOWN)])


def _table(files: list[File]) -> Html:
    rows = []
    for f in files[:ROWS_SHOWN]:
        words = " ".join(f.documents[0].lstrip()[:50].split())
        rows.append([m.code(f.name), f.size, f.encoding, m.code(words), len(f.documents)])
    documents = counted(sum(len(file.documents) for file in files), "document")
    return m.join([
        m.heading(f"{documents}, {counted(sum(file.size for file in files), 'byte')}"),
        m.table(rows, ["file", "bytes", "encoding", "first words", "documents"]),
        the_rest(len(files), ROWS_SHOWN),
        aside("Now run the cells below again. To remove a file, delete it in the file list."),
    ])
