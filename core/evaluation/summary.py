"""Results as JSON values. Ratios run from 0 to 1, and an undefined one is null."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from postille.core.evaluation.agreement import Agreement, cohen_kappa, mean
from postille.core.evaluation.anchoring import differences_of
from postille.core.evaluation.confusion import Confusion
from postille.core.evaluation.evaluation import Evaluation
from postille.core.evaluation.intervals import wilson
from postille.core.evaluation.metrics import Scores
from postille.core.evaluation.ranking import duels, ranked
from postille.core.evaluation.segmentation import Matching, Segmentation

Json = dict[str, Any]


def scores_json(name: str, confusion: Confusion, scores: Scores | None = None) -> Json:
    """One entry of `systems`, for any classifier whose items are independent."""
    scores = Scores(confusion) if scores is None else scores
    cells: dict[str, dict[str, int]] = {}
    for label, found in scores.classes.items():
        if found.correct:
            cells[label] = {label: found.correct}
    for expected, predicted, count in confusion.errors():
        cells.setdefault(expected, {})[predicted] = count
    return {
        "name": name,
        "scored": scores.scored,
        "correct": scores.correct,
        "accuracy": scores.accuracy,
        "representative": bool(scores.scored),
        "interval": list(wilson(scores.correct, scores.scored)) if scores.scored else None,
        "macro": asdict(scores.macro) | {"f_of_means": scores.f_of_means},
        "micro": asdict(scores.micro),
        "weighted": asdict(scores.weighted),
        "baseline": scores.baseline,
        "classes": {
            label: vars(found) | {"noise": found.noise, "silence": found.silence}
            for label, found in scores.classes.items()
        },
        "confusion": dict(sorted(cells.items())),
        "segmentation": {"precision": 1.0, "recall": 1.0, "f": 1.0},
    }


def evaluation_json(evaluation: Evaluation) -> Json:
    comparison, interval, cut = evaluation.comparison, evaluation.interval, evaluation.segmentation
    info, seen, sample = comparison.system.info, evaluation.on_training_sentences, evaluation.sample
    count, passages = differences_of(comparison.system)
    summary = scores_json(evaluation.name, comparison.confusion, evaluation.scores)
    if not evaluation.is_accuracy:
        # These would give the accuracy back under another name.
        summary |= {kind: dict.fromkeys(summary[kind]) for kind in ("micro", "weighted")}
    return summary | {
        "accuracy": evaluation.accuracy,
        "representative": evaluation.is_accuracy,
        "interval": interval and [interval.low, interval.high],
        "interval_method": interval and ("bootstrap" if interval.bootstrap else "wilson"),
        "plain_accuracy": evaluation.honest(comparison.plain_accuracy),
        "weighted_accuracy": evaluation.honest(comparison.weighted_accuracy),
        "sentence_accuracy": evaluation.sentence_accuracy,
        "segmentation": segmentation_json(cut),
        "sample": sample
        and {
            "accuracy": sample.accuracy,
            "interval": [sample.interval.low, sample.interval.high],
            "sentences": sample.sentences,
            "scored": sample.words,
        },
        "coverage": asdict(evaluation.coverage),
        "seen_in_training": seen
        and {key: getattr(seen.scores, key) for key in ("scored", "correct", "accuracy")},
        "differences": {"count": count, "passages": [passage._asdict() for passage in passages]},
        "version": info.version or None,
        "tagset": info.tagset,
        "announced_accuracy": info.announced_accuracy,
    }


def exam_json(evaluations: Sequence[Evaluation]) -> Json:
    """`systems` keeps the order in which they were given."""
    ranks = {id(evaluation): rank for rank, evaluation in ranked(evaluations)}
    return {
        "systems": [
            evaluation_json(evaluation) | {"rank": ranks[id(evaluation)]} for evaluation in evaluations
        ],
        "pairs": [
            {
                "first": found.first.name,
                "second": found.second.name,
                "only_first_right": len(found.only_first),
                "only_second_right": len(found.only_second),
                "permutation_p": found.p,
                "mcnemar_p": found.mcnemar_p,
            }
            for found in duels(evaluations)
        ],
        "rules": evaluations[0].comparison.rules.as_json(),
    }


def agreement_json(agreement: Agreement) -> Json:
    names = [layer.info.name for layer in agreement.layers]
    return {
        "annotators": names[: len(agreement.annotators)],
        "compared": agreement.size,
        "disagreements": len(agreement.disputed()),
        "not_aligned": int(np.count_nonzero(agreement.not_aligned)),
        "observed": agreement.observed,
        "kappa": agreement.kappa,
        "alpha": agreement.alpha,
        "f": mean(pair.scores.macro.f for pair in agreement.pairs),
        "classes": {
            agreement.labels[code]: {
                "kappa": agreement.class_kappa(code),
                "f": mean(pair.scores.of_code(code).f for pair in agreement.pairs),
            }
            for code in agreement.classes
        },
        "pairs": [
            {
                "first": names[pair.first],
                "second": names[pair.second],
                "compared": pair.scores.scored,
                "observed": pair.scores.accuracy,
                "kappa": cohen_kappa(pair.confusion),
            }
            for pair in agreement.pairs
        ],
        "taggers": [
            {
                "name": tagger.info.name,
                "observed": mean(pair.scores.accuracy for pair in pairs),
                "f": mean(pair.scores.macro.f for pair in pairs),
            }
            for tagger, pairs in zip(agreement.taggers, agreement.tagger_pairs, strict=True)
        ],
    }


def segmentation_json(cut: Segmentation) -> Json:
    return _matching(cut.tokens) | {"words": _matching(cut.words), "sentences": _matching(cut.sentences)}


def _matching(matching: Matching) -> Json:
    return {
        key: getattr(matching, key)
        for key in ("precision", "recall", "f", "expected", "predicted", "correct")
    }
