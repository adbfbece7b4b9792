"""The texts of a project, with the share of each that is reviewed. Hidden when there is only one."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractListModel, QModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame, QListView, QStyledItemDelegate, QStyleOptionViewItem

from postille.core.i18n import _, percent
from postille.core.project.edits import Assigned, Change
from postille.gui import preferences
from postille.gui.theme import colours
from postille.gui.widgets.labels import tooltip
from postille.gui.widgets.tables import ROOT, Index
from postille.gui.workspace import Workspace

_WIDTH_IN_LETTERS = 22


class TextModel(QAbstractListModel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.texts = workspace.project.corpus.texts

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.texts)

    def data(self, index: Index, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.DisplayRole:
            return f"{self.texts[index.row()].name} · {percent(self.reviewed_share(index.row()), 0)}"
        return tooltip(self.texts[index.row()].name) if role == Qt.ItemDataRole.ToolTipRole else None

    def words_of(self, row: int) -> range:
        return self._workspace.words.between(self.texts[row].start, self.texts[row].end)

    def reviewed_share(self, row: int) -> float | None:
        """Rounded down, so that 100% means finished."""
        rows = self.words_of(row)
        reviewed = int(np.count_nonzero(self._workspace.words["status"][rows.start : rows.stop]))
        return 100 * reviewed // len(rows) / 100 if rows else None

    def follow_corpus(self) -> None:
        if self.texts is not self._workspace.project.corpus.texts:
            self.beginResetModel()
            self.texts = self._workspace.project.corpus.texts
            self.endResetModel()


class _TextDelegate(QStyledItemDelegate):
    def __init__(self, view: "TextList") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, self._view.fontMetrics().height() + 16)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, metrics, model = colours(), self._view.fontMetrics(), self._view.texts
        if index == self._view.currentIndex():
            painter.fillRect(option.rect, theme.accent_wash)
        box, share = option.rect.adjusted(8, 4, -8, -5), model.reviewed_share(index.row())
        room = box.width() - metrics.horizontalAdvance(percent(share, 0)) - 6
        painter.setPen(theme.ink)
        painter.drawText(
            box, metrics.elidedText(model.texts[index.row()].name, Qt.TextElideMode.ElideMiddle, room)
        )
        painter.setPen(theme.muted)
        painter.drawText(box, Qt.AlignmentFlag.AlignRight, percent(share, 0))
        painter.fillRect(QRect(box.left(), box.bottom() - 2, box.width(), 3), theme.line)
        painter.fillRect(box.left(), box.bottom() - 2, round(box.width() * (share or 0)), 3, theme.accent)


class TextList(QListView):
    chosen = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.wanted: bool = preferences.recall("layout/texts", True)
        self.texts = TextModel(workspace)
        self.setModel(self.texts)
        self.setItemDelegate(_TextDelegate(self))
        self.setAccessibleName(_("Texts"))
        self.setUniformItemSizes(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setStyleSheet("QListView { background: transparent }")
        self.setFixedWidth(_WIDTH_IN_LETTERS * self.fontMetrics().averageCharWidth())
        self.clicked.connect(self._go_to)
        self.activated.connect(self._go_to)
        workspace.layers_changed.connect(self._refresh)
        workspace.changed.connect(self._follow)
        workspace.cursor_moved.connect(self._follow_cursor)
        self._refresh()

    def toggle(self) -> None:
        self.wanted = not self.wanted
        preferences.keep("layout/texts", self.wanted)
        self._refresh()

    def step(self, by: int) -> None:
        self._go_to(self.texts.index((self.currentIndex().row() + by) % len(self.texts.texts)))

    def _go_to(self, index: QModelIndex) -> None:
        """To the text's first unreviewed word, or its first."""
        if rows := self.texts.words_of(index.row()):
            pending = self._workspace.words["status"][rows.start : rows.stop] == 0
            self._workspace.move_to(rows.start + int(pending.argmax()))
            self.chosen.emit()

    def _refresh(self) -> None:
        self.texts.follow_corpus()
        hidden = not self.wanted or len(self.texts.texts) < 2
        if hidden or self.parent():
            self.setHidden(hidden)
        self._follow_cursor()
        self.viewport().update()

    def _follow(self, change: Change) -> None:
        """A key repaints one text: each counts its reviewed words when it is painted."""
        for effect in change.as_seen_by(self._workspace.layer.id).effects:
            if isinstance(effect, Assigned) and change.only_assigns and len(effect.words):
                first, last = (self.visualRect(self._text_of(word)) for word in effect.words[[0, -1]])
                self.viewport().update(first.united(last))
            else:
                self._refresh()

    def _follow_cursor(self) -> None:
        if len(self._workspace.words):
            self.setCurrentIndex(self._text_of(self._workspace.cursor))

    def _text_of(self, word: int) -> QModelIndex:
        starts = self._workspace.project.corpus.text_starts
        return self.texts.index(int(starts.searchsorted(self._workspace.words["start"][word], "right")) - 1)
