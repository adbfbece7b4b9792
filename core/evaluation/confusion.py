"""Counts of (reference, predicted) pairs, for tags or for any classifier's labels."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from postille.core.accents import unaccented
from postille.core.corpus.words import Indices
from postille.core.i18n import _

UNKNOWN = "?"  # the row of items marked wrong, whose right label is not given yet
NOT_ALIGNED = "(not aligned)"  # the column of words that the system segmented differently
NO_VALUE = "_"
UNKNOWN_CODE, NOT_ALIGNED_CODE, FIRST_CLASS = 0, 1, 2
MOST_SHOWN = 400
_DENSE_CELLS = 1 << 20

Cell = tuple[str, str]
Counts = NDArray[np.int64]


def label_of(value: str) -> str:
    """The label of a real value, which must not pass for a special one: a lemma can be "?"."""
    return f"“{value}”" if value in (UNKNOWN, NOT_ALIGNED) else value or NO_VALUE


def title_of(label: str) -> str:
    return _("(not aligned)") if label == NOT_ALIGNED else label


def alphabetical(codes: Iterable[int], labels: Sequence[str]) -> list[int]:
    """As in a dictionary: « économie » comes before « santé »."""
    return sorted(codes, key=lambda code: (unaccented(labels[code]).upper(), labels[code]))


class Confusion:
    """Rows are the reference and columns the prediction. A label's code is its index in `labels`.

    Only the margins and the cells in use are stored, so that every lemma can be a class.
    """

    def __init__(self, classes: Iterable[str] = ()) -> None:
        self.labels = [UNKNOWN, NOT_ALIGNED]
        self._codes = {UNKNOWN: UNKNOWN_CODE, NOT_ALIGNED: NOT_ALIGNED_CODE}
        self._margins = np.zeros((3, FIRST_CLASS), np.int64)
        self._errors: Counter[tuple[int, int]] = Counter()
        self.encode(list(classes))

    @classmethod
    def of(cls, reference: Sequence[str], predicted: Sequence[str]) -> "Confusion":
        confusion = cls()
        confusion.add(confusion.encode(reference), confusion.encode(predicted))
        return confusion

    @classmethod
    def from_counts(cls, labels: Sequence[str], counts: ArrayLike) -> "Confusion":
        """From a square table over `labels`, which may include the two special ones."""
        confusion, table = cls(), np.asarray(counts, np.int64)
        codes = confusion.encode(labels)
        rows, columns = table.nonzero()
        confusion._add_cells(codes[rows], codes[columns], table[rows, columns])
        return confusion

    def encode(self, labels: Sequence[str]) -> NDArray[np.int32]:
        """The codes of these labels; new ones are added."""
        for label in dict.fromkeys(labels):
            if label not in self._codes:
                self._codes[label] = len(self.labels)
                self.labels.append(label)
        if missing := len(self.labels) - self._margins.shape[1]:
            self._margins = np.pad(self._margins, ((0, 0), (0, missing)))
        return np.fromiter(map(self._codes.__getitem__, labels), np.int32, len(labels))

    def find(self, label: str) -> int:
        """The code of a label, or -1."""
        return self._codes.get(label, -1)

    def add(self, reference: Indices, predicted: Indices, times: int = 1) -> None:
        """Count these pairs of codes; `times=-1` takes them back."""
        size = len(self.labels)
        keys = reference.astype(np.int64) * size + predicted
        if size * size <= min(_DENSE_CELLS, 8 * len(keys)):
            counts = np.bincount(keys)
            keys = np.flatnonzero(counts)
            counts = counts[keys]
        else:
            keys, counts = np.unique(keys, return_counts=True)
        self._add_cells(keys // size, keys % size, counts * times)

    def copy(self) -> "Confusion":
        twin = Confusion()
        twin.labels, twin._codes = self.labels.copy(), self._codes.copy()
        twin._margins, twin._errors = self._margins.copy(), self._errors.copy()
        return twin

    @property
    def row_totals(self) -> Counts:
        return self._margins[0, :]

    @property
    def column_totals(self) -> Counts:
        return self._margins[1, :]

    @property
    def diagonal(self) -> Counts:
        return self._margins[2, :]

    @property
    def total(self) -> int:
        return int(self.row_totals.sum())

    @property
    def correct(self) -> int:
        return int(self.diagonal.sum())

    def count(self, reference: str, predicted: str) -> int:
        row, column = self.find(reference), self.find(predicted)
        return int(self.diagonal[row]) if row == column != -1 else self._errors[row, column]

    def errors(self, most: int | None = None) -> list[tuple[str, str, int]]:
        """The cells off the diagonal with their counts, commonest first."""
        cells = [(self.labels[row], self.labels[column], n) for (row, column), n in self._errors.items()]
        return sorted(cells, key=lambda cell: (-cell[2], cell))[:most]

    @property
    def classes(self) -> list[int]:
        """The codes of the real classes in use, in alphabetical order."""
        in_use = np.flatnonzero((self.row_totals + self.column_totals)[FIRST_CLASS:]) + FIRST_CLASS
        return alphabetical(in_use.tolist(), self.labels)

    def shown(self, most: int = MOST_SHOWN) -> list[int]:
        """The classes that a matrix shows: all of them, or the `most` that have the most errors."""
        used = (self.row_totals + self.column_totals)[FIRST_CLASS:]
        if np.count_nonzero(used) <= most:
            return self.classes
        weight = 2 * (used - 2 * self.diagonal[FIRST_CLASS:]) + (used > 0)
        worst = np.argpartition(-weight, most)[:most] + FIRST_CLASS
        return alphabetical(worst.tolist(), self.labels)

    def axes(self, most: int = MOST_SHOWN) -> tuple[list[int], list[int]]:
        """The rows and columns worth showing: the same classes, then the special one if it is in use."""
        classes = self.shown(most)
        return (
            classes + [UNKNOWN_CODE] * bool(self.row_totals[UNKNOWN_CODE]),
            classes + [NOT_ALIGNED_CODE] * bool(self.column_totals[NOT_ALIGNED_CODE]),
        )

    @property
    def rows(self) -> list[int]:
        return self.axes()[0]

    @property
    def columns(self) -> list[int]:
        return self.axes()[1]

    def table(self, rows: Sequence[int], columns: Sequence[int]) -> Counts:
        """The counts where these rows and columns cross."""
        table = np.zeros((len(rows), len(columns)), np.int64)
        row_of = {code: rank for rank, code in enumerate(rows)}
        column_of = {code: rank for rank, code in enumerate(columns)}
        for code in row_of.keys() & column_of.keys():
            table[row_of[code], column_of[code]] = self._margins[2, code]
        for (row, column), count in self._errors.items():
            if row in row_of and column in column_of:
                table[row_of[row], column_of[column]] = count
        return table

    @property
    def counts(self) -> Counts:
        """The whole square, by code. It is built on each call: for lemmas, use `table` and `axes`."""
        every = range(len(self.labels))
        return self.table(every, every)

    def _add_cells(self, rows: Indices, columns: Indices, counts: Indices) -> None:
        right = rows == columns
        np.add.at(self.row_totals, rows, counts)
        np.add.at(self.column_totals, columns, counts)
        np.add.at(self.diagonal, rows[right], counts[right])
        cells = zip(rows[~right].tolist(), columns[~right].tolist(), strict=True)
        for cell, count in zip(cells, counts[~right].tolist(), strict=True):
            self._errors[cell] += count
            if not self._errors[cell]:
                del self._errors[cell]
