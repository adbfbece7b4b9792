"""A classifier's results as JSON values, in the shape that taggers' results have."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from postille.core.course.classifier.outcome import BinaryTask, Outcome, ranked
from postille.core.evaluation.summary import scores_json

Json = dict[str, Any]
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
        unreturned = (fn, outcome.checked - tp - fp - fn) if known else (None, None)
        ratios = outcome.scores.accuracy, found.precision, found.recall, found.f
        return cls(outcome.threshold, tp, fp, *unreturned, *ratios)


def sweep(task: BinaryTask, beta: float) -> list[Operating]:
    return [Operating.of(task.outcome(threshold, beta)) for threshold in USUAL_THRESHOLDS]


def outcome_json(outcome: Outcome) -> Json:
    summary = scores_json(outcome.system.name, outcome.confusion, outcome.scores) | {
        "representative": outcome.representative,
        "interval": outcome.interval,
        "items": len(outcome.items),
        "beta": outcome.beta,
        "notes": list(filter(None, [outcome.caveat(), *outcome.items.notes])),
    }
    if outcome.positive:
        summary |= {"positive": outcome.positive} | vars(Operating.of(outcome))
    if (task := outcome.task) and task.probabilities is not None:
        curves = task.curves(outcome.beta)
        for key in ("best_threshold", "best_f", "roc_auc", "average_precision"):
            summary[key] = curves and getattr(curves, key)
        summary["thresholds"] = list(map(vars, sweep(task, outcome.beta)))
    return summary


def outcomes_json(outcomes: Sequence[Outcome]) -> Json:
    ranks = {id(outcome): rank for rank, outcome in ranked(outcomes)}
    return {"systems": [outcome_json(outcome) | {"rank": ranks[id(outcome)]} for outcome in outcomes]}
