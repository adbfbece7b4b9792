"""Items against their reference: the headline, the matrix, the threshold and the list."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, QTimer, Signal
from PySide6.QtWidgets import QComboBox, QWidget

from postille.core.corpus.words import Indices
from postille.core.course.classifier.items import Items
from postille.core.course.classifier.outcome import Outcome
from postille.core.course.classifier.report import baseline_sentence, coverage, report_on_systems, span
from postille.core.course.classifier.survey import Operating, Survey
from postille.core.course.classifier.task import Task
from postille.core.evaluation.explanations import f_name
from postille.core.i18n import _, number, percent
from postille.core.reports.model import Report
from postille.gui.course.classifier.results import Results
from postille.gui.course.classifier.threshold import ThresholdPanel
from postille.gui.course.frame import Frame
from postille.gui.course.inputs import beta_box
from postille.gui.course.panes import ACROSS, DOWN, Panes
from postille.gui.widgets.labels import Label
from postille.gui.widgets.layouts import column, row

if TYPE_CHECKING:
    from postille.gui.window import Window

MANY_ITEMS = 50_000  # an edit of more is worked out in a thread
_SURVEY_DELAY_MS = 250
_FEW_CLASSES = 6


class ItemsWindow(Frame):
    """A subclass says where the items come from, and calls `lay_out`, then `show_items`."""

    prepared = Signal()  # the items are on screen

    def __init__(self, main: "Window", title: str) -> None:
        super().__init__(main, title)
        self.items: Items | None = None
        self._task: Task | None = None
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
        self.positive.currentIndexChanged.connect(lambda: self._prepare())
        self.beta.valueChanged.connect(self._change_beta)
        self.threshold.moved.connect(lambda: self._score(self.results.slide_to))

    def lay_out(self, *buttons: QWidget) -> None:
        results = self.results
        self._scores = Panes("scores-down", DOWN, (results.matrix, 5), (results.per_class, 4))
        upper = Panes("threshold", ACROSS, (self._scores, 1), (self.threshold, 2))
        heading = row((self.headline, 1), self.system, self.positive, self.beta)
        self._body = body = Panes("tall", DOWN, (upper, 3), (results.listing, 2))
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

    def follow_edit(self, rows: Indices) -> None:
        """The charts stay as they are until the keys pause."""
        many = len(rows) > MANY_ITEMS
        if self._task and not many:
            self._task.follow(rows)
            self._score(lambda outcome: self.results.follow_edit(outcome, rows))
        if many or any(job.key == "task" for job in self.jobs.running):
            self._prepare()
        self.jobs.cancel_key("survey")
        self._survey_later.start()

    def given(self) -> list[object]:
        """The arguments of `postille-cli evaluate` that read these items."""
        raise NotImplementedError

    def reporter(self) -> Callable[[], Report]:
        assert self.items
        view = self.positive.currentData(), self.threshold.value, self.beta.value()
        return partial(report_on_systems, self.items.copy(), *view, self.given())

    def _offer_classes(self, wanted: str) -> None:
        assert self.items
        items, system = self.items, self.items.systems[self.system.currentIndex()]
        names = items.class_names()
        with QSignalBlocker(self.positive):
            self.positive.clear()
            if system.labels is None:
                names = [name for name in names if system.has_probabilities_for(items, name)]
            else:
                self.positive.addItem(_("All classes"), "")
            for name in names:
                self.positive.addItem(_("“{name}” against the rest").format(name=name), name)
            self.positive.setCurrentIndex(max(self.positive.findData(wanted), 0))
        self._prepare()

    def _prepare(self) -> None:
        """Count every item, in a thread. Until then the window keeps what it shows."""
        assert self.items
        items, positive = self.items, self.positive.currentData()
        system = items.systems[self.system.currentIndex()]
        if self._task is None:
            self._arrange(positive, sliding=system.has_probabilities_for(items, positive))
        if len(items) > MANY_ITEMS:
            self.headline.setText(_("Scoring…"))
        # It cannot be cancelled, which would leave stale scores on screen.
        self.jobs.start("", lambda _progress: Task(items, system, positive), self._take, key="task")

    def _take(self, task: Task) -> None:
        former, self._task = self._task, task
        self._arrange(task.positive, sliding=task.sweep is not None)
        self._score(self.results.show)
        if not former or (former.positive, former.system.name) != (task.positive, task.system.name):
            self.threshold.show_survey(None)
        self._survey()
        self.prepared.emit()

    def _arrange(self, positive: str, *, sliding: bool) -> None:
        assert self.items
        self.threshold.setHidden(not sliding)
        if sliding:
            self._scores.arrange("scores-down", DOWN, 5, 4)
        else:
            self._scores.arrange("scores-across", ACROSS, 5, 4)
        if sliding or (not positive and len(self.items.classes) > _FEW_CLASSES):
            self._body.arrange("tall", DOWN, 3, 2)
        else:
            self._body.arrange("short", DOWN, 2, 3)

    def _change_beta(self) -> None:
        self._score(self.results.slide_to)
        self._survey()

    def _survey(self) -> None:
        task, beta = self._task, self.beta.value()
        self.jobs.cancel_key("survey")
        if task and task.sweep:
            self.jobs.start(
                "", lambda _progress: Survey.of(task, beta), self.threshold.show_survey, key="survey"
            )

    def _score(self, show: Callable[[Outcome], None]) -> None:
        if (task := self._task) is None:
            return
        outcome = Outcome(task, self.threshold.value if task.sweep else None, self.beta.value())
        if task.sweep:
            self.threshold.show_point(Operating.of(outcome))
        show(outcome)
        self.headline.setText(_headline(outcome))
        self.detail.setText(_detail(outcome))
        caveat = outcome.caveat() or task.items.single_class_problem()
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
    parts = [coverage(outcome)]
    if scores.accuracy is not None:
        parts += [_("95% interval: {span}").format(span=span(scores)), baseline_sentence(scores)]
    return " · ".join(parts)
