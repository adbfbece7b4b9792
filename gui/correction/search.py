"""The search box, and its options."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit

from postille.core.corpus.text import Corpus
from postille.core.corpus.words import Indices, Words
from postille.core.errors import PostilleError
from postille.core.i18n import _
from postille.core.progress import Progress
from postille.core.search.cql import is_cql
from postille.core.search.plain import Spelling
from postille.gui.correction.finder import Finder
from postille.gui.correction.options import Options
from postille.gui.selection import Selection
from postille.gui.widgets.labels import tooltip
from postille.gui.widgets.layouts import row
from postille.gui.widgets.notices import Notices

if TYPE_CHECKING:
    from postille.gui.page import ProjectPage

_TOPIC = "search"


def _search(
    typed: str, spelling: Spelling, corpus: Corpus, words: Sequence[Words], progress: Progress
) -> Indices:
    from postille.core.search.finding import search

    return search(corpus, words[0], typed, spelling, progress)


class _Box(QLineEdit):
    def __init__(self, page: "ProjectPage") -> None:
        super().__init__(placeholderText=_("Search: que, que/PRON, *ment, CQL…"), clearButtonEnabled=True)
        self._page = page
        self.setAccessibleName(_("Search"))
        self.setMinimumWidth(120)
        self.setAcceptDrops(False)  # or a file dropped here would be typed rather than opened
        self.setToolTip(
            tooltip(
                _(
                    "que: a word\nque/PRON: with this tag\nque /VERB: followed by a verb\n*ment: an ending\n"
                    'lemma:être, status:unsure\n[word="que"][pos="PRON"]: CQL, as in TXM'
                )
            )
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._page.focus_words()
        else:
            super().keyPressEvent(event)


class Search(Options):
    def __init__(self, page: "ProjectPage", finder: Finder, notices: Notices) -> None:
        super().__init__(page, finder)
        self._notices = notices
        self.box = _Box(page)
        self.match_case, self.match_accents = QCheckBox(_("Match case")), QCheckBox(_("Match accents"))
        self.setLayout(row(self.match_case, self.match_accents, spacing=12))
        page.toolbar.extras.addWidget(self.box)
        self.box.textChanged.connect(lambda: notices.dismiss(_TOPIC))
        self.box.returnPressed.connect(self._run)
        for option in (self.match_case, self.match_accents):
            option.toggled.connect(self._run)

    def open(self) -> None:
        # Tab leads from the box to its options, which stand far from it.
        self.setTabOrder(self.box, self.match_case)
        self.setTabOrder(self.match_case, self.match_accents)
        self.box.setFocus()
        self.box.selectAll()
        # While the user types, a first search loads the matcher and folds the vocabulary.
        corpus, forms = self._workspace.project.corpus, self._workspace.words.take(slice(1), ["form"])
        self._workspace.jobs.start(
            "", partial(_search, "a", Spelling(), corpus, [forms]), lambda _found: None
        )

    def _run(self) -> None:
        typed, workspace = self.box.text().strip(), self._workspace
        self._notices.dismiss(_TOPIC)
        if not typed:
            if self.active:
                workspace.select(Selection())
            self._page.focus_words()
            return
        spelling = Spelling(self.match_case.isChecked(), self.match_accents.isChecked())

        for option in (self.match_case, self.match_accents):
            # CQL says so itself, with %c and %d.
            option.setHidden(is_cql(typed))
        blank = Selection(_("Search: {typed}").format(typed=typed), origin=self)
        self._finder.find(
            blank, partial(_search, typed, spelling), then=self._hand_over, failed=self._explain
        )

    def _hand_over(self) -> None:
        if len(self._workspace.selection):
            self._page.focus_words()

    def _explain(self, error: PostilleError) -> None:
        self._notices.post(_TOPIC, str(error), error=True)
