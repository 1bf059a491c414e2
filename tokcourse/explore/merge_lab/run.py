"""A whole run of training, kept small enough that any step of it can be looked up at once."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

from tokcourse.arguments import require_text
from tokcourse.models import bpe, shortcuts, word_ends, wordpiece
from tokcourse.models.counting import Corpus, Pair, Word, alphabet_of, merge_word
from tokcourse.models.trace import Rules, Step, next_step
from tokcourse.models.vocabulary import UNK, Special


@dataclass(frozen=True)
class Settings:
    """One way to train. An `end_of_word` of "##" marks continuations, as WordPiece does."""

    end_of_word: str | None = "_"
    tie_break: str = "first"
    score: str = "frequency"

    def __post_init__(self) -> None:
        if self.end_of_word is not None:
            require_text(self.end_of_word, "end_of_word")
        self.spell_out({})  # this and `rules` refuse what they don't know
        self.rules()

    @property
    def prefix(self) -> str:
        """What marks a symbol that continues a word, if anything does."""
        return wordpiece.PREFIX if self.end_of_word == wordpiece.PREFIX else ""

    def rules(self) -> Rules:
        if self.prefix:
            return Rules(self.score, self.tie_break, wordpiece.join_pair)
        return Rules(self.score, self.tie_break)

    def spell_out(self, counts: Mapping[str, int]) -> Corpus[str]:
        if self.prefix:
            return wordpiece.starting_corpus(counts)
        return word_ends.starting_corpus(counts, self.end_of_word)

    def letters(self, symbol: str) -> str:
        """A symbol without our marks, for comparing runs. The end of a word becomes a space."""
        if self.prefix:
            return wordpiece.unescape(symbol.removeprefix(self.prefix))
        if self.end_of_word is None:
            return symbol
        return self._decoder.join([symbol, self.end_of_word])  # it drops only the last space

    @cached_property
    def _decoder(self) -> bpe.BPE:
        return bpe.BPE([], [], self.end_of_word)


class Run:
    """The merges that `settings` learn from a corpus. They are numbered from 1.

    Instead of a corpus for each merge, it keeps the few forms that each word passes through.

    >>> run = Run({"moo": 2, "mop": 1}, Settings(), limit=2)
    >>> run.tokens, run.corpus_sizes, run.corpus(1)
    (['mo', 'moo'], [12, 9, 7], {('mo', 'o', '_'): 2, ('mo', 'p', '_'): 1})
    """

    def __init__(self, counts: Mapping[str, int], settings: Settings, limit: int) -> None:
        self.counts, self.settings, self.limit = counts, settings, limit
        self.rules = settings.rules()
        self.start = settings.spell_out(counts)
        self.alphabet = alphabet_of(self.start)
        learn = shortcuts.trainer(self.start, limit) or wordpiece.learn_merges  # for any score
        self.merges = learn(self.start, limit, self.rules)
        self.tokens: list[str] = [self.rules.join(*pair) for pair in self.merges]
        self.numbers = {pair: number for number, pair in enumerate(self.merges, start=1)}

        self._lives = []  # for each word: when it changed, what it became, and its count
        changes = [size_of(self.start)] + [0] * len(self.merges)
        for word, count in self.start.items():
            numbers, forms = zip(*self._replay(word), strict=True)
            self._lives.append((numbers, forms, count))
            for number, (before, after) in zip(numbers[1:], pairwise(forms), strict=True):
                changes[number] += (len(after) - len(before)) * count
        self.corpus_sizes = list(accumulate(changes))  # in tokens, after 0, 1, 2... merges

    def _replay(self, word: Word[str]) -> Iterator[tuple[int, Word[str]]]:
        yield 0, word
        while found := [self.numbers[pair] for pair in pairwise(word) if pair in self.numbers]:
            number = min(found)
            word = merge_word(word, self.merges[number - 1], self.tokens[number - 1])
            yield number, word

    def vocab(self, merges: int) -> list[str]:
        return self.alphabet + self.tokens[:merges]

    def corpus(self, merges: int) -> Corpus[str]:
        """The corpus as it stands after that many merges."""
        return {
            forms[bisect_right(numbers, merges) - 1]: count for numbers, forms, count in self._lives
        }

    def step(self, number: int) -> Step[str]:
        """One merge in full, as the plain trainer would report it."""
        step = next_step(self.corpus(number - 1), self.vocab(number - 1), self.rules)
        assert step is not None
        return step

    def forms(self, word: str) -> dict[int, list[str | Special]]:
        """Any word as it starts (0), and after each merge that changes it."""
        [symbols] = self.settings.spell_out({word: 1})
        known = {*self.alphabet, *self.tokens}
        return {
            number: [symbol if symbol in known else UNK for symbol in form]
            for number, form in self._replay(symbols)
        }

    def segment(self, word: str, merges: int) -> list[str | Special]:
        """Any word, cut by that many merges."""
        return [form for number, form in self.forms(word).items() if number <= merges][-1]

    def match_longest(self, word: str, merges: int) -> list[str] | None:
        """Any word, cut by longest match with the vocabulary of that many merges."""
        [(first, *others)] = self.settings.spell_out({word: 1})
        for symbol in others:
            first = self.rules.join(first, symbol)
        return wordpiece.longest_match(first, set(self.vocab(merges)), self.settings.prefix)

    def births(self) -> dict[str, tuple[int, Pair[str]]]:
        """For each learned token, the number of the merge that made it, and its two parts."""
        return {self.tokens[number - 1]: (number, pair) for pair, number in self.numbers.items()}


def size_of(corpus: Corpus[str]) -> int:
    """How many tokens long a corpus is."""
    return sum(len(word) * count for word, count in corpus.items())
