"""The matrix and the scores of one outcome, and the list of the items that a click on them chooses."""

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from postille.core.corpus.words import Indices
from postille.core.course.classifier.outcome import Outcome
from postille.core.course.classifier.subset import Subset
from postille.core.evaluation.confusion import Confusion
from postille.core.evaluation.metrics import Scores
from postille.core.i18n import _, ngettext, number
from postille.gui.course.classifier.item_list import ItemList
from postille.gui.course.panes import ACROSS, Panes
from postille.gui.scores.choice import Choice
from postille.gui.scores.matrix_tab import MatrixTab
from postille.gui.scores.per_class import PerClassView
from postille.gui.theme import interface_font, reading_font
from postille.gui.widgets.buttons import button
from postille.gui.widgets.labels import LiveLabel
from postille.gui.widgets.layouts import column, panel, row

_LIST_DELAY_MS = 120
_LONG_ITEM, _LONGEST_SHOWN = 60, 20_000  # characters


class Results(QObject):
    """The window lays out `matrix`, `per_class` and `listing` as it sees fit."""

    def __init__(self, parent: QWidget, reading: Qt.Orientation = ACROSS) -> None:
        """`reading` is the direction from the list to the full text of a long item."""
        super().__init__(parent)
        self.outcome: Outcome | None = None
        self.choice, self._unchecked = Choice(), False
        self.matrix, self.per_class, self.list = MatrixTab(), PerClassView(_("Class")), ItemList()
        self.heading = LiveLabel()
        self.heading.setFont(interface_font(bold=True))
        self.all_button = button(_("All items"), lambda: self.choose(Choice()))
        self.unchecked_button = button(_("Not checked"), lambda: self.choose(Choice(), unchecked=True))
        self.tools = row((self.heading, 1), self.all_button, self.unchecked_button)
        self.full_text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.full_text.setAccessibleName(_("Item"))
        self.full_text.setFont(reading_font(11))
        self.list.selectionModel().currentRowChanged.connect(self._show_full_text)
        panes = Panes(f"item-{reading.name}", reading, (self.list, 2), (self.full_text, 1))
        self.listing = panel(column(self.tools, (panes, 1), spacing=4))
        self._later = QTimer(self, singleShot=True, interval=_LIST_DELAY_MS)
        self._later.timeout.connect(lambda: self._list())
        for view in (self.matrix.view, self.per_class):
            view.chosen.connect(self.choose)
            view.done.connect(self.list.setFocus)
        self.show(None)

    def show(self, outcome: Outcome | None) -> None:
        self._show_scores(outcome)
        self._list()

    def slide_to(self, outcome: Outcome) -> None:
        """The list waits for the slider to pause."""
        self._show_scores(outcome)
        self._later.start()

    def follow_edit(self, outcome: Outcome, rows: Indices) -> None:
        listed = self.list.items
        current = not self._later.isActive() and listed.outcome and listed.outcome.labels == outcome.labels
        self._show_scores(outcome)
        self._list(listed.rows.after_edit(rows) if current else None)

    def choose(self, choice: Choice, *, unchecked: bool = False) -> None:
        self.choice, self._unchecked = choice, unchecked
        if choice != self.matrix.view.choice:
            self.matrix.view.show_choice(choice)
        self._list()
        self.list.go_to(0)
        if not choice:
            self.list.setFocus()

    def _show_scores(self, outcome: Outcome | None) -> None:
        self.outcome = outcome
        confusion = outcome.confusion if outcome else Confusion()
        self.matrix.view.show_confusion(confusion)
        scores = outcome.scores if outcome else Scores(confusion)
        self.per_class.scores.show(confusion, scores, averages=scores.accuracy is not None)
        self.all_button.setEnabled(outcome is not None)
        self.unchecked_button.setHidden(not outcome or outcome.checked == len(outcome.items))

    def _list(self, rows: Subset | None = None) -> None:
        self._later.stop()
        outcome, rows = self.outcome, self._rows() if rows is None else rows
        self.list.show_items(outcome, rows)
        count = ngettext("{count} item", "{count} items", len(rows)).format(count=number(len(rows)))
        self.heading.setText(" · ".join(filter(None, (self._title(), count))) if outcome else "")
        items = outcome and outcome.items
        lengthy = items and not items.in_context and len(items.corpus.content) > _LONG_ITEM * len(items)
        self.full_text.setVisible(bool(lengthy))
        self._show_full_text()

    def _show_full_text(self) -> None:
        rank = self.list.currentIndex().row()
        if (outcome := self.list.items.outcome) and rank >= 0 and not self.full_text.isHidden():
            self.full_text.setPlainText(outcome.items.text(self.list.items.rows[rank])[:_LONGEST_SHOWN])
        elif not self.full_text.document().isEmpty():
            self.full_text.clear()

    def _rows(self) -> Subset:
        if (outcome := self.outcome) is None:
            return Subset(0)
        if self._unchecked:
            return outcome.unchecked_rows()
        return outcome.rows_in(self.choice.holds) if self.choice else Subset(len(outcome.items))

    def _title(self) -> str:
        choice = self.choice
        if not choice:
            return _("Not checked") if self._unchecked else ""
        if len(choice.cells) == 1 and not (choice.rows or choice.columns):
            [(reference, predicted)] = choice.cells
            return _("“{reference}” classified as “{predicted}”").format(
                reference=reference, predicted=predicted
            )
        if choice.columns and not choice.cells:
            wording = _("Expected or predicted: {names}") if choice.rows else _("Predicted: {names}")
            return wording.format(names=", ".join(sorted(choice.rows | choice.columns)))
        return choice.title
