"""A long table in which some cells are sentences with each word on its own shade."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QFontMetrics, QHelpEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QToolTip,
)

from postille.gui.theme import blend, colours, reading_font
from postille.gui.widgets.labels import tooltip
from postille.gui.widgets.tables import ROOT, Index, paint_hint, style_as_list

_MARGIN, _PADDING, _GAP = 6, 2, 2
_MOST_WORDS = 400


@dataclass(frozen=True)
class Shaded:
    word: str
    shade: float  # from 0 to 1
    underlined: bool = False  # so that the shade is never the only sign
    tip: str = ""


Row = Sequence[str | list[Shaded]]


class _Model(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.headers: Sequence[str] = []
        self.count = 0
        self.cells: Callable[[int], Row] = lambda _rank: []

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self.count

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.headers)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        shown = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self.headers[section] if shown and section < len(self.headers) else None

    def data(self, index: Index, role: int = 0) -> Any:
        if role != Qt.ItemDataRole.DisplayRole or not index.isValid():
            return None
        cell = self.cells(index.row())[index.column()]
        return cell if isinstance(cell, str) else " ".join(each.word for each in cell)


class _Cells(QStyledItemDelegate):
    def __init__(self, model: _Model, *, warm: bool) -> None:
        super().__init__(model)
        self._model, self._warm = model, warm
        self._font = reading_font(11)
        metrics = QFontMetrics(self._font)
        # Given the method itself, the cache would read its docstring, which takes PySide a tenth of a second.
        self._width = lru_cache(8192)(lambda word: metrics.horizontalAdvance(word))
        self._height = metrics.height() + 2

    def height(self, cell: str | list[Shaded], width: int) -> int:
        boxes = (
            [] if isinstance(cell, str) else [box for _word, box in self._flow(cell, QRect(0, 0, width, 0))]
        )
        return (boxes[-1].bottom() if boxes else _MARGIN + self._height) + _MARGIN

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, self._height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, cell, area = colours(), self._model.cells(index.row())[index.column()], option.rect
        painter.save()
        painter.setClipRect(area)
        painter.fillRect(area, theme.paper)
        painter.fillRect(area.x(), area.bottom(), area.width(), 1, theme.line)
        painter.setPen(theme.ink)
        if isinstance(cell, str):
            if option.state & QStyle.StateFlag.State_Selected:
                painter.fillRect(area, theme.highlight)
            line = QRect(area.x(), area.y() + _MARGIN, area.width() - 2 * _MARGIN, self._height)
            painter.drawText(line, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, cell)
        else:
            painter.setFont(self._font)
            deepest = theme.heat if self._warm else blend(theme.paper, theme.accent, 0.42)
            for each, box in self._flow(cell, area):
                painter.fillRect(box, blend(theme.paper, deepest, each.shade))
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, each.word)
                if each.underlined:
                    ink = theme.ink if self._warm else theme.error
                    painter.fillRect(box.x() + _PADDING, box.bottom() - 1, box.width() - 2 * _PADDING, 1, ink)
        painter.restore()

    def helpEvent(
        self, event: QHelpEvent, view: QAbstractItemView, option: QStyleOptionViewItem, index: Index
    ) -> bool:
        cell = self._model.cells(index.row())[index.column()] if index.isValid() else ""
        placed = [] if isinstance(cell, str) else self._flow(cell, option.rect)
        tip = next((each.tip for each, box in placed if box.contains(event.pos())), "")
        QToolTip.showText(event.globalPos(), tip and tooltip(tip), view)
        return True

    def _flow(self, words: list[Shaded], area: QRect) -> Iterator[tuple[Shaded, QRect]]:
        left = area.left() + _MARGIN
        x, y = left, area.top() + _MARGIN
        for each in words[:_MOST_WORDS] + [Shaded("[…]", 0)] * (len(words) > _MOST_WORDS):
            width = self._width(each.word) + 2 * _PADDING
            if x > left and x + width > area.right() - _MARGIN:
                x, y = left, y + self._height + _GAP
            yield each, QRect(x, y, width, self._height)
            x += width + _GAP


class ShadedTable(QTableView):
    """Only the rows in sight are built and measured."""

    def __init__(self, name: str, hint: str, *, warm: bool) -> None:
        super().__init__()
        self._hint = hint
        self.rows = _Model(self)
        self._cells = _Cells(self.rows, warm=warm)
        self._fitting = False
        self.setModel(self.rows)
        self.setItemDelegate(self._cells)
        style_as_list(self, name)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.verticalScrollBar().valueChanged.connect(self._fit_rows)
        self.horizontalHeader().sectionResized.connect(self._fit_rows)

    def show_rows(self, headers: Sequence[str], figures: int, count: int, row: Callable[[int], Row]) -> None:
        """The first `figures` columns are narrow, and the others share the rest of the room."""
        self.rows.beginResetModel()
        self.rows.headers, self.rows.count, self.rows.cells = headers, count, lru_cache(256)(row)
        self.rows.endResetModel()
        # A bar that came and went would change the width, and so the heights that it depends on.
        bar = Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(bar.ScrollBarAlwaysOn if count else bar.ScrollBarAlwaysOff)
        for column, title in enumerate(headers[:figures]):
            self.horizontalHeader().setSectionResizeMode(column, QHeaderView.ResizeMode.Fixed)
            self.setColumnWidth(
                column, max(map(self.fontMetrics().horizontalAdvance, (title, "000,000"))) + 28
            )
        self.scrollToTop()
        self._fit_rows()

    def clear(self) -> None:
        self.show_rows([], 0, 0, lambda _rank: [])

    def keyboardSearch(self, search: str) -> None:
        """Qt's own would build every row."""

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows.count:
            paint_hint(self, self._hint)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_rows()

    def _fit_rows(self) -> None:
        if self._fitting:
            return
        self._fitting = True
        rank, room = max(self.indexAt(QPoint(0, 0)).row(), 0), self.viewport().height()
        while rank < self.rows.count and room > 0:
            cells = enumerate(self.rows.cells(rank))
            height = max(self._cells.height(cell, self.columnWidth(column)) for column, cell in cells)
            self.setRowHeight(rank, height)
            rank, room = rank + 1, room - height
        self._fitting = False
