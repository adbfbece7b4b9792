"""Messages in a strip above the work, so that no dialog stands in the way of correction."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from postille.core.i18n import _
from postille.gui.theme import colours
from postille.gui.widgets.buttons import button, close_button
from postille.gui.widgets.labels import Label
from postille.gui.widgets.layouts import column, row

Offers = Mapping[str, Callable[[], object]]


class Notice(QWidget):
    def __init__(self, text: str, offers: Offers, dismiss: Callable[[], None], *, error: bool) -> None:
        super().__init__()
        self.error = error
        self.label = Label(text, wrap=True)
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)

        def taking(offer: Callable[[], object]) -> Callable[[], None]:
            def take() -> None:
                dismiss()
                offer()

            return take

        self.buttons = {title: button(title, taking(offer)) for title, offer in offers.items()}
        self.setLayout(row((self.label, 1), *self.buttons.values(), close_button(_("Dismiss"), dismiss)))
        self.setContentsMargins(14, 4, 6, 4)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, painter = colours(), QPainter(self)
        painter.fillRect(self.rect(), theme.error_wash if self.error else theme.accent_wash)
        painter.fillRect(0, 0, 4, self.height(), theme.error if self.error else theme.accent)


class Notices(QWidget):
    """At most one notice a topic: a new one takes the place of the last."""

    answered = Signal()  # the user pressed a button, which took the focus

    def __init__(self) -> None:
        super().__init__()
        self.shown: dict[str, Notice] = {}
        self._stack = column(spacing=1)
        self.setLayout(self._stack)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def post(self, topic: str, text: str, offers: Offers | None = None, *, error: bool = False) -> None:
        """`offers` are buttons, by title. Taking one dismisses the notice."""
        self.dismiss(topic)
        self.shown[topic] = Notice(text, offers or {}, lambda: self._answer(topic), error=error)
        self._stack.addWidget(self.shown[topic])
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))

    def dismiss(self, topic: str) -> None:
        if notice := self.shown.pop(topic, None):
            notice.hide()
            notice.deleteLater()

    def _answer(self, topic: str) -> None:
        self.dismiss(topic)
        self.answered.emit()

    def clear(self) -> None:
        for topic in list(self.shown):
            self.dismiss(topic)
