"""A report as an Excel workbook: a sheet a section, with numbers as numbers and words as text."""

import re
from itertools import count, islice
from pathlib import Path
from typing import Any

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from postille.core.evaluation.confusion import MOST_SHOWN
from postille.core.i18n import _, number
from postille.core.progress import Progress
from postille.core.reports import palette
from postille.core.reports.model import Listing, Matrix, Report, Style, Table, Value, written

_MOST_ROWS = 1_000_000
_NUMBER_FORMATS = {
    Style.COUNT: "#,##0",
    Style.PERCENT: "0.00%",
    Style.DECIMAL: "0.000",
    Style.F_SCORE: "0.0000",
    Style.P_VALUE: "0.0000",
}


def write(path: Path, report: Report, progress: Progress) -> None:
    try:
        with xlsxwriter.Workbook(path, {"constant_memory": True, "tmpdir": str(path.parent)}) as book:
            writer = _Writer(book, progress)
            writer.about(report)
            for section in report.sections:
                if blocks := [block for block in section.blocks if isinstance(block, Table | Matrix)]:
                    writer.section(section.heading, blocks)
    except FileCreateError as error:
        raise error.args[0] from error


class _Writer:
    def __init__(self, book: Any, progress: Progress) -> None:
        self._book, self._progress = book, progress
        self._numbers = {
            style: book.add_format({"num_format": code}) for style, code in _NUMBER_FORMATS.items()
        }
        self._title = book.add_format({"bold": True, "font_size": 13})
        self._right = book.add_format({"align": "right"})
        self._indented = book.add_format({"indent": 1})
        self._word = book.add_format({"align": "center", "bold": True})
        header = {"bold": True, "bottom": 1, "bg_color": palette.PAPER}
        self._headers = [
            book.add_format(header | {"indent": 1}),
            book.add_format(header | {"align": "right"}),
        ]

    def about(self, report: Report) -> None:
        sheet = self._sheet(_("About"))
        wrapped = self._book.add_format({"text_wrap": True, "valign": "top"})
        bold = self._book.add_format({"bold": True, "valign": "top"})
        sheet.set_column(0, 0, 32)
        sheet.set_column(1, 1, 110)
        sheet.write_string(0, 0, report.title, self._title)
        sheet.write_string(1, 0, report.lead)
        for row, (name, value) in enumerate(report.facts, 3):
            # Some spreadsheets do not make room for wrapped text by themselves.
            sheet.set_row(row, 15 * sum(len(line) // 110 + 1 for line in value.split("\n")))
            sheet.write_string(row, 0, name, bold)
            sheet.write_string(row, 1, value, wrapped)

    def section(self, heading: str, blocks: list[Table | Matrix]) -> None:
        sheet, top = self._sheet(heading), 0
        widths: dict[int, int] = {}
        for block in blocks:
            table = block.table(MOST_SHOWN) if isinstance(block, Matrix) else block
            if len(blocks) > 1:
                sheet.write_string(top, 0, table.title, self._title)
                top += 1
            else:
                sheet.freeze_panes(1, int(isinstance(block, Matrix)))
            if isinstance(table, Listing):
                sheet.autofilter(top, 0, top + min(len(table.rows), _MOST_ROWS), len(table.headers) - 1)
            top = self._table(sheet, top, table, block if isinstance(block, Matrix) else None) + 1
            for row in (table.headers, *table.rows[:200]):
                for column, cell in enumerate(row):
                    widths[column] = max(widths.get(column, 0), len(written(cell)))
        for column, width in widths.items():
            sheet.set_column(column, column, min(width + 3, 60))

    def _table(self, sheet: Any, top: int, table: Table, matrix: Matrix | None) -> int:
        styles = dict.fromkeys(range(1, len(table.headers)), self._indented)
        if isinstance(table, Listing) and table.context:
            styles |= {table.word - 1: self._right, table.word: self._word}
        fills = self._fills(matrix) if matrix else {}
        for column, header in enumerate(table.headers):
            sheet.write_string(top, column, header, self._headers[table.is_numeric(column)])
        for rank, row in islice(table.lines(self._progress), _MOST_ROWS):
            line = rank + 1
            for column, cell in enumerate(row):
                if isinstance(cell, str):
                    if cell:
                        sheet.write_string(top + line, column, cell, styles.get(column))
                elif isinstance(cell, int):
                    sheet.write_number(top + line, column, cell, fills.get((rank, column - 1)))
                else:
                    self._value(sheet, top + line, column, cell)
        top += min(len(table.rows), _MOST_ROWS) + 1
        cut = _("Only the first {count} rows fit here. Choose CSV for all of them.").format(
            count=number(_MOST_ROWS)
        )
        if note := cut if len(table.rows) > _MOST_ROWS else table.note:
            sheet.write_string(top, 0, note)
        return top + bool(note)

    def _value(self, sheet: Any, row: int, column: int, value: Value) -> None:
        if value.number is None:
            sheet.write_string(row, column, str(value), self._right)
        else:
            sheet.write_number(row, column, value.number, self._numbers[value.style])

    def _fills(self, matrix: Matrix) -> dict[tuple[int, int], Any]:
        colours = palette.cell_colours(matrix.grid(MOST_SHOWN))
        formats = {
            pair: self._book.add_format({"bg_color": pair[0], "font_color": pair[1]})
            for pair in set(colours.values())
        }
        return {cell: formats[pair] for cell, pair in colours.items()}

    def _sheet(self, heading: str) -> Any:
        # Excel's rules for the name of a sheet; the end of a heading says what it holds.
        name = re.sub(r"[\[\]:*?/\\'\x00-\x1f]", "", heading)[-27:].strip()
        taken = {sheet.name.lower() for sheet in self._book.worksheets()}
        names = (name if rank == 1 else f"{name} {rank}" for rank in count(1))
        return self._book.add_worksheet(next(name for name in names if name.lower() not in taken))
