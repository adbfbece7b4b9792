"""Classifiers' results, as a report."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from postille.core.course.classifier.curves import Curves
from postille.core.course.classifier.items import Items
from postille.core.course.classifier.outcome import Outcome, judge, ranked
from postille.core.course.classifier.summary import outcomes_json
from postille.core.course.classifier.survey import Survey
from postille.core.course.classifier.typed import TypedMatrix
from postille.core.course.reporting import LazyRows, decimal, reproduction
from postille.core.evaluation.confusion import Confusion
from postille.core.evaluation.explanations import f_name
from postille.core.evaluation.intervals import wilson
from postille.core.evaluation.metrics import Scores
from postille.core.evaluation.significance import mcnemar
from postille.core.evaluation.summary import scores_json
from postille.core.i18n import UNDEFINED, _, number, percent
from postille.core.reports import classes
from postille.core.reports.model import (
    Bars,
    Block,
    Cell,
    Curve,
    Listing,
    Matrix,
    Report,
    Section,
    Style,
    Table,
    Value,
    share,
)


def accuracy_sentence(scores: Scores) -> str:
    if scores.accuracy is None:
        return ""
    return _("Accuracy {accuracy} (95% interval: {span}), {correct} right out of {scored}.").format(
        accuracy=percent(scores.accuracy, 2),
        span=span(scores),
        correct=number(scores.correct),
        scored=number(scores.scored),
    )


def span(scores: Scores) -> str:
    if scores.accuracy is None:
        return UNDEFINED
    return "–".join(percent(bound) for bound in wilson(scores.correct, scores.scored))


def coverage(outcome: Outcome) -> str:
    message = _("{checked} of {total} items checked")
    return message.format(checked=number(outcome.checked), total=number(len(outcome.items)))


def baseline_sentence(scores: Scores) -> str:
    if scores.majority is None:
        return ""
    message = _("Always answering “{name}” scores {accuracy}.")
    return message.format(name=scores.majority[0], accuracy=percent(scores.baseline))


def curves_sentence(curves: Curves, beta: float) -> str:
    message = _(
        "{f} peaks at {best}, at threshold {threshold}. "
        "Area under the ROC curve {area}; average precision {average}."
    )
    return message.format(
        f=f_name(beta),
        best=number(curves.best_f, 3),
        threshold=written_threshold(curves.best_threshold),
        area=number(curves.roc_auc, 3),
        average=number(curves.average_precision, 3),
    )


def written_threshold(threshold: float) -> str:
    """With the digits that it takes to give the same result when typed back, up to nine."""
    return number(threshold, next((n for n in range(2, 9) if round(threshold, n) == threshold), 9))


def ranking_table(outcomes: Sequence[Outcome]) -> Table:
    order = ranked(outcomes)
    rows: list[list[Cell]] = []
    for rank, outcome in order:
        best = order[0][1]
        scores, gaps = outcome.scores, (outcome.wrong & ~best.wrong, best.wrong & ~outcome.wrong)
        tested = outcome is not best and outcome.representative and best.representative
        p = mcnemar(*(int(np.count_nonzero(gap)) for gap in gaps)) if tested else None
        errors = scores.scored - scores.correct
        accuracy = share(scores.accuracy), span(scores)
        rows.append(
            [rank, outcome.system.name, *accuracy, decimal(scores.macro.f), errors, Value(p, Style.P_VALUE)]
        )
    headers = [_("Rank"), _("System"), _("Accuracy"), _("95% interval"), _("Macro F"), _("Errors"), "p"]
    return Table(_("Ranking"), headers, rows, _("p: McNemar's exact test against the first system."))


def threshold_table(survey: Survey) -> Table:
    rows: list[list[Cell]] = [
        [
            decimal(point.threshold),
            *(Value(count) for count in (point.tp, point.fp, point.fn, point.tn)),
            *map(decimal, (point.accuracy, point.precision, point.recall, point.f)),
        ]
        for point in survey.points
    ]
    counts = [_("TP"), _("FP"), _("FN"), _("TN")]
    headers = [_("Threshold"), *counts, _("Accuracy"), _("Precision"), _("Recall"), f_name(survey.beta)]
    note = _("An item is “{name}” when its probability is at least the threshold.").format(
        name=survey.names[0]
    )
    if survey.curves:
        note += " " + curves_sentence(survey.curves, survey.beta)
    return Table(_("Thresholds"), headers, rows, note)


def error_table(outcome: Outcome) -> Table:
    scored = bool(outcome.system.probabilities)

    def row(item: int) -> list[Cell]:
        cells: list[Cell] = [item + 1, outcome.items.text(item), *outcome.labels_of(item)]
        return [*cells, decimal(outcome.probability(item))] if scored else cells

    headers = [_("No."), _("Item"), _("Reference"), _("Prediction"), *[_("Probability")] * scored]
    rows = LazyRows(np.flatnonzero(outcome.wrong), row)
    return Listing(_("Misclassified items"), headers, rows, context=False)


def outcome_sections(outcomes: Sequence[Outcome], *, errors: bool = True) -> list[Section]:
    several = len(outcomes) > 1
    sections = [Section(_("Ranking"), [ranking_table(outcomes)])] if several else []
    for _rank, outcome in ranked(outcomes):
        owner = outcome.system.name if several else ""
        if outcome.checked:
            sections += _score_sections(outcome.confusion, outcome.scores, owner)
        if outcome.task.sweep:
            survey = Survey.of(outcome.task, outcome.beta)
            charts: list[Block] = [_trade_off(survey), *(_curves(survey.curves) if survey.curves else ())]
            sections.append(Section(_("Thresholds"), [threshold_table(survey), *charts], owner))
        if errors:
            sections.append(Section(_("Misclassified items"), [error_table(outcome)], owner))
    return sections


def verdict(outcomes: Sequence[Outcome]) -> str:
    best = ranked(outcomes)[0][1]
    first = _("First: {name}.").format(name=best.system.name) * (len(outcomes) > 1)
    sentences = first, accuracy_sentence(best.scores), baseline_sentence(best.scores), best.caveat()
    return " ".join(filter(None, sentences))


def classifier_report(outcomes: Sequence[Outcome], given: Sequence[object], *, errors: bool = True) -> Report:
    """`given` are the arguments of `evaluate` that read the same items."""
    first = outcomes[0]
    items = first.items
    facts = [(_("Coverage"), coverage(first)), *[(_("Caution"), "\n".join(items.notes))] * bool(items.notes)]
    options: list[object] = ["--beta", first.beta] * (first.beta != 1)
    if first.task.positive:
        facts.append((_("Positive class"), first.positive))
        options += ["--positive", first.task.positive]
    for threshold in {outcome.threshold for outcome in outcomes if outcome.threshold is not None}:
        facts.append((_("Threshold"), written_threshold(threshold)))
        options += ["--threshold", threshold]
    facts += reproduction("evaluate", [*given, *options])
    title = _("Classification of “{name}”").format(name=items.name)
    sections = outcome_sections(outcomes, errors=errors)
    return Report(title, verdict(outcomes), facts, sections, partial(outcomes_json, outcomes))


def report_on_systems(
    items: Items, positive: str, threshold: float, beta: float, given: Sequence[object]
) -> Report:
    """The threshold applies to the systems that have probabilities for the positive class."""
    outcomes = [
        judge(
            items,
            system,
            positive,
            threshold if system.has_probabilities_for(items, positive) else None,
            beta,
        )
        for system in items.systems
    ]
    return classifier_report(outcomes, given)


def matrix_report(matrix: TypedMatrix) -> Report:
    scores = matrix.scores
    lead = " ".join(filter(None, (accuracy_sentence(scores), baseline_sentence(scores), matrix.caveat)))
    summary = scores_json("matrix", matrix.confusion, scores)
    if matrix.caveat:
        summary |= {"representative": False, "interval": None, "notes": [matrix.caveat]}
    sections = _score_sections(matrix.confusion, scores)
    cells = [["?" if count is None else str(count) for count in row] for row in matrix.counts]
    if matrix.caveat:
        # A drawn matrix would show the unknown counts as zeros.
        typed = [[label, *row] for label, row in zip(matrix.labels, cells, strict=True)]
        note = _("Rows are the reference and columns the prediction.")
        sections[0].blocks[:] = [Table(sections[0].title, ["", *matrix.labels], typed, note)]
    rows = map(",".join, cells)
    how = reproduction("matrix", [*rows, "--labels", ",".join(matrix.labels), "--beta", scores.beta])
    return Report(_("Matrix typed as counts"), lead, how, sections, lambda: {"systems": [summary]})


def _score_sections(confusion: Confusion, scores: Scores, owner: str = "") -> list[Section]:
    tables: list[Block] = [classes.class_table(confusion, scores)]
    tables += [classes.average_table(scores)] * (scores.accuracy is not None)
    return [
        Section(_("Confusion matrix"), [Matrix(_("Confusion matrix"), confusion)], owner),
        Section(_("Scores by class"), tables, owner),
    ]


def _trade_off(survey: Survey) -> Bars:
    series = {
        _("Precision"): [share(point.precision) for point in survey.points],
        _("Recall"): [share(point.recall) for point in survey.points],
    }
    labels = [number(point.threshold, 1) for point in survey.points]
    return Bars(_("Precision and recall by threshold"), labels, series)


def _curves(curves: Curves) -> tuple[Curve, Curve]:
    recall, chance = curves.recall.tolist(), curves.prevalence
    return (
        Curve(
            _("Precision-recall curve"),
            (_("Recall"), _("Precision")),
            (recall, curves.precision.tolist()),
            _("Average precision {value}").format(value=number(curves.average_precision, 3)),
            (chance, chance),
        ),
        Curve(
            _("ROC curve"),
            (_("False positive rate"), _("Recall")),
            ([0, *curves.false_positive_rate.tolist()], [0, *recall]),
            _("Area {value}").format(value=number(curves.roc_auc, 3)),
            (0, 1),
        ),
    )
