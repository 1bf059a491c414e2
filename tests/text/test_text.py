import unicodedata

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

import tokcourse as tc
from tokcourse.text import corpora
from tokcourse.text.patterns import PATTERNS, compile_pattern, matcher
from tokcourse.text.pipeline import Pipeline
from tokcourse.text.splitting import split_pattern
from tokcourse.text.standardizing import USUAL_STEPS, apply_steps
from tokcourse.text.word_counts import looks_like_word_counts, parse_word_counts, skipped_lines

ALL_OFF = dict.fromkeys(USUAL_STEPS, False)


@pytest.mark.parametrize(
    "text",
    [
        "Dusk fell; I gazed at the São Paulo skyline. Isn’t urban life vibrant?",
        "dusk fell,  i gazed at the Sa\u0303o Paulo skyline - isn't urban life vibrant",
    ],
)
def test_two_spellings_converge(text):
    assert (
        tc.standardize(text) == "dusk fell i gazed at the sao paulo skyline isnt urban life vibrant"
    )


@pytest.mark.parametrize(
    "word", ["こんにちは", "バス", "パス", "किताब", "바다", "йод", "ελλάς", "தமிழ்"]
)
def test_standardize_keeps_other_scripts_whole(word):
    assert tc.standardize(word) == word
    assert tc.standardize(unicodedata.normalize("NFD", word)) == word


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        ("nfkc", " fiÉ,  ß"),
        ("lowercase", " ﬁé,  ß"),
        ("casefold", " fié,  ss"),
        ("strip_punctuation", " ﬁÉ  ß"),
        ("strip_accents", " ﬁE,  ß"),
        ("collapse_spaces", "ﬁÉ, ß"),
    ],
)
def test_each_step_has_its_own_switch(step, expected):
    assert tc.standardize(" ﬁÉ,  ß", **{**ALL_OFF, step: True}) == expected


def test_lowering_dotted_i_adds_a_code_point():
    assert tc.standardize("İZMİR ILIK", **{**ALL_OFF, "lowercase": True}) == "i̇zmi̇r ilik"
    assert tc.standardize("İZMİR ILIK") == "izmir ilik"


@given(st.text())
def test_the_usual_steps_are_the_default_switches(text):
    assert tc.standardize(text) == apply_steps(text, USUAL_STEPS)


def test_types_and_tokens():
    words = tc.split_words("A good horse is a horse that you love")
    assert (len(words), len(set(words)), len({word.lower() for word in words})) == (9, 8, 7)


def test_vowel_signs_stay_in_a_word_but_not_under_gpt2():
    assert tc.split_words("किताब") == ["किताब"]
    assert split_pattern("किताब", "gpt2") == list("किताब")


@pytest.mark.parametrize("mark", "\u00ad\u2060\u200e\u200f\ufeff")
def test_an_invisible_mark_does_not_cut_a_word(mark):
    words = [f"water{mark}proof", f"well-{mark}known", f"well{mark}-known"]
    assert tc.split_words(" ".join(words)) == words
    assert tc.split_words("water\u200bproof") == ["water", "\u200b", "proof"]
    assert split_pattern(words[0], "words") == [
        "water",
        mark,
        "proof",
    ]  # as saved tokenizers have it


@pytest.mark.parametrize("name", ["words", "whole_words", "graphemes"])
@given(text=st.text("🇫🇷🇫🇷a \u0301\u200d\u0600\u0d4e👩"))
def test_the_quick_way_through_flags_cuts_in_the_same_places(name, text):
    assert matcher(name).pattern != PATTERNS[name]
    assert split_pattern(text, name) == compile_pattern(name).findall(text)


def test_a_long_row_of_flags():
    assert tc.split_characters("🇫🇷" * 20_000) == tc.split_words("🇫🇷" * 20_000) == ["🇫🇷"] * 20_000


def test_emoji_clusters():
    clusters = ["👩🏽\u200d🍳", "🇳🇴", "🇰🇪"]
    assert tc.split_characters("".join(clusters)) == clusters
    assert tc.split_words("".join(clusters)) == clusters


@pytest.mark.parametrize(
    "pieces",
    [
        ["isn", "'t"],
        ["isn", "’", "t"],
        ["ISN", "'", "T"],
        ["Ankara", "'d", "a"],
        ["नमस", "्", "त", "े"],
        ["'", "Sure", "'", " WE", "'", "LL", " we", "'ll", " we", "’", "ll"],
        ["  ", " tea", "  \n\n", "\t", "pot", " "],
    ],
)
def test_gpt2_pattern(pieces):
    assert split_pattern("".join(pieces), "gpt2") == pieces


@pytest.mark.parametrize("name", ["cl100k", "o200k"])
def test_patterns_are_the_published_ones(name, monkeypatch):
    from tiktoken_ext import openai_public

    monkeypatch.setattr(openai_public, "load_tiktoken_bpe", lambda *args, **kwargs: {})
    assert PATTERNS[name] == getattr(openai_public, f"{name}_base")()["pat_str"]


@pytest.mark.parametrize("pattern", [*PATTERNS, r"\d+", r"(a)(b)?", r"x*", r"(?=a)"])
@given(text=st.text() | st.text(" \n\r\t'ab1/A\u0301"))
def test_splitting_loses_nothing(pattern, text):
    pieces = split_pattern(text, pattern)
    assert "".join(pieces) == text
    assert all(pieces)


def test_sentences():
    text = 'Mr. J. Watt left at 5 p.m. on Jan. 3. "Did he?" she asked. (He did.) Yes\n\nno more'
    assert tc.split_sentences(text) == [
        "Mr. J. Watt left at 5 p.m. on Jan. 3.",
        '"Did he?" she asked.',
        "(He did.)",
        "Yes",
        "no more",
    ]
    assert tc.split_sentences(" \n") == []


@pytest.mark.parametrize(
    "sentences",
    [
        ["Wait . . . it moved."],
        ["Wait . . .it moved."],
        ["Wait . . .", "It moved. . . .", "Really ? !", "Yes."],
        ['"Wait . . ."', "( It moved. )", "Yes."],
        [". . . And it moved."],
        ["Oranges hold vitamin C. Eat one."],  # a limit, which lesson 02 shows
    ],
)
def test_no_sentence_is_only_punctuation(sentences):
    assert tc.split_sentences(" ".join(sentences)) == sentences


@given(st.text('aA1. \n"?'))
def test_sentences_keep_every_word(text):
    assert " ".join(tc.split_sentences(text)).split() == text.split()


def test_drift_since_1900():
    def words(texts):
        return regex.findall("[a-z]+", " ".join(texts).lower())

    known, recent = set(words(corpora.speeches(last_year=1899))), words(corpora.speeches(2000))
    assert len(known) == 15_865
    assert round(100 * sum(word not in known for word in recent) / len(recent), 1) == 8.5


def test_a_corpus_may_be_text_documents_or_counts():
    corpora_ = ["b a b", ["b a", "b"], iter(["b", "a b"]), {"b": 2, "a": 1, "never": 0}]
    for corpus in corpora_:
        assert list(Pipeline().count(corpus).items()) == [("b", 2), ("a", 1)]


def test_the_passage_covers_many_languages_and_scripts():
    passages = corpora.passages()
    commonest = {
        max(starts, key=starts.count)
        for text in passages.values()
        if (starts := [unicodedata.name(char).split()[0] for char in text if char.isalpha()])
    }
    assert len(passages) >= 14
    assert len(commonest) >= 8


@pytest.mark.parametrize(
    "text",
    [
        "low 5\nnew 2",
        "low\t5\r\n\r\nnew\t2\r\n",
        "word,count\nlow,5\nnew, 2\n,\n",
        "\ufeffWort;Anzahl\nlow;5;\nnew;2;",
        "  low: 3\nnew : 2\nlow:2",
        '"word","count"\n"low","5"\n"new","2"',
    ],
)
def test_word_counts_as_people_write_them(text):
    assert looks_like_word_counts(text)
    assert list(parse_word_counts(text).items()) == [("low", 5), ("new", 2)]


@pytest.mark.parametrize("line", ["new", "new -2", "new 2.5", "new 1,0000", "a new 2", "new,1,000"])
def test_an_unreadable_line_is_named(line):
    with pytest.raises(ValueError, match="Line 3"):
        parse_word_counts(f"low 5\n\n{line}\nwider 3")


@pytest.mark.parametrize("text", ["low;5\nnew;1 200", "low,5\nnew,about 5"])
def test_a_stray_space_does_not_move_the_border_between_columns(text):
    with pytest.raises(ValueError, match="Line 2"):
        parse_word_counts(text, header=False)
    assert parse_word_counts("1,000 5\na;b 2") == {"1,000": 5, "a;b": 2}


def test_running_text_is_not_taken_for_counts():
    assert not looks_like_word_counts("It was the year 1790\nand all was well")
    assert not looks_like_word_counts("")
    assert skipped_lines("word count\nlow 5") == ["word count"]
    assert skipped_lines("low 5\nnew 2") == []
