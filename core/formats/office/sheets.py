"""The rows of XLSX and ODS spreadsheets, every cell as text."""

import re
from collections.abc import Iterator
from itertools import islice
from zipfile import ZipFile

from python_calamine import CalamineError, CalamineWorkbook

from postille.core.formats.limits import MAX_COLUMNS, check_columns, check_words
from postille.core.formats.markup.walking import Attributes
from postille.core.formats.office.archive import damaged, opened, pieces_in
from postille.core.formats.office.documents import OpenDocumentParagraphs
from postille.core.formats.source import Source
from postille.core.i18n import _

# A sheet's name, the number of the first row, and some rows from there on.
Rows = tuple[str, int, list[list[str]]]

_ROWS_PER_BLOCK = 1 << 9
# Only elements that hold something count: programs write formatted empty cells down to the last row.
_PLACE = re.compile(rb"""[<:](?:c|row)\s[^<>]*?\br\s*=\s*["']([A-Za-z]*)([0-9]{1,15})[^<>]*(?<!/)>""")
_CELL = re.compile(rb"[<:]c[\s>]")
_HARMLESS_CELLS = 10_000_000
_MOST_REPEATS = 10_000


def xlsx_rows(source: Source) -> Iterator[Rows]:
    with opened(source) as archive:
        for member in archive.namelist():
            if member.lower().startswith("xl/") and not member.lower().startswith("xl/media/"):
                _check_extent(source, archive, member)
    try:
        with (
            source.path.open("rb") as file,
            CalamineWorkbook.from_filelike(file) as workbook,
        ):
            for name in workbook.sheet_names:
                sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
                rows, first = sheet.iter_rows() if sheet.start else iter(()), 1
                while block := [
                    [cell if isinstance(cell, str) else _as_text(cell) for cell in row]
                    for row in islice(rows, _ROWS_PER_BLOCK)
                ]:
                    source.progress(first / (sheet.total_height + 1))
                    yield name, first, block
                    first += len(block)
    except CalamineError as error:
        raise damaged(source) from error


def _as_text(value: object) -> str:
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def _check_extent(source: Source, archive: ZipFile, member: str) -> None:
    """Calamine allocates the whole rectangle, so one cell in the far corner would exhaust the memory."""
    width, height, overlap = 1, 1, b""
    for piece in pieces_in(Source(source.path, progress=lambda share: source.progress(0)), archive, member):
        text, overlap = overlap + piece, piece[-100:]
        places = _PLACE.findall(text)
        for letters in {letters.upper()[:-9:-1] for letters, _row in places}:
            width = max(width, sum((code - 64) * 26**rank for rank, code in enumerate(letters)))
        height = max([height, *map(int, {row for _letters, row in places})])
        if not any(letters for letters, _row in places[-2:]):
            # Cells need not say where they are.
            width = max(width, *(len(_CELL.findall(row)) for row in text.split(b"row>")))
    if width * height > max(_HARMLESS_CELLS, archive.getinfo(member).file_size):
        raise source.error(_("A sheet has cells very far from its table. Copy the table to a new workbook."))


class _OpenDocumentRows(OpenDocumentParagraphs):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.blocks: list[Rows] = []
        self._sheet, self._number, self._cells = "", 1, 0
        self._row: list[str] = []
        self._column, self._row_repeats, self._cell_repeats, self._value = 0, 1, 1, ""

    def enter(self, name: str, attributes: Attributes) -> None:
        if name in ("table-cell", "covered-table-cell"):
            self._cell_repeats = max(int(attributes.get("table:number-columns-repeated", 1)), 1)
            self._value = attributes.get("office:value", "")
            self.paragraphs.clear()
        elif name == "table-row":
            self._row_repeats = max(int(attributes.get("table:number-rows-repeated", 1)), 1)
            self._row, self._column = [], 0
        elif name == "table":
            self._sheet, self._number = attributes.get("table:name", ""), 1
        else:
            super().enter(name, attributes)

    def leave(self, name: str) -> None:
        if name in ("table-cell", "covered-table-cell"):
            self._column += self._cell_repeats
            if text := self._value or "\n".join(self.paragraphs):
                check_columns(self.source.path, self._column, self._number)
                self._row += [""] * (self._column - self._cell_repeats - len(self._row))
                self._row += [text] * self._cell_repeats
        elif name == "table-row":
            if self._row:
                self._add_rows()
            self._number += self._row_repeats
        else:
            super().leave(name)

    def _add_rows(self) -> None:
        self._cells += (self._row_repeats - 1) * len(self._row)
        if self._cells > _MOST_REPEATS * MAX_COLUMNS or self._row_repeats > _MOST_REPEATS:
            raise self.source.error(
                _("This row is repeated past the limit. Remove its copies."), self._number
            )
        check_words(self.source.path, self._number)
        last = self.blocks[-1] if self.blocks else None
        if last is None or (last[0], last[1] + len(last[2])) != (self._sheet, self._number):
            self.blocks.append((self._sheet, self._number, []))
        self.blocks[-1][2].extend([self._row] * self._row_repeats)


def ods_rows(source: Source) -> Iterator[Rows]:
    walker = _OpenDocumentRows(source)
    with opened(source) as archive:
        for _step in walker.steps(pieces_in(source, archive, "content.xml")):
            yield from walker.blocks
            walker.blocks.clear()
