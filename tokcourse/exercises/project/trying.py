"""Trying a file on one stage. This runs in the child process, and yields its reports.

The last report is the finding. Each before it is what to say if the next step never ends.
"""

import linecache
import sys
from collections.abc import Iterator
from copy import copy
from functools import cache, partial
from types import ModuleType
from typing import Any, Literal, NamedTuple

from tokcourse.exercises import judging
from tokcourse.exercises.comparing import same
from tokcourse.exercises.feedback import what_came, what_happened, worded, written
from tokcourse.exercises.project import symptoms
from tokcourse.exercises.project.real import Material
from tokcourse.exercises.project.reference import GPT2, WHOLE, Tokenizer, vocab_for
from tokcourse.exercises.project.stages import STAGES, Trials
from tokcourse.exercises.running import Outcome, call

NAME = "my_tokenizer"
PATTERNS = {GPT2: "project.GPT2", WHOLE: "project.WHOLE"}  # as the notebook knows them
SLOW_DECODING = (
    "Your `encode` is fast enough, and the time went in `decode`. Adding to a `bytes` with `+=` "
    "copies all of it each time: collect the tokens in a list, and join them once. And make the "
    "dict from ids to tokens only once, in `__init__`."
)
Status = Literal["passed", "failed", "not written", "not tried", "needs a download"]
Rows = dict[str, str]


class Finding(NamedTuple):
    status: Status
    message: str = ""  # in which `backticks` mark code
    example: Rows = {}
    whole_file: bool = False  # it can't be run at all, so no stage can pass
    stopped: bool = False  # it overstepped a limit


def load(source: str, path: str = f"{NAME}.py") -> ModuleType:
    """Run a file's text as a new module."""
    module = sys.modules[NAME] = ModuleType(NAME)
    module.__file__ = path
    linecache.cache[path] = (len(source), None, source.splitlines(keepends=True), path)
    exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    return module


def try_stage(source: str, number: int, material: Material | None) -> Iterator[Finding]:
    for name in [*symptoms.OFF_LIMITS, *sys.modules]:
        if name.partition(".")[0] in symptoms.OFF_LIMITS:
            sys.modules[name] = None  # type: ignore[assignment]  # which makes importing it fail
    advice = "It should only define things. Keep experiments in the notebook."
    yield Finding("failed", f"That was while the file itself was being run. {advice}", {}, True)
    loaded = call(load, (source,))
    if loaded.error:
        yield _unloadable(loaded)
    elif material:
        yield from _try_large(loaded.value, material)
    else:
        yield Finding("failed", "Look for a loop that never ends, or a list that keeps growing.")
        found = (_try_small(source, loaded.value, part) for part in STAGES[number].small)
        yield next(filter(None, found), Finding("passed"))


def _unloadable(outcome: Outcome) -> Finding:
    error = outcome.error
    if isinstance(error, SyntaxError):
        where = {f"line {error.lineno}": (error.text or "").strip()} if error.lineno else {}
        rows = {"error": error.msg, **where}
        return Finding("failed", "Python can't read your file.", rows, True)
    advice = _advice(outcome)
    if not (advice and isinstance(error, ImportError)):
        advice = (
            "A line of your file fails as soon as the file is loaded. If it is only there "
            f"to try something out, move it to the notebook. {advice}"
        )
    return Finding("failed", advice.strip(), what_came(outcome), True)


def _missing(file: ModuleType, name: str) -> str:
    """What to say if the file lacks `train`, or its class lacks the method of this name."""
    is_method = hasattr(getattr(file, "Tokenizer", None), name)
    if name == "train":
        if hasattr(file, "train"):
            return ""
        if is_method:
            return "Your `train` is indented under `class`. Start its `def` at the left margin."
        return "Your file has no function `train` yet."
    if not hasattr(file, "Tokenizer"):
        return "Your file has no `class Tokenizer` yet. If you have typed one, save the file."
    where = "Its `def` has to be indented under `class`."
    return "" if is_method else f"Your `Tokenizer` has no method `{name}` yet. {where}"


def _try_small(source: str, file: ModuleType, part: Trials) -> Finding | None:
    if missing := _missing(file, name := part.id):
        return Finding("not written", missing)
    verdict = judging.judge_code(part, partial(part.use, file))
    if verdict.status == "solved":
        return None
    if not (trial := verdict.failure):
        return Finding("not written", f"Your `{name}` is waiting to be written.")
    rows, symptom = _small_example(name, trial)
    if judging.attempt(part, partial(part.use, load(source)), trial.arguments).right:
        message = (
            "This is right when it is tried first, and wrong after other inputs. Is something kept "
            "from one use to the next, in a variable outside any function or directly under "
            "`class`? What belongs to one tokenizer is made in `__init__`, and kept in `self`."
        )
    elif verdict.mistake:
        message = verdict.mistake.message
    else:
        message = _advice(trial.outcome) or verdict.remark or what_happened(trial) or symptom
    otherwise = f"Your `{name}` gives another result here."
    return Finding("failed", message or otherwise, rows, stopped=trial.runs_away)


def _advice(outcome: Outcome) -> str:
    return symptoms.of_error(worded(outcome.error)) if outcome.error else ""


def _small_example(name: str, trial: judging.Trial) -> tuple[Rows, str]:
    """The input as code that runs in the notebook, and its results; and what is amiss with them."""
    if name == "train":
        text, count, pattern = trial.arguments
        code = f"mine.train({text!r}, {count}, {PATTERNS.get(pattern, repr(pattern))})"
        rows = {"input": code, "expected": written(trial.expected)} | what_came(trial.outcome)
        return rows, symptoms.of_merges(text, pattern, trial.expected, trial.outcome.value)
    given, merges, pattern, special, *allow = trial.arguments
    right = Tokenizer(vocab_for(merges), merges, pattern, special)
    parts = f"project.vocab_for(merges), merges, {PATTERNS.get(pattern, repr(pattern))}, {special}"
    setup = f"merges = {merges}\ntok = mine.Tokenizer({parts})"
    if name == "encode":
        return _encoding_example(setup, right, given, any(allow), trial.outcome)
    return _decoding_example(setup, right, given, trial.outcome)


def _encoding_example(
    setup: str, right: Tokenizer, text: str, allow: bool, outcome: Outcome
) -> tuple[Rows, str]:
    def with_tokens(ids: Any) -> str:
        if ids and isinstance(ids, list) and all(type(i) is int and i in right.tokens for i in ids):
            return f"{written(ids)}, which is {written([right.tokens[i] for i in ids])}"
        return written(ids)

    code = f"{setup}\ntok.encode({written(text)}{', allow_special=True' * allow})"
    rows = {"input": code, "expected": with_tokens(right.encode(text, allow))}
    symptom = symptoms.of_ids(right, text, allow, outcome.value) if len(text) < 99 else ""
    return rows | what_came(outcome, with_tokens), symptom


def _decoding_example(
    setup: str, right: Tokenizer, ids: list[int], outcome: Outcome
) -> tuple[Rows, str]:
    rows = {
        "input": f"{setup}\ntok.decode({written(ids)})",
        "those tokens": written([right.tokens[i] for i in ids]),
        "expected": written(right.decode(ids)),
    }
    symptom = "" if isinstance(outcome.value, str) else "`decode` should give a string."
    return rows | what_came(outcome), symptom


def _try_large(file: ModuleType, material: Material) -> Iterator[Finding]:
    """The example is the first piece, or id, that fails by itself, or else the whole sample."""
    if missing := _missing(file, "encode"):
        yield Finding("not written", missing)
        return
    right, setup = Tokenizer(*material.parts), f"tok = mine.Tokenizer(*{material.called})"
    mine = cache(lambda: file.Tokenizer(*map(copy, material.parts)))  # it may change its own parts

    def encode(text: str, allow: bool = False) -> Outcome:
        return call(lambda: mine().encode(text, allow_special=allow), ())

    def decode(ids: list[int]) -> Outcome:
        return call(lambda: mine().decode(list(ids)), ())

    yield Finding("failed", f"That was in `__init__` or `encode`. {material.too_slow}")
    for text, ids, allow, written_by_model in material.samples:
        if not written_by_model and not _equal(ids, encode(text, allow)):
            pieces = dict.fromkeys(right.split(text))
            text = next((one for one in pieces if not _equal(right.encode(one), encode(one))), text)
            outcome = encode(text, allow)
            yield _large_failure(outcome, *_encoding_example(setup, right, text, allow, outcome))
            return
    yield Finding("failed", SLOW_DECODING)  # which has time of its own
    for ids in (sample.ids for sample in material.samples):
        if not _equal(right.decode(ids), decode(ids)):
            singles = ([i] for i in dict.fromkeys(ids))
            ids = next((one for one in singles if not _equal(right.decode(one), decode(one))), ids)
            yield _large_failure(decode(ids), *_decoding_example(setup, right, ids, decode(ids)))
            return
    yield Finding("passed", material.success)


def _equal(expected: Any, outcome: Outcome) -> bool:
    quickly = type(outcome.value) is type(expected) and outcome.value == expected
    return quickly or same(expected, outcome.value)


def _large_failure(outcome: Outcome, rows: Rows, symptom: str) -> Finding:
    general = "The small inputs were right, but a real vocabulary shows a difference."
    return Finding("failed", (_advice(outcome) if outcome.error else symptom) or general, rows)
