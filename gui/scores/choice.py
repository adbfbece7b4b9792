"""A choice of cells in a confusion matrix, by label, so that it outlives edits and changes of layer."""

from dataclasses import dataclass

import numpy as np

from postille.core.corpus.words import Indices, Mask
from postille.core.evaluation.confusion import NOT_ALIGNED, Cell, Confusion, title_of
from postille.core.i18n import _


@dataclass(frozen=True)
class Choice:
    cells: frozenset[Cell] = frozenset()
    rows: frozenset[str] = frozenset()
    columns: frozenset[str] = frozenset()
    errors: bool = False  # every cell off the diagonal
    right: bool = False  # every cell on it

    def __bool__(self) -> bool:
        return bool(self.cells or self.rows or self.columns or self.errors or self.right)

    def covers(self, row: str, column: str) -> bool:
        whole = self.right if row == column else self.errors
        return whole or row in self.rows or column in self.columns or (row, column) in self.cells

    def holds(self, confusion: Confusion, expected: Indices, predicted: Indices) -> Mask:
        """Which of these items, given by their codes in `confusion`, fall in a chosen cell."""
        chosen = np.zeros(len(expected), bool)
        if self.errors:
            chosen |= expected != predicted
        if self.right:
            chosen |= expected == predicted
        for label in self.rows:
            chosen |= expected == confusion.find(label)
        for label in self.columns:
            chosen |= predicted == confusion.find(label)
        for row in {row for row, _column in self.cells if confusion.find(row) >= 0}:
            in_row = np.flatnonzero(expected == confusion.find(row))
            columns = [confusion.find(column) for label, column in self.cells if label == row]
            chosen[in_row[np.isin(predicted[in_row], columns)]] = True
        return chosen

    @property
    def title(self) -> str:
        if self.errors:
            return _("Everything scored") if self.right else _("All errors")
        if self.right:
            return _("All right answers")
        rows, columns = (", ".join(map(title_of, sorted(labels))) for labels in (self.rows, self.columns))
        if self.cells and len(self.cells) + len(self.rows) + len(self.columns) > 1:
            return _("Several cells")
        if self.cells:
            ((row, column),) = self.cells
            if column == NOT_ALIGNED:
                return _("{reference}, cut differently by the system").format(reference=title_of(row))
            return _("{reference} tagged {predicted}").format(
                reference=title_of(row), predicted=title_of(column)
            )
        if rows and columns:
            return _("Expected {reference} or tagged {predicted}").format(reference=rows, predicted=columns)
        return (
            _("Expected {reference}").format(reference=rows)
            if rows
            else _("Tagged {predicted}").format(predicted=columns)
        )
