"""The parts that the explorers' displays are laid out with."""

from collections.abc import Iterable, Mapping, Sequence

from tokcourse.views import markup as m
from tokcourse.views.markup import Html
from tokcourse.views.tokens import Token, chips

CHIPS_SHOWN = 100

RUN_ME = "This is a still picture. Run the cell to get the controls."


def counted(number: int, noun: str) -> str:
    """A number with its noun.

    >>> counted(1, "word"), counted(2000, "word")
    ('1 word', '2,000 words')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def aside(*content: object) -> Html:
    """A line of small print."""
    return m.tag("div", m.muted(*content), style="font-size:0.92em;margin:3px 0;line-height:1.4")


def the_rest(total: int, shown: int) -> Html:
    """Owns up to what a list left out, if anything."""
    return aside(f"… and {total - shown:,} more") if total > shown else Html("")


def first_chips(tokens: Sequence[Token], labels: Sequence[object] | None, direction: str) -> Html:
    """As many chips as can be redrawn at every keystroke, and a count of the others."""
    row = chips(tokens[:CHIPS_SHOWN], labels, direction=direction)
    return row + the_rest(len(tokens), CHIPS_SHOWN)


def spaced(parts: Iterable[object]) -> Html:
    """Small groups in a row, with room between them and no line break inside one."""
    style = "display:inline-block;margin:0 16px 3px 0"
    return m.join((m.tag("span", part, style=style) for part in parts), " ")


def two_lines(first: Html, second: object, colour: str = m.BLUE) -> Html:
    """A finding and its reason. It is as high for one step as for the next."""
    top = m.tag("div", first, style="min-height:27px")
    return m.note(top, m.tag("div", second, style="min-height:21px"), colour=colour)


def bold(*content: object) -> Html:
    return m.tag("b", *content)


def panel(title: object, *content: object, width: int = 220) -> Html:
    """A titled column for `across`. Its width doesn't depend on its content, so it keeps still."""
    style = f"flex:1 1 {width}px;min-width:0;margin:0 16px 4px 0;overflow-x:auto"
    return m.tag("div", m.heading(title), *content, style=style)


def across(*panels: Html) -> Html:
    """Panels side by side, wrapping when the page is narrow."""
    return m.tag("div", *panels, style="display:flex;flex-wrap:wrap")


def stack(*panels: Html) -> Html:
    """Panels that share a column of `across`, and spread out if that wraps to its own line."""
    return m.tag("div", across(*panels), style="flex:1 1 220px;min-width:0")


def banner(title: str, purpose: str) -> Html:
    """An explorer's name, and what it is for."""
    name = m.tag("span", title, style="font-weight:700;font-size:1.15em;margin-right:8px")
    return m.tag("div", name, " ", m.muted(purpose), style="line-height:1.5")


def still(top: Html, settings: Mapping[str, str], content: Html) -> Html:
    """An explorer as it reads without a kernel: its settings in words, over what it displays."""
    listed = spaced(m.join([m.muted(f"{name}: "), m.code(text)]) for name, text in settings.items())
    return m.tag(
        "div",
        top,
        m.tag("div", listed, style=f"border-bottom:{m.RULE};padding:6px 0;margin-bottom:8px"),
        content,
        aside(RUN_ME),
        style=f"border:{m.RULE};border-radius:8px;padding:10px 14px;max-width:960px;font-size:13px",
    )
