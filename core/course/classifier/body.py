"""The rows under the header of a table of items."""

import re
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

import numpy as np

from postille.core.corpus.vocabulary import Vocabulary
from postille.core.corpus.words import Indices, Mask, Words
from postille.core.course.classifier.cells import (
    as_classes,
    in_terms_of,
    read_labels,
    read_probabilities,
    with_accents_of,
)
from postille.core.course.classifier.columns import Column, body_of, columns_of, header_of, names_a_column
from postille.core.course.classifier.curves import Values
from postille.core.course.classifier.items import Items, System, listed
from postille.core.errors import InputError
from postille.core.formats.options import Ambiguous, ReadOptions, Role
from postille.core.formats.tables.spreadsheets import unguarded
from postille.core.formats.tables.table import Table, folded
from postille.core.i18n import _, number

_MOST_FOOTER_ROWS = 3
COLUMNS_OPTION = "--columns text,reference,prediction"
_TOTAL = re.compile(r"(grand )?total( general)?|totaux|somme|sum|moyenne|mean|average")
_REST_OF_A_NUMBER = re.compile(r"[\d.eE+-]*\s?%?[\])]?")


class Body:
    """They are read column by column."""

    _rows: Table

    def __init__(
        self,
        path: Path,
        table: Table,
        options: ReadOptions,
        *,
        answered: bool = True,
        answering: "Body | None" = None,
    ) -> None:
        """A table `answering` another's items takes their order. That other need not be `answered`."""
        header = header_of(table)
        if answering and table.width == 1:
            header = 0 if names_a_column(table.row(0)[0]) and len(table) != len(answering._rows) else None
        columns = self._columns = columns_of(table, header, options.columns)
        self.path, self._rows, self.notes = path, body_of(table, header), list[str]()
        self._texts, self._references, predictions = (
            [column for column in columns if column.role is role]
            for role in (Role.TEXT, Role.REFERENCE, Role.PREDICTION)
        )
        if answering:
            # Alone in a system's file, a "label" is that system's.
            predictions = predictions or self._references or columns * (table.width == 1)
            self._texts, self._references = [], []
        if not len(self._rows):
            raise InputError.at(path, _("This table has a header but no items."))
        if (answered and not predictions) or len(self._references) > 1:
            cause = _("It is not clear which columns hold the reference and the prediction or probability.")
            raise Ambiguous.about(path, cause, COLUMNS_OPTION)
        names = [column.name for column in predictions]
        self.predictions = [
            column if column.name and names.count(column.name) == 1 else _numbered(column)
            for column in predictions
        ]
        self._last = max((column.rank for column in columns if column.name), default=table.width)
        self._spill = [column for column in columns[self._last + 1 :] if column.role is Role.IGNORE]
        self._drop_total()
        if answered:
            self._drop_footer()
        if answering:
            self._rows = self._rows.take(self._order_of(answering))

    def texts(self) -> list[str]:
        if not self._texts:
            return list(map(str, self._rows.numbers.tolist()))
        columns = (map(unguarded, self._rows.column(column.rank)) for column in self._texts)
        return list(map(" · ".join, zip(*columns, strict=True)))

    def expected(self, classes: Vocabulary) -> Indices:
        if not self._references:
            return np.zeros(len(self._rows), np.int32)
        names, codes = read_labels(self._rows, self._references[0].rank)
        if {name.casefold() for name in names} == {"x", ""}:
            self.notes.append(_("In the reference, a cross is read as 1 and an empty cell as 0."))
            names = ["1" if name else "0" for name in names]
        overlong = self._filled(self._spill)
        shifted = overlong & ~np.isin(codes, codes[~overlong])
        if shifted.any() and 2 * overlong.sum() < len(codes):
            message = _(
                "This row has more cells than the header. Put quotation marks around a text with commas."
            )
            self._refuse(message, int(shifted.argmax()))
        return as_classes(names, classes).take(codes)

    def labelled(self, column: Column, items: Items) -> System:
        classes = items.classes
        names, codes = read_labels(self._rows, column.rank)
        names = in_terms_of(with_accents_of(names, classes.strings[1:]), classes.strings[1:])
        checked = len(classes) > 2 and bool(items.expected.all())
        known = len(classes)
        labels = as_classes(names, classes).take(codes)
        if checked and not ((labels > 0) & (labels < known)).any():
            message = _(
                "“{name}” shares no class with the reference, which has: {classes}. Use the same names."
            )
            raise InputError.at(
                self.path, message.format(name=column.name, classes=listed(classes.strings[1:known]))
            )
        if labels[0] and (labels == labels[0]).all():
            note = _(
                "Every item is predicted “{name}”. If these are only the returned items, recall is not known."
            )
            items.notes.append(note.format(name=classes[labels[0]]))
        return System(column.name, labels)

    def probabilities(self, column: Column) -> Values:
        name = str(column.rank)
        spills = column.rank == self._last and self._spill
        cells = Words.of(**{name: self._rejoined(column)}) if spills else self._rows.cells
        written = cells.vocabulary(name).strings
        if "%" in column.name and not any(cell.endswith("%") for cell in column.sample):
            written = [cell + "%" for cell in written]
        return read_probabilities(written, cells[name], self._refuse)

    def _order_of(self, other: "Body") -> Indices:
        """Our row for each of the other's: by a column that names the items in both, or else as they come."""
        ranks = {folded(column.name): column.rank for column in self._columns if column.name}
        keys = [
            (self._keys(ranks[folded(column.name)]), other._keys(column.rank))
            for column in other._columns
            if column.role in (Role.TEXT, Role.IGNORE) and folded(column.name) in ranks
        ]
        for ours, theirs in keys:
            rows = {key: row for row, key in enumerate(ours)}
            if len(rows) == len(ours) and rows.keys() >= set(theirs):
                return np.array([rows[key] for key in theirs])
        if keys and all(ours != theirs for ours, theirs in keys):
            ours, theirs = max(keys, key=lambda pair: len(set(pair[1])))
            row = next((row for row, key in enumerate(theirs) if ours[row : row + 1] != [key]), -1)
            known = set(ours)
            row = next((row for row, key in enumerate(theirs) if key not in known), row)
            message = _(
                "“{item}” has no single answer in {file}. Give each item one row, named as it is here."
            )
            other._refuse(message.format(item=theirs[row][:60], file=self.path), row)
        if len(self._rows) != len(other._rows):
            message = _(
                "Rows: {count} here, {expected} in {other}. Give each item one row, in the same order."
            )
            counts = {"count": number(len(self._rows)), "expected": number(len(other._rows))}
            raise InputError.at(self.path, message.format(other=other.path, **counts))
        return np.arange(len(self._rows))

    def _keys(self, rank: int) -> list[str]:
        names, codes = read_labels(self._rows, rank)
        return list(map(names.__getitem__, codes.tolist()))

    def _rejoined(self, column: Column) -> list[str]:
        """In a comma-separated file, an unquoted 0,25 or [0.4, 0.6] runs over into the next cells."""
        rows = zip(*(self._rows.column(each.rank) for each in [column, *self._spill]), strict=True)
        return [
            ",".join([first, *(cell for cell in rest if cell and _REST_OF_A_NUMBER.fullmatch(cell))])
            if first in ("0", "1") or (first[:1] == "[" and first[-1] != "]")
            else first
            for first, *rest in rows
        ]

    def _drop_total(self) -> None:
        """A last row that says "Total" above figures that are no class is not an item."""
        while len(self._rows) > 1 and _TOTAL.fullmatch(
            folded(next(filter(None, self._rows.row(len(self._rows) - 1))))
        ):
            codes = [self._rows.cells[str(column.rank)] for column in self._references or self.predictions]
            if all(column[-1] and column[-1] in column[:-1] for column in codes):
                return
            self.notes.append(
                _("Line {line} is left out: it is a total.").format(line=self._rows.numbers[-1])
            )
            self._rows = self._rows.take(slice(len(self._rows) - 1))

    def _drop_footer(self) -> None:
        """A last line or two with no answer, under rows that all have one, are a remark such as a source."""
        count = int(self._filled(self.predictions).sum())
        rest = self._filled(self.predictions + self._references)[count:]
        varied = any(column.numeric or len(set(column.sample)) > 1 for column in self.predictions)
        if varied and 0 < len(rest) <= _MOST_FOOTER_ROWS and not rest.any():
            note = _("Line {line} and what follows are left out: they have no reference and no prediction.")
            self.notes.append(note.format(line=self._rows.numbers[count]))
            self._rows = self._rows.take(slice(count))

    def _filled(self, columns: list[Column]) -> Mask:
        filled = np.zeros(len(self._rows), bool)
        for column in columns:
            filled |= self._rows.cells[str(column.rank)] != 0
        return filled

    def _refuse(self, message: str, row: int) -> NoReturn:
        raise InputError.at(self.path, message, int(self._rows.numbers[row]))


def _numbered(column: Column) -> Column:
    return replace(column, name=_("Column {rank}").format(rank=column.rank + 1))
