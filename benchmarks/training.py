"""The time and memory that training takes, beside other libraries'."""

import io
import json
import pickle
import sys
from collections.abc import Callable
from contextlib import redirect_stderr
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import tokcourse as tc
from benchmarks.encoding import TIKTOKEN_PATTERN
from benchmarks.racing import Entry, fresh_process, race, require_same
from benchmarks.texts import MB, random_word, speeches, stream
from tokcourse.models.byte_bpe import BYTES, STAND_INS, from_stand_ins, to_stand_ins
from tokcourse.text.pipeline import Pipeline

MERGES = 16_000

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


def train_on_words(documents: list[str]) -> int:
    return len(tc.BPE.train(documents, MERGES).merges)


def merges_of(kind: Any, num_merges: int, corpus: Any) -> Any:
    return kind.train(corpus, num_merges).merges


def train_on_one_string(documents: list[str]) -> list[bytes]:
    return train_ours("".join(documents))


def train_on_a_stream(documents: list[str], times: int = 10) -> list[bytes]:
    return train_ours(stream(documents, times))


def times() -> None:
    by_lowest_id = partial(train_ours, tie_break="lowest_id")
    _, by_id, library, rust = race(
        f"Byte-level training, 10 MB, {MERGES:,} merges",
        Entry("Ours", train_ours, [speeches], rounds=7),
        Entry('Ours, `tie_break="lowest_id"`', by_lowest_id, [speeches], rounds=7),
        Entry("`tokenizers`", train_tokenizers, [speeches], rounds=7),
        Entry("`rustbpe`", train_rustbpe, [speeches], rounds=7),
    )
    require_same(by_id, rust, "rustbpe")
    # tokenizers numbers the bytes in the order of their stand-ins, so it breaks ties otherwise.
    pieces = Pipeline(pattern="gpt2", keep_spaces=True).count(speeches())
    spelled = {to_stand_ins(piece.encode("utf-8")): count for piece, count in pieces.items()}
    merges = tc.BPE.train(spelled, MERGES, None, "lowest_id").merges
    require_same([from_stand_ins(left + right) for left, right in merges], library, "tokenizers")
    race(
        f"Training on words, 10 MB, {MERGES:,} merges",
        Entry("Ours", train_on_words, [speeches], rounds=2),
        Entry("`subword-nmt`", train_subword_nmt, [speeches], rounds=1),
        same=True,  # only in number: it glues the end symbol to the last letter
    )
    small = partial(speeches, MB)
    race(
        "Training on words, 1 MB, 2,000 merges",
        Entry("Our WordPiece, by likelihood", partial(merges_of, tc.WordPiece, 2000), [small]),
        Entry("Our BPE", partial(merges_of, tc.BPE, 2000), [small]),
    )
    unigram = partial(tc.Unigram.train, vocab_size=2000)
    race("Unigram, 0.5 MB, 2,000 tokens", Entry("Ours", unigram, [partial(speeches, MB // 2)], 2))
    race(
        "Byte-level training on a stream",
        Entry("100 MB: the 10 MB ten times", train_on_a_stream, [speeches], rounds=2),
        Entry("10 MB", partial(train_on_a_stream, times=1), [speeches], rounds=2),
        same=True,
    )
    train = partial(merges_of, tc.ByteBPE, 500)
    race(
        "Training on one word of random letters, 500 merges",
        Entry("Ours, 100,000 letters", train, [partial(random_word, 100_000)], rounds=7),
        Entry("Ours, 10,000 letters", train, [partial(random_word, 10_000)], rounds=7),
    )


def peak_megabytes(work: Callable[[list[str]], object], path: Path) -> float:
    """The most memory that this process has held, once it has done the work."""
    work(pickle.loads(path.read_bytes()))
    # Linux lets getrusage report the parent's peak, so ask for this program's own.
    status = Path("/proc/self/status").read_text(encoding="utf-8")
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def memory() -> None:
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
        path.write_bytes(pickle.dumps(speeches()))
        for name, work in works.items():
            with fresh_process() as fresh:
                print(f"| {name} | {fresh.submit(peak_megabytes, work, path).result():.0f} |")
