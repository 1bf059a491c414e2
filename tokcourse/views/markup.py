"""The small kit that all HTML here is built from.

A plain `str` is always treated as text and escaped; only `Html` is markup. Styles are inline,
since JupyterLab strips style sheets from a notebook that it doesn't trust yet. Colours are
translucent and text inherits its colour, so everything reads in the light and the dark theme.
"""

import html
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from numbers import Number

MONO = "font-family:Menlo,Consolas,'DejaVu Sans Mono',monospace"
RULE = "1px solid rgba(128,128,128,0.35)"
BLUE, ORANGE, GREEN, RED = "59,130,246", "245,158,11", "16,185,129", "239,68,68"
PURPLE, LIME, GREY = "139,92,246", "112,200,24", "128,128,128"
# Plain text tells these from what a user typed by their being written as entities.
GAP = "&#32;"  # the space after a chip: unlike a margin, it is there in what the mouse copies
MIRRORED = {"→": "&larr;", "▏": "&#9621;"}  # signs that a browser doesn't turn round by itself
LONGEST_UNBROKEN = 20


@dataclass(frozen=True)
class Html:
    """Markup that a notebook displays."""

    source: str

    def __add__(self, other: "Html") -> "Html":
        """This and then that. A table lines up the whole as it would the first part."""
        return replace(self, source=self.source + other.source)

    def _repr_html_(self) -> str:
        return self.source

    def __repr__(self) -> str:
        """The same content as plain text, for a terminal."""
        text = re.sub(r"</t[dh]>", " | ", self.source)
        text = re.sub(r"</(?:tr|div|p|pre|summary)>|(?=<pre)", "\n", text)
        text = re.sub(r"<[^>]*>", "", text.replace("<wbr>", " ").replace("<br>", ":"))
        for sign, entity in [("", GAP), *MIRRORED.items()]:
            text = text.replace(entity, sign)
        lines = (line.rstrip().removesuffix(" |").rstrip() for line in text.split("\n"))
        return html.unescape("\n".join(filter(None, lines)))


class RightToLeft(Html):
    """Markup that is read from its right edge, which is where a table lines it up."""


def markup(content: object) -> str:
    """HTML source for anything: `Html` as it is, and all else as escaped text."""
    if isinstance(content, Html):
        return content.source
    text = str(content).encode("utf-8", "backslashreplace").decode("utf-8")  # lone surrogates
    # MathJax doesn't look across tags, so a tag of their own stops these from opening a formula.
    return re.sub(r"[$\\]", r"<span>\g<0></span>", html.escape(text))


def join(parts: Iterable[object], separator: object = "") -> Html:
    """Several things in a row."""
    return Html(markup(separator).join(map(markup, parts)))


def tag(name: str, *content: object, style: str = "", **attributes: object) -> Html:
    """One element. `aria_label="x"` becomes `aria-label="x"`, and `class_` becomes `class`."""
    written = f' style="{style}"' if style else ""
    for key, value in attributes.items():
        written += f' {key.rstrip("_").replace("_", "-")}="{html.escape(str(value))}"'
    return Html(f"<{name}{written}>{join(content).source}</{name}>")


def isolated(content: Html, direction: str, style: str = "") -> Html:
    """Content that runs "ltr" or "rtl", whichever way the line around it runs."""
    inside = content.source.removesuffix(GAP)  # a last gap belongs to the line around it
    gap = content.source[len(inside) :]
    return Html(tag("span", Html(inside), style=style, dir=direction).source + gap)


def directed(content: Html, direction: str) -> Html:
    """Content as it is for "ltr", and for "rtl" in a box whose lines all start at the right."""
    if direction == "ltr":
        return content
    return RightToLeft(isolated(content, "rtl", "display:inline-block;text-align:right").source)


def facing(sign: str, direction: str) -> Html:
    """One of the `MIRRORED` signs, turned to suit the direction."""
    return Html(MIRRORED[sign] if direction == "rtl" else sign)


def breakable(word: Html) -> Html:
    """A word that may break anywhere if it is long, as a URL is.

    A short one stays whole, since a crowded table would squeeze it to a letter a line.
    """
    if len(word.source) <= LONGEST_UNBROKEN or len(repr(word)) <= LONGEST_UNBROKEN:
        return word
    return tag("span", word, style="word-break:break-all")  # JupyterLab strips gentler styles


def wrapping(text: str) -> Html:
    """Text in which each long word is `breakable`."""
    return join(breakable(join([word])) for word in re.split(r"(\s+)", text))


def bold(*content: object) -> Html:
    return tag("strong", *content)


def muted(*content: object) -> Html:
    return tag("span", *content, style="opacity:0.72")


def code(text: str) -> Html:
    """Text in a fixed-width font, with its spaces kept."""
    style = f"{MONO};font-size:0.93em;white-space:pre-wrap"
    return tag("span", wrapping(text), style=style, dir="auto")


def prose(text: str) -> Html:
    """A sentence of our own, in which `backticks` mark code."""
    return join(code(part) if i % 2 else part for i, part in enumerate(text.split("`")))


def paragraph(*content: object) -> Html:
    return tag("div", *content, style="margin:4px 0;line-height:1.55")


def heading(*content: object) -> Html:
    return tag("div", *content, style="font-weight:600;margin:6px 0 4px 0")


def note(*content: object, colour: str = BLUE) -> Html:
    """A tinted box. Its words must say what its colour says."""
    style = (
        f"border-left:4px solid rgb({colour});background-color:rgba({colour},0.1);"
        "padding:6px 12px;margin:4px 0;line-height:1.55"
    )
    return tag("div", *content, style=style)


def folded(label: str, content: object) -> Html:
    """Something that stays out of sight until the reader clicks on its label."""
    return tag("details", tag("summary", muted(label), style="cursor:pointer"), content)


def columns(*parts: object) -> Html:
    """Side by side where there is room, and one under another where there isn't."""
    style = "display:inline-block;vertical-align:top;margin:0 32px 8px 0;max-width:100%"
    return tag("div", *(tag("div", part, style=style) for part in parts))


def table(
    rows: Iterable[Iterable[object]],
    headers: Sequence[object] = (),
    highlight: Collection[int] = (),
) -> Html:
    """A table, in which the `highlight` rows stand out.

    Columns of numbers, or of right-to-left tokens, are set to the right.
    """
    cells = [list(row) for row in rows]
    texts = {i for row in cells for i, value in enumerate(row) if not _is_set_right(value)}

    def line(name: str, values: Iterable[object], style: str) -> Html:
        base = f"padding:3px 10px;border-bottom:{RULE};max-width:none;text-align:"
        row = (
            tag(name, formatted(value), style=base + ("left" if i in texts else "right"))
            for i, value in enumerate(values)
        )
        return tag("tr", *row, style=style)

    plain = "background-color:transparent"
    marked = f"background-color:rgba({ORANGE},0.16);font-weight:600"
    head = [tag("thead", line("th", headers, plain))] if headers else []
    body = (line("td", row, marked if i in highlight else plain) for i, row in enumerate(cells))
    style = "border-collapse:collapse;table-layout:auto;font-size:1em;margin:2px 0;line-height:1.5"
    return tag("table", *head, tag("tbody", *body), style=style)


def _is_set_right(value: object) -> bool:
    if isinstance(value, str):
        return bool(re.fullmatch(r"([-+−]?\d[\d,./]*[%×]?)?", value))
    return isinstance(value, Number | RightToLeft) and not isinstance(value, bool)


def formatted(value: object) -> object:
    """A value as a table writes it."""
    if isinstance(value, str):
        return wrapping(value)
    if isinstance(value, float):
        return f"{value:,.3f}"
    return f"{value:,}" if isinstance(value, int) and not isinstance(value, bool) else value
