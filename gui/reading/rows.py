"""What the tables of words have in common."""

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent
from PySide6.QtWidgets import QTableView

from postille.core.corpus.columns import Status
from postille.core.i18n import N_
from postille.gui.widgets.tables import style_as_list

STATUS_TITLES = {
    Status.UNREVIEWED: N_("unreviewed"),
    Status.CONFIRMED: N_("confirmed"),
    Status.CORRECTED: N_("corrected"),
    Status.UNSURE: N_("unsure"),
    Status.WRONG: N_("wrong"),
}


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
