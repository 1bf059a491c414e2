"""What the checker says of a wrong answer is true, and its example shows it."""

import string
import unicodedata
from collections import Counter
from fractions import Fraction
from math import log

import numpy as np
import pytest

import tokcourse as tc
from tests.support.exercises import every_exercise
from tokcourse.exercises import catalog, slips
from tokcourse.exercises.definitions import Coding, Question
from tokcourse.exercises.judging import judge_code

CODING = [exercise for exercise in every_exercise().values() if isinstance(exercise, Coding)]
QUESTIONS = [one for one in every_exercise().values() if isinstance(one, Question)]
every_coding = pytest.mark.parametrize("exercise", CODING, ids=lambda exercise: exercise.id)


@every_coding
def test_an_answer_that_does_nothing_is_described_and_any_cause_is_only_suggested(exercise):
    idle = [lambda *arguments, value=value: value for value in (0, 1, "", [], {})]
    for answer in [lambda first, *rest: first, *idle]:
        verdict = judge_code(exercise, answer)
        assert verdict.status != "solved"
        if verdict.mistake:
            assert " If " in verdict.mistake.message or "?" in verdict.mistake.message


@every_coding
def test_no_message_claims_to_know_which_function_was_called(exercise):
    assert not [one.message for one in exercise.mistakes if "You use `" in one.message]


@every_coding
def test_printing_is_shown_on_an_input_that_is_not_empty(exercise):
    assert judge_code(exercise, lambda *arguments: print("here")).failure.arguments[0]


def capitalizing(text):
    return " ".join(word.capitalize() for word in text.split(" "))


def test_the_example_shows_the_mistake_that_is_named():
    text = repr(tc.check("02-repair-capitals", capitalizing))
    assert "The rest of a word is lowered" in text and "capitalize_words('aB')" in text


def test_a_near_match_gets_only_an_example():
    def like_it(corpus):
        return sum(map(len, corpus))

    assert "Weight it" in tc.check("04-corpus-length", like_it).verdict.mistake.message
    verdict = tc.check("04-corpus-length", lambda c: like_it(c) if c else -1).verdict
    assert verdict.mistake is None and verdict.failure


def test_an_error_on_every_input_is_diagnosed_only_if_it_is_the_very_same_error():
    exercise = Coding(
        id="", title="", reread="", hints=[], explanation="", cases=[], random=lambda _: ("a",)
    )
    exercise.solved_by(lambda text: text)
    exercise.mistake("A string has no `decode`.")(lambda text: text.decode())
    assert judge_code(exercise, lambda text: text.strip().decode()).mistake
    assert not judge_code(exercise, lambda text: text.stirp()).mistake


@pytest.mark.parametrize(
    ("change", "said"),
    [(float, "is a float. Each has to be an int"), (lambda i: i == 1 or i, "True is a bool")],
)
def test_an_id_has_to_be_an_int(change, said):
    def answer(*arguments):
        return list(map(change, catalog.find("03-encode").solution(*arguments)))

    text = repr(tc.check("03-encode", answer))
    assert text.startswith("✗ Not yet. The values are right") and said in text


@pytest.mark.parametrize(("name", "kind"), [("03-encode", np.int32), ("11-document-mask", bool)])
def test_numpys_ids_and_a_mask_of_bools_will_do(name, kind):
    assert tc.check(name, lambda *given: np.array(catalog.find(name).solution(*given), kind))


def returning_early(corpus):
    total = 0
    for word, count in corpus.items():
        total += len(word) * count
        return total


def test_a_return_inside_the_loop_is_shown_on_two_words():
    assert len(tc.check("04-corpus-length", returning_early).verdict.failure.arguments[0]) == 2


def stepping_in_a_for(corpus, pair):
    saved = 0
    for word, count in corpus.items():
        for i in range(len(word) - 1):
            if word[i : i + 2] == pair:
                saved += count
                i += 2
    return saved


def fraction_of_a_float(candidates):
    ratios = [Fraction(together / left / right) for together, left, right in candidates]
    return ratios.index(max(ratios))


def stripping_a_pattern(word):
    return word.strip(r"\p{P}")


def dropping_the_result(word):
    word.strip("".join(char for char in word if unicodedata.category(char)[0] == "P"))
    return word.strip(string.punctuation)


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("04-corpus-length", returning_early, "return is inside the for loop"),
        ("04-repair-savings", stepping_in_a_for, "Changing i inside a for loop skips nothing"),
        ("05-repair-ties", fraction_of_a_float, "already rounded"),
        ("01-repair-punctuation", stripping_a_pattern, "strip knows no patterns"),
        ("01-repair-punctuation", dropping_the_result, "is thrown away"),
        ("01-repair-punctuation", lambda word: word, "comes back as it went in"),
        ("01-predict-recipe", "soren's cafe", "NFKD changes neither ø nor the curly apostrophe"),
        ("06-count-characters", lambda data: sum(not 128 < b < 192 for b in data), r"don\xe2\x80"),
        (
            "11-good-enough",
            lambda ns, slack: min(s for s in ns if ns[s] <= min(ns.values()) * (1 + slack / 100)),
            "good_enough({500: 115, 1000: 100}, 15)",
        ),
    ],
)
def test_a_slip_is_named(name, answer, words):
    text = repr(tc.check(name, answer))
    assert text.startswith("✗ Not yet.") and words in text


def look_alikes(items):
    for i in range(3):
        i += 1
        items.append(Fraction(Fraction(i) / 3))
    for i in range(3):
        items.append([0 for i in items])
    for item in items:
        if not item:
            continue
        return item


def test_sound_code_has_no_slips():
    for function in [look_alikes, len, *(exercise.solution for exercise in CODING)]:
        assert slips.find(function) == ""


@pytest.mark.parametrize("question", QUESTIONS, ids=lambda question: question.id)
def test_no_wrong_answer_to_a_question_gets_a_bare_not_yet(question):
    right = question.answer()
    like_it = [{f"x{i}" for i in range(len(right))}] if isinstance(right, set) else []
    for answer in [-77, "x", ["x"], *like_it]:
        verdict = tc.check(question.id, answer).verdict
        assert verdict.remark or verdict.mistake


def test_an_answer_may_rely_on_what_the_lesson_says_of_its_inputs():
    def naming_the_token(counts, pair, made):
        def likelihood(counts):
            return sum(n * log(n / counts.total()) for n in counts.values() if n)

        after = Counter(counts)
        after.subtract(pair * made)
        after[pair[0] + pair[1][2:]] = made
        return likelihood(after) - likelihood(Counter(counts))

    def the_token_and_longer_ones(tokens, vocabulary):
        *prompt, last = tokens
        return prompt, [last, *(t for t in vocabulary if t.startswith(last) and t != last)]

    def encoding_again(ids, parts, size):
        def spelled(i):
            return [i] if i < 256 else spelled(parts[i][0]) + spelled(parts[i][1])

        merge = catalog.find("06-merge-ids").solution
        row = [byte for i in ids for byte in spelled(i)]
        for new_id in range(256, size):
            row = merge(row, parts[new_id], new_id)
        return len(row)

    assert tc.check("05-quick-gain", naming_the_token)
    assert tc.check("10-heal", the_token_and_longer_ones)
    assert tc.check("10-length-at", encoding_again)
    for options, _ in catalog.find("07-shares").inputs():
        assert len(set(map("".join, options))) == 1
