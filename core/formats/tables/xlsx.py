"""Writing a table as an Excel workbook."""

import math
from collections.abc import Iterable, Sequence
from pathlib import Path

from postille.core.errors import InputError
from postille.core.i18n import _, number

Cell = str | int | float | None
Rows = Iterable[Sequence[Cell]]

MAX_SHEET_ROWS = 1 << 20


def fill_xlsx(draft: Path, rows: Rows) -> None:
    """The first row is the header. Strings are stored and formatted as text, never as formulas."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    body = iter(rows)
    options = {"constant_memory": True, "tmpdir": str(draft.parent), "use_zip64": True}
    try:
        with Workbook(draft, options) as workbook:
            sheet = workbook.add_worksheet("Postille")
            bold, as_text = workbook.add_format({"bold": True}), workbook.add_format({"num_format": "@"})
            general = workbook.add_format()
            sheet.freeze_panes(1, 0)
            for column, name in enumerate(map(str, next(body))):
                sheet.set_column(column, column, max(14, len(name) + 2), as_text)
                sheet.write_string(0, column, name, bold)
            for rank, row in enumerate(body, 1):
                check_sheet_rows(draft, rank + 1)
                for column, cell in enumerate(row):
                    if isinstance(cell, str):
                        if cell:
                            sheet.write_string(rank, column, cell)
                    elif cell is not None and math.isfinite(cell):
                        sheet.write_number(rank, column, cell, general)
    except FileCreateError as error:
        raise error.args[0] from error


def check_sheet_rows(path: Path, count: int) -> None:
    if count > MAX_SHEET_ROWS:
        message = _("A sheet holds at most {limit} rows. Write CSV or TSV instead.")
        raise InputError.at(path.name, message.format(limit=number(MAX_SHEET_ROWS)))
