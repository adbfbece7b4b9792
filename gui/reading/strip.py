"""Beside the scroll bar: where the selected words (left) and the errors (right) are in the whole corpus."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QStyle, QWidget

from postille.core.corpus.words import Indices
from postille.core.i18n import _
from postille.gui.theme import blend, colours
from postille.gui.workspace import Workspace

_KEY = "strip"
_LANE = 6
_MARK = 3
_NO_WORDS: Indices = np.zeros(0, np.int64)


class Strip(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.errors: Indices = _NO_WORDS
        self._stale = True
        # The scroll bar's groove starts under its arrow.
        self._margin = self.style().pixelMetric(QStyle.PixelMetric.PM_ScrollBarExtent)
        self.setFixedWidth(2 * _LANE + 1)
        self.setAccessibleName(_("Overview"))
        self.setToolTip(_("Where the selected words (left) and the errors (right) are. Click to go there."))
        workspace.selection_changed.connect(self.update)
        workspace.scores_changed.connect(self._expire)
        workspace.idle.connect(self._find_errors)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, painter = colours(), QPainter(self)
        bounds = np.linspace(0, len(self._workspace.words), self._bins() + 1).round()
        lanes = (self._workspace.selection.in_text_order, theme.ink), (self.errors, theme.error)
        for lane, (words, colour) in enumerate(lanes):
            counts = np.diff(words.searchsorted(bounds.astype(words.dtype)))
            # In a long corpus every bin holds something, so density must show.
            shades = [blend(theme.window, colour, share) for share in (0.35, 0.5, 0.7, 0.9)]
            levels = (counts * (len(shades) - 1) // max(counts.max(), 1)).tolist()
            for place in np.flatnonzero(counts).tolist():
                top = self._margin + place * _MARK
                painter.fillRect(1 + lane * _LANE, top, _LANE - 1, _MARK, shades[levels[place]])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        workspace, place = self._workspace, event.position()
        word = int((place.y() - self._margin) / (self._bins() * _MARK) * len(workspace.words))
        selected = place.x() <= _LANE and len(workspace.selection)
        marked = workspace.selection.in_text_order if selected else self.errors
        if len(marked):
            word = int(marked[np.abs(marked - word).argmin()])
        workspace.move_to(word)

    def _bins(self) -> int:
        return max((self.height() - 2 * self._margin) // _MARK, 1)

    def _expire(self) -> None:
        self._stale = True
        self._workspace.jobs.cancel_key(_KEY)

    def _find_errors(self) -> None:
        comparison, found = self._workspace.comparison, [_NO_WORDS]

        def search() -> Iterator[float]:
            for batch in comparison.batches_where(np.not_equal) if comparison else ():
                found.append(batch)
                yield 0

        def show() -> None:
            self.errors = np.concatenate(found)
            self.update()

        if self._stale:
            self._stale = False
            self._workspace.jobs.start_in_steps("", search(), show, key=_KEY)
