"""Reviewing sentences drawn at random, and the estimate that they give of the whole corpus."""

from contextlib import suppress
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QDoubleSpinBox, QSpinBox

from postille.core.corpus.columns import Route
from postille.core.correction.sampling import DEFAULT_SEED, Estimate, draw, estimate
from postille.core.errors import StorageError
from postille.core.evaluation.comparison import Comparison
from postille.core.i18n import _, ngettext, number, percent
from postille.gui.correction.background import compute
from postille.gui.correction.finder import Finder
from postille.gui.correction.options import Options
from postille.gui.selection import Selection
from postille.gui.unsharing import sparing_keys
from postille.gui.widgets.buttons import button
from postille.gui.widgets.labels import Label, LiveLabel
from postille.gui.widgets.layouts import column, row

if TYPE_CHECKING:
    from postille.gui.page import ProjectPage

# Below this many sentences, the spread of errors is too poorly known to plan on.
_FIRST_DRAW = 30


class RandomSample(Options):
    def __init__(self, page: "ProjectPage", finder: Finder) -> None:
        super().__init__(page, finder, beside_title=False)
        self.estimate: Estimate | None = None
        self._stale = True
        seed, margin = self._workspace.project.settings.get("sample", (DEFAULT_SEED, 1.0))
        self.seed = QSpinBox(maximum=999_999)
        self.seed.setKeyboardTracking(False)
        self.seed.setValue(seed)
        self.seed.setAccessibleName(_("Seed"))
        self.seed.setToolTip(_("The same seed draws the same sentences."))
        self.margin = QDoubleSpinBox(
            prefix="± ", suffix=" %", decimals=1, minimum=0.1, maximum=20, singleStep=0.1
        )
        self.margin.setValue(margin)
        self.margin.setAccessibleName(_("Margin"))
        self.result, self.needed = LiveLabel(), LiveLabel(muted=True)
        self.more = button(_("Draw them"), self._draw)
        controls = row(
            Label(_("Margin")), self.margin, (self.needed, 1), self.more, Label(_("Seed")), self.seed
        )
        self.setLayout(column(self.result, controls, spacing=2))
        self.seed.valueChanged.connect(self._draw)
        self.margin.valueChanged.connect(self._describe)
        self._workspace.scores_changed.connect(self._expire)
        self._workspace.idle.connect(self._estimate_again)
        self._workspace.layers_changed.connect(self._forget)

    def open(self) -> None:
        """Draw sentences; while some of them are still to review, hand the keys to the controls."""
        selection = self._workspace.selection
        if self.active and selection.next_unreviewed(0, self._workspace.words["status"]) is not None:
            self.margin.setFocus()
        else:
            self._draw()

    def _sentences_needed(self) -> int:
        return self.estimate.sentences_needed(self.margin.value() / 100) if self.estimate else _FIRST_DRAW

    def _draw(self) -> None:
        seed, count = self.seed.value(), self._sentences_needed() or _FIRST_DRAW
        with suppress(StorageError):  # a read-only project can still be sampled
            self._workspace.project.remember(sample=[seed, self.margin.value()])
        self._stale = True
        self._finder.find(
            Selection(_("Random sample"), route=Route.SAMPLE, queue=True, unreviewed_only=True, origin=self),
            lambda corpus, words, _progress: draw(corpus, words[0], seed, count),
            then=self._estimate_again,
        )
        if not self.seed.hasFocus():
            self._page.focus_words()

    def _expire(self) -> None:
        self._stale = True

    def _forget(self) -> None:
        self._workspace.jobs.cancel_key("estimate")
        self._adopt(None)

    def _estimate_again(self) -> None:
        if not self._stale:
            return
        self._stale, seed, live = False, self.seed.value(), self._workspace.comparison
        # Once the queue is closed, only the headline shows the estimate, and only for lack of an accuracy.
        if live is None or not (self.active or _was_sampled_and_picked(live)):
            self._forget()
        else:
            sparing_keys(self._workspace, lambda: self._estimate(live.copy(), seed))

    def _estimate(self, frozen: Comparison, seed: int) -> None:
        compute(self._workspace, "", lambda _progress: estimate(frozen, seed), self._adopt, key="estimate")

    def _adopt(self, found: Estimate | None) -> None:
        self.estimate = found
        self._page.scores.headline.show_estimate(found)
        self._describe()

    def _describe(self) -> None:
        found, needed = self.estimate, self._sentences_needed()
        self.more.setEnabled(bool(found and needed))
        if found is None:
            self.result.setText(_("Correct each sentence, then confirm it whole with Enter."))
            self.needed.setText("")
            return
        wording = ngettext(
            "Accuracy on the corpus: about {accuracy} ({low} to {high}), from {count} sentence",
            "Accuracy on the corpus: about {accuracy} ({low} to {high}), from {count} sentences",
            found.sentences,
        )
        low, high = percent(found.interval.low), percent(found.interval.high)
        self.result.setText(
            wording.format(
                accuracy=percent(found.accuracy), low=low, high=high, count=number(found.sentences)
            )
        )
        more = ngettext("needs about {count} more sentence", "needs about {count} more sentences", needed)
        done = _("reached") if found.sentences_left else _("every sentence is reviewed")
        self.needed.setText(more.format(count=number(needed)) if needed else done)


def _was_sampled_and_picked(comparison: Comparison) -> bool:
    routes = comparison.reference.words["route"]
    return not comparison.coverage.representative and bool((routes == Route.SAMPLE.value).any())
