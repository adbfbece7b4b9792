"""The rows of the concordance, computed only when they are shown."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import Qt, Signal

from postille.core.corpus.columns import Status
from postille.core.corpus.words import Indices
from postille.core.correction.doubt import confidence, source_of_doubt
from postille.core.i18n import N_, percent
from postille.gui.reading.rows import RowModel
from postille.gui.widgets.tables import ROOT, Index
from postille.gui.workspace import Workspace

LEFT, WORD, RIGHT, TAG, PREDICTED = range(5)
_HEADERS = (N_("Left context"), N_("Word"), N_("Right context"), N_("Tag"), N_("Prediction"))
_CONTEXT_CHARACTERS = 70
_ROWS_A_BLOCK = 16


class ConcordanceModel(RowModel):
    ticked = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, _HEADERS)
        self._workspace = workspace
        self._selection = workspace.selection
        self._rows: dict[int, tuple[str, ...]] = {}
        self._errors: set[int] = set()  # among those rows
        workspace.selection_changed.connect(self._reset)
        workspace.scores_changed.connect(self._forget)

    def word(self, row: int) -> int:
        return int(self._selection.words[row])

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._selection)

    def data(self, index: Index, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.CheckStateRole and index.column() == WORD and self.has_ticks:
            return Qt.CheckState.Checked if self.is_ticked(index.row()) else Qt.CheckState.Unchecked
        return super().data(index, role)

    @property
    def has_ticks(self) -> bool:
        return self._selection.ticks is not None

    def is_ticked(self, row: int) -> bool:
        ticks = self._selection.ticks
        return ticks is not None and bool(ticks[self._places(slice(row, row + 1))].all())

    def set_ticks(self, rows: slice, ticked: bool) -> None:
        if self._selection.ticks is not None:
            self._selection.ticks[self._places(rows)] = ticked
            self.ticked.emit()

    def cells(self, row: int) -> tuple[str, ...]:
        if row not in self._rows:
            first = row - row % _ROWS_A_BLOCK
            block = self._selection.words[first : first + _ROWS_A_BLOCK]
            predictions, wrong = self._predictions(block)
            self._errors.update(first + rank for rank, is_wrong in enumerate(wrong) if is_wrong)
            for rank, predicted in enumerate(predictions):
                self._rows[first + rank] = (*self._in_context(int(block[rank])), predicted)
        return self._rows[row]

    def is_error(self, row: int) -> bool:
        """Whether the compared layer's tag counts as wrong."""
        self.cells(row)
        return row in self._errors

    def _places(self, rows: slice) -> Indices:
        return self._selection.places(self._selection.words[rows])

    def _in_context(self, word: int) -> tuple[str, ...]:
        words, corpus = self._workspace.words, self._workspace.project.corpus
        start, end = int(words["start"][word]), int(words["end"][word])
        text = corpus.text_at(start)
        left = corpus.content[max(start - _CONTEXT_CHARACTERS, text.start) : start]
        right = corpus.content[end : min(end + _CONTEXT_CHARACTERS, text.end)]
        form = words.string("form", word)
        if len(words.token_of(word)) > 1:
            form = f"{corpus.content[start:end]} ({form})"
        marks = {Status.WRONG: "?", Status.UNSURE: words.string("tag", word) + "?"}
        tag = marks.get(words["status"][word], words.string("tag", word))
        return " ".join(left.split()), form, " ".join(right.split()), tag

    def _predictions(self, block: Indices) -> tuple[list[str], Iterable[bool]]:
        """The compared layer's tags, with their probability while they await review; and which are wrong."""
        workspace = self._workspace
        if workspace.comparison is None:
            return [""] * len(block), ()
        labels, wrong = workspace.comparison.outcomes(block)
        prediction = source_of_doubt(workspace.layer, workspace.system, workspace.project.layers)
        if prediction is None or prediction is not workspace.system:
            return labels, wrong
        sureness = confidence(workspace.words, prediction.words, block) * (
            workspace.words["status"][block] == 0
        )
        tags = workspace.words.strings("tag", block)
        return [
            f"{label} {percent(share, 0)}" if share and label == tag else label
            for label, tag, share in zip(labels, tags, sureness.tolist(), strict=True)
        ], wrong

    def _forget(self) -> None:
        self._rows.clear()
        self._errors.clear()

    def _reset(self) -> None:
        self.beginResetModel()
        self._selection = self._workspace.selection
        self._forget()
        self.endResetModel()
