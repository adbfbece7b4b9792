"""A table of items written back, with its reference as it now stands."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from postille.core.course.classifier.items import Items
from postille.core.formats.tables.spreadsheets import write_table
from postille.core.formats.tables.xlsx import check_sheet_rows
from postille.core.progress import Progress, no_progress

_ROWS_AT_ONCE = 5000


def export_items(path: Path, items: Items, progress: Progress = no_progress) -> None:
    """Under headers that read back the same."""
    if path.suffix.lower() == ".xlsx":
        check_sheet_rows(path, len(items) + 1)
    write_table(path, _table_rows(items, progress))


def _table_rows(items: Items, progress: Progress) -> Iterator[Sequence[Any]]:
    for first in range(0, len(items), _ROWS_AT_ONCE):
        progress(first / len(items))
        columns = _table_columns(items, slice(first, first + _ROWS_AT_ONCE))
        if not first:
            yield list(columns)
        yield from zip(*columns.values(), strict=True)


def _table_columns(items: Items, rows: slice) -> dict[str, list[Any]]:
    columns: dict[str, list[Any]] = {
        "text": list(map(items.text, range(len(items))[rows])),
        "reference": items.classes.decode(items.expected[rows]),
    }
    for system in items.systems:
        owner = f" {system.name}" * (len(items.systems) > 1)
        if system.labels is not None:
            columns["prediction" + owner] = items.classes.decode(system.labels[rows])
        for name, values in system.probabilities.items():
            columns[f"probability{owner} ({name})" if owner else f"probability {name}"] = values[
                rows
            ].tolist()
    return columns
