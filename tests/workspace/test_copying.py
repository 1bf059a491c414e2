"""Filling a folder. The files here are only bytes; test_upgrading.py has real notebooks."""

import hashlib
import json

import pytest

from tokcourse.workspace.copying import copy_lessons
from tokcourse.workspace.telling import ADDED, IN_THE_WAY, KEPT, UPDATED, news

DATA = [f"data/toy/{number}.txt" for number in range(5)]


def outcomes(folder, source):
    report = copy_lessons(folder, source)
    assert not report.old_copies
    return report.outcomes


@pytest.fixture
def source(tmp_path):
    folder = tmp_path / "source"
    folder.mkdir()
    for name in "abc":
        (folder / f"{name}.ipynb").write_bytes(b"first edition")
    return folder


def test_an_upgrade_adds_and_updates_but_never_overwrites_an_edit(source, tmp_path):
    mine = tmp_path / "mine"
    assert outcomes(mine, source) == dict.fromkeys(["a.ipynb", "b.ipynb", "c.ipynb"], ADDED)
    for name in "ab":
        (mine / f"{name}.ipynb").write_bytes(b"my work")
    assert outcomes(mine, source) == {}
    for name in "bcd":
        (source / f"{name}.ipynb").write_bytes(b"second edition")
    assert outcomes(mine, source) == {"b.ipynb": KEPT, "c.ipynb": UPDATED, "d.ipynb": ADDED}
    contents = [(mine / f"{name}.ipynb").read_bytes() for name in "abcd"]
    assert contents == [b"my work", b"my work", b"second edition", b"second edition"]
    assert not (mine / "old_copies").exists()


@pytest.mark.parametrize("notes", [b"", b"[]", b'{"copied": 3}'])
def test_with_its_notes_damaged_a_differing_copy_counts_as_edited(source, tmp_path, notes):
    copy_lessons(tmp_path / "mine", source)
    (tmp_path / "mine/.tokcourse/lessons.json").write_bytes(notes)
    (source / "a.ipynb").write_bytes(b"second edition")
    assert outcomes(tmp_path / "mine", source) == {"a.ipynb": KEPT}


@pytest.fixture
def data(source):
    folder = source.with_name("data")
    (folder / "toy").mkdir(parents=True)
    for number in range(5):
        (folder / "toy" / f"{number}.txt").write_bytes(b"first edition")
    return folder


def test_data_and_pages_follow_the_same_rules(source, data, tmp_path):
    mine = tmp_path / "mine"
    for path in [source / "glossary.md", source / ".hidden.md", data / ".DS_Store"]:
        path.write_bytes(b"first edition")
    assert [*outcomes(mine, source).items()][3:] == [
        (name, ADDED) for name in ["glossary.md", *DATA]
    ]
    for name in ["glossary.md", "data/toy/0.txt"]:
        (mine / name).write_bytes(b"my work")
    for path in [source / "glossary.md", *(data / f"toy/{number}.txt" for number in (0, 1, 9))]:
        path.write_bytes(b"second edition")
    assert outcomes(mine, source) == {
        "glossary.md": IN_THE_WAY,
        "data/toy/0.txt": IN_THE_WAY,
        "data/toy/1.txt": UPDATED,
        "data/toy/9.txt": ADDED,
    }
    contents = [(mine / f"data/toy/{number}.txt").read_bytes() for number in range(3)]
    assert contents == [b"my work", b"second edition", b"first edition"]


def test_a_file_called_data_is_left_alone(source, data, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/data").write_bytes(b"my work")
    found = outcomes(tmp_path / "mine", source)
    assert [name for name in found if found[name] == IN_THE_WAY] == DATA
    assert (tmp_path / "mine/data").read_bytes() == b"my work"


def test_a_folder_from_before_data_was_copied_is_upgraded(source, data, tmp_path):
    mine = tmp_path / "mine"
    (mine / ".tokcourse").mkdir(parents=True)
    (mine / "a.ipynb").write_bytes(b"old")
    copied = {"a.ipynb": hashlib.sha256(b"old").hexdigest()}
    notes = {"format": "tokcourse-lessons", "version": 1, "copied": copied}
    (mine / ".tokcourse/lessons.json").write_text(json.dumps(notes), encoding="utf-8")
    added = ["b.ipynb", "c.ipynb", *DATA]
    assert outcomes(mine, source) == {"a.ipynb": UPDATED} | dict.fromkeys(added, ADDED)


def test_a_long_run_of_data_files_is_counted_and_not_listed(source, data, tmp_path):
    report = copy_lessons(tmp_path / "mine", source)
    assert list(news(report, tmp_path)) == ["Added: a.ipynb, b.ipynb, c.ipynb, 5 files in data/"]
