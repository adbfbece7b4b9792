"""`postille-cli adapt INPUT -o FOLDER`."""

import argparse
import json
from pathlib import Path

from postille.core.cli.console import show_progress
from postille.core.cli.files import add_reading_options, reading_options
from postille.core.formats.reading import read_reference
from postille.core.i18n import _
from postille.core.tagging.adaptation import adapt
from postille.core.tagging.catalogue import BUILTIN

_FIGURES = ("learned", "kept_aside", "before", "after", "wrong_before", "wrong_after")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", type=Path, metavar="INPUT", help=_("a project or a file with reviewed tags"))
    output_help = _("the new pipeline folder")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FOLDER", help=output_help)
    model_help = _("the pipeline to start from: builtin, or one adapted from it")
    parser.add_argument("--model", default=BUILTIN, metavar="NAME|FOLDER", help=model_help)
    parser.add_argument("--json", action="store_true", help=_("print the figures as JSON"))
    add_reading_options(parser)


def run(arguments: argparse.Namespace) -> None:
    document = read_reference(arguments.input, reading_options(arguments, annotations=False))
    result = adapt(document.corpus, document.layers[0], arguments.output, show_progress, arguments.model)
    figures = {name: getattr(result, name) for name in _FIGURES}
    print(json.dumps(figures) if arguments.json else result.summary())
