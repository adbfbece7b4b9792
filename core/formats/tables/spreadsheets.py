"""Writing tables in which text stays text: no spreadsheet takes `-tu` for a formula."""

import csv
import math
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from postille.core.atomic import replacing
from postille.core.errors import InputError
from postille.core.formats.passages import one_line
from postille.core.i18n import _, language, number

Cell = str | int | float | None
Rows = Iterable[Sequence[Cell]]

MAX_SHEET_ROWS = 1 << 20
_FORMULA_STARTS = ("=", "+", "-", "@", "'", "\t", "\r")


def write_table(path: Path, rows: Rows, sheet: str = "Postille") -> None:
    """Write rows, the header first, as the XLSX, TSV or CSV that the name asks for."""
    if path.suffix.lower() == ".xlsx":
        write_workbook(path, {sheet: rows})
        return
    with replacing(path) as draft:
        (fill_tsv if path.suffix.lower() == ".tsv" else fill_csv)(draft, rows)


def write_workbook(path: Path, sheets: Mapping[str, Rows]) -> None:
    with replacing(path) as draft:
        fill_xlsx(draft, sheets)


def guarded(text: str) -> str:
    return "'" + text if text.startswith(_FORMULA_STARTS) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_FORMULA_STARTS) else cell


def fill_csv(draft: Path, rows: Rows) -> None:
    """As Excel expects it in the current language: French takes semicolons and decimal commas."""
    separator, point = (";", ",") if language() == "fr" else (",", ".")
    with draft.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=separator).writerows(
            [guarded(cell) if isinstance(cell, str) else _figure(cell).replace(".", point) for cell in row]
            for row in rows
        )


def fill_tsv(draft: Path, rows: Rows) -> None:
    """Verbatim, for scripts."""
    with draft.open("w", encoding="utf-8", newline="") as file:
        file.writelines(
            "\t".join([one_line(cell) if isinstance(cell, str) else _figure(cell) for cell in row]) + "\n"
            for row in rows
        )


def fill_xlsx(draft: Path, sheets: Mapping[str, Rows]) -> None:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    options = {"constant_memory": True, "tmpdir": str(draft.parent), "use_zip64": True}
    try:
        with Workbook(draft, options) as workbook:
            bold, as_text = workbook.add_format({"bold": True}), workbook.add_format({"num_format": "@"})
            for name, rows in sheets.items():
                sheet = workbook.add_worksheet(name)
                sheet.freeze_panes(1, 0)
                for rank, row in enumerate(rows):
                    check_sheet_rows(draft, rank + 1)
                    for column, cell in enumerate(row):
                        if rank == 0:
                            sheet.set_column(column, column, max(14, len(str(cell)) + 2))
                        if isinstance(cell, str):
                            if cell:
                                sheet.write_string(rank, column, cell, as_text if rank else bold)
                        elif cell is not None and math.isfinite(cell):
                            sheet.write_number(rank, column, cell)
    except FileCreateError as error:
        raise error.args[0] from error


def check_sheet_rows(path: Path, count: int) -> None:
    if count > MAX_SHEET_ROWS:
        message = _("A sheet holds at most {limit} rows. Write CSV or TSV instead.")
        raise InputError.at(path.name, message.format(limit=number(MAX_SHEET_ROWS)))


def _figure(cell: float | None) -> str:
    return "" if cell is None or math.isnan(cell) else str(cell)
