"""A confusion matrix typed in as counts, with its scores."""

import json
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from postille.core.course.classifier.report import accuracy_sentence, baseline_sentence, matrix_report
from postille.core.course.classifier.typed import TypedMatrix, typed_matrix
from postille.core.errors import InputError
from postille.core.i18n import _, percent
from postille.core.reports.classes import average_table, class_table
from postille.core.reports.model import Paragraph, Report, Table
from postille.gui import preferences
from postille.gui.course.frame import Frame
from postille.gui.course.inputs import beta_box, whole_box
from postille.gui.course.panes import DOWN, Panes
from postille.gui.scores.explainer import Explainer
from postille.gui.scores.sheet import Sheet
from postille.gui.widgets.buttons import button
from postille.gui.widgets.labels import Label
from postille.gui.widgets.layouts import column, panel, row

if TYPE_CHECKING:
    from postille.gui.window import Window

_MOST_CLASSES = 40
_KEPT = "course/matrix"


class TypedMatrixWindow(Frame):
    """Column 0 of the grid holds the names of the classes. What is typed is kept for the next time."""

    first_size = QSize(860, 620)

    def __init__(self, main: "Window") -> None:
        super().__init__(main, _("Matrix typed as counts"))
        self.matrix: TypedMatrix | None = None
        blank = [[_("positive"), "", ""], [_("negative"), "", ""]]
        kept = json.loads(preferences.recall(_KEPT, json.dumps(blank)))
        self.classes, self.beta = whole_box(_("Classes"), 2, _MOST_CLASSES, len(kept)), beta_box()
        self.grid, self.sheet, self.explainer = QTableWidget(), Sheet(_("Scores")), Explainer()
        self.grid.setAccessibleName(_("Counts"))
        self.grid.setStyleSheet("QTableView { gridline-color: palette(mid); }")
        self.grid.verticalHeader().hide()
        self.grid.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.grid.horizontalHeader().setMinimumSectionSize(60)
        self.grid.horizontalHeader().setHighlightSections(False)
        heading = row((self.headline, 1), Label(_("Classes")), self.classes, self.beta)
        scores = panel(column((self.sheet, 1), self.explainer, spacing=0))
        body = Panes("counts", DOWN, (self.grid, 1), (scores, 2))
        self.fill(column(heading, self.detail, (body, 1)), button(_("Clear"), lambda: self._set_cells(blank)))
        self.detail.setText(_("Rows are the reference and columns the prediction."))
        self.status.setText(_("Leave a count empty if it is not known. F6 goes to the scores."))
        self._set_cells(kept)
        self.classes.valueChanged.connect(self._resize)
        self.beta.valueChanged.connect(self._score)
        self.grid.itemChanged.connect(self._score)
        self.sheet.picked.connect(lambda _title, value: self.explainer.explain(value.explain()))
        self.shortcut("Ctrl+V", self._paste)
        self.shortcut("F6", lambda: (self.sheet if self.grid.hasFocus() else self.grid).setFocus())
        self.grid.setCurrentCell(0, 1)
        self.grid.setFocus()

    def reporter(self) -> Callable[[], Report]:
        assert self.matrix
        return partial(matrix_report, self.matrix)

    def _cells(self) -> list[list[str]]:
        size = self.grid.rowCount()
        items = [[self.grid.item(line, place) for place in range(size + 1)] for line in range(size)]
        return [[item.text() if item else "" for item in line] for line in items]

    def _set_cells(self, cells: list[list[str]]) -> None:
        with QSignalBlocker(self.grid), QSignalBlocker(self.classes):
            self.classes.setValue(len(cells))
            self.grid.setRowCount(len(cells))
            self.grid.setColumnCount(len(cells) + 1)
            for line, texts in enumerate(cells):
                for place, text in enumerate(texts):
                    self.grid.setItem(line, place, item := QTableWidgetItem(text))
                    if place:
                        item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
        self._score()

    def _resize(self, size: int) -> None:
        self._set_cells(_resized(self._cells(), size))

    def _paste(self) -> None:
        """Counts copied from a spreadsheet, from the current cell on."""
        pasted = [
            line.split("\t" if "\t" in line else None)
            for line in QGuiApplication.clipboard().text().splitlines()
        ]
        top, left = max(self.grid.currentRow(), 0), max(self.grid.currentColumn(), 0)
        cells = _resized(self._cells(), min(max(self.grid.rowCount(), top + len(pasted)), _MOST_CLASSES))
        for line, texts in zip(cells[top:], pasted, strict=False):
            fitting = texts[: len(line) - left]
            line[left : left + len(fitting)] = fitting
        self._set_cells(cells)

    def _score(self) -> None:
        cells = self._cells()
        preferences.keep(_KEPT, json.dumps(cells))
        names = [line[0] for line in cells]
        self.grid.setHorizontalHeaderLabels([_("reference ↓   prediction →"), *names])
        self.explainer.explain(None)
        blocks: list[Table | Paragraph]
        try:
            self.matrix = typed_matrix(names, [line[1:] for line in cells], self.beta.value())
            blocks = _blocks(self.matrix)
        except InputError as error:
            self.matrix, blocks = None, [Paragraph(str(error), warning=True)]
        self.sheet.show_blocks(blocks)
        self.export_button.setEnabled(bool(self.matrix and self.matrix.scores.scored))
        self.headline.setText(
            _("Accuracy {value}").format(value=percent(self.matrix.scores.accuracy if self.matrix else None))
        )


def _resized(cells: list[list[str]], size: int) -> list[list[str]]:
    added = [[_("class {rank}").format(rank=rank + 1)] for rank in range(len(cells), size)]
    return [(line + [""] * size)[: size + 1] for line in cells[:size] + added]


def _blocks(matrix: TypedMatrix) -> list[Table | Paragraph]:
    scores = matrix.scores
    if not scores.scored:
        return [Paragraph(_("Type the counts above, or paste them from a spreadsheet."))]
    if matrix.caveat:
        return [Paragraph(matrix.caveat, warning=True), class_table(matrix.confusion, scores)]
    lead = Paragraph(f"{accuracy_sentence(scores)} {baseline_sentence(scores)}")
    return [lead, class_table(matrix.confusion, scores), average_table(scores)]
