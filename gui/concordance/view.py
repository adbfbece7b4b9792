"""The selection as a list of words in context. Its current row is the cursor."""

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QFontMetrics, QPainter
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView, QWidget

from postille.core.i18n import _, ngettext, number
from postille.gui.concordance.model import LEFT, PREDICTED, RIGHT, TAG, WORD, ConcordanceModel
from postille.gui.selection import Selection
from postille.gui.theme import colours, interface_font
from postille.gui.widgets.buttons import close_button
from postille.gui.widgets.labels import LiveLabel
from postille.gui.widgets.layouts import column, row
from postille.gui.widgets.tables import Index, style_as_list
from postille.gui.workspace import Workspace

_ALIGNMENTS = {LEFT: Qt.AlignmentFlag.AlignRight, RIGHT: Qt.AlignmentFlag.AlignLeft}
_WIDTHS_IN_LETTERS = {WORD: 15, TAG: 11, PREDICTED: 12}


class _RowDelegate(QStyledItemDelegate):
    """Paints straight from the model's strings: the stock delegate asks seven roles a cell."""

    def __init__(self, workspace: Workspace, model: ConcordanceModel) -> None:
        super().__init__(model)
        self._workspace, self._model = workspace, model
        self._fonts = {False: interface_font(), True: interface_font(bold=True)}

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, place, rank = colours(), index.column(), index.row()
        if self._model.word(rank) == self._workspace.cursor:
            painter.fillRect(option.rect, theme.accent_wash)
        box, font = option.rect.adjusted(4, 0, -4, 0), self._fonts[place == WORD]
        cut = Qt.TextElideMode.ElideLeft if place == LEFT else Qt.TextElideMode.ElideRight
        shown = QFontMetrics(font).elidedText(self._model.cells(rank)[place], cut, box.width())
        alignment = _ALIGNMENTS.get(place, Qt.AlignmentFlag.AlignHCenter) | Qt.AlignmentFlag.AlignVCenter
        painter.setFont(font)
        painter.setPen(theme.muted if place == PREDICTED else theme.ink)
        painter.drawText(box, alignment, shown)


class Concordance(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.model = ConcordanceModel(workspace)
        self.title = LiveLabel()
        self.title.setFont(interface_font(bold=True))
        self.table = self._make_table()
        clear = close_button(_("Clear the selection"), lambda: workspace.select(Selection()))
        self.heading = row((self.title, 1), clear)
        self.heading.setContentsMargins(10, 0, 2, 0)
        self.setLayout(column(self.heading, self.table, spacing=0))
        self.table.selectionModel().currentRowChanged.connect(self._go_to_row)
        self.table.clicked.connect(self._go_to_row)
        workspace.selection_changed.connect(self._refresh)
        workspace.cursor_moved.connect(self._follow_cursor)
        workspace.scores_changed.connect(self.table.viewport().update)
        self.hide()

    def _make_table(self) -> QTableView:
        table = QTableView()
        table.setModel(self.model)
        table.setItemDelegate(_RowDelegate(self._workspace, self.model))
        style_as_list(table, _("Selected words in context"))
        table.setSelectionMode(QTableView.SelectionMode.NoSelection)
        for place, letters in _WIDTHS_IN_LETTERS.items():
            table.horizontalHeader().setSectionResizeMode(place, QHeaderView.ResizeMode.Interactive)
            table.setColumnWidth(place, letters * self.fontMetrics().averageCharWidth())
        return table

    def _refresh(self) -> None:
        selection = self._workspace.selection
        words = ngettext("{count} word", "{count} words", len(selection)).format(count=number(len(selection)))
        self.title.setText(f"{selection.title} · {words}")
        self.setVisible(bool(selection.title))
        self._follow_cursor()

    def _go_to_row(self, index: QModelIndex) -> None:
        if index.isValid() and self.model.word(index.row()) != self._workspace.cursor:
            self._workspace.move_to(self.model.word(index.row()), self._workspace.selection.route)

    def _follow_cursor(self) -> None:
        rank = self._workspace.selection.rank_of(self._workspace.cursor)
        if rank is not None:
            self.table.setCurrentIndex(self.model.index(rank, WORD))
        self.table.viewport().update()
