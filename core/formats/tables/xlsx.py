"""Writing a long table as an Excel workbook."""

import io
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from html import escape
from itertools import islice
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from postille.core.errors import InputError
from postille.core.i18n import _, number

Cell = str | int | float | None
Rows = Iterable[Sequence[Cell]]

MAX_SHEET_ROWS = 1 << 20
_LONGEST_CELL = 32_767
_ROWS_AT_ONCE = 1000
_SHEET = "xl/worksheets/sheet1.xml"
# Excel writes as _xHHHH_ what XML cannot hold, and the underscore of a text that looks like that.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9a-fA-F]{4}_)")


def fill_xlsx(draft: Path, rows: Rows) -> None:
    """XlsxWriter makes the workbook around the rows: given them too, it is several times slower."""
    body = iter(rows)
    header = next(body)
    with (
        ZipFile(_workbook_under(header)) as model,
        ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=2) as book,
    ):
        for name in model.namelist():
            if name != _SHEET:
                book.writestr(name, model.read(name))
        before, closing, after = model.read(_SHEET).partition(b"</sheetData>")
        with book.open(_SHEET, "w") as sheet:
            # The extent is optional, and not known yet.
            sheet.write(re.sub(rb"<dimension [^>]*>", b"", before))
            sheet.writelines(_sheet_rows(draft, body, len(header)))
            sheet.write(closing + after)


def check_sheet_rows(path: Path, count: int) -> None:
    if count > MAX_SHEET_ROWS:
        message = _("A sheet holds at most {limit} rows. Write CSV or TSV instead.")
        raise InputError.at(path.name, message.format(limit=number(MAX_SHEET_ROWS)))


def _workbook_under(header: Sequence[Cell]) -> io.BytesIO:
    """Styles are numbered as they are met: 1 is that of the columns, text, and 2 that of the header."""
    from xlsxwriter import Workbook

    with Workbook(file := io.BytesIO(), {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet("Postille")
        as_text, bold = workbook.add_format({"num_format": "@"}), workbook.add_format({"bold": True})
        sheet.freeze_panes(1, 0)
        for column, name in enumerate(map(str, header)):
            sheet.set_column(column, column, max(14, len(name) + 2), as_text)
            sheet.write_string(0, column, name, bold)
    return file


def _sheet_rows(draft: Path, rows: Iterator[Sequence[Cell]], width: int) -> Iterator[bytes]:
    from xlsxwriter.utility import xl_col_to_name

    openings, content = [f'<c r="{xl_col_to_name(rank)}' for rank in range(width)], lru_cache(1 << 16)(_cell)
    numbered = enumerate(rows, 2)
    while block := list(islice(numbered, _ROWS_AT_ONCE)):
        check_sheet_rows(draft, block[-1][0])
        lines = []
        for rank, row in block:
            line, filled = str(rank), zip(openings, map(content, row), strict=False)
            lines.append(f'<row r="{line}">{"".join([a + line + b for a, b in filled if b])}</row>')
        yield "".join(lines).encode()


def _cell(value: Cell) -> str:
    """The XML that follows a cell's address; nothing if it is empty."""
    if not isinstance(value, str):
        return f'"><v>{value:.16g}</v></c>' if value is not None and math.isfinite(value) else ""
    text = _UNWRITABLE.sub(lambda sign: f"_x{ord(sign[0]):04X}_", escape(value[:_LONGEST_CELL], quote=False))
    return f'" s="1" t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>' if text else ""
