"""The tables of a report, one under another, in which every number is a link."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import QEvent, QUrl, Signal
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QFrame, QTextBrowser, QToolTip

from postille.core.i18n import _, number
from postille.core.reports.model import Cell, Paragraph, Table, Value, written
from postille.gui.theme import colours, interface_font
from postille.gui.widgets.labels import tooltip

_PAGE = 40


class Sheet(QTextBrowser):
    """Tab goes from number to number, and Enter follows one."""

    picked = Signal(str, object)  # what the number is, and its Value

    def __init__(self, name: str) -> None:
        super().__init__()
        self.blocks: Sequence[Table | Paragraph] = []
        self._pages: dict[str, int] = {}
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFont(interface_font(0.92))
        self.setOpenLinks(False)
        self.document().setDocumentMargin(10)
        self.anchorClicked.connect(self._follow)

    def show_blocks(self, blocks: Sequence[Table | Paragraph]) -> None:
        self.blocks, place = blocks, self.verticalScrollBar().value()
        self.setHtml("".join(self._block(rank, block) for rank, block in enumerate(blocks)))
        self.verticalScrollBar().setValue(place)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self.show_blocks(self.blocks)

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        link = self.anchorAt(event.pos())
        explain = self._at(link)[1].explain if link.count("/") == 2 else None
        found = explain and explain()
        QToolTip.showText(
            event.globalPos(), tooltip(f"{found.meaning}\n{found.formula}") if found else "", self
        )
        return True

    def _follow(self, url: QUrl) -> None:
        link = url.toString()
        if "/" in link:
            self.picked.emit(*self._at(link))
        elif isinstance(table := self.blocks[int(link)], Table):
            self._pages[table.title] = self._pages.get(table.title, 1) + 2
            self.show_blocks(self.blocks)

    def _at(self, link: str) -> tuple[str, Value]:
        rank, row, column = map(int, link.split("/"))
        table = self.blocks[rank]
        assert isinstance(table, Table)
        cells = table.rows[row]
        value = cells[column]
        assert isinstance(value, Value)
        names = [cell for cell in cells[:column] if isinstance(cell, str) and cell]
        header = [table.headers[column]] * (len(cells) > 2)
        return " · ".join([*filter(None, [value.about]), *names, *header]), value

    def _block(self, rank: int, block: Table | Paragraph) -> str:
        theme = colours()
        if isinstance(block, Paragraph):
            ink = theme.error if block.warning else theme.ink
            return f"<p style='color: {ink.name()}'>{escape(block.text)}</p>"
        sides = ["right" if block.is_numeric(column) else "left" for column in range(len(block.headers))]
        muted, shown = f"color: {theme.muted.name()}", _PAGE * self._pages.get(block.title, 1)
        headers = "".join(
            _cell_tag(column, side, muted) + f"{escape(block.headers[column])}</td>"
            for column, side in enumerate(sides)
        )
        # The heading of a lone column of values says nothing that the title does not.
        rows = [f"<tr>{headers}</tr>"] * (len(sides) > 2)
        for line, row in enumerate(block.rows[:shown]):
            cells = (
                _cell_tag(column, sides[column]) + self._content(f"{rank}/{line}/{column}", cell) + "</td>"
                for column, cell in enumerate(row)
            )
            stripe = "" if line % 2 else f" bgcolor='{self.palette().alternateBase().color().name()}'"
            rows.append(f"<tr{stripe}>{''.join(cells)}</tr>")
        more = _("Show more ({count} left)").format(count=number(len(block.rows) - shown))
        notes = [self._link(str(rank), more)] * (len(block.rows) > shown) + [escape(block.note)] * bool(
            block.note
        )
        return (
            f"<p style='margin: {14 * bool(rank)}px 0 3px 0'><b>{escape(block.title)}</b></p>"
            f"<table width=99% cellspacing=0 cellpadding=2>{''.join(rows)}</table>"
            + "".join(f"<p style='margin: 3px 0 0 0; {muted}'>{note}</p>" for note in notes)
        )

    def _content(self, link: str, cell: Cell) -> str:
        if isinstance(cell, Value) and (cell.words or cell.explain):
            return f"<nobr>{self._link(link, written(cell))}</nobr>"
        return escape(written(cell))

    def _link(self, link: str, text: str) -> str:
        style = f"text-decoration: none; color: {colours().accent.name()}"
        return f"<a href='{link}' style='{style}'>{escape(text)}</a>"


def _cell_tag(column: int, side: str, style: str = "") -> str:
    return f"<td align={side} valign=bottom style='padding-left: {8 if column else 2}px; {style}'>"
