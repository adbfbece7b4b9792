"""One system on the items, over all classes or for one against the rest, with counts that follow edits."""

import numpy as np

from postille.core.corpus.words import Indices, Rows
from postille.core.course.classifier.curves import Values
from postille.core.course.classifier.items import Items, System
from postille.core.course.classifier.sweep import NEGATIVE, POSITIVE, Sweep
from postille.core.errors import InputError
from postille.core.evaluation.confusion import FIRST_CLASS, NOT_ALIGNED_CODE, Confusion, label_of
from postille.core.i18n import _


class _ItemConfusion(Confusion):
    """The column that holds unaligned words in a tagged text holds the items with no answer here."""

    def __init__(self, labels: list[str]) -> None:
        super().__init__()
        self.labels[NOT_ALIGNED_CODE] = labels[0]
        self._codes[labels[0]] = NOT_ALIGNED_CODE
        self.encode(labels)

    def add_square(self, counts: Indices) -> None:
        """A table over the real classes."""
        rows, columns = counts.nonzero()
        self._add_cells(rows + FIRST_CLASS, columns + FIRST_CLASS, counts[rows, columns])


class Task:
    """Making one reads every item. After that, a threshold or an edit costs next to nothing.

    `expected` and the predictions index `labels`. Code 0 is an unchecked item, or no answer.
    With no threshold, the predictions are the system's own labels.
    """

    def __init__(self, items: Items, system: System, positive: str = "") -> None:
        self.items, self.system, self.positive = items, system, positive
        names = items.classes.strings[1:]
        others = [name for name in names if name != positive]
        self.negative = others[0] if len(others) == 1 else _("not {name}").format(name=positive)
        self.labels = [_("(no answer)"), *map(label_of, [positive, self.negative] if positive else names)]
        self.expected = self._encoded(items.expected)
        self.probabilities = self._probabilities() if positive else None
        self.sweep = None if self.probabilities is None else Sweep(self.probabilities, self.expected)
        self._answers = None if system.labels is None else self._encoded(system.labels)
        self._confusion = _ItemConfusion(self.labels)
        self._given = np.bincount([] if self._answers is None else self._answers)
        self._count(slice(None), 1)

    def follow(self, rows: Indices) -> None:
        """Take in the new reference of these items."""
        if not self.positive:
            self.labels = [*self.labels, *map(label_of, self.items.classes.strings[len(self.labels) :])]
        self._count(rows, -1)
        self.expected[rows] = self._encoded(self.items.expected[rows])
        self._count(rows, 1)
        if self.sweep:
            self.sweep.assign(rows, self.expected[rows])

    def predicted(self, rows: Rows, threshold: float | None) -> Indices:
        if threshold is None:
            assert self._answers is not None
            return self._answers[rows]
        assert self.probabilities is not None
        return np.asarray((self.probabilities[rows] < threshold).view(np.uint8) + np.uint8(POSITIVE))

    def tally(self, threshold: float | None) -> tuple[Confusion, Indices]:
        """The matrix of the checked items, and how many items got each label, checked or not."""
        if threshold is None:
            return self._confusion.copy(), np.pad(self._given, (0, len(self.labels) - len(self._given)))
        if not 0 <= threshold <= 1:
            raise InputError(
                _("The threshold must lie between 0 and 1, not {value}.").format(value=threshold)
            )
        if self.sweep is None:
            message = _("“{system}” gives no probability for “{name}”, so no threshold can apply.")
            raise self.items.error(message.format(system=self.system.name, name=self.positive))
        counts = self.sweep.counts(threshold)
        confusion = _ItemConfusion(self.labels)
        confusion.add_square(counts[1:, 1:])
        return confusion, counts.sum(axis=0)

    def _count(self, rows: Rows, times: int) -> None:
        if self._answers is not None:
            codes, expected = self._confusion.encode(self.labels), self.expected[rows]
            checked = expected > 0
            self._confusion.add(codes[expected[checked]], codes[self._answers[rows][checked]], times)

    def _encoded(self, classes: Indices) -> Indices:
        if not self.positive:
            return classes.copy()
        positive = classes == self.items.classes.find(self.positive)
        return np.asarray((classes > 0).view(np.uint8) * np.uint8(NEGATIVE) - positive.view(np.uint8))

    def _probabilities(self) -> Values | None:
        known = self.system.probabilities
        if self.positive not in known and self.negative in known:
            # Rounded, or 1 − 0.9 would fall short of a threshold of 0.1.
            return np.round(1 - known[self.negative], 15)
        return known.get(self.positive)
