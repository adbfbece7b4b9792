"""`postille-cli perplexity TEXT --train CORPUS`."""

import argparse
from functools import partial
from pathlib import Path

from postille.core.cli.console import show_progress
from postille.core.cli.numbers import decimal_number
from postille.core.cli.publishing import add_output_options, check_reports, publish
from postille.core.course.language_model.kneser_ney import DEFAULT_DISCOUNT, DEFAULT_ORDER
from postille.core.course.language_model.perplexity import read_words, train_on
from postille.core.course.language_model.report import perplexity_report
from postille.core.i18n import _

_SENTENCES_PRINTED = 10


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("text", type=Path, metavar="TEXT", help=_("the text to score"))
    train = _("a file or a folder to learn from; may be repeated")
    add("--train", action="append", required=True, type=Path, metavar="CORPUS", help=train)
    add(
        "--order",
        type=int,
        default=DEFAULT_ORDER,
        metavar="N",
        help=_("the length of the n-grams (default: 3)"),
    )
    discount = _("what each count gives up to shorter n-grams (default: 0.75)")
    add("--discount", type=decimal_number, default=DEFAULT_DISCOUNT, metavar="D", help=discount)
    add("--lowercase", action="store_true", help=_("ignore letter case"))
    add("--sentences", action="store_true", help=_("print every sentence, not only the most surprising"))
    add("--generate", type=int, default=0, metavar="N", help=_("draw this many sentences from the model"))
    add("--seed", type=int, default=0, metavar="N", help=_("another number draws other sentences"))
    add_output_options(parser)


def run(arguments: argparse.Namespace) -> None:
    check_reports(arguments.report, [arguments.text, *arguments.train])
    text = read_words([arguments.text], show_progress)
    model = train_on(arguments.train, arguments.order, arguments.discount, arguments.lowercase, show_progress)
    samples = model.generate(arguments.generate, abs(arguments.seed))
    report = partial(
        perplexity_report, model.score(text, show_progress), arguments.text, arguments.train, samples
    )
    publish(arguments, report(None if arguments.sentences else _SENTENCES_PRINTED), report)
