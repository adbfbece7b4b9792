"""The tags of a tagset as an editable table."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt, Signal
from PySide6.QtGui import QColor

from postille.core.errors import InputError
from postille.core.i18n import N_, _
from postille.core.tagsets.editing import Field, edited, shown
from postille.core.tagsets.tagset import Tag
from postille.gui.widgets.labels import tooltip
from postille.gui.widgets.tables import ROOT, Index

HEADERS = {
    Field.NAME: N_("Tag"),
    Field.KEY: N_("Key"),
    Field.UPOS: N_("In UPOS"),
    Field.TITLE: N_("Name"),
    Field.DEFINITION: N_("Definition"),
    Field.EXAMPLES: N_("Examples"),
    Field.COLOUR: N_("Colour"),
}
FIELDS = list(HEADERS)


class TagModel(QAbstractTableModel):
    refused = Signal(str)  # why the last entry was not taken; empty once one is
    edited = Signal()

    def __init__(self, command_of: Callable[[str], str]) -> None:
        """`command_of` names the command that a key already runs, if any."""
        super().__init__()
        self.tags: list[Tag] = []
        self._command_of = command_of

    def show(self, tags: Sequence[Tag]) -> None:
        self.beginResetModel()
        self.tags = list(tags)
        self.endResetModel()

    def add(self) -> int:
        taken, row = {tag.name for tag in self.tags}, len(self.tags)
        self.beginInsertRows(ROOT, row, row)
        self.tags.append(Tag(next(name for rank in count(1) if (name := f"TAG{rank}") not in taken)))
        self.endInsertRows()
        self.edited.emit()
        return row

    def remove(self, row: int) -> None:
        self.beginRemoveRows(ROOT, row, row)
        del self.tags[row]
        self.endRemoveRows()
        self.edited.emit()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.tags)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(FIELDS)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        is_title = orientation is Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole
        return _(HEADERS[FIELDS[section]]) if is_title else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return (
            super().flags(index) | Qt.ItemFlag.ItemIsEditable if index.isValid() else Qt.ItemFlag.NoItemFlags
        )

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        field = FIELDS[index.column()]
        text = shown(self.tags[index.row()], field)
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole):
            return text
        if role == Qt.ItemDataRole.ToolTipRole and text:
            return tooltip(text)
        return (
            QColor(text)
            if role == Qt.ItemDataRole.DecorationRole and field is Field.COLOUR and text
            else None
        )

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        if not index.isValid():
            return False
        row, field = index.row(), FIELDS[index.column()]
        try:
            tag = edited(self.tags[row], field, value, self.tags[:row] + self.tags[row + 1 :])
            if field is Field.KEY and tag.key and (command := self._command_of(tag.key)):
                raise InputError(
                    _("The key “{key}” already serves for “{name}”.").format(key=tag.key, name=command)
                )
        except InputError as error:
            self.refused.emit(str(error))
            return False
        self.tags[row] = tag
        self.refused.emit("")
        self.dataChanged.emit(index, index)
        self.edited.emit()
        return True
