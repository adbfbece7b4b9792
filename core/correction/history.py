"""What happened to one word, read back from the project's journal."""

import time
from dataclasses import dataclass

import numpy as np

from postille.core.corpus.words import Indices, Words
from postille.core.project.edits import Assign, Edit, Rewrite, Splice, SpliceEach
from postille.core.project.project import Project

_STRINGS = ("form", "tag", "lemma", "xpos", "feats", "note")
Values = dict[str, str | int]


@dataclass(frozen=True)
class Event:
    time: float
    label: str
    before: Values  # empty when the gesture made the word, by a split or a merge
    after: Values

    @property
    def changed(self) -> list[str]:
        return [column for column, value in self.before.items() if value != self.after[column]]


class History:
    """A word's events, latest first. A long journal is read a little at a time, while nothing is edited."""

    def __init__(self, project: Project, layer: int, word: int) -> None:
        words = project.layer(layer).words
        self.events: list[Event] = []
        self._layer, self._word = layer, word
        self._start, self._part = int(words["start"][word]), int(words["part"][word])
        self._values = _values(words, word, every_column=True)
        self._steps = project.history()

    def read(self, seconds: float = float("inf")) -> bool:
        """Read on for about this long, and return whether the history is now whole."""
        deadline = time.monotonic() + seconds
        while self._values and (step := next(self._steps, None)):
            after = self._values
            for edit in step.reversal:
                if self._values:
                    self._go_back(edit)
            if self._values != after:
                self.events.append(Event(step.time, step.label, self._values, after))
            if time.monotonic() > deadline:
                return False
        return True

    def _go_back(self, undo: Edit) -> None:
        match undo:
            case Assign(layer=self._layer):
                row = int(undo.words.searchsorted(self._word))
                if row < len(undo.words) and undo.words[row] == self._word:
                    self._values = self._values | _values(undo.values, row, every_column=False)
            case Splice(layer=self._layer):
                self._unsplice(np.array([undo.first]), undo.stop - undo.first, undo.rows)
            case SpliceEach(layer=self._layer):
                self._unsplice(undo.places, undo.count, undo.rows)
            case Rewrite() if self._start >= undo.end:
                self._start += len(undo.replacement) - (undo.end - undo.start)

    def _unsplice(self, places: Indices, count: int, former: Words) -> None:
        """At each place, `count` words had taken over from an equal share of the former ones."""
        size, passed = len(former) // len(places), int(places.searchsorted(self._word, side="right"))
        if not passed or self._word >= places[passed - 1] + count:
            self._word += passed * (size - count)
            return
        token = former.between(self._start, self._start + 1)
        row = token.start + self._part
        if row in token and former.string("form", row) == self._values["form"]:
            self._word = int(places[passed - 1]) - (passed - 1) * count + row
            self._values = _values(former, row, every_column=True)
        else:
            self._values = {}


def _values(words: Words, row: int, *, every_column: bool) -> Values:
    values: Values = {column: words.string(column, row) for column in _STRINGS}
    values["status"] = int(words["status"][row])
    return {column: value for column, value in values.items() if every_column or column in words}
