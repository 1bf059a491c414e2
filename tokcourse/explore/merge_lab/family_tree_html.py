"""Family trees, drawn with the borders of boxes."""

from collections.abc import Sequence

from tokcourse.explore.merge_lab.merge_list import MergeList
from tokcourse.explore.merge_lab.trees import Tree, merges_in, tree_of
from tokcourse.explore.panels import bold, counted, the_rest, two_lines
from tokcourse.views import markup as m
from tokcourse.views.markup import Html
from tokcourse.views.tokens import Token, chip, chips

LINE = "2px solid rgba(128,128,128,0.7)"
SIDES = ("left", "right")
MOST_TREES, MOST_NUMBERS = 12, 30


def of_token(token: Token, run: MergeList) -> Html:
    numbers = sorted(set(merges_in(token, run.births)))
    listed = ", ".join(f"{number:,}" for number in numbers[:MOST_NUMBERS])
    took = bold(f" took {counted(len(numbers), 'merge')}: ")
    built = m.join([chip(token, marked=True), took, listed, " …" * (len(numbers) > MOST_NUMBERS)])
    top = two_lines(built, "Read it from the bottom up: both parts must exist before their merge.")
    return m.join([top, _forest([token], run)])


def of_word(label: str, tokens: Sequence[Token], run: MergeList) -> Html:
    title = m.join([bold(f"{label} is {counted(len(tokens), 'token')}: "), chips(tokens)])
    top = two_lines(title, "Each token is over the two parts that it was made from.", m.GREEN)
    return m.join([top, _forest(tokens[:MOST_TREES], run), the_rest(len(tokens), MOST_TREES)])


def both(*trees: Html) -> Html:
    """Side by side if they are narrow enough."""
    style = "flex:1 1 auto;min-width:0;margin-right:8px"
    boxes = (m.tag("div", tree, style=style) for tree in trees)
    return m.tag("div", *boxes, style="display:flex;flex-wrap:wrap")


def _forest(tokens: Sequence[Token], run: MergeList) -> Html:
    trees = []
    for token in tokens:
        way = run.direction([token])
        branch = _branch(tree_of(token, run.births, way), way, is_root=True)
        trees.append(m.tag("div", branch, style="margin:4px 6px;max-width:100%", dir="ltr"))
    style = "display:flex;flex-wrap:wrap;justify-content:center;padding:4px 0"
    return m.tag("div", *trees, style=style, dir=run.direction(tokens))


def _branch(tree: Tree, way: str, is_root: bool = False) -> Html:
    """A token, over a fork that leads to the trees of its two parts."""
    if not tree.number:
        return _centred(chip(tree.token, m.GREY, direction=way))
    node = _centred(chip(tree.token, m.BLUE, is_root, f"merge {tree.number:,}", direction=way))
    if not tree.parts:
        return m.join([node, _centred("⋮")])
    forks = [f"margin-{side}:50%;border-top:{LINE};border-{side}:{LINE}" for side in SIDES]
    arms = (
        m.tag("div", _half_box(edges), _branch(part, way), style="flex:1 1 auto")
        for part, edges in zip(tree.parts, forks, strict=True)
    )
    stem = _half_box(f"margin-right:50%;border-right:{LINE}")
    return m.join([node, stem, m.tag("div", *arms, style="display:flex")])


def _half_box(edges: str) -> Html:
    return m.tag("div", style=f"height:6px;{edges}")


def _centred(content: object) -> Html:
    return m.tag("div", content, style="text-align:center;padding:0 5px")
