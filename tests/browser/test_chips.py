"""Where chips are drawn, and what the mouse copies, in a notebook that JupyterLab doesn't trust."""

import nbformat
import pytest

import tokcourse as tc
from tokcourse import views as show
from tokcourse.models.byte_bpe import spell_out
from tokcourse.views.tokens import chip
from tools.lab_driver import start_lab

pytestmark = pytest.mark.browser

URL = "https://example.org/" + "a1b2c3d4e5" * 14
JAPANESE = "長い文には空白が一つもないので全体が一つの語になる" * 5
HEBREW = list(tc.BPE.trace({"ספר": 5}, 3))
WORDS = tc.WordTokenizer.train(URL, pattern=None)

# name -> a view, and its characters as they stand on the screen from left to right
DRAWN = {
    "english": (show.chips(["lo", " w", "_"]), "lo␣w_"),
    "marks": (show.chips([" אב", "##ג", "ד_", "!"]), "!_דג##בא␣"),
    "arabic": (show.chips([" من", "؟!"]), "!؟نم␣"),
    "chip": (chip("ר_"), "_ר"),
    "told": (show.chips([" !", "_"], direction="rtl"), "_!␣"),
    "bytes": (show.chips(spell_out("ר!")), "!‹A8›‹D7›"),
    "halves": (show.chips([b" \xd7", b"\x90\xd7", b"\x91"]), "‹91›‹D7›‹90›‹D7›␣"),
    "number": (show.chips(["אב", "19", "##48", "ג"]), "ג19##48בא"),
    "two numbers": (show.chips(["אב", " 12", " 34"]), "34␣12␣בא"),
    "phrase": (show.chips(["אבגדה", " N", "Y", " C", "."]), ".␣NY␣Cהדגבא"),
    "quote": (show.chips(["word", " א", "1", "2", "ב", " z"]), "wordב12א␣␣z"),
    "unknown": (show.chips(["a", "[UNK]", "b"], direction="rtl"), "b[UNK]a"),
    "merges": (show.merges(HEBREW[2:]), "1_רפס←_רפס5"),
    "corpus": (show.corpus(HEBREW[0].after), "5_רפס"),
    "compare": (show.compare({"x": ["ס", "פ_"]}, count=False), "x_פס"),
}
COPIED = {
    "row": (show.chips(["_", "a", " play"]), "_ a ␣play"),
    "wrapped": (show.chips(["play"] * 60), " ".join(["play"] * 60)),
    "hebrew": (show.chips(["אב", "1", "2", "ג"]), "אב 1 2 ג"),
    "loose": (chip("a") + chip("b"), "a b"),
    "ids": (show.chips(["a", "b"], [1, 2]), "a\n1 b\n2"),
    "table": (show.compare({"x": "ab", "y": "cd"}, count=False), "x\ta b\ny\tc d"),
    "ladder": (show.lattice("ab", {(0, 1): 7, (1, 2): 8}), "▏0\n▏1\n▏2\na\n7\nb\n8"),
}
LONG = f"{URL} {URL.upper()} {JAPANESE} {'ספר' * 50}"
WIDE = {
    "compared": show.compare({URL: LONG.split(), "bytes": [b"\xff" * 60]}),
    "counted": show.corpus({(URL,): 1}),
    "cells": show.table([[URL, URL]]),
    "splitting": tc.explore.splitting(LONG).snapshot(),
    "standardization": tc.explore.standardization(LONG).snapshot(),
    "patterns": tc.explore.patterns(LONG, URL + r"|\S+").snapshot(),
    "vocabulary": tc.explore.vocabulary("b" * 160, "a", f"{LONG} {'b' * 160}").snapshot(),
    "playground": tc.explore.playground(URL, {"words": WORDS}).snapshot(),
}
ARABIC = {
    "split arabic": tc.explore.splitting("من هنا!").snapshot(),
    "cut arabic": tc.explore.patterns("من هنا!").snapshot(),
}
VIEWS = {name: view for name, (view, _) in (DRAWN | COPIED).items()} | WIDE | ARABIC
VIEWS["lattice"] = show.lattice("אבג", {(0, 1): "x", (1, 3): "y", (2, 3): "z"})

LEFT_TO_RIGHT = """root => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), found = [];
    while (walker.nextNode()) {
        const node = walker.currentNode;
        for (let i = 0; i < node.length; i++) {
            const range = new Range();
            range.setStart(node, i);
            range.setEnd(node, i + 1);
            if (node.data[i].trim() && !node.parentElement.closest("th"))
                found.push([range.getBoundingClientRect().left, node.data[i]]);
        }
    }
    return found.sort((a, b) => a[0] - b[0]).map(([, char]) => char).join("");
}"""
OVERFLOWING = """root => [root, ...root.querySelectorAll("div")]
    .filter(box => box.scrollWidth > box.clientWidth + 1).map(box => box.innerText.slice(0, 40))"""


@pytest.fixture(scope="module")
def notebook():
    new = nbformat.v4
    outputs = (new.new_output("display_data", {"text/html": v.source}) for v in VIEWS.values())
    with start_lab() as lab:
        lab.save("chips.ipynb", [new.new_code_cell(outputs=[output]) for output in outputs])
        notebook = lab.open("chips.ipynb", size=(1024, 768))
        notebook.page.context.grant_permissions(["clipboard-read"])
        assert not notebook.page.evaluate(
            "jupyterapp.shell.currentWidget.model.cells.get(0).trusted"
        )
        yield notebook


@pytest.fixture
def output(notebook):
    return lambda name: notebook.cell(list(VIEWS).index(name)).locator(".jp-RenderedHTML")


@pytest.mark.parametrize("name", DRAWN)
def test_characters_stand_where_a_reader_expects_them(output, name):
    assert output(name).evaluate(LEFT_TO_RIGHT) == DRAWN[name][1]


def test_the_explorers_draw_arabic_from_the_right(output):
    words = output("split arabic").get_by_role("row").filter(has_text="words").get_by_role("cell")
    assert words.last.evaluate(LEFT_TO_RIGHT) == "!انهنم"
    pieces = output("cut arabic").locator("div:has-text('The pieces, each') + div").first
    assert pieces.evaluate(LEFT_TO_RIGHT).replace("2", "").replace("4", "") == "!انه␣نم"


def test_a_lattice_starts_at_the_right_with_each_piece_under_its_letters(output):
    first, rest, last = (
        output("lattice").get_by_text(label).locator("..").bounding_box() for label in "xyz"
    )
    assert rest["x"] + rest["width"] < first["x"]
    assert last["x"] == rest["x"] and last["width"] == first["width"]


@pytest.mark.parametrize("name", COPIED)
def test_the_mouse_copies_the_borders_between_tokens(notebook, output, name):
    page, part = notebook.page, output(name)
    part.click(position={"x": 700, "y": 5})  # ends the last selection, and waits for scrolling
    box = part.bounding_box()
    start, end = box["x"] + 1, box["x"] + box["width"] - 2
    if name == "hebrew":
        row = part.locator("[dir=rtl]").first.bounding_box()
        start, end = row["x"] + row["width"] - 2, row["x"] + 2
    page.mouse.move(start, box["y"] + 10)
    page.mouse.down()
    page.mouse.move(end, box["y"] + box["height"] - 8, steps=3)
    page.mouse.up()
    page.keyboard.press("ControlOrMeta+c")
    assert page.evaluate("navigator.clipboard.readText()").strip() == COPIED[name][1]


@pytest.mark.parametrize("name", WIDE)
def test_a_long_token_wraps(output, name):
    assert output(name).evaluate(OVERFLOWING) == []
