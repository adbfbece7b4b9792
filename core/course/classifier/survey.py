"""A binary task at one threshold, and over all of them."""

from dataclasses import dataclass

from postille.core.corpus.words import Indices
from postille.core.course.classifier.curves import Curves, histogram, trace_curves
from postille.core.course.classifier.outcome import Outcome
from postille.core.course.classifier.task import Task
from postille.core.evaluation.metrics import ratio

USUAL_THRESHOLDS = [step / 10 for step in range(1, 10)]


@dataclass(frozen=True)
class Operating:
    """The positive class at one threshold."""

    threshold: float | None
    tp: int
    fp: int
    fn: int | None  # None, like `tn`, while the items that were not returned are not checked
    tn: int | None
    accuracy: float | None
    precision: float | None
    recall: float | None
    f: float | None

    @classmethod
    def of(cls, outcome: Outcome) -> "Operating":
        found, known = outcome.positive_scores, outcome.representative
        tp, fp, fn = found.correct, found.predicted - found.correct, found.support - found.correct
        missed, rejected = (fn, outcome.checked - tp - fp - fn) if known else (None, None)
        ratios = outcome.scores.accuracy, found.precision, found.recall, found.f
        return cls(outcome.threshold, tp, fp, missed, rejected, *ratios)

    @property
    def false_positive_rate(self) -> float | None:
        return None if self.tn is None else ratio(self.fp, self.fp + self.tn)


@dataclass(frozen=True)
class Survey:
    """What does not move with the threshold. Pairs are the positive class, then the negative."""

    names: tuple[str, str]
    beta: float
    histograms: list[Indices]
    curves: Curves | None
    points: list[Operating]

    @classmethod
    def of(cls, task: Task, beta: float) -> "Survey":
        assert task.sweep
        points = [Operating.of(Outcome(task, threshold, beta)) for threshold in USUAL_THRESHOLDS]
        sides = task.sweep.by_class()
        recall_is_known = task.sweep.checked_at_random() and task.items.representative
        curves = trace_curves(*sides, beta) if recall_is_known else None
        return cls((task.positive, task.negative), beta, list(map(histogram, sides)), curves, points)
