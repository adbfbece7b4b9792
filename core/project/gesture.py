"""Applying a gesture's edits to memory and to the file together: to both, or to neither."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from postille.core.corpus.layer import Document
from postille.core.errors import StorageError
from postille.core.progress import Progress, Wait, no_progress
from postille.core.project.edits import Edit, Effect
from postille.core.project.store import Store

# Puts the edits that reverse a gesture in the journal.
Record = Callable[[list[Edit]], None]


@dataclass
class Gesture:
    store: Store
    edits: Sequence[Edit]
    record: Record | None
    _reversal: list[Edit] = field(default_factory=list)

    def make_in_place(self, document: Document) -> tuple[Effect, ...]:
        try:
            return self._write(document, no_progress)
        except BaseException:
            for edit in self._reversal:
                edit.apply(document)
            raise

    def make_apart(self, document: Document, wait: Wait) -> tuple[Effect, ...]:
        """Edit a copy, so that the layers can be read and shown, as they were, until the file has it all."""
        draft = Document(document.corpus, [layer.copy() for layer in document.layers])

        def write(progress: Progress) -> tuple[Effect, ...]:
            effects = self._write(draft, progress)
            self._reversal.clear()
            # Folding so long a log back would otherwise fall on the next key.
            with suppress(StorageError):
                self.store.database.settle()
            return effects

        effects = wait(write)
        document.corpus = draft.corpus
        for layer, edited in zip(document.layers, draft.layers, strict=True):
            layer.info = edited.info
            layer.words.become(edited.words)
        return effects

    def _write(self, document: Document, progress: Progress) -> tuple[Effect, ...]:
        effects = []
        with self.store.transaction():
            for rank, edit in enumerate(self.edits, 1):
                undo, effect = edit.apply(document)
                self._reversal.insert(0, undo)
                effects.append(effect)
                self.store.write_effect(document, effect)
                progress(rank / (len(self.edits) + 1))
            if self.record:
                self.record(self._reversal)
            progress(1)
        return tuple(effects)
