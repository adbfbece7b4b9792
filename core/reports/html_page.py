"""A report as one web page that needs no network, in which the matrix filters the list of errors."""

from base64 import b64encode
from collections.abc import Iterator
from html import escape
from pathlib import Path

import jinja2
from markupsafe import Markup

from postille.core.i18n import _, language, number
from postille.core.progress import Progress
from postille.core.reports import palette
from postille.core.reports.model import Cell, Chart, Listing, Report, Value, written
from postille.resources import FOLDER

_MOST_CLASSES = 60
_FIRST_ROWS = 200


def write(path: Path, report: Report, progress: Progress) -> None:
    def listed(listing: Listing) -> Iterator[Markup]:
        # Built here, as the template would take five times as long over fifty thousand rows.
        for line, row in listing.lines(progress):
            cells = "<td>".join([escape(written(cell), quote=False) for cell in row])
            yield Markup(f"<tr{' hidden' * (line >= _FIRST_ROWS)}><td>{cells}</tr>\n")

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(FOLDER / "templates"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = environment.get_template("report.html").stream(
        report=report,
        language=language(),
        kind=lambda block: type(block).__name__,
        written=written,
        number=number,
        explained=_explained,
        image=_image,
        listed=listed,
        progress=progress,
        colours=palette.cell_colours,
        most_classes=_MOST_CLASSES,
        first_rows=_FIRST_ROWS,
        words={
            "about": _("How this was measured"),
            "caution": _("Caution"),
            "total": _("Total"),
            "hint": _("Click a cell, a row or a column to list its errors."),
            "all": _("Show all"),
            "more": _("Show more"),
            "filter": _("Find…"),
        },
    )
    with path.open("w", encoding="utf-8") as file:
        file.writelines(page)


def _explained(cell: Cell) -> str:
    if not isinstance(cell, Value) or cell.explain is None:
        return ""
    explanation = cell.explain()
    return f"{explanation.meaning}\n{explanation.formula}"


def _image(chart: Chart) -> str:
    from postille.core.reports.figures import drawn

    return "data:image/svg+xml;base64," + b64encode(drawn(chart, "svg")).decode()
