"""Lines of the same thickness on any screen."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPen
from PySide6.QtWidgets import QWidget


def pen_for(chart: QWidget, ink: QColor, width: float = 1, *, dashed: bool = False) -> QPen:
    """A chart's pens ignore its scale, and with it that of the screen."""
    pen = QPen(ink, width * chart.devicePixelRatioF())
    pen.setStyle(Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine)
    pen.setCosmetic(True)
    return pen
