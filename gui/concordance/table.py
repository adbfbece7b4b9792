"""The lines of the concordance. In the preview of a bulk edit, each has a tick."""

from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from postille.core.corpus.columns import Status
from postille.core.i18n import _
from postille.gui.concordance.model import LEFT, PREDICTED, RIGHT, TAG, WORD, ConcordanceModel
from postille.gui.reading.rows import WordRows
from postille.gui.theme import colours, interface_font
from postille.gui.widgets.tables import Index, paint_hint
from postille.gui.workspace import Workspace

_ALIGNMENTS = {LEFT: Qt.AlignmentFlag.AlignRight, RIGHT: Qt.AlignmentFlag.AlignLeft}
_WIDTHS_IN_LETTERS = {WORD: 15, TAG: 11, PREDICTED: 15}
_TICK_ROOM = 28
_PREVIEW_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_Delete, Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape)


class _RowDelegate(QStyledItemDelegate):
    """Paints straight from the model's strings: the stock delegate asks seven roles a cell."""

    def __init__(self, table: WordRows, workspace: Workspace, model: ConcordanceModel) -> None:
        super().__init__(model)
        self._table, self._workspace, self._model = table, workspace, model
        self._fonts = {False: interface_font(), True: interface_font(bold=True)}

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, place, rank = colours(), index.column(), index.row()
        word, box = self._model.word(rank), option.rect.adjusted(4, 0, -4, 0)
        if word == self._workspace.cursor:
            painter.fillRect(option.rect, theme.accent_wash)
        if self._table.hasFocus() and rank == self._table.currentIndex().row():
            for edge in (option.rect.top(), option.rect.bottom()):
                painter.fillRect(option.rect.left(), edge, option.rect.width(), 1, theme.accent)
        left_out = self._model.has_ticks and not self._model.is_ticked(rank)
        if place == LEFT and self._model.has_ticks:
            self._paint_tick(painter, option, ticked=not left_out)
            box.setLeft(_TICK_ROOM)
        ink, bold = theme.muted if place == PREDICTED or left_out else theme.ink, place == WORD
        if place == TAG and (status := self._workspace.words["status"][word]):
            # Giving a tag to a word that had none corrects nobody.
            first_tag = status == Status.CORRECTED and not self._workspace.words["suggested"][word]
            agreed = (status == Status.CONFIRMED or first_tag) and not self._model.is_error(rank)
            ink, bold = theme.accent if agreed else theme.error, True
        cut = Qt.TextElideMode.ElideLeft if place == LEFT else Qt.TextElideMode.ElideRight
        shown = QFontMetrics(self._fonts[bold]).elidedText(self._model.cells(rank)[place], cut, box.width())
        alignment = _ALIGNMENTS.get(place, Qt.AlignmentFlag.AlignHCenter) | Qt.AlignmentFlag.AlignVCenter
        painter.setFont(self._fonts[bold])
        painter.setPen(ink)
        painter.drawText(box, alignment, shown)

    def _paint_tick(self, painter: QPainter, option: QStyleOptionViewItem, *, ticked: bool) -> None:
        """Drawn here because the style's empty box cannot be seen on a dark background."""
        theme, box = colours(), QRect(9, option.rect.center().y() - 6, 13, 13)
        painter.setPen(theme.muted)
        painter.drawRect(box)
        if ticked:
            painter.setPen(theme.accent)
            painter.setFont(self._fonts[True])
            painter.drawText(box.adjusted(0, -4, 2, 4), Qt.AlignmentFlag.AlignCenter, "✓")


class ConcordanceTable(WordRows):
    preview_ended = Signal(bool)  # whether to apply it

    def __init__(self, workspace: Workspace, model: ConcordanceModel) -> None:
        super().__init__(_("Selected words in context"))
        self._model = model
        self.setModel(model)
        self.setItemDelegate(_RowDelegate(self, workspace, model))
        for place, letters in _WIDTHS_IN_LETTERS.items():
            self.horizontalHeader().setSectionResizeMode(place, QHeaderView.ResizeMode.Interactive)
            self.setColumnWidth(place, letters * self.fontMetrics().averageCharWidth())
        model.ticked.connect(self.viewport().update)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._model.rowCount():
            paint_hint(self, _("No word here. Esc closes this list."))

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and self._is_for_preview(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row = max(self.currentIndex().row(), 0)
        if not self._is_for_preview(event):
            super().keyPressEvent(event)
        elif event.key() == Qt.Key.Key_Space:
            self._toggle(row)
            self.setCurrentIndex(self._model.index(min(row + 1, self._model.rowCount() - 1), WORD))
        elif event.key() == Qt.Key.Key_Delete:
            self._model.set_ticks(slice(row, None), False)
        else:
            self.preview_ended.emit(event.key() != Qt.Key.Key_Escape)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (row := self._tick_under(event)) is not None:
            self._toggle(row)
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._tick_under(event) is None:
            super().mouseDoubleClickEvent(event)
        else:
            self.mousePressEvent(event)

    def _tick_under(self, event: QMouseEvent) -> int | None:
        row = self.rowAt(round(event.position().y()))
        return row if self._model.has_ticks and row >= 0 and event.position().x() < _TICK_ROOM else None

    def _toggle(self, row: int) -> None:
        self._model.set_ticks(slice(row, row + 1), not self._model.is_ticked(row))

    def _is_for_preview(self, event: QEvent) -> bool:
        return self._model.has_ticks and isinstance(event, QKeyEvent) and event.key() in _PREVIEW_KEYS
