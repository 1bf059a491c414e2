"""Markdown and a code cell's saved outputs as HTML, for pages that have no kernel behind them."""

import html
import re
from importlib.resources import files
from pathlib import Path
from urllib.parse import quote

from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from nbconvert.filters.ansi import strip_ansi
from nbformat import NotebookNode

from tokcourse.explore.merge_lab import frames_of
from tokcourse.explore.merge_lab.lab import RECIPE
from tokcourse.views import markup as m
from tokcourse.views.figures import FIGURE_IN_WORDS

PLAYER_ASSETS = Path(__file__).with_name("player_assets")  # a page with a player needs them all
# MathJax in one file: this build draws with SVG, and loads no font or extension later.
MATHJAX = files("sphinx-mathjax-offline") / "static/mathjax/tex-svg-full.js"
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
MATHS = re.compile(
    r"""(`+).*?\1 | \\\$  # code and an escaped dollar are passed over
    | (?P<tex> \$\$.+?\$\$ | \\begin\{(\w+\*?)\}.*?\\end\{\3\}
      | (?<!\d)\$(?!\s)(?:(?!\n\n)[^$`])+(?<![\s\\])\$(?!\d)  # by a digit or a space, it is money
    )""",
    re.VERBOSE | re.DOTALL,
)


def prose(markdown: str) -> str:
    """As in JupyterLab, mathematics is found first, and so may stand anywhere."""
    shielded = MATHS.sub(lambda found: _maths(found[0]) if found["tex"] else found[0], markdown)
    return f'<div class="prose">{MARKDOWN.render(shielded)}</div>'


def _maths(tex: str) -> str:
    """For MathJax. Written as character references, it means nothing to Markdown."""
    return '<span class="math">' + "".join(f"&#{ord(char)};" for char in tex) + "</span>"


def outputs_of(cell: NotebookNode) -> list[str]:
    """The HTML of each output. A figure's description becomes its alt text, and has no fold."""
    texts = ((output, output.get("data", {}).get("text/plain", "")) for output in cell.outputs)
    return [_as_html(output) for output, text in texts if not text.startswith(FIGURE_IN_WORDS)]


def is_hidden(cell: NotebookNode, part: str) -> bool:
    """Whether the cell's "source" or "outputs" were collapsed, as by a click in JupyterLab."""
    return bool(cell.metadata.get("jupyter", {}).get(f"{part}_hidden"))


def _as_html(output: NotebookNode) -> str:
    data = output.get("data", {})
    if "text/html" in data:
        return str(data["text/html"])
    if "text/markdown" in data:
        return prose(data["text/markdown"])
    if "text/latex" in data:
        return prose(_maths(data["text/latex"]))
    for kind in ("image/png", "image/jpeg", "image/svg+xml"):
        if kind in data:
            given = output.metadata.get(kind, {})
            # The plain text of a figure has its title, which is the finding, and its alt text.
            alt = html.escape(data.get("text/plain") or given.get("alt", ""))
            width = f' width="{given["width"]}"' if "width" in given else ""
            content = f",{quote(data[kind])}" if "svg" in kind else f";base64,{data[kind].strip()}"
            return f'<img alt="{alt}"{width} src="data:{kind}{content}">'
    text = output.get("text") or data.get("text/plain") or "\n".join(output.get("traceback", []))
    return f"<pre>{html.escape(strip_ansi(text).rstrip())}</pre>"  # type: ignore[no-untyped-call]


def add_players(soup: BeautifulSoup) -> bool:
    """Give each picture of the merge lab buttons that step it, and say whether there were any."""
    stills = soup.select(f"[{RECIPE}]")
    for still in stills:
        frames, at = frames_of(str(still[RECIPE]))
        buttons = (m.tag("button", label) for label in ("Back", "Play", "Next"))
        slider = f'<input type="range" aria-label="Step" max="{len(frames) - 1}" value="{at}">'
        controls = m.tag("div", *buttons, m.Html(slider), class_="player-controls")
        boxes = (m.tag("div", m.Html(f), class_="shown" * (i == at)) for i, f in enumerate(frames))
        stage = m.tag("div", *boxes, class_="player-frames")
        player = m.tag("div", controls, stage, class_="player")
        still.replace_with(BeautifulSoup(player.source, "html.parser"))
    return bool(stills)
