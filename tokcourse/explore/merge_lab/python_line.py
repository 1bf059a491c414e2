"""The Python that gives the merges on show."""

from collections.abc import Mapping
from dataclasses import asdict

from tokcourse.explore.merge_lab.corpus_box import is_counts
from tokcourse.explore.merge_lab.merge_list import MergeList
from tokcourse.explore.merge_lab.run import Run
from tokcourse.explore.merge_lab.settings import Settings


def python_for(run: MergeList, merges: int) -> str:
    """A call of `train`, or for the learner's own picks, just their list.

    >>> print(python_for(Run({"low": 5}, Settings(), 8), 2))
    corpus = {'low': 5}
    tok = tc.BPE.train(corpus, num_merges=2)
    """
    if isinstance(run, Run):
        return f"corpus = {run.source!r}\ntok = {_training(run, merges)}"
    return f"merges = {list(run.merges[:merges])!r}"


def _training(run: Run, merges: int) -> str:
    s, pattern = run.settings, run.pipeline.pattern
    given: dict[str, tuple[object, object]]
    tie = {"tie_break": (s.tie_break, "first")}
    if s.prefix:
        given = {"score": (s.score, "likelihood"), **tie, "pattern": (pattern, None)}
        return _call("tc.WordPiece.train", merges, given)
    if s.score == "frequency" and s.in_bytes and s.keep_spaces:
        return _call("tc.ByteBPE.train", merges, {"pattern": (pattern, "gpt2"), **tie})
    if s.score == "frequency" and not s.in_bytes and not s.keep_spaces:
        given = {"end_of_word": (s.end_of_word, "_"), **tie, "pattern": (pattern, None)}
        return _call("tc.BPE.train", merges, given)
    # No tokenizer's own `train` offers this mixture, so the lab has to do it.
    usual = asdict(Settings()) | {"keep_spaces": None}
    given = {name: (value, usual[name]) for name, value in asdict(s).items()}
    if isinstance(run.source, str) and is_counts(run.source, None):
        given["read_as"] = ("text", None)
    return _call("tc.explore.merges", merges, given | {"step": (merges, None)}) + ".tokenizer"


def _call(function: str, merges: int, given: Mapping[str, tuple[object, object]]) -> str:
    """`given` has each argument's value, and its default. Those that are the same are left out."""
    options = [f"{name}={value!r}" for name, (value, usual) in given.items() if value != usual]
    return f"{function}({', '.join(['corpus', f'num_merges={merges}', *options])})"
