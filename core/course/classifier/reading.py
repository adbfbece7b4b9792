"""A table of items, with a reference and the labels or probabilities of one system or several."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from postille.core.corpus.vocabulary import Vocabulary
from postille.core.course.classifier.body import COLUMNS_OPTION, Body
from postille.core.course.classifier.cells import opposite
from postille.core.course.classifier.columns import Column, columns_of, header_of
from postille.core.course.classifier.items import Items
from postille.core.course.classifier.systems import systems_from
from postille.core.errors import InputError
from postille.core.formats.limits import check_characters
from postille.core.formats.options import AUTOMATIC, Ambiguous, ReadOptions
from postille.core.formats.reading import distinct_names
from postille.core.formats.tables.table import read_table
from postille.core.i18n import _, number
from postille.core.progress import Progress, no_progress

MOST_CLASSES = 10_000


def read_items(
    path: Path,
    options: ReadOptions = AUTOMATIC,
    positive: str = "",
    progress: Progress = no_progress,
    answers: Sequence[Path] = (),
) -> Items:
    """`positive` is the class that a lone column of probabilities is for, if the table does not say.

    The systems are the table's own columns, unless files of `answers` are given.
    """
    body = Body(path, read_table(path, options, progress), options, answered=not answers)
    classes = Vocabulary()
    items = Items.of(path.stem, body.texts(), classes, body.expected(classes))
    check_characters(path, len(items.corpus.content))
    items.source, items.notes = str(path), body.notes
    if not answers:
        return _with_systems(items, body, positive)
    systems = []
    for file, name in zip(answers, distinct_names(answers), strict=True):
        theirs = Body(file, read_table(file, progress=progress), AUTOMATIC, answering=body)
        items.notes += theirs.notes
        items = _with_systems(items, theirs, positive)
        alone = len(items.systems) == 1
        systems += [replace(each, name=name if alone else f"{name} · {each.name}") for each in items.systems]
    return replace(items, systems=systems)


def _with_systems(items: Items, body: Body, positive: str) -> Items:
    classes = items.classes
    labelled = [body.labelled(column, items) for column in body.predictions if not column.numeric]
    if len(classes) > MOST_CLASSES:
        cause = _("The labels take more than {most} values, which is too many for classes.")
        raise Ambiguous.about(body.path, cause.format(most=number(MOST_CLASSES)), COLUMNS_OPTION)
    scored = {column.name: body.probabilities(column) for column in body.predictions if column.numeric}
    if sum(values.shape[1] for values in scored.values()) <= 1:
        # While the reference is being filled in, one class of a binary task, or both, may not show yet.
        if len(classes) == 1:
            classes.encode([positive or "1"])
        if len(classes) == 2 and not items.expected.all():
            classes.encode([opposite(classes[1])])
    if scored and (problem := items.single_class_problem()):
        raise InputError.at(items.source, problem)
    return systems_from(items, labelled, scored, positive)


def preview_columns(path: Path, options: ReadOptions, progress: Progress = no_progress) -> list[Column]:
    table = read_table(path, options, progress)
    return columns_of(table, header_of(table), options.columns)
