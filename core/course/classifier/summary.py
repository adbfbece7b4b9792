"""A classifier's results as JSON values, in the shape that taggers' results have."""

from collections.abc import Sequence
from typing import Any

from postille.core.course.classifier.outcome import Outcome, ranked
from postille.core.course.classifier.survey import Operating, Survey
from postille.core.evaluation.summary import scores_json, segmentation_json

Json = dict[str, Any]


def outcome_json(outcome: Outcome) -> Json:
    summary = scores_json(outcome.system.name, outcome.confusion, outcome.scores) | {
        "representative": outcome.representative,
        "interval": outcome.interval,
        "items": len(outcome.items),
        "beta": outcome.beta,
        "notes": list(filter(None, [outcome.caveat(), *outcome.items.notes])),
    }
    if outcome.items.in_context:
        cut = outcome.items.segmentation
        summary["segmentation"] = cut and segmentation_json(cut)
    if outcome.positive:
        summary |= {"positive": outcome.positive} | vars(Operating.of(outcome))
    if outcome.task.sweep:
        survey = Survey.of(outcome.task, outcome.beta)
        for key in ("best_threshold", "best_f", "roc_auc", "average_precision"):
            summary[key] = survey.curves and getattr(survey.curves, key)
        summary["thresholds"] = list(map(vars, survey.points))
    return summary


def outcomes_json(outcomes: Sequence[Outcome]) -> Json:
    ranks = {id(outcome): rank for rank, outcome in ranked(outcomes)}
    return {"systems": [outcome_json(outcome) | {"rank": ranks[id(outcome)]} for outcome in outcomes]}
