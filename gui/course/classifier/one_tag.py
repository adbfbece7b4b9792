"""One tag against the rest, for the comparison of the main window. It follows the corrections made there."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QModelIndex

from postille.core.course.classifier.items import Items
from postille.core.course.classifier.tagged import rule_arguments, words_as_items
from postille.core.evaluation.comparison import Comparison
from postille.core.i18n import _
from postille.gui.course.classifier.window import ItemsWindow
from postille.gui.unsharing import sparing_keys

if TYPE_CHECKING:
    from postille.gui.window import Window


class OneTagWindow(ItemsWindow):
    def __init__(self, main: "Window") -> None:
        super().__init__(main, _("One tag against the rest"))
        self._stale = True
        self.threshold.hide()
        self.lay_out()
        self.status.setText(_("Double-click a word, or press Enter, to correct it in the text."))
        self.results.list.activated.connect(self._go_to_word)
        if main.page is None:  # the project was closed while this module loaded
            self.close()
            return
        self._workspace = workspace = main.workspace
        workspace.scores_changed.connect(self._outdate)
        workspace.idle.connect(self._follow)
        workspace.destroyed.connect(self.close)
        self._follow()

    def given(self) -> list[object]:
        workspace = self._workspace
        assert self.items
        layers = ["--reference-layer", workspace.layer.info.name, "--layer", self.items.name]
        return rule_arguments([workspace.project.path.name, *layers], workspace.rules)

    def _outdate(self) -> None:
        self._stale = True

    def _follow(self) -> None:
        if self._stale:
            sparing_keys(self._workspace, self._compare)

    def _compare(self) -> None:
        if self._stale and self._workspace.comparison and self in self.opened:
            self._stale, frozen = False, self._workspace.comparison.copy()
            self.compute(_("Comparing…"), lambda _progress: _as_items(frozen), self._take_items)

    def _take_items(self, found: tuple[Items, str]) -> None:
        items, most_confused = found
        if items.notes and self.items is None:
            self.notices.post("notes", " ".join(items.notes))
        self.show_items(items, self.positive.currentData() if self.items else most_confused)

    def _go_to_word(self, index: QModelIndex) -> None:
        listed = self.results.list.items
        assert listed.outcome and listed.outcome.items.words is not None
        self._workspace.move_to(int(listed.outcome.items.words[listed.rows[index.row()]]))
        self.main.raise_()
        self.main.activateWindow()
        self.main.focus_words()


def _as_items(comparison: Comparison) -> tuple[Items, str]:
    items = words_as_items(comparison)
    return items, items.most_confused()
