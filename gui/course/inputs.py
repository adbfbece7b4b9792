"""The controls that choose an evaluation's files and numbers."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QDoubleSpinBox, QLineEdit, QSpinBox, QWidget

from postille.core.i18n import _
from postille.gui.widgets.buttons import button
from postille.gui.widgets.labels import Label, tooltip
from postille.gui.widgets.layouts import row


class FileField(QWidget):
    """Files chosen with its button, or dropped on it."""

    changed = Signal()

    def __init__(
        self,
        name: str,
        hint: str,
        choose: Callable[[QWidget, str], list[Path] | Path | None],
        most: int | None = None,
    ) -> None:
        super().__init__()
        self._most = most
        self.paths: list[Path] = []
        self._names = QLineEdit(readOnly=True, placeholderText=hint)
        self._names.setAccessibleName(name)
        self._names.setAcceptDrops(False)
        self.button = button(_("Choose…"), lambda: self.set_paths(choose(self, name)))
        self.button.setAccessibleName(name)
        self.setLayout(row(Label(name), (self._names, 1), self.button))
        self.setFocusProxy(self.button)
        self.setAcceptDrops(True)

    def set_paths(self, paths: list[Path] | Path | None) -> None:
        if paths:
            self.paths = (paths if isinstance(paths, list) else [paths])[: self._most]
            self._names.setText(", ".join(path.name for path in self.paths))
            self._names.setCursorPosition(0)
            self._names.setToolTip(tooltip("\n".join(map(str, self.paths))))
            self.changed.emit()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.set_paths([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])


def whole_box(name: str, low: int, high: int, value: int, step: int = 1) -> QSpinBox:
    box = QSpinBox(minimum=low, maximum=high, value=value, singleStep=step)
    box.setAccessibleName(name)
    box.setKeyboardTracking(False)
    return box


def decimal_box(
    name: str, low: float, high: float, value: float, step: float, decimals: int = 2
) -> QDoubleSpinBox:
    box = QDoubleSpinBox(decimals=decimals, minimum=low, maximum=high, singleStep=step)
    box.setValue(value)
    box.setAccessibleName(name)
    box.setKeyboardTracking(False)
    return box


def beta_box() -> QDoubleSpinBox:
    box = decimal_box(_("Beta, the weight of recall in F"), 0.05, 100, 1, 0.25)
    box.setPrefix("β = ")
    box.setToolTip(box.accessibleName())
    return box
