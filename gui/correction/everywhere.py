"""Fix once, fix everywhere: the offer that follows a correction, and its preview in the concordance."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import Qt, QTimer, Signal

from postille.core.corpus.columns import Route
from postille.core.corpus.words import Indices, Mask, Words
from postille.core.correction.repeats import Recutting, Repeat, Retagging, correction_at
from postille.core.i18n import _, ngettext, number
from postille.core.progress import no_progress
from postille.core.project.edits import Assigned, Change, Edit
from postille.gui.correction.background import compute
from postille.gui.correction.finder import Finder
from postille.gui.correction.options import Options
from postille.gui.selection import Selection
from postille.gui.widgets.buttons import button
from postille.gui.widgets.labels import LiveLabel, caption
from postille.gui.widgets.layouts import row
from postille.gui.workspace import Workspace

if TYPE_CHECKING:
    from postille.gui.page import ProjectPage

# Counting waits until the corrected word is on screen.
_COUNT_AFTER_MS = 50
_KEY = "everywhere"


@dataclass(frozen=True)
class _Detour:
    """What is previewed, and where the user was before."""

    repeat: Repeat
    selection: Selection
    place: tuple[int, int]
    route: Route


class Everywhere(Options):
    offered = Signal(str)  # empty when there is nothing to offer

    def __init__(self, page: "ProjectPage", finder: Finder) -> None:
        super().__init__(page, finder, beside_title=False)
        self._repeats: list[Repeat] = []  # the last correction of each kind, latest first
        self._detour: _Detour | None = None
        self._lines = page.concordance.model
        self._timer = QTimer(self, singleShot=True, interval=_COUNT_AFTER_MS)
        self._timer.timeout.connect(self.count)
        self.apply_button = button("", lambda: self._end(True))
        buttons = (
            button(_("Tick all"), lambda: self._lines.set_ticks(slice(None), True)),
            button(_("Tick none"), lambda: self._lines.set_ticks(slice(None), False)),
            self.apply_button,
        )
        for each in buttons:
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        hint = LiveLabel(_("Space: tick · Del: untick from here · Enter: apply · Esc: cancel"), muted=True)
        self.setLayout(row((hint, 1), *buttons))
        self._lines.ticked.connect(self._count_ticks)
        page.concordance.table.preview_ended.connect(self._end)
        self._workspace.changed.connect(self._follow)
        self._workspace.cursor_moved.connect(self._notice_cursor)
        self._workspace.layers_changed.connect(self._forget)

    def offer(self, repeat: Repeat | None) -> None:
        if repeat:
            self._repeats = [repeat, *(other for other in self._repeats if type(other) is not type(repeat))]
        self._timer.start()

    def open(self) -> None:
        """Preview the last correction everywhere."""
        workspace = self._workspace
        if self.active:
            self._page.concordance.table.setFocus()
        elif not self._repeats:
            workspace.said.emit(_("Correct a word first, or put the cursor on a corrected one"))
        elif not (found := self._repeatable()):
            workspace.said.emit(_("No unreviewed word is like this one"))
        else:
            repeat, places = found[0], found[0].ranked(workspace.project.corpus, workspace.words)
            place = _place(workspace.words, workspace.cursor)
            self._detour = _Detour(repeat, workspace.selection, place, workspace.route)
            safe = _safe_to_tick(workspace, repeat, places)
            listed = np.concatenate([places[safe], places[~safe]])
            workspace.select(
                Selection(repeat.title, listed, queue=True, origin=self, ticks=safe[places.argsort()])
            )
            self._count_ticks()
            self.count()
            self._page.concordance.table.setFocus()

    def count(self) -> None:
        found = None if self.active else self._repeatable()
        self.offered.emit(found[0].offer(found[1]) if found else "")

    def _repeatable(self) -> tuple[Repeat, int] | None:
        """The latest correction that has other places, and how many."""
        counts = (
            (repeat, len(repeat.places(self._workspace.project.corpus, self._workspace.words)))
            for repeat in self._repeats
        )
        return next(((repeat, count) for repeat, count in counts if count), None)

    def _forget(self) -> None:
        self._repeats = []
        self._timer.start()

    def _ticked(self) -> Indices:
        selection = self._workspace.selection
        return selection.in_text_order[selection.ticks]

    def _count_ticks(self) -> None:
        count = len(self._ticked())
        self.apply_button.setText(caption(_("Apply to {count}").format(count=number(count))))
        self.apply_button.setEnabled(bool(count))

    def _end(self, applying: bool) -> None:
        workspace, detour = self._workspace, self._detour
        assert detour
        if not applying:
            self._come_back(detour)
            return
        # A word reviewed during the preview is no longer among the places.
        chosen = np.intersect1d(
            self._ticked(),
            detour.repeat.places(workspace.project.corpus, workspace.words),
            assume_unique=True,
        )
        wording = ngettext("{change}, at {count} place", "{change}, at {count} places", len(chosen))
        label = wording.format(change=detour.repeat.title, count=number(len(chosen)))

        def apply(edits: Sequence[Edit]) -> None:
            # The former selection comes back first, so that it follows the edit.
            workspace.select(detour.selection, go=False)
            retagged = [
                _place(workspace.words, each.word) for each in self._repeats if isinstance(each, Retagging)
            ]
            workspace.edit(label, edits)
            self._forget()
            # A token that was cut and then tagged has new lookalikes now.
            for place in retagged if isinstance(detour.repeat, Recutting) else ():
                self.offer(correction_at(workspace.words, _word_at(workspace.words, place)))
            self._come_back(replace(detour, selection=workspace.selection))

        corpus, layer = workspace.project.corpus, workspace.layer
        if not isinstance(detour.repeat, Retagging):
            frozen = layer.copy()
            compute(
                workspace,
                label,
                lambda progress: detour.repeat.edits(corpus, frozen, chosen, progress),
                apply,
                key=_KEY,
            )
        else:
            apply(detour.repeat.edits(corpus, layer, chosen, no_progress))

    def _come_back(self, detour: _Detour) -> None:
        workspace, selection, words = self._workspace, detour.selection, self._workspace.words
        if selection.rule and workspace.comparison:
            selection = replace(selection, words=selection.rule(None))
        workspace.select(selection, go=False)
        word = _word_at(words, detour.place)
        if selection.unreviewed_only and words["status"][word]:
            following = selection.next_unreviewed(word, words["status"])
            word = word if following is None else following
        workspace.move_to(word, detour.route)
        self._page.focus_words()
        self._timer.start()

    def _follow(self, change: Change) -> None:
        workspace = self._workspace
        if not change.label:
            return
        # Edits worked out on an older state of the layer would overwrite this change.
        workspace.jobs.cancel_key(_KEY)
        if not change.only_assigns:
            self._forget()
            if self.active:
                workspace.select(Selection())
        elif not self.active and (word := _retagged_word(change, workspace.layer.id)) is not None:
            self.offer(correction_at(workspace.words, word))
        elif self._repeats:
            self._timer.start()

    def _notice_cursor(self) -> None:
        """Going back to a corrected word offers its correction again."""
        workspace = self._workspace
        by_itself = workspace.just_reviewed is not None or workspace.selection.queue
        if (
            len(workspace.words)
            and not by_itself
            and (repeat := correction_at(workspace.words, workspace.cursor))
        ):
            self.offer(repeat)


def _safe_to_tick(workspace: Workspace, repeat: Repeat, places: Indices) -> Mask:
    """Where a proper noun is at stake, the capital matters: “Pierre” says nothing of “pierre”."""
    if isinstance(repeat, Retagging):
        tags = map(workspace.tagset.find, (repeat.former, repeat.tag))
        if any(tag and "PROPN" in tag.upos for tag in tags):
            forms, spellings = workspace.words["form"][places], workspace.words.vocabulary("form").strings
            capital = repeat.form[:1].isupper()
            return np.isin(
                forms, [code for code in np.unique(forms) if spellings[code][:1].isupper() == capital]
            )
    return np.ones(len(places), bool)


def _place(words: Words, word: int) -> tuple[int, int]:
    """Where a word is, in terms that a split elsewhere does not change."""
    return int(words["start"][word]), int(words["part"][word])


def _word_at(words: Words, place: tuple[int, int]) -> int:
    token = words.token_of(words.word_at(place[0]))
    return token[min(place[1], len(token) - 1)]


def _retagged_word(change: Change, layer: int) -> int | None:
    effect = change.effects[0]
    if isinstance(effect, Assigned) and effect.layer == layer and "tag" in effect.columns:
        return int(effect.words[0]) if len(effect.words) == 1 else None
    return None
