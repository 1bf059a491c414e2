"""The arithmetic of a transformer of the Llama family. No lesson needs you to read it.

Each token is a row of 576 numbers. Thirty layers add to that row, each in two steps: attention
brings in something from the tokens before it, and a feed-forward step works on the row alone.
The last token's final row is then compared with the row of every token in the vocabulary.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

# From the model's config.json.
LAYERS = 30
HEAD_SIZE = 64
KEY_HEADS = 3  # each is shared by three of the nine query heads
ROTATION_BASE = 100_000
EPSILON = 1e-5

Array = NDArray[np.float32]
Layer = dict[str, Array]  # a layer's weights, by name
Past = tuple[Array, Array]  # its keys and values for the earlier tokens: (head, 1, token, number)

NO_TOKENS = np.zeros((KEY_HEADS, 1, 0, HEAD_SIZE), dtype=np.float32)
NO_PAST: Sequence[Past] = [(NO_TOKENS, NO_TOKENS)] * LAYERS


def run(
    rows: Array, weights: dict[str, Array], pasts: Sequence[Past]
) -> tuple[Array, Sequence[Past]]:
    """Each token's final row, and each layer's past with these tokens added to it."""
    longer_pasts = []
    for number, past in enumerate(pasts):
        layer = layer_of(weights, number)
        gathered, past = attend(normalize(rows, layer["input_layernorm"]), layer, past)
        rows = rows + gathered
        rows = rows + feed_forward(normalize(rows, layer["post_attention_layernorm"]), layer)
        longer_pasts.append(past)
    return normalize(rows, weights["model.norm.weight"]), longer_pasts


def layer_of(weights: dict[str, Array], number: int) -> Layer:
    """A layer's arrays under short names: `model.layers.7.mlp.up_proj.weight` is `up_proj`."""
    prefix = f"model.layers.{number}."
    return {name.split(".")[-2]: weights[name] for name in weights if name.startswith(prefix)}


def attend(rows: Array, layer: Layer, past: Past) -> tuple[Array, Past]:
    """Each token takes a mix of the values so far, by how well their keys match its query."""
    old_keys, old_values = past
    start = old_keys.shape[2]
    positions = np.arange(start, start + len(rows))

    queries = rotate(in_heads(rows @ layer["q_proj"].T), positions)
    keys = np.concatenate([old_keys, rotate(in_heads(rows @ layer["k_proj"].T), positions)], axis=2)
    values = np.concatenate([old_values, in_heads(rows @ layer["v_proj"].T)], axis=2)

    matches = queries @ keys.swapaxes(2, 3) / HEAD_SIZE**0.5
    is_later = np.arange(start + len(rows)) > positions[:, None]
    mixed = softmax(np.where(is_later, -np.inf, matches)) @ values  # no token sees a later one
    return mixed.transpose(2, 0, 1, 3).reshape(rows.shape) @ layer["o_proj"].T, (keys, values)


def in_heads(rows: Array) -> Array:
    """Rows cut into heads: from (token, number) to (key head, head in its group, token, number)."""
    return rows.reshape(len(rows), KEY_HEADS, -1, HEAD_SIZE).transpose(1, 2, 0, 3)


def rotate(heads: Array, positions: np.ndarray) -> Array:
    """Tell each token where it stands, by turning pairs of its numbers, each pair at its rate."""
    rates = ROTATION_BASE ** -(np.arange(0, HEAD_SIZE, 2) / HEAD_SIZE)
    angles = np.outer(positions, rates).astype(np.float32)
    cos, sin = np.cos(angles), np.sin(angles)
    x, y = np.split(heads, 2, axis=-1)
    return np.concatenate([x * cos - y * sin, y * cos + x * sin], axis=-1)


def feed_forward(rows: Array, layer: Layer) -> Array:
    """Widen each row, let a gate pass some of it, and narrow it again."""
    gate = rows @ layer["gate_proj"].T
    gate *= (1 + np.tanh(gate / 2)) / 2  # the sigmoid, written so that it can't overflow
    return (gate * (rows @ layer["up_proj"].T)) @ layer["down_proj"].T


def normalize(rows: Array, scale: Array) -> Array:
    """Bring each row to a standard size: divide it by its root mean square."""
    size: Array = np.sqrt(np.mean(rows**2, axis=-1, keepdims=True) + EPSILON)
    return rows / size * scale


def softmax(scores: Array) -> Array:
    """Scores as probabilities: all positive, and adding up to 1."""
    powers: Array = np.exp(scores - scores.max(axis=-1, keepdims=True))
    powers /= powers.sum(axis=-1, keepdims=True)
    return powers
