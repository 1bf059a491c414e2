"""New words to go with an instructor's corpus: real ones, if it is in English."""

import re
from collections import Counter
from functools import cache

from tokcourse.models.counting import Pair
from tokcourse.models.word_ends import spell_out
from tokcourse.teaching.worksheets.dice import Dice
from tokcourse.teaching.worksheets.families import WORDS, WordCounts, regrafts, splices
from tokcourse.text import corpora

# Short words such as toy corpora are made of, which presidents seldom use. They are model-written.
SHORT = """
    bag ban bat bed bee bell bet bin bog bud bug bun can cap car cart cat chat chip cow cub cup
    dig dog dot dug fan fat fin fog fun gun hat hen hip hop hot hug hum hut jam jet jog jug kit lap
    leg lid lip log map mat mop mug nap net nut pan pat pen pet pig pin pit pot pug pun pup rag ram
    rat rub rug run sing sip snug song sun tag tan tap tea tin tip top toy tub tug wig wing
"""
UNSUITABLE = re.compile("rap(e|is)|sex|slav|kill|murder|rac(is|ial)|abort|gay|homo|negr|retard")


@cache
def english() -> dict[str, None]:
    """Everyday words, in a fixed order: ours, then those that recent speeches use in lower case."""
    counts = Counter(" ".join(corpora.speeches(1960)).split())
    usual = (word for word, n in counts.items() if n >= 4 and re.fullmatch("[a-z]{3,8}", word))
    short = (word + ending for word in SHORT.split() for ending in ("", "s"))
    return dict.fromkeys([*WORDS, *short, *(word for word in usual if not UNSUITABLE.search(word))])


def candidates(dice: Dice, counts: WordCounts) -> tuple[list[str], list[str]]:
    """Words in the corpus's own letters: those to prefer, and then those to fall back on.

    Among the first, its own stems and endings lead. For another language they are all that we have.
    """
    likely, spliced = dice.shuffled(regrafts(counts)), dice.shuffled(splices(counts))
    if 2 * sum(word in english() for word in counts) <= len(counts):
        usual = set().union(*map(_triples, counts))  # a word made of these looks like the language
        spliced.sort(key=lambda word: (len(_triples(word) - usual), len(word)))
        return [*likely, *spliced], spliced
    letters = set("".join(counts))
    real = dice.shuffled(word for word in english() if letters.issuperset(word))
    words = dict.fromkeys([*likely, *spliced, *real])
    return [w for w in words if w in english() and w not in counts], [*likely, *spliced]


def _triples(word: str) -> set[str]:
    return {f" {word} "[i : i + 3] for i in range(len(word))}


def spare_case(counts: WordCounts) -> tuple[str, list[Pair[str]]]:
    """A word and two merges that longest match cuts differently. Many corpora learn none such.

    >>> spare_case({"kot": 5})
    ('kot', [('o', 't'), ('k', 'o')])
    """
    word = next((word for word in counts if word[1:] and word[:3] != word[0] * 3), "nerve")
    a, b, c = spell_out(word)[:3]
    return word, [(b, c), (a, b)]
