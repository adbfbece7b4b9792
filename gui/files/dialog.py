"""What the dialogs about files and tagsets share."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from postille.core.errors import PostilleError
from postille.gui.widgets.dialogs import ActionDialog
from postille.gui.widgets.layouts import Item, column

if TYPE_CHECKING:
    from postille.gui.window import Window


class Dialog(ActionDialog):
    def __init__(self, window: "Window", title: str, action: str) -> None:
        super().__init__(window, title, action)
        self.main = window
        self.cancel.setAutoDefault(False)

    def lay_out(self, *items: Item) -> None:
        self.setLayout(column(*items, self.buttons, margin=16, spacing=10))

    def attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except PostilleError as error:
            self.main.report(error)
