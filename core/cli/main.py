"""`postille-cli`: choose the command, and turn a failure into one message and exit status 2."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from postille.core.errors import PostilleError
from postille.core.i18n import N_, _

# Each is a module of this package with `configure(parser)` and `run(arguments)`.
# Only the chosen one is imported, so a command never pays for another's libraries.
COMMANDS = {
    "tag": N_("tag texts with a spaCy pipeline"),
    "convert": N_("write a file or a project in another format"),
    "evaluate": N_("score taggers or classifiers against a reference"),
    "agree": N_("measure the agreement between annotators"),
    "adapt": N_("adapt the built-in pipeline to reviewed words"),
    "models": N_("list or install pipelines"),
    "matrix": N_("score a confusion matrix given as counts"),
    "bleu": N_("score translations with BLEU and chrF"),
    "perplexity": N_("score a text with an n-gram language model"),
    "langid": N_("compare methods of language identification"),
}


def main(argv: Sequence[str] | None = None) -> int:
    given = list(sys.argv[1:] if argv is None else argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected output would otherwise take the legacy code page on Windows.
        sys.stdout.reconfigure(encoding="utf-8")
    parser = argparse.ArgumentParser("postille-cli", description=_("Postille without a window."))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=_(summary), description=_(summary))
        if given[:1] == [name]:
            module = import_module(f"postille.core.cli.{name}")
            module.configure(command)
            command.set_defaults(run=module.run)
    arguments = parser.parse_args(given)
    try:
        arguments.run(arguments)
        sys.stdout.flush()
    except PostilleError as error:
        print(f"postille-cli: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader left, as `head` does. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return 0
