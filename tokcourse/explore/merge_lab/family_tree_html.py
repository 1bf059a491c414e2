"""The family tree of a token: its two parts, their parts, and so on down to the alphabet."""

from collections.abc import Iterator, Mapping

from tokcourse.explore.panels import bold, counted, two_lines
from tokcourse.models.counting import Pair
from tokcourse.views import markup as m
from tokcourse.views.markup import Html
from tokcourse.views.tokens import chip

Births = Mapping[str, tuple[int, Pair[str]]]  # token -> the number of its merge, and its parts
LINE = "2px solid rgba(128,128,128,0.7)"
DEEPEST = 12


def family_tree(token: str, births: Births) -> Html:
    numbers = sorted(set(_merges_in(token, births)))
    listed = ", ".join(f"{number:,}" for number in numbers[:30]) + (" …" if numbers[30:] else "")
    built = m.join([
        chip(token, marked=True),
        bold(f" took {counted(len(numbers), 'merge')}: "),
        listed,
    ])
    top = two_lines(built, "Read it from the bottom up: both parts must exist before their merge.")
    tree = m.tag("div", _branch(token, births, 0), style="display:inline-block;white-space:nowrap")
    return m.join([top, m.tag("div", tree, style="overflow-x:auto;padding:10px 0")])


def _merges_in(token: str, births: Births) -> Iterator[int]:
    waiting = [token]
    while waiting:
        if birth := births.get(waiting.pop()):
            yield birth[0]
            waiting += birth[1]


def _branch(token: str, births: Births, depth: int) -> Html:
    """A token, over a fork that leads to the trees of its two parts."""
    if token not in births:
        return _centred(chip(token, m.GREY))
    number, (left, right) = births[token]
    node = _centred(chip(token, marked=depth == 0, below=f"merge {number:,}"))
    if depth == DEEPEST:
        return m.join([node, _centred("⋮")])
    arms = (
        m.tag("div", _half_box(edges), _branch(part, births, depth + 1), style="flex:1 0 auto")
        for part, edges in [
            (left, f"margin-left:50%;border-top:{LINE};border-left:{LINE}"),
            (right, f"margin-right:50%;border-top:{LINE};border-right:{LINE}"),
        ]
    )
    stem = _half_box(f"margin-right:50%;border-right:{LINE}")
    return m.join([node, stem, m.tag("div", *arms, style="display:flex")])


def _half_box(edges: str) -> Html:
    """The lines of the tree are the borders of empty boxes."""
    return m.tag("div", style=f"height:7px;{edges}")


def _centred(content: object) -> Html:
    return m.tag("div", content, style="text-align:center;padding:0 7px 0 10px")
