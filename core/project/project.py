"""An open project: the one path by which anything changes."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing
from dataclasses import replace
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import Any

from postille.core.corpus.layer import Document, Layer, LayerInfo
from postille.core.corpus.text import Corpus
from postille.core.corpus.words import Words
from postille.core.errors import InputError
from postille.core.i18n import _
from postille.core.progress import Progress, Result, Wait, no_progress, without_waiting
from postille.core.project.database import Database
from postille.core.project.edits import Change, Describe, Edit, Rewritten, Splice
from postille.core.project.effort import is_long
from postille.core.project.gesture import Gesture, Record
from postille.core.project.journal import Journal, Step
from postille.core.project.store import Store

_PAGES_STAGED_AT_ONCE = 6


def write_project(
    path: Path, document: Document, settings: Mapping[str, Any] = {}, progress: Progress = no_progress
) -> None:
    """Save a document as a new project, with no history. Its layers are numbered in order from 0."""
    with Database.draft(path) as database:
        store = Store(database)
        store.write_corpus(document.corpus, Rewritten(0, 0, len(document.corpus.content)))
        for rank, layer in enumerate(document.layers):
            progress(rank / len(document.layers))
            store.write_new_layer(Layer(layer.info, layer.words, rank))
        for name, value in settings.items():
            store.write_setting(name, value)


def read_project(path: Path, progress: Progress = no_progress) -> tuple[Document, dict[str, Any]]:
    """A project's layers and settings, even while a window has it open."""
    with closing(Database.for_reading(path)) as database:
        store = Store(database)
        document = store.read(progress)
        layers = [layer for layer in document.layers if not layer.info.removed]
        return Document(document.corpus, layers), store.read_settings()


class Project:
    """One gesture is one transaction and one undo step, stored before any listener hears of it.

    If the file cannot be written, the gesture raises StorageError and nothing has changed.
    A long gesture runs `apart`, during which the project can be read but not written.
    """

    def __init__(self, path: Path, progress: Progress = no_progress) -> None:
        self.database = Database.for_editing(path)
        self._store = Store(self.database)
        self.journal = Journal(self.database)
        self.wait: Wait = without_waiting
        self._busy = False
        self.listeners: list[Callable[[Change], None]] = []
        try:
            self._document = self._store.read(progress)
            self.settings = self._store.read_settings()
        except BaseException:
            self.database.close()
            raise

    @classmethod
    def create(cls, path: Path, document: Document) -> "Project":
        write_project(path, document)
        return cls(path)

    def close(self) -> None:
        self.database.close()

    def continue_in(self, copy: Path) -> None:
        """Leave this file for an exact copy of it."""
        self._check_free()
        database = Database.for_editing(copy)
        self.close()
        self.database = self._store.database = self.journal.database = database

    @property
    def path(self) -> Path:
        return self.database.path

    @property
    def corpus(self) -> Corpus:
        return self._document.corpus

    @property
    def layers(self) -> list[Layer]:
        return [layer for layer in self._document.layers if not layer.info.removed]

    def layer(self, layer_id: int) -> Layer:
        return self._document.layers[layer_id]

    def snapshot(self) -> Document:
        """The project as it stands, for work in a thread while edits go on."""
        return Document(self.corpus, [layer.copy() for layer in self.layers])

    def free_name(self, wanted: str) -> str:
        return _free_name(wanted, (layer.info for layer in self.layers))

    def apart(self, work: Callable[[Progress], Result]) -> Result:
        """Run long work on the project through `wait`, and refuse any other write until it ends."""
        self._check_free()
        self._busy = True
        try:
            return self.wait(work)
        finally:
            self._busy = False

    def apply(self, label: str, edits: Sequence[Edit]) -> Change:
        """Make one undoable gesture. Each edit sees the words as the previous one left them."""
        self._check_free()
        record = partial(self.journal.record, label)
        return self._make(label, edits, record, long=self.journal.has_much_to_redo())

    def add_layers(
        self, label: str | None, layers: Sequence[Layer], first: Sequence[Edit] = ()
    ) -> list[Layer]:
        """Add copies of these layers, under free names, after the edits in `first`.

        With no label this is no undo step, so undo never removes them.
        """
        staged: list[Layer] = []
        for _share in self.stage(layers, staged):
            pass
        self.reveal(label, staged, first)
        return staged

    def stage(self, layers: Sequence[Layer], staged: list[Layer]) -> Iterator[float]:
        """Store hidden copies of layers in short transactions, and yield the share done between two.

        The copies are put in `staged`, for `reveal`. Edits may go on in between.
        """
        for rank, given in enumerate([layer.copy() for layer in layers]):
            layer = Layer(replace(given.info, removed=True), given.words, len(self._document.layers))
            with self._transaction():
                pages = self._store.start_layer(layer)
            self._document.layers.append(layer)
            staged.append(layer)
            for page in pages[::_PAGES_STAGED_AT_ONCE]:
                if rank or page:
                    yield (rank + page / len(pages)) / len(layers)
                with self._transaction():
                    self._store.write_pages(layer, pages[page : page + _PAGES_STAGED_AT_ONCE])

    def reveal(self, label: str | None, staged: Sequence[Layer], first: Sequence[Edit] = ()) -> None:
        infos = {layer.id: layer.info for layer in self.layers}
        infos |= {edit.layer: edit.info for edit in first if isinstance(edit, Describe)}
        for layer in staged:
            infos[layer.id] = replace(
                layer.info, name=_free_name(layer.info.name, infos.values()), removed=False
            )
        edits = [*first, *(Describe(layer.id, infos[layer.id]) for layer in staged)]
        if label is None:
            self._make("", edits)
        else:
            self.apply(label, edits)

    def extend(self, batches: Mapping[int, Words]) -> Change:
        """Add words at the end of layers, as a tagger delivers them. This is not an undo step."""
        ends = {layer: len(self.layer(layer).words) for layer in batches}
        return self._make(
            "", [Splice(layer, ends[layer], ends[layer], rows) for layer, rows in batches.items()]
        )

    def undo(self) -> Change | None:
        return self._reverse(undone=False)

    def redo(self) -> Change | None:
        return self._reverse(undone=True)

    def remember(self, **settings: object) -> None:
        """Keep JSON values with the project, outside the history: the cursor, the compared layers."""
        changed = {name: value for name, value in settings.items() if self.settings.get(name) != value}
        if changed:
            with self._transaction():
                for name, value in changed.items():
                    self._store.write_setting(name, value)
            self.settings |= changed

    def history(self, *, undone: bool = False) -> Iterator[Step]:
        return self.journal.steps(undone=undone, wait=self.apart)

    def _check_free(self) -> None:
        if self._busy:
            raise InputError(_("A long change is being stored. Try again when it is done."))

    def _transaction(self) -> AbstractContextManager[None]:
        self._check_free()
        return self._store.transaction()

    def _reverse(self, *, undone: bool) -> Change | None:
        self._check_free()
        step = next(self.history(undone=undone), None)
        if step is None:
            return None
        return self._make(step.label, step.reversal, partial(self.journal.flip, step))

    def _make(
        self, label: str, edits: Sequence[Edit], record: Record | None = None, *, long: bool = False
    ) -> Change:
        self._check_free()
        if not edits:
            return Change(label, ())
        gesture = Gesture(self._store, edits, record)
        if self.wait is not without_waiting and (long or is_long(self._document, edits)):
            effects = gesture.make_apart(self._document, self.apart)
        else:
            effects = gesture.make_in_place(self._document)
        change = Change(label, effects)
        for listener in list(self.listeners):
            listener(change)
        return change


def _free_name(wanted: str, others: Iterable[LayerInfo]) -> str:
    taken = {info.name for info in others if not info.removed}
    candidates = chain([wanted], (f"{wanted} ({rank})" for rank in count(2)))
    return next(name for name in candidates if name not in taken)
