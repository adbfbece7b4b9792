"""One row a word, for screen readers and for those who prefer rows. It shares the text's cursor and keys."""

import numpy as np
from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QShowEvent
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem

from postille.core.corpus.columns import Status
from postille.core.i18n import N_, _, number
from postille.core.project.edits import Change
from postille.gui.reading.rows import STATUS_TITLES, RowModel, WordRows
from postille.gui.theme import colours
from postille.gui.widgets.tables import LEADING, ROOT, Index
from postille.gui.workspace import Workspace

# With the width of each, in letters.
_HEADERS = {
    N_("Sentence"): 10,
    N_("Word"): 15,
    N_("Tag"): 10,
    N_("Status"): 12,
    N_("Prediction"): 11,
    N_("Lemma"): 12,
    N_("XPOS"): 8,
    N_("Features"): 40,
    N_("Note"): 12,
}
WORD, TAG, PREDICTION = 1, 2, 4
_ROWS_A_BLOCK = 32


class WordModel(RowModel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, _HEADERS)
        self._workspace = workspace
        self._length = len(workspace.words)
        self._rows: dict[int, tuple[str, ...]] = {}
        self.selected: dict[int, bool] = {}
        self.wrong: set[int] = set()
        workspace.layers_changed.connect(self._reset)
        workspace.changed.connect(self._follow)
        workspace.scores_changed.connect(self._forget)
        workspace.selection_changed.connect(self._forget)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self._length

    def cells(self, word: int) -> tuple[str, ...]:
        if word not in self._rows:
            first = word - word % _ROWS_A_BLOCK
            self._describe(np.arange(first, min(first + _ROWS_A_BLOCK, len(self._workspace.words))))
        return self._rows.get(word, ("",) * len(_HEADERS))

    def _describe(self, rows: np.ndarray) -> None:
        if not len(rows):
            return
        words, comparison = self._workspace.words, self._workspace.comparison
        opens = words["opens"][rows]
        numbers = np.count_nonzero(words["opens"][: rows[0]]) + opens.cumsum()
        pairs = zip(words.strings("token", rows), words.strings("form", rows), strict=True)
        statuses = words["status"][rows].tolist()
        predicted, wrong = comparison.outcomes(rows) if comparison else ([""] * len(rows), rows < 0)
        self.wrong.update(rows[wrong].tolist())
        columns = (
            [number(rank) if first else "" for rank, first in zip(numbers.tolist(), opens, strict=True)],
            [f"{form} ({token})" if token else form for token, form in pairs],
            words.strings("tag", rows),
            [_(STATUS_TITLES[Status(status)]) if status else "" for status in statuses],
            [f"≠ {tag}" if differs else tag for tag, differs in zip(predicted, wrong, strict=True)],
            *(words.strings(column, rows) for column in ("lemma", "xpos", "feats", "note")),
        )
        self._rows |= zip(rows.tolist(), zip(*columns, strict=True), strict=True)
        self.selected |= zip(rows.tolist(), self._workspace.selection.holds(rows).tolist(), strict=True)

    def _forget(self) -> None:
        self._rows, self.selected, self.wrong = {}, {}, set()

    def _follow(self, change: Change) -> None:
        length = len(self._workspace.words)
        self._forget()
        # Rows come and go at the end, which keeps the view where it is.
        if length > self._length:
            self.beginInsertRows(ROOT, self._length, length - 1)
            self._length = length
            self.endInsertRows()
        elif length < self._length:
            self.beginRemoveRows(ROOT, length, self._length - 1)
            self._length = length
            self.endRemoveRows()

    def _reset(self) -> None:
        self.beginResetModel()
        self._length = len(self._workspace.words)
        self._forget()
        self.endResetModel()


class _CellDelegate(QStyledItemDelegate):
    def __init__(self, workspace: Workspace, model: WordModel) -> None:
        super().__init__(model)
        self._workspace, self._model = workspace, model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, word, place, box = colours(), index.row(), index.column(), option.rect
        cells = self._model.cells(word)
        if word == self._workspace.cursor:
            painter.fillRect(box, theme.accent_wash)
        if place == WORD and self._model.selected.get(word):
            painter.fillRect(box.adjusted(0, 2, 0, -2), theme.highlight)
        if place == PREDICTION and word in self._model.wrong:
            painter.fillRect(box.adjusted(0, 2, 0, -2), theme.error_wash)
        if cells[0]:
            painter.fillRect(box.left(), box.top(), box.width(), 1, theme.line)
        if cells[place]:
            box = box.adjusted(3, 0, -2, 0)
            shown = QFontMetrics(painter.font()).elidedText(
                cells[place], Qt.TextElideMode.ElideRight, box.width()
            )
            painter.setPen(theme.ink if place in (WORD, TAG) else theme.muted)
            painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, shown)


class WordTable(WordRows):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(_("Table of words"))
        self._workspace = workspace
        self.words = WordModel(workspace)
        self.setModel(self.words)
        self.setItemDelegate(_CellDelegate(workspace, self.words))
        header = self.horizontalHeader()
        header.setDefaultAlignment(LEADING)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        header.setStretchLastSection(True)
        for place, letters in enumerate(_HEADERS.values()):
            self.setColumnWidth(place, letters * self.fontMetrics().averageCharWidth())
        self.selectionModel().currentRowChanged.connect(self._go_to_row)
        workspace.cursor_moved.connect(self._follow_cursor)
        workspace.changed.connect(self._follow_cursor)
        workspace.scores_changed.connect(self.viewport().update)
        workspace.selection_changed.connect(self.viewport().update)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_cursor()

    def _go_to_row(self, index: QModelIndex) -> None:
        if index.isValid() and index.row() != self._workspace.cursor and self.hasFocus():
            self._workspace.move_to(index.row())

    def _follow_cursor(self) -> None:
        if self.isVisible():
            place = self.currentIndex().column() if self.currentIndex().isValid() else WORD
            index = self.words.index(self._workspace.cursor, place)
            if not self.viewport().rect().intersects(self.visualRect(index)):
                self.scrollTo(index, WordRows.ScrollHint.PositionAtCenter)
            self.setCurrentIndex(index)
            self.viewport().update()
