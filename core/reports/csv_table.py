"""A report as CSV: one row for each error, or the chosen tables one under another."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path

from postille.core.evaluation.confusion import MOST_SHOWN
from postille.core.formats.tables.spreadsheets import fill_csv
from postille.core.i18n import _
from postille.core.progress import Progress
from postille.core.reports.model import Cell, Listing, Matrix, Report, Table, raw


def write(path: Path, report: Report, progress: Progress) -> None:
    fill_csv(path, (list(map(raw, row)) for row in _rows(report, progress)))


def _rows(report: Report, progress: Progress) -> Iterator[Sequence[Cell]]:
    tables = [
        (section.system, block.table(MOST_SHOWN) if isinstance(block, Matrix) else block)
        for section in report.sections
        for block in section.blocks
        if isinstance(block, Table | Matrix)
    ]
    facts = [(_("Result"), f"{report.title}. {report.lead}"), *report.facts]
    if tables and all(isinstance(table, Listing) for _system, table in tables):
        yield from _one_table(tables, facts, progress)
        return
    yield from facts
    for system, table in tables:
        yield from ([], [f"{system} · {table.title}" if system else table.title], table.headers)
        yield from (row for _rank, row in table.lines(progress))


def _one_table(
    listings: list[tuple[str, Table]], facts: list[tuple[str, str]], progress: Progress
) -> Iterator[Sequence[Cell]]:
    """The facts fill the end of the first row, so that the file stays one plain table."""
    headers = list(dict.fromkeys(header for _system, table in listings for header in table.headers))
    named = any(system for system, _table in listings)
    yield [*[_("System")] * named, *headers, *(name for name, _value in facts)]
    width, tail = named + len(headers), [value.replace("\n", " · ") for _name, value in facts]

    def rows() -> Iterator[Sequence[Cell]]:
        for system, table in listings:
            places = [table.headers.index(header) if header in table.headers else None for header in headers]
            for _rank, row in table.lines(progress):
                yield [*[system] * named, *("" if place is None else row[place] for place in places)]

    for row, ending in zip_longest(rows(), [tail]):
        yield [*(row or [""] * width), *(ending or [""] * len(tail))]
