"""The standardization explorer: switch steps on and off, and see what each one costs."""

from tokcourse.arguments import require_text
from tokcourse.explore import controls
from tokcourse.explore import standardization_html as show
from tokcourse.explore.frame import Explorer
from tokcourse.explore.panels import across, panel
from tokcourse.views import markup as m
from tokcourse.views.markup import Html

EXAMPLE = "The US told us:  the ﬁne café isn’t a fine cafe\u0301, Straße isn't strasse."
LONGEST_TEXT = 1000


def standardization(text: str = EXAMPLE) -> "StandardizationLab":
    """See what each step of standardization changes, and which words it makes the same."""
    return StandardizationLab(require_text(text))


class StandardizationLab(Explorer):
    def __init__(self, text: str) -> None:
        def options(*steps: str) -> dict[str, str]:
            return {"leave as it is": ""} | {show.STEP_NAMES[step]: step for step in steps}

        self.text = controls.text_box("Text", text, rows=2)
        self.form = controls.menu("Unicode form", options("nfc", "nfd", "nfkc", "nfkd"), "nfkc")
        self.case = controls.menu("Case", options("lowercase", "casefold"), "lowercase")
        self.switches = {
            step: controls.switch(show.STEP_NAMES[step].capitalize(), on=True)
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
            panel("Words that now collide", show.collisions(text, steps)),
            panel("Code points", show.characters(text, steps), width=300),
        )
        return m.join([show.stages(text, steps), details])
