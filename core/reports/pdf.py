"""A report as a PDF document."""

import io
import textwrap
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

import matplotlib
from reportlab import platypus
from reportlab.lib.colors import HexColor
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from postille.core.i18n import _, number
from postille.core.progress import Progress
from postille.core.reports import palette
from postille.core.reports.figures import drawn
from postille.core.reports.formulas import Definition
from postille.core.reports.model import Block, Listing, Matrix, Paragraph, Report, Table, written

MOST_LISTED = 5000  # about seventy pages
_MOST_CLASSES = 22
_MARGIN = 42
_WIDTH = A4[0] - 2 * _MARGIN - 12
_ROWS_A_PAGE, _LISTED_A_PAGE = 52, 68
_MOST_LINES = 8
# matplotlib's fonts cover far more of Unicode than those built into PDF readers.
_PLAIN, _BOLD, _SERIF = "DejaVuSans", "DejaVuSans-Bold", "DejaVuSerif-Bold"


def write(path: Path, report: Report, progress: Progress) -> None:
    _register_fonts()
    facts = [[_text(name, 7.5, colour=palette.MUTED), _text(value, 7.5)] for name, value in report.facts]
    style = [
        ("VALIGN", (0, 0), (-1, -1), "TOP"),
        ("BACKGROUND", (0, 0), (-1, -1), palette.PAPER),
        *_padding(2, 6),
    ]
    story: list[platypus.Flowable] = [
        _text(report.title, 17, _SERIF, after=6),
        _text(report.lead, 10.5, after=10),
    ]
    if facts:
        story.append(platypus.Table(facts, [0.22 * _WIDTH, 0.78 * _WIDTH], style=style, splitInRow=1))
    for section in report.sections:
        heading = [_text(section.heading, 13, _SERIF, before=16)]
        for block in section.blocks:
            progress(0)
            if not isinstance(block, Paragraph) and block.title != section.title:
                heading.append(_text(block.title, 9, _BOLD, before=9))
            first, *rest = _flowables(block)
            story += [platypus.KeepTogether([*heading, platypus.Spacer(0, 4), first]), *rest]
            heading = []
    length = len(story)

    def footer(canvas: Canvas, document: Any) -> None:
        progress(1 - len(story) / length)
        canvas.setFont(_PLAIN, 7)
        canvas.setFillColor(palette.MUTED)
        canvas.drawString(_MARGIN + 6, 24, _fitted(report.title, 0.9 * _WIDTH, 7))
        canvas.drawRightString(A4[0] - _MARGIN - 6, 24, str(document.page))

    margins: dict[str, Any] = dict.fromkeys(
        ("leftMargin", "rightMargin", "topMargin", "bottomMargin"), _MARGIN
    )
    document = platypus.SimpleDocTemplate(str(path), pagesize=A4, title=report.title, author="", **margins)
    document.build(story, onFirstPage=footer, onLaterPages=footer)


def _flowables(block: Block) -> Iterator[platypus.Flowable]:
    if isinstance(block, Definition):
        yield _text(block.parts.title, 8, _BOLD)
        yield _text(f"{block.parts.meaning}\n{block.parts.formula}", 8)
    elif isinstance(block, Paragraph):
        yield _text(block.text, 8)
    elif isinstance(block, Listing):
        yield from _listing(block)
    elif isinstance(block, Table | Matrix):
        table = block.table(_MOST_CLASSES) if isinstance(block, Matrix) else block
        yield from [_matrix(block, table)] if isinstance(block, Matrix) else _table(table)
        if table.note:
            yield _text(table.note, 7, colour=palette.MUTED, before=3)
    else:
        yield platypus.Image(io.BytesIO(drawn(block, "png")), _WIDTH, _WIDTH, kind="proportional")


def _written_rows(table: Table) -> list[list[str]]:
    return [list(table.headers), *([written(cell) for cell in row] for row in table.rows[:MOST_LISTED])]


def _table(table: Table) -> Iterator[platypus.Flowable]:
    rows = _written_rows(table)
    widths = _widths(rows, 8, 12)
    numeric = [("ALIGN", (c, 0), (c, -1), "RIGHT") for c in range(len(widths)) if table.is_numeric(c)]
    return _paged(table, _fit_all(rows, widths, 8, 12), widths, 8, numeric + _padding(1.5, 6), _ROWS_A_PAGE)


def _matrix(matrix: Matrix, table: Table) -> platypus.Table:
    rows: list[list[Any]] = [[written(cell) if cell else "" for cell in row] for row in table.rows]
    widths = [max(width, 16) for width in _widths([row[1:] for row in rows], 6.5, 5)]
    widths.insert(0, max(min(_widths([row[:1] for row in rows], 6.5, 5)[0], _WIDTH - sum(widths)), 30))
    headers = [_Upright(_fitted(header, 200, 6.5)) for header in table.headers]
    style = [("ALIGN", (1, 0), (-1, -1), "CENTER"), ("GRID", (1, 1), (-2, -2), 0.25, palette.RULE)]
    for (row, column), (fill, ink) in palette.cell_colours(matrix.grid(_MOST_CLASSES)).items():
        cell = column + 1, row + 1
        style += [("BACKGROUND", cell, cell, fill), ("TEXTCOLOR", cell, cell, ink)]
    return _ruled([headers, *_fit_all(rows, widths, 6.5, 4)], widths, 6.5, style + _padding(3, 2))


def _listing(listing: Listing) -> Iterator[platypus.Flowable]:
    word, size = listing.word, 6.4
    rows = _written_rows(listing)
    wide = [word - 1, word + 1] if listing.context else [word]
    widths = [
        0 if column in wide else min(width, 72) for column, width in enumerate(_widths(rows[:500], size, 5))
    ]
    spare = max((_WIDTH - sum(widths)) / len(wide), 30)
    widths = [width or spare for width in widths]
    style = _padding(1, 2)
    if listing.context:
        for row in rows:
            # The words nearest the error are the ones to keep.
            row[word - 1] = _fitted(row[word - 1][::-1], spare - 4, size)[::-1]
            row[word + 1] = _fitted(row[word + 1], spare - 4, size)
        style += [
            ("ALIGN", (word - 1, 0), (word - 1, -1), "RIGHT"),
            ("ALIGN", (word, 0), (word, -1), "CENTER"),
            ("BACKGROUND", (word, 1), (word, -1), "#fff3e4"),
        ]
    return _paged(listing, _fit_all(rows, widths, size, 4), widths, size, style, _LISTED_A_PAGE)


def _paged(
    table: Table, rows: list[list[str]], widths: list[float], size: float, style: list[Any], per_page: int
) -> Iterator[platypus.Flowable]:
    """One long table would be measured again for every page."""
    headers, *lines = rows
    for rank, page in enumerate(_pages(lines, per_page)):
        if rank:
            yield platypus.PageBreak()
        yield _ruled([headers, *page], widths, size, style)
    if len(table.rows) > MOST_LISTED:
        message = _(
            "These are the first {listed} of {count} rows. The HTML, XLSX and CSV reports hold them all."
        )
        yield _text(
            message.format(listed=number(MOST_LISTED), count=number(len(table.rows))), 8.5, _BOLD, before=6
        )


def _pages(rows: list[list[str]], per_page: int) -> list[list[list[str]]]:
    pages, used = [list[list[str]]()], 0.0
    for row in rows:
        height = 1 + 0.8 * max(cell.count("\n") for cell in row)
        if used + height > per_page:
            pages.append([])
            used = 0
        pages[-1].append(row)
        used += height
    return pages


def _ruled(rows: list[Any], widths: list[float], size: float, more: list[Any]) -> platypus.Table:
    style: list[Any] = [
        ("FONT", (0, 0), (-1, -1), _PLAIN, size, 1.25 * size),
        ("VALIGN", (0, 1), (-1, -1), "TOP"),
        ("TEXTCOLOR", (0, 0), (-1, 0), palette.MUTED),
        ("LINEBELOW", (0, 0), (-1, 0), 0.5, palette.MUTED),
        ("LINEBELOW", (0, 1), (-1, -1), 0.25, palette.RULE),
    ]
    return platypus.Table(rows, widths, style=style + more, repeatRows=1, hAlign="LEFT")


def _padding(vertical: float, horizontal: float) -> list[Any]:
    sides = {"TOP": vertical, "BOTTOM": vertical, "LEFT": horizontal, "RIGHT": horizontal}
    return [(f"{side}PADDING", (0, 0), (-1, -1), room) for side, room in sides.items()]


def _widths(rows: list[list[str]], size: float, padding: float) -> list[float]:
    """What each column needs; the widest give way until the table fits the page."""
    widths = [
        max(_width(cell, size) for cell in column) + padding + 0.1 for column in zip(*rows, strict=True)
    ]
    cap = _WIDTH
    while sum(min(width, cap) for width in widths) > _WIDTH:
        cap *= 0.97
    return [min(width, cap) for width in widths]


def _fit_all(rows: list[list[str]], widths: list[float], size: float, padding: float) -> list[list[str]]:
    return [
        [_wrapped(cell, width - padding, size) for cell, width in zip(row, widths, strict=True)]
        for row in rows
    ]


def _wrapped(text: str, room: float, size: float) -> str:
    if len(text) * size < room or (width := _width(text, size)) <= room:
        return text
    letters = max(int(0.92 * len(text) * room / width), 4)
    # Features are best cut between two of them.
    lines = textwrap.wrap(text.replace("|", "| "), letters, max_lines=_MOST_LINES, placeholder="…")
    return "\n".join(lines).replace("| ", "|")


def _fitted(text: str, room: float, size: float) -> str:
    if len(text) * size < room or (width := _width(text, size)) <= room:
        return text
    text = text[: int(len(text) * room / width)]
    while text and _width(text + "…", size) > room:
        text = text[:-1]
    return text + "…"


def _width(text: str, size: float) -> float:
    return float(pdfmetrics.stringWidth(text, _PLAIN, size))


def _text(
    text: str, size: float, font: str = _PLAIN, colour: str = palette.INK, before: float = 0, after: float = 0
) -> platypus.Paragraph:
    style = ParagraphStyle(
        "",
        fontName=font,
        fontSize=size,
        leading=1.3 * size,
        textColor=HexColor(colour),
        spaceBefore=before,
        spaceAfter=after,
    )
    return platypus.Paragraph(escape(text).replace("\n", "<br/>"), style)


class _Upright(platypus.Flowable):
    """A column's name, read from the bottom up."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self._text, self.width, self.height = text, 6.5, _width(text, 6.5)

    def draw(self) -> None:
        self.canv.rotate(90)
        self.canv.setFont(_PLAIN, 6.5)
        self.canv.drawString(0, -5.5, self._text)


@cache
def _register_fonts() -> None:
    for name in (_PLAIN, _BOLD, _SERIF):
        pdfmetrics.registerFont(TTFont(name, Path(matplotlib.get_data_path(), "fonts", "ttf", f"{name}.ttf")))
