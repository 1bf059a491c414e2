"""Timing several contenders on one job, on a machine whose speed comes and goes.

They take turns, and each is given its best time. Each also has a process of its own, because one
library can leave the memory in a state that slows the next by half.
"""

import gc
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from multiprocessing import get_context
from time import perf_counter
from typing import Any


@dataclass(frozen=True)
class Entry:
    """The functions go to another process, so they can't be lambdas."""

    name: str
    run: Callable[..., Any]
    inputs: Sequence[Callable[[], Any]]  # called before each run, untimed, to make its arguments
    rounds: int = 3

    def time(self) -> tuple[float, Any]:
        arguments = [make() for make in self.inputs]
        gc.collect()
        start = perf_counter()
        result = self.run(*arguments)
        return perf_counter() - start, result


def fresh_process() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, get_context("spawn"))


def race(title: str, *entries: Entry, same: bool = False) -> list[Any]:
    """Print each entry's best time, and the first entry's time over it. Returns their results."""
    best = [float("inf")] * len(entries)
    results: list[Any] = [None] * len(entries)
    with ExitStack() as stack:
        processes = [stack.enter_context(fresh_process()) for _ in entries]
        for turn in range(max(entry.rounds for entry in entries)):
            for i, entry in enumerate(entries):
                if turn < entry.rounds:
                    seconds, results[i] = processes[i].submit(entry.time).result()
                    best[i] = min(best[i], seconds)
    print(f"\n| {title} | Seconds | First row ÷ this |\n|---|--:|--:|")
    for entry, seconds, result in zip(entries, best, results, strict=True):
        print(f"| {entry.name} | {seconds:.3f} | {best[0] / seconds:.2f} |", flush=True)
        if same:
            require_same(results[0], result, entry.name)
    return results


def require_same(ours: object, theirs: object, name: str) -> None:
    if ours != theirs:
        sys.exit(f"{name} gave another result than ours, so the times can't be compared.")
