"""From a corpus to the text in the lab's box, and from that text to a run of training."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

import ipywidgets as widgets
import regex

from tokcourse.arguments import Ambiguous, Arguments, require_count, require_text
from tokcourse.explore import controls
from tokcourse.explore.merge_lab.runs import Run, Source
from tokcourse.explore.merge_lab.settings import Settings
from tokcourse.explore.panels import aside, counted
from tokcourse.text.pipeline import Texts, documents_of
from tokcourse.text.word_counts import looks_like_word_counts, parse_word_counts, skipped_lines

LONGEST_CORPUS = 200_000
READINGS = {"as it looks": "", "word counts": "counts", "running text": "text"}
AS_TEXT = {"running text": {"read_as": "text"}}
SPACE_IN_FRONT = regex.compile(r'(?m)␣|^[ \t]*" [^\s"]+"')
HEADER = regex.compile(r"(?i)(?<![a-z])(counts?\b|freq)")
UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")

Counts = tuple[tuple[str, int], ...]  # not a dict, so that a cache can know them again
Read = tuple[str | Counts, tuple[str, ...]]  # a corpus, and the lines that were left out of it


class CorpusBox:
    """The box, a line on how it was read, and a button for each reading if it has several."""

    def __init__(self, corpus: Texts, read_as: str | None, redraw: Callable[[], None]) -> None:
        self._given = counts_of(corpus) if isinstance(corpus, Mapping) else None
        text = "\n".join(documents_of(corpus)) if self._given is None else as_lines(self._given)
        self.text = controls.text_box("Corpus (text or word counts)", text, 5, 180)
        self.read_as = controls.menu("Read the corpus", READINGS, read_as or "")
        self.reading, self.buttons = widgets.HTML().add_class("tok-reading"), controls.row()
        self._redraw = redraw
        self._answers: dict[str, Arguments] = {}  # a doubt quotes its line, so none goes stale
        self._again = controls.button("Choose again how to read it", partial(self._answer, {}))
        self._read, self.train = lru_cache(4)(read_corpus), lru_cache(2)(_train)  # runs A and B

    def with_total(self) -> str:
        """How release 994586a wrote the given counts, if one of them could pass for their total."""
        if not self._given:
            return ""
        total = ("Total", sum(count for _, count in self._given))
        return as_lines((*self._given, total)).replace(" ", "\t")

    def is_counts(self, text: str) -> bool:
        read_as: str = self.read_as.value
        return read_as == "counts" if read_as else looks_like_word_counts(text)

    def has_spaced_words(self, text: str) -> bool:
        """Is it word counts, with a space in front of some word?"""
        return bool(SPACE_IN_FRONT.search(text)) and self.is_counts(text)

    def run(self, settings: Settings, limit: int) -> Run:
        """Train on the box, and say under it how it was read."""
        with self.buttons.hold_sync(), self.reading.hold_sync():  # or they blink at every step
            self.reading.value = ""
            self.corpus = self._settled()
            run, said = self.train(self.corpus, settings, limit)
            self.reading.value = aside(said).source
        return run

    def _settled(self) -> Read:
        """What the box holds, by the answers so far. If they aren't enough, ask for another."""
        self.buttons.children = []
        text = controls.typed(self.text, LONGEST_CORPUS)
        choices = {"read_as": self.read_as.value}
        if self._given and self.read_as.value != "text" and text == as_lines(self._given):
            return self._given, ()  # there is no doubt about what Python gave us
        while True:
            try:
                return self._read(text, **choices)
            except Ambiguous as both:
                if both.doubt not in self._answers:
                    self.buttons.children = [
                        controls.button(f"Read as {name}", partial(self._answer, {both.doubt: how}))
                        for name, how in both.readings.items()
                    ]
                    raise ValueError(both.doubt) from None
                self.buttons.children = [self._again]
                choices |= self._answers[both.doubt]

    def _answer(self, answer: dict[str, Arguments]) -> None:
        self._answers = self._answers | answer if answer else {}
        self._redraw()


def counts_of(corpus: Mapping[str, int]) -> Counts:
    """As whitespace parts the words. Only a single space in front of one is kept."""
    counts: Counter[str] = Counter()
    for word, count in corpus.items():
        for part in regex.findall(r"(?:^ )?\S+", require_text(word, "Each word")):
            counts[part.replace("␣", " ")] += require_count(count, f"The count of {word!r}")
    return tuple((+counts).items())


def as_lines(counts: Counts) -> str:
    """As a learner would type them. A word that holds a separator goes in quotes.

    >>> print(as_lines((("well,", 2), (" new", 1))))
    "well," 2
    ␣new 1
    """
    words = ((word.replace(" ", "␣").replace('"', '""'), count) for word, count in counts)
    return "\n".join(f'"{w}" {n}' if set(w) & set(',;:=|"') else f"{w} {n}" for w, n in words)


def read_corpus(text: str, read_as: str = "", **choices: Any) -> Read:
    r"""The text itself if it is running text, or else its words and counts.

    Unless told which it is, it leaves out no line but a header that names the counts, or its title.

    >>> read_corpus('word count\n␣new 2\n" renew" 2')
    (((' new', 2), (' renew', 2)), ('word count',))
    """
    if read_as == "text" or not (read_as or looks_like_word_counts(text)):
        return text, ()
    try:
        counts, skipped = parse_word_counts(text, **choices), skipped_lines(text, **choices)
    except Ambiguous as both:
        raise Ambiguous(both.doubt, {**both.readings, **({} if read_as else AS_TEXT)}) from None
    except ValueError as problem:
        raise Ambiguous(str(problem), AS_TEXT) from None
    if skipped and not (read_as or choices or HEADER.search(skipped[-1])):
        doubt = f"“{skipped[-1][:40]}” is not a word and a count, but the lines under it are."
        raise Ambiguous(doubt, {"a heading to leave out": {"read_as": "counts"}, **AS_TEXT})
    return tuple((word.replace("␣", " "), n) for word, n in counts.items()), tuple(skipped)


def _train(corpus: Read, settings: Settings, limit: int) -> tuple[Run, str]:
    """A run on what `read_corpus` gave, and some sentences on how that was read."""
    source: Source
    read, skipped = corpus
    if isinstance(read, str):
        source, how, remark = read, "running text", ""
        if settings.split is None and 3 * len(UNSPACED.findall(read)) > len(read):
            settings = replace(settings, split="words")
            remark = " Its script has few spaces, so it is split at punctuation too."
    else:
        source, how, remark = {}, "“word count” lines", ""
        spaced = any(word.startswith(" ") for word, _ in read)
        if settings.keep_spaces and not spaced:
            remark = " Each was given a space in front: type ␣ before your word too."
        elif spaced and not settings.keep_spaces:
            remark = " Their spaces are dropped, unless Word marks is “␣ in front”."
        for word, count in read:
            word = " " * (not spaced) + word if settings.keep_spaces else word.strip()
            source[word] = source.get(word, 0) + count
        if skipped:
            how += ", skipping " + " and ".join(f"“{line[:40]}”" for line in skipped[:3])
            how += f" and {len(skipped) - 3} more" * (len(skipped) > 3)
    run = Run(source, settings, limit)
    words = counted(run.counts.total(), "word")
    return run, f"Read as {how}: {words}, {len(run.counts):,} distinct.{remark}"
