"""A confusion matrix with its totals, as a table model. It serves tags and any classifier's labels."""

from enum import Enum
from math import sqrt
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QObject, Qt

from postille.core.evaluation.confusion import Confusion, title_of
from postille.core.evaluation.metrics import ratio
from postille.core.i18n import N_, _, number, percent
from postille.gui.widgets.labels import tooltip
from postille.gui.widgets.tables import ROOT, Index

_MOST_CELLS_REFRESHED_ONE_BY_ONE = 24


class Display(Enum):
    COUNTS = N_("Counts")
    ROW_SHARE = N_("Share of the row")
    COLUMN_SHARE = N_("Share of the column")


class MatrixModel(QAbstractTableModel):
    """The last row and the last column are the totals."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.display = Display.COUNTS
        self.rows: list[str] = []
        self.columns: list[str] = []
        self.counts = np.zeros((1, 1), np.int64)
        self._worst_error = 1

    def show(self, confusion: Confusion) -> None:
        rows, columns = confusion.axes()
        counts = np.zeros((len(rows) + 1, len(columns) + 1), np.int64)
        counts[:-1, :-1] = confusion.table(rows, columns)
        counts[:-1, -1], counts[-1, :-1] = confusion.row_totals[rows], confusion.column_totals[columns]
        counts[-1, -1] = confusion.total
        labels = [[confusion.labels[code] for code in codes] for codes in (rows, columns)]
        errors = np.where(np.equal.outer(rows, columns), 0, counts[:-1, :-1])
        # A power of two, so that the scale, and with it every shade, seldom moves.
        worst = 1 << int(errors.max(initial=1) - 1).bit_length()
        if labels != [self.rows, self.columns]:
            self.beginResetModel()
            (self.rows, self.columns), self.counts, self._worst_error = labels, counts, worst
            self.endResetModel()
            return
        changed = np.argwhere(counts != self.counts).tolist()
        local = self.display is Display.COUNTS and worst == self._worst_error
        self.counts, self._worst_error = counts, worst
        if local and len(changed) <= _MOST_CELLS_REFRESHED_ONE_BY_ONE:
            for row, column in changed:
                self.dataChanged.emit(self.index(row, column), self.index(row, column))
        elif changed:
            self._refresh_all()

    def set_display(self, display: Display) -> None:
        self.display = display
        self._refresh_all()

    def is_total(self, row: int, column: int) -> bool:
        return row == len(self.rows) or column == len(self.columns)

    def share(self, row: int, column: int) -> float:
        whole = self.counts[row, -1] if self.display is Display.ROW_SHARE else self.counts[-1, column]
        return ratio(self.counts[row, column], whole) or 0.0

    def severity(self, row: int, column: int) -> float:
        """From 0 to 1. The diagonal stays out of the scale, or errors would vanish at 97% accuracy."""
        if self.display is Display.COUNTS:
            return sqrt(self.counts[row, column] / self._worst_error)
        return sqrt(self.share(row, column))

    def text(self, row: int, column: int) -> str:
        if not self._shows_share(row, column):
            return number(int(self.counts[row, column]))
        share = self.share(row, column)
        # Rounding must neither hide a few errors nor make a row with errors look perfect.
        if share < 0.005:
            return f"<{percent(0.01, 0)}"
        return f">{percent(0.99, 0)}" if 0.995 <= share < 1 else percent(share, 0)

    def short_text(self, row: int, column: int) -> str:
        """For a cell too narrow for `text`."""
        count = int(self.counts[row, column])
        if count < 1000 or self._shows_share(row, column):
            return self.text(row, column).removesuffix("%").rstrip()
        return f"{number(count / 1000)}k" if count < 999_500 else f"{number(count / 1e6, 1)}M"

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.rows) + 1 if self.rows and not parent.isValid() else 0

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.columns) + 1 if self.rows and not parent.isValid() else 0

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        labels = self.columns if orientation == Qt.Orientation.Horizontal else self.rows
        title = title_of(labels[section]) if 0 <= section < len(labels) else _("Total")
        if role == Qt.ItemDataRole.DisplayRole:
            return title
        return tooltip(title) if role == Qt.ItemDataRole.ToolTipRole else None

    def data(self, index: Index, role: int = 0) -> Any:
        if index.isValid() and role == Qt.ItemDataRole.DisplayRole:
            return self.text(index.row(), index.column())
        if index.isValid() and role in (Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.AccessibleTextRole):
            description = _("Reference {reference}, prediction {predicted}: {count}").format(
                reference=self.headerData(index.row(), Qt.Orientation.Vertical),
                predicted=self.headerData(index.column(), Qt.Orientation.Horizontal),
                count=number(int(self.counts[index.row(), index.column()])),
            )
            return tooltip(description) if role == Qt.ItemDataRole.ToolTipRole else description
        return None

    def _shows_share(self, row: int, column: int) -> bool:
        return (
            self.display is not Display.COUNTS
            and not self.is_total(row, column)
            and self.counts[row, column] > 0
        )

    def _refresh_all(self) -> None:
        if self.rows:
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.rows), len(self.columns)))
