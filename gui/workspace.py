"""What the user is doing in a project: the compared layers, the cursor and the selection."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from postille.core.corpus.columns import Route
from postille.core.corpus.layer import Kind, Layer
from postille.core.corpus.text import Corpus
from postille.core.corpus.words import Words
from postille.core.errors import InputError, PostilleError, StorageError
from postille.core.evaluation.comparison import Comparison
from postille.core.evaluation.rules import Rules
from postille.core.i18n import _
from postille.core.progress import Progress, Result
from postille.core.project.edits import Assigned, Change, Described, Edit, Spliced
from postille.core.project.project import Project
from postille.core.tagsets.catalogue import tagset_of
from postille.gui.jobs import Jobs
from postille.gui.selection import Selection

_IDLE_MS = 400
# A comparison of fewer words is ready sooner than the eye could notice.
_WORDS_COMPARED_AT_ONCE = 100_000
_WORDS_PREPARED_AT_ONCE = 300_000


class Workspace(QObject):
    """Word indices are those of `layer`, which the keys edit and which serves as the reference."""

    changed = Signal(Change)  # after a gesture, with comparison, cursor and selection up to date
    layers_changed = Signal()  # the list of layers, their names, or which two are compared
    scores_changed = Signal()  # the comparison was updated or replaced; it is None while none is ready
    cursor_moved = Signal()
    selection_changed = Signal()
    said = Signal(str)  # the last action, for the status bar
    failed = Signal(object)
    idle = Signal()  # shortly after the last gesture or move

    def __init__(self, project: Project, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self.project = project
        self.jobs = jobs
        self.rules = Rules.from_json(project.settings.get("rules", {}))
        self.comparison: Comparison | None = None
        self.selection = Selection()
        self.layer, self.system = self._usable(*project.settings.get("compared", (None, None)))
        self.tagset = tagset_of(self.layer)
        self.cursor = self._clamped(self.words.word_at(project.settings.get("cursor", 0)))
        self.route = Route.IN_ORDER  # how the cursor came here
        self.just_reviewed: int | None = None  # the word that the cursor left by itself
        self._missed: list[Change] | None = None
        self._idle_timer = QTimer(self, singleShot=True, interval=_IDLE_MS)
        self._idle_timer.timeout.connect(self._rest)
        project.wait = partial(jobs.wait, _("Working…"))
        project.listeners.append(self._follow)
        self.recompare()

    @property
    def words(self) -> Words:
        return self.layer.words

    def close(self) -> None:
        self._idle_timer.stop()
        self.project.listeners.remove(self._follow)
        self._keep_place()
        self.project.close()

    def edit(self, label: str, edits: Sequence[Edit]) -> bool:
        """Make one gesture, and tell whether it changed anything. A failure is shown, not raised."""
        try:
            changed = bool(self.project.apply(label, edits).effects)
        except PostilleError as error:
            self.failed.emit(error)
            return False
        if changed:
            self.said.emit(label)
        return changed

    def work_out(self, words: int, work: Callable[[], Result]) -> Result:
        """Prepare a gesture over this many words; the window stays alive if they are many."""

        def unless_cancelled(progress: Progress) -> Result:
            result = work()
            progress(1)
            return result

        return work() if words <= _WORDS_PREPARED_AT_ONCE else self.project.apart(unless_cancelled)

    def check_text_is(self, corpus: Corpus) -> None:
        """Work prepared in the background holds offsets into the text as it then stood."""
        if self.project.corpus.content != corpus.content:
            raise InputError(_("The text changed in the meantime. Try again."))

    def add_layers(
        self,
        label: str,
        layers: Sequence[Layer],
        done: Callable[[list[Layer]], object],
        first: Sequence[Edit] = (),
    ) -> None:
        """One undo step. Long layers are stored a little at a time, so `done` may come later."""
        corpus, staged = self.project.corpus, list[Layer]()
        lengths = {layer: len(layer.words) for layer in self.project.layers}

        def reveal() -> None:
            self.check_text_is(corpus)
            # The edits name words by index, which a split or a merge would have shifted.
            if first and any(len(layer.words) != length for layer, length in lengths.items()):
                raise InputError(_("The text changed in the meantime. Try again."))
            self.project.reveal(label, staged, first)
            self.said.emit(label)
            done(staged)

        self.jobs.start_in_steps(_("Saving…"), self.project.stage(layers, staged), reveal)

    def undo(self) -> None:
        self._reverse(self.project.undo, _("Undone: {label}"), _("Nothing to undo"))

    def redo(self) -> None:
        self._reverse(self.project.redo, _("Redone: {label}"), _("Nothing to redo"))

    def move_to(self, word: int, route: Route = Route.IN_ORDER, *, after: int | None = None) -> None:
        self.cursor, self.route, self.just_reviewed = self._clamped(word), route, after
        self._idle_timer.start()
        self.cursor_moved.emit()

    def advance(self, reviewed: int) -> None:
        """Leave a word that was just reviewed: for the next in the text, or in the queue."""
        if self.selection.queue and len(self.selection):
            if reviewed == self.selection.words[-1]:
                # Starting over would let one key too many overwrite the first decision.
                self.said.emit(_("End of the queue"))
            else:
                self.move_to(self.selection.neighbour(reviewed, 1), self.selection.route)
        else:
            following = self._clamped(reviewed + 1)
            self.move_to(following, self.route, after=reviewed if following != reviewed else None)

    def select(self, selection: Selection, *, go: bool = True) -> None:
        self.selection = selection
        self.selection_changed.emit()
        if go and len(selection):
            self.move_to(int(selection.words[0]), selection.route)

    def walk(self, step: int) -> None:
        """Go to the next word of the selection (step 1), or the previous one (-1)."""
        if len(self.selection):
            # After a key, the cursor may already stand on the next selected word: do not skip it.
            left = self.cursor if self.just_reviewed is None or step < 0 else self.just_reviewed
            self.move_to(self.selection.neighbour(left, step), self.selection.route)

    def compare(self, layer: Layer, system: Layer | None) -> None:
        """Edit `layer` from now on, and score `system` against it."""
        if layer is not self.layer:
            offset = self._cursor_offset()
            self.layer = layer
            self.cursor, self.just_reviewed = self._clamped(self.words.word_at(offset)), None
            self.select(
                replace(self.selection, words=np.zeros(0, np.int64)) if self.selection.rule else Selection()
            )
        self.system = system
        self.tagset = tagset_of(layer)
        self.comparison = None
        self._idle_timer.start()
        self.layers_changed.emit()
        self.recompare()
        self.cursor_moved.emit()

    def set_rules(self, rules: Rules) -> None:
        self.rules = rules
        self.recompare()

    def recompare(self) -> None:
        """Count everything again: in the background, if the layers are long."""
        self.jobs.cancel_key("comparison")
        self.comparison, self._missed = None, None
        corpus, layer, system, rules = self.project.corpus, self.layer, self.system, self.rules
        if system is not None and len(layer.words) <= _WORDS_COMPARED_AT_ONCE:
            self._adopt(Comparison(corpus, layer, system, rules))
            return
        self.scores_changed.emit()
        if system is not None:
            self._missed = []
            copies = layer.copy(), system.copy()
            self.jobs.start(
                _("Comparing…"),
                lambda progress: Comparison(corpus, *copies, rules, progress=progress).prepared(),
                self._adopt,
                key="comparison",
            )

    def _adopt(self, comparison: Comparison) -> None:
        assert self.system is not None
        comparison.follow(self.layer, self.system)
        if self._missed:
            effects = tuple(effect for change in self._missed for effect in change.effects)
            missed = Change("", effects)
            if comparison.needs_recount(missed, self.project.corpus):
                self.recompare()
                return
            comparison.update(missed, self.project.corpus)
        self.comparison, self._missed = comparison, None
        self._apply_selection_rule()
        self._idle_timer.start()
        self.scores_changed.emit()

    def _apply_selection_rule(self) -> None:
        if self.selection.rule and self.comparison:
            self.select(replace(self.selection, words=self.selection.rule(None)), go=False)

    def _follow(self, change: Change) -> None:
        selection = self.selection
        for effect in change.effects:
            if isinstance(effect, Spliced) and effect.layer == self.layer.id:
                self.selection = self.selection.after_splice(effect)
                if self.cursor >= effect.old_stop > effect.first:
                    self.cursor += effect.new_stop - effect.old_stop
                self.cursor = self._clamped(self.cursor)
        if any(isinstance(effect, Described) for effect in change.effects):
            self.compare(*self._usable(self.layer.id, self.system.id if self.system else None))
        elif self.comparison and self.comparison.needs_recount(change, self.project.corpus):
            self.recompare()
        elif self.comparison:
            self._update_comparison(self.comparison, change)
        elif self._missed is not None:
            self._missed.append(change)
        self._idle_timer.start()
        self.changed.emit(change)
        if self.selection is not selection:
            self.selection_changed.emit()
        self.scores_changed.emit()

    def _update_comparison(self, comparison: Comparison, change: Change) -> None:
        judged = comparison.update(change, self.project.corpus)
        if judged is None:
            self._apply_selection_rule()
        else:
            self.selection = self.selection.after_assign(judged)

    def _reverse(self, gesture: Callable[[], Change | None], wording: str, otherwise: str) -> None:
        try:
            change = gesture()
        except PostilleError as error:
            self.failed.emit(error)
            return
        if change is None:
            self.said.emit(otherwise)
            return
        self.said.emit(wording.format(label=change.label))
        for effect in change.effects:
            if isinstance(effect, Assigned | Spliced) and effect.layer == self.layer.id:
                places = effect.words if isinstance(effect, Assigned) else [effect.first]
                if len(places):
                    self.move_to(int(places[0]), self.route)
                    return

    def _usable(self, layer_id: int | None, system_id: int | None) -> tuple[Layer, Layer | None]:
        """These two layers if they still exist, else the likeliest pair."""
        layers = {layer.id: layer for layer in self.project.layers}
        by_kind = sorted(layers.values(), key=lambda layer: layer.info.kind is Kind.PREDICTION)
        layer = layers[layer_id] if layer_id in layers else by_kind[0]
        others = [other for other in by_kind if other is not layer]
        predictions = [other for other in others if other.info.kind is Kind.PREDICTION]
        if system_id in layers and system_id != layer.id:
            return layer, layers[system_id]
        return layer, next(iter(predictions), None)

    def _clamped(self, word: int) -> int:
        return max(min(word, len(self.words) - 1), 0)

    def _cursor_offset(self) -> int:
        return int(self.words["start"][self.cursor]) if len(self.words) else 0

    def _keep_place(self) -> None:
        compared = [self.layer.id, self.system.id if self.system else None]
        # The place is a comfort. If the disk fails, the next real edit says so.
        with suppress(StorageError):
            self.project.remember(cursor=self._cursor_offset(), compared=compared, rules=self.rules.as_json())

    def _rest(self) -> None:
        if self.jobs.waiting:
            self._idle_timer.start()
            return
        self._keep_place()
        # It waits for the disk, which may be slow or far away.
        database = self.project.database
        self.jobs.start("", lambda _progress: database.settle(), _ignore, failed=_ignore, key="settle")
        self.idle.emit()


def _ignore(_outcome: object) -> None:
    """If the disk fails, the next real edit says so."""
