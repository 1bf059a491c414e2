"""Copies of the lessons, as students hand them in."""

import csv
import io
import json
from zipfile import ZipFile

from tests.support.release import ANSWERS, LAST, RECORDS
from tokcourse.exercises import catalog
from tokcourse.exercises.feedback import solution_source

BY_HAND = "04-count-by-hand"
COUNT, MERGE, LEARN = WRITTEN = ["04-count-pairs", "04-merge-word", "04-learn"]
SET_UP = """from collections import Counter
from itertools import pairwise
import tokcourse as tc
Word, Pair, Corpus = tuple[str, ...], tuple[str, str], dict
"""


def code(source, *tags):
    return {"cell_type": "code", "source": source, "metadata": {"tags": [*tags]}, "outputs": []}


def lesson(number, released=False):
    path = catalog.notebook_of(number)
    if not released:
        return json.loads(path.read_bytes())
    with ZipFile(RECORDS / LAST / "folder.zip") as archive:
        return json.loads(archive.read(path.name))


def small_04():
    """Four exercises of lesson 04 in its manner, and nothing that takes time to run."""
    by_hand = f'counts_by_hand = ...\ntc.check("{BY_HAND}", counts_by_hand)'
    cells = [code(SET_UP), code(by_hand, "exercise")]
    for exercise in WRITTEN:
        ours, name = ANSWERS[LAST][exercise], catalog.find(exercise).solution.__name__
        starter = f'{ours.splitlines()[0]}\n    ...\ntc.check("{exercise}", {name})'
        cells += [code(starter, "exercise"), code(f'@tc.ours("{exercise}")\n{ours}', "ours")]
    return {"cells": cells}


def exercises_in(notebook):
    """Each exercise's cell, id, and the name of its answer."""
    tagged = (c for c in notebook["cells"] if "exercise" in c["metadata"].get("tags", []))
    return [(cell, *catalog.checks_in("".join(cell["source"])).popitem()) for cell in tagged]


def solved(notebook, answers=None, but=(), released=True):
    """With the solutions pasted in, `but` for some; `answers` has whole cells to put instead."""
    for cell, exercise, name in exercises_in(notebook):
        source = ANSWERS[LAST][exercise] if released else solution_source(catalog.find(exercise))
        source = source if source.startswith("def ") else f"{name} = {source}"
        if exercise not in but:
            pasted = f'{source}\n\ntc.check("{exercise}", {name})'
            cell["source"] = (answers or {}).get(exercise, pasted)
    return notebook


def zipped(files):
    with ZipFile(content := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name, as_bytes(data))
    return content.getvalue()


def as_bytes(content):
    content = json.dumps(content) if isinstance(content, dict) else content
    return content.encode() if isinstance(content, str) else content


def put(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))


def rows_of(table):
    with table.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
