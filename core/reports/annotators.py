"""The tables of agreement between annotators."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from postille.core.corpus.layer import Kind
from postille.core.evaluation import explanations
from postille.core.evaluation.agreement import (
    Agreement,
    Pair,
    chance_agreement,
    class_kappa,
    cohen_kappa,
    disagreements,
    mean,
)
from postille.core.evaluation.confusion import MOST_SHOWN
from postille.core.evaluation.explanations import Explanation
from postille.core.evaluation.representative import is_representative, run_edges
from postille.core.i18n import _, number, percent
from postille.core.reports.model import Cell, Paragraph, Style, Table, Value, Words, measure, share


def agreement_verdict(agreement: Agreement) -> str:
    if agreement.observed is None:
        return _("No agreement yet: no word has been reviewed by two of these annotators.")
    return _("Observed agreement {observed}, kappa {kappa}. Words compared: {count}.").format(
        observed=percent(agreement.observed, 2),
        kappa=number(agreement.kappa, 3),
        count=number(agreement.size),
    )


def agreement_tables(agreement: Agreement) -> list[Table]:
    tables = [_overall(agreement), _by_pair(agreement), _by_class(agreement)]
    # Behind every ratio of agreement lie the words that lower it.
    return [
        replace(table, rows=[list(map(_of_disagreements, row)) for row in table.rows]) for table in tables
    ]


def agreement_cautions(agreement: Agreement) -> list[Paragraph]:
    seen = [layer.info.saw for layer in agreement.annotators if layer.info.saw]
    message = _("Several annotators corrected the tags of “{name}”, which raises their agreement.")
    found = [message.format(name=name) for name in dict.fromkeys(seen) if seen.count(name) > 1]
    message = _("“{name}” reviewed scattered words, so these figures do not stand for the whole text.")
    found += [
        message.format(name=layer.info.name)
        for layer in agreement.annotators
        if layer.info.kind is Kind.ANNOTATION
        and not is_representative(
            agreement.corpus, layer.words, run_edges(layer.words), range(len(layer.words))
        )
    ]
    message = _("“{name}” is a tagger's output, which nobody reviewed.")
    found += [
        message.format(name=layer.info.name)
        for layer in agreement.annotators
        if layer.info.kind is Kind.PREDICTION
    ]
    return [Paragraph(text, warning=True) for text in found]


def _overall(agreement: Agreement) -> Table:
    disputed, pairs = agreement.disputed, agreement.pairs

    def explain_alpha() -> Explanation:
        return explanations.alpha(*disagreements(agreement.people), agreement.alpha)

    rows: list[list[Cell]] = [
        [_("Observed agreement"), _observed(pairs, disputed)],
        [_("Cohen's kappa"), _kappa(pairs, disputed)],
        [_("Krippendorff's alpha"), Value(agreement.alpha, Style.DECIMAL, disputed, explain_alpha)],
    ]
    for name, words in (
        (_("Words compared"), np.flatnonzero(agreement.compared)),
        (_("Disagreements"), disputed()),
        (_("Words cut differently"), np.flatnonzero(agreement.not_aligned)),
    ):
        rows.append([name, Value(len(words), words=words.copy)])
    note = _("Observed agreement and kappa are means over the pairs of annotators.") * (len(pairs) > 1)
    return Table(_("Agreement"), ["", _("Value")], rows, note)


def _by_pair(agreement: Agreement) -> Table:
    names = [layer.info.name for layer in agreement.layers]
    groups = [(f"{names[pair.first]} · {names[pair.second]}", [pair]) for pair in agreement.pairs]
    groups += [
        (_("{tagger} · the annotators").format(tagger=names[pairs[0].second]), pairs)
        for pairs in agreement.tagger_pairs
    ]
    rows: list[list[Cell]] = []
    for name, pairs in groups:
        words = partial(agreement.disputed, _ranks(pairs))
        macro = _f([pair.scores.macro.f for pair in pairs], words)
        rows.append([name, _observed(pairs, words), _kappa(pairs, words), macro])
    note = _(
        "A tagger that agrees with the annotators as well as they agree together has reached their level."
    )
    headers = ["", _("Observed agreement"), _("Kappa"), _("Macro {f}").format(f="F")]
    # Annotators who corrected a tagger agree with it for that reason alone.
    blind = not any(layer.info.saw for layer in agreement.annotators)
    return Table(_("Pair by pair"), headers, rows, note * (blind and bool(agreement.taggers)))


def _by_class(agreement: Agreement) -> Table:
    rows: list[list[Cell]] = []
    meaning = _("Cohen's kappa for this class against all the others together.")
    for code in agreement.classes[:MOST_SHOWN]:
        label, words = agreement.labels[code], partial(agreement.disputed, None, code)
        kappas = [class_kappa(pair.confusion, code) for pair in agreement.pairs]
        explain = partial(explanations.mean_of_pairs, f"{_('Kappa')} · {label}", meaning, kappas)
        rows.append([label, Value(mean(kappas), Style.DECIMAL, words, explain)])
        for pairs in (agreement.pairs, *agreement.tagger_pairs):
            scores = [pair.scores.of_code(code).f for pair in pairs]
            rows[-1].append(_f(scores, partial(agreement.disputed, _ranks(pairs), code)))
    headers = [
        _("Class"),
        _("Kappa"),
        _("Human F"),
        *(f"F {tagger.info.name}" for tagger in agreement.taggers),
    ]
    return Table(_("Agreement by class"), headers, rows)


def _of_disagreements(cell: Cell) -> Cell:
    if isinstance(cell, Value) and cell.style is not Style.COUNT:
        return replace(cell, about=_("Disagreements"))
    return cell


def _ranks(pairs: Sequence[Pair]) -> list[int]:
    return sorted({rank for pair in pairs for rank in (pair.first, pair.second)})


def _observed(pairs: Sequence[Pair], words: Words) -> Value:
    values = [pair.scores.accuracy for pair in pairs]
    title, meaning = _("Observed agreement"), _("The share of the words that were given the same tag.")
    if len(pairs) > 1:
        return share(mean(values), words, partial(explanations.mean_of_pairs, title, meaning, values))
    formula = explanations.fraction(pairs[0].scores.correct, pairs[0].scores.scored)
    return share(values[0], words, partial(Explanation, title, meaning, formula))


def _kappa(pairs: Sequence[Pair], words: Words) -> Value:
    values = [cohen_kappa(pair.confusion) for pair in pairs]
    found = explanations.kappa(pairs[0].scores.accuracy, chance_agreement(pairs[0].confusion), values[0])
    if len(pairs) > 1:
        found = explanations.mean_of_pairs(found.title, found.meaning, values)
    return Value(mean(values), Style.DECIMAL, words, lambda: found)


def _f(values: Sequence[float | None], words: Words) -> Value:
    meaning = _("The F of one layer with the other as its reference, which is the same either way round.")
    return measure("f", mean(values), words, partial(explanations.mean_of_pairs, "F", meaning, values))
