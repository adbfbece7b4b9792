"""The output options of `bleu`, `perplexity`, `langid` and `matrix`."""

import argparse
import json
from collections.abc import Callable
from pathlib import Path

from postille.core.cli.console import say, show_progress
from postille.core.i18n import _
from postille.core.reports.model import Report
from postille.core.reports.plain_text import as_text
from postille.core.reports.writing import write_report


def add_output_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help=_("print the results as JSON"))
    report = _("write a full report; the extension picks the format; may be repeated")
    parser.add_argument("--report", action="append", default=[], type=Path, metavar="FILE", help=report)


def publish(arguments: argparse.Namespace, shown: Report, full: Callable[[], Report]) -> None:
    for path in arguments.report:
        write_report(path, full(), show_progress)
        say(_("Report written: {file}").format(file=path))
    if arguments.json:
        print(json.dumps(shown.data(), ensure_ascii=False, indent=1))
    else:
        print(as_text(shown))


def decimal_number(written: str) -> float:
    try:
        return float(written.replace(",", "."))
    except ValueError:
        raise argparse.ArgumentTypeError(_("“{value}” is not a number").format(value=written)) from None
