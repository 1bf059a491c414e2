"""Make small changes to each solution, and list those that the checker still calls solved.

    python -m tools.mutate_solutions [--diagnoses] [ID ...]

A survivor is either another right answer or a sign of a missing input. With `--diagnoses`, it lists
what the checker says of the others, so that one can see whether that is true.
"""

import argparse
import ast
from collections.abc import Callable, Iterator
from copy import deepcopy
from typing import Any
from unittest.mock import patch

from tokcourse.exercises import catalog, guard, judging
from tokcourse.exercises.definitions import Arguments, Coding
from tokcourse.exercises.feedback import solution_source

OPERATORS: dict[type, list[type]] = {
    ast.Lt: [ast.LtE, ast.Gt, ast.NotEq],
    ast.LtE: [ast.Lt, ast.GtE, ast.Eq],
    ast.Gt: [ast.GtE, ast.Lt, ast.NotEq],
    ast.GtE: [ast.Gt, ast.LtE, ast.Eq],
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq, ast.Lt, ast.Gt],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Div: [ast.FloorDiv, ast.Mult],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
}
NAMES = {
    "min": ["max"],
    "max": ["min"],
    "sum": ["max"],
    "set": ["list"],
    "sorted": ["list"],
    "strip": ["lstrip", "rstrip"],
    "rstrip": ["strip", "lstrip"],
    "removeprefix": ["lstrip", "removesuffix"],
    "startswith": ["endswith", "__contains__", "__eq__"],
    "endswith": ["startswith", "__contains__"],
    "casefold": ["lower", "upper"],
    "lower": ["upper"],
    "find": ["rfind"],
    "splitlines": ["split"],
    "most_common": ["items"],
}
# Slips in a string, most of them in a pattern.
TEXTS = [("+", ""), ("+", "*"), (".", ""), (",", ""), ("?!", "?"), ("?!", "!"), (r"\s", " ")]
TEXTS += [("0-9", "1-9"), ("0-9", "0-8"), ("a-z", "b-z"), ("a-z", "a-y"), ("##", "#"), ("K", "")]
TEXTS += [("NFKC", "NFKD"), ("<0x", "<"), ("utf-8", "latin-1"), ("replace", "ignore")]


def _changes(node: ast.AST) -> Iterator[tuple[str, Any]]:
    """Each small change to a node, as one of its fields and a new value for that."""
    match node:
        case ast.Constant(bool(value)):
            yield "value", not value
        case ast.Constant(int(value) | float(value)):
            yield from [("value", value + 1), ("value", value - 1)]
        case ast.Constant(str(text)):
            slips = [text.replace(old, new, 1) for old, new in TEXTS if old in text]
            yield from (("value", other) for other in ["" if text else " ", *slips])
        case ast.Compare(ops=ops):
            for i, op in enumerate(ops):
                for other in OPERATORS.get(type(op), []):
                    yield "ops", [*ops[:i], other(), *ops[i + 1 :]]
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op):
            yield from (("op", other()) for other in OPERATORS.get(type(op), []))
        case ast.Call(ast.Name(name)):
            yield from (("func", ast.Name(other)) for other in NAMES.get(name, []))
        case ast.Attribute(attr=name):
            yield from (("attr", other) for other in NAMES.get(name, []))
        case ast.comprehension(ifs=[_]):
            yield "ifs", []
        case ast.Slice():
            yield from ((end, None) for end in ("lower", "upper") if getattr(node, end))
    if isinstance(node, ast.If | ast.IfExp):
        yield from [("test", ast.Constant(True)), ("test", ast.Constant(False))]
    if isinstance(node, ast.If | ast.For | ast.While):
        for i in range(len(node.body)):
            yield "body", [*node.body[:i], ast.Pass(), *node.body[i + 1 :]]
    if isinstance(node, ast.For):
        yield "body", [*node.body, ast.Break()]


def mutants(exercise: Coding) -> Iterator[tuple[str, Callable[..., Any]]]:
    """Each changed solution, with a label: the first line that differs, by its number."""
    tree = ast.parse(solution_source(exercise))
    for node in ast.walk(tree):  # a change to a docstring or a type would change nothing
        if isinstance(node, ast.FunctionDef) and ast.get_docstring(node):
            del node.body[0]
        for field in {"annotation", "returns"} & set(node._fields):
            setattr(node, field, getattr(node, field) and ast.Name("object"))
    original = ast.unparse(tree)
    seen = {original}
    for place, node in enumerate(ast.walk(tree)):
        for field, value in _changes(node):
            changed = deepcopy(tree)
            setattr(list(ast.walk(changed))[place], field, value)
            if (source := ast.unparse(changed)) not in seen:
                seen.add(source)
                lines = enumerate(zip(original.split("\n"), source.split("\n"), strict=False), 1)
                label = next((f"{n}: {new.strip()}" for n, (old, new) in lines if old != new), "")
                names = dict(exercise.solution.__globals__)
                exec(compile(source, "<mutant>", "exec"), names)
                yield label or "a last break", names[exercise.solution.__name__]


def survivors(exercise: Coding) -> list[str]:
    inputs = exercise.inputs()
    return [
        label
        for label, mutant in mutants(exercise)
        if all(_passes(exercise, mutant, arguments) for arguments in inputs)
    ]


def _passes(exercise: Coding, mutant: Callable[..., Any], arguments: Arguments) -> bool:
    # Many mutants never end. The solutions need few lines, so they can be stopped much sooner.
    with patch.object(guard, "MOST_LINES", 20_000 + 10 * len(repr(arguments))):
        return judging.attempt(exercise, mutant, arguments).right


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    every = [name for core, deeper in catalog.outline().values() for name in core + deeper]
    parser.add_argument("ids", nargs="*", default=every)
    parser.add_argument("--diagnoses", action="store_true")
    options = parser.parse_args()
    exercises = [found for found in map(catalog.find, options.ids) if isinstance(found, Coding)]
    if options.diagnoses:
        for exercise in exercises:
            for label, mutant in mutants(exercise):
                verdict = judging.judge_code(exercise, mutant)
                if verdict.mistake:
                    print(exercise.id, label, "=>", verdict.mistake.message)
        return
    alive = [f"{exercise.id} {label}" for exercise in exercises for label in survivors(exercise)]
    total = sum(1 for exercise in exercises for _ in mutants(exercise))
    print(*alive, f"{len(alive)} of {total} survive", sep="\n")


if __name__ == "__main__":
    main()
