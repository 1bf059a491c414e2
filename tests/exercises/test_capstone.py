"""The capstone's core, on a learner's own text: it ends with a folder that others can use."""

import json
import random

import pytest
from transformers import AutoTokenizer

from tests.support.lessons import core_of
from tests.support.solved_run import exercise_of
from tokcourse.arguments import Ambiguous
from tokcourse.files import course_folder
from tokcourse.text import corpora
from tokcourse.text.reading import ReadingWarning

pytestmark = pytest.mark.rerun  # each test runs the whole core

PASSAGES = corpora.passages()
TEXTS = {
    "stories": "\n".join(PASSAGES[key] for key in ["Hindi", "Tamil", "Greek", "Russian", "German"]),
    "dna": "".join(random.Random(0).choices("ACGT", k=6000)),
}


def run_core(folder, name, choice="best_pattern, best_size"):
    path = folder / f"{name}.txt"
    path.write_text(TEXTS[name], encoding="utf-8")
    return run_with(choice, SOURCE=str(path))


def run_with(choice="best_pattern, best_size", **settings):
    """The names that the core sets. Of its slow opening cell, only the imports are run."""
    opening, *rest = [
        c.source for c in core_of("11") if c.cell_type == "code" and not exercise_of(c)
    ]
    program = "\n".join([opening.partition("\nfirst, ")[0], *rest])
    for old, new in [
        *((f"{name} = None", f"{name} = {value!r}") for name, value in settings.items()),
        ("size = best_pattern, best_size", f"size = {choice}"),
    ]:
        assert old in program
        program = program.replace(old, new)
    lesson = {}
    exec(program, lesson)
    return lesson


@pytest.mark.parametrize("name", TEXTS)
def test_the_core_alone_leaves_a_report_and_a_folder_that_transformers_opens(tmp_path, name):
    lesson = run_core(tmp_path, name)
    loaded = AutoTokenizer.from_pretrained(lesson["folder"])
    assert loaded.encode(TEXTS[name]) == lesson["tok"].encode(TEXTS[name])
    assert loaded.eos_token == lesson["END"]
    report = (lesson["folder"] / "report.html").read_text(encoding="utf-8")
    assert f"A tokenizer for {name}" in report and f"{name}.txt" in report
    assert "chosen instead" not in report and "speeches" not in report


def test_the_report_says_when_the_learner_overrode_the_evidence(tmp_path):
    lesson = run_core(tmp_path, "stories", '"gpt2", 300')
    assert "But gpt2 at 300 tokens was chosen instead." in repr(lesson["report"])
    assert "with 300 tokens, the gpt2 pattern" in repr(lesson["report"])


def test_a_rerun_adds_no_file_and_an_edited_one_is_kept(tmp_path, capsys):
    folder = run_core(tmp_path, "stories")["folder"]
    first = sorted(course_folder().rglob("*")), capsys.readouterr().out
    run_core(tmp_path, "stories")
    assert (sorted(course_folder().rglob("*")), capsys.readouterr().out) == first
    for name in ["report.html", "pattern.txt"]:
        (folder / name).write_text("my notes", encoding="utf-8")
    run_core(tmp_path, "stories")
    assert [path.read_bytes() for path in (folder / "old_copies").iterdir()] == [b"my notes"] * 2


LINES = [line for line in TEXTS["stories"].splitlines() if line]
REVIEWS = [line for line in PASSAGES["Japanese"].splitlines() if line]


@pytest.fixture
def uploaded(tmp_path, monkeypatch):
    """The upload button's folder, with a JSONL and a cp932 CSV whose fields have other names."""
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "my_text").mkdir()
    records = (json.dumps({"id": i, "lang": "xx", "text": line}) for i, line in enumerate(LINES))
    (folder / "stories.jsonl").write_text("\n".join(records), encoding="utf-8")
    rows = ["番号,本文,評価", *(f"{i},{line},良い" for i, line in enumerate(REVIEWS))]
    (folder / "reviews.csv").write_text("\n".join(rows), encoding="cp932")
    return folder


def test_files_that_name_their_text_differently_are_read_together(uploaded):
    lesson = run_with(FIELD=["text", "本文"], ENCODING="cp932")
    assert lesson["documents"] == REVIEWS + LINES
    assert "from reviews.csv, stories.jsonl," in repr(lesson["report"])


@pytest.mark.parametrize("source", [None, "my_text"])
def test_the_report_names_only_what_was_read(uploaded, source):
    with pytest.warns(ReadingWarning, match="reviews.csv"):
        lesson = run_with(SOURCE=source, FIELD=["text", "本文"], ENCODING="utf-8")
    assert lesson["documents"] == LINES
    report = repr(lesson["report"])
    assert "stories.jsonl" in report and "reviews" not in report and "本文" not in report


def test_a_table_with_two_readings_stops_until_the_header_is_set(tmp_path):
    rows = ["tea", *(word for line in LINES for word in line.split() if word.isalpha())] * 2
    (path := tmp_path / "words.csv").write_text(
        "\n".join(rows + TEXTS["dna"].split("AAA")), "utf-8"
    )
    with pytest.raises(Ambiguous, match="header=False"):
        run_with(SOURCE=str(path))
    assert run_with(SOURCE=str(path), HEADER=False)["documents"][: len(rows)] == rows
