"""The one selection: a set of words that the text highlights, the concordance lists and Tab walks."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from postille.core.corpus.columns import Route, Status
from postille.core.corpus.words import Indices, Mask
from postille.core.project.edits import Spliced

_NEARBY = 256


@dataclass
class Bookmark:
    """The rank at which the cursor last stood in a selection, for a walk to resume after a detour."""

    rank: int = 0


@dataclass(frozen=True, eq=False)
class Selection:
    title: str = ""
    words: Indices = field(default_factory=lambda: np.zeros(0, np.int64))  # in the order of the walk
    route: Route = Route.PICKED  # what reviewing one of them records
    queue: bool = False  # whether a reviewed word leads to the next one of the selection
    # A selection defined by a rule, such as a matrix cell, stays true through edits and changes of
    # layer. The rule returns the words that meet it, in text order, among those given or among all.
    rule: Callable[[Indices | None], Indices] | None = None
    origin: object = None  # lets the view that made the selection recognise it
    unreviewed_only: bool = False  # whether the queue passes over words that are already reviewed
    ticks: Mask | None = None  # in the preview of a bulk edit: which words it takes, in text order
    bookmark: Bookmark = field(default_factory=Bookmark)

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def in_text_order(self) -> Indices:
        ordered = bool(np.all(self.words[:-1] < self.words[1:]))
        return self.words if ordered else np.sort(self.words)

    def prepared(self) -> "Selection":
        """Itself, with its text order worked out: a job does so to spare the window."""
        self.in_text_order  # noqa: B018
        return self

    def holds(self, words: Indices) -> Mask:
        return _locate(self.in_text_order, words)[1]

    def rank_of(self, word: int) -> int | None:
        rank = int(self.in_text_order.searchsorted(self.words.dtype.type(word)))
        if rank == len(self) or self.in_text_order[rank] != word:
            return None
        if self.in_text_order is self.words:
            return rank
        # A walk stays near its bookmark, which spares reading a long selection at each key.
        first = max(self.bookmark.rank - _NEARBY, 0)
        nearby = self.words[first : first + 2 * _NEARBY] == word
        return first + int(nearby.argmax()) if nearby.any() else int((self.words == word).argmax())

    def neighbour(self, word: int, step: int) -> int:
        """The word after this one in the walk (step 1) or before it (-1), wrapping at the ends."""
        rank = self.rank_of(word)
        if rank is not None:
            return int(self.words[(rank + step) % len(self)])
        if self.in_text_order is not self.words:
            return int(self.words[(self.bookmark.rank + step) % len(self)])
        following = int(self.in_text_order.searchsorted(self.words.dtype.type(word)))
        return int(self.in_text_order[(following + min(step, 0)) % len(self)])

    def next_unreviewed(self, word: int, statuses: Indices) -> int | None:
        """The first unreviewed word of the walk after this one, or from the bookmark if it is outside."""
        rank = self.rank_of(word)
        first = max(self.bookmark.rank, 0) if rank is None else rank + 1
        for stretch in (self.words[first : first + _NEARBY], self.words[first:], self.words[:first]):
            pending = stretch[statuses[stretch] == Status.UNREVIEWED.value]
            if len(pending):
                return int(pending[0])
        return None

    def places(self, words: Indices) -> Indices:
        """Where these selected words stand in text order, which is that of `ticks`."""
        return _locate(self.in_text_order, words)[0]

    def after_assign(self, edited: Indices) -> "Selection":
        if self.rule is None:
            return self
        members, held = self.rule(edited), edited[self.holds(edited)]
        if np.array_equal(members, held):
            return self
        if self.in_text_order is not self.words:
            gone = _locate(np.setdiff1d(held, members), self.words)[1]
            self.bookmark.rank -= int(gone[: self.bookmark.rank + 1].sum())
            return replace(self, words=np.concatenate([self.words[~gone], np.setdiff1d(members, held)]))
        kept = np.delete(self.words, _locate(self.words, held)[0])
        return replace(self, words=np.insert(kept, _locate(kept, members)[0], members))

    def after_splice(self, splice: Spliced) -> "Selection":
        if not len(self) or splice.first > self.in_text_order[-1]:
            return self
        if self.ticks is not None:
            return Selection()
        words = self.words[(self.words < splice.first) | (self.words >= splice.old_stop)]
        return replace(self, words=words + (words >= splice.old_stop) * (splice.new_stop - splice.old_stop))


def _locate(ordered: Indices, words: Indices) -> tuple[Indices, Mask]:
    """Where each word stands, or would stand, in a sorted array, and whether it is there."""
    places = ordered.searchsorted(words.astype(ordered.dtype, copy=False))
    if not len(ordered):
        return places, np.zeros(len(words), bool)
    return places, ordered[np.minimum(places, len(ordered) - 1)] == words
