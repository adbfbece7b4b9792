"""Buttons in one call."""

from collections.abc import Callable

from PySide6.QtWidgets import QPushButton, QToolButton

from postille.gui.widgets.labels import caption


def button(title: str, run: Callable[[], object]) -> QPushButton:
    widget = QPushButton(caption(title))
    widget.setAutoDefault(False)
    widget.clicked.connect(lambda: run())
    return widget


def close_button(name: str, run: Callable[[], object]) -> QToolButton:
    widget = QToolButton()
    widget.setText("✕")
    widget.setAutoRaise(True)
    widget.setAccessibleName(name)
    widget.setToolTip(name)
    widget.clicked.connect(lambda: run())
    return widget
