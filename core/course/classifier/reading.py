"""A table of items, with a reference and the labels or probabilities of one system or several."""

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
    opposite,
    read_labels,
    read_probabilities,
)
from postille.core.course.classifier.columns import Column, body_of, columns_of, header_of
from postille.core.course.classifier.curves import Values
from postille.core.course.classifier.items import Items, System, listed
from postille.core.course.classifier.systems import systems_from
from postille.core.errors import InputError
from postille.core.formats.limits import check_characters
from postille.core.formats.options import AUTOMATIC, Ambiguous, ReadOptions, Role
from postille.core.formats.tables.spreadsheets import unguarded
from postille.core.formats.tables.table import Table, read_table
from postille.core.i18n import _, number
from postille.core.progress import Progress, no_progress

MOST_CLASSES = 10_000
_MOST_FOOTER_ROWS = 3
_COLUMNS_OPTION = "--columns text,reference,prediction"
_REST_OF_A_NUMBER = re.compile(r"[\d.eE+-]*\s?%?[\])]?")


def read_items(
    path: Path, options: ReadOptions = AUTOMATIC, positive: str = "", progress: Progress = no_progress
) -> Items:
    """`positive` is the class that a lone column of probabilities is for, if the table does not say."""
    body = _Body(path, read_table(path, options, progress), options)
    classes = Vocabulary()
    expected = body.expected(classes)
    labelled = [body.labelled(column, classes) for column in body.predictions if not column.numeric]
    if len(classes) > MOST_CLASSES:
        cause = _("The labels take more than {most} values, which is too many for classes.")
        raise Ambiguous.about(path, cause.format(most=number(MOST_CLASSES)), _COLUMNS_OPTION)
    scored = {column.name: body.probabilities(column) for column in body.predictions if column.numeric}
    if sum(values.shape[1] for values in scored.values()) <= 1:
        # While the reference is being filled in, one class of a binary task, or both, may not show yet.
        if len(classes) == 1:
            classes.encode([positive or "1"])
        if len(classes) == 2 and not expected.all():
            classes.encode([opposite(classes[1])])
    items = Items.of(path.stem, body.texts(), classes, expected)
    check_characters(path, len(items.corpus.content))
    items.source, items.notes = str(path), body.notes
    if scored and (problem := items.single_class_problem()):
        raise InputError.at(path, problem)
    return systems_from(items, labelled, scored, positive)


def preview_columns(path: Path, options: ReadOptions, progress: Progress = no_progress) -> list[Column]:
    table = read_table(path, options, progress)
    return columns_of(table, header_of(table), options.columns)


class _Body:
    """The rows under the header, read column by column."""

    def __init__(self, path: Path, table: Table, options: ReadOptions) -> None:
        header = header_of(table)
        columns = columns_of(table, header, options.columns)
        self._path, self._rows, self.notes = path, body_of(table, header), list[str]()
        self._texts, self._references, predictions = (
            [column for column in columns if column.role is role]
            for role in (Role.TEXT, Role.REFERENCE, Role.PREDICTION)
        )
        if not len(self._rows):
            raise InputError.at(path, _("This table has a header but no items."))
        if not predictions or len(self._references) > 1:
            cause = _("It is not clear which columns hold the reference and the prediction or probability.")
            raise Ambiguous.about(path, cause, _COLUMNS_OPTION)
        names = [column.name for column in predictions]
        self.predictions = [
            column if column.name and names.count(column.name) == 1 else _numbered(column)
            for column in predictions
        ]
        self._last = max((column.rank for column in columns if column.name), default=table.width)
        self._spill = [column for column in columns[self._last + 1 :] if column.role is Role.IGNORE]
        self._drop_footer()

    def texts(self) -> list[str]:
        if not self._texts:
            return list(map(str, self._rows.numbers.tolist()))
        columns = (map(unguarded, self._rows.column(column.rank)) for column in self._texts)
        return list(map(" · ".join, zip(*columns, strict=True)))

    def expected(self, classes: Vocabulary) -> Indices:
        if not self._references:
            return np.zeros(len(self._rows), np.int32)
        names, codes = read_labels(self._rows, self._references[0].rank)
        overlong = self._filled(self._spill)
        shifted = overlong & ~np.isin(codes, codes[~overlong])
        if shifted.any() and 2 * overlong.sum() < len(codes):
            message = _(
                "This row has more cells than the header. Put quotation marks around a text with commas."
            )
            self._refuse(message, int(shifted.argmax()))
        return as_classes(names, classes).take(codes)

    def labelled(self, column: Column, classes: Vocabulary) -> System:
        names, codes = read_labels(self._rows, column.rank)
        names = in_terms_of(names, classes.strings[1:])
        checked = len(classes) > 2 and bool(self._filled(self._references).all())
        known = len(classes)
        labels = as_classes(names, classes).take(codes)
        if checked and not ((labels > 0) & (labels < known)).any():
            message = _(
                "“{name}” shares no class with the reference, which has: {classes}. Use the same names."
            )
            raise InputError.at(
                self._path, message.format(name=column.name, classes=listed(classes.strings[1:known]))
            )
        if labels[0] and (labels == labels[0]).all():
            note = _(
                "Every item is predicted “{name}”. If these are only the returned items, recall is not known."
            )
            self.notes.append(note.format(name=classes[labels[0]]))
        return System(column.name, labels)

    def probabilities(self, column: Column) -> Values:
        name = str(column.rank)
        spills = column.rank == self._last and self._spill
        cells = Words.of(**{name: self._rejoined(column)}) if spills else self._rows.cells
        return read_probabilities(cells.vocabulary(name).strings, cells[name], self._refuse)

    def _rejoined(self, column: Column) -> list[str]:
        """In a comma-separated file, an unquoted 0,25 or [0.4, 0.6] runs over into the next cells."""
        rows = zip(*(self._rows.column(each.rank) for each in [column, *self._spill]), strict=True)
        return [
            ",".join([first, *(cell for cell in rest if cell and _REST_OF_A_NUMBER.fullmatch(cell))])
            if first in ("0", "1") or (first[:1] == "[" and first[-1] != "]")
            else first
            for first, *rest in rows
        ]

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
        raise InputError.at(self._path, message, int(self._rows.numbers[row]))


def _numbered(column: Column) -> Column:
    return replace(column, name=_("Column {rank}").format(rank=column.rank + 1))
