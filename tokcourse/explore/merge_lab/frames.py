"""Every step of a lab as HTML, for pages that have no kernel behind them."""

import json
from typing import Any

from tokcourse.explore.merge_lab.lab import merges
from tokcourse.models.bpe import BPE
from tokcourse.models.byte_bpe import BYTES, ByteBPE, from_stand_ins
from tokcourse.models.vocabulary import UNK
from tokcourse.text.pipeline import Pipeline

MOST_STEPS = 60


def frames_of(recipe: str) -> tuple[list[str], int]:
    """The frames of the lab whose still picture carries `recipe`, and which it was showing."""
    arguments = json.loads(recipe)
    if trained := arguments.pop("trained", None):
        arguments["corpus"] = _stand_in(**trained)
    lab = merges(**arguments)
    slider, frames = lab.view.stepper.slider, []  # type: ignore[attr-defined]
    first = max(0, arguments["step"] - MOST_STEPS)
    for step in range(first, min(slider.max, first + MOST_STEPS) + 1):
        slider.value = step
        frames.append(lab.output.value)
    return frames, arguments["step"] - first


def _stand_in(
    total: int,
    merges: dict[str, list[str]],
    alphabet: list[str],
    in_bytes: bool,
    end_of_word: str | None,
    pipeline: dict[str, Any],
) -> BPE | ByteBPE:
    """A tokenizer with these merges in their places, and one that never applies in the others."""
    read: Any = from_stand_ins if in_bytes else str
    idle: Any = b"\xff" if in_bytes else "\ud800"  # no text holds either
    pairs = [(idle, idle)] * total
    for number, (left, right) in merges.items():
        pairs[int(number) - 1] = read(left), read(right)
    start = BYTES if in_bytes else [UNK, idle, *alphabet]
    vocab: Any = dict.fromkeys([*start, *(left + right for left, right in pairs)])
    stages = Pipeline(tuple(pipeline["steps"]), pipeline["pattern"], pipeline["keep_spaces"])
    return ByteBPE(vocab, pairs, stages) if in_bytes else BPE(vocab, pairs, end_of_word, stages)
