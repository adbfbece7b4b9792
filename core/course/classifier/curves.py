"""What every threshold would give. An item is positive when its probability reaches the threshold."""

from dataclasses import dataclass
from decimal import ROUND_FLOOR, Decimal

import numpy as np
from numpy.typing import NDArray

from postille.core.corpus.words import Indices

Values = NDArray[np.float64]

HISTOGRAM_EDGES = np.arange(21) / 20
_STEPS_DRAWN = 200


@dataclass(frozen=True)
class Curves:
    """The curves go from the strictest threshold to the loosest, thinned to what a chart can show."""

    recall: Values
    precision: Values
    false_positive_rate: Values
    prevalence: float  # the precision of answering at random
    roc_auc: float
    average_precision: float
    best_threshold: float
    best_f: float
    best_point: int  # where the best threshold lies on the curves


def histogram(probabilities: Values) -> Indices:
    return np.histogram(probabilities, HISTOGRAM_EDGES)[0]


def trace_curves(positives: Values, negatives: Values, beta: float = 1) -> Curves | None:
    """From the probabilities of the items of each class; None unless both classes have some."""
    if not len(positives) or not len(negatives):
        return None
    thresholds = np.unique(np.concatenate([positives, negatives]))
    hits, false_alarms = (
        len(side) - np.sort(side).searchsorted(thresholds)[::-1] for side in (positives, negatives)
    )
    recall, false_rate = hits / len(positives), false_alarms / len(negatives)
    precision = hits / (hits + false_alarms)
    f = (1 + beta**2) * hits / (beta**2 * len(positives) + hits + false_alarms)
    best = int(f.argmax())
    # Even steps along the ROC curve, and along recall so that a rare class keeps its shape.
    steps = np.linspace(0, 1, _STEPS_DRAWN + 1)
    drawn = np.concatenate(
        [(recall + false_rate).searchsorted(2 * steps), recall.searchsorted(steps), [best]]
    )
    drawn = np.unique(drawn)
    return Curves(
        recall[drawn],
        precision[drawn],
        false_rate[drawn],
        prevalence=float(precision[-1]),
        roc_auc=float(np.trapezoid(np.append(0, recall), np.append(0, false_rate))),
        average_precision=float((np.diff(recall, prepend=0) * precision).sum()),
        best_threshold=_shortest(thresholds[: len(thresholds) - best]),
        best_f=float(f[best]),
        best_point=int(drawn.searchsorted(best)),
    )


def _shortest(ascending: Values) -> float:
    """A threshold with few digits that lets through the last of these probabilities and no other."""
    last, below = Decimal(repr(float(ascending[-1]))), ascending[-2] if len(ascending) > 1 else -1
    floors = (float(last.quantize(Decimal(10) ** -digits, ROUND_FLOOR)) for digits in range(3, 10))
    return next((value for value in floors if value > below), float(last))
