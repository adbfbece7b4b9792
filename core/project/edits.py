"""The edits that every gesture is made of. Applying one returns the edit that undoes it."""

from dataclasses import dataclass, replace

import numpy as np

from postille.core.corpus.layer import Document, LayerInfo
from postille.core.corpus.text import Text
from postille.core.corpus.words import Indices, Words
from postille.core.long_text import in_pieces, joined_gradually


@dataclass(frozen=True)
class Assigned:
    layer: int
    words: Indices
    columns: tuple[str, ...]


@dataclass(frozen=True)
class Spliced:
    """The words from `first` to `old_stop` gave way to those from `first` to `new_stop`."""

    layer: int
    first: int
    old_stop: int
    new_stop: int


@dataclass(frozen=True)
class Described:
    """A layer was added, removed, renamed or locked."""

    layer: int


@dataclass(frozen=True)
class Rewritten:
    """The corpus changed from `start` to what was `old_end`; the words that follow may have moved."""

    start: int
    old_end: int
    new_end: int


Effect = Assigned | Spliced | Described | Rewritten


@dataclass(frozen=True)
class Change:
    """What a gesture did, in order. Views and comparisons refresh from it."""

    label: str
    effects: tuple[Effect, ...]

    @property
    def only_assigns(self) -> bool:
        """Whether every word kept its index, and every layer its place."""
        return all(isinstance(effect, Assigned) for effect in self.effects)

    def as_seen_by(self, layer: int) -> "Change":
        """Without what happened to the words of the other layers."""
        kept = (e for e in self.effects if not isinstance(e, Assigned | Spliced) or e.layer == layer)
        return Change(self.label, tuple(kept))


@dataclass(frozen=True)
class Assign:
    """Give values to some words. `words` is sorted; `values` has a row for each, or one for all."""

    layer: int
    words: Indices
    values: Words

    def apply(self, document: Document) -> tuple["Edit", Effect]:
        table = document.layers[self.layer].words
        before = table.take(self.words, self.values.columns)
        table.assign(self.words, self.values)
        effect = Assigned(self.layer, self.words, tuple(self.values.columns))
        return replace(self, values=before), effect


@dataclass(frozen=True)
class Splice:
    """Replace the words from `first` to `stop`."""

    layer: int
    first: int
    stop: int
    rows: Words

    def apply(self, document: Document) -> tuple["Edit", Effect]:
        table = document.layers[self.layer].words
        before = table.take(slice(self.first, self.stop))
        table.splice(self.first, self.stop, self.rows)
        new_stop = self.first + len(self.rows)
        effect = Spliced(self.layer, self.first, self.stop, new_stop)
        return Splice(self.layer, self.first, new_stop, before), effect


@dataclass(frozen=True)
class SpliceEach:
    """Replace `count` words at each of some sorted places by an equal share of `rows`.

    The journal then holds the words that changed, and not all those between them.
    """

    layer: int
    places: Indices
    count: int
    rows: Words

    def apply(self, document: Document) -> tuple["Edit", Effect]:
        table, places = document.layers[self.layer].words, self.places
        size, first, stop = len(self.rows) // len(places), int(places[0]), int(places[-1]) + self.count
        old = np.add.outer(places, range(self.count)).ravel()
        before, copies = table.take(old), np.ones(stop - first, np.intp)
        copies[old - first], copies[places - first] = 0, size
        table.splice(first, stop, table.take(np.arange(first, stop).repeat(copies)))
        moved = places + np.arange(len(places)) * (size - self.count)
        table.assign(
            np.add.outer(moved, range(size)).ravel(), self.rows.copy({*table.columns, *self.rows.columns})
        )
        return SpliceEach(self.layer, moved, size, before), Spliced(
            self.layer, first, stop, int(moved[-1]) + size
        )


@dataclass(frozen=True)
class Describe:
    layer: int
    info: LayerInfo

    def apply(self, document: Document) -> tuple["Edit", Effect]:
        layer = document.layers[self.layer]
        before, layer.info = layer.info, self.info
        return Describe(self.layer, before), Described(self.layer)


@dataclass(frozen=True)
class Rewrite:
    """Replace characters of the corpus, and set its texts and excluded spans as they then stand.

    Words that start at `end` or later move with their characters. Words inside the span must be
    spliced out before, and their successors spliced in after, in the same gesture.
    """

    start: int
    end: int
    replacement: str
    texts: tuple[Text, ...]
    excluded: tuple[tuple[int, int], ...]

    def apply(self, document: Document) -> tuple["Edit", Effect]:
        old = document.corpus
        content = old.content
        if self.replacement or self.start < self.end:
            spans = (
                (content, 0, self.start),
                (self.replacement, 0, len(self.replacement)),
                (content, self.end, len(content)),
            )
            content = joined_gradually(piece for span in spans for piece in in_pieces(*span))
        document.corpus = replace(old, content=content, texts=self.texts, excluded=self.excluded)
        new_end = self.start + len(self.replacement)
        if shift := new_end - self.end:
            # A removed layer comes back only once this edit is undone.
            for table in (layer.words for layer in document.layers if not layer.info.removed):
                rows = slice(table.between(0, self.end).stop, None)
                table.assign(
                    rows, Words.of(start=table["start"][rows] + shift, end=table["end"][rows] + shift)
                )
        former = joined_gradually(in_pieces(old.content, self.start, self.end))
        undo = Rewrite(self.start, new_end, former, old.texts, old.excluded)
        return undo, Rewritten(self.start, self.end, new_end)


Edit = Assign | Splice | SpliceEach | Describe | Rewrite
