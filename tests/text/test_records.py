import csv
import json

import pytest

import tokcourse as tc
from tokcourse.text.reading import ReadingWarning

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
        ("a.csv", "1,Tea.\n2,Milk.", "no header"),
        ("a.csv", "Tea.\nMilk.", "no header"),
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
        ("a.csv", "by,body\nAl,Tea for two", None, "from 'by', 'body', as in field='body'"),
        ("a.csv", "id,body\n1,Tea", "text", "no field 'text'. Choose from 'body'"),
        ("a.csv", "id,n\n1,2", None, "no field that holds text"),
        ("a.csv", "id,text\n", None, "no field that holds text"),
        ("a.csv", ",,\n", None, "no field that holds text"),
        ("a.csv", 'id,text\n1,"A\nB"\n2,Tea, please', None, "a.csv, line 4, has 3 cells"),
        ("a.csv", "id,text\n1,Tea, please\n2,Milk, too", None, "a.csv, line 2, has 3 cells"),
        ("a.csv", 'id,text\n1,Tea\n2,"Milk\n3,Pot', None, "a.csv, line 3, has a quotation mark"),
        ("a.jsonl", '{"a": "Tea"}\n\n{"a": "Mi', None, "a.jsonl, line 3, is not a whole"),
        ("a.jsonl", '{"a": "Tea"}\n{"a": ["Milk"]}', "a", "a.jsonl, line 2: .*not text"),
        ("a.jsonl", '{"turns": [{"a": "Tea"}]}', None, "no field that holds text.*turns"),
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


def test_the_field_that_is_suggested_has_the_most_words(read):
    with pytest.raises(ValueError, match="field='content'"):
        read("a.jsonl", '{"url": "https://example.org/a/long/address", "content": "Hello you"}')


@pytest.mark.parametrize(
    ("name", "text"), [("a.csv", "word,count\nlow,5\nnew,2\n"), ("a.txt", "low\t5\nnew\t2\n")]
)
def test_word_counts_are_not_read_as_text_in_silence(read, name, text):
    with pytest.warns(ReadingWarning, match="parse_word_counts"):
        read(name, text)
    assert read("b.csv", "id,text\n1,tea\n2,pot\n") == ["tea", "pot"]
