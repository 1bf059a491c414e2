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
from tokcourse.files import DATA
from tokcourse.text.reading import ReadingWarning
from tokcourse.text.reading import documents as reading
from tokcourse.text.reading.decoding import decode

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
    with pytest.warns(ReadingWarning, match=f"my file.txt .*guessed.* {encoding}.*encoding='"):
        assert tc.read_text(path) == text
    assert tc.read_text(path, encoding) == text


@pytest.mark.parametrize("code", ["de", "es", "fi", "fr"])
@pytest.mark.parametrize("length", [20, 80, 300])
def test_any_scrap_of_windows_1252_is_read_right(code, length):
    text = passage(code, "cp1252")
    for start in range(0, len(text), length // 2):
        scrap = text[start : start + length]
        assert decode(scrap.encode("cp1252"), "scrap").text == scrap


@pytest.mark.parametrize(
    "text",
    [
        "thé",
        "äöüß ÄÖÜ",
        "“Hello” – it’s £5…",
        "20 °C, 5 m², ½ cup, ±2 µm, Acme®",
        "café naïve Müller São Paulo señor",
        "Søren ate crème brûlée",
        "Það þýðir að þú ert góður",
        "La città è così, però più bella. " * 20 + "Málaga, Cádiz, Bogotá, Panamá",
        # In each of these, two or three bytes happen to spell a UTF-8 character.
        "«\xa0café\xa0»",
        "„groß“",
        "“IRMÃ” não está em ação",
    ],
)
def test_windows_1252_that_could_be_taken_for_something_else(text, save):
    with pytest.warns(ReadingWarning, match="Windows-1252"):
        assert tc.read_text(save(text.encode("cp1252"))) == text


def test_a_guess_says_whether_it_is_sure(save):
    with pytest.warns(ReadingWarning, match="guessed: cp1252"):
        tc.read_text(save(passage("fr", "cp1252").encode("cp1252")))
    with pytest.warns(ReadingWarning, match="not surely, cp1252.*“maèka”.*encoding='cp1250'"):
        tc.read_text(save("mačka".encode("cp1250")))


def test_an_accent_far_into_a_file_is_found(save):
    text = "plain " * 100_000 + "café"
    with pytest.warns(ReadingWarning, match="“café”"):
        assert tc.read_text(save(text.encode("cp1252"))) == text


@pytest.mark.parametrize("text", ["Привет, мир", "“It’s so,” he said. " * 900 + "Привет"])
def test_a_little_russian_is_refused_with_the_likely_encodings(text, save):
    with pytest.raises(ValueError, match=r"(?s)my file.txt.*encoding='cp1251' reads “Привет"):
        tc.read_text(save(text.encode("cp1251")))


@pytest.mark.parametrize("encoding", ["cp1251", "koi8-r"])
@pytest.mark.parametrize("length", [20, 80, 300])
def test_russian_is_read_right_or_refused(encoding, length):
    text = passage("ru", encoding)
    for start in range(0, len(text) - length, length // 2):
        scrap = text[start : start + length]
        try:
            assert decode(scrap.encode(encoding), "scrap").text == scrap
        except ValueError as refusal:
            assert "name the encoding" in str(refusal)


@pytest.mark.parametrize("code", ["en", "ru", "hi", "ja", "zh", "ko"])
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_wide_text_with_no_mark(code, encoding, save):
    text = passage(code) * 9 + "🍵"
    with pytest.warns(ReadingWarning, match=f"guessed: {encoding}"):
        assert tc.read_text(save(text.encode(encoding))) == text


def test_utf_16_with_no_zero_byte_is_not_taken_for_utf_8(save):
    with pytest.warns(ReadingWarning, match="utf-16-le"):
        assert tc.read_text(save("Привет".encode("utf-16-le"))) == "Привет"


@pytest.mark.parametrize(
    ("data", "text"),
    [
        ("thé\n".encode() + b"it\x92s", "thé\nit�s"),
        ("Да\nПривет".encode()[:-1], "Да\nПриве�"),
        (passage("zh")[:20].encode() + b"\n\xff.", passage("zh")[:20] + "\n�."),
        (codecs.BOM_UTF8 + b"a\nth\xe9 vert", "a\nth� vert"),
        ("a\nhi".encode("utf-16")[:-1], "a\nh�"),
    ],
)
def test_a_damaged_character_is_marked_and_spoils_no_other(data, text, save):
    with pytest.warns(ReadingWarning, match="damaged.*1 in all, the first on line 2"):
        assert tc.read_text(save(data)) == text


@pytest.mark.parametrize("rest", ["crème à thé", "crème à thé " * 50])
def test_a_file_in_two_encodings_is_refused(rest, save):
    with pytest.raises(ValueError, match="partly UTF-8"):
        tc.read_text(save("déjà vu\n".encode() + rest.encode("cp1252")))


def test_a_named_encoding_that_does_not_fit(save):
    with pytest.raises(ValueError, match="my file.txt is not utf-8 text: line 2"):
        tc.read_text(save(b"a\nth\xe9 vert"), "utf-8")
    with pytest.warns(ReadingWarning, match="looks like UTF-8"):
        assert tc.read_text(save("thé"), "cp1252") == "thÃ©"
    assert tc.read_text(save("thé".encode("utf-8-sig")), "cp1252") == "thé"
    with pytest.raises(ValueError, match="Unknown encoding"):
        tc.read_text(save("tea"), "hex")


@given(st.text(st.characters(exclude_categories=["Cc", "Cs"], exclude_characters="\ufeff")))
def test_utf_8_is_never_second_guessed(text):
    decoded = decode(text.encode("utf-8"), "file")
    assert (decoded.text, decoded.note) == (text, "")


@given(st.binary())
def test_bytes_that_are_not_utf_8_never_pass_in_silence(data):
    try:
        decoded = decode(data, "file")
    except ValueError as refusal:
        assert str(refusal).startswith("file ")
    else:
        assert decoded.note or data.decode(decoded.encoding).endswith(decoded.text)
        assert decoded.note or decoded.encoding.startswith("utf")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.4\n1 0 obj", "a PDF"),
        (zipped(**{"[Content_Types].xml": "", "word/document.xml": "Tea"}), "a Word document"),
        (bytes.fromhex("d0cf11e0a1b11ae1") + bytes(50), "a Word or other"),
        (zipped(mimetype="application/vnd.oasis.opendocument.text"), "an OpenDocument"),
        (rb"{\rtf1\ansi Tea}", "a Rich Text"),
        (zipped(a="Tea"), "a zip archive"),
        (gzip.compress(b"Tea", mtime=0), "a gzip archive"),
        (b"\xff\xd8\xff\xe0", "a picture"),
        (random.Random(0).randbytes(5000), "binary data"),
        (bytes(100), "binary data"),
        (b"hello\0world!", "binary data"),
        (b"tea " * 5000 + b"\0", "binary data"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.parametrize("encoding", [None, "latin-1"])
def test_what_is_not_text_is_named_whatever_its_suffix(data, cause, encoding, save):
    with pytest.raises(ValueError, match=f"my file.txt (is|looks like) {cause}"):
        tc.read_text(save(data), encoding)


def test_a_stray_zero_byte_can_be_found_from_the_message(save):
    with pytest.raises(ValueError, match="first on line 3"):
        tc.read_text(save("tea\npot\nand a\0 cup"))


def test_a_few_control_codes_are_still_text(save):
    text = "\x1b[1mTea\x1b[0m\f\x07 and a pot\x1a"
    assert tc.read_text(save(text)) == text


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
    monkeypatch.setattr(reading, "decode", None)  # both are refused before anything is decoded
    with pytest.raises(ValueError, match="too much text.*b.txt. The limit is 1 MB"):
        tc.read_documents(tmp_path)
    with pytest.raises(ValueError, match="big.txt is 1.5 MB. The limit is 1 MB"):
        tc.read_text(save("a" * 1_500_000, "big.txt"))


def test_a_path_that_is_not_there(save, tmp_path):
    save("Tea", "Notes.TXT")
    with pytest.raises(FileNotFoundError, match="Did you mean Notes.TXT"):
        tc.read_text(tmp_path / "notes")
    with pytest.raises(FileNotFoundError, match="a file's name, not its text"):
        tc.read_text("Once upon a time\n" * 500)
    with pytest.raises(FileNotFoundError, match="path is empty"):
        tc.read_documents("")
    with pytest.raises(TypeError, match="name of a file"):
        tc.read_documents(None)


@pytest.mark.parametrize(("stored", "typed"), [("NFD", "NFC"), ("NFC", "NFD")])
def test_accents_in_a_name_match_however_they_are_stored(stored, typed, save, tmp_path):
    save("Tea", unicodedata.normalize(stored, "mes thés/été.txt"))
    assert tc.read_text(tmp_path / unicodedata.normalize(typed, "mes thés/été.txt")) == "Tea"


def test_no_permission(save, tmp_path, monkeypatch):
    def denying(method):  # chmod would stop neither root nor Windows
        def guarded(path, *arguments):
            if path.stem == "locked":
                raise PermissionError(13, "Permission denied")
            return method(path, *arguments)

        return guarded

    for name in ["a.txt", "locked.txt", "locked/b.txt"]:
        save("Tea", name)
    monkeypatch.setattr(Path, "open", denying(Path.open))
    monkeypatch.setattr(Path, "iterdir", denying(Path.iterdir))
    for name in ["locked.txt", "locked"]:
        with pytest.raises(PermissionError, match=f"{name} can't be read: you don't have perm"):
            tc.read_documents(tmp_path / name)
    with pytest.warns(ReadingWarning, match="locked is a folder that you may not.*\n- locked.txt"):
        assert tc.read_documents(tmp_path) == ["Tea"]


@unix_only
def test_pipes_and_links(save, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(ValueError, match="pipe is a device or a pipe"):
        tc.read_text(tmp_path / "pipe")
    (tmp_path / "b.txt").symlink_to(save("Tea", "a.txt"))
    for name, target in {"circle": ".", "gone": "nowhere", "itself": "itself"}.items():
        (tmp_path / name).symlink_to(target)
    reasons = "(?s)4 of the 6.*circle is a link.*gone .*missing file.*itself can't.*pipe is a"
    with pytest.warns(ReadingWarning, match=reasons):
        assert tc.read_documents(tmp_path) == ["Tea", "Tea"]


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize("backwards", [False, True])
def test_a_folder_is_read_in_one_order_on_every_system(form, backwards, save, monkeypatch):
    names = ["README", "Z.TXT", "a/deep/er.md", "a/z.txt", "a b.txt", "f.csv", "é.txt"]
    for name in names:
        folder = save(f"{name}\r\n", unicodedata.normalize(form, name)).parent
    listing = Path.iterdir
    monkeypatch.setattr(Path, "iterdir", lambda path: sorted(listing(path), reverse=backwards))
    assert tc.read_documents(folder) == [f"{name}\n" for name in names]


def test_hidden_files_are_passed_over(save, tmp_path, monkeypatch):
    for name in [".notes.txt", ".ipynb_checkpoints/a.txt", "__MACOSX/a.txt", "Thumbs.db"]:
        save("hidden", name)
    for name in ["sub/Desktop.ini", "~$letter.txt", "flagged.txt"]:
        save("hidden", name)
    flagged, lstat = SimpleNamespace(st_file_attributes=stat.FILE_ATTRIBUTE_HIDDEN), Path.lstat
    monkeypatch.setattr(Path, "lstat", lambda p: flagged if p.stem == "flagged" else lstat(p))
    with pytest.raises(ValueError, match=f"{tmp_path.name} is empty"):
        tc.read_documents(tmp_path)
    save("Tea")
    assert tc.read_documents(tmp_path) == ["Tea"]
    assert tc.read_documents(tmp_path / ".ipynb_checkpoints") == ["hidden"]


def test_whatever_else_is_left_out_is_named(save, tmp_path):
    files = {"a.pdf": "%PDF-1.4", "b.txt": "", "c.ipynb": "{}", "d/ru.txt": b"\xcf\xf0\xe8\xe2"}
    for name, data in files.items():
        save(data, name)
    reasons = "(?s).*a.pdf is a PDF.*b.txt is empty.*c.ipynb is a notebook.*d/ru.txt is not UTF-8"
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
        "assert 'charset_normalizer' not in sys.modules\n"
        "for _ in 'ab': tc.read_text('my file.txt')"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    first, second = done.stderr.splitlines()
    assert first == second and b"my file.txt is not UTF-8" in first and b".py" not in first
