"""The keys of review, always in sight. Each is also a button for the mouse."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QAction, QColor, QKeySequence, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from postille.core.i18n import N_, _
from postille.gui.review.actions import TAG_PREFIX
from postille.gui.shell.commands import Commands
from postille.gui.theme import colours, interface_font
from postille.gui.widgets.labels import tooltip
from postille.gui.workspace import Workspace

_SHORT_TITLES = {
    "confirm": N_("confirm"),
    "confirm_sentence": N_("sentence"),
    "next": N_("next"),
}
# Shown only while the last row has room for them.
_SPARE_TITLES = {
    "tag_by_name": N_("by name"),
    "second_choice": N_("2nd choice"),
    "unsure": N_("unsure"),
}
_PADDING = 4


def key_name(action: QAction) -> str:
    """The action's key, as it is printed on a keyboard."""
    key = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    return key.lower() if len(key) == 1 else key


class KeyButton(QAbstractButton):
    def __init__(
        self, action: QAction, title: str, explanation: str, parent: QWidget, colour: str = ""
    ) -> None:
        super().__init__(parent)
        self._key, self._title, self._colour = key_name(action), title, colour
        self.setFont(interface_font(0.9))
        self.setAccessibleName(title)
        self.setToolTip(tooltip(explanation))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.clicked.connect(action.trigger)

    def _key_width(self) -> int:
        return max(self.fontMetrics().horizontalAdvance(self._key) + 8, self.fontMetrics().height() + 1)

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        return QSize(
            self._key_width() + metrics.horizontalAdvance(self._title) + 3 * _PADDING, metrics.height() + 10
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, painter = colours(), QPainter(self)
        if self.underMouse():
            painter.fillRect(self.rect(), theme.accent_wash)
        cap = QRect(_PADDING, 4, self._key_width(), self.height() - 8)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(self._colour) if self._colour else theme.line)
        painter.setBrush(theme.raised)
        painter.drawRoundedRect(QRectF(cap).adjusted(0.5, 0.5, -0.5, -0.5), 3, 3)
        painter.setPen(theme.accent)
        painter.drawText(cap, Qt.AlignmentFlag.AlignCenter, self._key)
        painter.setPen(theme.ink)
        painter.drawText(
            self.rect().adjusted(cap.right() + _PADDING, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, self._title
        )


class KeyBar(QWidget):
    def __init__(self, workspace: Workspace, commands: Commands) -> None:
        super().__init__()
        self._workspace, self._commands = workspace, commands
        self.buttons: dict[str, KeyButton] = {}
        commands.changed.connect(self._rebuild)
        self._rebuild()

    def _rebuild(self) -> None:
        for old in self.buttons.values():
            old.hide()
            old.deleteLater()
        self.buttons = {}
        for action_id, record in self._commands.records.items():
            has_key = not self._commands[action_id].shortcut().isEmpty()
            if (
                has_key
                and action_id.startswith(TAG_PREFIX)
                and (tag := self._workspace.tagset.find(record.title))
            ):
                self.buttons[tag.name] = KeyButton(
                    self._commands[action_id], tag.name, tag.title, self, tag.colour
                )
        # A tag with no key can only be given by name, so that key must then stay in sight.
        all_have_keys = len(self.buttons) == len(self._workspace.tagset.tags)
        self._spare = {name for name in _SPARE_TITLES if all_have_keys or name != "tag_by_name"}
        for action_id, title in (_SHORT_TITLES | _SPARE_TITLES).items():
            action = self._commands[action_id]
            self.buttons[action_id] = KeyButton(action, _(title), action.text(), self)
        self._flow()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._flow()

    def _flow(self) -> None:
        """Place the buttons in rows, as many as the width asks for."""
        left, top, height = _PADDING, 0, 0
        for name, widget in self.buttons.items():
            size = widget.sizeHint()
            if left + size.width() > self.width() and left > _PADDING:
                if name in self._spare:
                    widget.hide()
                    continue
                left, top = _PADDING, top + height
            widget.setGeometry(left, top, size.width(), size.height())
            widget.show()
            left, height = left + size.width(), size.height()
        self.setFixedHeight(top + height)
