import inspect
import re
import sys
from urllib.parse import unquote

import nbformat
import pytest

import tokcourse as tc
from tests.support import hub_files
from tests.support.lessons import core_of
from tests.support.project_files import (
    NO_CACHE,
    PLAIN,
    REPLAYING,
    RIGHT,
    WRONG,
    edited,
    with_method,
)
from tokcourse import cli
from tokcourse.exercises import child, progress, project, record
from tokcourse.exercises.project import checking, mistakes, real, trying
from tokcourse.exercises.project.stages import STAGES
from tokcourse.files import LESSONS
from tokcourse.formats import hub

NOTEBOOK = nbformat.read(LESSONS / "project.ipynb", 4)


@pytest.fixture
def file(tmp_path, monkeypatch):
    """Writes the learner's file, in the folder that we are in."""
    monkeypatch.chdir(tmp_path)
    return lambda source: (tmp_path / "my_tokenizer.py").write_text(source, encoding="utf-8")


def finding(source, number):
    """A small stage without a process of its own, which is quicker."""
    file = trying.load(source)
    found = (trying._try_small(source, file, part) for part in STAGES[number - 1].small)
    return next(filter(None, found), None)


def only(quick, names):
    """These names, of which all but the quick ones are left to the reruns."""
    return [pytest.param(name, marks=() if name in quick else pytest.mark.rerun) for name in names]


@pytest.mark.rerun
@pytest.mark.parametrize("name", RIGHT)
def test_a_right_file_passes_all_that_needs_no_network(name):
    report = checking.check_source(RIGHT[name], [1, 2, 3, 4, 5, 7])
    assert report, report


@pytest.mark.rerun
@pytest.mark.hub
@pytest.mark.parametrize("name", RIGHT)
def test_a_right_file_passes_with_real_models(name):
    hub_files.require(real.GPT2_NAME)
    hub_files.require_language_model()
    report = checking.check_source(RIGHT[name], [6, 8])
    assert report and "it said “The capital of France is Paris.”" in repr(report)


@pytest.mark.parametrize("name", only(["float ids", "longest match", "rank 0", "least"], WRONG))
def test_a_wrong_file_fails_its_own_stage_first_and_is_told_why(name):
    source, stage, message, example = WRONG[name]
    earlier = range(1, stage) if stage < 5 else []  # training uses nothing that they do
    assert not any(finding(source, number) for number in earlier)
    found = finding(source, stage)
    assert found.status == "failed" and message in found.message
    assert example in "\n".join(found.example.values()) + "\n"


def test_each_named_mistake_has_a_wrong_file():
    kinds = [kind for kind in vars(mistakes).values() if inspect.getmodule(kind) is mistakes]
    assert {mistakes.LongestMatch, mistakes.running_out} < set(kinds)
    told = [message for _, _, message, _ in WRONG.values()]
    assert [k for k in kinds if not any(m in " ".join(k.__doc__.split()) for m in told)] == []


@pytest.mark.parametrize("name", ["longest match", "strict", "a special token obeyed", "least"])
def test_the_example_is_code_that_shows_the_fault(name):
    source, stage, _, _ = WRONG[name]
    rows = finding(source, stage).example
    *setup, last = rows["input"].splitlines()

    def result(source):
        names = {"mine": trying.load(source), "project": project}
        exec("\n".join(setup), names)
        try:
            return repr(eval(last, names))
        except UnicodeDecodeError as error:
            return f"UnicodeDecodeError: {error}"

    assert rows["expected"].startswith(result(PLAIN))
    assert rows.get("yours", rows.get("your error")).startswith(result(source))


@pytest.mark.rerun  # each case starts a process
@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("import tiktoken\n" + PLAIN, "imports `tiktoken`. But that is the part to write"),
        ("from tokcourse.models.bpe import apply_merges", "imports `tokcourse`. But that is"),
        ("import importlib; importlib.import_module('tokenizers')", "imports `tokenizers`"),
        (PLAIN + "    def encode(self, text):\n        import tokcourse", "the part to write"),
        ("", "no `class Tokenizer` yet"),
        ("class Tokenizer:\n    pass\ndef encode(self, text): ...", "no method `encode`"),
        ("class Tokenizer:\nx = 1", "expected an indented block"),
        (PLAIN + "tok = Tokenizer(project.vocab_for([]), [], '.', {})", "move it to the notebook"),
        (edited("bytes([value])", "bytes(value)"), "put the number in a list"),
        (PLAIN + "input()", "asks for input"),
        (PLAIN + "open('my_tokenizer.py', 'r+')", "in an empty folder"),
        (PLAIN + "import os; os._exit(0)", "ended Python"),
        (PLAIN + "while True: pass", "ran out of processor time"),
        (PLAIN + "import time; time.sleep(999)", "was waiting"),
    ],
    ids=lambda value: value[-24:],
)  # fmt: skip
def test_a_file_that_cannot_be_tried_is_told_why(source, said, file, tmp_path, monkeypatch):
    monkeypatch.setattr(checking, "SECONDS", 1)
    monkeypatch.setattr(child, "MOST_WAITING", 0.5)
    file(source)
    report = tc.check_project(up_to=1)
    assert not report and said.replace("`", "") in repr(report)
    assert [path.name for path in tmp_path.iterdir()] == ["my_tokenizer.py"]
    assert (tmp_path / "my_tokenizer.py").read_text(encoding="utf-8") == source
    assert sys.modules["tokcourse"] is tc


@pytest.mark.rerun
def test_a_tokenizer_with_no_cache_is_too_slow_for_the_book():
    found = checking.check_source(NO_CACHE, [7]).findings[7]
    assert found.status == "failed" and "is each merged only once?" in found.message


@pytest.mark.rerun
def test_a_slow_decode_is_not_blamed_on_the_cache():
    slow = "def decode(self, ids):\n    for i in ids:\n        self.all += self.tokens[i] * 9"
    found = checking.check_source(with_method(f"all = b''\n{slow}"), [7]).findings[7]
    assert "the time went in `decode`" in found.message and "merged" not in found.message


@pytest.mark.parametrize(
    ("source", "stage", "said"),
    [
        (edited("def train(", "def learn(") + "    def train(self): ...", 5, "indented under"),
        (edited("name.encode() for", "name for"), 4, "special token's name"),
        (edited('"|".join(regex.escape(name) for name in self.special)',
                'regex.escape("|".join(self.special))'), 4, "escape each name by itself"),
    ],
    ids=["train as a method", "a name left as text", "the bars escaped"],
)  # fmt: skip
def test_a_beginners_slip_is_named(source, stage, said):
    assert said in checking.check_source(source, [stage]).findings[stage].message


@pytest.mark.rerun
@pytest.mark.hub
def test_what_only_a_real_vocabulary_shows(monkeypatch):
    hub_files.require(real.GPT2_NAME)
    capped = edited("if pair in self.ranks", "if self.ranks.get(pair, 9999) < 9999")
    assert "tok.encode(' fox')" in repr(checking.check_source(capped, [6]))
    wrapped = edited("self.tokens[i] for i in ids", "self.tokens[i % 1000] for i in ids")
    assert "tok.decode([2068])" in repr(checking.check_source(wrapped, [6]))
    assert finding(REPLAYING, 2) is None
    monkeypatch.setitem(vars(real.for_gpt2()), "seconds", 1)
    assert "Trying each in turn" in checking.check_source(REPLAYING, [6]).findings[6].message


@pytest.mark.rerun
def test_a_missing_download_is_named_and_holds_up_no_other_stage(monkeypatch):
    monkeypatch.setattr(hub, "on_disk", lambda *arguments: None)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    real.for_gpt2.cache_clear()
    real.for_model.cache_clear()
    report = checking.check_source(PLAIN, [6, 7, 8])
    assert not report and report.passed == ["project-speed"]
    assert " -m tokcourse download`" in report.findings[6].message
    assert "`python -m tokcourse download --model`" in report.findings[8].message


@pytest.mark.rerun
def test_the_command_shows_the_first_failure_and_records_the_stages_passed(file, tmp_path, capsys):
    file(WRONG["a merge across pieces"][0])
    cli.main(["check", "my_tokenizer.py", "--up-to", "2"])
    with pytest.raises(SystemExit, match="1"):
        cli.main(["check", "my_tokenizer.py"])
    out = " ".join(capsys.readouterr().out.split())
    assert "✗ | 3. A pattern | failed" in out and "Stage 3. There is a merge across pieces" in out
    assert out.count("Stage ") == 1 and "· | 6. GPT-2's exact ids | not yet" in out
    assert {"project-bytes", "project-merging", "project-training"} <= set(
        record.sync(tmp_path).solved
    )
    assert re.search(r"The project \| \d of 8 .* stage 3", repr(progress()))


@pytest.mark.parametrize("encoding", only(["cp1252"], ["utf-8-sig", "utf-16", "cp1252"]))
def test_a_file_from_any_editor_is_read(encoding, tmp_path):
    path = tmp_path / "my tökenizer (1).py"
    path.write_text("# Zoë’s café\n" + PLAIN, encoding=encoding, newline="\r\n")
    assert tc.check_project(path, up_to=1)


@pytest.mark.parametrize(
    "name", ["my_tokenizer.py.py", "my_tokenizer.py.txt", "my_tokenizer", "My-Tokeniser.py"]
)
def test_a_file_with_nearly_the_right_name_is_named(name, tmp_path):
    (tmp_path / "my_tokenizer.ipynb").touch()
    assert "rename" not in repr(tc.check_project(tmp_path / "my_tokenizer.py"))
    (tmp_path / name).touch()
    assert f"{name}`" in tc.check_project(tmp_path / "my_tokenizer.py").findings[1].message


def test_what_a_file_prints_stays_text():
    source = edited("return " + 'b""', 'return print("<script>") or b"x"')
    assert "&lt;script&gt;" in checking.check_source(source, [1])._repr_html_()


def test_the_notebook_points_to_headings_in_the_lessons_cores():
    prose = "\n".join(cell.source for cell in NOTEBOOK.cells if cell.cell_type == "markdown")
    links = re.findall(r"\[([^]]+)\]\(((\d\d)_\w+\.ipynb)(?:#([^)]+))?\)", prose)
    assert sum(bool(anchor) for *_, anchor in links) >= 8
    for heading, name, number, anchor in links:
        assert (LESSONS / name).is_file()
        if anchor:
            assert unquote(anchor) == heading.replace(" ", "-")
            assert any(f"## {heading}" in cell.source.splitlines() for cell in core_of(number))
    titles = re.findall(r"^## Stage \d: (.*)", prose.lower().replace("## s", "## S"), re.M)
    assert titles == [stage.title.lower() for stage in STAGES]


@pytest.mark.rerun
@pytest.mark.hub
def test_with_a_right_file_the_notebook_ends_with_the_models_answer(file, capsys):
    hub_files.require(real.GPT2_NAME)
    hub_files.require_language_model()
    file(PLAIN)
    names = {"display": print}
    for cell in NOTEBOOK.cells:
        if cell.cell_type == "code" and not cell.source.startswith("tc.check_project"):
            exec(cell.source, names)
    assert names["gpt2"].encode("The quick brown fox.") == [464, 2068, 7586, 21831, 13]
    assert capsys.readouterr().out.endswith("The capital of France is Paris.<|im_end|>\n")


def test_the_notebook_reaches_the_learners_folder_and_leaves_their_file_alone(file, tmp_path):
    file(PLAIN)
    cli.main(["lab", "--copy-only", str(tmp_path)])
    (tmp_path / "project.ipynb").write_bytes(b'{"cells": []}')
    cli.main(["refresh", "project", "--blank"])
    assert (tmp_path / "project.ipynb").read_bytes() == (LESSONS / "project.ipynb").read_bytes()
    assert (tmp_path / "my_tokenizer.py").read_text(encoding="utf-8") == PLAIN
