"""One line of phrases, each of which can be clicked."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent

from postille.gui.widgets.labels import LiveLabel, tooltip

Link = tuple[str, Callable[[], object] | None]
_BETWEEN = " · "


class LinkLine(LiveLabel):
    def __init__(self, *, muted: bool = False) -> None:
        super().__init__(muted=muted)
        self.links: Sequence[Link] = ()
        self.setMouseTracking(True)

    def show_links(self, links: Sequence[Link]) -> None:
        self.links = links
        self.setText(_BETWEEN.join(text for text, _follow in links))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.setCursor(
            Qt.CursorShape.PointingHandCursor if self._under(event) else Qt.CursorShape.ArrowCursor
        )
        cut_short = self.fontMetrics().horizontalAdvance(self.text()) > self.width()
        self.setToolTip(tooltip(self.text()) if cut_short else "")

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (follow := self._under(event)):
            follow()

    def _under(self, event: QMouseEvent) -> Callable[[], object] | None:
        end = 0
        for text, follow in self.links:
            end += self.fontMetrics().horizontalAdvance(text + _BETWEEN)
            if event.position().x() < end:
                return follow
        return None
