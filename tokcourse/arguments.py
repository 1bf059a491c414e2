"""Checks on what a caller passed in, with errors that say what to do about it."""

import operator
import os
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any

Arguments = Mapping[str, Any]


def refuse_table(value: object, name: str) -> None:
    """A loop over a data frame gives the names of its columns, and none of its text."""
    if columns := list(getattr(value, "columns", ())):
        raise TypeError(
            f"{name} is a whole table. Pass just the column that holds the text, as in "
            f"table['text']. Its columns are {columns!s:.200}."
        )


def require_text(value: object, name: str = "text") -> str:
    """`value`, if it is a string."""
    if isinstance(value, str):
        return value
    if isinstance(value, bytes | bytearray):
        raise TypeError(f"{name} must be a str, not bytes. Decode it first: data.decode('utf-8')")
    raise TypeError(f"{name} must be a str, such as 'some text', not {type(value).__name__}.")


def require_texts(values: Iterable[str], name: str) -> list[str]:
    """`values` as a list, if it holds strings and is not itself one."""
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise TypeError(f"{name} must be a list of strings. For just one, write [{values!r}].")
    refuse_table(values, name)
    if isinstance(values, Mapping) and values:
        raise TypeError(f"{name} must be a list of strings. The values of a dict can't be used.")
    return [require_text(value, f"each item of {name}") for value in values]


def require_all_or_none(allowed: object, names: Collection[str], text: str) -> bool:
    """`allow_special` as True or False. tiktoken takes a set of names there, so people pass one."""
    if not allowed or not isinstance(allowed, Collection) or allowed == "all":
        return bool(allowed)
    chosen = [allowed] if isinstance(allowed, str) else allowed
    if others := [name for name in names if name in text and name not in chosen]:
        raise ValueError(
            f"allow_special must be True or False. It can't allow {allowed!r} without "
            f"{others[0]!r}. Encode the text in parts, and put the special ids between them."
        )
    return True


def require_path(path: str | os.PathLike[str]) -> Path:
    """`path`, if it could be the name of a file."""
    file = Path(path).expanduser()
    if file.is_dir():
        raise IsADirectoryError(f"{file} is a folder. Name a file, such as tokenizer.json.")
    return file


def require_ids(ids: Iterable[int]) -> Iterable[int]:
    """`ids`, if it could be a list of them. The vocabulary checks each one."""
    if isinstance(ids, str | bytes) or not isinstance(ids, Iterable):
        raise TypeError(f"decode takes a list of ids, such as [3, 1, 4], not {ids!r:.40}.")
    return ids


def require_count(value: Any, name: str, least: int = 0) -> int:
    """`value`, if it is a whole number and not below `least`."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}.") from None
    if number < least:
        raise ValueError(f"{name} must be {least} or more, not {number}.")
    return number


def require_choice(value: object, name: str, choices: Collection[str]) -> str:
    """`value`, if it is one of `choices`."""
    if isinstance(value, str) and value in choices:
        return value
    raise ValueError(f"Unknown {name} {value!r}. Choose one of: {', '.join(map(repr, choices))}.")


class Ambiguous(ValueError):
    """A file has two readings, and only its owner can say which is meant.

    `readings` maps each reading, in words, to the arguments that choose it.

    >>> print(Ambiguous("Row 1 is 'tea'.", {"a header": {"header": True}}))
    Row 1 is 'tea'. For a header, pass header=True.
    """

    def __init__(self, doubt: str, readings: Mapping[str, Arguments]) -> None:
        super().__init__(doubt, readings)
        self.doubt, self.readings = doubt, readings

    def __str__(self) -> str:
        choices = (
            f"For {reading}, pass {', '.join(f'{k}={v!r}' for k, v in arguments.items())}."
            for reading, arguments in self.readings.items()
        )
        return " ".join([self.doubt, *choices])
