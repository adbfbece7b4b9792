"""Panes side by side, which stay as the user has sized them."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QWidget

from postille.gui import preferences

ACROSS, DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical


class Panes(QSplitter):
    def __init__(self, name: str, orientation: Qt.Orientation, *panes: tuple[QWidget, int]) -> None:
        """Each pane comes with its usual share of the room."""
        super().__init__(orientation, childrenCollapsible=False, handleWidth=6)
        self._name = ""
        for pane, _share in panes:
            self.addWidget(pane)
        self.arrange(name, orientation, *(share for _pane, share in panes))
        self.splitterMoved.connect(lambda: preferences.keep(self._name, " ".join(map(str, self.sizes()))))

    def arrange(self, name: str, orientation: Qt.Orientation, *shares: int) -> None:
        """Each named arrangement has its own sizes."""
        if self._name != (name := f"layout/course/{name}"):
            self._name = name
            self.setOrientation(orientation)
            # Sizes larger than the window are scaled down together, so they stand for shares.
            self.setSizes([1000 * int(size) for size in preferences.recall(name, "").split() or shares])
