"""The charts of a report, with bars and points that can be clicked."""

import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal

from postille.core.i18n import _, number
from postille.core.reports.model import Bars, Calibration
from postille.gui.charts.chart import Chart
from postille.gui.theme import colours, interface_font

_BAR = 0.38
_LONGEST_LABEL = 14


class BarChart(Chart):
    """One line a class, so that its name can be read however many there are."""

    picked = Signal(str, object)  # what it is, and its Value

    def __init__(self) -> None:
        super().__init__(_("Precision and recall by class"))
        self.bars = Bars("", [], {})
        self.invertY(True)
        self.showGrid(x=True, alpha=0.5)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(self._pick)

    def show_bars(self, bars: Bars) -> None:
        self.bars = bars
        self.setMinimumHeight(60 + (self.fontMetrics().height() - 1) * len(bars.labels))
        self.redraw()

    def draw(self) -> None:
        theme, labels = colours(), self.bars.labels
        keys = dict(zip(self.bars.series, (theme.accent, theme.heat), strict=False))
        self.set_heading(_("By class"), keys)
        for (name, values), shift in zip(self.bars.series.items(), (-_BAR / 2, _BAR / 2), strict=False):
            places = [rank + shift for rank in range(len(labels))]
            lengths = [value.number or 0 for value in values]
            self.addItem(
                pg.BarGraphItem(
                    x0=0, y=places, width=lengths, height=_BAR, brush=keys[name], pen=pg.mkPen(None)
                )
            )
        self.getAxis("left").setTicks([[(rank, label[:_LONGEST_LABEL]) for rank, label in enumerate(labels)]])
        self.getAxis("left").setStyle(tickLength=0)
        self.setYRange(-0.6, len(labels) - 0.4, padding=0)
        self.use_percent_axis("bottom")

    def _pick(self, _x: float, y: float) -> None:
        if 0 <= (rank := round(y)) < len(self.bars.labels):
            name = list(self.bars.series)[y > rank]
            self.picked.emit(f"{self.bars.labels[rank]} · {name}", self.bars.series[name][rank])


class CalibrationChart(Chart):
    picked = Signal(str, object)

    def __init__(self) -> None:
        super().__init__(_("Accuracy against the tagger's confidence"))
        self.points = Calibration("", [], [], [])
        self.setMinimumHeight(190)
        self.showGrid(y=True, alpha=0.5)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(self._pick)

    def show_points(self, points: Calibration) -> None:
        self.points = points
        self.redraw()

    def draw(self) -> None:
        theme, points = colours(), self.points
        accuracies = [value.number or 0 for value in points.accuracies]
        self.set_heading(points.title)
        # A pen's width is in the screen's own pixels.
        width = self.devicePixelRatioF()
        diagonal = pg.mkPen(theme.muted, width=width, style=Qt.PenStyle.DashLine)
        self.plot([0, 1], [0, 1], pen=diagonal, antialias=True)
        dots = {"symbol": "o", "symbolBrush": theme.accent, "symbolPen": None}
        pen = pg.mkPen(theme.accent, width=2 * width)
        self.plot(points.confidences, accuracies, pen=pen, antialias=True, **dots)
        for rank, (x, y, size) in enumerate(zip(points.confidences, accuracies, points.sizes, strict=True)):
            below = (len(accuracies) - rank) % 2 and y > 0.15
            count = pg.TextItem(number(size), theme.muted, anchor=(0.3, 0) if below else (0.8, 1))
            count.setFont(interface_font(0.8))
            count.setPos(x, y)
            self.addItem(count)
        self.use_percent_axis("left")
        self.use_percent_axis("bottom")
        self.setRange(xRange=(0, 1.08), yRange=(0, 1.16), padding=0)

    def _pick(self, x: float, y: float) -> None:
        points = zip(self.points.confidences, self.points.accuracies, strict=True)
        nearest = min(
            points, key=lambda point: abs(point[0] - x) + abs((point[1].number or 0) - y) / 3, default=None
        )
        if nearest and nearest[1].explain:
            self.picked.emit(nearest[1].explain().title, nearest[1])
