"""The merge lab itself: the corpus, the settings, and a switch between the views."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, replace

import ipywidgets as widgets

from tokcourse.arguments import require_choice, require_count, require_text
from tokcourse.explore import controls
from tokcourse.explore.frame import Explorer
from tokcourse.explore.merge_lab.corpus_box import LONGEST_CORPUS, read_corpus, write_corpus
from tokcourse.explore.merge_lab.family_tree import FamilyTree
from tokcourse.explore.merge_lab.run import Run, Settings
from tokcourse.explore.merge_lab.segmenter import Segmenter
from tokcourse.explore.merge_lab.side_by_side import SideBySide
from tokcourse.explore.merge_lab.steps import Steps
from tokcourse.explore.merge_lab.view import SettingsMenus, View
from tokcourse.explore.merge_lab.your_turn import YourTurn
from tokcourse.explore.panels import aside
from tokcourse.text import corpora
from tokcourse.text.pipeline import Texts
from tokcourse.views.markup import Html

MOST_MERGES = 1000
VIEWS = ("steps", "your_turn", "side_by_side", "family_tree", "segmenter")


def merges(
    corpus: Texts | None = None,
    *,
    view: str = "steps",
    word: str = "lower",
    num_merges: int | None = None,
    end_of_word: str | None = "_",
    tie_break: str = "first",
    score: str = "frequency",
    against: Mapping[str, str | None] | None = None,
) -> "MergeLab":
    """Watch a vocabulary being learned, merge by merge, from a corpus that you can edit.

    `view` is "steps", "your_turn", "side_by_side", "family_tree" or "segmenter". `against` holds
    the settings in which the second run of "side_by_side" differs, such as {"score": "ratio"}.
    `end_of_word="##"` marks continuations, as WordPiece does, in place of an end symbol.
    Training goes on until `num_merges` are made, or 1,000, or no pairs are left.
    """
    settings = Settings(end_of_word, tie_break, score)
    if against is None:
        against = {"tie_break": "first" if tie_break == "greatest" else "greatest"}
    if not isinstance(against, Mapping):
        raise TypeError(f"against must be a dict, such as {{'score': 'ratio'}}, not {against!r}.")
    for name in against:
        require_choice(name, "setting in against", asdict(settings))
    limit = MOST_MERGES if num_merges is None else require_count(num_merges, "num_merges")
    return MergeLab(
        write_corpus(corpora.low() if corpus is None else corpus),
        require_choice(view, "view", VIEWS),
        require_text(word, "word"),
        min(limit, MOST_MERGES),
        settings,
        replace(settings, **against),  # type: ignore[arg-type]  # Settings checks the values
    )


class MergeLab(Explorer):
    def __init__(
        self, text: str, view: str, word: str, limit: int, settings: Settings, rival: Settings
    ) -> None:
        self.corpus = controls.text_box("Corpus (text or word counts)", text, 5, 180)
        self.settings = SettingsMenus(settings)
        self.word = controls.text_box("Your word", word, width=232)
        self.limit = widgets.BoundedIntText(limit, max=MOST_MERGES, description="Merges, at most")
        self.reading = widgets.HTML().add_class("tok-reading")
        names = [(name.replace("_", " ").capitalize(), name) for name in VIEWS]
        self.tabs = widgets.ToggleButtons(options=names, value=view, description="View")
        self.view_controls = widgets.VBox()

        self._makers: dict[str, Callable[[], View]] = {
            "steps": lambda: Steps(self.word),
            "your_turn": YourTurn,
            "side_by_side": lambda: SideBySide(self.word, rival),
            "family_tree": FamilyTree,
            "segmenter": lambda: Segmenter(self.word),
        }
        self._views: dict[str, View] = {}
        self._trained: tuple[tuple[str, Settings, int], Run, str] | None = None

        limit_field = controls.field(self.limit, 110)
        options = controls.stack(
            controls.row(*self.settings.all),
            controls.row(self.word, limit_field),
            self.reading,
            width=365,
        )
        super().__init__(
            "Merge lab",
            "Build a vocabulary by merging the best pair of neighbours, again and again.",
            controls.row(self.corpus, options).add_class("tok-top"),
            self.tabs.add_class("tok-tabs"),
            self.view_controls,
            height=400,
        )

    @property
    def view(self) -> View:
        """The view on display. Each is made when first opened, and then keeps its place."""
        name = self.tabs.value
        if name not in self._views:
            self._views[name] = self._makers[name]()
            self.watch(self._views[name].controls)
        return self._views[name]

    def draw(self) -> Html:
        self.view_controls.children = [self.view.controls]
        try:
            run, reading = self._train()
        except ValueError:
            self.reading.value = aside("The corpus can't be read: see the message below.").source
            raise
        self.reading.value = aside(reading).source
        if getattr(self.view, "run", None) is not run:
            self.view.load(run)
        return self.view.draw()

    def _train(self) -> tuple[Run, str]:
        """The run that the controls ask for, and how its corpus was read. It is trained once."""
        text = controls.typed(self.corpus, LONGEST_CORPUS)
        asked = (text, self.settings.read(), self.limit.value)
        if self._trained is None or self._trained[0] != asked:
            counts, reading = read_corpus(text)
            self._trained = (asked, Run(counts, *asked[1:]), reading)
        return self._trained[1:]
