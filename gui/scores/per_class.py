"""Precision, recall, F and support of each tag or class, then their macro averages."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from postille.core.evaluation import explanations
from postille.core.evaluation.confusion import Confusion
from postille.core.evaluation.explanations import Explanation
from postille.core.evaluation.metrics import Scores
from postille.core.i18n import N_, _, number, percent
from postille.gui.scores.choice import Choice
from postille.gui.theme import colours
from postille.gui.widgets.labels import tooltip
from postille.gui.widgets.tables import ROOT, Index, paint_hint, style_as_list

NAME, PRECISION, RECALL, F, SUPPORT = range(5)
_HEADERS = (N_("Tag"), N_("Precision"), N_("Recall"), N_("F"), N_("Support"))
_METRICS = {PRECISION: "precision", RECALL: "recall", F: "f"}


class PerClassModel(QAbstractTableModel):
    def __init__(self, parent: QObject, heading: str) -> None:
        super().__init__(parent)
        self._heading, self._scores, self._codes = heading, Scores(Confusion()), list[int]()
        self.labels: list[str] = []
        self.cells: list[tuple[str, ...]] = []

    def show(self, confusion: Confusion, scores: Scores, *, averages: bool = True) -> None:
        codes = confusion.shown()
        renamed, self._scores, self._codes = scores.beta != self._scores.beta, scores, codes
        labels = [confusion.labels[code] for code in codes]
        cells: list[tuple[str, ...]] = [
            (label, percent(of.precision), percent(of.recall), number(of.f, 3), number(of.support))
            for label, of in zip(labels, map(scores.of_code, codes), strict=True)
        ]
        if cells and averages:
            macro = scores.macro
            cells += [
                (
                    _("Macro average"),
                    percent(macro.precision, 2),
                    percent(macro.recall, 2),
                    number(macro.f, 4),
                    "",
                ),
                (_("F of the averages"), "", "", number(scores.f_of_means, 4), ""),
            ]
        if labels != self.labels or len(cells) != len(self.cells) or renamed:
            self.beginResetModel()
            self.labels, self.cells = labels, cells
            self.endResetModel()
            return
        before, self.cells = self.cells, cells
        for row, (old, new) in enumerate(zip(before, cells, strict=True)):
            for column in (column for column in range(len(new)) if old[column] != new[column]):
                self.dataChanged.emit(self.index(row, column), self.index(row, column))

    def explanation(self, row: int, column: int) -> Explanation | None:
        metric, scores = _METRICS.get(column), self._scores
        if metric is None or not self.cells[row][column]:
            return None
        if row < len(self.labels):
            return explanations.of_class(metric, self.labels[row], scores.of_code(self._codes[row]), scores)
        return (
            explanations.of_average("macro", metric, scores)
            if row == len(self.labels)
            else explanations.f_of_means(scores)
        )

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.cells)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(_HEADERS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return _alignment(section)
        own = {NAME: self._heading, F: explanations.f_name(self._scores.beta)}.get(section)
        return (own or _(_HEADERS[section])) if role == Qt.ItemDataRole.DisplayRole else None

    def data(self, index: Index, role: int = 0) -> Any:
        if index.isValid() and role == Qt.ItemDataRole.ToolTipRole:
            found = self.explanation(index.row(), index.column())
            return found and tooltip(f"{found.meaning}\n{found.formula}")
        shown = index.isValid() and role == Qt.ItemDataRole.DisplayRole
        return self.cells[index.row()][index.column()] if shown else None


def _alignment(column: int) -> Qt.AlignmentFlag:
    side = Qt.AlignmentFlag.AlignLeft if column == NAME else Qt.AlignmentFlag.AlignRight
    return side | Qt.AlignmentFlag.AlignVCenter


class _Cells(QStyledItemDelegate):
    def __init__(self, model: PerClassModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme = colours()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, theme.highlight)
        elif index.row() >= len(self._model.labels):
            painter.fillRect(option.rect, theme.accent_wash)
        painter.setPen(theme.ink)
        text = self._model.cells[index.row()][index.column()]
        painter.drawText(option.rect.adjusted(6, 0, -6, 0), _alignment(index.column()), text)


class PerClassView(QTableView):
    """Precision leads to the tag's column of the matrix, recall and support to its row, the rest to both."""

    chosen = Signal(Choice)
    explained = Signal(object)
    done = Signal()

    def __init__(self, heading: str = "") -> None:
        super().__init__()
        self.scores = PerClassModel(self, heading)
        self.hint = _("Precision, recall and F appear here once there is something to score.")
        self.setModel(self.scores)
        self.setItemDelegate(_Cells(self.scores))
        style_as_list(self, _("Scores of each tag"))
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.horizontalHeader().setSectionResizeMode(NAME, self.horizontalHeader().ResizeMode.Interactive)
        self.horizontalHeader().setStyleSheet("QHeaderView::section { padding: 3px 4px }")
        self.setColumnWidth(NAME, 22 * self.fontMetrics().averageCharWidth())
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(self._choose)
        self.activated.connect(self._choose)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.scores.cells:
            paint_hint(self, self.hint)

    def _choose(self, index: QModelIndex) -> None:
        label = frozenset(self.scores.labels[index.row() : index.row() + 1])
        rows = frozenset() if index.column() == PRECISION else label
        columns = frozenset() if index.column() in (RECALL, SUPPORT) else label
        self.chosen.emit(Choice(rows=rows, columns=columns) if label else Choice(errors=True))
        self.explained.emit(self.scores.explanation(index.row(), index.column()))
        self.done.emit()
