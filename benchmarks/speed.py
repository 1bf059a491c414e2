"""Our training and encoding beside other libraries': `python -m benchmarks.speed`.

The contenders in a table take turns on the same text, and each is given its best time. Results
that should be the same are compared, and a difference stops the run.
"""

import gc
import io
import json
import os
import pickle
import platform
import random
import string
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stderr
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import tokcourse as tc
from tokcourse.formats import hub
from tokcourse.models.byte_bpe import BYTES, STAND_INS, from_stand_ins, to_stand_ins
from tokcourse.text import corpora
from tokcourse.text.patterns import PATTERNS

MB = 1_000_000  # characters, nearly all of them one byte
MERGES = 16_000
GPT2 = "openai-community/gpt2"
THREADS = os.cpu_count() or 1
PEERS = ("tokenizers", "rustbpe", "subword-nmt", "tiktoken")
# GPT-2's pattern as tiktoken itself writes it, which is quicker in its engine.
TIKTOKEN_PATTERN = (
    r"'(?:[sdmt]|ll|ve|re)| ?\p{L}++| ?\p{N}++| ?[^\s\p{L}\p{N}]++|\s++$|\s+(?!\S)|\s"
)


@dataclass(frozen=True)
class Entry:
    name: str
    run: Callable[..., Any]
    set_up: Callable[[], Any] | None = None  # untimed, before each run, and its result is passed in
    rounds: int = 3


def race(title: str, *entries: Entry, same: bool = False) -> list[Any]:
    """Print each entry's best time, and the first entry's time over it. Returns their results."""
    best = dict.fromkeys(entries, float("inf"))
    results = {}
    for turn in range(max(entry.rounds for entry in entries)):
        for entry in (entry for entry in entries if turn < entry.rounds):
            arguments = [entry.set_up()] if entry.set_up else []
            gc.collect()
            start = perf_counter()
            result = entry.run(*arguments)
            best[entry] = min(best[entry], perf_counter() - start)
            results[entry] = pickle.dumps(result)  # so that the collector can't slow the next one
            del result
    answers = [pickle.loads(result) for result in results.values()]
    print(f"\n| {title} | Seconds | First row ÷ this |\n|---|--:|--:|")
    for entry, answer in zip(entries, answers, strict=True):
        print(f"| {entry.name} | {best[entry]:.3f} | {best[entries[0]] / best[entry]:.2f} |")
        if same:
            require_same(answers[0], answer, entry.name)
    return answers


def require_same(ours: object, theirs: object, name: str) -> None:
    if ours != theirs:
        sys.exit(f"{name} gave another result than ours, so the times can't be compared.")


def speeches(size: int) -> list[str]:
    """The oldest speeches, up to `size` characters in all."""
    documents = []
    for speech in corpora.speeches():
        if size > 0:
            documents.append(speech[:size])
        size -= len(speech)
    return documents


# Each trainer imports its own library, so that a peak of memory holds no other's.


def train_ours(documents: Any, tie_break: str = "first") -> list[bytes]:
    tok = tc.ByteBPE.train(documents, MERGES, tie_break=tie_break)
    return [left + right for left, right in tok.merges]


def train_tokenizers(documents: list[str]) -> list[bytes]:
    from tokenizers import Tokenizer, models, pre_tokenizers, trainers

    tok = Tokenizer(models.BPE())
    tok.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    trainer = trainers.BpeTrainer(
        vocab_size=256 + MERGES, initial_alphabet=STAND_INS, show_progress=False
    )
    tok.train_from_iterator(documents, trainer)
    return [from_stand_ins("".join(pair)) for pair in json.loads(tok.to_str())["model"]["merges"]]


def train_rustbpe(documents: list[str]) -> list[bytes]:
    import rustbpe

    tok = rustbpe.Tokenizer()
    tok.train_from_iterator(iter(documents), 256 + MERGES, pattern=TIKTOKEN_PATTERN)
    return [bytes(token) for token, _ in tok.get_mergeable_ranks()[len(BYTES) :]]


def train_subword_nmt(documents: list[str]) -> int:
    from subword_nmt.learn_bpe import learn_bpe

    merges = io.StringIO()
    with redirect_stderr(io.StringIO()):  # its progress bar
        learn_bpe(io.StringIO("\n".join(documents)), merges, MERGES, min_frequency=1)
    return merges.getvalue().count("\n") - 1


def training(documents: list[str]) -> None:
    _, by_id, library, rust = race(
        f"Byte-level training, 10 MB, {MERGES:,} merges",
        Entry("Ours", lambda: train_ours(documents)),
        Entry('Ours, `tie_break="lowest_id"`', lambda: train_ours(documents, "lowest_id")),
        Entry("`tokenizers`", lambda: train_tokenizers(documents)),
        Entry("`rustbpe`", lambda: train_rustbpe(documents)),
    )
    require_same(by_id, rust, "rustbpe")
    # tokenizers numbers the bytes in the order of their stand-ins, so it breaks ties otherwise.
    pieces = tc.ByteBPE.train("", 0).pipeline.count(documents)
    spelled = {to_stand_ins(piece.encode("utf-8")): count for piece, count in pieces.items()}
    merges = tc.BPE.train(spelled, MERGES, None, "lowest_id").merges
    require_same([from_stand_ins(left + right) for left, right in merges], library, "tokenizers")
    race(
        f"Training on words, 10 MB, {MERGES:,} merges",
        Entry("Ours", lambda: len(tc.BPE.train(documents, MERGES).merges), rounds=2),
        Entry("`subword-nmt`", lambda: train_subword_nmt(documents), rounds=1),
        same=True,  # only in number: it glues the end symbol to the last letter
    )
    small = speeches(MB)
    race(
        "Training on words, 1 MB, 2,000 merges",
        Entry("Our WordPiece, by likelihood", lambda: tc.WordPiece.train(small, 2000).merges),
        Entry("Our BPE", lambda: tc.BPE.train(small, 2000).merges),
    )
    race(
        "Byte-level training on a stream",
        Entry("100 MB: the 10 MB ten times", lambda: train_ours(stream(documents, 10)), rounds=2),
        Entry("10 MB", lambda: train_ours(stream(documents, 1)), rounds=2),
        same=True,
    )


def stream(documents: list[str], times: int) -> Iterator[str]:
    """Fresh copies of the documents, one at a time, as if read from files."""
    return (text.encode("utf-8").decode("utf-8") for _ in range(times) for text in documents)


def encoding(documents: list[str]) -> None:
    import tiktoken
    import tokenizers
    from tiktoken._educational import SimpleBytePairEncoding

    text, small = "".join(documents), "".join(speeches(MB))
    ours = partial(tc.pretrained, GPT2)
    warm = ours()
    warm.encode(text)
    ranks = {token: i for i, token in enumerate(warm.vocab) if isinstance(token, bytes)}
    tik = tiktoken.Encoding(
        "gpt2", pat_str=TIKTOKEN_PATTERN, mergeable_ranks=ranks, special_tokens={}
    )
    simple = SimpleBytePairEncoding(pat_str=PATTERNS["gpt2"], mergeable_ranks=ranks)
    library = partial(tokenizers.Tokenizer.from_file, str(hub.fetch(GPT2)))
    race(
        "GPT-2 encoding, 10 MB as one string",
        Entry("Ours, empty cache", lambda tok: tok.encode(text), ours, rounds=5),
        Entry("Ours, text seen before", lambda: warm.encode(text)),
        Entry("`tiktoken`", lambda: tik.encode_ordinary(text), rounds=5),
        Entry("`tokenizers`", lambda tok: tok.encode_batch_fast([text])[0].ids, library, rounds=1),
        same=True,
    )
    race(
        f"GPT-2 encoding, 10 MB as {len(documents)} documents",
        Entry("Ours, empty cache", lambda tok: list(map(tok.encode, documents)), ours, rounds=5),
        Entry(
            f"`tiktoken`, {THREADS} threads",
            lambda: tik.encode_ordinary_batch(documents, num_threads=THREADS),
            rounds=5,
        ),
        Entry(
            f"`tokenizers`, {THREADS} threads",
            lambda tok: [found.ids for found in tok.encode_batch_fast(documents)],
            library,
            rounds=2,
        ),
        same=True,
    )
    paragraphs = text.split("\n\n")
    race(
        f"GPT-2 encoding, 10 MB as {len(paragraphs):,} paragraphs",
        Entry("Ours, empty cache", lambda tok: list(map(tok.encode, paragraphs)), ours),
        Entry("`tiktoken`, one by one", lambda: list(map(tik.encode_ordinary, paragraphs))),
        Entry(
            f"`tiktoken`, {THREADS} threads",
            lambda: tik.encode_ordinary_batch(paragraphs, num_threads=THREADS),
        ),
        same=True,
    )
    race(
        "GPT-2 encoding, 1 MB as one string",
        Entry("Ours, empty cache", lambda tok: tok.encode(small), ours),
        Entry("`tiktoken`", lambda: tik.encode_ordinary(small)),
        Entry("`tiktoken._educational`", lambda: simple.encode(small, visualise=None), rounds=2),
        same=True,
    )
    word = "".join(random.Random(0).choices(string.ascii_lowercase, k=100_000))
    long, _, theirs = race(
        "GPT-2 encoding, one word of random letters",
        Entry("Ours, 100,000 letters", lambda: warm.encode(word), rounds=7),
        Entry("Ours, 10,000 letters", lambda: warm.encode(word[:10_000]), rounds=7),
        Entry("`tiktoken`, 100,000 letters", lambda: tik.encode_ordinary(word)),
    )
    require_same(long, theirs, "tiktoken")
    race(
        "Training on one word of random letters, 500 merges",
        Entry("Ours, 100,000 letters", lambda: tc.ByteBPE.train(word).merges),
        Entry("Ours, 10,000 letters", lambda: tc.ByteBPE.train(word[:10_000]).merges),
    )


def train_on_one_string(documents: list[str]) -> None:
    train_ours("".join(documents))


def train_on_a_stream(documents: list[str]) -> None:
    train_ours(stream(documents, 10))


def peak_megabytes(work: Callable[[list[str]], object], path: Path) -> float:
    """The most memory that this process has held, once it has done the work."""
    work(pickle.loads(path.read_bytes()))
    # Linux lets getrusage report the parent's peak, so ask for this program's own.
    status = Path("/proc/self/status").read_text(encoding="utf-8")
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def memory(documents: list[str]) -> None:
    if sys.platform != "linux":
        print("\nPeak memory is measured only on Linux.")
        return
    works: dict[str, Callable[[list[str]], object]] = {
        "Python and the text alone": len,
        "Ours, 10 MB as documents": train_ours,
        "Ours, 10 MB as one string": train_on_one_string,
        "Ours, 100 MB as a stream": train_on_a_stream,
        "`tokenizers`, 10 MB as documents": train_tokenizers,
        "`rustbpe`, 10 MB as documents": train_rustbpe,
    }
    print("\n| Byte-level training in a fresh process | Peak memory, MB |\n|---|--:|")
    with TemporaryDirectory() as folder:
        path = Path(folder) / "documents.pickle"
        path.write_bytes(pickle.dumps(documents))
        for name, work in works.items():
            with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
                print(f"| {name} | {fresh.submit(peak_megabytes, work, path).result():.0f} |")


def importing() -> None:
    program = (
        "import sys, time; start = time.perf_counter(); import tokcourse; "
        "heavy = sorted({'pandas', 'matplotlib', 'ipywidgets'} & set(sys.modules)) or 'none'; "
        "print(f'\\n`import tokcourse`: {time.perf_counter() - start:.2f} s. "
        "Of pandas, matplotlib and ipywidgets it loads {heavy}.')"
    )
    sys.stdout.flush()
    subprocess.run([sys.executable, "-c", program], check=True)


def main() -> None:
    peers = ", ".join(f"{name} {version(name)}" for name in PEERS)
    print(f"Python {platform.python_version()}, {platform.machine()}, {THREADS} cores; {peers}")
    documents = speeches(10 * MB)
    training(documents)
    encoding(documents)
    memory(documents)
    importing()


if __name__ == "__main__":
    main()
