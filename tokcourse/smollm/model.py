"""The model as the lessons see it: a closed box from ids to the next token's probabilities."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import takewhile
from operator import eq
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tokcourse.arguments import require_count
from tokcourse.formats import hub
from tokcourse.formats.huggingface import Pretrained, pretrained
from tokcourse.smollm import network
from tokcourse.smollm.network import Array

MOST_IDS = 1024  # the model can take 8,192, but this plain attention would need gigabytes for them
TABLE = "model.embed_tokens.weight"


class LanguageModel:
    """SmolLM2-135M-Instruct. `tc.language_model()` gives you one."""

    end_id = 2  # <|im_end|>, with which the model ends its turn

    def __init__(
        self, tokenizer: Pretrained, weights: dict[str, Array], chat_template: str
    ) -> None:
        self.tokenizer = tokenizer
        self.chat_template = chat_template  # as its makers wrote it, in the Jinja language
        self._weights = weights
        self._last_run: tuple[list[int], Sequence[network.Past]] = ([], network.NO_PAST)
        self.embeddings.flags.writeable = False  # so that `table -= mean` can't spoil the model

    @property
    def embeddings(self) -> Array:
        """A row of numbers for each id. Read-only: to try other rows, see `with_embeddings`."""
        return self._weights[TABLE]

    def probabilities(self, ids: Iterable[int]) -> Array:
        """For each id in the vocabulary, the probability that it comes next after `ids`."""
        ids = self._checked(ids)
        # A token's keys and values depend only on the tokens up to it. So as far as these ids
        # begin like the last ones, that work is done already.
        last_ids, pasts = self._last_run
        done = sum(takewhile(bool, map(eq, last_ids, ids[:-1])))
        pasts = [(keys[:, :, :done], values[:, :, :done]) for keys, values in pasts]
        rows, pasts = network.run(self.embeddings[ids[done:]], self._weights, pasts)
        self._last_run = ids, pasts
        return network.softmax(self.embeddings @ rows[-1])

    def probabilities_along(self, ids: Iterable[int]) -> list[float]:
        """For each id but the first, the probability that it has after the ids before it."""
        ids = self._checked(ids)
        rows, _ = network.run(self.embeddings[ids], self._weights, network.NO_PAST)
        scores = rows[:-1] @ self.embeddings.T
        return [float(network.softmax(row)[i]) for row, i in zip(scores, ids[1:], strict=True)]

    def generate(self, ids: Iterable[int], max_tokens: int = 20) -> Iterator[int]:
        """The likeliest next id, again and again. If `end_id` comes, it is the last."""
        ids = self._checked(ids)
        room = MOST_IDS - len(ids)
        if require_count(max_tokens, "max_tokens") > room:
            raise ValueError(
                f"The prompt and its continuation may have {MOST_IDS:,} ids in all. This prompt "
                f"has {len(ids):,}, so max_tokens can be at most {room:,}."
            )
        return self._continuation(ids, max_tokens)

    def _continuation(self, ids: list[int], max_tokens: int) -> Iterator[int]:
        for _ in range(max_tokens):
            ids.append(int(self.probabilities(ids).argmax()))
            yield ids[-1]
            if ids[-1] == self.end_id:
                return

    def with_embeddings(self, table: ArrayLike) -> "LanguageModel":
        """A model with a copy of `table` as its embeddings. Extra rows give it extra ids."""
        rows = np.array(table, dtype=np.float32)
        least, width = len(self.tokenizer.vocab), self.embeddings.shape[1]
        if rows.shape[1:] != (width,) or len(rows) < least:
            raise ValueError(
                f"The table needs {least:,} rows or more, of {width} numbers each, but its shape "
                f"is {rows.shape}. Start from model.embeddings.copy()."
            )
        return LanguageModel(self.tokenizer, self._weights | {TABLE: rows}, self.chat_template)

    def _checked(self, ids: Iterable[int]) -> list[int]:
        if isinstance(ids, str | bytes) or not isinstance(ids, Iterable):
            raise TypeError(
                f"The model takes a list of ids, not {ids!r:.40}. "
                "For a text, pass model.tokenizer.encode(text)."
            )
        checked = [require_count(token_id, "An id") for token_id in ids]
        if not checked:
            raise ValueError("The prompt is empty. The model needs at least one id to go on from.")
        if len(checked) > MOST_IDS:
            raise ValueError(
                f"The prompt has {len(checked):,} ids, and the model takes at most {MOST_IDS:,} "
                f"here. Shorten it, or keep only its end: ids[-{MOST_IDS}:]."
            )
        if max(checked) >= len(self.embeddings):
            raise ValueError(
                f"There is no token with id {max(checked)}: the model has {len(self.embeddings):,} "
                "tokens, numbered from 0. Did the ids come from another tokenizer?"
            )
        return checked

    def __repr__(self) -> str:
        size = sum(array.size for array in self._weights.values())
        return f"<SmolLM2-135M-Instruct: {len(self.embeddings):,} tokens, {size:,} weights>"


@cache  # running a cell again must not take another 540 MB
def language_model() -> LanguageModel:
    """A small real language model. The first call on a computer downloads 269 MB."""
    weights, settings = hub.fetch_language_model()
    template = json.loads(settings.read_bytes())["chat_template"]
    return LanguageModel(pretrained(hub.LANGUAGE_MODEL), read_weights(weights), template)


def read_weights(path: Path) -> dict[str, Array]:
    """The arrays of a safetensors file of bfloat16 numbers, by name.

    The file is 8 bytes that give the length of a header; the header, in JSON, which says where each
    array lies; and then the arrays, one after another.
    """
    arrays = {}
    try:
        with path.open("rb") as file:
            header_length = int.from_bytes(file.read(8), "little")
            header = json.loads(file.read(min(header_length, path.stat().st_size)))
            header.pop("__metadata__", None)
            for name, entry in header.items():
                start, end = entry["data_offsets"]
                file.seek(8 + header_length + start)
                arrays[name] = widen(file.read(end - start)).reshape(entry["shape"])
    except (ValueError, KeyError):
        raise ValueError(
            f"The language model's file is damaged. Delete {path.resolve()}, and it will be "
            "downloaded again."
        ) from None
    return arrays


def widen(data: bytes) -> Array:
    """NumPy has no bfloat16, but one is simply the upper half of a float32.

    >>> widen(bytes.fromhex("803f 20c0")).tolist()
    [1.0, -2.5]
    """
    halves = np.frombuffer(data, dtype="<u2")
    whole: NDArray[np.uint32] = np.left_shift(halves, 16, dtype=np.uint32)
    return whole.view(np.float32)
