"""A confusion matrix typed in as counts. A count that is not known leaves undefined what depends on it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from postille.core.course.classifier.partial import PartialScores
from postille.core.errors import InputError
from postille.core.evaluation.confusion import Confusion, label_of
from postille.core.evaluation.metrics import Scores
from postille.core.i18n import _

_LARGEST_BETA = 1000
_COUNT = re.compile(r"[0-9]{1,12}|[0-9]{1,3}(\s[0-9]{3}){1,3}")


@dataclass(frozen=True)
class TypedMatrix:
    labels: list[str]
    counts: list[list[int | None]]
    confusion: Confusion
    scores: Scores
    caveat: str


def typed_matrix(names: Sequence[str], cells: Sequence[Sequence[str]], beta: float = 1) -> TypedMatrix:
    """Rows are the reference. An empty cell or `?` is a count that is not known."""
    if len(cells) < 2:
        raise InputError(_("A matrix needs at least two classes, with one row of counts each."))
    if not 0 < beta <= _LARGEST_BETA:
        raise InputError(_("Beta must be above 0 and at most 1000."))
    if len(names) != len(cells) or any(len(row) != len(cells) for row in cells):
        message = _("A matrix of {count} rows needs {count} counts in each row, and {count} class names.")
        raise InputError(message.format(count=len(cells)))
    labels = [label_of(name.strip()) for name in names]
    if len(set(labels)) < len(labels):
        raise InputError(_("Two classes have the same name. Give each its own."))
    counts = [list(map(_count, row)) for row in cells]
    confusion = Confusion.from_counts(labels, [[count or 0 for count in row] for row in counts])
    no_recall = [label for label, row in zip(labels, counts, strict=True) if None in row]
    if not no_recall:
        return TypedMatrix(labels, counts, confusion, Scores(confusion, beta), "")
    no_precision = [label for rank, label in enumerate(labels) if any(row[rank] is None for row in counts)]
    caveat = _("Some counts are unknown. Accuracy cannot be known yet, nor the recall of: {classes}.")
    scores = PartialScores(confusion, beta, no_precision, no_recall)
    return TypedMatrix(labels, counts, confusion, scores, caveat.format(classes=", ".join(no_recall)))


def _count(cell: str) -> int | None:
    if cell.strip() in ("", "?"):
        return None
    if not _COUNT.fullmatch(cell.strip()):
        message = _("“{value}” is not a count. Type a whole number, or ? if it is not known.")
        raise InputError(message.format(value=cell))
    return int("".join(cell.split()))
