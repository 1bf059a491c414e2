"""A list of merges and what it does to a text, and a run of training that makes such a list."""

import heapq
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, reduce
from itertools import accumulate, chain, groupby, pairwise
from typing import Any, NamedTuple

from tokcourse.explore.merge_lab.settings import Settings
from tokcourse.fast import training
from tokcourse.models import wordpiece
from tokcourse.models.bpe import BPE, is_small
from tokcourse.models.byte_bpe import BYTES, ByteBPE
from tokcourse.models.counting import Corpus, Pair, Word, alphabet_of
from tokcourse.models.tokenizer import Tokenizer
from tokcourse.models.trace import Step, next_step
from tokcourse.models.vocabulary import UNK, Vocabulary
from tokcourse.models.wordpiece import WordPiece, longest_match
from tokcourse.views.direction import direction_of
from tokcourse.views.tokens import Token

LONGEST_WORD = 400
Source = str | dict[str, int]  # running text, or word counts


class Form(NamedTuple):
    """A text just after a merge has changed it. At its start, the `number` is 0."""

    number: int
    tokens: list[Token]
    piece: Sequence[Token]  # the piece that the merge changed, or all of the text at its start


class MergeList:
    """A tokenizer's merges, numbered from 1."""

    def __init__(self, tok: BPE | ByteBPE | WordPiece, settings: Settings) -> None:
        self.tok, self.settings, self.rules = tok, settings, settings.rules()
        self.merges: Sequence[Pair[Any]] = tok.merges
        self.tokens = [self.rules.join(*pair) for pair in self.merges]
        self.numbers = {pair: number for number, pair in enumerate(self.merges, start=1)}
        self.figures: dict[str, list[int]] = {}  # what else is known of each merge, by its name
        self.forms = lru_cache(maxsize=1)(self._forms)  # a slider asks for the same text again

    @cached_property
    def births(self) -> dict[Any, int]:
        """The number of the merge that makes each token."""
        births: dict[Any, int] = {}
        for number, token in enumerate(self.tokens, start=1):
            if births.setdefault(token, number) != number:
                # A converted file lists every pair that spells a token, but only one ever makes it.
                letters = tuple(token[i : i + 1] for i in range(len(token)))
                births.update((word[0], n) for n, word in self.turns(letters) if len(word) == 1)
        return births

    def turns(self, word: Word[Any]) -> Iterator[tuple[int, Word[Any]]]:
        """Each turn of `apply_merges`, which keeps only the last: a number, and the word."""
        ranks = self.numbers
        while known := [(ranks[pair], i) for i, pair in enumerate(pairwise(word)) if pair in ranks]:
            number, i = min(known)
            word = (*word[:i], self.tokens[number - 1], *word[i + 2 :])
            yield number, word

    def spelled_out(self, text: str) -> Iterable[Word[Any]]:
        spell_out = self.tok.spell_out if isinstance(self.tok, BPE) else self.settings.spell_out
        return map(spell_out, self.tok.pipeline.pieces(text))

    def _forms(self, text: str) -> list[Form]:
        """A text as it starts, and after each merge that changes it."""
        known = self.tok.vocab
        words = [tuple(s if s in known else UNK for s in word) for word in self.spelled_out(text)]
        forms = [Form(0, list(chain(*words)), list(chain(*words)))]
        turns = [[(n, i, form) for n, form in self.turns(word)] for i, word in enumerate(words)]
        for number, changes in groupby(heapq.merge(*turns), key=lambda change: change[0]):
            for _, i, form in changes:
                words[i] = form
            forms.append(Form(number, list(chain(*words)), form))
        return forms

    def changes(self, text: str, merges: int) -> int:
        """How many times that many merges change a text."""
        forms = self.forms(text)
        return next((i for i, form in enumerate(forms) if form.number > merges), len(forms)) - 1

    def cut(self, text: str, merges: int) -> list[Token]:
        """A text as `tokenizer(merges)` cuts it. WordPiece keeps no merges to replay."""
        if self.settings.prefix:
            tok = self.tokenizer(merges)
            return [tok.vocab[i] for i in tok.encode(text)]
        return self.forms(text)[self.changes(text, merges)].tokens

    def match_longest(self, text: str) -> list[list[Token]]:
        """Each piece of a text, cut by longest match. A byte token such as <0xF0> stands alone."""
        pieces: list[Any] = []
        for word in self.spelled_out(text):
            for alone, group in groupby(word, key=lambda symbol: symbol[:3] == "<0x"):
                symbols = list(group)
                pieces += symbols if alone else [reduce(self.rules.join, symbols)]
        return [longest_match(p, self.tok.vocab, self.settings.prefix) or [UNK] for p in pieces]

    def tokenizer(self, merges: int) -> Tokenizer[Any]:
        """A tokenizer with only the first `merges` merges, and without the tokens of later ones."""
        tok, kept = self.tok, self.merges[:merges]
        later = set(self.tokens[merges:]).difference(self.tokens[:merges], *kept)
        vocab = Vocabulary[Any]((token for token in tok.vocab if token not in later), tok.vocab.unk)
        if isinstance(tok, BPE):
            return type(tok)(vocab, kept, tok.end_of_word, tok.pipeline)
        return type(tok)(vocab, kept, tok.pipeline)

    def direction(self, tokens: Iterable[Token]) -> str:
        """Which way tokens read. With no letters of their own, they go as the others do."""
        return direction_of(tokens, "") or direction_of(self.tokens[:200])


class Run(MergeList):
    """The merges that `settings` learn from a corpus, or else those that a learner has `picked`.

    Instead of a corpus for each merge, it keeps the few forms that each word passes through.

    >>> run = Run({"moo": 2, "mop": 1}, Settings(), limit=2)
    >>> run.tokens, run.corpus_sizes, run.corpus(1)
    (['mo', 'moo'], [12, 9, 7], {('mo', 'o', '_'): 2, ('mo', 'p', '_'): 1})
    """

    def __init__(
        self, source: Source, settings: Settings, limit: int, picked: list[Pair[Any]] | None = None
    ) -> None:
        self.source, self.limit, self.picked = source, limit, picked
        pipeline, rules = settings.pipeline(), settings.rules()
        self.counts = pipeline.count(source)
        _check_words(self.counts)
        self.start = {settings.spell_out(word): count for word, count in self.counts.items()}
        self.alphabet = alphabet_of(self.start)
        self.alphabet_size = 256 if settings.in_bytes else len(self.alphabet)
        learn = wordpiece.learn_merges if is_small(self.start) else training.learn_merges
        merges: list[Any] = learn(self.start, limit, rules) if picked is None else picked
        first = BYTES if settings.in_bytes else [UNK, *self.alphabet]  # as in each kind's `train`
        vocab: list[Any] = [*first, *(rules.join(*pair) for pair in merges)]
        if settings.in_bytes or settings.prefix:
            kind = ByteBPE if settings.in_bytes else WordPiece
            super().__init__(kind(vocab, merges, pipeline), settings)
        else:
            super().__init__(BPE(vocab, merges, settings.end_of_word, pipeline), settings)

        self._lives = []  # for each word: when it changed, what it became, and its count
        changes = [sum(len(word) * count for word, count in self.start.items())] + [0] * len(merges)
        pair_counts = [0] * len(merges)  # how often each pair occurred when it was merged
        for word, count in self.start.items():
            life = {0: word, **dict(self.turns(word))}
            self._lives.append((list(life), list(life.values()), count))
            for (_, before), (number, after) in pairwise(life.items()):
                changes[number] += (len(after) - len(before)) * count
                pair_counts[number - 1] += list(pairwise(before)).count(merges[number - 1]) * count
        self.corpus_sizes = list(accumulate(changes))  # in tokens, after 0, 1, 2... merges
        self.figures = {"count": pair_counts, "corpus length": self.corpus_sizes[1:]}

    def corpus(self, merges: int) -> Corpus[Any]:
        """The corpus as it stands after that many merges."""
        return {
            forms[bisect_right(numbers, merges) - 1]: count for numbers, forms, count in self._lives
        }

    def step(self, number: int) -> Step[Any]:
        """One merge in full, as the plain trainer would report it."""
        vocab = self.alphabet + self.tokens[: number - 1]
        step = next_step(self.corpus(number - 1), vocab, self.rules, self.merges[number - 1])
        assert step is not None
        return step


def _check_words(counts: dict[str, int]) -> None:
    if not any(map(str.strip, counts)):
        raise ValueError("The corpus has no words. Type some text, or lines such as “low 5”.")
    if len(longest := max(counts, key=len)) > LONGEST_WORD:
        raise ValueError(
            f"The word that starts “{longest[:20]}” has {len(longest):,} characters, and the limit "
            f"is {LONGEST_WORD}. Break it up with spaces, or choose another split in More settings."
        )
