"""A tab whose contents, and their modules, are loaded when it first shows."""

from collections.abc import Callable

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from postille.gui.widgets.layouts import column


class LazyTab(QWidget):
    def __init__(self, build: Callable[[], QWidget]) -> None:
        super().__init__()
        self._build = build
        self._body = column()
        self.contents: QWidget | None = None
        self.setLayout(self._body)

    def showEvent(self, event: QShowEvent) -> None:
        if self.contents is None:
            self.contents = self._build()
            self._body.addWidget(self.contents)
            self.setFocusProxy(self.contents)
            self.contents.show()
