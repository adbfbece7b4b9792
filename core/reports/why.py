"""Why this score: the announced accuracy, and where the errors lie."""

from collections.abc import Callable, Sequence
from functools import partial

from postille.core.corpus.words import Indices
from postille.core.evaluation import analysis, explanations
from postille.core.evaluation.analysis import Group
from postille.core.evaluation.comparison import Comparison
from postille.core.evaluation.confusion import NOT_ALIGNED, title_of
from postille.core.evaluation.evaluation import Evaluation
from postille.core.evaluation.metrics import ratio
from postille.core.i18n import _
from postille.core.progress import Progress, no_progress
from postille.core.reports.classes import confusion_table
from postille.core.reports.model import Calibration, Cell, Table, Value, share
from postille.core.reports.overview import accuracy_value

_MOST_FORMS = 12


def why_tables(evaluation: Evaluation, progress: Progress = no_progress) -> list[Table]:
    """Accuracies by kind of word are given only when the reviewed words are representative."""
    comparison = evaluation.comparison
    tables = [confusion_table(comparison.confusion, comparison), form_table(comparison)]
    if evaluation.is_accuracy:
        tables.insert(0, announced_table(evaluation))
        groupings: dict[str, Callable[[Comparison], Sequence[Group]]] = {
            _("By capitalisation"): analysis.by_capitals,
            _("By place in the sentence or verse line"): analysis.by_place,
            _("By frequency of the form in these texts"): analysis.by_frequency,
            **({_("By text"): analysis.by_text} if len(comparison.corpus.texts) > 1 else {}),
            _("By the tagger's confidence"): analysis.by_confidence,
        }
        for rank, (title, grouping) in enumerate(groupings.items(), 1):
            progress(rank / (len(groupings) + 1))
            tables.append(group_table(title, grouping(comparison)))
    return [table for table in tables if table.rows]


def announced_table(evaluation: Evaluation) -> Table:
    comparison, scores = evaluation.comparison, evaluation.scores
    announced = comparison.system.info.announced_accuracy if comparison.rules.column == "tag" else None
    rows: list[list[Cell]] = [[_("Measured here"), accuracy_value(evaluation)]]
    note = ""
    if scores.not_aligned:
        aligned = scores.scored - scores.not_aligned
        name = _("Measured on the words that it cut right")
        explain = partial(explanations.of_group, name, scores.correct, aligned)
        miscut = partial(comparison.words_labelled, None, NOT_ALIGNED)
        rows.append([name, share(ratio(scores.correct, aligned), miscut, explain)])
    if announced is not None:
        rows.insert(0, [_("Announced by its makers"), share(announced)])
        note = _(
            "An announced score comes from text like the tagger's training data, cut and tagged by the "
            "same conventions. Another genre, period or convention lowers it."
        )
    return Table(_("Announced and measured"), ["", _("Accuracy")], rows if len(rows) > 1 else [], note)


def form_table(comparison: Comparison, among: Indices | None = None) -> Table:
    rows = [
        [form.name, *_counts(form), f"{form.commonest[0]} → {title_of(form.commonest[1])}"]
        for form in analysis.worst_forms(comparison, _MOST_FORMS, among)
    ]
    return Table(
        _("Forms most often wrong"), [_("Form"), _("Words"), _("Errors"), _("Commonest confusion")], rows
    )


def group_table(title: str, groups: Sequence[Group]) -> Table:
    rows = [[group.name, *_counts(group), _accuracy(group)] for group in groups]
    return Table(title, ["", _("Words"), _("Errors"), _("Accuracy")], rows)


def calibration(evaluation: Evaluation) -> Calibration | None:
    bands = analysis.by_confidence(evaluation.comparison) if evaluation.is_accuracy else []
    if not bands:
        return None
    confidences, sizes = [band.confidence for band in bands], [len(band.words) for band in bands]
    return Calibration(
        _("Accuracy against the tagger's confidence"), confidences, list(map(_accuracy, bands)), sizes
    )


def _counts(group: Group) -> list[Cell]:
    return [
        Value(len(group.words), words=lambda: group.words),
        Value(len(group.errors), words=lambda: group.errors),
    ]


def _accuracy(group: Group) -> Value:
    explain = partial(
        explanations.of_group, group.name, len(group.words) - len(group.errors), len(group.words)
    )
    return share(group.accuracy, lambda: group.words, explain)
