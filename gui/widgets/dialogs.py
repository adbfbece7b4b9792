"""What dialogs are made of."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QWidget

from postille.core.i18n import _
from postille.gui.widgets.layouts import Item, column


class ActionDialog(QDialog):
    """Two buttons, under what `lay_out` is given: `proceed`, named by a verb, and `cancel`."""

    def __init__(self, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.buttons = QDialogButtonBox()
        self.proceed = self.buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        self.proceed.setDefault(True)
        self.cancel = self.buttons.addButton(_("Cancel"), QDialogButtonBox.ButtonRole.RejectRole)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)

    def lay_out(self, *items: Item) -> None:
        self.setLayout(column(*items, self.buttons, margin=16, spacing=10))


def choice(name: str, titles: Mapping[str, str], current: str = "") -> QComboBox:
    """A list of titles, whose `currentData` is the key of the chosen one."""
    box = QComboBox()
    box.setAccessibleName(name)
    box.setMaxVisibleItems(20)
    for key, title in titles.items():
        box.addItem(title, str(key))
    box.setCurrentIndex(max(box.findData(str(current)), 0))
    return box
