"""From a seed to a sheet for each student. A key is the same page, with the blanks filled in."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path

from tokcourse.arguments import require_choice, require_count
from tokcourse.teaching.publishing import render
from tokcourse.teaching.worksheets.dice import Dice
from tokcourse.teaching.worksheets.families import WordCounts
from tokcourse.teaching.worksheets.own_words import check_words, variations
from tokcourse.teaching.worksheets.topics import TOPICS, Problem, bpe
from tokcourse.views.lattices import lattice
from tokcourse.views.tokens import visible
from tokcourse.writing import write_files

MOST_STUDENTS = 500
LARGEST_SEED = 999_999_999  # it has to fit on the page, and in a file's name
TRIES = 20_000
OUR_NAMES = re.compile(r"seed-\d+-(all-)?(sheet|key)s?(/(sheet|key)-\d+)?\.html")


@dataclass(frozen=True)
class Sheet:
    seed: int
    number: int
    problems: dict[str, Problem]  # by topic, in the order of the course
    own_words: bool


def make_sheets(
    seed: int,
    students: int = 1,
    topics: Iterable[str] = (),
    words: WordCounts | None = None,
    merges: int | None = None,
) -> list[Sheet]:
    """Sheets of which no two share a problem. With no `topics`, they have all of them."""
    if require_count(seed, "The seed") > LARGEST_SEED:
        raise ValueError("The seed is printed on every page, so give it nine digits at most.")
    if require_count(students, "The number of students", 1) > MOST_STUDENTS:
        raise ValueError(
            f"One run makes up to {MOST_STUDENTS} sheets. For more, run it again with another seed."
        )
    asked = [require_choice(topic, "topic", TOPICS) for topic in topics]
    names = [name for name in TOPICS if name in asked or not asked]
    if words is not None:
        check_words(words)
        if not any(TOPICS[name].from_counts for name in names):
            raise ValueError(
                "Only the topics bpe and wordpiece train on word counts. "
                "Add one of those, or leave your words out."
            )
    if merges is not None:
        if require_count(merges, "The number of merges", 2) > bpe.MOST_MERGES:
            raise ValueError(f"For a pencil, keep the merges to {bpe.MOST_MERGES} at most.")
        if "bpe" not in names:
            raise ValueError("Only the topic bpe takes --merges. Add it, or leave that out.")
    drawn = {name: [*islice(_problems(name, seed, words, merges), students)] for name in names}
    if len(drawn[scarce := min(names, key=lambda name: len(drawn[name]))]) < students:
        raise ValueError(
            f"There are only {len(drawn[scarce])} different {scarce} problems to be had. "
            "Ask for fewer students, or give more words."
        )
    return [
        Sheet(seed, i + 1, {name: drawn[name][i] for name in names}, words is not None)
        for i in range(students)
    ]


def _problems(
    name: str, seed: int, words: WordCounts | None, merges: int | None
) -> Iterator[Problem]:
    """One topic's problems. Each avoids those before it, and knows nothing of those after."""
    topic, options = TOPICS[name], {"merges": merges} if merges and name == "bpe" else {}
    dice = (Dice(f"{name} {seed} {number}") for number in count(1))
    if words and topic.from_counts:
        for counts in variations(Dice(f"{name} {seed}"), words, options.get("merges", bpe.MERGES)):
            yield topic.from_counts(next(dice), counts, **options)
        return
    used: list[object] = []
    for one in dice:
        tries = (topic.draw(one, **options) for _ in range(TRIES))
        if not (new := next((p for p in tries if p and getattr(p, topic.given) not in used), None)):
            return
        used.append(getattr(new, topic.given))
        yield new


def document(sheets: Sequence[Sheet], key: bool = False) -> bytes:
    """Self-contained HTML, with a printed page for each topic of each sheet."""
    helpers = {"visible": visible, "lattice": lattice, "ord": ord}
    return render("document.html", sheets=sheets, key=key, topics=TOPICS, **helpers)


def write_sheets(sheets: Sequence[Sheet], out: Path) -> tuple[Path, Path]:
    """Write the files, and return the two to print: all the sheets, and all the keys.

    Sheets and keys of single students go into two folders, so that one can be shared whole.
    Those left from another run with this seed would pass for new ones, so they are set aside.
    """
    out, stem, several = out.expanduser(), f"seed-{sheets[0].seed}", len(sheets) > 1
    there = [*out.glob(f"{stem}-*"), *out.glob(f"{stem}-*/*")]
    names = (path.relative_to(out).as_posix() for path in there)
    files: dict[str, bytes | None] = dict.fromkeys(filter(OUR_NAMES.fullmatch, names))
    whole = f"{stem}-all-{{}}s.html" if several else f"{stem}-{{}}.html"
    for kind, key in (("sheet", False), ("key", True)):
        files[whole.format(kind)] = document(sheets, key)
        for sheet in sheets if several else []:
            files[f"{stem}-{kind}s/{kind}-{sheet.number:03}.html"] = document([sheet], key)
    write_files(out, files)
    return out / whole.format("sheet"), out / whole.format("key")
