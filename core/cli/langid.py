"""`postille-cli langid FOLDER`."""

import argparse
from dataclasses import fields
from functools import partial
from pathlib import Path

from postille.core.cli.console import show_progress
from postille.core.cli.numbers import decimal_number
from postille.core.cli.publishing import add_output_options, check_reports, publish
from postille.core.course.langid.experiment import run_experiment
from postille.core.course.langid.methods import Bayes, Settings, Unit
from postille.core.course.langid.report import langid_report
from postille.core.i18n import _


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=Path, metavar="FOLDER", help=_("one file or subfolder a language, one passage a line"))
    identify = _("give each method's verdict on this text; may be repeated")
    add("--identify", action="append", default=[], metavar="TEXT", help=identify)
    add("--seed", type=int, metavar="N", help=_("another number gives another split (default: 0)"))
    add(
        "--test-share", type=decimal_number, metavar="S", help=_("the share kept for the test (default: 0.2)")
    )
    add("--frequent-words", type=int, metavar="N", help=_("the words kept for each language (default: 100)"))
    add(
        "--frequent-ngrams",
        type=int,
        metavar="N",
        help=_("the n-grams kept for each language (default: 300)"),
    )
    add_output_options(parser)
    add = parser.add_argument_group(_("the supervised method")).add_argument
    add("--unit", type=Unit, choices=list(Unit), help=_("what is counted (default: characters)"))
    add(
        "--ngram-range",
        type=int,
        nargs=2,
        metavar=("MIN", "MAX"),
        help=_("the n-gram lengths (default: 1 3)"),
    )
    add("--features", type=int, metavar="N", help=_("how many n-grams are kept (default: 10000)"))
    add("--bayes", type=Bayes, choices=list(Bayes), help=_("the kind of naive Bayes (default: multinomial)"))


def run(arguments: argparse.Namespace) -> None:
    arguments.ngram_range = arguments.ngram_range and tuple(arguments.ngram_range)
    given = {field.name: getattr(arguments, field.name) for field in fields(Settings)}
    settings = Settings(**{name: value for name, value in given.items() if value is not None})
    check_reports(arguments.report, [arguments.folder])
    experiment = run_experiment(arguments.folder, settings, show_progress)
    report = partial(langid_report, experiment, arguments.folder, arguments.identify)
    publish(arguments, report(brief=True), report)
