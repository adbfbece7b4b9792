"""One system's answers against the reference: the matrix, the scores and the items behind them."""

from collections.abc import Callable, Iterable
from functools import cached_property

import numpy as np

from postille.core.corpus.words import Indices, Mask, Rows
from postille.core.course.classifier.items import Items, System
from postille.core.course.classifier.partial import PartialScores, spread_over_classes
from postille.core.course.classifier.subset import Subset
from postille.core.course.classifier.task import Task
from postille.core.evaluation.confusion import Confusion, label_of
from postille.core.evaluation.intervals import wilson
from postille.core.evaluation.metrics import ClassScores, Scores
from postille.core.i18n import N_, _, number, percent

DEFAULT_THRESHOLD = 0.5
NEEDS_A_CLASS = N_("A threshold needs a class to apply to. Name it with --positive.")
_FEW_LABELS = 256


class Outcome:
    """A task as it stands now, at a threshold or, with none, by the system's own labels."""

    def __init__(self, task: Task, threshold: float | None = None, beta: float = 1) -> None:
        self.task, self.threshold, self.beta = task, threshold, beta
        self.items, self.system, self.labels = task.items, task.system, task.labels
        self.confusion, self._given = task.tally(threshold)

    @property
    def checked(self) -> int:
        return self.confusion.total

    @cached_property
    def representative(self) -> bool:
        """Whether every item is checked, or some that were chosen without regard to the answers."""
        if self._picked_out:
            return False
        if self.task.sweep and self.threshold is not None:
            return self.task.sweep.checked_at_random()
        return spread_over_classes(self.confusion.column_totals[self._codes], self._given)

    @cached_property
    def scores(self) -> Scores:
        if self.representative:
            return Scores(self.confusion, self.beta)
        return PartialScores(self.confusion, self.beta, self.labels if self._picked_out else (), self.labels)

    @property
    def interval(self) -> tuple[float, float] | None:
        return wilson(self.scores.correct, self.checked) if self.representative else None

    @property
    def positive(self) -> str:
        """The label of the class that is sought, if there is one."""
        name = self.task.positive or self.items.positive
        return name and label_of(name)

    @property
    def positive_scores(self) -> ClassScores:
        return self.scores.of_code(self.confusion.find(self.positive))

    def caveat(self) -> str:
        """What cannot be known yet, and why."""
        if self.representative:
            return ""
        if not self.checked:
            return _("No item has a reference yet. Give some their class to see the scores.")
        if self._picked_out:
            return _("Only errors, or items that were picked out, are checked. Scores cannot be known yet.")
        returned, found = max(self.scores.classes.items(), key=lambda entry: entry[1].predicted)
        if self.positive_scores.predicted:
            returned, found = self.positive, self.positive_scores
        if found.precision is None or len(self.labels) > 3:
            return _(
                "The checked items were not chosen at random, so recall and accuracy cannot be known yet."
            )
        message = _(
            "Precision is {precision}: {correct} of the {checked} checked items returned as “{name}” are "
            "right ({returned} returned from {total}). Recall cannot be known yet: check the items that were "
            "not returned."
        )
        return message.format(
            precision=percent(found.precision),
            correct=number(found.correct),
            checked=number(found.predicted),
            name=returned,
            returned=number(self._given[self.labels.index(returned)]),
            total=number(len(self.items)),
        )

    def rows_in(self, holds: Callable[[Confusion, Indices, Indices], Mask]) -> Subset:
        """The checked items of some cells. `holds` tells them by their codes in the matrix."""
        size, expected = len(self.labels), self.task.expected

        def test(references: Indices, answers: Indices) -> Mask:
            return holds(self.confusion, self._codes[references], self._codes[answers]) & (references > 0)

        if size > _FEW_LABELS:
            return Subset(len(expected), lambda span: test(expected[span], self.predicted(span)))
        # Asking about each cell once is far quicker than asking about each item.
        wanted = test(*np.divmod(np.arange(size * size), size))
        cells = np.flatnonzero(wanted).tolist()

        def is_wanted(span: slice) -> Mask:
            keys = expected[span] * size + self.predicted(span)
            # For one cell, a comparison is much quicker than a look-up.
            return np.asarray(keys == cells[0] if len(cells) == 1 else wanted.take(keys))

        return Subset(len(expected), is_wanted)

    def unchecked_rows(self) -> Subset:
        return Subset(len(self.items), lambda span: self.task.expected[span] == 0)

    def predicted(self, rows: Rows) -> Indices:
        return self.task.predicted(rows, self.threshold)

    @cached_property
    def wrong(self) -> Mask:
        expected = self.task.expected
        return np.asarray((expected != self.predicted(slice(None))) & (expected > 0))

    def labels_of(self, row: int) -> tuple[str, str]:
        """The reference, empty if the item is not checked, and the prediction."""
        expected, [predicted] = self.task.expected[row], self.predicted(slice(row, row + 1))
        return self.labels[expected] if expected else "", self.labels[predicted]

    def probability(self, row: int) -> float | None:
        """Of the positive class in a binary task; otherwise of the class that the system chose."""
        if self.task.positive:
            return None if self.task.probabilities is None else float(self.task.probabilities[row])
        [predicted] = self.predicted(slice(row, row + 1))
        return self.system.probability(row, self.items.classes[predicted])

    @property
    def _picked_out(self) -> bool:
        only_errors = not self.confusion.correct and self.checked < len(self.items)
        return only_errors or not self.items.representative

    @cached_property
    def _codes(self) -> Indices:
        """Each label's code in the matrix."""
        return np.array(list(map(self.confusion.find, self.labels)))


def judge(
    items: Items, system: System, positive: str = "", threshold: float | None = None, beta: float = 1
) -> Outcome:
    """Over all classes, unless a class is named or a threshold is called for."""
    if threshold is None and system.labels is None:
        threshold = DEFAULT_THRESHOLD
    if threshold is not None and not (positive := positive or items.positive):
        raise items.error(_(NEEDS_A_CLASS))
    return Outcome(Task(items, system, positive), threshold, beta)


def ranked(outcomes: Iterable[Outcome]) -> list[tuple[int, Outcome]]:
    """Best first, each with its rank; systems that tie share one."""
    ordered = sorted(outcomes, key=lambda outcome: -outcome.scores.correct)
    counts = [outcome.scores.correct for outcome in ordered]
    return [(counts.index(count) + 1, outcome) for count, outcome in zip(counts, ordered, strict=True)]
