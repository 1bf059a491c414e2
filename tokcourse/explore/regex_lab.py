"""The regex lab: choose or type a pattern, and see where it cuts."""

from tokcourse.arguments import require_text
from tokcourse.explore import controls
from tokcourse.explore.frame import Explorer
from tokcourse.explore.regex_html import cuts
from tokcourse.explore.regex_running import NAMES, cut, on_one_line, without_line_breaks
from tokcourse.text.patterns import PATTERNS, compile_pattern
from tokcourse.views.markup import Html

EXAMPLE = "It's 2024, isn’t it? नमस्ते"
LONGEST_TEXT, LONGEST_PATTERN = 2000, 1000
OWN = "your own"
PRESETS = {pattern: name for name, pattern in PATTERNS.items()}


def patterns(text: str = EXAMPLE, pattern: str = "gpt2", *, stand_ins: bool = False) -> "RegexLab":
    """Cut a text with a pattern: a name such as "gpt2", "cl100k" or "o200k", or your own.

    With `stand_ins`, the pattern sees GPT-2's stand-ins for the text's bytes, not the text.
    """
    return RegexLab(
        require_text(text), on_one_line(compile_pattern(pattern).pattern), bool(stand_ins)
    )


class RegexLab(Explorer):
    def __init__(self, text: str, pattern: str, stand_ins: bool) -> None:
        self.text = controls.text_box("Text", text, rows=2)
        self.preset = controls.menu("Start from", {name: name for name in [*PATTERNS, OWN]}, OWN)
        self.pattern = controls.text_box("Pattern", pattern, rows=2, width=420)
        self.stand_ins = controls.switch("Match on GPT-2's stand-ins for the bytes", stand_ins)
        self.own = ""  # the learner's last pattern, kept while they look at a preset
        self._name_the_pattern()
        self.preset.observe(self._fill_in, "value")
        self.pattern.observe(self._name_the_pattern, "value")
        super().__init__(
            "Regex lab",
            "A pattern sets the borders that no token can cross.",
            controls.row(self.text),
            controls.row(self.preset, self.pattern).add_class("tok-top"),
            self.stand_ins,
            height=360,
        )

    def _fill_in(self, _change: object) -> None:
        self.pattern.value = PATTERNS.get(self.preset.value, self.own or self.pattern.value)

    def _name_the_pattern(self, _change: object = None) -> None:
        name = PRESETS.get(without_line_breaks(self.pattern.value), OWN)
        if name == OWN:
            self.own = self.pattern.value
        self.preset.value = name

    def draw(self) -> Html:
        pattern = without_line_breaks(controls.typed(self.pattern, LONGEST_PATTERN))
        if not pattern:
            raise ValueError(r"The box “Pattern” has only line breaks. To match one, type \n.")
        text = controls.typed(self.text, LONGEST_TEXT)
        pieces, alternatives = cut(text, pattern, self.stand_ins.value)
        return cuts(pieces, [(NAMES.get(part, ""), part) for part in alternatives])
