"""Bytes, splits and kept spaces, and how the corpus box is read."""

import re
from itertools import product

import pytest

import tokcourse as tc
from tests.support.merge_labs import offered, pick, shown, text_of
from tokcourse.explore.merge_lab import VIEWS
from tokcourse.explore.merge_lab.settings import SPLITS, Settings
from tokcourse.models.counting import TIE_BREAKS
from tokcourse.models.scores import SCORES
from tokcourse.text import corpora
from tokcourse.views.tokens import written

pytestmark = pytest.mark.filterwarnings("error")  # the lab says what it must in its own place

TEXTBOOK = {" new": 2, " renew": 2, "set": 1, " reset": 1}
TEXT = "It's  né, né's 茶_1 ##a\\b\n\n1234 aaaa ספר, it's"


def learned(lab):
    lab.view.stepper.slider.value = lab.view.stepper.slider.max
    return " ".join(written(left + right) for left, right in lab.tokenizer.merges)


@pytest.mark.parametrize("symbols", ["characters", "bytes"])
def test_the_textbooks_example(symbols):
    lab = tc.explore.merges(TEXTBOOK, num_merges=8, symbols=symbols)
    assert learned(lab) == "ne new ␣r ␣re ␣new ␣renew se set"


@pytest.mark.parametrize("word", ["␣{}", '" {}"'])
def test_typing_a_space_in_front_keeps_it_until_another_mark_is_chosen(word):
    lab = tc.explore.merges(num_merges=8)
    lab.corpus.value = f"{word} 2\n{word} 2\nset 1\n{word} 1".format("new", "renew", "reset")
    assert learned(lab) == "ne new ␣r ␣re ␣new ␣renew se set"
    lab.settings.marks.label = "none"
    lab.corpus.value += "\n"
    assert "␣" not in learned(lab) and "spaces are dropped" in text_of(lab.box.reading)


def test_counts_with_no_spaces_are_given_them():
    lab = tc.explore.merges(word="␣low")
    lab.settings.marks.label = "␣ in front"
    assert "given a space" in text_of(lab.box.reading) and "5 | ␣ l o w" in shown(lab)
    assert "Your word, so far\n␣ l o w" in shown(lab)


def test_the_new_settings_are_folded_away_unless_they_are_used():
    assert "Symbols" not in repr(tc.explore.merges().snapshot())
    assert "Symbols: bytes" in repr(tc.explore.merges(symbols="bytes").snapshot())


def test_every_choice_of_every_menu_can_be_come_back_to():
    lab = tc.explore.merges()
    for menu in [*lab.settings.usual, *lab.settings.more, lab.box.read_as]:
        for index in reversed(range(len(menu.options))):
            menu.index = index
            assert menu.label == menu.options[index][0]


def test_bytes_join_into_a_character():
    lab = tc.explore.merges({"茶": 3}, symbols="bytes", word="茶x", step=0)
    assert "Every byte is a token" in shown(lab) and "256 to start with" in shown(lab)
    lab.view.stepper.forward.click()
    assert "‹E8› ‹8C› → ‹E8›‹8C›\n" in shown(lab)
    lab.view.stepper.forward.click()
    assert "→ 茶 That completes a character." in shown(lab) and "so far\n茶 x" in shown(lab)


def test_choosing_bytes_reaches_every_tab_and_both_runs():
    lab = tc.explore.merges("né né nés", word="néz")
    lab.settings.symbols.value = "bytes"
    assert [label for label, _ in lab.settings.marks.options] == ["␣ in front", "none"]
    for view in VIEWS:
        lab.tabs.value = view
        assert "‹C3›" in shown(lab) and "UNK" not in shown(lab)
    lab.tabs.value = "side_by_side"
    assert lab.view.run_b().settings == Settings(None, "greatest", "frequency", "bytes", None, True)
    lab.settings.symbols.value = "characters"
    assert len(lab.settings.marks.options) == 5 and "‹C3›" not in shown(lab)


def test_bytes_and_characters_part_at_the_first_letter_of_two_bytes():
    lab = tc.explore.merges(
        {"ab": 3, "éa": 2}, view="side_by_side", end_of_word=None, against={"symbols": "bytes"}
    )
    assert "part at merge 2" in shown(lab) and "B takes ‹C3› ‹A9›" in shown(lab)


@pytest.mark.parametrize(
    ("split", "keep_spaces", "pieces"),
    [
        ("whitespace", False, "It's|a|well-known|3.5%!"),
        ("whitespace", True, "It's| a| well-known| | 3.5%!"),
        ("words", False, "It's|a|well-known|3.5|%|!"),
        ("words", True, "It's| a| well-known| | 3.5|%|!"),
        ("gpt2", None, "It|'s| a| well|-|known| | 3|.|5|%!"),
    ],
)
def test_splits(split, keep_spaces, pieces):
    lab = tc.explore.merges("It's a well-known  3.5%!", split=split, keep_spaces=keep_spaces)
    assert list(lab.view.run.counts) == pieces.split("|")


MARKS = [{"end_of_word": mark, "keep_spaces": False} for mark in ["_", "</w>", "##", None]]
MARKS += [{"keep_spaces": True}, *({"symbols": "bytes", "keep_spaces": k} for k in (False, True))]


@pytest.mark.parametrize("every", [28, pytest.param(1, marks=pytest.mark.rerun)])
@pytest.mark.parametrize("marks", MARKS, ids=str)
def test_the_tokenizer_and_the_line_of_python_agree_with_the_lab(marks, every, tmp_path):
    small = {"word": " né's 12 aaa!", "num_merges": 8}
    labs = [tc.explore.merges(corpus, **marks, **small) for corpus in (TEXT, TEXTBOOK)]
    mixtures = list(enumerate(product(SPLITS, SCORES, TIE_BREAKS)))
    for i, (split, score, tie_break) in mixtures[MARKS.index(marks) % every :: every]:
        lab = labs[i % 4 == 0]
        menus = lab.settings
        menus.split.value, menus.score.value, menus.ties.value = split, score, tie_break
        lab.view.stepper.slider.value = i % 9
        tc.save(lab.tokenizer, tmp_path / "tok.json")
        tok, names = tc.load(tmp_path / "tok.json"), {"tc": tc}
        exec(lab.python(), names)
        assert len(tok.merges) == lab.view.stepper.at
        assert (names["tok"].merges, names["tok"].vocab.tokens) == (tok.merges, tok.vocab.tokens)
        assert names["tok"].encode(TEXT) == tok.encode(TEXT)
        cut = " ".join(written(tok.vocab[n]) for n in tok.encode(lab.word.value))
        assert re.search(r"Your word, so far\n(.*?)( by longest match)?\n", shown(lab))[1] == cut


def test_in_a_game_the_tokenizer_and_the_python_have_the_learners_own_merges():
    lab, names = tc.explore.merges(view="your_turn"), {}
    pick(lab, "s + t")
    exec(lab.python(), names)
    assert lab.tokenizer.merges == names["merges"] == [("s", "t")]
    assert lab.tokenizer.tokenize("lost") == ["l", "o", "st", "_"]


def test_the_reader_chooses_how_the_box_is_read():
    lab = tc.explore.merges("Apollo 11\nApollo 13", keep_spaces=True)
    assert "24 words, 1 distinct" in text_of(lab.box.reading)
    lab.box.read_as.label = "running text"
    assert "running text: 5 words" in text_of(lab.box.reading)
    names = {"tc": tc}
    exec(lab.python(), names)
    assert names["tok"].vocab.tokens == lab.tokenizer.vocab.tokens
    lab.corpus.value = "low 5\nnew\nold\ntea"
    lab.box.read_as.label = "word counts"
    assert "Line 2" in text_of(lab.message) and lab.box.buttons.children


@pytest.mark.parametrize("language", ["Japanese", "Chinese"])
def test_a_script_without_spaces_is_split_at_punctuation(language):
    text = "".join(corpora.passages()[language].split()) * 2
    lab = tc.explore.merges(text, step=5)
    assert "split at punctuation" in text_of(lab.box.reading) and "…" in shown(lab)
    assert max(map(len, lab.tokenizer.pipeline.pieces(text))) < 50
    lab.settings.split.value = "whitespace"
    assert "choose another split" in text_of(lab.message)


def test_a_right_to_left_pair_is_labelled_from_the_right():
    lab = tc.explore.merges({"ספר": 5}, view="your_turn")
    assert "\u2067\u2067ר\u2069 + \u2067_\u2069\u2069" in [b.description for b in offered(lab)]


def test_in_a_large_corpus_a_long_word_is_shown_only_around_the_new_token():
    lab = tc.explore.merges({"abcdefghijklmxynopq": 1, "xy": 9} | dict.fromkeys("ABCDEF", 1))
    assert "9 | xy _\n1 | l m xy n o\n" in shown(lab) and "shown in part" in shown(lab)
    lab.view.stepper.forward.click()
    assert "It changed 1 of 8 words." in shown(lab) and "shown in part" not in shown(lab)
