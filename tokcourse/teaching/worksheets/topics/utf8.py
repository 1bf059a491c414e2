"""Encode two characters, find the characters in a row of bytes, and cut a line as GPT-2 does.

The texts are model-written.
"""

import unicodedata
from dataclasses import dataclass

import regex

from tokcourse.teaching.worksheets.dice import Dice
from tokcourse.text.patterns import ALTERNATIVES

TWO_BYTES = "ñüçøßåêłšžğőλπΩΣδθДЯБФШюя£"  # not é or Ж, which the lesson works through
THREE_BYTES = "€₹→∞√≈♪★あのねさカナ山水月本"
SNIPPETS = [
    *["thé🍵", "año🎉", "süß🍰", "été→", "5€ más", "mår🌙", "да 🙂", "π≈3.1", "£2→€"],
    *["茶 çay", "🐟 sjø", "½ 🍋!", "3°→5°", "♪ olé", "山 über", "ñu🐾!", "θ→∞", "né à 京"],
]
OPENINGS = ["We'll", "I'll", "She'd", "They'd", "He'll", "You'd", "Let's", "Don't"]
VERBS = ["pay", "bid", "save", "add", "owe", "win", "lend"]
AMOUNTS = ["${}", "£{}", "{}%", "{}p", "{}kg", "€{}"]
STOPS = ["?", "?!", "...", "!", ","]
SHOUTS = ["IT'S OK", "I CAN'T", "WE'RE IN", "I'M OUT", "DON'T", "I WON'T"]
LONGEST_LINE = 29


@dataclass(frozen=True)
class Bytes:
    characters: list[str]
    snippet: str
    cut: int  # a token ends after this many of the snippet's bytes
    shown: str  # the whole characters among those
    line: str

    @staticmethod
    def name(character: str) -> str:
        name = unicodedata.name(character).lower()
        return "a Chinese character" if name.startswith("cjk") else name.capitalize()

    @staticmethod
    def bits(character: str) -> list[tuple[str, str]]:
        """Each byte as its marker, which ends at the first 0, and the code point's bits."""
        parts = (f"{byte:08b}".partition("0") for byte in character.encode("utf-8"))
        return [(ones + zero, rest) for ones, zero, rest in parts]

    @property
    def pieces(self) -> list[tuple[str, int | None]]:
        """Each with the number of the alternative that matched it."""
        numbered = "|".join(f"({pattern})" for pattern in ALTERNATIVES["gpt2"].values())
        return [(found[0], found.lastindex) for found in regex.finditer(numbered, self.line)]


def _line(dice: Dice) -> str:
    amount = dice.pick(AMOUNTS).format(dice.between(12, 99)) + dice.pick(STOPS)
    gaps = dice.shuffled([" ", " ", dice.pick(["  ", "   "])])
    rest = [dice.pick(VERBS), amount, dice.pick(SHOUTS)]
    return dice.pick(OPENINGS) + "".join(gap + part for gap, part in zip(gaps, rest, strict=True))


def draw(dice: Dice) -> Bytes | None:
    characters = dice.shuffled([dice.pick(TWO_BYTES), dice.pick(THREE_BYTES)])
    snippet, line = dice.pick(SNIPPETS), _line(dice)
    data = snippet.encode("utf-8")
    cut = dice.between(1, len(data) - 1)
    shown = data[:cut].decode("utf-8", "ignore")
    gives_away = any(character in snippet for character in characters)
    if not shown or len(shown.encode("utf-8")) == cut or gives_away or len(line) > LONGEST_LINE:
        return None
    return Bytes(characters, snippet, cut, shown, line)
