"""Tokens as coloured chips, with nothing in them invisible."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

import regex

from tokcourse.models.tokenizer import Tokenizer
from tokcourse.models.vocabulary import UNK, Special
from tokcourse.views import markup as m
from tokcourse.views.direction import Token as Token
from tokcourse.views.direction import direction_of, in_reading_order, require_direction
from tokcourse.views.markup import Html

COLOURS = (m.BLUE, m.GREEN, m.PURPLE, m.LIME)  # nothing near UNK's red or a mark's orange
SIGNS = {" ": "␣", "\n": "↵", "\t": "⇥", "\r": "␍"}
UNSEEN = regex.compile(r"[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Variation_Selector}]")
MOST_CHIPS = 400


def visible(token: Token) -> Html:
    r"""A token's text, with signs for whitespace, and bytes for what is part of a character.

    >>> visible(b" n\xc3"), visible("a\u00a0b\n")
    (␣n‹C3›, a‹U+00A0›b↵)
    """
    return m.breakable(_visible(token))


def _visible(token: Token) -> Html:
    if isinstance(token, bytes):
        # Each byte that isn't part of a whole character comes out as U+DC00 plus its value.
        parts = regex.split("([\udc80-\udcff])", token.decode("utf-8", "surrogateescape"))
        return m.join(
            _label(f"{ord(part) - 0xDC00:02X}") if i % 2 else _visible(part)
            for i, part in enumerate(parts)
        )
    text = str(token)
    if text.isascii() and text.isprintable():
        return m.join([text.replace(" ", SIGNS[" "])])
    return m.join(map(_visible_cluster, regex.findall(r"\X", text)))


def _visible_cluster(cluster: str) -> object:
    if UNSEEN.match(cluster):
        return m.join([
            SIGNS.get(cluster[0]) or _label(f"U+{ord(cluster[0]):04X}"),
            _visible(cluster[1:]),
        ])
    return "◌" + cluster if regex.match(r"\p{M}", cluster) else cluster


def _label(text: str) -> Html:
    # A <bdi> keeps the label's Latin letters out of the ordering of the text around it.
    return m.tag("bdi", f"‹{text}›", style="font-size:0.85em")


def chip(
    token: Token,
    colour: str = m.BLUE,
    marked: bool = False,
    below: object = None,
    *,
    direction: str | None = None,
) -> Html:
    """One token. A `marked` one has a heavy border, and a special one a dashed border.

    It reads the way its letters do, unless `direction` says "ltr" or "rtl".
    """
    border = f"1px solid rgba({colour},0.55)"
    if isinstance(token, Special) or token == UNK.name:
        colour, border = m.RED, f"1px dashed rgb({m.RED})"
        direction = direction and direction_of([str(token)])  # a name, whatever row it is in
    if marked:
        colour, border = m.ORANGE, f"2px solid rgb({m.ORANGE});font-weight:700"
    style = (
        f"display:inline-block;{m.MONO};line-height:1.45;padding:0 4px;margin:1px 0;"
        f"border-radius:4px;background-color:rgba({colour},0.17);border:{border}"
    )
    content = [m.Html("&nbsp;") if token in ("", b"") else visible(token)]
    if below is not None:
        content += [Html("<br>"), m.tag("bdi", below, style="font-size:0.8em;opacity:0.8")]
        style += ";text-align:center"
    if direction is None and direction_of([token]) == "ltr":
        box = m.tag("span", *content, style=style)
    else:
        box = m.tag("span", *content, style=style, dir=require_direction(direction or "rtl"))
    return box + Html(m.GAP)


def chips(
    tokens: Iterable[Token],
    ids: Iterable[object] | None = None,
    mark: Collection[Token] = (),
    *,
    direction: str | None = None,
) -> Html:
    """A row of tokens, with their `ids` beneath if given. Those in `mark` stand out.

    The row runs the way most of its letters do, unless `direction` says "ltr" or "rtl".
    """
    tokens = list(tokens)
    labels = [None] * len(tokens) if ids is None else list(ids)
    shown = tokens[: min(MOST_CHIPS, len(labels))]

    def draw(i: int, way: str | None) -> Html:
        box = chip(shown[i], COLOURS[i % len(COLOURS)], shown[i] in mark, labels[i], direction=way)
        return Html("<wbr>") + box if i else box

    row = in_reading_order(shown, draw, direction or direction_of(shown))
    if len(tokens) > MOST_CHIPS:
        return row + Html("<wbr>") + m.muted(f"… and {len(tokens) - MOST_CHIPS:,} more")
    return row


def encoding(
    tok: Tokenizer[Any], text: str, allow_special: bool = False, *, direction: str | None = None
) -> Html:
    """The tokens that `tok` makes of `text`, each over its id."""
    ids = tok.encode(text, allow_special)
    tokens = [tok.vocab[i] for i in ids]
    # If every token is UNK, only the text can say which way they run.
    return chips(tokens, ids, direction=direction or direction_of(tokens, direction_of([text])))


def compare(
    rows: Mapping[Any, Iterable[Token]],
    count: str | bool = "tokens",
    *,
    direction: str | None = None,
) -> Html:
    """Labelled rows of chips, one under another, each with its length unless `count` is False."""
    lists = {_row_label(label): list(tokens) for label, tokens in rows.items()}
    drawn = dict(zip(lists, rows_of_chips(lists.values(), direction=direction), strict=True))
    if not count:
        return m.table(drawn.items())
    cells = ([label, len(tokens), drawn[label]] for label, tokens in lists.items())
    return m.table(cells, ["", "tokens" if count is True else count, ""])


def rows_of_chips(
    rows: Collection[Collection[Token]],
    mark: Collection[Token] = (),
    *,
    direction: str | None = None,
) -> list[Html]:
    """Rows that are shown together. One with no letters of its own runs as the others do."""
    usual = direction_of(token for row in rows for token in row)
    return [chips(row, mark=mark, direction=direction or direction_of(row, usual)) for row in rows]


def _row_label(label: object) -> Html:
    if len(str(label)) <= 32:
        return m.tag("span", label, style="white-space:pre")
    return m.tag("span", m.wrapping(str(label)))
