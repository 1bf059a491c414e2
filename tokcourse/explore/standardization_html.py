"""What standardization does to a text: step by step, to its words, and to its characters."""

from collections import defaultdict
from collections.abc import Sequence

from tokcourse.explore.panels import aside, spaced, the_rest
from tokcourse.text.splitting import split_characters, split_pattern
from tokcourse.text.standardizing import STEPS, apply_steps
from tokcourse.views import markup as m
from tokcourse.views.direction import direction_of
from tokcourse.views.markup import Html
from tokcourse.views.tokens import chip, chips, visible

STEP_NAMES = {
    **{form: form.upper() for form in ("nfc", "nfd", "nfkc", "nfkd")},
    "lowercase": "lower case",
    "casefold": "case folding",
    "strip_punctuation": "strip punctuation",
    "strip_accents": "strip accents",
    "collapse_spaces": "collapse spaces",
}
MOST_GROUPS, MOST_CHARACTERS = 8, 24
FAINT_SPACE = m.tag("span", "␣", style="opacity:0.45").source + "<wbr>"


def stages(text: str, steps: Sequence[str]) -> Html:
    """The text after each step, with the words that the step changed underlined."""
    direction = direction_of([text])
    rows = [["as typed", len(text), _line(_words(text), direction)]]
    for step in steps:
        pieces = split_pattern(text, r"\s+")
        changed = [STEPS[step](piece) for piece in pieces]
        text = STEPS[step](text)
        # A step that looks beyond one word, as collapsing spaces does, has no words to underline.
        parts = map(_word, pieces, changed) if "".join(changed) == text else _words(text)
        rows.append([STEP_NAMES[step], len(text), _line(list(parts), direction)])
    return m.table(
        ([m.tag("span", name, style="white-space:nowrap"), *rest] for name, *rest in rows),
        ["step", "code points", "text, with the changed words underlined"],
    )


def _words(text: str) -> list[Html]:
    return [visible(piece) for piece in split_pattern(text, r"\s+")]


def _word(before: str, after: str) -> Html:
    style = f"background-color:rgba({m.ORANGE},0.2);border-bottom:2px solid rgb({m.ORANGE})"
    return visible(after) if after == before else m.tag("span", visible(after), style=style)


def _line(parts: Sequence[Html], direction: str) -> Html:
    source = m.join(parts).source.replace("␣", FAINT_SPACE)
    return m.directed(m.tag("span", Html(source), style=m.MONO), direction)


def collisions(text: str, steps: Sequence[str]) -> Html:
    """The words that were spelled differently, and no longer are."""
    spellings = defaultdict(list)
    for word in dict.fromkeys(text.split()):
        spellings[apply_steps(word, steps)].append(word)
    groups = [(word, olds) for word, olds in spellings.items() if len(olds) > 1 and word.strip()]
    if not groups:
        return m.paragraph("None: words that differed still differ.")
    way = direction_of(word for word, _ in groups)
    arrow = m.facing("→", way)
    rows = ([chips(olds), arrow, chip(word, marked=True)] for word, olds in groups[:MOST_GROUPS])
    return m.join([m.directed(m.table(rows), way), the_rest(len(groups), MOST_GROUPS)])


def characters(text: str, steps: Sequence[str]) -> Html:
    """Each character that changes or isn't ASCII, over its code points, and what it becomes.

    Those that change come first, since in most scripts the others alone would fill the list.
    """
    changed, kept = [], []
    for old in dict.fromkeys(split_characters(text)):
        new = apply_steps(f"0{old}0", steps)[1:-1]  # between digits, so that it isn't trimmed off
        if new != old:
            changed.append(m.join([_spelled(old), "→ ", _spelled(new) if new else "gone"]))
        elif not old.isascii():
            kept.append(m.join([_spelled(old), " stays"]))
    fates = changed + kept
    if not fates:
        return m.paragraph("All of it is ASCII, and no character changes.")
    return m.join([
        spaced(fates[:MOST_CHARACTERS]),
        the_rest(len(fates), MOST_CHARACTERS),
        aside("Each character on its own, over its code points in hexadecimal."),
    ])


def _spelled(text: str) -> Html:
    numbers = " ".join(f"{ord(char):04X}" for char in text)
    style = "display:inline-block;vertical-align:middle"
    return m.tag("span", chip(text, below=numbers), style=style) + Html(m.GAP)
