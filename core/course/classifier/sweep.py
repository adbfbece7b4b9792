"""The items of a binary task in order of probability, so that a threshold is one cut through them."""

import numpy as np

from postille.core.corpus.words import Indices
from postille.core.course.classifier.curves import Values
from postille.core.course.classifier.partial import NEARLY_ALL, is_unusual

UNCHECKED, POSITIVE, NEGATIVE = range(3)


class Sweep:
    """`sides` are the references: UNCHECKED, POSITIVE or NEGATIVE."""

    def __init__(self, probabilities: Values, sides: Indices) -> None:
        order = np.argsort(probabilities)
        self._ascending = probabilities[order]
        self._ranks = np.empty(len(order), np.int32)
        self._ranks[order] = np.arange(len(order), dtype=np.int32)
        self._checked, self._positive = (sides != UNCHECKED)[order], (sides == POSITIVE)[order]
        self._mean, self._variance = probabilities.mean(), probabilities.var()
        self._checked_sum = self._ascending.sum(where=self._checked)

    def assign(self, rows: Indices, sides: Indices) -> None:
        ranks, checked = self._ranks[rows], sides != UNCHECKED
        values = self._ascending[ranks]
        self._checked_sum += values.sum(where=checked) - values.sum(where=self._checked[ranks])
        self._checked[ranks], self._positive[ranks] = checked, sides == POSITIVE

    def counts(self, threshold: float) -> Indices:
        """The matrix, by side: rows are the reference and columns the answer."""
        cut = self._ascending.searchsorted(threshold)
        table = np.zeros((3, 3), np.int64)
        for answer, span in ((POSITIVE, slice(cut, None)), (NEGATIVE, slice(cut))):
            checked, positive = np.count_nonzero(self._checked[span]), np.count_nonzero(self._positive[span])
            table[:, answer] = len(self._checked[span]) - checked, positive, checked - positive
        return table

    def by_class(self) -> tuple[Values, Values]:
        """The probabilities of the positive items, and of the negative ones."""
        # A copy, because a thread may be here while an edit is made.
        positive = self._positive.copy()
        return self._ascending[positive], self._ascending[self._checked & ~positive]

    def checked_at_random(self) -> bool:
        """Whether the checked items could have been chosen without looking at the probabilities."""
        size, total = int(np.count_nonzero(self._checked)), len(self._checked)
        if size >= NEARLY_ALL * total:
            return True
        lowest = self._ascending[self._checked.argmax()]
        if not size or total - self._ascending.searchsorted(lowest) == size < total - 1:
            return False
        return not is_unusual(self._checked_sum / size, self._mean, self._variance, size, total)
