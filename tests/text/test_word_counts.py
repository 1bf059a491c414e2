import pytest

from tokcourse.text.word_counts import looks_like_word_counts, parse_word_counts, skipped_lines


@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        ("sep=;\nlow;5\nnew;2", ["sep=;"]),
        ("sep=;\nWort;Anzahl\nlow;5\nnew;2", ["sep=;", "Wort;Anzahl"]),
        ("Corpus,\n,\nWord,Count\nlow,5\nnew,2", ["Corpus,", "Word,Count"]),
        ("Week 4\nword count\nlow 5\nnew 2", ["Week 4", "word count"]),
        ("low,5\nnew,2\nTotal,7", ["Total,7"]),
        ("low,5.0\nnew,2.00\nTotal,7.0", ["Total,7.0"]),
        ("TOTAL: 7\nlow: 5\nnew: 2", ["TOTAL: 7"]),
        ('"low","5"\n"new","2"\n"Grand Total","7"', ['"Grand Total","7"']),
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
        ("low,1,200\nnew,2,500\nold,7,100", "too many columns"),
        ("low,adj,5\nnew,adj,2", "too many columns"),
        ("low;1,200\nnew;2", "Line 1: the count"),
        ("word,count\nlow,n/a\nnew,2\nold,3", "Line 2"),
        ("New York,5\nnew,2\nold,4", "Line 1"),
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
        "1,чай,9\n2,сок,5\n,Итого,14",
    ],
)
def test_a_total_is_known_by_its_sum(text):
    assert parse_word_counts(text) == {"чай": 9, "сок": 5}
    assert skipped_lines(text) == text.splitlines()[-1:]


def test_words_may_be_numbers_or_start_with_a_space():
    assert parse_word_counts('" new" 2\nset 1\n1984 7') == {" new": 2, "set": 1, "1984": 7}
    assert parse_word_counts('" new",2\n"set",1') == {" new": 2, "set": 1}
