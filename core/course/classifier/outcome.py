"""One system's answers against the reference: the matrix, the scores and the items behind them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from postille.core.corpus.words import Indices, Mask
from postille.core.course.classifier.curves import Curves, Values, trace_curves
from postille.core.course.classifier.items import Items, System
from postille.core.course.classifier.partial import PartialScores, checked_at_random, spread_over_classes
from postille.core.errors import InputError
from postille.core.evaluation.confusion import NOT_ALIGNED_CODE, Cell, Confusion, label_of
from postille.core.evaluation.intervals import wilson
from postille.core.evaluation.metrics import ClassScores, Scores
from postille.core.i18n import _, number, percent

DEFAULT_THRESHOLD = 0.5
_POSITIVE, _NEGATIVE = 1, 2


class _ItemConfusion(Confusion):
    """The column that holds unaligned words in a tagged text holds the items with no answer here."""

    def __init__(self, no_answer: str) -> None:
        super().__init__()
        self.labels[NOT_ALIGNED_CODE] = no_answer
        self._codes[no_answer] = NOT_ALIGNED_CODE


@dataclass(frozen=True)
class Outcome:
    """`expected` and `predicted` index `labels`. Code 0 is an unchecked item, or no answer."""

    items: Items
    system: System
    labels: list[str]
    expected: Indices
    predicted: Indices
    beta: float = 1
    task: "BinaryTask | None" = None
    threshold: float | None = None

    @cached_property
    def confusion(self) -> Confusion:
        confusion = _ItemConfusion(self.labels[0])
        codes = confusion.encode(self.labels)
        rows, columns, counts = self._cells
        confusion._add_cells(codes[rows[rows > 0]], codes[columns[rows > 0]], counts[rows > 0])
        return confusion

    @property
    def checked(self) -> int:
        return self.confusion.total

    @cached_property
    def given(self) -> Indices:
        """How many items got each label, checked or not."""
        return np.bincount(self._cells[1], self._cells[2], len(self.labels)).astype(np.int64)

    @cached_property
    def representative(self) -> bool:
        """Whether every item is checked, or some that were chosen without regard to the answers."""
        if not self.items.representative or self._only_errors:
            return False
        if self.task and self.threshold is not None:
            return self.task.checked_at_random
        return spread_over_classes(
            self.confusion.column_totals[self.confusion.encode(self.labels)], self.given
        )

    @cached_property
    def scores(self) -> Scores:
        if self.representative:
            return Scores(self.confusion, self.beta)
        picked = self._only_errors or not self.items.representative
        return PartialScores(self.confusion, self.beta, self.labels if picked else (), self.labels)

    @property
    def interval(self) -> tuple[float, float] | None:
        return wilson(self.scores.correct, self.checked) if self.representative else None

    @property
    def positive(self) -> str:
        """The label of the class that is sought, if there is one."""
        name = self.task.positive if self.task else self.items.positive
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
        if self._only_errors or not self.items.representative:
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
        counts = found.correct, found.predicted, self.given[self.labels.index(returned)], len(self.items)
        fields = dict(zip(("correct", "checked", "returned", "total"), map(number, counts), strict=True))
        return message.format(precision=percent(found.precision), name=returned, **fields)

    def rows_in(self, cells: Iterable[Cell]) -> Indices:
        codes = {label: code for code, label in enumerate(self.labels)}
        size = len(self.labels)
        wanted = [codes[row] * size + codes[column] for row, column in cells if {row, column} <= codes.keys()]
        return np.flatnonzero(np.isin(self._keys, np.array(wanted, self._keys.dtype)))

    @property
    def wrong(self) -> Mask:
        return np.asarray((self.expected != self.predicted) & (self.expected > 0))

    def unchecked_rows(self) -> Indices:
        return np.flatnonzero(self.expected == 0)

    def labels_of(self, row: int) -> tuple[str, str]:
        """The reference, empty if the item is not checked, and the prediction."""
        return self.labels[self.expected[row]] * bool(self.expected[row]), self.labels[self.predicted[row]]

    def probability(self, row: int) -> float | None:
        """Of the positive class under a threshold; otherwise of the class that the system chose."""
        if self.task:
            return None if self.task.probabilities is None else float(self.task.probabilities[row])
        name = self.items.classes[self.predicted[row]]
        if name not in self._columns:
            self._columns[name] = self.system.probabilities.get(name)
        return None if (column := self._columns[name]) is None else float(column[row])

    @cached_property
    def _columns(self) -> dict[str, Values | None]:
        """A tagger's probabilities are laid out on demand, which is too slow to do for each row."""
        return {}

    @property
    def _only_errors(self) -> bool:
        return not self.confusion.correct and self.checked < len(self.items)

    @cached_property
    def _keys(self) -> Indices:
        size = len(self.labels)
        kind = np.min_scalar_type(size * size)
        return np.asarray(self.expected.astype(kind) * size + self.predicted.astype(kind))

    @cached_property
    def _cells(self) -> tuple[Indices, Indices, Indices]:
        size = len(self.labels)
        if self.task:
            # Nine passes over bytes take a quarter of the time of one bincount, which the slider feels.
            counts = np.array([np.count_nonzero(self._keys == key) for key in range(size * size)])
            keys, counts = np.flatnonzero(counts), counts[counts > 0]
        else:
            keys, counts = np.unique(self._keys, return_counts=True)
        return keys.astype(np.int64) // size, keys.astype(np.int64) % size, counts


class BinaryTask:
    """One class against the rest. It holds what does not depend on the threshold, as of now."""

    def __init__(self, items: Items, system: System, positive: str) -> None:
        self.items, self.system, self.positive = items, system, positive
        others = [name for name in items.classes.strings[1:] if name != positive]
        self.negative = others[0] if len(others) == 1 else _("not {name}").format(name=positive)
        self.probabilities = system.probabilities.get(positive)
        if self.probabilities is None and self.negative in system.probabilities:
            # Rounded, or 1 − 0.9 would fall short of a threshold of 0.1.
            self.probabilities = np.round(1 - system.probabilities[self.negative], 15)
        self._expected = self._sides(items.expected)

    def outcome(self, threshold: float | None, beta: float = 1) -> Outcome:
        """With no threshold, by the system's own labels."""
        if threshold is None and self.system.labels is not None:
            predicted = self._sides(self.system.labels)
        else:
            threshold = DEFAULT_THRESHOLD if threshold is None else threshold
            predicted = (self._usable(threshold) < threshold).view(np.uint8) + np.uint8(_POSITIVE)
        labels = [_no_answer(), label_of(self.positive), label_of(self.negative)]
        return Outcome(self.items, self.system, labels, self._expected, predicted, beta, self, threshold)

    @cached_property
    def checked_at_random(self) -> bool:
        return self.probabilities is not None and checked_at_random(self.probabilities, self._expected > 0)

    @cached_property
    def by_class(self) -> tuple[Values, Values]:
        """The probabilities of the positive items, and of the negative ones."""
        probabilities = self._usable(DEFAULT_THRESHOLD)
        return probabilities[self._expected == _POSITIVE], probabilities[self._expected == _NEGATIVE]

    def curves(self, beta: float = 1) -> Curves | None:
        """None while recall cannot be known."""
        known = self.checked_at_random and self.items.representative
        return trace_curves(*self.by_class, beta) if known else None

    def _usable(self, threshold: float) -> Values:
        if not 0 <= threshold <= 1:
            raise InputError(
                _("The threshold must lie between 0 and 1, not {value}.").format(value=threshold)
            )
        if self.probabilities is None:
            message = _("“{system}” gives no probability for “{name}”, so no threshold can apply.")
            raise InputError.at(
                self.items.source or self.items.name,
                message.format(system=self.system.name, name=self.positive),
            )
        return self.probabilities

    def _sides(self, codes: Indices) -> Indices:
        positive = codes == self.items.classes.find(self.positive)
        return np.asarray((codes > 0).view(np.uint8) * np.uint8(_NEGATIVE) - positive.view(np.uint8))


def judge(
    items: Items, system: System, positive: str = "", threshold: float | None = None, beta: float = 1
) -> Outcome:
    """Over all classes, unless a class is named or a threshold is called for."""
    if positive or threshold is not None or system.labels is None:
        if not (positive or items.positive):
            raise InputError.at(
                items.source or items.name,
                _("A threshold needs a class to apply to. Name it with --positive."),
            )
        return BinaryTask(items, system, positive or items.positive).outcome(threshold, beta)
    labels = [_no_answer(), *map(label_of, items.classes.strings[1:])]
    return Outcome(items, system, labels, items.expected.copy(), system.labels, beta)


def ranked(outcomes: Iterable[Outcome]) -> list[tuple[int, Outcome]]:
    """Best first, each with its rank; systems that tie share one."""
    ordered = sorted(outcomes, key=lambda outcome: -outcome.scores.correct)
    counts = [outcome.scores.correct for outcome in ordered]
    return [(counts.index(count) + 1, outcome) for count, outcome in zip(counts, ordered, strict=True)]


def _no_answer() -> str:
    return _("(no answer)")
