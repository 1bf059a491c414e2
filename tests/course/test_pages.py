"""The glossary and the comparison of algorithms, held to the lessons and the code."""

import re

import pytest

import tokcourse as tc
from tests.support.lessons import NOTEBOOKS, cells
from tokcourse import views
from tokcourse.files import LESSONS
from tokcourse.text import corpora

ROOT = LESSONS.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")), *sorted(LESSONS.glob("*.md"))]


def prose_of(number):
    return "\n".join(cell.source for cell in cells(number, "markdown"))


def test_each_term_is_defined_in_the_lesson_that_the_glossary_names():
    glossary = (LESSONS / "glossary.md").read_text(encoding="utf-8")
    entries = re.findall(r"^\| \*\*(.+?)\*\* \|.*\| \[(\d\d)\]\(\2_", glossary, re.M)
    assert len(entries) == glossary.count("\n| **")
    terms = [term for term, _ in entries]
    assert terms == sorted(terms, key=str.lower)
    in_bold = r"(?i)(\*\*|\\textbf\{)%ss?(\*\*|\})"
    assert [t for t, n in entries if not re.search(in_bold % re.escape(t), prose_of(n))] == []


def test_the_comparison_shows_what_the_tokenizers_give():
    page = (LESSONS / "algorithms.md").read_text(encoding="utf-8")
    speeches = corpora.speeches(1996, 1999)
    subwords = {
        "BPE": tc.BPE.train(speeches, 920),
        "WordPiece": tc.WordPiece.train(speeches, 870),
        "Byte-level BPE": tc.ByteBPE.train(speeches, 744),
        "Unigram": tc.Unigram.train(speeches, 1000),
    }
    assert all(abs(len(tok.vocab) - 1000) < 10 for tok in subwords.values())
    plain = {
        "Words": tc.WordTokenizer.train(speeches, 1000),
        "Characters": tc.CharTokenizer.train(speeches),
    }
    for name, tok in (plain | subwords).items():
        tokens = [f"`{token.replace(' ', '␣')}`" for token in tok.tokenize("the teachers' café")]
        assert f"| {name} | {' '.join(tokens)} |" in page


@pytest.mark.parametrize("number", NOTEBOOKS)
def test_each_lesson_links_to_the_glossary(number):
    assert "](glossary.md)" in prose_of(number)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_reference_has_every_public_name():
    page = (ROOT / "docs/learning/reference.md").read_text(encoding="utf-8")
    texts = [
        name
        for name, value in vars(corpora).items()
        if getattr(value, "__module__", "") == corpora.__name__ and not name.startswith("_")
    ]
    names = {"tc": tc.__all__, "show": views.__all__, "corpora": texts}
    assert texts
    assert [f"{a}.{b}" for a in names for b in names[a] if f"`{a}.{b}" not in page] == []
