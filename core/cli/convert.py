"""`postille-cli convert INPUT OUTPUT`."""

import argparse
from pathlib import Path

from postille.core.cli.console import say, show_progress
from postille.core.cli.files import (
    add_reading_options,
    add_writing_options,
    check_folder_of,
    export,
    is_among,
    reading_options,
)
from postille.core.corpus.layer import Kind, as_reference
from postille.core.errors import InputError
from postille.core.formats.reading import (
    is_unreviewed,
    main_layer,
    named_layers,
    notes_on,
    prediction_behind,
    read_document,
)
from postille.core.formats.writing import output_format
from postille.core.i18n import _
from postille.core.project.database import is_project
from postille.core.project.project import read_project, write_project


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs", nargs="+", type=Path, metavar="INPUT", help=_("a file, a folder or a project")
    )
    parser.add_argument("output", type=Path, metavar="OUTPUT", help=_("its extension picks the format"))
    parser.add_argument("--layer", help=_("the name of the layer to write, if there are several"))
    add_writing_options(parser)
    add_reading_options(parser)


def run(arguments: argparse.Namespace) -> None:
    chosen = output_format(arguments.output, arguments.output_format)
    # `convert *.conllu` would otherwise overwrite the last of them.
    if len(arguments.inputs) > 1 and arguments.output.exists():
        message = _("This file exists, and several inputs were given. Remove it, or name another output.")
        raise InputError.at(arguments.output, message)
    check_folder_of(arguments.output)
    if is_among(arguments.output, [path for path in arguments.inputs if path.is_file()]):
        raise InputError.at(arguments.output, _("Converting would overwrite the input. Name another output."))
    if _holds_work(arguments.output):
        message = _("This project holds someone’s work, which would be lost. Name another output.")
        raise InputError.at(arguments.output, message)
    document = read_document(arguments.inputs, reading_options(arguments), show_progress)
    for note in notes_on(document):
        say(note)
    if len(document.layers) == 1 and not is_unreviewed(document.layers[0]):
        document.layers = [as_reference(document.layers[0])]
    if chosen.name == "postille" and not arguments.layer:
        write_project(arguments.output, document, progress=show_progress)
        return
    layer = main_layer(document, arguments.inputs[0])
    if arguments.layer:
        [layer] = named_layers(document, [arguments.layer], arguments.inputs[0])
    prediction = prediction_behind(document, layer) if layer.info.kind is Kind.ANNOTATION else None
    export(arguments.output, document.corpus, layer, prediction, chosen.name)


def _holds_work(path: Path) -> bool:
    """Only the window leaves settings in a project."""
    return path.is_file() and is_project(path) and bool(read_project(path)[1])
