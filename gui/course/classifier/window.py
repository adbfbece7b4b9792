"""Items against their reference: the headline, the matrix, the threshold and the list."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QComboBox, QWidget

from postille.core.course.classifier.items import Items
from postille.core.course.classifier.outcome import BinaryTask, Outcome, judge
from postille.core.course.classifier.report import baseline_sentence, classifier_report, span
from postille.core.course.classifier.survey import Operating, Survey
from postille.core.evaluation.explanations import f_name
from postille.core.i18n import _, number, percent
from postille.core.reports.model import Report
from postille.gui.course.classifier.results import Results
from postille.gui.course.classifier.threshold import ThresholdPanel
from postille.gui.course.frame import Frame, split
from postille.gui.course.inputs import beta_box
from postille.gui.widgets.labels import Label
from postille.gui.widgets.layouts import column, row

if TYPE_CHECKING:
    from postille.gui.window import Window

_SURVEY_DELAY_MS = 250
_FEW_CLASSES = 6


class ItemsWindow(Frame):
    """A subclass says where the items come from, and calls `lay_out`, then `show_items`."""

    def __init__(self, main: "Window", title: str) -> None:
        super().__init__(main, title)
        self.items: Items | None = None
        self._task: BinaryTask | None = None
        self.results, self.threshold = Results(self), ThresholdPanel()
        self.system, self.positive, self.beta = QComboBox(), QComboBox(), beta_box()
        for box, name in ((self.system, _("System")), (self.positive, _("Positive class"))):
            box.setAccessibleName(name)
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
            box.setMaximumWidth(260)
        self.caveat = Label(wrap=True)
        self.caveat.hide()
        self._survey_later = QTimer(self, singleShot=True, interval=_SURVEY_DELAY_MS)
        self._survey_later.timeout.connect(self._survey)
        self.system.currentIndexChanged.connect(lambda: self._offer_classes(self.positive.currentData()))
        self.positive.currentIndexChanged.connect(lambda: self.refresh())
        self.beta.valueChanged.connect(lambda: self.refresh())
        self.threshold.moved.connect(lambda: self._show(moving=True))

    def lay_out(self, *buttons: QWidget) -> None:
        results, across, down = self.results, Qt.Orientation.Horizontal, Qt.Orientation.Vertical
        self._scores = split(down, (results.matrix, 5), (results.per_class, 4))
        upper = split(across, (self._scores, 1), (self.threshold, 2))
        heading = row((self.headline, 1), self.system, self.positive, self.beta)
        self._body = body = split(down, (upper, 3), (results.listing, 2))
        self.fill(column(heading, self.detail, self.caveat, (body, 1), spacing=4), *buttons)

    def show_items(self, items: Items, positive: str, system: int = 0) -> None:
        self.items = items
        with QSignalBlocker(self.system):
            self.system.clear()
            self.system.addItems([each.name for each in items.systems])
            self.system.setCurrentIndex(system)
        self.system.setHidden(len(items.systems) == 1)
        self.export_button.setEnabled(True)
        self._offer_classes(positive)

    def refresh(self, *, edited: bool = False) -> None:
        """After an edit the charts stay as they are until the keys pause."""
        assert self.items
        system, positive = self.items.systems[self.system.currentIndex()], self.positive.currentData()
        self._task = BinaryTask(self.items, system, positive) if positive else None
        sliding = self._task is not None and self._task.probabilities is not None
        if sliding == self.threshold.isHidden():
            compact = not sliding and (self._task is not None or len(self.items.classes) <= _FEW_CLASSES)
            self._body.setSizes([2000, 3000] if compact else [3000, 2000])
        self.threshold.setHidden(not sliding)
        self._scores.setOrientation(Qt.Orientation.Vertical if sliding else Qt.Orientation.Horizontal)
        self._show()
        self.jobs.cancel_key("survey")
        if edited:
            self._survey_later.start()
        else:
            self.threshold.show_survey(None)
            self._survey()

    def given(self) -> list[object]:
        """The arguments of `postille-cli evaluate` that read these items."""
        raise NotImplementedError

    def reporter(self) -> Callable[[], Report]:
        assert self.items
        items, positive = self.items.copy(), self.positive.currentData()
        threshold, beta = None if self.threshold.isHidden() else self.threshold.value, self.beta.value()
        outcomes = [
            judge(
                items,
                system,
                positive,
                threshold if system.has_probabilities_for(items, positive) else None,
                beta,
            )
            for system in items.systems
        ]
        return partial(classifier_report, outcomes, self.given())

    def _offer_classes(self, wanted: str) -> None:
        assert self.items
        items, system = self.items, self.items.systems[self.system.currentIndex()]
        names = sorted(items.classes.strings[1:])
        with QSignalBlocker(self.positive):
            self.positive.clear()
            if system.labels is None:
                names = [name for name in names if system.has_probabilities_for(items, name)]
            else:
                self.positive.addItem(_("All classes"), "")
            for name in names:
                self.positive.addItem(_("“{name}” against the rest").format(name=name), name)
            self.positive.setCurrentIndex(max(self.positive.findData(wanted), 0))
        self.refresh()

    def _survey(self) -> None:
        task, beta = self._task, self.beta.value()
        if task and task.probabilities is not None:
            self.jobs.start(
                "", lambda _progress: Survey.of(task, beta), self.threshold.show_survey, key="survey"
            )

    def _show(self, *, moving: bool = False) -> None:
        assert self.items
        task, beta = self._task, self.beta.value()
        if task is None:
            outcome = judge(self.items, self.items.systems[self.system.currentIndex()], beta=beta)
        else:
            outcome = task.outcome(None if task.probabilities is None else self.threshold.value, beta)
            self.threshold.show_point(Operating.of(outcome))
        self.results.show(outcome, moving=moving)
        self.headline.setText(_headline(outcome))
        self.detail.setText(_detail(outcome))
        caveat = outcome.caveat() or self.items.single_class_problem() * (not moving)
        self.caveat.setText(caveat)
        self.caveat.setVisible(bool(caveat))


def _headline(outcome: Outcome) -> str:
    found = outcome.positive_scores
    figures = [(_("Accuracy"), percent(outcome.scores.accuracy))]
    if outcome.positive:
        figures += [(_("Precision"), percent(found.precision)), (_("Recall"), percent(found.recall))]
        figures.append((f_name(outcome.beta), number(found.f, 3)))
    return "    ".join(map(" ".join, figures)) if outcome.checked else _("No score yet")


def _detail(outcome: Outcome) -> str:
    scores = outcome.scores
    covered = _("{checked} of {total} items checked")
    parts = [covered.format(checked=number(outcome.checked), total=number(len(outcome.items)))]
    if scores.accuracy is not None:
        parts += [_("95% interval: {span}").format(span=span(scores)), baseline_sentence(scores)]
    return " · ".join(parts)
