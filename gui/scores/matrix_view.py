"""The confusion matrix on screen. Cells, headers and totals can be clicked, several with Ctrl or Shift."""

from functools import lru_cache

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPalette,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QAbstractButton,
    QFrame,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from postille.core.evaluation.confusion import Confusion
from postille.core.i18n import _
from postille.gui.scores.choice import Choice
from postille.gui.scores.matrix_model import MatrixModel
from postille.gui.theme import blend, colours, interface_font
from postille.gui.widgets.tables import Index, paint_hint

_WIDEST_CELL, _TALLEST_CELL, _LONGEST_HEADER = 84, 38, 130
_CENTRED = Qt.AlignmentFlag.AlignCenter


class _Header(QHeaderView):
    """Flat labels, which stand upright over narrow columns."""

    def __init__(self, orientation: Qt.Orientation, matrix: "MatrixView") -> None:
        super().__init__(orientation, matrix)
        self.upright = False
        self.thickness = 0
        self.setSectionsClickable(True)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setMinimumSectionSize(8)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName(
            _("Prediction") if orientation == Qt.Orientation.Horizontal else _("Reference")
        )

    def sizeHint(self) -> QSize:
        return QSize(self.thickness, self.thickness)

    def paintEvent(self, event: QPaintEvent) -> None:
        across, count = self.orientation() == Qt.Orientation.Horizontal, self.count()
        painter, size = QPainter(self.viewport()), self.defaultSectionSize()
        painter.fillRect(event.rect(), colours().paper)
        painter.setPen(colours().ink)
        first = self.offset() // size
        for section in range(first, min(count, first + max(self.width(), self.height()) // size + 2)):
            start, length = self.sectionViewportPosition(section), self.sectionSize(section)
            title = self.model().headerData(section, self.orientation())
            painter.resetTransform()
            box, alignment = QRect(start, 0, length, self.thickness), _CENTRED
            if not across:
                box, alignment = QRect(0, start, self.thickness - 6, length), Qt.AlignmentFlag.AlignRight
            elif self.upright:
                painter.translate(start, self.thickness - 4)
                painter.rotate(-90)
                box, alignment = QRect(0, 0, self.thickness - 4, length), Qt.AlignmentFlag.AlignLeft
            shown = self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, box.width())
            painter.drawText(box, alignment | Qt.AlignmentFlag.AlignVCenter, shown)


class _Cells(QStyledItemDelegate):
    def __init__(self, model: MatrixModel, metrics: QFontMetrics) -> None:
        super().__init__(model)
        self._model = model
        # Through a lambda, or lru_cache would make Qt parse all its signatures for the docstring.
        self._width = lru_cache(4096)(lambda text: metrics.horizontalAdvance(text))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, model, row, column = colours(), self._model, index.row(), index.column()
        box, count = option.rect.adjusted(0, 0, -1, -1), int(model.counts[row, column])
        total, selected = model.is_total(row, column), option.state & QStyle.StateFlag.State_Selected
        # Or the style's colour of selection would show through.
        painter.fillRect(option.rect, theme.paper)
        ink = theme.ink
        if total:
            ink = theme.ink if selected else theme.muted
        elif model.rows[row] == model.columns[column]:
            painter.fillRect(box, theme.accent_wash)
        elif count:
            painter.fillRect(box, blend(theme.error_wash, theme.heat, model.severity(row, column)))
        else:
            painter.fillRect(box, option.palette.alternateBase())
        if count or total:
            text = model.text(row, column)
            if self._width(text) > box.width():
                text = model.short_text(row, column)
            painter.setPen(ink)
            painter.drawText(box, _CENTRED, text)
        if selected and (count or total):
            painter.setPen(QPen(theme.ink, 2, j=Qt.PenJoinStyle.MiterJoin))
            painter.drawRect(box.adjusted(1, 1, -1, -1))
        elif selected or option.state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(theme.line if selected else theme.accent)
            painter.drawRect(box.adjusted(0, 0, -1, -1))


class MatrixView(QTableView):
    chosen = Signal(Choice)  # by the user
    done = Signal()  # a click ended, or Enter was pressed: the focus may go to what was chosen

    def __init__(self) -> None:
        super().__init__()
        self.matrix = MatrixModel(self)
        self.choice = Choice()
        self.hint = _("The matrix fills as you review. A click on a cell then shows what it counts.")
        self._showing = False
        self.setFont(interface_font(0.85))
        self._across = _Header(Qt.Orientation.Horizontal, self)
        self._down = _Header(Qt.Orientation.Vertical, self)
        self.setHorizontalHeader(self._across)
        self.setVerticalHeader(self._down)
        self.setModel(self.matrix)
        self.setItemDelegate(_Cells(self.matrix, self.fontMetrics()))
        self.setAccessibleName(_("Confusion matrix"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setCornerButtonEnabled(False)
        for corner in self.findChildren(QAbstractButton):
            corner.setStyleSheet("QTableCornerButton::section { background: transparent; border: none }")
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.matrix.modelReset.connect(self._fit)
        self.matrix.modelReset.connect(lambda: self.show_choice(self.choice))
        self.selectionModel().selectionChanged.connect(self._announce)
        for header in (self._across, self._down):
            header.sectionClicked.connect(self.done)

    def show_confusion(self, confusion: Confusion) -> None:
        self.matrix.show(confusion)

    def show_choice(self, choice: Choice) -> None:
        """Outline these cells, without announcing them."""
        self.choice, matrix, selection = choice, self.matrix, QItemSelection()
        for row, column in zip(*matrix.counts[:-1, :-1].nonzero(), strict=True) if choice else ():
            if choice.covers(matrix.rows[row], matrix.columns[column]):
                selection.select(index := matrix.index(row, column), index)
        self._showing = True
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._showing = False

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.matrix.rows:
            paint_hint(self, self.hint)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.done.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.done.emit()
        else:
            super().keyPressEvent(event)

    def _announce(self) -> None:
        if not self._showing:
            self.choice = self._selected()
            self.chosen.emit(self.choice)

    def _selected(self) -> Choice:
        """A total stands for its row or its column."""
        rows, columns = self.matrix.rows, self.matrix.columns
        places = {(index.row(), index.column()) for index in self.selectedIndexes()}
        whole_rows = frozenset(label for rank, label in enumerate(rows) if (rank, len(columns)) in places)
        whole_columns = frozenset(label for rank, label in enumerate(columns) if (len(rows), rank) in places)
        if (len(rows), len(columns)) in places:
            return Choice(errors=True, right=True)
        cells = (
            (rows[row], columns[column]) for row, column in places if not self.matrix.is_total(row, column)
        )
        apart = frozenset(
            cell for cell in cells if cell[0] not in whole_rows and cell[1] not in whole_columns
        )
        return Choice(apart, whole_rows, whole_columns)

    def _fit(self) -> None:
        """Cells as large as the room allows, down to a size that still holds three digits."""
        matrix, metrics = self.matrix, self.fontMetrics()
        if not matrix.rows:
            self._across.thickness = self._down.thickness = 0
            self.updateGeometries()
            return

        def longest(orientation: Qt.Orientation, count: int) -> int:
            titles = (matrix.headerData(section, orientation) for section in range(count))
            return min(max(map(metrics.horizontalAdvance, titles)) + 10, _LONGEST_HEADER)

        side = longest(Qt.Orientation.Vertical, matrix.rowCount())
        label = longest(Qt.Orientation.Horizontal, matrix.columnCount())
        room = self.contentsRect().size()
        width = (room.width() - side - 2) // matrix.columnCount()
        width = min(max(width, metrics.horizontalAdvance("888") + 4), max(_WIDEST_CELL, label))
        self._across.upright = width < label - 6
        top = label if self._across.upright else metrics.height() + 10
        height = min(max((room.height() - top - 2) // matrix.rowCount(), metrics.height() + 1), _TALLEST_CELL)
        self._across.thickness, self._down.thickness = top, side
        self._across.setDefaultSectionSize(width)
        self._down.setDefaultSectionSize(height)
        self.updateGeometries()
