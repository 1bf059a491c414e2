import pytest

from tokcourse.text.word_counts import parse_word_counts, skipped_lines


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
