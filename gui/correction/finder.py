"""Making a selection from a search or a queue, and making it again when words are split or merged."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject

from postille.core.corpus.words import Indices, Words
from postille.core.errors import PostilleError
from postille.core.progress import Progress
from postille.core.project.edits import Change
from postille.gui.correction.background import compute
from postille.gui.selection import Selection
from postille.gui.workspace import Workspace

Find = Callable[[Words, Progress], Indices]
_KEY = "finding"


class Finder(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._again: Callable[[], None] | None = None
        self._shown = Selection()
        workspace.changed.connect(self._follow)
        workspace.layers_changed.connect(self._give_up)

    def find(
        self,
        blank: Selection,
        find: Find,
        *,
        then: Callable[[], object] | None = None,
        failed: Callable[[PostilleError], object] | None = None,
        go: bool = True,
    ) -> None:
        """Fill a selection with the words found. Work that can fail, being the user's, always runs apart."""
        workspace, words = self._workspace, self._workspace.words.copy()
        self._again = partial(self.find, blank, find, failed=failed, go=False)

        def work(progress: Progress) -> Selection:
            return replace(blank, words=find(words, progress)).prepared()

        def done(selection: Selection) -> None:
            self._shown = selection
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
        if under_way or self._workspace.selection.bookmark is self._shown.bookmark:
            self._again()

    def _give_up(self) -> None:
        self._workspace.jobs.cancel_key(_KEY)
