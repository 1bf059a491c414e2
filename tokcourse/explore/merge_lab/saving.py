"""Saving from the lab: the buttons, and the files that they write."""

import csv
import io
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from tokcourse.arguments import require_choice
from tokcourse.explore import controls
from tokcourse.explore.merge_lab.runs import MergeList
from tokcourse.explore.merge_lab.view import View
from tokcourse.explore.panels import counted
from tokcourse.files import IN_BROWSER
from tokcourse.formats import saved
from tokcourse.views import drawing
from tokcourse.views import markup as m
from tokcourse.views.reports import Report
from tokcourse.views.tokens import Token, visible, written
from tokcourse.writing import write_file

BUTTONS = {  # what is saved -> each button's label, and its file
    "This view": {"PNG": "merge_lab.png", "SVG": "merge_lab.svg"},
    "All merges": {"CSV": "merges.csv", "LaTeX": "merges.tex", "HTML": "merges.html"},
    "Tokenizer": {"JSON": "merge_lab_tokenizer.json"},
}
LATEX = r"""\documentclass{article}
\usepackage{iftex,longtable}
% \glyph{code point}{character} gives the character if the font has it, and else its code point.
\newcommand{\codepoint}[1]{{\footnotesize<U+#1>}\allowbreak}
\ifPDFTeX
  \usepackage[T1]{fontenc}
  \newcommand{\glyph}[2]{\ifcsname u8:\detokenize{#2}\endcsname#2\else\codepoint{#1}\fi}
\else
  % For other scripts, compile with XeLaTeX, and name a font that has them:
  % \usepackage{fontspec} \setmonofont{DejaVu Sans}
  \newcommand{\glyph}[2]{\iffontchar\font"#1 #2\else\codepoint{#1}\fi}
\fi
\newcommand{\token}[1]{\raggedright\ttfamily#1}
\addtolength{\textwidth}{4cm}\addtolength{\hoffset}{-2cm}
\begin{document}
\begin{longtable}{COLUMNS}
ROWS
\end{longtable}
\end{document}
"""
LATEX_SIGNS = {
    **{char: rf"\{char}" for char in "#$%&_{}"},
    **{char: f"{char}{{}}" for char in "-,<>!?"},  # or two in a row could make a ligature
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "'": r"\textquotesingle{}",
    "`": r"\textasciigrave{}",
    '"': r"\textquotedbl{}",
    "␣": r"\textvisiblespace{}",
    "‹": r"\guilsinglleft{}",
    "›": r"\guilsinglright{}",
    "↵": r"\ensuremath{\hookleftarrow}",
}
LATEX_LINE = 12  # letters that fit in a column
STYLE = """<style>
th, td { padding: 3px 12px; border-bottom: 1px solid #ddd; text-align: left }
code { display: inline-block; padding: 1px 5px; border: 1px solid #93b8fa; border-radius: 4px;
  background: #deeafd; font-size: 1.1em }
</style>"""  # written inline, as chips have it, this would make GPT-2's page ten times as large


class Saving(widgets.VBox):  # type: ignore[misc]
    """The buttons, over a line on what was last saved. `view` gives the view on show."""

    def __init__(self, view: Callable[[], View[Any]]) -> None:
        self.view, self.status = view, widgets.HTML()
        self.buttons, groups = {}, []
        for title, files in BUTTONS.items():
            for label, name in files.items():
                self.buttons[label] = controls.button(label, partial(self._press, name), "download")
            heading = widgets.HTML(m.muted(title).source)
            groups.append(controls.row(heading, *(self.buttons[label] for label in files)))
        super().__init__([controls.row(*groups).add_class("tok-saving"), self.status])

    def write(self, file: Path) -> list[str]:
        """Say what has been saved, and where a file that it replaced went."""
        what, content = _content(self.view(), file.suffix.lower())
        said = [f"Saved {what} as {file}"]
        write_file(file, content, tell=said.append)
        self._report(said, m.GREEN)
        return said

    def _download(self, name: str) -> None:
        from tokcourse.jupyter.browser import download

        what, content = _content(self.view(), Path(name).suffix.replace(".png", ".svg"))
        download(name, content.encode() if isinstance(content, str) else content)
        self._report([f"Downloaded {what} as {name}"], m.GREEN)

    def _press(self, name: str) -> None:
        """Into the notebook's folder, where the file list shows it; on the site, as a download."""
        try:
            self._download(name) if IN_BROWSER else self.write(Path.cwd() / name)
        except (OSError, ValueError, TypeError) as problem:
            self._report([f"Nothing was saved. {problem}"], m.RED)

    def _report(self, lines: list[str], colour: str) -> None:
        note = m.note(*(m.tag("div", m.wrapping(line)) for line in lines), colour=colour)
        self.status.value = m.tag("div", note, role="status").source


def _content(view: View[Any], ending: str) -> tuple[str, str | bytes]:
    """What a file with this ending holds: in words, and in full."""
    tables = {".csv": _as_csv, ".tex": _as_latex, ".html": _as_html}
    require_choice(ending, "file ending", (".svg", ".png", *tables, ".json"))
    if ending in tables:
        what = f"a table of the trainer's {counted(len(view.run.merges), 'merge')}"
        return what, tables[ending](view.run)
    if ending == ".json":
        run, _ = view.on_show
        whose = "in all" if run is view.run else "that you picked"
        what = f"the tokenizer, with its {counted(len(run.merges), 'merge')} {whose},"
        return what, _as_json(run)
    return "a picture of this view", drawing.image(view.picture(), ending[1:])


def _as_json(run: MergeList) -> str:
    if not run.merges:
        raise ValueError("This view has no merge yet. Make one, or open another view.")
    if saved.unfit_for_a_file(tok := run.tokenizer(len(run.merges))):
        raise ValueError(
            "This tokenizer has rules besides its merges, and a file without them would give other "
            "ids. To use a real model again, open its own file with tc.pretrained."
        )
    return saved.as_json(tok)


def _rows(run: MergeList, write: Callable[[Token], object]) -> Iterator[list[object]]:
    """The header, and then a row for each merge."""
    yield ["merge", "left", "right", "token", *run.figures]
    for i, (pair, token) in enumerate(zip(run.merges, run.tokens, strict=True)):
        yield [i + 1, *map(write, [*pair, token]), *(column[i] for column in run.figures.values())]


def _as_csv(run: MergeList) -> str:
    """It starts with a byte order mark, without which Excel garbles all but ASCII."""
    file = io.StringIO()
    csv.writer(file).writerows(_rows(run, _no_formula))
    return "\ufeff" + file.getvalue()


def _no_formula(token: Token) -> str:
    """An apostrophe goes before what a spreadsheet would run, and so before an apostrophe too."""
    text = written(token)
    return "'" + text if text.startswith(tuple("=+-@'")) else text


def _as_latex(run: MergeList) -> str:
    lines = [" & ".join(map(str, row)) + r" \tabularnewline" for row in _rows(run, _latex_token)]
    lines[0] += r" \hline \endhead"
    columns = "rp{2.8cm}p{2.8cm}p{3.6cm}" + "r" * len(run.figures)
    return LATEX.replace("COLUMNS", columns).replace("ROWS", "\n".join(lines))


def _latex_token(token: Token) -> str:
    chars = [
        LATEX_SIGNS.get(c) or (c if c.isascii() else rf"\glyph{{{ord(c):04X}}}{{{c}}}")
        for c in written(token)
    ]
    return r"\token{" + (r"\allowbreak{}" * (len(chars) > LATEX_LINE)).join(chars) + "}"


def _as_html(run: MergeList) -> str:
    rows = enumerate(_rows(run, lambda t: m.tag("code", visible(t), dir=run.direction([t]))))
    lines = (m.tag("tr", *(m.tag("td" if i else "th", cell) for cell in row)) for i, row in rows)
    table = m.tag("table", m.join(lines, "\n"), style="border-collapse:collapse")
    return Report(STYLE + table.source, "Merges").page()
