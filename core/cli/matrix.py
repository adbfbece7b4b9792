"""`postille-cli matrix 240,60 80,620`."""

import argparse
import re

from postille.core.cli.numbers import add_beta_option
from postille.core.cli.publishing import add_output_options, check_reports, publish
from postille.core.course.classifier.report import matrix_report
from postille.core.course.classifier.typed import typed_matrix
from postille.core.i18n import _


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    row = _("for one reference class, the count of each prediction, with commas; ? if it is not known")
    add("rows", nargs="+", metavar="ROW", help=row)
    add("--labels", metavar="A,B", help=_("the names of the classes, in the order of the rows"))
    add_beta_option(parser)
    add_output_options(parser)


def run(arguments: argparse.Namespace) -> None:
    check_reports(arguments.report, [])
    cells = [re.split(r"\s*[,;]\s*|\s+", row.strip()) for row in arguments.rows]
    names = arguments.labels.split(",") if arguments.labels else [str(n + 1) for n in range(len(cells))]
    report = matrix_report(typed_matrix(names, cells, arguments.beta))
    publish(arguments, report, lambda: report)
