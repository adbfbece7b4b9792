"""Several systems against one reference, all on the same words and in the same tagset."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from postille.core.corpus.layer import Layer
from postille.core.corpus.text import Corpus
from postille.core.corpus.words import Indices
from postille.core.evaluation.anchoring import LEAST_SHARED
from postille.core.evaluation.common_tagset import CommonTagset
from postille.core.evaluation.comparison import Comparison
from postille.core.evaluation.evaluation import Evaluation
from postille.core.evaluation.labelling import scored_column
from postille.core.evaluation.rules import COLUMNS, Rules
from postille.core.evaluation.significance import LEVEL, mcnemar, permutation_test
from postille.core.evaluation.standing import Standing
from postille.core.i18n import _
from postille.core.progress import Progress, no_progress, stage


@dataclass(frozen=True)
class Duel:
    first: Evaluation
    second: Evaluation
    only_first: Indices  # the words that the first gets right and the second wrong
    only_second: Indices
    p: float | None  # by sentences; None when the reviewed words are not representative
    mcnemar_p: float | None

    @property
    def disputed(self) -> Indices:
        return np.union1d(self.only_first, self.only_second)

    @property
    def significant(self) -> bool:
        return self.p is not None and self.p < LEVEL


def sit_exam(
    corpus: Corpus, reference: Layer, systems: Sequence[Layer], rules: Rules, progress: Progress = no_progress
) -> list[Evaluation]:
    """Evaluate each system, in the given order, on the words that can be scored for all of them.

    A file that lacks much of the text does not shorten the exam for the others: it is wrong there.
    """
    common = CommonTagset([reference, *systems], systems)

    def compare(rank: int, within: np.ndarray | None = None) -> Comparison:
        step = stage(progress, rank, len(systems))
        return Comparison(
            corpus, reference, systems[rank], rules, common=common, within=within, progress=step
        )

    comparisons = [compare(rank) for rank in range(len(systems))]
    covered = [c.coverage.reviewed - c.coverage.skipped for c in comparisons]
    shared = np.ones(len(reference.words), bool)
    for c, count in zip(comparisons, covered, strict=True):
        unfinished = bool(c.system.info.source) and count < LEAST_SHARED * max(covered)
        shared &= c.scored | (unfinished & (c.standings == Standing.SKIPPED.value))
    return [
        Evaluation(c if np.array_equal(c.scored, shared) else compare(rank, shared))
        for rank, c in enumerate(comparisons)
    ]


def why_unscorable(comparison: Comparison) -> str:
    """The reason why a score would mean nothing at all, or ""."""
    column, common = comparison.rules.column, comparison.common
    for layer in (comparison.reference, comparison.system):
        if len(layer.words) and not layer.words[scored_column(layer, column)].any():
            message = _("“{name}” has nothing in the column that is scored ({column}). Choose another.")
            return message.format(name=layer.info.name, column=_(COLUMNS[column]))
    if column == "tag" and len(common.tagsets) > 1 and common.unmapped:
        confusion = comparison.confusion
        expected = confusion.row_totals[confusion.column_totals > 0].sum()
        if 2 * expected < confusion.total:
            return _(
                "“{name}” and the reference have different tagsets, and one has no mapping to UPOS. "
                "Say which tagset it is, or give it a mapping."
            ).format(name=comparison.system.info.name)
    return ""


def ranked(evaluations: Sequence[Evaluation]) -> list[tuple[int, Evaluation]]:
    """Best first, each with its rank; systems that tie share one."""
    ordered = sorted(evaluations, key=lambda evaluation: -evaluation.scores.correct)
    counts = [evaluation.scores.correct for evaluation in ordered]
    return [(counts.index(evaluation.scores.correct) + 1, evaluation) for evaluation in ordered]


def duel(first: Evaluation, second: Evaluation) -> Duel:
    first_wrong, second_wrong = first.comparison.wrong, second.comparison.wrong
    only_first, only_second = (
        np.flatnonzero(second_wrong & ~first_wrong),
        np.flatnonzero(first_wrong & ~second_wrong),
    )
    p = permutation_test(first.sentence_errors - second.sentence_errors)
    by_words = mcnemar(len(only_first), len(only_second))
    return Duel(first, second, only_first, only_second, first.honest(p), first.honest(by_words))


def duels(evaluations: Sequence[Evaluation]) -> list[Duel]:
    """Every pair, the better one first. In a long table, each system against the best and its neighbour."""
    order = [evaluation for _rank, evaluation in ranked(evaluations)]
    return [
        duel(first, second)
        for above, first in enumerate(order)
        for below, second in enumerate(order)
        if above < below and (len(order) <= 6 or above in (0, below - 1))
    ]
