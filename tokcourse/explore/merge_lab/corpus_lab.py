"""The merge lab on a corpus: the box, the settings, and the run that they ask for."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

import ipywidgets as widgets

from tokcourse.arguments import require_choice
from tokcourse.explore import controls
from tokcourse.explore.merge_lab.all_merges import AllMerges
from tokcourse.explore.merge_lab.corpus_box import CorpusBox
from tokcourse.explore.merge_lab.drafts import Drafts
from tokcourse.explore.merge_lab.family_tree import FamilyTree
from tokcourse.explore.merge_lab.lab import Lab
from tokcourse.explore.merge_lab.runs import Run
from tokcourse.explore.merge_lab.segmenter import Segmenter
from tokcourse.explore.merge_lab.settings import KEPT_SPACE, MODEL_SPLITS, Settings, SettingsMenus
from tokcourse.explore.merge_lab.side_by_side import SideBySide
from tokcourse.explore.merge_lab.steps import Steps
from tokcourse.explore.merge_lab.your_turn import YourTurn
from tokcourse.text.pipeline import Texts

MOST_MERGES = 1000


class CorpusLab(Lab):
    def __init__(
        self,
        corpus: Texts,
        read_as: str | None,
        view: str,
        word: str,
        limit: int,
        settings: Settings,
        spaces_to_suit: bool,
        against: Mapping[str, Any] | None,
    ) -> None:
        self.box = CorpusBox(corpus, read_as, self.refresh)
        self.corpus = self.box.text
        if spaces_to_suit and settings.end_of_word in ("_", None):
            settings = replace(settings, keep_spaces=self._wants_spaces(settings))
        rival = _rival(settings, against)
        self.settings = SettingsMenus(settings)
        self.rival = SettingsMenus(rival, " of run B")
        # Run B's further menus may be out of sight, so they follow run A's.
        for a, b in zip(self.settings.more, self.rival.more, strict=True):
            a.observe(lambda change, b=b: setattr(b, "value", change.new), "value")
        self.word = controls.text_box("Your word", word, width=232)
        self.limit = widgets.BoundedIntText(limit, max=MOST_MERGES, description="Merges, at most")
        self.corpus.observe(self._keep_typed_spaces, "value")

        unusual = read_as or any(each.in_bytes or each.split for each in (settings, rival))
        self.more = controls.Fold("More settings", is_open=bool(unusual))
        own = controls.row(self.word, controls.field(self.limit, 110))
        rows = [controls.row(*self.settings.usual), own, self.box.reading]
        options = widgets.VBox(rows, layout={"flex": "365 1 365px"})
        folded = controls.row(*self.settings.more, self.box.read_as)
        top = widgets.VBox([controls.row(self.corpus, options).add_class("tok-top")])
        menus_b = self.more.add(controls.row(*self.rival.usual), *self.rival.more)
        super().__init__(
            "Build a vocabulary by merging the best pair of neighbours, again and again.",
            self.more.add(top, folded),
            {
                "steps": lambda: Steps(self.word, self.corpus),
                "your_turn": YourTurn,
                "side_by_side": lambda: SideBySide(self.word, menus_b, self._run_b),
                "family_tree": lambda: FamilyTree(self.word),
                "segmenter": lambda: Segmenter(self.word),
                "all_merges": AllMerges,
            },
            view,
            Drafts(view, {"corpus": self.corpus, "word": self.word}, self.box.with_total()),
            self.more,
        )
        self.watch(controls.row(folded, *self.rival.more))
        self.children: Any = [*self.children[:-1], self.box.buttons, self.output]  # under a message

    def _wants_spaces(self, settings: Settings) -> bool:
        """Spaces are kept if the words were written with them, or where a real model keeps them."""
        if self.box.is_counts(self.corpus.value):
            return self.box.has_spaced_words(self.corpus.value)
        return settings.in_bytes or settings.split in MODEL_SPLITS

    def _keep_typed_spaces(self, change: Any) -> None:
        """Whoever starts to write ␣ in front of words means those spaces to be kept."""
        if self.box.has_spaced_words(change.new) and not self.box.has_spaced_words(change.old):
            self.settings.marks.label = KEPT_SPACE

    def merge_list(self) -> Run:
        return self.box.run(self.settings.read(), self.limit.value)

    def _run_b(self) -> Run:
        return self.box.train(self.box.corpus, self.rival.read(), self.limit.value)[0]

    def python(self) -> str:
        """A call of a tokenizer's own `train` if one offers these settings, or of the lab."""
        run, merges = self.view.on_show
        assert isinstance(run, Run)
        if run.picked is not None:
            return f"merges = {run.picked!r}"
        s, end = run.settings, ""
        given: dict[str, object] = {"tie_break": s.tie_break, "pattern": run.tok.pipeline.pattern}
        if s.prefix:
            call, given = "tc.WordPiece.train", {"score": s.score, **given}
        elif s.score == "frequency" and s.in_bytes:
            call = "tc.ByteBPE.train"
        elif s.score == "frequency" and not s.keep_spaces:
            call, given = "tc.BPE.train", {"end_of_word": s.end_of_word, **given}
        else:
            read_as = "text" if isinstance(run.source, str) else "counts"
            call, end = "tc.explore.merges", ".tokenizer"
            given = {"step": merges, **asdict(s), "read_as": read_as}
        options = ", ".join(f"{name}={value!r}" for name, value in given.items())
        return f"corpus = {run.source!r}\ntok = {call}(corpus, num_merges={merges}, {options}){end}"

    def recipe(self) -> dict[str, Any]:
        """The corpus as it was read, since nobody will be there to choose between two readings."""
        return {
            "corpus": (source := self.view.run.source),
            "read_as": "text" if isinstance(source, str) else "counts",
            **asdict(self.settings.read()),
            "against": asdict(self.rival.read()),
            "num_merges": self.limit.value,
            "word": self.word.value,
        }


def _rival(settings: Settings, against: Mapping[str, Any] | None) -> Settings:
    """The settings of run B."""
    if against is None:
        against = {"tie_break": "first" if settings.tie_break == "greatest" else "greatest"}
    if not isinstance(against, Mapping):
        raise TypeError(f"against must be a dict, such as {{'score': 'ratio'}}, not {against!r}.")
    for name in against:
        require_choice(name, "setting in against", asdict(settings))
    if against.get("end_of_word"):  # a mark takes the place of run A's space
        settings = replace(settings, keep_spaces=False)
    return replace(settings, **against)
