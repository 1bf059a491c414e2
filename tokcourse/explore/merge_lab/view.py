"""What the lab's views have in common."""

import ipywidgets as widgets

from tokcourse.explore import controls
from tokcourse.explore.merge_lab.run import Run, Settings
from tokcourse.explore.merge_lab.steps_html import TIE_RULES
from tokcourse.models.scores import SCORES
from tokcourse.models.vocabulary import UNK
from tokcourse.views import markup as m
from tokcourse.views.markup import Html
from tokcourse.views.tokens import chips

LONGEST_OWN_WORD = 60
WORD_MARKS = {"end with _": "_", "end with </w>": "</w>", "## continues": "##", "none": None}


class View:
    """One way to look at a run, with any controls of its own."""

    controls: widgets.Widget
    run: Run

    def load(self, run: Run) -> None:
        """Take up a new run, because the corpus or a setting has changed."""
        self.run = run

    def draw(self) -> Html:
        raise NotImplementedError


class SettingsMenus:
    """A menu for each of the settings of a run."""

    def __init__(self, settings: Settings, suffix: str = "") -> None:
        marks = dict(WORD_MARKS)
        if settings.end_of_word not in marks.values():
            marks[f"end with {settings.end_of_word}"] = settings.end_of_word
        ties = {rule.name: key for key, rule in TIE_RULES.items()}
        scores = {score: score for score in SCORES}
        self.marks = controls.menu(f"Word marks{suffix}", marks, settings.end_of_word)
        self.ties = controls.menu(f"Tie rule{suffix}", ties, settings.tie_break)
        self.score = controls.menu(f"Score{suffix}", scores, settings.score)
        self.all = (self.marks, self.ties, self.score)

    def read(self) -> Settings:
        return Settings(self.marks.value, self.ties.value, self.score.value)


def own_word(box: widgets.Text) -> str:
    """The learner's word."""
    words = controls.typed(box, LONGEST_OWN_WORD).split()
    if len(words) != 1:
        raise ValueError(f"Type just one word in “{box.description}”: no merge crosses a space.")
    return words[0]


def own_word_so_far(box: widgets.Text, run: Run, merges: int) -> Html:
    """The learner's word after that many merges, or else what is wrong with it."""
    try:
        word = own_word(box)
    except ValueError as problem:  # no reason to take the rest of the view away
        return m.note(problem, colour=m.RED)
    newest = run.tokens[merges - 1 : merges]
    if run.settings.prefix:  # WordPiece keeps no merges to replay
        matched = chips(run.match_longest(word, merges) or [UNK], mark=newest)
        return m.join([matched, m.muted(" by longest match")])
    return chips(run.segment(word, merges), mark=newest)
