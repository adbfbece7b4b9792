"""The threshold slider, with the charts and the table that show what other thresholds would give."""

from PySide6.QtCore import QLocale, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QValidator
from PySide6.QtWidgets import QDoubleSpinBox, QSlider, QTabWidget, QWidget

from postille.core.course.classifier.outcome import DEFAULT_THRESHOLD
from postille.core.course.classifier.report import curves_sentence, threshold_table, written_threshold
from postille.core.course.classifier.survey import Operating, Survey
from postille.core.evaluation.explanations import f_name
from postille.core.i18n import _
from postille.gui.course.classifier.charts import Histograms, PrecisionRecall, Roc
from postille.gui.scores.sheet import Sheet
from postille.gui.widgets.buttons import button
from postille.gui.widgets.labels import Label, LiveLabel
from postille.gui.widgets.layouts import column, panel, row

_STEPS = 1000


class _ThresholdBox(QDoubleSpinBox):
    """It shows no needless digit, and takes a decimal point or a comma in either language."""

    def textFromValue(self, value: float) -> str:
        return written_threshold(value)

    def valueFromText(self, text: str) -> float:
        return QLocale.c().toDouble(text.replace(",", "."))[0]

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        whole, _point, decimals = text.replace(",", ".").partition(".")
        if whole not in ("", "0", "1") or not (decimals.isdecimal() or not decimals):
            return QValidator.State.Invalid, text, position
        usable = (whole or decimals) and self.valueFromText(text) <= 1
        return QValidator.State.Acceptable if usable else QValidator.State.Intermediate, text, position


class ThresholdPanel(QWidget):
    moved = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.value = DEFAULT_THRESHOLD
        self.survey: Survey | None = None
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(_STEPS)
        self.slider.setSingleStep(_STEPS // 100)
        self.slider.setPageStep(_STEPS // 10)
        self.box = _ThresholdBox(decimals=9, maximum=1, singleStep=0.01)
        self.box.setKeyboardTracking(False)
        self.box.setMinimumWidth(self.fontMetrics().horizontalAdvance("0.00000000"))
        for control in (self.slider, self.box):
            control.setAccessibleName(_("Threshold"))
        self.best_button = button("", self._go_to_best)
        self.histograms, self.precision_recall, self.roc = Histograms(), PrecisionRecall(), Roc()
        self.table, self.legend, self.peak = Sheet(_("Thresholds")), LiveLabel(muted=True), LiveLabel()
        charts = row((self.histograms, 1), (self.precision_recall, 1), (self.roc, 1), spacing=0)
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.setAccessibleName(_("Thresholds"))
        self.tabs.addTab(panel(column((charts, 1), self.peak, self.legend, spacing=2)), _("Curves"))
        self.tabs.addTab(self.table, _("Table"))
        controls = row(Label(_("Threshold")), (self.slider, 1), self.box, self.best_button)
        self.setLayout(column(controls, (self.tabs, 1), spacing=2))
        self.set_value(self.value)
        self.show_survey(None)
        self.slider.valueChanged.connect(lambda step: self.move_to(step / _STEPS))
        self.box.valueChanged.connect(self.move_to)
        self.histograms.clicked.connect(lambda x, _y: self.move_to(min(max(round(x, 2), 0), 1)))

    def set_value(self, threshold: float) -> None:
        self.value = threshold
        with QSignalBlocker(self.slider), QSignalBlocker(self.box):
            self.slider.setValue(round(threshold * _STEPS))
            self.box.setValue(threshold)
        self.histograms.line.setPos(threshold)

    def move_to(self, threshold: float) -> None:
        self.set_value(threshold)
        self.moved.emit()

    def show_point(self, point: Operating) -> None:
        self.precision_recall.mark(point.recall, point.precision)
        self.roc.mark(point.false_positive_rate, point.recall)

    def show_survey(self, survey: Survey | None) -> None:
        self.survey, curves = survey, survey and survey.curves
        for chart in (self.histograms, self.precision_recall, self.roc):
            chart.show_survey(survey)
        self.table.show_blocks([threshold_table(survey)] if survey else [])
        name = f_name(survey.beta if survey else 1)
        self.best_button.setText(_("Best {f}").format(f=name))
        self.best_button.setEnabled(bool(curves))
        self.peak.setText(curves_sentence(curves, survey.beta) if survey and curves else "")
        legend = _("● and solid line: this threshold.  ◇ and dashed line: best {f}.  Grey dashes: chance.")
        self.legend.setText(legend.format(f=name) if curves else "")

    def _go_to_best(self) -> None:
        if self.survey and self.survey.curves:
            self.move_to(self.survey.curves.best_threshold)
