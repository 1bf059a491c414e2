import pytest

from tokcourse.arguments import Ambiguous
from tokcourse.text.word_counts import looks_like_word_counts, parse_word_counts, skipped_lines


@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        ("sep=;\nlow;5\nnew;2", ["sep=;"]),
        ("sep=;\nWort;Anzahl\nlow;5\nnew;2", ["sep=;", "Wort;Anzahl"]),
        ("Corpus,\n,\nWord,Count\nlow,5\nnew,2", ["Corpus,", "Word,Count"]),
        ("Week 4\nword count\nlow 5\nnew 2", ["Week 4", "word count"]),
    ],
)
def test_what_surrounds_the_words_is_skipped_and_named(text, skipped):
    assert list(parse_word_counts(text).items()) == [("low", 5), ("new", 2)]
    assert skipped_lines(text) == skipped


def test_total_is_a_word_unless_it_is_the_sum_of_several_others():
    assert parse_word_counts("low 5\nnew 2\ntotal 6") == {"low": 5, "new": 2, "total": 6}
    assert parse_word_counts("sums 5\nsum 5") == {"sums": 5, "sum": 5}
    assert parse_word_counts("low 5\nnew 2\nnewer 7") == {"low": 5, "new": 2, "newer": 7}


def test_a_slip_is_not_taken_for_a_header_with_titles_above_it():
    with pytest.raises(ValueError, match="Line 2"):
        parse_word_counts("low 5\nnew two\nwider 3")


def test_a_point_that_may_mark_thousands_is_refused():
    with pytest.raises(ValueError, match="Line 1"):
        parse_word_counts("low;5.000\nnew;2")


def test_the_header_is_the_line_that_names_the_columns():
    assert skipped_lines("Week 4\nword,count\nlow,5") == ["Week 4", "word,count"]
    assert skipped_lines("sep=;\nlow;5") == ["sep=;"]


@pytest.mark.parametrize(
    "text",
    [
        "count,word\n1200,low\n2,new",
        "   1200 low\n      2 new",
        "rank,word,count\n1,low,1200\n2,new,2",
        "word\tcount\trank\tshare\nlow\t1200\t1\t99.8%\nnew\t2\t2\t0.2%",
        ",word,count\n0,low,1200\n1,new,2",
        "1. low 1200\n2. new 2",
        "low 1200, new 2",
        "low 1,200, new 2",
        "low:1200 new=2",
        "low 1,200\nnew 2",
        "low|1,200\nnew|2",
        'low,"1,200"\nnew,2',
        "low;1\u00a0200\nnew;2,00",
        "word,count\nlow,1200\nword,count\nnew,2",
    ],
)
def test_the_shape_says_which_column_is_which(text):
    assert looks_like_word_counts(text)
    assert list(parse_word_counts(text).items()) == [("low", 1200), ("new", 2)]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("low 5\nnew 2\nword count\nold 3", "Line 3"),
        ("word,count\nlow,1.2E+03", "Line 2, .* whole number"),
        ("low,adj,5\nnew,adj,2", "second column"),
        ("low;1,200\nnew;2", "Line 1, .* whole number"),
        ("word,count\nlow,n/a\nnew,2\nold,3", "Line 2"),
        ("in the middle of,5\nlow,5\nnew,2", "Line 1"),
        ("low 5\nNew York 5\nnew 2\nold 4", "Line 2"),
        ("low 5\nwell, 2\nold 4", "Line 2, .* like 'low 5'"),
        ("low 5\n10:30 2\nold 4", "Line 2, .* like 'low 5'"),
    ],
)
def test_a_table_that_could_be_misread_is_refused(text, problem):
    assert looks_like_word_counts(text)
    with pytest.raises(ValueError, match=problem):
        parse_word_counts(text)


@pytest.mark.parametrize(
    "text",
    [
        "чай;9\nсок;5\nИтого;14",
        "чай\t9\nсок\t5\n合计\t14",
        "чай,9\nсок,5\nTotal général,14",
        "чай 9\nсок 5\nИтого 14",
        "чай,9.0\nсок,5.00\ntotal,14.0",
        '"чай","9"\n"сок","5"\n"Grand Total","14"',
        "1,чай,9\n2,сок,5\n,Итого,14",
    ],
)
def test_a_row_that_may_be_a_total_is_asked_about(text):
    with pytest.raises(Ambiguous, match=r"Line 3.*total=True.*total=False"):
        parse_word_counts(text)
    assert parse_word_counts(text, total=True) == {"чай": 9, "сок": 5}
    assert skipped_lines(text, total=True) == text.splitlines()[-1:]


def test_words_may_be_numbers_or_start_with_a_space():
    assert parse_word_counts('" new" 2\nset 1\n1984 7') == {" new": 2, "set": 1, "1984": 7}
    assert parse_word_counts('" new",2\n"set",1') == {" new": 2, "set": 1}


def readings_of(text, **chosen):
    """Every result that someone can reach by pressing the buttons."""
    try:
        return [parse_word_counts(text, **chosen)]
    except Ambiguous as doubt:
        return [r for more in doubt.readings.values() for r in readings_of(text, **chosen, **more)]


LOW = {"low": 5, "new": 2}


@pytest.mark.parametrize(
    ("text", "results"),
    [
        ("count\tword\tlength\n5\tlow\t3\n2\tlower\t5", [{"low": 5, "lower": 2}]),
        ("low\t5\nnew\t2\nnewer\t7", [LOW | {"newer": 7}]),
        ("low\t5\nNew York\t5\nnew\t2", [LOW | {"New York": 5}]),
        ("low,5\nNew York,5\nnew,2", [LOW | {"New York": 5}]),
        ('low 5\n"New York" 5\nnew 2', [LOW | {"New York": 5}]),
        ("Week 4\nlow 5\nnew 2", [LOW, LOW | {"Week": 4}]),
        ("Week 4\nlow 5\nnew 2\nAnn 1", [LOW | {"Ann": 1}, LOW | {"Ann": 1, "Week": 4}]),
        ("5 low\n2 new\n1 well,", [LOW | {"well,": 1}]),
        ('low,5\nnew,2\n"Route 66",1', [LOW | {"Route 66": 1}]),
        ("word\t2023\nlow\t5\nnew\t2", [LOW, LOW | {"word": 2023}]),
        ("TOTAL: 7\nlow: 5\nnew: 2", [LOW, LOW | {"TOTAL": 7}]),
        ("low,5\nnew,2\nTotal,90", [LOW, LOW | {"Total": 90}]),
        ("low,5,3\nnew,2,8", [LOW, {"low": 3, "new": 8}]),
        ("7\t你好\n9\t再见", [{"你好": 7, "再见": 9}, {"你好": 1, "再见": 1}]),
        ("1,go on\n2,go", [{"go on": 1, "go": 2}, {"go": 2, "on": 1}]),
    ],
)
def test_a_table_has_one_reading_or_offers_each(text, results):
    assert looks_like_word_counts(text)
    assert readings_of(text) == results


@pytest.mark.parametrize(
    "text",
    [
        "Chapter 1\nIt was a dark night, and the rain fell.",
        "Chapter 1\nHe left.",
        "Chapter 1\n今天天气很好，我们去公园吧。",
        "1\tThe cat sat on the mat.\n2\tThe dog ran far away.",
    ],
)
def test_sentences_with_numbers_near_them_are_running_text(text):
    assert not looks_like_word_counts(text)


def test_a_column_must_be_one_with_numbers():
    with pytest.raises(ValueError, match=r"column must be one of \[2, 3\]"):
        parse_word_counts("low,5,3\nnew,2,8", column=1)


@pytest.mark.parametrize("pasted", ["low\t5\nlowest\t2", "low,5\nlowest,2", "low;5\nlowest;2"])
def test_a_row_can_be_typed_under_a_pasted_table(pasted):
    assert parse_word_counts(f"{pasted}\nnew 3") == {"low": 5, "lowest": 2, "new": 3}
