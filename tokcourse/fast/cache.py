"""A dict that works out what it lacks, and never grows large."""

from collections.abc import Callable, Iterable

Ids = tuple[int, ...]  # nobody can change a tuple, and the garbage collector soon ignores it

MOST_ENTRIES = 100_000
LONGEST_TEXT = 100


class Cache(dict[str, Ids]):
    """From a text to its ids. Python calls `__missing__` for a key that isn't there.

    >>> cache = Cache(str.encode)
    >>> cache["ab"], len(cache)
    ((97, 98), 1)
    """

    def __init__(self, work_out: Callable[[str], Iterable[int]]) -> None:
        self.work_out = work_out

    def __missing__(self, text: str) -> Ids:
        ids = tuple(self.work_out(text))
        if len(text) <= LONGEST_TEXT:
            if len(self) >= MOST_ENTRIES:
                self.clear()  # the common words soon come back
            self[text] = ids
        return ids
