"""The tables and the chart that any confusion gives, be it a tagger's or a classifier's."""

from functools import partial
from typing import Protocol

import numpy as np

from postille.core.corpus.words import Indices
from postille.core.evaluation import explanations
from postille.core.evaluation.confusion import Confusion, title_of
from postille.core.evaluation.metrics import Scores, ratio
from postille.core.i18n import _
from postille.core.reports.model import Bars, Cell, Table, Value, Words, measure, of_errors, share

METRICS = ("precision", "recall", "f", "noise", "silence")
_MOST_BARS = 24
_MOST_CONFUSIONS = 12


class Items(Protocol):
    """Finds the items behind a number. A Comparison is one."""

    def error_words(self) -> Indices: ...

    def words_labelled(self, expected: str | None = None, predicted: str | None = None) -> Indices: ...

    def words_in(self, cells: list[tuple[str, str]]) -> Indices: ...


def metric_names(scores: Scores) -> list[str]:
    return [_("Precision"), _("Recall"), explanations.f_name(scores.beta), _("Noise"), _("Silence")]


def class_row(confusion: Confusion, scores: Scores, code: int, items: Items | None = None) -> list[Cell]:
    """The label, then METRICS, the support and the number predicted."""
    label, found = confusion.labels[code], scores.of_code(code)

    def behind(metric: str) -> Words | None:
        return partial(_words_behind, items, label, metric) if items else None

    ratios = [
        measure(
            metric,
            getattr(found, metric),
            behind(metric),
            partial(explanations.of_class, metric, label, found, scores),
        )
        for metric in METRICS
    ]
    counts = Value(found.support, words=behind("recall")), Value(found.predicted, words=behind("precision"))
    return [label, *ratios, *counts]


def class_headers(scores: Scores) -> list[str]:
    return [_("Class"), *metric_names(scores), _("Support"), _("Predicted")]


def class_table(confusion: Confusion, scores: Scores, items: Items | None = None) -> Table:
    codes = confusion.shown()
    note = _("A dash marks a ratio that is undefined.")
    if len(codes) < len(scores):
        note += " " + _("Only the {most} classes with the most errors are listed.").format(most=len(codes))
    rows = [class_row(confusion, scores, code, items) for code in codes]
    return Table(_("Scores by class"), class_headers(scores), rows, note)


def average_table(scores: Scores, items: Items | None = None) -> Table:
    errors = items.error_words if items else None
    rows: list[list[Cell]] = [
        [name, *(average_value(scores, kind, metric, errors) for metric in METRICS)]
        for kind, name in explanations.average_names().items()
    ]
    of_means = measure("f", scores.f_of_means, errors, partial(explanations.f_of_means, scores))
    rows.insert(1, [_("F of the macro averages"), "", "", of_errors(of_means), "", ""])
    return Table(_("Averages"), ["", *metric_names(scores)], rows, undefined_rule(scores.undefined_as_zero))


def average_value(scores: Scores, kind: str, metric: str, words: Words | None) -> Value:
    explain = partial(explanations.of_average, kind, metric, scores)
    return of_errors(measure(metric, getattr(getattr(scores, kind), metric), words, explain))


def undefined_rule(as_zero: bool) -> str:
    if as_zero:
        return _("In averages, an undefined ratio counts as 0.")
    return _("Averages leave undefined ratios out.")


def confusion_table(confusion: Confusion, items: Items | None = None) -> Table:
    errors = confusion.total - confusion.correct
    rows: list[list[Cell]] = []
    for expected, predicted, count in confusion.errors(_MOST_CONFUSIONS):
        words = partial(items.words_in, [(expected, predicted)]) if items else None
        rows.append(
            [expected, title_of(predicted), Value(count, words=words), share(ratio(count, errors), words)]
        )
    headers = [_("Reference"), _("Prediction"), _("Errors"), _("Share of errors")]
    return Table(_("Commonest confusions"), headers, rows)


def class_bars(confusion: Confusion, scores: Scores, items: Items | None = None) -> Bars:
    rows = [class_row(confusion, scores, code, items) for code in confusion.shown(_MOST_BARS)]
    series = {
        name: [cell for row in rows if isinstance(cell := row[column], Value)]
        for column, name in ((1, _("Precision")), (2, _("Recall")))
    }
    return Bars(_("Precision and recall by class"), [str(row[0]) for row in rows], series)


def _words_behind(items: Items, label: str, metric: str) -> Indices:
    expected = None if metric in ("precision", "noise") else label
    words = items.words_labelled(expected, None if metric in ("recall", "silence") else label)
    if metric in ("noise", "silence"):
        return words[np.isin(words, items.error_words(), kind="table")]
    return words
