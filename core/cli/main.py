"""`postille-cli`: choose the command, and turn a failure into one message and exit status 2."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from postille.core.errors import InputError, PostilleError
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


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """One message, where argparse would bury it under the whole usage."""
        remedy = _("See “{command} --help”.").format(command=self.prog)
        raise InputError(f"{message}. {remedy}")


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected output would otherwise take the legacy code page on Windows.
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        _run(sys.argv[1:] if argv is None else argv)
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


def _run(given: Sequence[str]) -> None:
    name = given[0] if given else ""
    if name not in COMMANDS:
        _overview().parse_args(given or ["--help"])
        return
    module = import_module(f"postille.core.cli.{name}")
    parser = _Parser(f"postille-cli {name}", description=_(COMMANDS[name]))
    module.configure(parser)
    # Files may come before, between or after the options.
    module.run(parser.parse_intermixed_args(given[1:]))


def _overview() -> argparse.ArgumentParser:
    from importlib.metadata import version

    parser = _Parser("postille-cli", description=_("Postille without a window."))
    parser.add_argument("--version", action="version", version=f"Postille {version('postille')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=_(summary))
    return parser
