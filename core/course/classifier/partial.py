"""Honest scores when the reference is known for only some of the items."""

from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray

from postille.core.evaluation.confusion import Confusion
from postille.core.evaluation.metrics import Average, Scores

_NOT_CHANCE = 3  # standard deviations
_RARE_CLASS = 0.1
NEARLY_ALL = 0.999


class PartialScores(Scores):
    """The classes named have no precision or no recall, and then nothing that needs them is defined."""

    def __init__(
        self, confusion: Confusion, beta: float, no_precision: Collection[str], no_recall: Collection[str]
    ) -> None:
        super().__init__(confusion, beta)
        for values, labels in ((self._precision, no_precision), (self._recall, no_recall)):
            unknown = np.isin(self._codes, [confusion.find(label) for label in labels])
            values[unknown] = self._f[unknown] = np.nan
        self.accuracy = None
        self.macro = self.micro = self.weighted = Average(None, None, None)

    @property
    def majority(self) -> None:
        return None


def spread_over_classes(checked: NDArray[Any], given: NDArray[Any]) -> bool:
    """Whether the checked items could have been chosen without looking at the labels that they were given."""
    size, total = int(checked.sum()), int(given.sum())
    if size >= NEARLY_ALL * total:
        return True
    shares = given / total
    if not size or ((checked == 0) & (shares > (_RARE_CLASS if np.count_nonzero(given) > 2 else 0))).any():
        return False
    # The normal approximation says nothing of a class that the sample would rarely meet.
    common = shares * size >= 1
    shares = shares[common]
    return not is_unusual(checked[common] / size, shares, shares * (1 - shares), size, total)


def is_unusual(observed: Any, mean: Any, variance: Any, size: int, total: int) -> bool:
    """For the mean of a sample drawn without replacement."""
    spread = np.sqrt(variance / size * (total - size) / (total - 1))
    return bool(np.any(abs(observed - mean) > _NOT_CHANCE * spread + 1e-9))
