"""The selection as a list of words in context. Its current row is the cursor."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QWidget

from postille.core.i18n import _, ngettext, number
from postille.core.search.sorting import Order, sort_by_context
from postille.gui.concordance.model import LEFT, RIGHT, WORD, ConcordanceModel
from postille.gui.concordance.table import ConcordanceTable
from postille.gui.correction.background import compute
from postille.gui.selection import Selection
from postille.gui.theme import interface_font
from postille.gui.widgets.buttons import close_button
from postille.gui.widgets.labels import LiveLabel
from postille.gui.widgets.layouts import column, row
from postille.gui.workspace import Workspace

_ORDERS = {LEFT: Order.LEFT, WORD: Order.WORD, RIGHT: Order.RIGHT}


class Concordance(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._options: list[QWidget] = []
        self._sorted_by: int | None = None
        self._unsorted = Selection()
        self.model = ConcordanceModel(workspace)
        self.title = LiveLabel()
        self.title.setFont(interface_font(bold=True))
        self.table = ConcordanceTable(workspace, self.model)
        clear = close_button(_("Clear the selection"), lambda: workspace.select(Selection()))
        self.heading = row((self.title, 1), clear)
        self.heading.setContentsMargins(10, 0, 2, 0)
        self._stack = column(self.heading, (self.table, 1), spacing=0)
        self.setLayout(self._stack)
        self.setFocusProxy(self.table)
        header = self.table.horizontalHeader()
        header.setToolTip(_("Click to sort by context, and again to undo the sort."))
        header.sectionClicked.connect(self.sort)
        self.table.selectionModel().currentRowChanged.connect(self._go_to_row)
        self.table.clicked.connect(self._go_to_row)
        workspace.selection_changed.connect(self._refresh)
        workspace.cursor_moved.connect(self._follow_cursor)
        workspace.scores_changed.connect(self.table.viewport().update)
        self.hide()

    def add_options(self, options: QWidget, *, beside_title: bool) -> None:
        """Controls that show above the lines while they are the selection's `origin`."""
        options.hide()
        self._options.append(options)
        if beside_title:
            self.heading.insertWidget(1, options)
        else:
            options.setContentsMargins(10, 0, 8, 4)
            self._stack.insertWidget(1, options)

    def sort(self, place: int) -> None:
        """Sort by a column of context. Asking for the same one again brings the first order back."""
        workspace, selection = self._workspace, self._workspace.selection
        if not len(selection):
            return
        if self._sorted_by is None:
            self._unsorted = selection
        if place == self._sorted_by or place not in _ORDERS:
            # Corrections may have changed which words are selected since then.
            same = np.array_equal(self._unsorted.in_text_order, selection.in_text_order)
            self._show_sorted(
                replace(selection, words=self._unsorted.words if same else selection.in_text_order), None
            )
            return
        words = workspace.words.copy(["form"])
        compute(
            workspace,
            _("Sorting…"),
            lambda _progress: replace(
                selection, words=sort_by_context(words, selection.words, _ORDERS[place])
            ).prepared(),
            lambda ordered: self._show_sorted(ordered, place) if workspace.selection is selection else None,
            key="sorting",
        )

    def _show_sorted(self, selection: Selection, place: int | None) -> None:
        self._sorted_by = place
        self._workspace.select(selection)

    def _refresh(self) -> None:
        selection = self._workspace.selection
        if selection.bookmark is not self._unsorted.bookmark:
            self._sorted_by, self._unsorted = None, Selection()
        header = self.table.horizontalHeader()
        header.setSortIndicatorShown(self._sorted_by is not None)
        header.setSortIndicator(
            -1 if self._sorted_by is None else self._sorted_by, Qt.SortOrder.AscendingOrder
        )
        for options in self._options:
            options.setVisible(options is selection.origin)
        self.setVisible(bool(selection.title))
        self._follow_cursor()

    def _go_to_row(self, index: QModelIndex) -> None:
        if index.isValid() and self.model.word(index.row()) != self._workspace.cursor:
            self._workspace.move_to(self.model.word(index.row()), self._workspace.selection.route)

    def _follow_cursor(self) -> None:
        selection = self._workspace.selection
        rank = selection.rank_of(self._workspace.cursor)
        if rank is not None:
            selection.bookmark.rank = rank
            self.table.scrollTo(self.model.index(min(rank + 1, len(selection) - 1), WORD))
            self.table.setCurrentIndex(self.model.index(rank, WORD))
        words = ngettext("{count} word", "{count} words", len(selection)).format(count=number(len(selection)))
        place = f"{number(rank + 1)} / " if rank is not None and selection.queue else ""
        self.title.setText(f"{selection.title} · {place}{words}")
        self.table.viewport().update()
