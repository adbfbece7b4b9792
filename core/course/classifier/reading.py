"""A table of items, with a reference and the labels or probabilities of one system or several."""

import re
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

import numpy as np

from postille.core.corpus.vocabulary import Vocabulary
from postille.core.course.classifier.cells import encode_labels, opposite, read_probabilities
from postille.core.course.classifier.columns import Column, body_of, columns_of, header_of
from postille.core.course.classifier.curves import Values
from postille.core.course.classifier.items import Items, System
from postille.core.course.classifier.systems import systems_from
from postille.core.errors import InputError
from postille.core.formats.limits import check_characters
from postille.core.formats.options import AUTOMATIC, Ambiguous, ReadOptions, Role
from postille.core.formats.tables.spreadsheets import unguarded
from postille.core.formats.tables.table import Table, read_table
from postille.core.i18n import _
from postille.core.progress import Progress, no_progress

MOST_CLASSES = 10_000
_REST_OF_A_NUMBER = re.compile(r"[\d.eE+-]*\s?%?[\])]?")


def read_items(
    path: Path, options: ReadOptions = AUTOMATIC, positive: str = "", progress: Progress = no_progress
) -> Items:
    """`positive` is the class that a lone column of probabilities is for, if the table does not say."""
    table = read_table(path, options, progress)
    header = header_of(table)
    columns, body = columns_of(table, header, options.columns), body_of(table, header)
    if not len(body):
        raise InputError.at(path, _("This table has a header but no items."))
    texts, references, predictions = (
        [column for column in columns if column.role is role]
        for role in (Role.TEXT, Role.REFERENCE, Role.PREDICTION)
    )
    if not predictions or len(references) > 1:
        cause = _("It is not clear which columns hold the reference and the prediction or probability.")
        raise Ambiguous.about(path, cause, "--columns text,reference,prediction")
    last = max((column.rank for column in columns if column.name), default=table.width)
    spill = [column for column in columns[last + 1 :] if column.role is Role.IGNORE]

    def refuse(message: str, row: int) -> NoReturn:
        raise InputError.at(path, message, int(body.numbers[row]))

    def probabilities(column: Column) -> Values:
        cells = body.cells.copy([str(column.rank)])
        if column.rank == last and spill:
            cells = cells.of(**{str(last): _rejoined(body, column, spill)})
        return read_probabilities(cells.vocabulary(str(column.rank)).strings, cells[str(column.rank)], refuse)

    classes = Vocabulary()
    expected = (
        encode_labels(body, references[0].rank, classes) if references else np.zeros(len(body), np.int32)
    )
    labelled = [
        System(column.name or _("prediction"), encode_labels(body, column.rank, classes))
        for column in predictions
        if not column.numeric
    ]
    if references and spill and (row := _shifted_row(body, references[0], spill)) is not None:
        refuse(
            _("This row has more cells than the header. Put quotation marks around a text with commas."), row
        )
    if len(classes) > MOST_CLASSES:
        cause = _("The labels take more than {most} values, which is too many for classes.").format(
            most=MOST_CLASSES
        )
        raise Ambiguous.about(path, cause, "--columns text,reference,prediction")
    scored = {
        column.name or str(column.rank + 1): probabilities(column) for column in predictions if column.numeric
    }
    if scored and len(classes) == 1:
        classes.encode([positive or "1"] * (len(scored) == 1 and next(iter(scored.values())).shape[1] == 1))
    if len(classes) == 2 and not expected.all():
        classes.encode([opposite(classes[1])])

    shown = [map(unguarded, body.column(column.rank)) for column in texts] or [
        map(str, body.numbers.tolist())
    ]
    items = Items.of(path.stem, list(map(" · ".join, zip(*shown, strict=True))), classes, expected)
    check_characters(path, len(items.corpus.content))
    items = replace(items, source=str(path))
    if scored and (problem := items.single_class_problem()):
        raise InputError.at(path, problem)
    return systems_from(items, labelled, scored, positive)


def preview_columns(path: Path, options: ReadOptions, progress: Progress = no_progress) -> list[Column]:
    table = read_table(path, options, progress)
    return columns_of(table, header_of(table), options.columns)


def _rejoined(body: Table, column: Column, spill: list[Column]) -> list[str]:
    """In a comma-separated file, an unquoted 0,25 or [0.4, 0.6] runs over into the next cells."""
    rows = zip(*(body.column(each.rank) for each in [column, *spill]), strict=True)
    return [
        ",".join([first, *(cell for cell in rest if cell and _REST_OF_A_NUMBER.fullmatch(cell))])
        if first in ("0", "1") or (first[:1] == "[" and first[-1] != "]")
        else first
        for first, *rest in rows
    ]


def _shifted_row(body: Table, reference: Column, spill: list[Column]) -> int | None:
    """A row that runs past the header, and whose reference is none that the other rows have."""
    overlong = np.logical_or.reduce([body.cells[str(column.rank)] != 0 for column in spill])
    codes = body.cells[str(reference.rank)]
    shifted = overlong & (codes != 0) & ~np.isin(codes, codes[~overlong])
    return int(shifted.argmax()) if shifted.any() and 2 * overlong.sum() < len(body) else None
