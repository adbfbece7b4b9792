"""Making a selection from a search or a queue, and making it again when words are split or merged."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject

from postille.core.corpus.layer import Layer
from postille.core.corpus.text import Corpus
from postille.core.corpus.words import Indices, Words
from postille.core.errors import PostilleError
from postille.core.progress import Progress
from postille.core.project.edits import Change
from postille.gui.correction.background import compute
from postille.gui.selection import Selection
from postille.gui.workspace import Workspace

# Given the corpus and the words of the edited layer, then those of any other layers that it asked for.
Find = Callable[[Corpus, Sequence[Words], Progress], Indices]
_KEY = "finding"


class Finder(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._again: Callable[[], None] | None = None
        self._found = self._current = workspace.selection.bookmark
        workspace.changed.connect(self._follow)
        workspace.selection_changed.connect(self._notice_selection)
        workspace.layers_changed.connect(self._give_up)

    def find(
        self,
        blank: Selection,
        find: Find,
        *others: Layer,
        then: Callable[[], object] | None = None,
        failed: Callable[[PostilleError], object] | None = None,
        go: bool = True,
    ) -> None:
        """Fill a selection with the words found. Work that can fail, being the user's, always runs apart."""
        workspace = self._workspace
        corpus, tables = (
            workspace.project.corpus,
            [layer.words.copy() for layer in (workspace.layer, *others)],
        )
        self._again = partial(self.find, blank, find, *others, failed=failed, go=False)

        def work(progress: Progress) -> Selection:
            return replace(blank, words=find(corpus, tables, progress)).prepared()

        def done(selection: Selection) -> None:
            self._found = self._current = selection.bookmark
            workspace.select(selection, go=go)
            if then:
                then()

        if failed:
            workspace.jobs.start(blank.title, work, done, failed=failed, key=_KEY)
        else:
            compute(workspace, blank.title, work, done, key=_KEY)

    def _follow(self, change: Change) -> None:
        # A change with no label is a tagger adding words at the end, which moves none.
        if change.only_assigns or not change.label or self._again is None:
            return
        under_way = any(job.key == _KEY for job in self._workspace.jobs.running)
        if under_way or self._current is self._found:
            self._again()

    def _notice_selection(self) -> None:
        """A selection keeps its bookmark through sorts and edits. Another one means the user moved on."""
        if self._workspace.selection.bookmark is not self._current:
            self._current = self._workspace.selection.bookmark
            self._give_up()

    def _give_up(self) -> None:
        self._workspace.jobs.cancel_key(_KEY)
