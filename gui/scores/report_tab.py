"""A tab whose figures take more than a key's time: they are worked out in a thread, while it shows."""

from collections.abc import Callable
from typing import Generic, TypeVar

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from postille.core.corpus.words import Indices, Words
from postille.core.i18n import _
from postille.core.progress import Progress
from postille.core.project.edits import Change, Rewritten
from postille.core.reports.model import Value
from postille.gui.selection import Selection
from postille.gui.unsharing import sparing_keys
from postille.gui.workspace import Workspace

Result = TypeVar("Result")
Work = Callable[[Progress], Result]


class ReportTab(QWidget, Generic[Result]):
    explained = Signal(object)
    done = Signal()

    def __init__(self, workspace: Workspace, title: str) -> None:
        super().__init__()
        self.workspace, self.title = workspace, title
        self._frame = Words()
        self._stale = True
        self._misplaced = False
        self._key = f"tab {title}"
        workspace.scores_changed.connect(self.outdate)
        workspace.changed.connect(self._follow)
        workspace.idle.connect(self.refresh)

    def prepare(self) -> tuple[Words, Work[Result]] | None:
        """Take snapshots. Returns the words that the indices will name, and the work; None to wait."""
        raise NotImplementedError

    def present(self, result: Result) -> None:
        raise NotImplementedError

    def outdate(self) -> None:
        self._stale = True
        self.workspace.jobs.cancel_key(self._key)

    def refresh(self) -> None:
        if self._stale and self.isVisible():
            sparing_keys(self.workspace, self._analyse)

    def _analyse(self) -> None:
        if self._stale and self.isVisible() and (prepared := self.prepare()):
            frame, work = prepared
            self._stale = False

            def show(result: Result) -> None:
                self._frame, self._misplaced = frame, False
                self.present(result)

            self.workspace.jobs.start(_("Analysing…"), work, show, key=self._key)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def pick(self, title: str, value: Value) -> None:
        """Select the words behind a number, and explain it."""
        workspace = self.workspace
        if value.words and not self._misplaced:
            layers = {layer.id: layer for layer in workspace.project.layers if layer is not workspace.layer}
            if value.system in layers and layers[value.system] is not workspace.system:
                workspace.compare(workspace.layer, layers[value.system])
            workspace.select(Selection(title, self._in_workspace(value.words())))
            self.done.emit()
        self.explained.emit(value.explain() if value.explain else None)

    def _follow(self, change: Change) -> None:
        # Until the next refresh, the words behind the numbers may lie elsewhere in the text.
        self._misplaced |= any(isinstance(effect, Rewritten) for effect in change.effects)

    def _in_workspace(self, words: Indices) -> Indices:
        """The edited layer's words at the same places: it may have been cut anew, or be another layer."""
        frame, ours = self._frame, self.workspace.words
        starts = frame["start"][words]
        if not len(ours) or (len(frame) == len(ours) and np.array_equal(ours["start"][words], starts)):
            return words[: len(ours)]
        first = np.minimum(ours["end"].searchsorted(starts, side="right"), len(ours) - 1)
        part = np.minimum(first + frame["part"][words], len(ours) - 1)
        return np.unique(np.where(ours["start"][part] == starts, part, first))
