"""Labels that show users' words as they are. A bare QLabel would read `<b>` as markup."""

from html import escape

from PySide6.QtCore import QDateTime, QLocale, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QLabel, QSizePolicy


class Label(QLabel):
    def __init__(self, text: str = "", *, muted: bool = False, wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(wrap)
        self.setText(text)
        if muted:
            self.setForegroundRole(QPalette.ColorRole.PlaceholderText)


class LiveLabel(Label):
    """One line that may change at every key: it is cut short rather than move the layout."""

    def __init__(self, text: str = "", *, muted: bool = False) -> None:
        super().__init__(text, muted=muted)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(40, self.fontMetrics().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics, painter = self.fontMetrics(), QPainter(self)
        # The tail of a first “j” reaches further left than the text does.
        box = self.rect().adjusted(max(-metrics.boundingRect(self.text()[:1]).left(), 0), 0, 0, 0)
        shown = metrics.elidedText(self.text(), Qt.TextElideMode.ElideRight, box.width())
        painter.setPen(self.palette().color(self.foregroundRole()))
        painter.drawText(box, self.alignment(), shown)


def tooltip(text: str) -> str:
    """Tooltips have no plain-text mode, so the text is escaped into markup."""
    return f"<p style='white-space: pre-wrap'>{escape(text)}</p>"


def caption(text: str) -> str:
    """For a button, a tab or a menu entry, where `&` would vanish into a shortcut."""
    return text.replace("&", "&&")


def date_and_time(timestamp: float) -> str:
    """With the month's name, since 1/2 is not the same day everywhere."""
    return QLocale().toString(QDateTime.fromSecsSinceEpoch(int(timestamp)), "d MMM yyyy, HH:mm")
