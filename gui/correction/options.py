"""The controls of a selection, shown above its concordance."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from postille.gui.correction.finder import Finder

if TYPE_CHECKING:
    from postille.gui.page import ProjectPage


class Options(QWidget):
    """Enter and Esc hand the keys back to the words."""

    def __init__(self, page: "ProjectPage", finder: Finder, *, beside_title: bool = True) -> None:
        super().__init__()
        self._page, self._workspace, self._finder = page, page.workspace, finder
        page.concordance.add_options(self, beside_title=beside_title)

    @property
    def active(self) -> bool:
        return self._workspace.selection.origin is self

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            self._page.focus_words()
        else:
            event.ignore()
