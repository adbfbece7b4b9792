"""The cells of a table of items: labels and probabilities, as people write them."""

import re
from collections.abc import Callable
from typing import NoReturn

import numpy as np

from postille.core.corpus.vocabulary import Vocabulary
from postille.core.corpus.words import Indices
from postille.core.course.classifier.curves import Values
from postille.core.formats.tables.spreadsheets import unguarded
from postille.core.formats.tables.table import Table, folded
from postille.core.i18n import _

# Raises an error about a row of the table.
Refuse = Callable[[str, int], NoReturn]

_NO_VALUE = frozenset(["", "?", "-", "–", "—", "NA", "N/A", "#N/A", "n/a", "NaN", "nan"])
_WHOLE_NUMBER = re.compile(r"([-+]?\d+)[.,]0+")
# Each pair is a positive class and its opposite.
_OPPOSITES = [
    pair.split("/")
    for pair in [
        "1/0",
        "true/false",
        "vrai/faux",
        "yes/no",
        "oui/non",
        "y/n",
        "o/n",
        "positive/negative",
        "positif/negatif",
        "pos/neg",
        "relevant/irrelevant",
        "spam/ham",
    ]
]
_NEGATIVE = re.compile(r"(not?|non|pas|others?|autres?|none|aucune?|rest|reste)\b.*")


def encode_labels(table: Table, rank: int, classes: Vocabulary) -> Indices:
    """Labels that differ only by letter case are one class, and so are 1 and 1.0."""
    spellings = {name.casefold(): name for name in classes.strings}
    codes, cells = table.cells[str(rank)], table.cells.vocabulary(str(rank)).strings
    counts = np.bincount(codes, minlength=len(cells))
    names = [""] * len(cells)
    for code in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist():
        cell = unguarded(cells[code])
        name = "" if cell in _NO_VALUE else whole[1] if (whole := _WHOLE_NUMBER.fullmatch(cell)) else cell
        names[code] = spellings.setdefault(name.casefold(), name)
    return classes.encode(names).take(codes)


def usual_positive(names: list[str]) -> str:
    """Of one or two classes, the one that is positive by convention; empty if there is none."""
    negatives = [name for name in names if name == "-1" or _is_negative(folded(name))]
    others = [name for name in names if name not in negatives]
    if len(names) > 2 or len(others) != 1:
        return ""
    return others[0] if negatives or folded(others[0]) in dict(_OPPOSITES) else ""


def opposite(name: str) -> str:
    """The other class of a binary task, when the table shows only this one."""
    for pair in _OPPOSITES:
        if folded(name) in pair:
            return pair[1 - pair.index(folded(name))]
    return _("not {name}").format(name=name)


def read_probabilities(cells: list[str], codes: Indices, refuse: Refuse) -> Values:
    """A row for each item, with one number or as many as its cell lists."""
    used = np.flatnonzero(np.bincount(codes))
    written = [cells[code] for code in used.tolist()]

    def refuse_first(faulty: object, message: str) -> NoReturn:
        row = int(np.isin(codes, used[np.asarray(faulty)]).argmax())
        refuse(message.format(value=cells[codes[row]]), row)

    if not used[0]:
        refuse(_("The probability is missing. Fill it in, or remove the row."), int(codes.argmin()))
    if cells[codes[0]][0] in "[(":
        rows = [list(map(_number, _listed(cell))) for cell in written]
        width = len(_listed(cells[codes[0]]))
        if any(uneven := [len(row) != width for row in rows]):
            refuse_first(uneven, _("“{value}” does not list as many probabilities as the first row."))
        values = np.array(rows)
    else:
        values = np.fromiter(map(_number, written), float, len(written))[:, None]
    if (faulty := np.isnan(values).any(axis=1)).any():
        refuse_first(faulty, _("“{value}” is not a probability. Write a number from 0 to 1, such as 0.75."))
    if (faulty := ((values < 0) | (values > 1)).any(axis=1)).any():
        message = _(
            "The probability “{value}” is outside 0 to 1. Correct it, or write a percentage with its %."
        )
        refuse_first(faulty, message)
    ranks = np.zeros(used[-1] + 1, np.intp)
    ranks[used] = np.arange(len(used))
    return values[ranks[codes]]


def _is_negative(key: str) -> bool:
    return any(key == negative for _positive, negative in _OPPOSITES) or bool(_NEGATIVE.fullmatch(key))


def _number(cell: str) -> float:
    written = cell.replace(",", ".").replace("−", "-")
    try:
        # With an exponent, 29% is exactly the number 0.29, which a division would miss.
        return float(written[:-1].strip() + "e-2" if written.endswith("%") else written)
    except ValueError:
        return np.nan


def _listed(cell: str) -> list[str]:
    """[0.4, 0.6], [0.4 0.6], [0,4 ; 0,6] or [0,4, 0,6]."""
    inside = cell.strip("[]() ")
    decimal_commas = "." not in inside and (" " in inside or ";" in inside)
    return re.split(r"\s*;\s*|,?\s+" if decimal_commas else r"[\s,;]+", inside)
