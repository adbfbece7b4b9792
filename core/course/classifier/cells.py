"""The cells of a table of items: labels and probabilities, as people write them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from typing import NoReturn

import numpy as np

from postille.core.corpus.vocabulary import Vocabulary
from postille.core.corpus.words import Indices
from postille.core.course.classifier.curves import Values
from postille.core.formats.tables.spreadsheets import unguarded
from postille.core.formats.tables.table import Table, folded
from postille.core.i18n import _
from postille.core.search.folding import fold

# Raises an error about a row of the table.
Refuse = Callable[[str, int], NoReturn]

_NO_VALUE = frozenset(["", "?", "-", "–", "—", "NA", "N/A", "#N/A", "n/a", "NaN", "nan"])
_NEEDLESS_ZEROS = re.compile(r"^([-+]?\d+)[.,]0+$")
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


def read_labels(table: Table, rank: int) -> tuple[list[str], Indices]:
    """The labels of a column, commonest first, and which one each row has. 1.0 is the label 1."""
    codes, cells = table.cells[str(rank)], table.cells.vocabulary(str(rank)).strings
    counts = np.bincount(codes)
    order = np.argsort(-counts, kind="stable")
    used = [unguarded(cells[code]) for code in order[: np.count_nonzero(counts)].tolist()]
    names = ["" if cell in _NO_VALUE else _NEEDLESS_ZEROS.sub(r"\1", cell) for cell in used]
    return names, np.argsort(order).take(codes)


def as_classes(names: list[str], classes: Vocabulary) -> Indices:
    """Labels that differ only by letter case or a final full stop are one class."""
    spellings = {_key(name): name for name in classes.strings}
    return classes.encode([spellings.setdefault(_key(name), name) for name in names])


def with_accents_of(names: list[str], classes: list[str]) -> list[str]:
    """An answer that is no class, but differs from a single one only by its accents, is that class."""
    known, alike = set(map(_key, classes)), defaultdict(list)
    for name in classes:
        alike[fold(_key(name), ignore_accents=True)].append(name)

    def restored(name: str) -> str:
        found = alike[fold(_key(name), ignore_accents=True)]
        return found[0] if len(found) == 1 and _key(name) not in known else name

    return list(map(restored, names))


def in_terms_of(names: list[str], classes: list[str]) -> list[str]:
    """A binary task's answers as the reference names them: it may have yes and no, and they 1 and 0.

    Where only the returned items bear a mark, an empty cell is the other class.
    """
    given, known = ({_key(name): name for name in side if name} for side in (names, classes))
    if len(given | known) <= 2 and len(given) == 1 and "" in names:
        [mark] = given.values()
        other = next((name for key, name in known.items() if key not in given), opposite(mark))
        if len(known) != 1 or given.keys() == known.keys() or usual_positive([mark, other]):
            return [name or other for name in names]
    theirs = "x" if given.keys() == {"x"} else usual_positive(list(given))
    ours = usual_positive(classes)
    if given.keys() & known.keys() or not (theirs and ours):
        return names
    other = next((name for name in classes if name != ours), opposite(ours))
    return [ours if _key(name) == theirs else other if name or len(given) == 1 else "" for name in names]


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


def _key(label: str) -> str:
    return unicodedata.normalize("NFKC", label).casefold().removesuffix(".") or label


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
