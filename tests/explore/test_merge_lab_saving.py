"""What comes out of the merge lab: files, and what was typed."""

import csv
import shutil
import string
import subprocess
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from PIL import Image

import tokcourse as tc
from tests.support.merge_labs import pick, shown, text_of
from tokcourse.explore.merge_lab import VIEWS
from tokcourse.explore.merge_lab.settings import SPLITS
from tokcourse.views.tokens import written

AWKWARD = f"{string.punctuation} a_b #1 \\x =1+1 -- @a <b> $x$ né ספר 茶道 чай 🦦\n\n\t[x]"


@pytest.fixture
def awkward():
    return tc.explore.merges(AWKWARD, keep_spaces=True, read_as="text")


def tokens_of(lab):
    return [[written(t) for t in (a, b, a + b)] for a, b in lab.view.run.merges]


def svg_texts(lab, path):
    lab.save(path)
    return [text.text for text in ElementTree.parse(path).iterfind(".//{*}text")]


def test_a_csv_has_all_the_merges_and_no_formula(awkward, tmp_path):
    awkward.save(tmp_path / "merges.CSV")
    with (tmp_path / "merges.CSV").open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    assert header == ["merge", "left", "right", "token", "count", "corpus length"]
    assert [[cell.removeprefix("'") for cell in row[1:4]] for row in rows] == tokens_of(awkward)
    cells = [cell for row in rows for cell in row]
    assert "'=" in cells and not any(cell.startswith(tuple("=+-@")) for cell in cells)


def test_in_html_tokens_stay_text(awkward, tmp_path):
    awkward.save(tmp_path / "merges.html")
    rows = BeautifulSoup((tmp_path / "merges.html").read_bytes(), "html.parser")("tr")[1:]
    assert [[code.get_text() for code in row("code")] for row in rows] == tokens_of(awkward)


def test_latex_spells_out_its_special_characters(tmp_path):
    tc.explore.merges({" _#\\ס": 1}).save(tmp_path / "merges.tex")
    token = r"\token{\textvisiblespace{}\_\#\textbackslash{}\glyph{05E1}{ס}} & 1 & 1"
    assert token in (tmp_path / "merges.tex").read_text(encoding="utf-8")


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
@pytest.mark.parametrize("symbols", ["characters", pytest.param("bytes", marks=pytest.mark.rerun)])
def test_latex_compiles(awkward, symbols, tmp_path):
    awkward.settings.symbols.value = symbols
    awkward.save(tmp_path / "merges.tex")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "merges.tex"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    log = (tmp_path / "merges.log").read_text(encoding="latin-1")
    assert "Missing character" not in log and "Overfull" not in log


@pytest.mark.parametrize(
    ("view", "title"),
    [
        ("steps", "Merge 1 of 16:"),
        ("your_turn", "Merge 1: Which"),
        ("side_by_side", "The runs part"),
        ("family_tree", "newer_"),
        ("segmenter", "They differ"),
        ("all_merges", "16 merges"),
    ],
)
def test_a_picture_is_of_the_view_on_show(view, title, tmp_path):
    assert " ".join(svg_texts(tc.explore.merges(view=view), tmp_path / "a.svg")).startswith(title)


def test_a_picture_of_two_runs_says_how_they_differ(tmp_path):
    lab = tc.explore.merges(view="side_by_side", against={"score": "ratio"})
    texts = svg_texts(lab, tmp_path / "a.svg")
    assert texts.index("score='frequency'") < texts.index("er") < texts.index("score='ratio'")


def test_a_picture_follows_the_step_and_the_pick(tmp_path):
    lab = tc.explore.merges({"$<$": 2}, step=2)
    assert svg_texts(lab, tmp_path / "a.svg")[:5] == ["Merge 2 of 3:", "$<", "$", "→", "$<$"]
    lab.tabs.value = "your_turn"
    pick(lab, "$ + _")
    assert svg_texts(lab, tmp_path / "a.svg")[:3] == ["Right.", "$", "_"]
    assert " has count 2, tied with 2 others." in svg_texts(lab, tmp_path / "a.svg")


@pytest.mark.filterwarnings("error")  # matplotlib warns when it has to draw an empty box
def test_a_png_is_large_and_has_no_missing_glyph(tmp_path):
    tc.explore.merges({"茶ס\U00013000\U000f0000": 1}).save(tmp_path / "view.png")
    with Image.open(tmp_path / "view.png") as picture:
        assert picture.width >= 2399 and len(picture.getcolors(10**6)) > 100


@pytest.mark.parametrize(
    ("name", "error", "message"),
    [("a.pdf", ValueError, "'.svg'"), ("no/a.csv", FileNotFoundError, "Create it first")],
)
def test_a_bad_name_is_explained(name, error, message, tmp_path):
    with pytest.raises(error, match=message):
        tc.explore.merges().save(tmp_path / name)
    assert list(tmp_path.iterdir()) == []


def test_a_button_says_what_it_saved_and_where_the_earlier_file_went(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "merges.csv").write_text("mine", encoding="utf-8")
    lab = tc.explore.merges()
    lab.saving.buttons["CSV"].click()
    [kept] = (tmp_path / "old_copies").iterdir()
    assert kept.read_text(encoding="utf-8") == "mine"
    assert text_of(lab.saving.status).splitlines() == [
        f"Saved a table of the trainer's 16 merges as {tmp_path / 'merges.csv'}",
        f"The earlier merges.csv is kept as {kept}",
    ]
    lab.corpus.value = ""
    lab.saving.buttons["PNG"].click()
    assert "Nothing was saved. The box" in text_of(lab.saving.status)
    assert not (tmp_path / "merge_lab.png").exists()


@pytest.mark.parametrize(
    "name",
    ["a.svg", pytest.param("a.png", marks=pytest.mark.rerun), "a.csv", "a.tex", "a.html", "a.json"],
)
def test_saving_the_same_again_leaves_no_copy_and_anything_else_does(name, tmp_path, capsys):
    lab = tc.explore.merges({"ab": 1})
    lab.save(tmp_path / name)
    lab.save(tmp_path / name)
    assert not (tmp_path / "old_copies").exists()
    first, lab.corpus.value = (tmp_path / name).read_bytes(), "cd 1"
    lab.save(tmp_path / name)
    [kept] = (tmp_path / "old_copies").iterdir()
    assert kept.read_bytes() == first
    assert str(kept) in capsys.readouterr().out and str(kept) in text_of(lab.saving.status)


def test_after_a_paste_the_saved_tokenizer_has_all_the_merges(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lab = tc.explore.merges()
    lab.corpus.value = text = "the cat sat on the mat"
    lab.saving.buttons["JSON"].click()
    lab.save("own.json")
    whole = tc.BPE.train(text, 1000)
    assert f"with its {len(whole.merges)} merges in all" in text_of(lab.saving.status)
    for name in ["merge_lab_tokenizer.json", "own.json"]:
        assert tc.load(name).merges == whole.merges
        assert tc.load(name).encode("that cat") == whole.encode("that cat")
    assert lab.tokenizer.merges == whole.merges[:1]


def test_a_game_saves_the_learners_picks(tmp_path):
    lab = tc.explore.merges(view="your_turn")
    with pytest.raises(ValueError, match="no merge yet"):
        lab.save(tmp_path / "mine.json")
    pick(lab, "s + t")
    lab.save(tmp_path / "mine.json")
    assert tc.load(tmp_path / "mine.json").merges == [("s", "t")]
    assert "1 merge that you picked" in text_of(lab.saving.status)


@pytest.mark.parametrize(
    "split", [None, *(pytest.param(s, marks=pytest.mark.rerun) for s in SPLITS)]
)
def test_on_bytes_nothing_is_lost_even_with_no_word_marks(split, tmp_path):
    lab = tc.explore.merges({"ねこ": 5, "いぬ": 3}, symbols="bytes", split=split, step=0)
    lab.save(tmp_path / "bytes.json")
    for tok in [lab.tokenizer, tc.load(tmp_path / "bytes.json")]:
        for text in ["the cat sat", " ねこ,\n\n\tいぬ\u3000 "]:
            assert tok.decode(tok.encode(text)) == text


def on_offer(lab):
    return lab.drafts.button.layout.display != "none"


def test_what_was_typed_comes_back_with_one_click():
    first = tc.explore.merges()
    still = first.snapshot()
    first.corpus.value, first.word.value = "tea 3\nteapot 2", "teas"
    first.corpus.value = ""
    assert not on_offer(first) and not on_offer(tc.explore.merges(view="segmenter"))
    tc.explore.merges().word.value = "pots"  # this must not cost the corpus
    lab = tc.explore.merges()
    assert on_offer(lab) and lab.snapshot() == still
    lab.corpus.value = "a slip"
    lab.drafts.button.click()
    assert (lab.corpus.value, lab.word.value) == ("tea 3\nteapot 2", "pots")
    assert "t e → te" in shown(lab)


def bring_back(lab, start):
    [lab.drafts.menu.label] = [label for label in lab.drafts.menu.options if start in label]
    lab.drafts.button.click()
    return lab.corpus.value


def test_a_paste_outlives_reruns_and_keystrokes_which_leave_no_file_each():
    pasted = "Once upon a time there was a long corpus. " * 20
    tc.explore.merges(num_merges=2).corpus.value = pasted
    for digit in "123":
        lab = tc.explore.merges(num_merges=2)
        for _ in range(5):
            lab.corpus.value += digit
    assert len(list(lab.drafts.path.parent.rglob("*.json"))) == 4
    lab = tc.explore.merges(num_merges=2)
    assert "Drafts" not in lab.snapshot().source
    lab.drafts.button.click()
    assert lab.corpus.value.endswith("33333")
    assert bring_back(lab, "Once upon") == pasted


@pytest.mark.parametrize("changes", [["x"], ["", "x"], ["Another corpus, of about that length."]])
def test_a_paste_that_is_typed_or_pasted_over_is_offered_at_once(changes):
    lab = tc.explore.merges(num_merges=2)
    lab.corpus.value = pasted = "Once upon a time there was a corpus."
    for text in changes:
        lab.corpus.value = text
    assert on_offer(lab) and bring_back(lab, "Once upon") == pasted


def test_two_labs_that_open_alike_keep_each_others_text():
    a, b = tc.explore.merges(), tc.explore.merges()
    a.corpus.value, b.corpus.value = "tea 3", "pot 2"
    a.corpus.value += "0"
    assert bring_back(tc.explore.merges(), "pot") == "pot 2"


def test_nothing_is_written_until_something_is_typed(tmp_path, monkeypatch):
    monkeypatch.delenv("TOKCOURSE_HOME")
    monkeypatch.chdir(tmp_path)
    lab = tc.explore.merges(step=3)
    lab.settings.symbols.value = "bytes"
    for view in VIEWS:
        lab.tabs.value = view
        lab.snapshot()
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("damage", ["", "[1]", "5", '{"corpus": 5}', '["corpus"]'])
def test_a_damaged_record_is_passed_over(damage):
    lab = tc.explore.merges()
    lab.word.value = "tea"
    lab.drafts.path.write_text(damage, encoding="utf-8")
    assert not on_offer(tc.explore.merges())


def test_if_typing_cannot_be_kept_the_lab_says_so_and_goes_on(tmp_path):
    (tmp_path / ".tokcourse").touch()
    lab = tc.explore.merges()
    lab.word.value = "newer"
    assert "can't be kept" in text_of(lab.drafts.problem) and "so far\nn e w er _" in shown(lab)


def test_a_picture_of_one_page_of_merges_says_so(tmp_path):
    tc.explore.merges("abcdefghijklmnopqrstuvwxyz", view="all_merges").save(tmp_path / "a.svg")
    assert "Page 1 of 2" in (tmp_path / "a.svg").read_text(encoding="utf-8")
