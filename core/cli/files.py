"""The options of every command that reads or writes files."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from postille.core.cli.console import say, show_progress
from postille.core.corpus.layer import Layer
from postille.core.corpus.text import Corpus
from postille.core.errors import InputError
from postille.core.formats.losses import losses, passes_for_reference
from postille.core.formats.options import Empty, ReadOptions, Role
from postille.core.formats.reading import files_in
from postille.core.formats.registry import READABLE, WRITABLE
from postille.core.formats.writing import output_format, write_document
from postille.core.i18n import _
from postille.core.tagsets.catalogue import all_tagsets
from postille.core.tagsets.tagset import OTHER


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(_("how to read a file, when its content does not say"))
    formats = [entry.name for entry in READABLE]
    group.add_argument("--from", dest="input_format", choices=formats, help=_("the format of the input"))
    columns_help = _("what each column of a table holds, in order and with commas: {roles}")
    group.add_argument("--columns", type=_roles, help=columns_help.format(roles=", ".join(Role)))
    empty_help = _("what an empty correction means: the tagger is right, or the word is not checked")
    group.add_argument("--empty", choices=[meaning.value for meaning in Empty], help=empty_help)
    tagsets = [*(tagset.name for tagset in all_tagsets()), OTHER]
    group.add_argument("--tagset", choices=tagsets, help=_("the tagset of the input"))
    group.add_argument("--sheet", help=_("the sheet of a workbook"))


def reading_options(arguments: argparse.Namespace, *, annotations: bool = True) -> ReadOptions:
    empty = Empty(arguments.empty) if arguments.empty else None
    return ReadOptions(
        arguments.input_format, arguments.columns, empty, arguments.tagset, arguments.sheet, annotations
    )


def add_writing_options(parser: argparse.ArgumentParser) -> None:
    formats = [entry.name for entry in WRITABLE]
    explanation = _("the format of the output, if its extension does not say")
    parser.add_argument("--to", dest="output_format", choices=formats, help=explanation)


def check_folder_of(output: Path) -> None:
    if not output.parent.is_dir():
        raise InputError.at(output, _("Its folder does not exist. Create it, or name another output."))


def is_among(output: Path, inputs: Sequence[Path]) -> bool:
    files = (file for path in inputs for file in files_in(path))
    return output.exists() and any(file.exists() and output.samefile(file) for file in files)


def export(
    path: Path, corpus: Corpus, layer: Layer, prediction: Layer | None = None, format: str | None = None
) -> None:
    """Say what the format cannot hold, then write."""
    chosen = output_format(path, format)
    if lost := losses(chosen, corpus, layer):
        say(_("The format “{format}” cannot hold:").format(format=chosen.title))
        say("\n".join(f"- {loss}" for loss in lost))
    if passes_for_reference(chosen, layer):
        say(_("Unreviewed tags will look like reviewed ones. CoNLL-U and tables keep them apart."))
    write_document(path, corpus, layer, prediction=prediction, format=chosen.name, progress=show_progress)


def _roles(written: str) -> tuple[Role, ...]:
    try:
        return tuple(Role(name.strip().lower() or Role.IGNORE) for name in written.split(","))
    except ValueError:
        message = _("each column must be one of: {roles}").format(roles=", ".join(Role))
        raise argparse.ArgumentTypeError(message) from None
