"""The texts that the contenders work on."""

import random
import string
from collections.abc import Iterator
from functools import cache

from tokcourse.text import corpora

MB = 1_000_000  # characters, nearly all of them one byte


@cache
def speeches(size: int = 10 * MB) -> list[str]:
    """The oldest speeches, up to `size` characters in all."""
    documents = []
    for speech in corpora.speeches():
        if size > 0:
            documents.append(speech[:size])
        size -= len(speech)
    return documents


@cache
def one_string(size: int = 10 * MB) -> str:
    return "".join(speeches(size))


@cache
def paragraphs() -> list[str]:
    return one_string().split("\n\n")


def stream(documents: list[str], times: int) -> Iterator[str]:
    """Fresh copies of the documents, one at a time, as if read from files."""
    return (text.encode("utf-8").decode("utf-8") for _ in range(times) for text in documents)


def random_word(length: int) -> str:
    return "".join(random.Random(0).choices(string.ascii_lowercase, k=length))
