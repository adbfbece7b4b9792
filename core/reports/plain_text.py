"""A report for the terminal."""

import re
import textwrap

from postille.core.reports.model import Matrix, Paragraph, Report, Table, written

_MOST_CLASSES = 20
_WIDTH = 100
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def as_text(report: Report) -> str:
    parts = [f"{report.title}\n{report.lead}"]
    for section in report.sections:
        for block in section.blocks:
            table = block.table(_MOST_CLASSES) if isinstance(block, Matrix) else block
            if isinstance(table, Table):
                parts.append(_table(table, f"{section.system} · " * bool(section.system)))
            elif isinstance(block, Paragraph):
                parts.append(textwrap.fill(block.text, _WIDTH))
    margin = max((len(name) for name, _value in report.facts), default=0) + 2
    parts.append(
        "\n".join(
            name.ljust(margin) + value.replace("\n", "\n" + " " * margin) for name, value in report.facts
        )
    )
    # A word of the text must not drive the terminal.
    return _CONTROLS.sub("\ufffd", "\n\n".join(parts))


def _table(table: Table, owner: str) -> str:
    rows = [list(table.headers), *([written(cell) for cell in row] for row in table.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    pads = [str.rjust if table.is_numeric(column) else str.ljust for column in range(len(widths))]
    lines = [
        "  "
        + "  ".join(pad(cell, width) for pad, cell, width in zip(pads, row, widths, strict=True)).rstrip()
        for row in rows
    ]
    return "\n".join(
        [
            owner + table.title,
            *lines,
            *textwrap.wrap(table.note, _WIDTH, initial_indent="  ", subsequent_indent="  "),
        ]
    )
