"""A pyqtgraph plot that stays still, follows the theme, and says where it is clicked."""

from collections.abc import Mapping
from html import escape
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QColor

from postille.core.i18n import percent
from postille.gui.theme import colours, interface_font


class Chart(pg.PlotWidget):  # type: ignore[misc]
    """A subclass fills it in `draw`, with `colours()`, and calls `redraw` when its data change."""

    clicked = Signal(float, float)  # in the units of the axes

    def __init__(self, name: str) -> None:
        super().__init__(enableMenu=False)
        self.setAccessibleName(name)
        # The tables beside it give the same numbers to the keyboard.
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAntialiasing(True)
        self.setMouseEnabled(x=False, y=False)
        self.hideButtons()
        self.getPlotItem().setContentsMargins(2, 2, 10, 2)
        self.scene().sigMouseClicked.connect(self._announce)
        self._theme: object = None

    def draw(self) -> None:
        """Add the items, to a plot that is empty."""

    def redraw(self) -> None:
        self._theme = theme = colours()
        self.clear()
        self.setBackground(theme.paper)
        for axis in map(self.getAxis, ("left", "bottom")):
            axis.setPen(theme.line)
            axis.setTextPen(theme.muted)
            axis.setTickFont(interface_font(0.85))
        self.draw()

    def set_heading(self, title: str, keys: Mapping[str, QColor] | None = None) -> None:
        """The title, then what each colour means."""
        legend = (
            f"<span style='color: {colour.name()}'>■</span> {escape(key)}"
            for key, colour in (keys or {}).items()
        )
        parts = [f"<b>{escape(title)}</b>", *legend]
        self.setTitle(
            "&nbsp; &nbsp;".join(parts), color=colours().ink, size=f"{interface_font(0.9).pointSize()}pt"
        )

    def use_percent_axis(self, side: str) -> None:
        self.getAxis(side).setTicks([[(step / 4, percent(step / 4, 0)) for step in range(5)]])
        (self.setYRange if side == "left" else self.setXRange)(0, 1.04, padding=0)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.__dict__.get("_theme") not in (None, colours()):
            self.redraw()

    def _announce(self, click: Any) -> None:
        point = self.getViewBox().mapSceneToView(click.scenePos())
        self.clicked.emit(point.x(), point.y())
