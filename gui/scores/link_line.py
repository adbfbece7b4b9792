"""One line of phrases, each of which can be clicked, or reached with the arrows and followed with Enter."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent

from postille.gui.theme import colours
from postille.gui.widgets.labels import LiveLabel, tooltip

Link = tuple[str, Callable[[], object] | None]
_BETWEEN = " · "
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class LinkLine(LiveLabel):
    def __init__(self, *, muted: bool = False) -> None:
        super().__init__(muted=muted)
        self._links: Sequence[Link] = ()
        self._live: list[int] = []  # the ranks of the phrases that lead somewhere
        self._step = 0  # how far the arrows have gone among them
        self._hovered: int | None = None
        self.setMouseTracking(True)

    def show_links(self, links: Sequence[Link]) -> None:
        self._links, self._live = links, [rank for rank, (_text, follow) in enumerate(links) if follow]
        self.setText(_BETWEEN.join(text for text, _follow in links))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if self._live else Qt.FocusPolicy.NoFocus)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        rank = self._current() if self.hasFocus() else self._hovered
        if rank is not None and rank in self._live:
            span, thickness = self._span(rank), 1 + self.hasFocus()
            QPainter(self).fillRect(span.start, self.height() - 2, len(span), thickness, colours().accent)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._follow(self._current())
        elif event.key() in _STEPS:
            self._step += _STEPS[Qt.Key(event.key())]
            self.update()
        else:
            event.ignore()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hovered = self._under(event)
        self.setCursor(
            Qt.CursorShape.ArrowCursor if self._hovered is None else Qt.CursorShape.PointingHandCursor
        )
        cut_short = self.fontMetrics().horizontalAdvance(self.text()) > self.width()
        self.setToolTip(tooltip(self.text()) if cut_short else "")
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = None
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._follow(self._under(event))

    def _current(self) -> int | None:
        return self._live[self._step % len(self._live)] if self._live else None

    def _under(self, event: QMouseEvent) -> int | None:
        return next((rank for rank in self._live if int(event.position().x()) in self._span(rank)), None)

    def _span(self, rank: int) -> range:
        width = self.fontMetrics().horizontalAdvance
        start = width("".join(text + _BETWEEN for text, _follow in self._links[:rank]))
        return range(start, start + width(self._links[rank][0]))

    def _follow(self, rank: int | None) -> None:
        if rank is not None and (follow := self._links[rank][1]):
            follow()
