"""Random inputs for exercises. The alphabets are tiny, so that repeats and ties are common."""

from collections.abc import Sequence
from random import Random


def text(rng: Random, parts: Sequence[str], most: int = 8, between: str = "") -> str:
    """Between one and `most` of the `parts`, joined."""
    return between.join(some(rng, parts, most))


def some(rng: Random, items: Sequence[str], most: int = 8) -> list[str]:
    """Between one and `most` of the `items`, with repeats."""
    return rng.choices(items, k=rng.randint(1, most))


def word_counts(rng: Random, letters: str = "aabc", longest: int = 6) -> dict[str, int]:
    """A few words of two letters or more, each with a count."""
    words = (
        text(rng, letters, longest - 1) + rng.choice(letters) for _ in range(rng.randint(1, 4))
    )
    return {word: rng.randint(1, 6) for word in words}
