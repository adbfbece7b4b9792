"""The items behind a choice of cells. Their reference can be given here, by key or by typing it."""

from typing import Any

from PySide6.QtCore import QAbstractItemModel, QAbstractTableModel, QItemSelectionModel, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QComboBox,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from postille.core.course.classifier.outcome import Outcome
from postille.core.course.classifier.subset import Subset
from postille.core.i18n import N_, _, number
from postille.core.search.folding import fold
from postille.gui.theme import colours
from postille.gui.widgets.labels import tooltip
from postille.gui.widgets.tables import ROOT, Index, style_as_list

NUMBER, TEXT, REFERENCE, PREDICTION, PROBABILITY = range(5)
_HEADERS = (N_("No."), N_("Item"), N_("Reference"), N_("Prediction"), N_("Probability"))
_WIDTHS = {NUMBER: 11, REFERENCE: 17, PREDICTION: 17, PROBABILITY: 14}
_LONGEST_LINE, _LONGEST_TOOLTIP = 400, 2000
_DISPLAY, _FOREGROUND = Qt.ItemDataRole.DisplayRole.value, Qt.ItemDataRole.ForegroundRole.value
_TOOLTIP = Qt.ItemDataRole.ToolTipRole.value


class ItemModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.outcome: Outcome | None = None
        self.rows = Subset(0)
        self.editable = False

    def show(self, outcome: Outcome | None, rows: Subset) -> None:
        if len(rows) != len(self.rows):
            self.beginResetModel()
            self.outcome, self.rows = outcome, rows
            self.endResetModel()
        else:
            self.outcome, self.rows = outcome, rows
            if len(rows):
                self.dataChanged.emit(self.index(0, 0), self.index(len(rows) - 1, PROBABILITY))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(_HEADERS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        return _(_HEADERS[section]) if role == _DISPLAY and orientation == Qt.Orientation.Horizontal else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsEditable if self.editable and index.column() == REFERENCE else flags

    def data(self, index: Index, role: int = 0) -> Any:
        if role not in (_DISPLAY, _FOREGROUND, _TOOLTIP) or self.outcome is None or not index.isValid():
            return None
        outcome, row, column = self.outcome, self.rows[index.row()], index.column()
        if role == _TOOLTIP:
            return tooltip(outcome.items.text(row)[:_LONGEST_TOOLTIP])
        if column == PREDICTION:
            reference, predicted = outcome.labels_of(row)
            wrong = reference not in ("", predicted)
            return "✗ " * wrong + predicted if role == _DISPLAY else colours().error if wrong else None
        if role == _FOREGROUND:
            return colours().muted if column == NUMBER else None
        if column == NUMBER:
            return number(row + 1)
        if column == TEXT:
            return " ".join(outcome.items.text(row)[:_LONGEST_LINE].split())
        if column == REFERENCE:
            return outcome.items.classes[outcome.items.expected[row]]
        return number(outcome.probability(row), 3)


class _ClassEditor(QStyledItemDelegate):
    def __init__(self, view: "ItemList") -> None:
        super().__init__(view)
        self._view = view
        self._ranks: list[range] = []

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        self._ranks = self._view.selected_ranks() or [range(index.row(), index.row() + 1)]
        box = QComboBox(parent, editable=True)
        box.setAccessibleName(_("Reference"))
        box.addItems(self._view.classes)
        return box

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        assert isinstance(editor, QComboBox)
        editor.setCurrentText(index.data())
        if line := editor.lineEdit():
            line.selectAll()

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, QComboBox)
        typed = editor.currentText().strip()
        known = sorted(self._view.classes, key=lambda name: name != typed)
        label = next((name for name in known if name.casefold() == typed.casefold()), typed)
        if label != index.data():
            self._view.labelled.emit(self._ranks, label)


class ItemList(QTableView):
    labelled = Signal(object, object)  # spans of ranks in the list, and their class; None confirms

    def __init__(self) -> None:
        super().__init__()
        self.items = ItemModel(self)
        self.setModel(self.items)
        self.setItemDelegateForColumn(REFERENCE, _ClassEditor(self))
        style_as_list(self, _("Items"))
        self.setAlternatingRowColors(True)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        header = self.horizontalHeader()
        # Sharing ours, the header would ask about every row to learn whether a whole column is selected.
        header.setSelectionModel(QItemSelectionModel(self.items, header))
        header.setSectionsClickable(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        for column, width in _WIDTHS.items():
            header.setSectionResizeMode(column, QHeaderView.ResizeMode.Interactive)
            self.setColumnWidth(column, width * self.fontMetrics().averageCharWidth())
        self.doubleClicked.connect(self.edit_reference)

    @property
    def classes(self) -> list[str]:
        return self.items.outcome.items.class_names() if self.items.outcome else []

    def show_items(self, outcome: Outcome | None, rows: Subset) -> None:
        rank = self.currentIndex().row()
        self.items.show(outcome, rows)
        if not self.currentIndex().isValid():
            self.go_to(rank)
        self.setColumnHidden(PROBABILITY, not (outcome and outcome.system.probabilities))

    def selected_ranks(self) -> list[range]:
        return [range(each.top(), each.bottom() + 1) for each in self.selectionModel().selection().toList()]

    def go_to(self, rank: int) -> None:
        if len(self.items.rows):
            index = self.items.index(min(max(rank, 0), len(self.items.rows) - 1), TEXT)
            # The view's own method would toggle the selection while Ctrl is held, as it is for Undo.
            flag = QItemSelectionModel.SelectionFlag
            self.selectionModel().setCurrentIndex(index, flag.ClearAndSelect | flag.Rows)

    def give(self, label: str | None) -> None:
        self.labelled.emit(self.selected_ranks(), label)

    def confirm(self) -> None:
        self.give(None)

    def edit_reference(self) -> None:
        if self.items.editable and self.currentIndex().isValid():
            self.edit(self.currentIndex().siblingAtColumn(REFERENCE))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        typed, key = event.text().casefold(), event.key()
        command = event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.MetaModifier)
        if not self.items.editable or command or self.state() == QTableView.State.EditingState:
            super().keyPressEvent(event)
        elif key == Qt.Key.Key_Space:
            self.confirm()
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.give("")
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_F2):
            self.edit_reference()
        elif typed and typed.isprintable():
            self._take_initial(typed)
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Qt's own would read a million rows."""

    def _take_initial(self, typed: str) -> None:
        matching = [name for name in self.classes if name.casefold().startswith(typed)]
        matching = matching or [
            name for name in self.classes if fold(name, ignore_accents=True).startswith(typed)
        ]
        if len(matching) == 1:
            self.give(matching[0])
        elif matching:
            self.edit_reference()
            if isinstance(editor := self.focusWidget(), QComboBox):
                editor.setEditText(typed)
