"""The same merges as `models.bpe.learn_merges`, without recounting the corpus after each one.

A merge changes only the pairs that touch it. So remember where each pair occurs, update the
counts around those places, and keep the candidates in a heap.
"""

import gc
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from heapq import heappop, heappush
from itertools import pairwise
from typing import Any, Generic

from tokcourse.fast import Pair, Symbol, Word
from tokcourse.progress_bars import progress_bar

Corpus = dict[Word[Symbol], int]
Rules = Any  # the record of `models/trace.py`, which is not imported, as `models` imports this
Entry = tuple[Any, ...]  # minus the score, what breaks a tie, the pair: the smaller, the better

MOST_SPELLED = 50_000_000  # characters in all the tokens; GPT-2's come to a third of a million
UPSIDE_DOWN = bytes(reversed(range(256)))


class LinkedCorpus(Generic[Symbol]):
    """All the words end to end in one linked list, with counts that follow each merge.

    It offers a score what `models.scores.Counts` does: pairs, symbols, total and replacements.
    """

    def __init__(self, corpus: Corpus[Symbol]) -> None:
        self.row: list[Symbol | None] = [None]  # None parts the words, and fills emptied places
        self.weight: list[int] = [0]  # the count of the word that each place belongs to
        for word, count in corpus.items():
            self.row += word
            self.row.append(None)
            self.weight += [count] * (len(word) + 1)
        self.next = list(range(1, len(self.row) + 1))
        self.previous = [-1, 0, *self.next[:-2]]
        places: dict[Any, list[int]] = defaultdict(list)
        for place, pair in enumerate(pairwise(self.row)):
            places[pair].append(place)
        # Where each pair has stood, in ascending order. Merges leave some of these out of date.
        self.places: dict[Pair[Symbol], list[int]] = {
            pair: found for pair, found in places.items() if None not in pair
        }
        self.pairs: Counter[Pair[Symbol]] = Counter({
            pair: self.weigh(found) for pair, found in self.places.items()
        })
        self.symbols: Counter[Symbol] = Counter()
        for word, count in corpus.items():
            for symbol in word:
                self.symbols[symbol] += count
        self.total = self.symbols.total()

    def weigh(self, places: list[int]) -> int:
        """How many occurrences in the text these places stand for."""
        return sum(map(self.weight.__getitem__, places))

    def find(self, pair: Pair[Symbol]) -> Iterator[int]:
        """The places where the pair still stands, from left to right."""
        left, right = pair
        for place in self.places[pair]:
            if self.row[place] == left and self.row[self.next[place]] == right:
                yield place

    def update_first_place(self, pair: Pair[Symbol]) -> None:
        """Forget the places before the first at which the pair still stands."""
        places = self.places[pair]
        del places[: places.index(next(self.find(pair)))]

    def replacements(self, pair: Pair[Symbol]) -> int:
        """How many new tokens the merge would make: `a a a` holds `a a` twice, but makes one."""
        if pair[0] != pair[1]:
            return self.pairs[pair]
        made, used = 0, 0
        for place in self.find(pair):
            if place != used:
                made += self.weight[place]
                used = self.next[place]
        return made

    def merge(self, pair: Pair[Symbol], token: Symbol) -> list[Pair[Symbol]]:
        """Merge the pair everywhere, and return the new pairs that this brings about."""
        left, right = pair
        made = self.replacements(pair)
        row, following, previous = self.row, self.next, self.previous
        # For each neighbour of the new token, the places where the two now make a pair.
        on_left: dict[Symbol | None, list[int]] = defaultdict(list)
        on_right: dict[Symbol | None, list[int]] = defaultdict(list)
        for place in self.places.pop(pair):
            second = following[place]
            if row[place] == left and row[second] == right:
                before, after = previous[place], following[second]
                row[place], row[second] = token, None
                following[place], previous[after] = after, place
                on_left[row[before]].append(before)
                on_right[row[after]].append(place)
        # The right side goes first: in `a b a b`, the pair `ab a` comes, and then goes again.
        new_pairs = []
        for neighbour, places in on_right.items():
            if neighbour is not None:
                new_pairs.append(self._move(places, (right, neighbour), (token, neighbour)))
        for neighbour, places in on_left.items():
            if neighbour is not None:
                new_pairs.append(self._move(places, (neighbour, left), (neighbour, token)))
        self.pairs[pair] = 0
        self.total -= made
        self.symbols[left] -= made
        self.symbols[right] -= made
        self.symbols[token] = made
        return new_pairs

    def _move(self, places: list[int], old: Pair[Symbol], new: Pair[Symbol]) -> Pair[Symbol]:
        """Record that `new` now stands at these places, where `old` stood."""
        self.places[new] = places
        self.pairs[new] = count = self.weigh(places)
        self.pairs[old] -= count
        return new


def learn_merges(corpus: Corpus[Symbol], num_merges: int, rules: Rules) -> list[Pair[Symbol]]:
    """The pairs that `trace(corpus, num_merges, rules)` would merge, in order."""
    merges, spelled = [], 0
    with collector_paused(), progress_bar("Merging", num_merges) as advance:
        for _, pair in zip(range(num_merges), best_pairs(corpus, rules), strict=False):
            merges.append(pair)
            advance(1)
            # Once all counts tie, one token can swallow its neighbours, and every stage is kept.
            if (spelled := spelled + len(pair[0]) + len(pair[1])) > MOST_SPELLED:
                raise ValueError(
                    f"After {len(merges):,} merges the tokens are whole stretches of the corpus, "
                    f"and would soon fill the memory. Pass min_count={max(2, rules.min_count + 1)} "
                    "or more, so that rare pairs are not merged, or ask for fewer merges."
                )
    return merges


@contextmanager
def collector_paused() -> Iterator[None]:
    """Stop Python searching all our lists, again and again, for garbage that refers to itself.

    Training makes none. Ordinary garbage is still freed at once.
    """
    if was_running := gc.isenabled():
        gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


def best_pairs(corpus: Corpus[Symbol], rules: Rules) -> Iterator[Pair[Symbol]]:
    """Give the best pair, merge it, and repeat until no pairs are left.

    The heap is lazy: an entry may be out of date, provided that it flatters its pair. Then
    whatever is on top and still up to date must be the best.
    """
    linked = LinkedCorpus(corpus)
    score = rules.scorer
    least = max(1, rules.min_count)  # a count only ever falls, so a pair below this is out for good
    ids = {symbol: i for i, symbol in enumerate(sorted(linked.symbols))}
    heap: list[Entry] = []
    latest: dict[Pair[Symbol], Entry] = {}  # each pair's newest entry; older ones are ignored
    pairs_with: dict[Symbol, set[Pair[Symbol]]] = defaultdict(set)

    def entry_for(pair: Pair[Symbol]) -> Entry:
        if rules.tie_break == "first":
            return -score(pair, linked), linked.places[pair][0], pair
        if rules.tie_break == "greatest":
            return -score(pair, linked), _descending(pair[0]), _descending(pair[1]), pair
        return -score(pair, linked), ids[pair[0]], ids[pair[1]], pair

    def offer(pairs: Iterable[Pair[Symbol]]) -> None:
        for pair in pairs:
            if linked.pairs[pair] >= least:
                latest[pair] = entry = entry_for(pair)
                heappush(heap, entry)
                if rules.score != "frequency":
                    pairs_with[pair[0]].add(pair)
                    pairs_with[pair[1]].add(pair)

    offer(linked.pairs)
    while heap:
        entry = heappop(heap)
        pair = entry[-1]
        if entry is not latest[pair] or linked.pairs[pair] < least:
            continue
        linked.update_first_place(pair)
        if entry != entry_for(pair):
            offer([pair])
            continue
        yield pair
        token = rules.join(*pair)
        ids[token] = len(ids)
        offer(linked.merge(pair, token))
        if rules.score != "frequency":
            # The ratio and the likelihood favour rare symbols. The two just merged have become
            # rarer, so the entries of their other pairs may no longer flatter them.
            offer(pairs_with[pair[0]] | pairs_with[pair[1]])


def _descending(symbol: str | bytes) -> str:
    """A key that sorts symbols from greatest to least. Its last character puts "ab" before "a"."""
    data = symbol if isinstance(symbol, bytes) else symbol.encode("utf-8", "surrogatepass")
    return data.translate(UPSIDE_DOWN).decode("latin-1") + chr(256)
