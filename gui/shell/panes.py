"""Moving the focus between the panes of the window. Tab walks the selection, so this has its own key."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget

if TYPE_CHECKING:
    from postille.gui.window import Window


def focus_next(window: "Window", step: int) -> None:
    assert window.page
    page, focused = window.page, QApplication.focusWidget()
    panes = [
        pane
        for pane in (page.views, page.concordance, page.scores, window.notices, page.toolbar)
        if _stops(pane)
    ]
    current = next((rank for rank, pane in enumerate(panes) if focused and pane.isAncestorOf(focused)), -step)
    if panes:
        # Otherwise Qt shows no focus until Tab has been pressed.
        window.setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
        _stops(panes[(current + step) % len(panes)])[0].setFocus(Qt.FocusReason.TabFocusReason)


def _stops(pane: QWidget) -> list[QWidget]:
    candidates = [pane.focusProxy(), *pane.findChildren(QWidget)]
    return [
        each
        for each in candidates
        if each and each.isVisible() and each.focusPolicy() & Qt.FocusPolicy.TabFocus
    ]
