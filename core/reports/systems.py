"""The ranked table of several systems, and the tests between them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from postille.core.evaluation import explanations
from postille.core.evaluation.evaluation import Evaluation
from postille.core.evaluation.ranking import Duel, duels, ranked
from postille.core.i18n import _, number
from postille.core.reports.classes import average_value
from postille.core.reports.model import Cell, Style, Table, Value, share
from postille.core.reports.overview import accuracy_value, interval_value


def ranking_table(evaluations: Sequence[Evaluation]) -> Table:
    rules = evaluations[0].comparison.rules
    rows: list[list[Cell]] = []
    for rank, evaluation in ranked(evaluations):
        scores, comparison = evaluation.scores, evaluation.comparison
        errors = comparison.error_words
        macro = average_value(scores, "macro", "f", errors)
        values = [
            accuracy_value(evaluation),
            interval_value(evaluation),
            *[share(evaluation.honest(comparison.plain_accuracy), errors)] * bool(rules.merges),
            *[share(evaluation.honest(comparison.weighted_accuracy), errors)] * bool(rules.costs),
            macro if evaluation.is_accuracy else share(None),
            Value(scores.scored - scores.correct, words=errors),
        ]
        rows.append(
            [f"{rank}. {evaluation.name}", *(replace(value, system=comparison.system.id) for value in values)]
        )
    headers = [
        _("System"),
        _("Accuracy"),
        _("95% interval"),
        *[_("Plain accuracy")] * bool(rules.merges),
        *[_("Weighted accuracy")] * bool(rules.costs),
        _("Macro {f}").format(f=explanations.f_name(rules.beta)),
        _("Errors"),
    ]
    note = _("Every system is scored on the same words ({count}) and in the same tagset.")
    return Table(_("Ranking"), headers, rows, note.format(count=number(evaluations[0].scores.scored)))


def duel_table(evaluations: Sequence[Evaluation]) -> Table:
    headers = ["A", "B", _("Only A right"), _("Only B right"), "p", "p (McNemar)", _("Significant")]
    note = _(
        "p comes from an exact permutation test that swaps whole sentences, and is significant below 0.05. "
        "It is not corrected for the number of pairs."
    )
    return Table(_("Are the gaps real?"), headers, list(map(_duel_row, duels(evaluations))), note)


def _duel_row(duel: Duel) -> list[Cell]:
    def test(p: float | None, by_sentence: bool) -> Value:
        counts, shown = (len(duel.only_first), len(duel.only_second)), str(Value(p, Style.P_VALUE))
        explain = partial(explanations.paired_test, *counts, shown, by_sentence=by_sentence)
        return Value(p, Style.P_VALUE, lambda: duel.disputed, explain)

    return [
        duel.first.name,
        duel.second.name,
        Value(len(duel.only_first), words=lambda: duel.only_first, system=duel.second.comparison.system.id),
        Value(len(duel.only_second), words=lambda: duel.only_second, system=duel.first.comparison.system.id),
        test(duel.p, by_sentence=True),
        test(duel.mcnemar_p, by_sentence=False),
        number(None) if duel.p is None else _("yes") if duel.significant else _("no"),
    ]
