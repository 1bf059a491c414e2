"""A drawing as a file, and a diagram as a notebook's output."""

import io
import subprocess
import sys
from base64 import b64decode
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from PIL import Image

from tests.support.diagrams import PHRASES, WIDEST, every_kind, texts
from tokcourse.views import drawing as d
from tokcourse.views.drawing import Diagram


def written(svg):
    return [text.text for text in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def test_every_diagram_is_one_small_image_with_real_text_and_alt_text():
    for diagram in every_kind():
        [image] = BeautifulSoup(diagram._repr_html_(), "html.parser")
        svg = b64decode(image["src"].removeprefix("data:image/svg+xml;base64,"))
        assert written(svg) == texts(diagram) and image["alt"] == diagram.alt
        assert len(svg) < 12_000 and diagram.drawing.width <= WIDEST


@pytest.mark.parametrize("phrase", PHRASES.values())
def test_text_stays_text(phrase):
    assert [text.strip() for text in written(d.image(d.text(phrase), "svg"))] == [phrase]
    page = BeautifulSoup(Diagram(d.text(phrase), phrase)._repr_html_(), "html.parser")
    assert [image["alt"] for image in page] == [phrase]


def test_what_xml_forbids_is_spelled_out():
    svg = d.image(d.text(" a  \x00\n\ud83d\uffff"), "svg")
    assert written(svg) == [" a  ‹U+0000›↵‹U+D83D›‹U+FFFF›"]


@pytest.mark.parametrize(
    ("words", "mono", "width"),
    [
        ("iM_…", True, 240),
        ("iM_", False, 168),
        ("e\u0301", False, 55),
        ("東京", True, 200),
        ("👩‍👩‍👧", True, 125),
        ("שלום", True, 249),
        ("", False, 0),
    ],
)
def test_a_width_follows_from_the_characters_alone(words, mono, width):
    assert d.text(words, 100, mono=mono).width == width


@pytest.mark.parametrize(
    ("tokens", "from_the_left"),
    [(["אב", "19", "48", "ג"], "ג 19 48 אב"), (["word", "א", "ב", "z"], "word ב א z")],
)
def test_a_number_or_a_phrase_keeps_its_own_order_in_a_row(tokens, from_the_left):
    labels = sorted((s.x, s.text.strip(" \u2066\u2067\u2069")) for s in d.chips(tokens).shapes)
    assert " ".join(label for _, label in labels if label) == from_the_left


@pytest.mark.parametrize("words", ["$x$ \\$ $", "WWW …", "茶 \U000f0000"])
def test_a_png_has_its_text_inside_its_margins(words):
    with Image.open(io.BytesIO(d.image(d.text(words), "png"))) as picture:
        left, _, right, _ = picture.convert("L").point(lambda grey: grey < 128).getbbox()
        margin = 16 * picture.width / (d.text(words).width + 32)
        assert margin - 2 <= left < picture.width / 3 and right <= picture.width - margin + 2


def test_a_diagram_is_drawn_without_the_heavy_libraries():
    program = """
import importlib, pkgutil, sys
from tokcourse.views import diagrams, pipeline
for module in pkgutil.iter_modules(diagrams.__path__):
    importlib.import_module(f"{diagrams.__name__}.{module.name}")
pipeline()._repr_html_()
print(sorted({"matplotlib", "numpy", "pandas", "PIL"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
