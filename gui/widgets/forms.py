"""Dialogs that are a form to fill in."""

from collections.abc import Callable, Mapping
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QWidget

from postille.gui.widgets.dialogs import ActionDialog, choice
from postille.gui.widgets.labels import caption


class FormDialog(ActionDialog):
    """Shown with `open`; `act` runs when it is accepted."""

    def __init__(self, parent: QWidget, title: str, verb: str, act: Callable[[], object]) -> None:
        super().__init__(parent, title, verb)
        self.setMinimumWidth(460)
        self.form = QFormLayout()
        self.accepted.connect(act)
        self.lay_out((self.form, 1))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        # Qt first measures wrapped labels at a narrower width, which leaves gaps.
        if self.hasHeightForWidth():
            self.resize(self.width(), self.heightForWidth(self.width()))
        # The buttons were made first, so they would otherwise come first for the keyboard.
        fields = [
            widget
            for widget in self.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
            if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget is not self.buttons
        ]
        stops = [*fields, *sorted(self.buttons.buttons(), key=lambda button: button.x())]
        for first, second in pairwise(stops):
            self.setTabOrder(first, second)
        stops[0].setFocus()


def choice_box(name: str, choices: Mapping[str, str], current: str = "") -> QComboBox:
    """One that may be narrower than its longest title."""
    box = choice(name, choices, current)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(8)
    return box


def tick_box(title: str, ticked: bool = False) -> QCheckBox:
    box = QCheckBox(caption(title))
    box.setChecked(ticked)
    return box
