import codecs
import gzip
import io
import os
import random
import stat
import subprocess
import sys
import unicodedata
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tokcourse as tc
from tokcourse.arguments import Ambiguous
from tokcourse.files import DATA
from tokcourse.text import reading
from tokcourse.text.reading import ReadingWarning, read_files

# A test that doesn't expect a warning shows that there is none.
pytestmark = pytest.mark.filterwarnings("error::tokcourse.text.reading.ReadingWarning")
unix_only = pytest.mark.skipif(os.name == "nt", reason="needs pipes or symbolic links")

LEGACY = [
    *[(code, "cp1252") for code in ["de", "es", "fi", "fr"]],
    *[(code, "mac-roman") for code in ["de", "es", "fr"]],
    *[("ru", encoding) for encoding in ["cp1251", "koi8-r", "cp866"]],
    *[("ja", encoding) for encoding in ["cp932", "euc-jp", "iso2022-jp"]],
    *[("pl", "cp1250"), ("pl", "iso8859-2"), ("tr", "cp1254"), ("de", "cp850")],
    *[("el", "cp1253"), ("he", "cp1255"), ("ar", "cp1256"), ("th", "cp874")],
    *[("zh", "gb18030"), ("ko", "cp949")],
]


def passage(code, encoding="utf-8"):
    """The passage in one language, less the few marks that `encoding` lacks."""
    text = (DATA / "passage" / f"{code}.txt").read_text(encoding="utf-8")
    return text.encode(encoding, "ignore").decode(encoding)


def zipped(**members):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as file:
        for name, content in members.items():
            file.writestr(zipfile.ZipInfo(name), content)
    return archive.getvalue()


@pytest.fixture
def save(tmp_path):
    def save(data, name="my file.txt"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(data.encode("utf-8") if isinstance(data, str) else data)
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    "data",
    [
        "Thé\nb\n".encode(),
        codecs.BOM_UTF8 + "Thé\r\nb\r\n".encode(),
        "Thé\rb\r".encode("utf-16"),
        codecs.BOM_UTF16_BE + "Thé\nb\n".encode("utf-16-be"),
        "Thé\nb\n".encode("utf-32"),
    ],
)
def test_read_text(data, tmp_path):
    (tmp_path / "a b.txt").write_bytes(data)
    assert tc.read_text(tmp_path / "a b.txt") == "Thé\nb\n"


def test_read_text_options(tmp_path):
    path = tmp_path / "file"
    path.write_bytes(bytes.fromhex("efbbbf546561"))
    assert tc.read_text(path) == tc.read_text(path, "utf-8") == "Tea"
    path.write_bytes(bytes.fromhex("610d0a620d0a"))
    assert tc.read_text(path) == "a\nb\n"
    assert tc.read_text(path, keep_line_ends=True) == "a\r\nb\r\n"
    path.write_bytes("thé".encode("cp1252"))
    assert tc.read_text(path, encoding="cp1252") == "thé"


def test_read_text_refuses_what_it_cannot_read(tmp_path):
    (tmp_path / "picture.txt").write_bytes(b"\x89PNG\r\n\x1a\n\0\0")
    with pytest.raises(ValueError, match=r"picture\.txt"):
        tc.read_text(tmp_path / "picture.txt")
    with pytest.raises(ValueError, match="Unknown encoding"):
        tc.read_text(tmp_path / "picture.txt", encoding="utf-9")
    with pytest.raises(FileNotFoundError, match="missing"):
        tc.read_text(tmp_path / "missing")
    with pytest.raises(IsADirectoryError, match="is a folder"):
        tc.read_text(tmp_path)


@pytest.mark.parametrize(("code", "encoding"), LEGACY)
def test_a_page_in_an_old_encoding_is_read_and_the_guess_announced(code, encoding, save):
    text = passage(code, encoding)
    path = save(text.replace("\n", "\r\n").encode(encoding))
    with pytest.warns(ReadingWarning, match="my file.txt .*guessed.*encoding='"):
        assert tc.read_text(path) == text
    assert tc.read_text(path, encoding) == text


def test_an_accent_far_into_a_file_is_found(save):
    text = "plain " * 100_000 + "café"
    with pytest.warns(ReadingWarning, match="café'"):
        assert tc.read_text(save(text.encode("cp1252"))) == text


@pytest.mark.parametrize("code", ["en", "ru", "hi", "zh", "ko"])
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_wide_text_with_no_mark(code, encoding, save):
    text = passage(code) * 9 + "🍵"
    with pytest.warns(ReadingWarning, match=f"guessed: {encoding}"):
        assert tc.read_text(save(text.encode(encoding))) == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("thé", "cp1252"),
        ("“Hello” – it’s £5…", "cp1252"),
        ("café naïve Müller São Paulo señor", "cp1252"),
        ("Її бібліотека стоїть на поромі, і ґанок є теж.", "koi8-u"),
    ],
)
def test_a_few_words_in_an_old_encoding(text, encoding, save):
    with pytest.warns(ReadingWarning, match="guessed"):
        assert tc.read_text(save(text.encode(encoding))) == text


@pytest.mark.parametrize(
    "text", ["é", "a~{ab~}", "+ADw- x", "BMW", "one\ftwo", "# coding: koi8-r\né"]
)
def test_utf_8_that_could_pass_for_something_else(text, save):
    assert tc.read_text(save(text)) == text


@given(st.binary())
def test_bytes_that_are_not_utf_8_never_pass_in_silence(data):
    try:
        text, encoding, notes = reading.decode(data, "file")
    except ValueError as refusal:
        assert str(refusal).startswith("file ")
    else:
        assert notes or data.decode(encoding).endswith(text)
        assert notes or encoding.startswith(("utf", "ascii"))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("naïve résumé", "cp1252"), ("Dobrý večer", "cp1250"), ("Привет, мир", "cp1251")],
)
def test_too_few_clues_to_an_encoding_give_a_choice(text, encoding, save, tmp_path):
    for path in [save(text.encode(encoding)), tmp_path]:
        with pytest.raises(Ambiguous, match="encoding='cp1252'") as caught:
            tc.read_documents(path)
        assert tc.read_documents(path, **caught.value.readings[repr(text)]) == [text]


@pytest.mark.parametrize(
    ("data", "line", "rest"),
    [
        ("café crème\n".encode() * 3 + b"it\x92s\n", 4, "café crème\n" * 3 + "it�s\n"),
        ("café\n".encode() + b"it\x92s so. " * 9, 2, "café\n" + "it�s so. " * 9),
        ("今天天气很好".encode() + b"\xff" + "他不在家".encode(), 1, "今天天气很好�他不在家"),
        ("Да\nПривет".encode()[:-1], 2, "Да\nПриве�"),
        ("Да\nПривет".encode("utf-16")[:-1], 2, "Да\nПриве�"),
    ],
)
def test_a_stray_byte_garbles_nothing_and_the_rest_can_be_read(data, line, rest, save, tmp_path):
    for path in [save(data), tmp_path]:
        with pytest.raises(Ambiguous, match=f"line {line} has bytes") as caught:
            tc.read_documents(path)
        [arguments] = caught.value.readings.values()
        with pytest.warns(ReadingWarning, match=f"line {line} .*read as �"):
            assert tc.read_documents(path, **arguments) == [rest]


@pytest.mark.parametrize("code", ["de", "el", "hi", "ja", "ru", "th", "tr", "zh"])
def test_a_page_with_a_stray_byte_is_not_taken_for_an_old_encoding(code, save):
    with pytest.raises(Ambiguous, match="utf-8:replace"):
        tc.read_text(save(passage(code).encode() + b"it\x92s\n"))


def test_a_folder_s_encoding_is_for_what_may_be_old_and_not_for_damaged_utf_8(save, tmp_path):
    save("“IRMÃ” não está em ação".encode("cp1252"))  # where Ã” is UTF-8 by chance
    with pytest.warns(ReadingWarning, match="as you asked"):
        assert tc.read_documents(tmp_path, "cp1252") == ["“IRMÃ” não está em ação"]
    save("café crème ".encode() + b"it\x92s")
    with pytest.raises(Ambiguous, match="line 1"):
        tc.read_documents(tmp_path, "cp1252")


def test_only_the_files_that_were_read_are_named(save, tmp_path):
    save('{"id": 1, "lang": "en", "text": "Tea"}', "a.jsonl")
    rows = "".join(f"{i},今日はとても良い天気ですね,5\n" for i in range(9))
    save(f"番号,本文,評価\n{rows}".encode("cp932"), "b.csv")
    with pytest.warns(ReadingWarning, match="Left out 1 of the 2 files:\n- b.csv is not utf-8"):
        files = read_files(tmp_path, "utf-8", field=["text", "本文"])
    assert [(file.name, file.documents) for file in files] == [("a.jsonl", ["Tea"])]
    both = tc.read_documents(tmp_path, "cp932", field=["text", "本文"])
    assert both == ["Tea", *["今日はとても良い天気ですね"] * 9]


def test_a_file_that_differs_from_its_folder_s_encoding_is_named(save, tmp_path):
    save(passage("fr", "cp1252").encode("cp1252"))
    with pytest.warns(ReadingWarning, match="my file.txt was read as cp1251.*but looks like"):
        tc.read_documents(tmp_path, "cp1251")


@pytest.mark.parametrize("encoding", [None, "latin-1"])
@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.4\n1 0 obj", "a PDF"),
        (zipped(**{"[Content_Types].xml": "", "word/document.xml": "Tea"}), ".*word"),
        (zipped(a="Tea"), ".*zip"),
        (gzip.compress(b"Tea", mtime=0), ".*gzip"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0", ".*jpeg"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_text_is_named_whatever_its_suffix(data, cause, encoding, save):
    with pytest.raises(ValueError, match=f"my file.txt is {cause}"):
        tc.read_text(save(data), encoding)


def test_other_files_that_are_not_plain_text(save):
    for data in [random.Random(0).randbytes(5000), bytes(100)]:
        with pytest.raises(ValueError, match="my file.txt is binary data"):
            tc.read_text(save(data))
    with pytest.raises(ValueError, match="letter.rtf is Rich Text"):
        tc.read_text(save(rb"{\rtf1\ansi Tea}", "letter.rtf"))


@pytest.mark.parametrize("text", ["\x1b[1mThé\x1b[0m\f\x07 and a pot\x1a", "GIF89a is a format."])
def test_text_that_chardet_takes_for_binary_data_is_read(text, save, tmp_path):
    assert tc.read_text(save(text)) == tc.read_text(save(text), "utf-8") == text
    assert tc.read_documents(tmp_path) == [text]
    assert tc.read_text(save(text.encode("cp1252")), "cp1252") == text


def test_the_advice_for_text_with_nul_in_it_works(save):
    with pytest.raises(ValueError, match="name its encoding"):
        tc.read_text(save("Tea\0\0\0"))
    assert tc.read_text(save("Tea\0\0\0"), "utf-8") == "Tea\0\0\0"


@pytest.mark.parametrize(
    ("name", "text", "warning"),
    [
        ("page.HTML", "<p>Tea</p>", "markup"),
        ("notes.ipynb", '{"cells": []}', "markup"),
        ("posts.txt", '{"text": "Tea"}', "field="),
        ("posts.json", '[{"text": "Tea"}]', "field="),
    ],
)
def test_markup_is_not_taken_for_words_in_silence(name, text, warning, save):
    with pytest.warns(ReadingWarning, match=warning):
        assert tc.read_documents(save(text, name)) == [text]
    assert tc.read_text(save(text, name)) == text


def test_a_named_encoding_that_does_not_fit(save):
    with pytest.raises(ValueError, match="my file.txt is not utf-8 text: line 2"):
        tc.read_text(save(b"a\nth\xe9 vert"), "utf-8")
    with pytest.warns(ReadingWarning, match="looks like UTF-8"):
        assert tc.read_text(save("thé"), "cp1252") == "thÃ©"
    assert tc.read_text(save("thé".encode("utf-8-sig")), "cp1252") == "thé"
    with pytest.raises(ValueError, match="Unknown encoding"):
        tc.read_text(save("tea"), "hex")


def test_an_empty_file(save):
    with pytest.warns(ReadingWarning, match="my file.txt is empty"):
        assert tc.read_text(save("")) == ""
    for data in [b"", b" \n", codecs.BOM_UTF8]:
        with pytest.raises(ValueError, match="my file.txt is empty"):
            tc.read_documents(save(data))


def test_the_size_limit(save, tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "MOST_BYTES", 1_000_000)
    assert tc.read_documents(save("a" * 1_000_000, "a.txt")) == ["a" * 1_000_000]
    save(b"%PDF-1.4" * 200_000, "not counted.pdf")
    with pytest.warns(ReadingWarning, match="PDF"):
        assert len(tc.read_documents(tmp_path)) == 1
    save("b", "b.txt")
    with pytest.raises(ValueError, match="b.txt, there is too much text. The limit is 1 MB"):
        tc.read_documents(tmp_path)
    with pytest.raises(ValueError, match="big.txt, there is too much text"):
        tc.read_text(save("a" * 1_500_000, "big.txt"))


def test_a_path_that_is_not_there(save, tmp_path):
    save("Tea", "Notes.TXT")
    with pytest.raises(FileNotFoundError, match="no file or folder 'notes' in .*Notes.TXT"):
        tc.read_text(tmp_path / "notes")
    with pytest.raises(FileNotFoundError, match="no file or folder 'Once upon a time"):
        tc.read_text("Once upon a time\n" * 500)
    with pytest.raises(FileNotFoundError, match="path is empty"):
        tc.read_documents("")
    with pytest.raises(TypeError, match="expected str.*not NoneType"):
        tc.read_documents(None)


@pytest.mark.parametrize(("stored", "typed"), [("NFD", "NFC"), ("NFC", "NFD")])
def test_accents_in_a_name_match_however_they_are_stored(stored, typed, save, tmp_path):
    save("Tea", unicodedata.normalize(stored, "mes thés/été.txt"))
    assert tc.read_text(tmp_path / unicodedata.normalize(typed, "mes thés/été.txt")) == "Tea"


def test_no_permission(save, tmp_path, monkeypatch):
    def denying(method):  # chmod would stop neither root nor Windows
        def guarded(path, *arguments, **options):
            if path.stem == "locked":
                raise PermissionError(13, "Permission denied")
            return method(path, *arguments, **options)

        return guarded

    for name in ["a.txt", "locked.txt", "locked/b.txt"]:
        save("Tea", name)
    monkeypatch.setattr(Path, "open", denying(Path.open))
    monkeypatch.setattr(Path, "iterdir", denying(Path.iterdir))
    for name in ["locked.txt", "locked"]:
        with pytest.raises(PermissionError, match="Permission denied"):
            tc.read_documents(tmp_path / name)
    with pytest.warns(
        ReadingWarning, match="locked is not a file, but a locked folder.*\n- locked.txt"
    ):
        assert tc.read_documents(tmp_path) == ["Tea"]


@unix_only
def test_pipes_and_links(save, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(ValueError, match="pipe is not a file"):
        tc.read_text(tmp_path / "pipe")
    (tmp_path / "b.txt").symlink_to(save("Tea", "a.txt"))
    for name, target in {"circle": ".", "gone": "nowhere", "itself": "itself"}.items():
        (tmp_path / name).symlink_to(target)
    reasons = "(?s)4 of the 6.*circle is not a.*gone is not a.*itself is not a.*pipe is not a"
    with pytest.warns(ReadingWarning, match=reasons):
        assert tc.read_documents(tmp_path) == ["Tea", "Tea"]


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize("backwards", [False, True])
def test_a_folder_is_read_in_one_order_on_every_system(form, backwards, save, monkeypatch):
    names = ["README", "Z.TXT", "a/deep/er.md", "a/z.txt", "a b.txt", "f.py", "é.txt"]
    for name in names:
        folder = save(f"{name}\r\n", unicodedata.normalize(form, name)).parent
    listing = Path.iterdir
    monkeypatch.setattr(Path, "iterdir", lambda path: sorted(listing(path), reverse=backwards))
    assert tc.read_documents(folder) == [f"{name}\n" for name in names]


def test_hidden_files_and_backups_are_passed_over(save, tmp_path, monkeypatch):
    for name in [".notes.txt", ".ipynb_checkpoints/a.txt", "__MACOSX/a.txt", "Thumbs.db"]:
        save("hidden", name)
    for name in ["sub/Desktop.ini", "~$letter.txt", "flagged.txt"]:
        save("hidden", name)
    for name in ["ch1.txt~", "ch1.txt.BAK", "#ch1.txt#", "ch1.orig", "sub/old_copies/ch1.txt"]:
        save("backup", name)
    flagged, lstat = SimpleNamespace(st_file_attributes=stat.FILE_ATTRIBUTE_HIDDEN), Path.lstat
    monkeypatch.setattr(Path, "lstat", lambda p: flagged if p.stem == "flagged" else lstat(p))
    with pytest.raises(ValueError, match=f"{tmp_path.name} is empty"):
        tc.read_documents(tmp_path)
    save("Tea")
    assert tc.read_documents(tmp_path) == ["Tea"]
    assert tc.read_documents(tmp_path / ".ipynb_checkpoints") == ["hidden"]


def test_whatever_else_is_left_out_is_named(save, tmp_path):
    files = {"a.pdf": "%PDF-1.4", "b.txt": "", "c.ipynb": "{}", "d/e.txt": bytes(9)}
    for name, data in files.items():
        save(data, name)
    reasons = "(?s).*a.pdf is a PDF.*b.txt is empty.*c.ipynb is a notebook.*d/e.txt is binary"
    with pytest.raises(ValueError, match=reasons):
        tc.read_documents(tmp_path)
    save("Tea")
    with pytest.warns(ReadingWarning, match=reasons):
        assert tc.read_documents(tmp_path) == ["Tea"]


def test_many_guesses_make_one_short_warning(save, tmp_path):
    for number in range(25):
        save("thé".encode("cp1252"), f"{number:02}.txt")
    with pytest.warns(ReadingWarning, match="09.txt .*guessed.*\n- and 15 more") as caught:
        assert tc.read_documents(tmp_path) == ["thé"] * 25
    assert len(caught) == 1


def test_naming_a_folder_s_encoding_spares_its_unicode_files(save, tmp_path):
    for encoding in ["cp1251", "utf-8", "utf-16"]:
        save("Привет".encode(encoding), f"{encoding}.txt")
    assert tc.read_documents(tmp_path, "cp1251") == ["Привет"] * 3


def test_a_warning_is_one_plain_line_and_comes_every_time(save, tmp_path):
    save("thé".encode("cp1252"))
    script = (
        "import sys, tokcourse as tc\n"
        "assert 'chardet' not in sys.modules\n"
        "for _ in 'ab': tc.read_text('my file.txt')"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    first, second = done.stderr.splitlines()
    assert first == second and b"my file.txt is not UTF-8" in first and b".py" not in first


@pytest.mark.parametrize("text", ["It costs €5.", "Don’t go. It’s late and we haven’t eaten."])
def test_a_line_of_english_from_windows(text, tmp_path):
    (tmp_path / "a.txt").write_bytes(text.encode("cp1252"))
    with pytest.warns(UserWarning, match="guessed"):
        assert tc.read_text(tmp_path / "a.txt") == text
