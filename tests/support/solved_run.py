"""Run one lesson with a solution in place of each starter.

This proves that a solution needs only what the lesson has defined by then. The network is shut
off, which proves that the lesson needs none.
"""

import json
import re
import socket
import subprocess
import sys
from pathlib import Path

import nbformat

import tokcourse as tc


def exercise_of(cell):
    """The exercise id and the name of the learner's answer, if this is an exercise cell."""
    if "exercise" in cell.metadata.get("tags", []):
        return re.search(r'tc\.check\("([^"]+)", (\w+)\)$', cell.source).groups()
    return None


def in_new_process(path, solutions):
    """`solutions` has each exercise's, as `tc.solution` shows it."""
    return subprocess.run(
        [sys.executable, "-X", "utf8", "-m", __name__, path],
        cwd=Path(__file__).parents[2],
        input=json.dumps(solutions),
        capture_output=True,
        encoding="utf-8",
    )


def no_network(*arguments, **options):
    raise SystemExit("The lesson tried to use the network.")


if __name__ == "__main__":
    socket.socket.connect = socket.getaddrinfo = no_network
    solutions, namespace = json.load(sys.stdin), {"display": repr}
    for cell in nbformat.read(sys.argv[1], 4).cells:
        if found := exercise_of(cell):
            exercise, name = found
            source = solutions[exercise]
            exec(source if source.startswith("def ") else f"{name} = {source}", namespace)
            feedback = tc.check(exercise, namespace[name])
            assert feedback, f"{exercise}: {feedback!r}"
        elif cell.cell_type == "code":
            exec(cell.source, namespace)
