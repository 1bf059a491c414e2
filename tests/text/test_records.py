import csv
import io
import json
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tokcourse as tc
from tokcourse.arguments import Ambiguous
from tokcourse.text.reading import ReadingWarning, read_file
from tokcourse.text.records import read_records

pytestmark = pytest.mark.filterwarnings("error::tokcourse.text.reading.ReadingWarning")
TEXTS = ["чай, сок; вода", 'Say "tea"\n\nagain', "a\tb\u2028c", "NA", "book " * 40_000]


@pytest.fixture
def read(tmp_path):
    def read(name, text, **options):
        (tmp_path / name).write_bytes(text.encode("utf-8"))
        return tc.read_documents(tmp_path / name, **options)

    return read


@pytest.mark.parametrize("escaped", [True, False])
def test_jsonl(escaped, read):
    records = [{"id": i, "text": text, "day": "2024-01-05T10:00Z"} for i, text in enumerate(TEXTS)]
    lines = "\r\n\r\n".join(json.dumps(record, ensure_ascii=escaped) for record in records)
    assert read("a.jsonl", "\ufeff" + lines) == read("a.txt", lines, field="text") == TEXTS
    assert read("a.json", json.dumps(records, indent=1), field="text") == TEXTS
    assert read("b.JSONL", r'"half \ud83d"') == ["half �"]


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_table_as_a_spreadsheet_saves_it(delimiter, encoding, tmp_path):
    with (tmp_path / "a.csv").open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows([("id", "text"), *enumerate(TEXTS)])
    assert tc.read_documents(tmp_path / "a.csv") == tc.read_documents(tmp_path) == TEXTS


@pytest.mark.parametrize(
    "table",
    [
        'text\n"Tea, please"\n"Milk, too"',
        "text\nTea, please\nMilk, too",
        ',text\n0,"Tea, please"\n1,"Milk, too"',
        "sep=;\nid;text;\n1;Tea, please;\n;;\n2;Milk, too;",
        'id, text\n1, "Tea, please"\n2, "Milk, too"',
        "id;text\n1;Tea, please\nid;text\n2;Milk, too",
        "text;score\nTea, please;\nMilk, too;4",
        "text\tscore\nTea, please\t1.2E+03\nMilk, too\t4",
    ],
)
def test_tables_of_other_shapes(table, read):
    assert (
        read("a.csv", table) == read("a.csv", table, field="text") == ["Tea, please", "Milk, too"]
    )


def test_a_quotation_mark_in_tsv_may_be_just_text(read):
    assert read("a.tsv", 'id\ttext\n1\t"Tea," I said\n2\tYes') == ['"Tea," I said', "Yes"]


@pytest.mark.parametrize(
    ("name", "text", "warning"),
    [
        ("a.csv", "Orders,\n\nid,text\n1,Tea.\n2,Milk.", "above line 3"),
        ("a.csv", "Orders\nid,text\n1,Tea.\n2,Milk.\nBy Ann", "(?s)title.*line 5.*By Ann"),
        ("a.csv", "1,Tea.\n2,Milk.", "no header"),
        ("a.csv", "Reviews\nid;text\n1;Tea.\n2;Milk.", "above line 2"),
        ("a.csv", "Orders, May\nNr;Was\n1;Tea.\n2;Milk.", "above line 2"),
        ("a.csv", "id,text\n1,Tea.\n2,\n3,Milk.", "1 of 3 records.*line 3"),
        ("a.jsonl", '{"a": "Tea."}\n{"a": null}\n{}\n{"a": "Milk."}', "2 of 4 records.*line 2"),
    ],
)
def test_what_was_passed_over_or_guessed_is_said(name, text, warning, read):
    with pytest.warns(ReadingWarning, match=warning):
        assert read(name, text) == ["Tea.", "Milk."]


@pytest.mark.parametrize(
    ("name", "text", "field", "problem"),
    [
        ("a.csv", "by,body\nAl,Tea for two", None, "field='by'.*field='body'.*header=False"),
        ("a.csv", "id,body\n1,Tea", "text", "no field 'text'.*'text', 'body'"),
        ("a.csv", "id,n\n1,2", None, "no field that holds text"),
        ("a.csv", "id,text\n", None, "no field that holds text"),
        ("a.csv", ",,\n", None, "only empty rows"),
        ("a.csv", 'id,text\n1,"A\nB"\n2,Tea, please', None, "a.csv, line 4, has 3 cells"),
        ("a.csv", "id,text\n1,Tea, please\n2,Milk, too", None, "a.csv, line 2, has 3 cells"),
        ("a.csv", 'id,text\n1,Tea\n2,"Milk\n3,Pot', None, "a.csv, line 3, has a quotation mark"),
        ("a.jsonl", '{"a": "Tea"}\n\n{"a": "Mi', None, "a.jsonl, line 3, is not a whole"),
        ("a.jsonl", '{"a": "Tea"}\n{"a": ["Milk"]}', "a", "a.jsonl, line 2: .*not text"),
        ("a.jsonl", '{"turns": [{"a": "Tea"}]}', None, "'turns' holds .*not text"),
        ("a.jsonl", '{"by": "Al", "turns": [{"a": "Tea"}]}', None, "turns"),
    ],
)
def test_a_problem_is_named(name, text, field, problem, read):
    with pytest.raises(ValueError, match=problem):
        read(name, text, field=field)


def test_a_folder_may_mix_records_and_plain_text(tmp_path):
    files = {"a.txt": "Pot", "b.csv": "by,body\nAl,Tea", "c.json": '{"body": "Milk"}'}
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    assert tc.read_documents(tmp_path, field="body") == ["Pot", "Tea", "Milk"]
    (tmp_path / "c.json").unlink()
    with pytest.warns(ReadingWarning, match="b.csv has several fields"):
        assert tc.read_documents(tmp_path) == ["Pot"]


def test_quotation_marks_do_not_join_the_rows_of_a_plain_tsv(read):
    texts = ['"An opening mark only', "plain line", 'ends with one"', "last one"]
    assert (
        read("a.tsv", "id\ttext\n" + "".join(f"{i}\t{t}\n" for i, t in enumerate(texts))) == texts
    )
    assert read("b.tsv", 'id\ttext\n1\t"two\nlines"\n2\tone line\n') == ["two\nlines", "one line"]


def test_what_is_nested_beside_a_text_is_no_rival_to_it(read):
    assert read("a.jsonl", '{"text": "Tea", "meta": {"from": "a long way off"}}') == ["Tea"]


@pytest.mark.parametrize(
    ("table", "texts"),
    [
        ("text,n\nTea,1\nMilk,unknown\nPot,3", ["Tea", "Milk", "Pot"]),
        ("text,n\nTea,none\na;b,4\nGood; 3,5", ["Tea", "a;b", "Good; 3"]),
        ("Notes\nTea\na;b\nGood; 3", ["Tea", "a;b", "Good; 3"]),
        ("text\na;b c\nd;1\ne;2", ["a;b c", "d;1", "e;2"]),
    ],
)
def test_a_table_that_fits_no_layout_or_two_loses_no_row(table, texts, read):
    with pytest.raises(Ambiguous, match="header=True"):
        read("a.csv", table)
    assert read("a.csv", table, header=True) == texts


def test_a_separator_inside_the_text_does_not_make_a_title_of_the_header(read):
    with pytest.raises(Ambiguous, match="field='by'.*field='text'"):
        read("a.csv", "by;text\nAl;Tea, please\nBo;Milk, 2")


def test_a_second_row_of_the_header_is_no_document(read):
    with pytest.raises(Ambiguous, match="further down"):
        read("a.csv", "About,Answer\nid,text\n1,Tea", field="Answer")


@pytest.mark.parametrize(
    "rows",
    [
        ["apple", "banana", "apple", "cherry", "apple"],
        ["今天天气很好", "我们去公园吧", "他不在家"],
        ["I love it", "The plot was dull and far too long."],
        ["Yes", "Tea, please", "Milk, too"],
        ["Tea, please", "Yes"],
    ],
)
def test_a_first_row_that_may_be_a_header_is_asked_about(rows, read):
    with pytest.raises(Ambiguous, match=r"line 1.*header=True.*header=False"):
        read("a.csv", "\n".join(rows))
    assert read("a.csv", "\n".join(rows), header=False) == rows
    assert read("a.csv", "\n".join(rows), header=True) == rows[1:]


def test_a_title_with_a_usual_name_is_asked_about(read):
    with pytest.raises(Ambiguous, match="field="):
        read("a.csv", "Review\nid,text\n1,Tea\n2,Milk")


def test_a_doubt_stops_a_folder_and_its_answer_spares_the_other_tables(tmp_path):
    (tmp_path / "a.csv").write_text("apple\npear")
    (tmp_path / "b.csv").write_text("id,text\n1,Tea")
    with pytest.raises(Ambiguous, match=r"a\.csv"):
        tc.read_documents(tmp_path)
    assert tc.read_documents(tmp_path, header=False) == ["apple", "pear", "Tea"]
    with pytest.raises(TypeError, match="True or False"):
        tc.read_documents(tmp_path, header=0)


@pytest.mark.parametrize("name", ["What did you think of the course?", "Nội dung đánh giá"])
@pytest.mark.parametrize("number", ["id", "STT", ""])
def test_words_above_numbers_are_a_header(name, number, read):
    assert read("a.csv", f"{number},{name}\n1,Good\n2,Long") == ["Good", "Long"]


@pytest.mark.parametrize("options", [{}, {"field": "text"}])
@pytest.mark.parametrize(
    "rows",
    [
        ["It rained.<|endoftext|>", "It stopped.<|endoftext|>"],
        ["a;b c", "d;1"],
        ["    return x + 1", "text", '"Hello"', "\tpass"],
    ],
)
def test_one_column_comes_back_as_it_was_written(rows, options, tmp_path):
    with (tmp_path / "a.csv").open("w", newline="") as file:
        csv.writer(file).writerows([row] for row in ["text", *rows])
    assert tc.read_documents(tmp_path / "a.csv", **options) == rows


@given(
    st.lists(st.text('a1 ",;|\né', min_size=1).filter(str.strip), min_size=1, max_size=5),
    st.sampled_from(",;\t|"),
    st.permutations(["n", "text"]) | st.just(["text"]),
)
def test_whatever_csv_writes_is_read_back(texts, delimiter, names):
    table = io.StringIO()
    delimiter = delimiter if names[1:] else ","
    writer = csv.DictWriter(table, names, delimiter=delimiter, extrasaction="ignore")
    writer.writeheader()
    writer.writerows({"n": n, "text": text} for n, text in enumerate(texts))
    assert read_file(table.getvalue().encode(), "a.csv", field="text").documents == texts


@pytest.mark.parametrize("mark", ",\t")
def test_indentation_is_kept(mark, read):
    assert read("a.csv", f"id{mark}text\n1{mark}    return x + 1") == ["    return x + 1"]


@pytest.mark.parametrize("mark", ",;\t|")
def test_only_a_header_can_show_that_spaces_are_not_text(mark, read):
    table = '1,    return x\n2, Tea\n3, "Milk, ""hot"""\n4,pass'.replace(",", mark)
    texts = ["    return x", " Tea", f'Milk{mark} "hot"', "pass"]
    assert read("a.csv", table, header=False) == texts
    assert read("a.csv", f"id{mark} text\n{table}") == [text.lstrip() for text in texts]


def test_a_cell_that_ends_in_another_separator(read):
    assert read("a.csv", '1,"Tea, please;"\n2,Milk', header=False) == ["Tea, please;", "Milk"]


@pytest.mark.parametrize("other", ["Yes", '"Tea," I said', '"open'])
def test_a_tsv_cell_is_quoted_or_not_whatever_the_other_rows_hold(other, read):
    assert read("a.tsv", f'id\ttext\n1\t"Hello"\n2\t{other}') == ["Hello", other]


def test_a_row_with_as_many_cells_as_the_header_is_read_as_pandas_reads_it(read):
    table = "id,text,label\n1,Hello, world\n2,good day,pos"
    assert read("a.csv", table, field="text") == ["Hello", "good day"]
    with pytest.raises(Ambiguous, match="field='text'.*field='label'"):
        read("a.csv", table)


@pytest.mark.parametrize("part", ["text\n{}\n", "id,text\n1,{}\n", '"id","text"\n1,{}'])
def test_two_tables_joined(part, read):
    joined = "".join("\ufeff" + part.format(text) for text in ["Tea", "Milk"])
    assert read("a.csv", joined) == ["Tea", "Milk"]


@pytest.mark.parametrize(
    "top", ["About,Answer", ",Answer", "# exported 2024-01-01, by Ann", "By,Ann\nOn,2024-01-01\n"]
)
def test_a_row_of_several_cells_above_the_header_is_asked_about(top, read):
    table = f"{top}\nid,text\n1,Tea\n2,Milk"
    with pytest.raises(Ambiguous, match=r"field=.*header=True"):
        read("a.csv", table)
    with pytest.warns(ReadingWarning, match="skipped what is above"):
        assert read("a.csv", table, field="text") == ["Tea", "Milk"]


def test_a_comment_above_a_table_that_has_no_numbers(read):
    table = "# exported 2024-01-01, by Ann\nauthor,text\nAnn,Tea"
    with pytest.raises(Ambiguous, match="several fields"):
        read("a.csv", table)
    with pytest.warns(ReadingWarning, match="above line 2"):
        assert read("a.csv", table, field="text") == ["Tea"]


def test_a_field_that_is_a_number_is_not_looked_for_among_the_cells(read):
    assert read("a.csv", "1,Tea,a\n2,Milk,b", field="2", header=False) == ["Tea", "Milk"]


def test_a_table_of_short_rows_takes_memory_in_step_with_its_text():
    text = "id,text\n" + "".join(f"{i},word {i}\n" for i in range(4000))
    tracemalloc.start()
    documents = read_records(text, "a.csv", [], None)[0]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(documents) == 4000 and peak < 10 * len(text)
