"""The merge lab on a corpus: the box, the settings, and the run that they ask for."""

from dataclasses import asdict
from functools import lru_cache
from typing import Any

import ipywidgets as widgets

from tokcourse.explore import controls
from tokcourse.explore.merge_lab import corpus_box
from tokcourse.explore.merge_lab.all_merges import AllMerges
from tokcourse.explore.merge_lab.drafts import Drafts
from tokcourse.explore.merge_lab.family_tree import FamilyTree
from tokcourse.explore.merge_lab.menus import KEPT_SPACE, SettingsMenus
from tokcourse.explore.merge_lab.python_line import python_for
from tokcourse.explore.merge_lab.run import Run
from tokcourse.explore.merge_lab.segmenter import Segmenter
from tokcourse.explore.merge_lab.settings import Settings
from tokcourse.explore.merge_lab.side_by_side import SideBySide
from tokcourse.explore.merge_lab.steps import Steps
from tokcourse.explore.merge_lab.tabbed_lab import TabbedLab
from tokcourse.explore.merge_lab.your_turn import YourTurn
from tokcourse.explore.panels import aside

MOST_MERGES = 1000


class CorpusLab(TabbedLab):
    def __init__(
        self,
        text: str,
        read_as: str | None,
        view: str,
        word: str,
        limit: int,
        settings: Settings,
        rival: Settings,
    ) -> None:
        self.corpus = controls.text_box("Corpus (text or word counts)", text, 5, 180)
        self.read_as = controls.menu("Read the corpus", corpus_box.READINGS, read_as or "")
        self.settings = SettingsMenus(settings)
        self.rival = SettingsMenus(rival, leader=self.settings)
        self.word = controls.text_box("Your word", word, width=232)
        self.limit = widgets.BoundedIntText(limit, max=MOST_MERGES, description="Merges, at most")
        self.reading = widgets.HTML().add_class("tok-reading")
        self._train = lru_cache(maxsize=2)(corpus_box.train)  # for runs A and B
        self.corpus.observe(self._keep_typed_spaces, "value")

        unusual = read_as or any(each.in_bytes or each.split for each in (settings, rival))
        self.more = controls.Fold("More settings", is_open=bool(unusual))
        options = controls.stack(
            controls.row(*self.settings.usual),
            controls.row(self.word, controls.field(self.limit, 110)),
            self.reading,
            width=365,
        )
        folded = controls.row(*self.settings.more, self.read_as)
        top = widgets.VBox([controls.row(self.corpus, options).add_class("tok-top")])
        super().__init__(
            "Build a vocabulary by merging the best pair of neighbours, again and again.",
            self.more.add(top, folded),
            {
                "steps": lambda: Steps(self.word, self.corpus),
                "your_turn": YourTurn,
                "side_by_side": lambda: SideBySide(
                    self.word, self.rival, self.more, lambda settings: self._run(settings)[0]
                ),
                "family_tree": lambda: FamilyTree(self.word, word_first=self.word.value != word),
                "segmenter": lambda: Segmenter(self.word),
                "all_merges": AllMerges,
            },
            view,
            Drafts(view, {"corpus": self.corpus, "word": self.word}),
            self.more,
        )
        self.watch(controls.row(folded, *self.rival.more))

    def _keep_typed_spaces(self, change: Any) -> None:
        """Whoever starts to write ␣ in front of words means those spaces to be kept."""
        now, before = (
            corpus_box.has_spaced_words(text, self.read_as.value)
            for text in (change.new, change.old)
        )
        if now and not before:
            self.settings.marks.label = KEPT_SPACE

    def _run(self, settings: Settings) -> tuple[Run, str]:
        text = controls.typed(self.corpus, corpus_box.LONGEST_CORPUS)
        return self._train(text, self.read_as.value, settings, self.limit.value)

    def merge_list(self) -> Run:
        reading = "The corpus can't be read: see the message below."
        try:
            run, reading = self._run(self.settings.read())
        finally:
            self.reading.value = aside(reading).source
        return run

    def python(self) -> str:
        return python_for(*self.loaded_view().on_show())

    def recipe(self) -> dict[str, Any]:
        against = (
            {"against": asdict(self.rival.read())} if self.tabs.value == "side_by_side" else {}
        )
        return {
            "corpus": self.corpus.value,
            "read_as": self.read_as.value or None,
            "word": self.word.value,
            "num_merges": self.limit.value,
            **asdict(self.settings.read()),
            **against,
        }
