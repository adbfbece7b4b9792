"""Any table, with every cell as text, whatever it is about."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import zip_longest
from pathlib import Path

import numpy as np

from postille.core.accents import unaccented
from postille.core.corpus.words import Indices, Rows, Words
from postille.core.formats.collecting import Collector, respelled
from postille.core.formats.limits import check_columns
from postille.core.formats.options import AUTOMATIC, ReadOptions
from postille.core.formats.source import Source
from postille.core.formats.tables.delimited import delimited_rows, separator_of
from postille.core.i18n import _
from postille.core.progress import Progress, no_progress

_MOST_TITLE_ROWS = 30
_SAMPLE_ROWS = 200
_CELLS_PER_BLOCK = 1 << 18


@dataclass(frozen=True)
class Table:
    """The rows that hold something, without the spaces around their cells."""

    cells: Words  # column 0 is named "0", and so on
    numbers: Indices  # the number of each row in the file, from 1
    width: int
    sheet: str = ""

    def __len__(self) -> int:
        return len(self.cells)

    def row(self, rank: int) -> list[str]:
        return [self.cells.string(str(column), rank) for column in range(self.width)]

    def column(self, rank: int) -> list[str]:
        return self.cells.strings(str(rank))

    def take(self, rows: Rows) -> "Table":
        return replace(self, cells=self.cells.take(rows), numbers=self.numbers[rows])

    def filled(self) -> Indices:
        """How many cells of each row hold something."""
        return sum((self.cells[column] != 0 for column in self.cells.columns), np.zeros(len(self), int))

    def first_full_row(self) -> int:
        """The first row under any title: it has about as many cells as most rows."""
        filled = self.take(slice(_SAMPLE_ROWS)).filled()
        usual = Counter(filled[len(filled) // 3 :].tolist()).most_common(1)[0][0]
        return int(np.argmax(filled >= min(usual, 2 + usual // 4)))

    def find_header(self, is_header: Callable[[list[str]], bool]) -> int | None:
        top = range(min(len(self), _MOST_TITLE_ROWS))
        return next((rank for rank in top if is_header(self.row(rank))), None)

    def under(self, header: int) -> "Table":
        """The rows below a header, without the copies of it that pasting tables together leaves."""
        differs = np.zeros(len(self), bool)
        for column in self.cells.columns:
            differs |= self.cells[column] != self.cells[column][header]
        differs[:header] = False
        # A slice shares the cells, where a mask would copy them.
        return self.take(slice(header + 1, None) if differs[header + 1 :].all() else differs)


def read_table(path: Path, options: ReadOptions = AUTOMATIC, progress: Progress = no_progress) -> Table:
    """A CSV, TSV, XLSX or ODS file. Of a workbook: the sheet asked for, or else the longest."""
    return max(tables_in(Source(path, options, progress)), key=len)


def tables_in(source: Source, separator: str = "") -> list[Table]:
    """Each sheet that holds something, or only the one asked for."""
    tables = _tables(source, _blocks(source, separator))
    if not tables:
        raise source.error(_("This table is empty. Choose another file."))
    if source.options.sheet is None or not tables[0].sheet:
        return tables
    chosen = [table for table in tables if table.sheet.casefold() == source.options.sheet.casefold()]
    if not chosen:
        message = _("There is no sheet “{name}”. Choose among: {names}.")
        raise source.error(
            message.format(name=source.options.sheet, names=", ".join(t.sheet for t in tables))
        )
    return chosen


def sample_of(source: Source) -> Table | None:
    """The top of a text file, taken as a table."""
    top = "\n".join(source.head.split("\n")[: 2 * _SAMPLE_ROWS])
    blocks = delimited_rows(top, iter([top]), separator_of(top))
    return next(iter(_tables(source, (("", *block) for block in blocks))), None)


def folded(name: str) -> str:
    """A header without its case, accents and punctuation: "Étiquette_prédite" is "etiquette predite"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", name)
    letters = unaccented(unicodedata.normalize("NFKC", spaced))
    return " ".join(re.findall(r"[^\W_]+", letters.casefold()))


def _blocks(source: Source, separator: str) -> Iterable[tuple[str, int, list[list[str]]]]:
    if source.is_archive:
        from postille.core.formats.office import archive, sheets

        kind = archive.format_inside(source)
        if kind not in ("xlsx", "ods"):
            raise source.error(_("This is a document, not a table. Copy its table to a spreadsheet."))
        return sheets.xlsx_rows(source) if kind == "xlsx" else sheets.ods_rows(source)
    lines = (block for _line, block in source.blocks())
    blocks = delimited_rows(source.head, lines, separator or separator_of(source.head))
    return (("", *block) for block in blocks)


def _tables(source: Source, blocks: Iterable[tuple[str, int, list[list[str]]]]) -> list[Table]:
    sheets: dict[str, tuple[Collector, list[Indices]]] = {}
    for sheet, first, rows in blocks:
        collector, numbers = sheets.setdefault(sheet, (Collector(source.path), []))
        widths = list(map(len, rows))
        check_columns(source.path, max(widths), first + widths.index(max(widths)))
        step = _CELLS_PER_BLOCK // max(*widths, 1)
        for start in range(0, len(rows), step):
            columns = zip_longest(*rows[start : start + step], fillvalue="")
            filled = {str(rank): column for rank, column in enumerate(columns) if any(column)}
            collector.add_block(len(rows[start : start + step]), filled)
        numbers.append(np.arange(first, first + len(rows)))
    tables = []
    for sheet, (collector, numbers) in sheets.items():
        cells = collector.words()
        for column in cells.columns:
            cells = respelled(cells, column, lambda cell: unicodedata.normalize("NFC", cell.strip()))
        width = max((int(column) + 1 for column in cells.columns if cells[column].any()), default=0)
        table = Table(cells, np.concatenate(numbers), width, sheet)
        kept = table.filled() > 0
        tables.append(table if kept.all() else table.take(kept))
    return [table for table in tables if len(table)]
