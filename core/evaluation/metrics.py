"""Metrics, as pure functions of a confusion. A ratio whose denominator is zero is None, never 0."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from postille.core.evaluation.confusion import (
    FIRST_CLASS,
    NOT_ALIGNED_CODE,
    UNKNOWN_CODE,
    Confusion,
    alphabetical,
)

Ratios = NDArray[np.float64]


def ratio(part: float, whole: float) -> float | None:
    return float(part / whole) if whole else None


def complement(share: float | None) -> float | None:
    return None if share is None else 1 - share


def f_score(precision: float | None, recall: float | None, beta: float = 1.0) -> float | None:
    """(1 + β²) P R / (β² P + R), and 0 when both are 0."""
    if precision is None or recall is None:
        return None
    return ratio((1 + beta**2) * precision * recall, beta**2 * precision + recall) or 0.0


@dataclass(frozen=True)
class Average:
    precision: float | None
    recall: float | None
    f: float | None

    @property
    def noise(self) -> float | None:
        """The share of what was predicted that is wrong."""
        return complement(self.precision)

    @property
    def silence(self) -> float | None:
        """The share of what was expected that is missed."""
        return complement(self.recall)


@dataclass(frozen=True)
class ClassScores(Average):
    support: int
    predicted: int
    correct: int


class Scores:
    """Every metric of a confusion, as it stands now.

    Recall and F are undefined while the `?` row holds anything, since supports are then incomplete.
    An item that is not aligned lowers its class's recall, and no class's precision.
    Averages leave undefined classes out, or count them as 0 with `undefined_as_zero`.
    """

    def __init__(self, confusion: Confusion, beta: float = 1.0, undefined_as_zero: bool = False) -> None:
        self.beta = beta
        self.undefined_as_zero = undefined_as_zero
        self.scored = confusion.total
        self.correct = confusion.correct
        self.unknown = int(confusion.row_totals[UNKNOWN_CODE])
        self.not_aligned = int(confusion.column_totals[NOT_ALIGNED_CODE])
        self.accuracy = ratio(self.correct, self.scored)

        in_use = (confusion.row_totals + confusion.column_totals)[FIRST_CLASS:] > 0
        self._labels = confusion.labels
        self._codes = codes = np.flatnonzero(in_use) + FIRST_CLASS
        self._support = support = confusion.row_totals[codes]
        self._predicted = predicted = confusion.column_totals[codes]
        self._hits = hits = confusion.diagonal[codes]
        known = np.nan if self.unknown else 1.0
        with np.errstate(invalid="ignore"):
            self._precision = hits / predicted
            self._recall = known * hits / support
            self._f = known * (1 + beta**2) * hits / (beta**2 * support + predicted)

    def __len__(self) -> int:
        """The number of classes, expected or predicted."""
        return len(self._codes)

    @cached_property
    def classes(self) -> dict[str, ClassScores]:
        """By label, in alphabetical order. For thousands of classes, `of_code` is quicker."""
        codes = alphabetical(self._codes.tolist(), self._labels)
        return {self._labels[code]: self.of_code(code) for code in codes}

    def of_code(self, code: int) -> ClassScores:
        at = self._codes.searchsorted(code)
        if at == len(self._codes) or self._codes[at] != code:
            return ClassScores(None, None, None, 0, 0, 0)
        precision, recall, f = (_defined(values[at]) for values in (self._precision, self._recall, self._f))
        counts = int(self._support[at]), int(self._predicted[at]), int(self._hits[at])
        return ClassScores(precision, recall, f, *counts)

    @cached_property
    def macro(self) -> Average:
        """Each class counts the same. `f` is the mean of the classes' F."""
        return self._average(np.ones(len(self)))

    @property
    def f_of_means(self) -> float | None:
        """The F of macro precision and macro recall: the other thing that papers call macro F."""
        return f_score(self.macro.precision, self.macro.recall, self.beta)

    @cached_property
    def weighted(self) -> Average:
        """Each class counts as much as its support."""
        return Average(None, None, None) if self.unknown else self._average(self._support.astype(float))

    @cached_property
    def micro(self) -> Average:
        """Each item counts the same. With every item aligned, all three equal the accuracy."""
        precision = ratio(self.correct, self.scored - self.not_aligned)
        recall = None if self.unknown else self.accuracy
        return Average(precision, recall, f_score(precision, recall, self.beta))

    @property
    def majority(self) -> tuple[str, int] | None:
        """The commonest class of the reference, and its support."""
        if self.unknown or not self.scored:
            return None
        support = int(self._support.max())
        return min(self._labels[code] for code in self._codes[self._support == support]), support

    @property
    def baseline(self) -> float | None:
        """The accuracy of always answering the majority class."""
        return None if self.majority is None else self.majority[1] / self.scored

    def _average(self, weights: Ratios) -> Average:
        precision = self._mean(self._precision, weights)
        if self.unknown:
            return Average(precision, None, None)
        return Average(precision, self._mean(self._recall, weights), self._mean(self._f, weights))

    def _mean(self, values: Ratios, weights: Ratios) -> float | None:
        defined = ~np.isnan(values)
        counted = weights if self.undefined_as_zero else weights[defined]
        return ratio((values[defined] * weights[defined]).sum(), counted.sum())


def total_cost(confusion: Confusion, costs: Iterable[tuple[str, str, float]]) -> float:
    """What the errors cost, each confusion at its own price and the others at 1."""
    prices = {(row, column): cost for row, column, cost in costs if row != column}
    relief = sum((1 - cost) * confusion.count(*cell) for cell, cost in prices.items())
    return confusion.total - confusion.correct - relief


def _defined(value: float) -> float | None:
    return None if np.isnan(value) else float(value)
