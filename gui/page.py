"""The window's contents while a project is open. Features add their own widgets to it."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QPoint, Qt
from PySide6.QtWidgets import QMenu, QPlainTextEdit, QSplitter, QStackedWidget, QWidget

from postille.core.i18n import _
from postille.gui import preferences
from postille.gui.concordance.view import Concordance
from postille.gui.reading.strip import Strip
from postille.gui.reading.table import WordTable
from postille.gui.reading.texts import TextList
from postille.gui.reading.view import TextView
from postille.gui.review.actions import TAG_PREFIX, tag_actions
from postille.gui.review.key_bar import KeyBar
from postille.gui.review.menu import fill_word_menu
from postille.gui.review.word_panel import WordPanel
from postille.gui.scores.panel import ScorePanel
from postille.gui.shell.toolbar import Toolbar
from postille.gui.theme import reading_font
from postille.gui.widgets.layouts import column, panel, row
from postille.gui.workspace import Workspace

if TYPE_CHECKING:
    from postille.gui.correction.tools import CorrectionTools
    from postille.gui.window import Window

_PREVIEW_CHARACTERS = 5000


class ProjectPage(QWidget):
    def __init__(self, window: "Window", workspace: Workspace) -> None:
        super().__init__()
        self._window, self.workspace = window, workspace
        self.toolbar = Toolbar(window, workspace)
        self.text: TextView = TextView(workspace)
        self.views = QStackedWidget()  # the views of the words; one shows at a time
        self.views.addWidget(self.text)
        self.concordance = Concordance(workspace)
        self.scores = ScorePanel(window, workspace)
        self.word = WordPanel(workspace)
        self.key_bar = KeyBar(workspace, window.commands)
        self._untagged = self._untagged_text()
        self.table: WordTable | None = None  # made when first asked for
        self.texts: TextList = TextList(workspace)
        self.strip = Strip(workspace)
        reading = row(self.texts, (self._untagged, 1), (self.views, 1), self.strip, spacing=0)
        self.centre = column((reading, 1), spacing=0)
        self.correction: CorrectionTools
        self.side = column((self.scores, 1), self.word, spacing=0)
        self._rows = _splitter(Qt.Orientation.Vertical, {panel(self.centre): 430, self.concordance: 220})
        self._columns = _splitter(Qt.Orientation.Horizontal, {self._rows: 790, panel(self.side): 570})
        self.body = column(self._columns)
        self.setLayout(column(self.toolbar, (self.body, 1), self.key_bar, spacing=0))
        for name, splitter in self._splitters().items():
            splitter.restoreState(preferences.recall(name, QByteArray()))
        window.commands.give_keys_to(self.views)
        window.commands.give_keys_to(self.concordance.table)
        self.text.menu_wanted.connect(self.show_word_menu)
        self.concordance.table.menu_wanted.connect(self.show_word_menu)
        self.texts.chosen.connect(self.focus_words)
        workspace.layers_changed.connect(self._follow_tagset)
        workspace.scores_changed.connect(self._follow_state)
        self._state: tuple[bool, bool] | None = None

    def start(self) -> None:
        """Call it once the window knows the page."""
        self._follow_tagset()
        self._follow_state()
        self.show_table(preferences.recall("layout/table", False))

    def keep_layout(self) -> None:
        for name, splitter in self._splitters().items():
            preferences.keep(name, splitter.saveState())
        preferences.keep("layout/table", self.shows_table)

    def focus_words(self) -> None:
        if view := self.views.currentWidget():
            view.setFocus()

    @property
    def shows_table(self) -> bool:
        return self.views.currentWidget() is not self.text

    def show_table(self, wanted: bool) -> None:
        """One row a word, in place of the flowing text."""
        if wanted and self.table is None:
            self.table = WordTable(self.workspace)
            self.table.menu_wanted.connect(self.show_word_menu)
            self.views.addWidget(self.table)
        self.views.setCurrentWidget(self.table if wanted and self.table else self.text)
        self.focus_words()

    def show_word_menu(self, place: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fill_word_menu(menu, self._window)
        menu.popup(place)

    def _splitters(self) -> dict[str, QSplitter]:
        return {"layout/rows": self._rows, "layout/columns": self._columns}

    def _untagged_text(self) -> QPlainTextEdit:
        """Something to read until the first tags come."""
        preview = QPlainTextEdit(self.workspace.project.corpus.content[:_PREVIEW_CHARACTERS], readOnly=True)
        preview.setAccessibleName(_("Text, not yet tagged"))
        preview.setFont(reading_font(13))
        preview.setFrameShape(QPlainTextEdit.Shape.NoFrame)
        preview.document().setDocumentMargin(24)
        return preview

    def _follow_tagset(self) -> None:
        commands = self._window.commands
        # Two actions on one key would silence both, so a tag yields to a command.
        taken = {
            key.toString().lower()
            for name in commands.records
            if not name.startswith(TAG_PREFIX)
            for key in commands[name].shortcuts()
        }
        commands.set_tag_actions(tag_actions(self.workspace.tagset, taken))
        self._window.commands.refresh()

    def _follow_state(self) -> None:
        has_words = bool(len(self.workspace.words))
        state = has_words, self.workspace.comparison is not None
        if state != self._state:
            first_words = has_words and self.views.isHidden()
            self._state = state
            self._untagged.setVisible(not has_words)
            self.views.setVisible(has_words)
            self._window.commands.refresh()
            if first_words:
                self.focus_words()


def _splitter(orientation: Qt.Orientation, sizes: dict[QWidget, int]) -> QSplitter:
    splitter = QSplitter(orientation, childrenCollapsible=False)
    for widget in sizes:
        splitter.addWidget(widget)
    splitter.setSizes(list(sizes.values()))
    return splitter
