"""Keeping ordinary text away from the special tokens in the library's vocabulary.

To the library a special token is one more string in the vocabulary. A name in the raw text is cut
out first, as we do. But NFKC turns "［UNK］" into "[UNK]" after that, and the model would find it
there. Or the training text may have made an ordinary token "[UNK]". In those cases the file writes
every ordinary "[" in another character, its disguise, and the decoder takes that off again.
"""

from collections.abc import Iterable
from typing import Any

from tokcourse.formats.exporting.checking import Inexact
from tokcourse.models.bpe import BPE
from tokcourse.models.byte_bpe import ByteBPE
from tokcourse.models.tokenizer import Tokenizer
from tokcourse.text.patterns import PATTERNS
from tokcourse.text.standardizing import STEPS

BRACKETS = "[]<>(){}|"  # the named patterns treat these, their disguises and the spares alike
FULL_WIDTH = 0xFEE0  # from an ASCII character to its wide twin
SPARES = [chr(code) for code in range(0xFDD0, 0xFDF0)]  # Unicode will never give these a meaning


def can_arise(name: str, steps: Iterable[str]) -> bool:
    """Might the steps make `name` out of a text that doesn't hold it?

    >>> can_arise("[UNK]", ["nfkc"]), can_arise("[UNK]", ["nfkc", "lowercase", "prefix_space"])
    (True, False)
    """
    rewritten = ruled_out = False
    for step in steps:
        rewritten |= " " in name or step not in ("prefix_space", "collapse_spaces")
        if step in ("lowercase", "casefold", "strip_punctuation"):
            ruled_out = STEPS[step](name) != name  # what these change, they leave nowhere
        elif step.startswith("nf"):
            ruled_out = False  # NFKC can bring back capitals and brackets
    return rewritten and not ruled_out


def _at_risk(tok: Tokenizer[Any], name: str) -> bool:
    if name in tok.vocab:
        return True
    if isinstance(tok, BPE) or tok.pipeline.pattern == "code_points":
        # The first reaches a longer token only by a merge, and the second has no longer piece.
        return len(name) == 1 and can_arise(name, tok.pipeline.steps)
    by_words = tok.pipeline.pattern in ("words", "whole_words")
    cut_off = by_words and name[0] in BRACKETS and name[1:2].isalpha()
    return not cut_off and can_arise(name, tok.pipeline.steps)


def choose_disguises(tok: Tokenizer[Any]) -> dict[str, str]:
    """Characters to replace in the text, in this order. For most tokenizers there are none.

    A disguise is in no token. Where the text itself holds one, that first becomes a spare, which
    is just as unknown.
    """
    if isinstance(tok, ByteBPE):
        return {}  # it reaches tokens only by merges, and a clash of names is refused
    at_risk = [name for name in tok.vocab.specials if _at_risk(tok, name)]
    for name in at_risk:
        if name[0] not in BRACKETS or tok.pipeline.pattern not in (None, *PATTERNS):
            raise Inexact(
                f"ordinary text can come to spell the special token {name!r}, and the library "
                "would mistake it for that token. Use a named pattern, such as 'words', and names "
                "in brackets, such as '[EOS]'."
            )
    used = set("".join(map(str, tok.vocab)))
    free = [spare for spare in SPARES if spare not in used]
    brackets = sorted({name[0] for name in at_risk})
    if brackets and len(free) <= len(brackets):
        raise Inexact("its tokens hold the noncharacters from U+FDD0 on. Train without those.")
    twins = {bracket: chr(ord(bracket) + FULL_WIDTH) for bracket in brackets}
    worn = {bracket: free.pop() if twin in used else twin for bracket, twin in twins.items()}
    return dict.fromkeys(worn.values(), free[0]) | worn
