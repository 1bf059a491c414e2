"""The standardization explorer: switch steps on and off, and see what each one costs."""

from collections import defaultdict
from collections.abc import Sequence

from tokcourse.explore import controls
from tokcourse.explore.frame import Explorer
from tokcourse.explore.panels import across, aside, panel, spaced, the_rest
from tokcourse.text.splitting import split_characters, split_pattern
from tokcourse.text.standardizing import STEPS, apply_steps
from tokcourse.views import markup as m
from tokcourse.views.direction import direction_of
from tokcourse.views.markup import Html
from tokcourse.views.tokens import chip, chips, visible

EXAMPLE = "The US told us:  the ﬁne café isn’t a fine cafe\u0301, Straße isn't strasse."
LONGEST_TEXT = 1000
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


class StandardizationLab(Explorer):
    """See what each step of standardization changes, and which words it makes the same."""

    def __init__(self, text: str = EXAMPLE) -> None:
        def options(*steps: str) -> dict[str, str]:
            return {"leave as it is": ""} | {STEP_NAMES[step]: step for step in steps}

        self.text = controls.text_box("Text", text, rows=2)
        self.form = controls.menu("Unicode form", options("nfc", "nfd", "nfkc", "nfkd"), "nfkc")
        self.case = controls.menu("Case", options("lowercase", "casefold"), "lowercase")
        self.switches = {
            step: controls.switch(STEP_NAMES[step].capitalize(), on=True)
            for step in ("strip_punctuation", "strip_accents", "collapse_spaces")
        }
        super().__init__(
            "Standardization",
            "Each step makes more spellings the same, and loses something.",
            controls.row(self.text),
            controls.row(self.form, self.case, controls.row(*self.switches.values())),
            height=360,
        )

    def draw(self) -> Html:
        text = controls.typed(self.text, LONGEST_TEXT)
        steps = [menu.value for menu in (self.form, self.case) if menu.value]
        steps += [step for step, switch in self.switches.items() if switch.value]
        details = across(
            panel("Words that now collide", collisions(text, steps)),
            panel("Code points", characters(text, steps), width=300),
        )
        return m.join([stages(text, steps), details])


def stages(text: str, steps: Sequence[str]) -> Html:
    """The text after each step, with the words that the step changed underlined."""
    direction, rows = direction_of([text]), []
    for name, step in [("as typed", str), *((STEP_NAMES[step], STEPS[step]) for step in steps)]:
        before = split_pattern(text, r"\s+")
        after, text = list(map(step, before)), step(text)
        if "".join(after) != text:  # a step that looks beyond one word has none to underline
            before = after = split_pattern(text, r"\s+")
        words = Html(m.join(map(_word, before, after)).source.replace("␣", FAINT_SPACE))
        line = m.directed(m.tag("span", words, style=m.MONO), direction)
        rows.append([m.tag("span", name, style="white-space:nowrap"), len(text), line])
    return m.table(rows, ["step", "code points", "text, with the changed words underlined"])


def _word(before: str, after: str) -> Html:
    style = f"background-color:rgba({m.ORANGE},0.2);border-bottom:2px solid rgb({m.ORANGE})"
    return visible(after) if after == before else m.tag("span", visible(after), style=style)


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
