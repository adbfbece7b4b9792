"""Writing tables in which text stays text: no spreadsheet takes `-tu` for a formula."""

import csv
import math
from pathlib import Path

from postille.core.atomic import replacing
from postille.core.formats.passages import one_line
from postille.core.formats.tables.xlsx import Rows, fill_xlsx
from postille.core.i18n import language

_FORMULA_STARTS = ("=", "+", "-", "@", "'", "\t", "\r")


def write_table(path: Path, rows: Rows) -> None:
    """Write rows, the header first, as the XLSX, TSV or CSV that the name asks for."""
    fill = {".xlsx": fill_xlsx, ".tsv": fill_tsv}.get(path.suffix.lower(), fill_csv)
    with replacing(path) as draft:
        fill(draft, rows)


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


def _figure(cell: float | None) -> str:
    return "" if cell is None or math.isnan(cell) else str(cell)
