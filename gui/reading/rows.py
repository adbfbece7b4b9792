"""What the tables of words have in common."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent
from PySide6.QtWidgets import QTableView

from postille.core.corpus.columns import Status
from postille.core.i18n import N_, _
from postille.gui.widgets.tables import ROOT, Index, style_as_list

STATUS_TITLES = {
    Status.UNREVIEWED: N_("unreviewed"),
    Status.CONFIRMED: N_("confirmed"),
    Status.CORRECTED: N_("corrected"),
    Status.UNSURE: N_("unsure"),
    Status.WRONG: N_("wrong"),
}


class RowModel(QAbstractTableModel):
    """Rows of strings under fixed headers. A subclass gives `rowCount` and `cells`."""

    def __init__(self, parent: QObject, headers: Iterable[str]) -> None:
        super().__init__(parent)
        self._headers = [_(header) for header in headers]

    def cells(self, row: int, /) -> tuple[str, ...]:
        raise NotImplementedError

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._headers)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole:
            return self._headers[section]
        return None

    def data(self, index: Index, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.DisplayRole and index.isValid():
            return self.cells(index.row())[index.column()]
        return None


class WordRows(QTableView):
    menu_wanted = Signal(QPoint)  # a place on the screen, under the current row

    def __init__(self, name: str) -> None:
        super().__init__()
        style_as_list(self, name)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.doubleClicked.connect(self._ask_for_menu)

    def keyboardSearch(self, search: str) -> None:
        """Qt would read every row to find one that begins with a stray letter."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            row = 0 if event.key() == Qt.Key.Key_Home else self.model().rowCount() - 1
            self.setCurrentIndex(self.model().index(row, 0))
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._ask_for_menu()

    def _ask_for_menu(self) -> None:
        if self.currentIndex().isValid():
            self.menu_wanted.emit(
                self.viewport().mapToGlobal(self.visualRect(self.currentIndex()).bottomLeft())
            )
