"""The stages, in the order of notebooks/project.ipynb, and the small inputs of the first five.

Those are exercises, which the lessons' checker can judge.
"""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from types import SimpleNamespace
from typing import Any

from tokcourse.exercises.definitions import Arguments, Coding, Mistake
from tokcourse.exercises.lessons import inputs
from tokcourse.exercises.project import mistakes, real, reference
from tokcourse.exercises.project.reference import GPT2, WHOLE, Pair, Specials, Tokenizer, vocab_for
from tokcourse.text import corpora

EACH_DIGIT = r"\p{N}|\P{N}+"
SPECIALS = {"<|end|>": 901, "[GO]": 900}


class TwoResults(Exception):
    """The same call gave two results."""


def encode(
    file: Any, text: str, merges: list[Pair], pattern: str, special: Specials, allow: bool
) -> Any:
    tokenizer = file.Tokenizer(vocab_for(merges), merges, pattern, special)
    options = {"allow_special": True} if allow else {}
    first = tokenizer.encode(text, **options)
    if isinstance(first, list):
        first = list(first)
        if special:
            tokenizer.encode(text, allow_special=not allow)
        if (again := tokenizer.encode(text, **options)) != first:
            raise TwoResults(f"first {first}, and later {again}")
    return first


def decode(file: Any, ids: list[int], merges: list[Pair], pattern: str, special: Specials) -> Any:
    return file.Tokenizer(vocab_for(merges), merges, pattern, special).decode(ids)


def train(file: Any, text: str, num_merges: int, pattern: str) -> Any:
    return file.train(text, num_merges, pattern)


class Trials(Coding):
    """One way to `use` a file, and the inputs to use it on."""

    def __init__(
        self, use: Callable[..., Any], cases: list[Arguments], random: Callable[[Random], Arguments]
    ) -> None:
        def using(part: Any) -> Callable[..., Any]:
            """The use of a file that has only this class, or this function."""
            return partial(use, SimpleNamespace(Tokenizer=part, train=part))

        self.id, self.use, self.cases, self.random = use.__name__, use, cases, random
        self.solution = using(reference.train if use is train else Tokenizer)
        self.mistakes = [
            Mistake(using(kind), " ".join(kind.__doc__.split()))
            for kind in vars(mistakes).values()
            if inspect.getmodule(kind) is mistakes and inspect.isfunction(kind) == (use is train)
        ]

    def inputs(self) -> list[Arguments]:
        """The first input that fails is the one shown, and the chosen ones read best."""
        return [*self.cases, *(case for case in super().inputs() if case not in self.cases)]


def _both_ways(cases: list[Arguments], random: Callable[[Random], Arguments]) -> list[Trials]:
    """Encode these texts, and decode their right ids."""

    def back(text: str, merges: list[Pair], pattern: str, special: Specials, _: bool) -> Arguments:
        right = Tokenizer(vocab_for(merges), merges, pattern, special)
        return right.encode(text, allow_special=True), merges, pattern, special

    decoding = Trials(decode, [back(*case) for case in cases], lambda rng: back(*random(rng)))
    return [Trials(encode, cases, random), decoding]


def _merges(written: str) -> list[Pair]:
    """`"a+b,ab+c"` as a list of pairs."""
    pairs = (pair.encode().split(b"+") for pair in written.split(","))
    return [(left, right) for left, right in pairs]


def _broken(data: bytes) -> Arguments:
    """Bytes to decode, which need not be whole characters."""
    vocab = vocab_for([])
    return [vocab[bytes([value])] for value in data], [], WHOLE, {}


def _encoding(parts: list[str], patterns: list[str], special: Specials, rng: Random) -> Arguments:
    """The merges are some that training really gives, since a right file may rely on that."""
    text = inputs.text(rng, parts, 10)
    merges = reference.train(inputs.text(rng, parts, 30), rng.randint(1, 6), WHOLE)
    return text, merges, rng.choice(patterns), dict(special), bool(special) and rng.random() < 0.6


def _training(rng: Random) -> Arguments:
    text = inputs.text(rng, ["a", "a", "b", "c", " ab", " ab", " ", "\n", "é", "12"], 14)
    return text, rng.randint(1, 8), rng.choice([GPT2, GPT2, WHOLE, EACH_DIGIT])


_CHARACTERS = ["a", "B", " ", "\n", "\r", "\0", "é", "e\u0301", "茶", "🦦", "\ufeff"]
_WORDS = ["a", "b", "a", "b", " ", " ", "1", ".", "'s", "\n", "é"]
_CHAT = ["a", "é", " ", "<|end|>", "[GO]", "<|", "end", "|>", "G"]

BYTES = _both_ways(
    [(text, [], WHOLE, {}, False) for text in ["", "a", "é", " Tea\n"]],
    lambda rng: (inputs.text(rng, _CHARACTERS), [], WHOLE, {}, False),
)
BROKEN_BYTES = Trials(
    decode,
    [_broken(b"\xc3"), _broken(b"\xffa")],
    lambda rng: _broken(inputs.text(rng, _CHARACTERS).encode()[1:-1]),
)
MERGING = _both_ways(
    [
        (text, _merges(merges), WHOLE, {}, False)
        for text, merges in [
            ("", "a+b"),
            ("ab", "a+b"),
            ("aba", "a+b"),
            ("abab", "a+b"),
            ("aaa", "a+a"),
            ("aaaa", "a+a,aa+aa"),
            ("abc", "b+c,a+b"),
            ("abc", "a+b,b+c"),
            ("abc", "a+b,ab+c"),
            ("abc", "b+c,a+bc"),
            ("abcd", "a+b,c+d,ab+c"),
            ("abc", "b+c,a+bc,a+b"),
        ]
    ],
    partial(_encoding, ["a", "a", "b", "c", "é"], [WHOLE], {}),
)
PATTERN = Trials(
    encode,
    [
        ("a.", _merges("a+."), GPT2, {}, False),
        ("a a", _merges("a+ , +a"), GPT2, {}, False),
        ("12", _merges("1+2"), EACH_DIGIT, {}, False),
        ("\n\n", _merges("\n+\n"), GPT2, {}, False),
    ],
    partial(_encoding, _WORDS, [GPT2, GPT2, EACH_DIGIT], {}),
)
SPECIAL = _both_ways(
    [
        *((text, [], GPT2, SPECIALS, allow) for text in SPECIALS for allow in (True, False)),
        ("ab", _merges("a+b"), GPT2, {}, True),
        ("", [], GPT2, SPECIALS, True),
        ("a [GO]", _merges(" +["), GPT2, SPECIALS, False),
        ("[GO][GO]a<|end|>", [], GPT2, SPECIALS, True),
    ],
    partial(_encoding, _CHAT, [GPT2], SPECIALS),
)
LEARNING = Trials(
    train,
    [
        *((text, 1, GPT2) for text in ["abab", "ab.ab.ab.cdcd", "", "abc", "cba", "é"]),
        *((text, 1, GPT2) for text in ["a.", "bc.aaa", "ab.dc.d.dc.ab.cd"]),
        *((text, 2, GPT2) for text in ["ab", "abc", "aaa", "aaaa"]),
        ("ab", 0, GPT2),
        ("12", 1, EACH_DIGIT),
        ("\n\n", 1, GPT2),
        (" a ", 2, WHOLE),
        ("Aa", 1, GPT2),
        ("abab.cd.cd", 1, GPT2),
        (corpora.passages()["German"][:400], 30, GPT2),
    ],
    _training,
)


@dataclass(frozen=True)
class Stage:
    id: str  # permanent, since progress files hold it
    title: str
    small: Sequence[Trials] = ()
    # A large stage is tried only on a `Tokenizer` that has not failed so far.
    large: Callable[[], real.Material] | None = None


STAGES = [
    Stage("project-bytes", "Bytes out and back", [*BYTES, BROKEN_BYTES]),
    Stage("project-merging", "Merging by rank", MERGING),
    Stage("project-pattern", "A pattern", [PATTERN]),
    Stage("project-special", "Special tokens", SPECIAL),
    TRAINING := Stage("project-training", "Training", [LEARNING]),
    Stage("project-gpt2", "GPT-2's exact ids", large=real.for_gpt2),
    Stage("project-speed", "Fast enough for a book", large=real.for_book),
    Stage("project-model", "A real model answers", large=real.for_model),
]
