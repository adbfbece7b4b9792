"""Telling a classifier's table of items from a table of tagged words, before reading it whole."""

from contextlib import closing
from pathlib import Path

from postille.core.course.classifier.columns import columns_of, header_of
from postille.core.errors import PostilleError
from postille.core.formats.options import AUTOMATIC, ReadOptions, Role
from postille.core.formats.source import Source
from postille.core.formats.tables.table import read_table, sample_of
from postille.core.project.database import Database, is_project
from postille.core.tagsets.catalogue import all_tagsets

SETTING = "items"  # only a project of items has it
_TEXT_TABLES = (".csv", ".tsv", ".tab", ".txt")
_WORKBOOKS = (".xlsx", ".ods")


def holds_items(
    path: Path, options: ReadOptions = AUTOMATIC, *, thresholded: bool = False, alone: bool = True
) -> bool:
    """False for a file that cannot be read: the ordinary readers then say why.

    A table that is not `alone` needs no answers of its own, since other files hold them.
    """
    try:
        if is_project(path):
            with closing(Database.for_reading(path)) as database, database.explaining():
                query = "SELECT 1 FROM setting WHERE name = ?"
                return bool(database.connection.execute(query, (SETTING,)).fetchall())
        return _is_table_of_items(path, options, thresholded, alone)
    except PostilleError:
        return False


def _is_table_of_items(path: Path, options: ReadOptions, thresholded: bool, alone: bool) -> bool:
    suffix = path.suffix.lower()
    if suffix not in _TEXT_TABLES + _WORKBOOKS or Role.WORD in (options.columns or ()):
        return False
    table = read_table(path, options) if suffix in _WORKBOOKS else sample_of(Source(path))
    if table is None:
        return False
    header = header_of(table)
    columns = columns_of(table, header, options.columns)
    labels = [column for column in columns if column.role is Role.PREDICTION and not column.numeric]
    scored = any(column.role is Role.PREDICTION and column.numeric for column in columns)
    references = [column for column in columns if column.role is Role.REFERENCE]
    if suffix == ".txt" and (header is None or not references or len({*table.filled()[header:][:20]}) > 2):
        return False
    if scored and thresholded:
        return True
    tags = {name for tagset in all_tagsets() for name in tagset.names} - {"X"}  # also a mere cross
    cells = [cell for column in labels + references for cell in column.sample]
    tagged = 2 * sum(cell in tags or cell.upper() in tags for cell in cells) > len(cells)
    if any(column.holds_words for column in columns):
        return scored and bool(references) and not (labels or tagged)
    others = [cell for column in columns if column.role in (Role.TEXT, Role.IGNORE) for cell in column.sample]
    # Tags with no words are items, unless the reference is a sparse column of corrections.
    full = len({len(column.sample) for column in labels + references}) == 1
    if tagged and not (full and all(map(str.isdigit, others))):
        return False
    return bool(references and (scored or labels or not alone)) or (scored and header is not None)
