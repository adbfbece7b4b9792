"""The output of every command that gives results: a summary or JSON, and reports."""

import argparse
import json
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from postille.core.cli.console import say, show_progress
from postille.core.cli.files import check_folder_of, is_among
from postille.core.errors import InputError
from postille.core.i18n import _
from postille.core.reports.model import Report
from postille.core.reports.plain_text import as_text
from postille.core.reports.writing import FORMATS, format_of, write_report


def add_output_options(parser: argparse.ArgumentParser) -> argparse._ArgumentGroup:
    group = parser.add_argument_group(_("output"))
    group.add_argument("--json", action="store_true", help=_("print the results as JSON"))
    report = _("write a report; may be repeated; the extension picks the format: {extensions}")
    report = report.format(extensions=" ".join(FORMATS))
    group.add_argument("--report", action="append", default=[], type=Path, metavar="FILE", help=report)
    return group


def check_reports(reports: Iterable[Path], inputs: Sequence[Path]) -> None:
    """Refuse before the long work, and never write over an input."""
    for report in reports:
        format_of(report)
        check_folder_of(report)
        if is_among(report, inputs):
            raise InputError.at(report, _("The report would overwrite an input. Name another file."))


def publish(arguments: argparse.Namespace, shown: Report, full: Callable[[], Report]) -> None:
    write_and_print(arguments, lambda _path: full(), lambda: shown, shown.data)


def write_and_print(
    arguments: argparse.Namespace,
    written: Callable[[Path], Report],
    shown: Callable[[], Report],
    data: Callable[[], object],
) -> None:
    """Only what the options ask for is computed."""
    for path in arguments.report:
        write_report(path, written(path), show_progress)
        say(_("Report written: {file}").format(file=path))
    print(json.dumps(data(), ensure_ascii=False, indent=1) if arguments.json else as_text(shown()))
