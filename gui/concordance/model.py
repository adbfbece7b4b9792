"""The rows of the concordance, computed only when they are shown."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, Qt

from postille.core.corpus.columns import Status
from postille.core.i18n import N_, _
from postille.gui.widgets.tables import ROOT, Index
from postille.gui.workspace import Workspace

LEFT, WORD, RIGHT, TAG, PREDICTED = range(5)
_HEADERS = (N_("Left context"), N_("Word"), N_("Right context"), N_("Tag"), N_("Prediction"))
_CONTEXT_CHARACTERS = 70


class ConcordanceModel(QAbstractTableModel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._words = workspace.selection.words
        self._rows: dict[int, tuple[str, ...]] = {}
        workspace.selection_changed.connect(self._reset)
        workspace.scores_changed.connect(self._forget)

    def word(self, row: int) -> int:
        return int(self._words[row])

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._words)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(_HEADERS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole:
            return _(_HEADERS[section])
        return None

    def data(self, index: Index, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.DisplayRole and index.isValid():
            return self.cells(index.row())[index.column()]
        return None

    def cells(self, row: int) -> tuple[str, ...]:
        if row not in self._rows:
            self._rows[row] = self._describe(self.word(row))
        return self._rows[row]

    def _describe(self, word: int) -> tuple[str, ...]:
        workspace, words = self._workspace, self._workspace.words
        corpus = workspace.project.corpus
        start, end = int(words["start"][word]), int(words["end"][word])
        text = corpus.text_at(start)
        left = corpus.content[max(start - _CONTEXT_CHARACTERS, text.start) : start]
        right = corpus.content[end : min(end + _CONTEXT_CHARACTERS, text.end)]
        form = words.string("form", word)
        if len(words.token_of(word)) > 1:
            form = f"{corpus.content[start:end]} ({form})"
        tag = "?" if words["status"][word] == Status.WRONG else words.string("tag", word)
        predicted = workspace.comparison.outcomes(np.array([word]))[0][0] if workspace.comparison else ""
        return " ".join(left.split()), form, " ".join(right.split()), tag, predicted

    def _forget(self) -> None:
        self._rows.clear()

    def _reset(self) -> None:
        self.beginResetModel()
        self._words = self._workspace.selection.words
        self._forget()
        self.endResetModel()
