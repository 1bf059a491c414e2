"""Longest match with its working shown, by noting what the package's segmenter looks up."""

from collections.abc import Container
from dataclasses import dataclass, field

from tokcourse.models.wordpiece import longest_match


@dataclass
class Turn:
    """What was tried at one place in the word, longest first, and the token that was found."""

    misses: list[str] = field(default_factory=list)
    token: str | None = None


@dataclass(frozen=True)
class Match:
    tokens: list[str] | None  # None if at some place no token fits
    turns: list[Turn]


class _WatchedVocabulary:
    def __init__(self, vocab: Container[str]) -> None:
        self.vocab = vocab
        self.turns = [Turn()]

    def __contains__(self, token: object) -> bool:
        if found := token in self.vocab:
            self.turns[-1].token = str(token)
            self.turns.append(Turn())
        else:
            self.turns[-1].misses.append(str(token))
        return found


def watch_longest_match(word: str, vocab: Container[str], prefix: str = "") -> Match:
    """The tokens of `word`, and every look-up on the way.

    >>> watch_longest_match("hugs", {"hug", "##s"}, "##").turns
    [Turn(misses=['hugs'], token='hug'), Turn(misses=[], token='##s')]
    """
    watched = _WatchedVocabulary(vocab)
    tokens = longest_match(word, watched, prefix)
    return Match(tokens, [turn for turn in watched.turns if turn.token or turn.misses])
