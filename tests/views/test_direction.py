"""Which way tokens are judged to read. tests/browser/test_chips.py checks where they are drawn."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tokcourse as tc
from tokcourse import views as show
from tokcourse.models.byte_bpe import spell_out
from tokcourse.models.vocabulary import UNK
from tokcourse.views.direction import direction_of
from tokcourse.views.tokens import chip, visible

TRACE = list(tc.BPE.trace({"ספר": 5}, 3))
VIEWS = {
    "chip": lambda **options: chip("ר_", **options),
    "chips": lambda **options: show.chips(["ר", "_"], **options),
    "encoding": lambda **options: show.encoding(tc.WordTokenizer.train("a"), "ספר טוב", **options),
    "compare": lambda **options: show.compare({"one": ["ר", "_"]}, **options),
    "corpus": lambda **options: show.corpus(TRACE[0].after, **options),
    "merges": lambda **options: show.merges(TRACE, **options),
    "lattice": lambda **options: show.lattice("ספר", {(0, 2): 1}, **options),
}


@pytest.mark.parametrize(
    ("tokens", "expected"),
    [
        (["ר", "_"], "rtl"),
        (["##", "ين", "!"], "rtl"),
        (spell_out(" של"), "rtl"),
        (["1948", " ר"], "rtl"),
        ([UNK, "[UNK]", "ר"], "rtl"),
        (["GPT", " הוא", " מודל"], "rtl"),
        (["שלום", " means", " peace"], "ltr"),
        (["ר", "</w>"], "rtl"),
        (["a", "ר"], "ltr"),
        (["猫", "ไทย"], "ltr"),
        (["_", "12", b"\xd7", "\ud83d", "\u0378"], "neither"),
        ([], "neither"),
    ],
)
def test_a_row_is_judged_by_the_letters_of_its_joined_text(tokens, expected):
    assert direction_of(tokens, default="neither") == expected


@pytest.mark.parametrize("view", VIEWS.values(), ids=VIEWS)
def test_a_caller_can_choose_the_direction_and_plain_text_does_not_change(view):
    assert 'dir="rtl"' in view().source
    assert view(direction="ltr").source != view().source == view(direction="rtl").source
    assert repr(view(direction="ltr")) == repr(view())
    with pytest.raises(ValueError, match="'ltr'"):
        view(direction="left")


def test_a_row_without_letters_runs_as_its_neighbours_do():
    assert show.chips(["_"], direction="rtl").source in show.corpus({("ר",): 1, ("_",): 1}).source
    steps = list(tc.ByteBPE.trace("של אב גד", 1))
    assert steps[0].pair == (b" ", b"\xd7") and "&larr;" in show.merges(steps).source


def test_a_short_left_to_right_row_carries_no_extra_markup():
    source = show.chips(["low", "er_", b"\xc3", UNK], range(4)).source
    assert "dir=" not in source and "break" not in source


@given(st.lists(st.text("aר1 ,#\u064e", max_size=3) | st.binary(max_size=3) | st.just(UNK)))
def test_every_token_is_drawn_once_and_in_order(tokens):
    expected = "".join(f"{repr(visible(t)) or chr(0xA0)}:{i} " for i, t in enumerate(tokens))
    for direction in ["ltr", "rtl"]:
        assert repr(show.chips(tokens, range(len(tokens)), direction=direction)) == expected[:-1]


def test_typed_entities_are_not_mistaken_for_our_own():
    assert repr(show.chips(["&#32;", "&larr;", "←"])) == "&#32; &larr; ←"
