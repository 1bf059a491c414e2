"""The next-token explorer: a prompt, the ids that a real model gets, and what it expects next.

A drawing takes the model a moment, and none is wasted on old text: until the kernel has finished
with one change to a box, ipywidgets sends no other, and then sends only the newest.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import compress
from typing import Any, cast

from tokcourse.arguments import require_choice
from tokcourse.explore import controls
from tokcourse.explore.frame import Explorer
from tokcourse.explore.panels import across, aside, counted, panel
from tokcourse.models.vocabulary import Vocabulary
from tokcourse.models.wordpiece import longest_match
from tokcourse.views import markup as m
from tokcourse.views.markup import Html
from tokcourse.views.predictions import likeliest
from tokcourse.views.tokens import chip, chips

EXAMPLE, USUAL_CUT = "The capital of France is", "as its tokenizer does"
LONGEST_TEXT = 200
SHOWN = 5

Cut = Callable[[list[bytes], Vocabulary[Any]], list[bytes]]  # from the tokenizer's cut to another


def spaces_apart(tokens: list[bytes], vocab: Vocabulary[Any]) -> list[bytes]:
    """A token's leading space on its own, and the rest of it in the longest tokens that fit."""
    parts = (part for t in tokens for part in ([t[:1], t[1:]] if t.startswith(b" ") else [t]))
    return [token for part in parts if part for token in longest_match(part, vocab) or []]


CUTS: dict[str, Cut] = {
    USUAL_CUT: lambda tokens, _: tokens,
    "longest token first": lambda tokens, vocab: longest_match(b"".join(tokens), vocab) or [],
    "spaces apart": spaces_apart,
    "byte by byte": lambda tokens, _: [bytes([byte]) for token in tokens for byte in token],
}


class NextTokenLab(Explorer):
    """What `tc.language_model()` expects after a prompt, and how other tokens change that."""

    def __init__(self, prompt: str = EXAMPLE, heal: bool = False, cut: str = USUAL_CUT) -> None:
        from tokcourse.smollm import language_model  # here, since no other explorer needs NumPy

        self.prompt = controls.text_box("Prompt", prompt, rows=2)
        self.cut = controls.menu("Split the text", CUTS, CUTS[require_choice(cut, "cut", CUTS)])
        model = language_model()
        self.tokenizer, self.vocab = model.tokenizer, model.tokenizer.vocab
        self.predict = lru_cache(16)(model.probabilities)  # a switch is often flicked back
        self.space = controls.switch("Add a space at the end")
        self.heal = controls.switch("Heal the last token", bool(heal))
        super().__init__(
            "Next token",
            "What a real model expects, and how much that depends on the tokens.",
            controls.row(self.prompt),
            controls.row(self.space, self.heal, self.cut),
            height=300,
        )

    def draw(self) -> Html:
        text = controls.typed(self.prompt, LONGEST_TEXT)
        typed = self.tokens_of(text)
        changed = self.cut.value(self.tokens_of(text + " " * self.space.value), self.vocab)
        left = self.prediction(typed, heal=False)
        if changed != typed or self.heal.value:
            right = self.prediction(changed, self.heal.value)
        elif self.cut.index:
            right = aside("For this text, that split is the same as the tokenizer's own.")
        else:
            right = aside("Add a space, heal, or choose another split, and compare.")
        both = across(panel("As typed", left, width=380), panel("Changed", right, width=380))
        if b"".join(typed) != text.encode():
            return both + aside("The model has no token for some of these bytes: they are dropped.")
        return both

    def tokens_of(self, text: str) -> list[bytes]:
        return cast(list[bytes], [self.vocab[i] for i in self.tokenizer.encode(text)])

    def prediction(self, tokens: list[bytes], heal: bool) -> Html:
        """The bars, over the tokens that led to them."""
        read = tokens[:-1] if heal else tokens
        if heal and not read:
            return aside("Healing takes back the last token, so it needs at least two. Type more.")
        ids = tuple(map(self.vocab.id_of, read))
        probabilities = dict(enumerate(self.predict(ids).tolist()))
        story = aside(f"The model reads {counted(len(ids), 'id')}:") + m.paragraph(chips(read, ids))
        if heal:  # only the tokens that begin with the last one, scaled up to share all of 1
            fits = (isinstance(t, bytes) and t.startswith(tokens[-1]) for t in self.vocab)
            kept = dict(compress(probabilities.items(), fits))
            total = sum(kept.values())
            probabilities = {i: p / total for i, p in kept.items()}
            taken = chip(tokens[-1], marked=True)
            story += m.paragraph(taken, "is taken back. The next token must start with it.")
        return likeliest(self.vocab, probabilities, SHOWN) + story
