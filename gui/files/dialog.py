"""What the dialogs about files and tagsets share."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox

from postille.core.errors import PostilleError
from postille.core.i18n import _
from postille.gui.widgets.layouts import Item, column

if TYPE_CHECKING:
    from postille.gui.window import Window


class Dialog(QDialog):
    def __init__(self, window: "Window", title: str, action: str) -> None:
        super().__init__(window)
        self.main = window
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.buttons = QDialogButtonBox()
        self.proceed = self.buttons.addButton(action, QDialogButtonBox.ButtonRole.AcceptRole)
        self.proceed.setDefault(True)
        self.buttons.addButton(_("Cancel"), QDialogButtonBox.ButtonRole.RejectRole).setAutoDefault(False)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)

    def lay_out(self, *items: Item) -> None:
        self.setLayout(column(*items, self.buttons, margin=16, spacing=10))

    def attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except PostilleError as error:
            self.main.report(error)


def choice(name: str, titles: Mapping[str, str], current: str = "") -> QComboBox:
    """A list of titles, whose `currentData` is the key of the chosen one."""
    box = QComboBox()
    box.setAccessibleName(name)
    box.setMaxVisibleItems(20)
    for key, title in titles.items():
        box.addItem(title, str(key))
    box.setCurrentIndex(max(box.findData(str(current)), 0))
    return box
