"""`postille-cli tag INPUT... -o OUTPUT`."""

import argparse
from pathlib import Path

from postille.core.cli.console import show_progress
from postille.core.cli.files import (
    add_reading_options,
    add_writing_options,
    check_folder_of,
    export,
    is_among,
    reading_options,
)
from postille.core.errors import InputError
from postille.core.formats.reading import main_layer, read_document
from postille.core.formats.writing import output_format
from postille.core.i18n import _
from postille.core.tagging.catalogue import BUILTIN, find_pipeline
from postille.core.tagging.run import tag_corpus


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs", nargs="+", type=Path, metavar="INPUT", help=_("a file or a folder of texts")
    )
    parser.add_argument("-o", "--output", type=Path, required=True, help=_("its extension picks the format"))
    model_help = _("a spaCy pipeline, by name or folder (default: builtin)")
    parser.add_argument("--model", default=BUILTIN, metavar="NAME|FOLDER", help=model_help)
    retokenize_help = _("ignore the tokens and sentences of an input that has some")
    parser.add_argument("--retokenize", action="store_true", help=retokenize_help)
    add_writing_options(parser)
    add_reading_options(parser)


def run(arguments: argparse.Namespace) -> None:
    output: Path = arguments.output
    chosen = output_format(output, arguments.output_format)
    pipeline = find_pipeline(arguments.model)
    check_folder_of(output)
    if is_among(output, arguments.inputs) or (output.exists() and chosen.name == "postille"):
        raise InputError.at(output, _("Tagging would overwrite an input or a project. Name another output."))
    document = read_document(arguments.inputs, reading_options(arguments, annotations=False))
    keeps_tokens = document.layers and not arguments.retokenize
    tokens = main_layer(document, arguments.inputs[0]).words if keeps_tokens else None
    layer = tag_corpus(document.corpus, pipeline, tokens=tokens, progress=show_progress)
    export(output, document.corpus, layer, format=chosen.name)
