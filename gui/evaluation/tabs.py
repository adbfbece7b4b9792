"""The tabs that give one system's details, and the reasons for its score."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QFrame, QScrollArea

from postille.core.corpus.words import Words
from postille.core.evaluation.evaluation import Evaluation
from postille.core.i18n import _
from postille.core.progress import Progress
from postille.core.reports import classes, overview, why
from postille.core.reports.contents import section_blocks
from postille.core.reports.model import Bars, Calibration, Paragraph, Table
from postille.gui.scores.report_tab import ReportTab, Work
from postille.gui.scores.sheet import Sheet
from postille.gui.widgets.labels import Label
from postille.gui.widgets.layouts import column, panel
from postille.gui.workspace import Workspace

if TYPE_CHECKING:
    from postille.gui.charts.scores import BarChart, CalibrationChart

Blocks = list[Table | Paragraph]
Charts = tuple[Bars, Calibration | None] | None


class SheetTab(ReportTab[Blocks]):
    def __init__(self, workspace: Workspace, title: str) -> None:
        super().__init__(workspace, title)
        self.sheet = Sheet(title)
        self.sheet.picked.connect(self.pick)
        self.body = column((self.sheet, 1), spacing=0)
        self.setLayout(self.body)
        self.setFocusProxy(self.sheet)

    def present(self, result: Blocks) -> None:
        self.sheet.show_blocks(result)

    def saying(self, text: str) -> tuple[Words, Work[Blocks]]:
        return Words(), lambda _progress: [Paragraph(text)]


class SystemTab(SheetTab):
    def __init__(
        self, workspace: Workspace, title: str, build: Callable[[Evaluation, Progress], Blocks]
    ) -> None:
        super().__init__(workspace, title)
        self._build = build

    def prepare(self) -> tuple[Words, Work[Blocks]] | None:
        if self.workspace.comparison is None:
            return (
                None
                if self.workspace.system
                else self.saying(_("Tag the text, or choose a layer to compare with."))
            )
        frozen = self.workspace.comparison.copy()
        return frozen.reference.words, lambda progress: self._build(Evaluation(frozen), progress)


def details(evaluation: Evaluation, progress: Progress) -> Blocks:
    summary = section_blocks(evaluation, "summary")
    progress(0.8)
    tables = [*summary, *section_blocks(evaluation, "classes")]
    return [*_preamble(evaluation), *(table for table in tables if isinstance(table, Table))]


def reasons(evaluation: Evaluation, progress: Progress) -> Blocks:
    return [*_preamble(evaluation), *why.why_tables(evaluation, progress)]


def _preamble(evaluation: Evaluation) -> Blocks:
    verdict = [] if evaluation.is_accuracy else [Paragraph(overview.verdict(evaluation))]
    return [*verdict, *overview.cautions(evaluation.comparison)]


class ChartsTab(ReportTab[Charts]):
    def __init__(self, workspace: Workspace, title: str) -> None:
        super().__init__(workspace, title)
        self.bars: BarChart | None = None
        self.calibration: CalibrationChart | None = None
        self.note = Label(muted=True, wrap=True)
        self.note.setMargin(10)
        self.note.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._charts = column(self.note, spacing=0)
        area = QScrollArea(widgetResizable=True)
        area.setAccessibleName(title)
        area.setFrameShape(QFrame.Shape.NoFrame)
        area.setBackgroundRole(QPalette.ColorRole.Base)
        area.setWidget(panel(self._charts))
        self.setLayout(column(area))

    def prepare(self) -> tuple[Words, Work[Charts]] | None:
        live = self.workspace.comparison
        if live is None or not live.coverage.scored:
            return Words(), lambda _progress: None
        frozen = live.copy()

        def work(_progress: Progress) -> Charts:
            # Here, since importing pyqtgraph would freeze the window for a third of a second.
            import_module("postille.gui.charts.scores")
            evaluation = Evaluation(frozen)
            return classes.class_bars(frozen.confusion, evaluation.scores, frozen), why.calibration(
                evaluation
            )

        return frozen.reference.words, work

    def present(self, result: Charts) -> None:
        bars, points = result or (None, None)
        if bars and not self.bars:
            self._add_charts()
        if self.bars and self.calibration:
            self.bars.setVisible(bars is not None)
            self.calibration.setVisible(points is not None)
            if bars:
                self.bars.show_bars(bars)
            if points:
                self.calibration.show_points(points)
        lacking = _("Accuracy against confidence needs a tagger's probabilities, and an accuracy.")
        self.note.setText(lacking if bars else _("The charts appear once there is something to score."))
        self.note.setVisible(points is None)

    def _add_charts(self) -> None:
        from postille.gui.charts.scores import BarChart, CalibrationChart

        self.bars, self.calibration = BarChart(), CalibrationChart()
        for rank, chart in enumerate((self.bars, self.calibration)):
            chart.picked.connect(self.pick)
            self._charts.insertWidget(rank, chart, 3 - rank)
