"""`postille-cli bleu REFERENCE... --system FILE`."""

import argparse
from functools import partial
from pathlib import Path

from postille.core.cli.console import say, show_progress
from postille.core.cli.publishing import add_output_options, check_reports, publish
from postille.core.course.translation.bleu import score_files
from postille.core.course.translation.report import bleu_report
from postille.core.course.translation.segments import Normalisation
from postille.core.i18n import _


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("references", nargs="+", type=Path, metavar="REFERENCE", help=_("a reference, one segment a line"))
    system = _("a system's translation, line for line; may be repeated")
    add("--system", action="append", required=True, type=Path, metavar="FILE", help=system)
    add("--lowercase", action="store_true", help=_("ignore letter case"))
    typography = _("make curly apostrophes and quotation marks straight, and compose accents")
    add("--unify-typography", action="store_true", help=typography)
    add("--segments", action="store_true", help=_("print the scores of each segment too"))
    add_output_options(parser)


def run(arguments: argparse.Namespace) -> None:
    check_reports(arguments.report, arguments.references + arguments.system)
    normalisation = Normalisation(arguments.lowercase, arguments.unify_typography)
    systems = score_files(arguments.references, arguments.system, normalisation, show_progress)
    if arguments.json:
        for note in dict.fromkeys(note for system in systems for note in system.notes):
            say(note)
    report = partial(bleu_report, systems, arguments.references, arguments.system, normalisation)
    publish(arguments, report(segments=arguments.segments), report)
