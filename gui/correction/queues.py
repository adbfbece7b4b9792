"""Queues of the words most likely to be wrong: doubtful, disputed between taggers, or inconsistent."""

from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QSlider

from postille.core.corpus.layer import Layer
from postille.core.correction import doubt
from postille.core.correction.consistency import inconsistencies
from postille.core.errors import InputError
from postille.core.i18n import _, percent
from postille.gui import preferences
from postille.gui.correction.finder import Finder
from postille.gui.correction.options import Options
from postille.gui.selection import Selection
from postille.gui.widgets.labels import Label
from postille.gui.widgets.layouts import row
from postille.gui.workspace import Workspace

if TYPE_CHECKING:
    from postille.gui.page import ProjectPage

_THRESHOLDS = (0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 0.995, 0.999, 1.0)


def _doubting_tagger(workspace: Workspace) -> Layer:
    prediction = doubt.source_of_doubt(workspace.layer, workspace.system, workspace.project.layers)
    if prediction is None:
        raise InputError(
            _("These tags come with no probabilities. Tag the text with a pipeline to get some.")
        )
    return prediction


class DoubtQueue(Options):
    def __init__(self, page: "ProjectPage", finder: Finder) -> None:
        super().__init__(page, finder)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(len(_THRESHOLDS) - 1)
        self.slider.setPageStep(1)
        self.slider.setAccessibleName(_("Threshold of doubt"))
        self.slider.setValue(
            int(np.searchsorted(_THRESHOLDS, preferences.recall("doubt", doubt.DEFAULT_THRESHOLD)))
        )
        self.slider.setFixedWidth(180)
        self.slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.slider.valueChanged.connect(self._refill)
        self.threshold = Label()
        self.setLayout(row(self.threshold, self.slider, spacing=10))

    def open(self) -> None:
        """Start the queue; if it is already under way, hand the keys to its slider."""
        if self.active:
            self.slider.setFocus()
        else:
            self._refill()
            self._page.focus_words()

    def _refill(self) -> None:
        threshold, tagger = _THRESHOLDS[self.slider.value()], _doubting_tagger(self._workspace)
        preferences.keep("doubt", threshold)
        below = _("Probability below {threshold}").format(threshold=percent(threshold, int(threshold > 0.99)))
        self.threshold.setText(below if threshold < 1 else _("Every unreviewed word"))
        self._finder.find(
            Selection(_("Doubtful words"), queue=True, unreviewed_only=True, origin=self),
            lambda corpus, words, _progress: doubt.doubtful(corpus, words[0], words[1], threshold),
            tagger,
        )


class DisagreementQueue(Options):
    def __init__(self, page: "ProjectPage", finder: Finder) -> None:
        super().__init__(page, finder)
        self.first, self.second = QComboBox(), QComboBox()
        for box, name in ((self.first, _("First tagger")), (self.second, _("Second tagger"))):
            box.setAccessibleName(name)
            box.setMaximumWidth(160)
            box.activated.connect(self._refill)
        self.tags = Label()
        self.setLayout(row(self.tags, self.first, self.second))
        self._workspace.cursor_moved.connect(self._show_tags)

    def open(self) -> None:
        workspace = self._workspace
        if self.active:
            self.first.setFocus()
            return
        taggers = doubt.rival_taggers(workspace.layer, workspace.project.layers)
        if len(taggers) < 2:
            raise InputError(
                _("This needs two predictions with the same tagset. Tag the text with another pipeline.")
            )
        for rank, box in enumerate((self.first, self.second)):
            box.clear()
            for tagger in taggers:
                box.addItem(tagger.info.name, tagger.id)
            box.setCurrentIndex(rank)
        self._refill()

    def _taggers(self) -> list[Layer]:
        return [self._workspace.project.layer(box.currentData()) for box in (self.first, self.second)]

    def _refill(self) -> None:
        self._finder.find(
            Selection(_("Taggers disagree"), queue=True, unreviewed_only=True, origin=self),
            lambda corpus, words, _progress: doubt.disagreements(corpus, *words),
            *self._taggers(),
        )
        self._page.focus_words()

    def _show_tags(self) -> None:
        if self.active:
            words, word = self._workspace.words, self._workspace.cursor
            self.tags.setText(
                " / ".join(doubt.tag_given(words, tagger.words, word) or "–" for tagger in self._taggers())
            )


def show_inconsistencies(finder: Finder) -> None:
    blank = Selection(_("Same context, different tags"), queue=True)
    finder.find(blank, lambda _corpus, words, _progress: inconsistencies(words[0]))


def show_disputed(workspace: Workspace, finder: Finder) -> None:
    blank = Selection(_("Reviewed tags that the tagger disputes"), queue=True)
    finder.find(
        blank,
        lambda _corpus, words, _progress: doubt.disputed(words[0], words[1]),
        _doubting_tagger(workspace),
    )
