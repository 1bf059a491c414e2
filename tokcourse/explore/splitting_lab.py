"""The splitting explorer: one text, cut in five ways."""

from collections.abc import Callable, Sequence

from tokcourse.explore import controls
from tokcourse.explore.frame import Explorer
from tokcourse.explore.panels import aside, first_chips
from tokcourse.models.byte_bpe import spell_out
from tokcourse.text.splitting import split_characters, split_words
from tokcourse.views import markup as m
from tokcourse.views.direction import direction_of
from tokcourse.views.markup import Html
from tokcourse.views.tokens import Token

EXAMPLE = "A cafe\u0301 isn't 喫茶店! 👍🏽"
LONGEST_TEXT = 2000
WAYS: dict[str, Callable[[str], Sequence[Token]]] = {
    "whitespace": str.split,
    "words": split_words,
    "graphemes": split_characters,
    "code points": list,
    "UTF-8 bytes": spell_out,
}


class SplittingLab(Explorer):
    """Split a text by whitespace, words, graphemes, code points and bytes, and count each."""

    def __init__(self, text: str = EXAMPLE) -> None:
        self.text = controls.text_box("Text", text, rows=2)
        purpose = "The smaller the pieces, the longer the sequence."
        super().__init__("Splitting", purpose, controls.row(self.text), height=240)

    def draw(self) -> Html:
        text = controls.typed(self.text, LONGEST_TEXT)
        direction, rows = direction_of([text]), []
        for way, split in WAYS.items():
            tokens = split(text)
            name = m.tag("b", way, style="white-space:nowrap")
            rows.append([name, len(tokens), len(set(tokens)), first_chips(tokens, None, direction)])
        key = aside(
            "Types are distinct tokens. ␣ is a space, ◌ holds a mark that belongs on a letter, "
            "and ‹C3› is a byte that is only part of a character."
        )
        return m.join([m.table(rows, ["split by", "tokens", "types", ""]), key])
