"""A short table of a report, of which one row is the chosen one."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from postille.core.reports.model import Table, written
from postille.gui.widgets.labels import tooltip
from postille.gui.widgets.tables import style_as_list

_MOST_ROWS_IN_SIGHT = 5


class ScoreList(QTableWidget):
    picked = Signal()

    def __init__(self, name: str, wide: int = 0) -> None:
        """The column `wide` takes the spare room."""
        super().__init__()
        self._wide = wide
        style_as_list(self, name)
        self.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemSelectionChanged.connect(self.picked)

    @property
    def chosen(self) -> int:
        return max(self.currentRow(), 0)

    def show_table(self, table: Table) -> None:
        self.setRowCount(len(table.rows))
        self.setColumnCount(len(table.headers))
        self.setHorizontalHeaderLabels(table.headers)
        self.setToolTip(table.note and tooltip(table.note))
        for rank, cells in enumerate(table.rows):
            for column, cell in enumerate(cells):
                self.setItem(rank, column, item := QTableWidgetItem(written(cell)))
                if column != self._wide:
                    item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(self._wide, QHeaderView.ResizeMode.Stretch)
        rows = min(max(len(table.rows), 1), _MOST_ROWS_IN_SIGHT)
        self.setFixedHeight(
            header.sizeHint().height() + rows * self.verticalHeader().defaultSectionSize() + 1
        )
        self.selectRow(0)
