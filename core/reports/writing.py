"""Writes a report in the format that the file's extension names."""

from importlib import import_module
from pathlib import Path

from postille.core.atomic import replacing
from postille.core.errors import InputError
from postille.core.i18n import N_, _
from postille.core.progress import Progress, no_progress
from postille.core.reports.contents import SECTIONS
from postille.core.reports.model import Report

# Each module has `write(path, report, progress)`, and is imported only when its format is asked for.
FORMATS = {
    ".html": ("html_page", N_("Web page, with a clickable matrix")),
    ".pdf": ("pdf", N_("PDF document")),
    ".xlsx": ("workbook", N_("Excel workbook")),
    ".csv": ("csv_table", N_("CSV table")),
    ".json": ("json_data", N_("JSON data")),
    ".tex": ("latex", N_("LaTeX tables")),
    ".svg": ("figures", N_("SVG figure")),
    ".png": ("figures", N_("PNG figure")),
}
FIGURE_SECTIONS = ("matrix", "charts")


def format_of(path: Path) -> str:
    suffix = ".html" if path.suffix.lower() == ".htm" else path.suffix.lower()
    if suffix not in FORMATS:
        message = _("A report cannot be written in this format. End the name with one of: {extensions}.")
        raise InputError.at(path, message.format(extensions=", ".join(FORMATS)))
    return suffix


def usual_sections(suffix: str) -> tuple[str, ...]:
    """What a format holds unless the user chooses otherwise."""
    tables = ("ranking", "summary", "classes", "matrix", "analysis")
    usual = {".csv": ("errors",), ".tex": tables, ".svg": FIGURE_SECTIONS, ".png": FIGURE_SECTIONS}
    # The list of contrasts would push everything else many pages down.
    return usual.get(suffix, tuple(key for key in SECTIONS if key != "contrasts" or suffix == ".xlsx"))


def write_report(path: Path, report: Report, progress: Progress = no_progress) -> None:
    writer = import_module(f"postille.core.reports.{FORMATS[format_of(path)][0]}")
    with replacing(path) as draft:
        writer.write(draft, report, progress)
