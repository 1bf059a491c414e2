"""English words that share stems and endings, and small corpora drawn from them.

The families are model-written. Any change to them changes the sheet that a seed gives.
"""

from collections.abc import Iterable, Sequence

from tokcourse.teaching.worksheets.dice import Dice

WordCounts = dict[str, int]

VERB = ("", "s", "ed", "er", "ing")
VERB_IN_E = ("e", "es", "ed", "er", "ing")
PLAIN_VERB = ("", "s", "ed", "ing")
ADJECTIVE = ("", "er", "est", "ly")
ADJECTIVE_IN_E = ("e", "er", "est", "ely")

# Every stem of a family takes each of its endings, with no change of spelling.
FAMILIES = [
    ("walk talk call mark park", VERB),
    ("play pray spray plant", VERB),
    ("cook look book lock pack", VERB),
    ("test heat seat treat roast", VERB),
    ("mend tend sand land hand", VERB),
    ("mow sow row tow wait", VERB),
    ("learn earn open clean", VERB),
    ("seal heal peel sail mail", VERB),
    ("print paint point rent post", VERB),
    ("load lock roll toast boast", VERB),
    ("bak rak wad skat trad", VERB_IN_E),
    ("sav wav shav shar star", VERB_IN_E),
    ("tim min din lin hik", VERB_IN_E),
    ("rac trac danc car tam", VERB_IN_E),
    ("vot mov lov rov clos", VERB_IN_E),
    ("tast bast teas eras", VERB_IN_E),
    ("rest nest need seed end", PLAIN_VERB),
    ("rain stain strain train start", PLAIN_VERB),
    ("lean near rear tend dent", PLAIN_VERB),
    ("steer enter reset seem", ("", "s")),
    ("slow low new cold bold", ADJECTIVE),
    ("near dear neat clear mean", ADJECTIVE),
    ("deep steep sweet keen weak", ADJECTIVE),
    ("soft stern smart short vast", ADJECTIVE),
    ("kind mild wild calm warm", ADJECTIVE),
    ("lat saf san tam rar", ADJECTIVE_IN_E),
    ("wid wis nic fin rip", ADJECTIVE_IN_E),
    ("dens tens ters sor clos", ADJECTIVE_IN_E),
]
# Never trained on. Their letters meet in many orders, so that one of them trips up longest match.
STRANGERS = """
    alert alter arena aside aster baker baser beset cares crane cream crate dealer dense desert
    desk dinner dress earnest easel eaten eater edge elder ember endless erase ester garden genre
    ginger green inert inner insert inset inside kernel ladder laser later leader learnt lesser
    lesson letter linen linger master meter needle nerve nested older onset order owner panel
    parent pearl pester planet plaster ponder present press reader real red redo reed reel relay
    render renew repeat resent reside rested return reward rider ring rinse riser rower salted
    sender sense series serene setter singer sister slant sleep sled slower snore sore spear
    stare steal steam stern stone store street tale taller tease tender tense tinder tinsel
    tiger tinge toner tower trees trend wander water western winter wires
"""


def _joined(stems: Iterable[str], endings: Sequence[str]) -> list[str]:
    return [stem + ending for stem in stems for ending in endings]


RELATIVES = [word for stems, endings in FAMILIES for word in _joined(stems.split(), endings)]
WORDS = list(dict.fromkeys(RELATIVES + STRANGERS.split()))


def draw_corpus(dice: Dice, size: int, highest_count: int) -> tuple[WordCounts, list[str]]:
    """Up to `size` words made of a few stems and endings, and the rest of their family."""
    stems, endings = dice.pick(FAMILIES)
    few = _joined(dice.some(stems.split(), size - 2), dice.some(endings, 3))
    counts = {word: dice.between(2, highest_count) for word in dice.some(few, size)}
    return counts, [word for word in _joined(stems.split(), endings) if word not in counts]


def splices(counts: WordCounts) -> list[str]:
    """New words, real or not, made of the start of one word and the end of another.

    >>> splices({"to": 1, "be": 1})
    ['te', 'tbe', 'toe', 'tobe', 'bo', 'bto', 'beo', 'beto']
    """
    made = (
        first[:stop] + second[-size:]
        for first in counts
        for second in counts
        if first != second
        for stop in range(1, len(first) + 1)
        for size in range(1, len(second) + 1)
    )
    return [word for word in dict.fromkeys(made) if word not in counts and len(word) <= 8]


def regrafts(counts: WordCounts) -> list[str]:
    """The likeliest new words: each stem with each ending, as far as the words show theirs.

    >>> regrafts({"low": 5, "lowest": 2, "new": 2, "newer": 6})
    ['lower', 'newest']
    """
    stems, endings = [], []
    for word in counts:
        shared = (
            word[:stop]
            for stop in range(len(word), 2, -1)
            if any(other != word and other.startswith(word[:stop]) for other in counts)
        )
        if stem := next(shared, ""):
            stems.append(stem)
            endings.append(word.removeprefix(stem))
    made = dict.fromkeys(_joined(stems, endings))
    return [word for word in made if word not in counts and len(word) <= 10]
