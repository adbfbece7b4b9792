"""Numbers given as options, with a decimal point or a decimal comma."""

import argparse
import math

from postille.core.i18n import _


def number_in(written: str) -> float:
    """NaN, which lies in no range, if it is not a number."""
    try:
        return float(written.replace(",", "."))
    except ValueError:
        return math.nan


def decimal_number(written: str) -> float:
    if not math.isfinite(value := number_in(written)):
        raise argparse.ArgumentTypeError(_("“{value}” is not a number").format(value=written))
    return value


def threshold(written: str) -> float:
    if not 0 <= (value := number_in(written)) <= 1:
        raise argparse.ArgumentTypeError(_("a threshold lies between 0 and 1, such as 0.5"))
    return value


def beta(written: str) -> float:
    if not 0 < (value := number_in(written)) <= 1000:
        raise argparse.ArgumentTypeError(_("beta is a number above 0 and up to 1000, such as 0.5 or 2"))
    return value


def add_beta_option(parser: argparse._ActionsContainer) -> None:
    explanation = _("the weight of recall in F (default: 1)")
    parser.add_argument("--beta", type=beta, default=1.0, metavar="B", help=explanation)
