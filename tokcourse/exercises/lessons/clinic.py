"""The faulty tokenizer of lesson 10's lab, its texts, and the tests that a repair must pass."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from tokcourse.measuring import compare
from tokcourse.models.byte_bpe import ByteBPE
from tokcourse.text import corpora
from tokcourse.text.patterns import compile_pattern
from tokcourse.views import markup as m

FAULTY = {"standardize": ["nfkc", "collapse_spaces"], "pattern": r"[A-Za-z]+|\d+|\s|\S"}
MERGES = 1500
REPEATS = 10  # the samples are tiny beside the speeches, and would otherwise win no merges
# How many tokens a repair may need, as a share of the patient's. The patient makes Python short
# by throwing its indentation away, so there an honest tokenizer gets a little more room.
BUDGETS = {"English": 0.8, "German": 0.8, "Russian": 0.8, "Python": 1.1}
AWKWARD = ("a  b", "a\nb", " a ", "10²", "ﬁ", "Tea?", "café", "cafe\u0301")
NUMBERS = ("1990", " 2000", "$100", "1,000", "(1993)")


@cache
def _samples() -> dict[str, tuple[list[str], str]]:
    """For each kind of text, some documents to train on and one to hold out."""
    passages, blocks = corpora.passages(), corpora.code_sample().split("\n\n")
    parts = {"English": (corpora.speeches(1990, 1993), corpora.speeches(2000)[0][:3000])}
    for language in ("German", "Russian"):
        *paragraphs, last = passages[language].split("\n\n")
        parts[language] = paragraphs * REPEATS, last
    return parts | {"Python": (blocks[:4] * REPEATS, "\n\n".join(blocks[4:]))}


def held_out() -> dict[str, str]:
    """A sample of each kind of text, none of which the patient was trained on."""
    return {kind: sample for kind, (_, sample) in _samples().items()}


def retrain(settings: dict[str, Any]) -> ByteBPE:
    """A tokenizer of the patient's size, from the patient's corpus, but with these settings."""
    if not isinstance(settings, dict) or settings.keys() != FAULTY.keys():
        raise ValueError('The settings are a dict with two keys, "standardize" and "pattern".')
    corpus = [document for documents, _ in _samples().values() for document in documents]
    steps = settings["standardize"] or []
    return ByteBPE.train(corpus, MERGES, settings["pattern"], standardize=steps)


@cache
def patient() -> ByteBPE:
    """A tokenizer with six faults."""
    return retrain(FAULTY)


@dataclass(frozen=True)
class Goal:
    wanted: str
    found: str
    met: bool
    advice: str


def goals(tok: ByteBPE) -> list[Goal]:
    """What a repair has to reach, and how far `tok` gets."""
    samples = held_out()
    lengths = compare({"patient": patient(), "yours": tok}, samples)["tokens"]
    short = [_short(kind, lengths[kind, "patient"], lengths[kind, "yours"]) for kind in samples]
    return [_lossless(tok), _matches_all(tok), _single_digits(tok), *short]


def _lossless(tok: ByteBPE) -> Goal:
    returned = {text: tok.decode(tok.encode(text)) for text in AWKWARD}
    lost = [
        f"`{text!a}` comes back as `{back!a}`" for text, back in returned.items() if back != text
    ]
    advice = "Which step of the standardization does that?"
    return Goal("lossless", lost[0] if lost else "all comes back", not lost, advice)


def _matches_all(tok: ByteBPE) -> Goal:
    """Our tokenizers keep the text between matches as a piece, but tiktoken would drop it."""
    text = "".join(held_out().values())
    missed = compile_pattern(tok.pipeline.pattern or "(?s).").sub("", text)
    found = f"nothing matches `{missed[0]!r}`" if missed else "it does"
    advice = "Our package keeps such text, but `findall` and `tiktoken` would lose it."
    return Goal("the pattern matches everything", found, not missed, advice)


def _single_digits(tok: ByteBPE) -> Goal:
    tokens = [tok.decode([i]).strip() for number in NUMBERS for i in tok.encode(number)]
    lumps = [token for token in tokens if len(token) > 1 and any(map(str.isdigit, token))]
    found = f"`{lumps[0]}` is one token" if lumps else "each is"
    advice = "Which alternative of your pattern can put a digit in a piece with something else?"
    return Goal("each digit a token", found, not lumps, advice)


def _short(kind: str, before: int, after: int) -> Goal:
    most = int(BUDGETS[kind] * before)
    found = f"{after:,}, against the patient's {before:,} ({after / before - 1:+.0%})"
    advice = "Probe a line of it. Which tokens hold the least, and what keeps them from merging?"
    return Goal(f"{kind} in {most:,} tokens", found, after <= most, advice)


def checkup(settings: dict[str, Any]) -> m.Html:
    """Train with these settings, and show how the result does on each goal."""
    rows = [
        [goal.wanted, m.prose(goal.found), "✓ met" if goal.met else "✗ not yet"]
        for goal in goals(retrain(settings))
    ]
    return m.table(rows, ["goal", "yours", ""])
