"""The score histograms and the two curves. Only their markers move with the threshold."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt

from postille.core.course.classifier.curves import HISTOGRAM_EDGES
from postille.core.course.classifier.survey import Survey
from postille.core.i18n import _, number
from postille.gui.charts.chart import Chart
from postille.gui.course.pens import pen_for
from postille.gui.theme import blend, colours, interface_font

_LONGEST_NAME = 12


class _SurveyChart(Chart):
    def __init__(self, title: str, across: str, up: str) -> None:
        super().__init__(title)
        self._title, self._axes = title, {"bottom": across, "left": up}
        self.survey: Survey | None = None
        self.setMinimumSize(180, 150)
        self.setViewportUpdateMode(self.ViewportUpdateMode.MinimalViewportUpdate)
        self.getAxis("bottom").setTicks([[(step / 4, number(step / 4, 2)) for step in range(5)]])
        self.setXRange(-0.08, 1.08, padding=0)

    def show_survey(self, survey: Survey | None) -> None:
        self.survey = survey
        self.redraw()

    def draw(self) -> None:
        self.set_heading(self._title)
        for side, name in self._axes.items():
            self.setLabel(
                side,
                name,
                color=colours().muted.name(),
                **{"font-size": f"{interface_font(0.85).pointSize()}pt"},
            )

    def _explain_absence(self, reason: str) -> None:
        text = pg.TextItem(reason, colours().muted, anchor=(0.5, 0.5))
        text.setPos(0.5, 0.5)
        self.addItem(text)


class Histograms(_SurveyChart):
    def __init__(self) -> None:
        super().__init__(_("Scores"), _("Probability"), "")
        self.line = pg.InfiniteLine()
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def draw(self) -> None:
        super().draw()
        if not (survey := self.survey):
            return
        if not any(counts.any() for counts in survey.histograms):
            self.getAxis("left").setTicks([[]])
            self.setYRange(-0.02, 1.06, padding=0)
            self._explain_absence(_("No reference yet"))
            return
        theme = colours()
        inks = theme.accent, blend(theme.muted, theme.paper, 0.35)
        self.set_heading(
            _("Scores"), {name[:_LONGEST_NAME]: ink for name, ink in zip(survey.names, inks, strict=True)}
        )
        # One class above the axis and one below, so that neither hides the other.
        for counts, ink, side in zip(survey.histograms, inks, (1, -1), strict=True):
            edges = {"x0": HISTOGRAM_EDGES[:-1], "x1": HISTOGRAM_EDGES[1:]}
            self.addItem(pg.BarGraphItem(**edges, y0=0, y1=side * counts, brush=ink, pen=theme.paper))
        top, bottom = (max(int(counts.max()), 1) for counts in survey.histograms)
        self.getAxis("left").setTicks([[(count, number(abs(count))) for count in (top, 0, -bottom)]])
        self.setYRange(-bottom, top, padding=0.08)
        if survey.curves:
            self.addItem(
                pg.InfiniteLine(survey.curves.best_threshold, pen=pen_for(self, theme.ink, dashed=True))
            )
        self.line.setPen(pen_for(self, theme.ink, 2))
        self.addItem(self.line)


class _CurveChart(_SurveyChart):
    def __init__(self, title: str, across: str, up: str) -> None:
        super().__init__(title, across, up)
        self.marker = pg.ScatterPlotItem([0], [0], size=11, pen=None)
        self.getAxis("left").setTicks([[(step / 4, number(step / 4, 2)) for step in range(5)]])
        self.setYRange(-0.02, 1.06, padding=0)

    def mark(self, x: float | None, y: float | None) -> None:
        self.marker.setVisible(x is not None and y is not None)
        # A move too small to see would still cost a repaint.
        self.marker.setPos(round(x or 0, 3), round(y or 0, 3))

    def _trace(self, x: np.ndarray, y: np.ndarray, best: int, chance: tuple[float, float]) -> None:
        theme = colours()
        self.addItem(
            pg.PlotCurveItem(
                [0, 1], list(chance), pen=pen_for(self, theme.muted, dashed=True), antialias=True
            )
        )
        self.addItem(pg.PlotCurveItem(x, y, pen=pen_for(self, theme.accent, 2), antialias=True))
        self.addItem(
            pg.ScatterPlotItem(
                [x[best]], [y[best]], symbol="d", size=21, pen=pen_for(self, theme.ink), brush=None
            )
        )
        self.marker.setBrush(theme.error)
        self.addItem(self.marker)


class PrecisionRecall(_CurveChart):
    def __init__(self) -> None:
        super().__init__(_("Precision and recall"), _("Recall"), _("Precision"))

    def draw(self) -> None:
        super().draw()
        if self.survey and (curves := self.survey.curves):
            self._trace(curves.recall, curves.precision, curves.best_point, (curves.prevalence,) * 2)
        elif self.survey:
            self._explain_absence(_("Not known yet"))


class Roc(_CurveChart):
    def __init__(self) -> None:
        super().__init__(_("ROC curve"), _("False positive rate"), _("Recall"))

    def draw(self) -> None:
        super().draw()
        if self.survey and (curves := self.survey.curves):
            x, y = np.append(0, curves.false_positive_rate), np.append(0, curves.recall)
            self._trace(x, y, curves.best_point + 1, (0, 1))
        elif self.survey:
            self._explain_absence(_("Not known yet"))
