"""The gestures that split and merge tokens and sentences."""

from collections.abc import Callable

import numpy as np

from postille.core.correction.recut import Recut, merge_with_next, split_token, toggle_contraction
from postille.core.correction.repeats import Rebounding, Recutting, Repeat
from postille.core.correction.sentences import place_to_join, place_to_split
from postille.core.correction.tokens import recut_tokens
from postille.core.errors import InputError
from postille.core.i18n import _
from postille.core.progress import no_progress
from postille.core.project.edits import SpliceEach
from postille.gui.workspace import Workspace


class Segmentation:
    def __init__(self, workspace: Workspace, offer: Callable[[Repeat], None]) -> None:
        self._workspace, self._offer = workspace, offer

    def split_token(self, typed: str) -> None:
        workspace = self._workspace
        self._recut(split_token(workspace.project.corpus, workspace.words, workspace.cursor, typed))

    def merge_tokens(self) -> None:
        self._recut_here(merge_with_next)

    def toggle_contraction(self) -> None:
        self._recut_here(toggle_contraction)

    def split_sentence(self) -> None:
        place = place_to_split(self._workspace.words, self._workspace.cursor)
        self._rebound(_("Sentence break after “{word}”"), place, opens=True)

    def join_sentences(self) -> None:
        workspace = self._workspace
        place = place_to_join(workspace.project.corpus, workspace.words, workspace.cursor)
        self._rebound(_("No sentence break after “{word}”"), place, opens=False)

    def _rebound(self, wording: str, place: int, *, opens: bool) -> None:
        workspace = self._workspace
        change = Rebounding(place, opens, wording.format(word=workspace.words.string("form", place - 1)))
        edits = change.edits(workspace.project.corpus, workspace.layer, np.array([place]), no_progress)
        if workspace.edit(change.title, edits):
            self._offer(change)

    def _recut_here(self, way: Callable[..., Recut]) -> None:
        workspace = self._workspace
        try:
            recut = way(workspace.project.corpus, workspace.words, workspace.cursor)
        except InputError as error:
            # A stray letter key deserves a word in the status bar, not a notice to dismiss.
            workspace.said.emit(str(error))
        else:
            self._recut(recut)

    def _recut(self, recut: Recut) -> None:
        workspace, words = self._workspace, self._workspace.words
        first = words.token_of(workspace.cursor).start
        example = words.take(slice(first, first + recut.count))
        edits = recut_tokens(workspace.project.corpus, workspace.layer, np.array([first]), recut)
        made = next(edit.rows for edit in edits if isinstance(edit, SpliceEach))
        before, after = (_spelt(each.strings("form"), each["part"].any()) for each in (example, made))
        label = f"{before} → {after}"
        if workspace.edit(label, edits):
            workspace.move_to(first, workspace.route)
            self._offer(Recutting(example, recut, label))


def _spelt(forms: list[str], contracted: object) -> str:
    return _("“{word}”").format(word=(" + " if contracted else " | ").join(forms))
