"""The routes through the course: each stands alone, and takes the time that is stated for it."""

import re

import pytest

import tokcourse as tc
from tests.support import solved_run
from tests.support.exercises import by_lesson
from tests.support.lessons import NOTEBOOKS, cells, core_of, minutes
from tokcourse.files import LESSONS

FIRST_SITTING = ["00", "04", "06"]
AT_WORK = [*FIRST_SITTING, "08", "12", "13"]
MOST = {"00": 15, "01": 30, "02": 30, "03": 35, "04": 80, "05": 50, "06": 60}
MAP = "\n".join(cell.source for cell in cells("00", "markdown"))
TERMS = re.findall(r"^\| \*\*(.+?)\*\* \|", (LESSONS / "glossary.md").read_text("utf-8"), re.M)
# These are ordinary words too, and the first sitting uses them only so.
EVERYDAY = {"cut", "type", "training", "window"}


def prose(number):
    return "\n".join(cell.source for cell in core_of(number) if cell.cell_type == "markdown")


def test_the_map_states_each_cores_estimate():
    stated = re.findall(r"^\| \[?(\d\d) · .*\| (\d+) \|$", MAP, re.M)
    assert {n: int(time) for n, time in stated} == {n: minutes(n) for n in NOTEBOOKS}
    assert all(minutes(number) <= MOST.get(number, 65) for number in NOTEBOOKS)


def test_the_first_sitting_is_one_sitting():
    total = sum(map(minutes, FIRST_SITTING))
    assert re.search(rf"^\| \*\*The first sitting.*\| {total} \|$", MAP, re.M) and total <= 160
    assert f"an estimated {total} minutes" in (LESSONS.parent / "README.md").read_text("utf-8")


@pytest.mark.parametrize("number", [*NOTEBOOKS][1:])
def test_no_other_lesson_states_a_time(number):
    text = "\n".join(cell.source for cell in cells(number, "markdown"))
    assert not re.findall(
        r"(?:takes|[Aa]llow) (?:about )?(?:\d+ minutes|an hour)|\d minutes\)", text
    )


def test_the_first_sitting_defines_every_term_that_it_uses():
    so_far = ""
    for number in FIRST_SITTING:
        so_far += (text := prose(number))
        words = re.sub(r"`[^`]*`|\[[^]]*\]\([^)]*\)", "", text)
        undefined = [
            term
            for term in set(TERMS) - EVERYDAY
            if re.search(rf"(?i)\b{re.escape(term)}s?\b(?!-pair)", words)
            and not re.search(rf"(?i)\*\*{re.escape(term)}s?\*\*", so_far)
        ]
        assert undefined == [], number


@pytest.mark.parametrize("number", AT_WORK)
def test_a_route_asks_about_no_lesson_that_it_skips(number):
    [lesson] = [lesson for lesson in by_lesson() if lesson.number == number]
    assert {exercise.recalls for exercise in lesson.core} <= {"", *AT_WORK}


def test_the_first_sitting_ends_in_the_readers_own_byte_level_tokenizer():
    """The reader writes in lesson 04, and pastes that into lesson 06. None of ours may run."""
    written = {
        "04-count-pairs": """def count_pairs(corpus: Corpus) -> Counter[Pair]:
            return Counter(p for word, n in corpus.items() for p in [*pairwise(word)] * n)""",
        "04-merge-word": """def merge_word(word: Word, pair: Pair) -> Word:
            for i in range(len(word)):
                if word[i : i + 2] == pair:
                    word = (*word[:i], pair[0] + pair[1], *word[i + 2 :])
            return word""",
        "04-learn": """def learn(corpus: Corpus, k: int) -> list[Pair]:
            merges = []
            while len(merges) < k and (pairs := count_pairs(corpus)):
                merges.append(max(pairs, key=pairs.get))
                corpus = {merge_word(word, merges[-1]): n for word, n in corpus.items()}
            return merges""",
    }
    written["06-own-trainer"] = "\n".join(written.values())
    written["06-tokenize"] = """def tokenize(pieces: list[str], merges: list[Pair]) -> list[bytes]:
            words = [to_bytes(piece) for piece in pieces]
            for pair in merges:
                words = [merge_word(word, pair) if pair[0] in word else word for word in words]
            return [token for word in words for token in word]"""
    for number in FIRST_SITTING:
        names = {}  # each lesson has a kernel of its own
        for cell in (cell for cell in core_of(number) if cell.cell_type == "code"):
            exercise, name = solved_run.exercise_of(cell) or ("", "")
            if exercise in written:
                exec(compile(written[exercise], "the reader's", "exec"), names)
                assert tc.check(exercise, names[name])
            else:
                exec(cell.source, names)
    theirs = [names[name] for name in ("count_pairs", "merge_word", "learn", "tokenize")]
    assert {function.__code__.co_filename for function in theirs} == {"the reader's"}
    text = "Any text:\n\tčaj, 茶, 🦦"
    tokens = names["tokenize"](names["gpt2_pieces"](text), names["merges"])
    assert b"".join(tokens).decode() == text and set(tokens) <= set(names["vocabulary"])
    assert len(tokens) < len(text.encode())
