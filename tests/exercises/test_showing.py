"""Each reply shows once, wherever its call stands, and whatever runs it."""

import re
import subprocess
import sys
from io import BytesIO, TextIOWrapper

from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

import tokcourse as tc

WAITING, SOLVED = 'tc.check("00-decode", ...)', 'tc.check("04-count-by-hand", [7, 8, 7])'
HINT, SOLUTION, PROJECT = 'tc.hint("00-decode")', 'tc.solution("00-decode")', "tc.check_project()"
SHOWN = {
    "import tokcourse as tc": [],
    WAITING: ["Waiting"],
    f"{WAITING}; {SOLVED}": ["Waiting", "Solved"],
    f"{SOLVED}; print('after')": ["Solved", "after"],
    f"assert {SOLVED}": ["Solved"],
    f"kept = {SOLVED}; assert kept, kept": ["Solved"],
    "kept": ["Solved"],
    f"{HINT}; {SOLUTION}; {PROJECT}": ["Hint", "def decode", "no file"],
    f"{PROJECT}; {HINT}": ["no file", "Hint"],
}


def replies(text):
    return re.findall("Waiting|Solved|after|Hint|def decode|no file", text)


def test_in_a_notebook(tmp_path):
    book = new_notebook(cells=[new_code_cell(cell) for cell in SHOWN])
    NotebookClient(book).execute(cwd=tmp_path)
    for cell in book.cells:
        for kind in ("text/plain", "text/html"):
            texts = [output.get("text") or output.data[kind] for output in cell.outputs]
            assert replies(" ".join(texts)) == SHOWN[cell.source]


def test_a_script_whose_output_is_not_unicode_still_gets_its_verdict(monkeypatch):
    monkeypatch.setattr(sys, "stdout", output := TextIOWrapper(BytesIO(), "cp1252"))
    assert tc.check("04-count-by-hand", [7, 8, 7])
    output.seek(0)
    assert replies(output.read()) == ["Solved"]


def shown_at(prompt, lines, folder):
    typed = "".join(f"{line}\nprint('=====')\n" for line in ["print('=====')", *lines])
    command = [sys.executable, "-X", "utf8", *prompt]
    done = subprocess.run(command, input=typed, cwd=folder, capture_output=True, encoding="utf-8")
    return [replies(part) for part in done.stdout.split("=====")[2:-1]]


def test_at_ipythons_prompt(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    prompt = ["-m", "IPython", "--simple-prompt", "--quick"]
    assert shown_at(prompt, SHOWN, tmp_path) == list(SHOWN.values())


def test_pythons_own_prompt_shows_a_reply_as_it_does_any_value(tmp_path):
    bare = {line: shown for line, shown in SHOWN.items() if not re.match("assert|kept", line)}
    assert shown_at(["-i"], bare, tmp_path) == list(bare.values())
