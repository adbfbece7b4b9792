"""`postille-cli agree FILE FILE...`, and the projects that annotators and adjudicators work in."""

import argparse
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

from postille.core.cli import scoring
from postille.core.cli.console import say, show_progress
from postille.core.cli.files import add_reading_options, reading_options
from postille.core.cli.publishing import check_reports
from postille.core.corpus.layer import Document, Kind, Layer, as_reference
from postille.core.errors import InputError
from postille.core.evaluation.adjudication import adjudication_layer, annotator_copy
from postille.core.evaluation.agreement import Agreement
from postille.core.evaluation.gathering import anchored_layers, reading_ahead
from postille.core.evaluation.summary import agreement_json
from postille.core.formats.reading import (
    files_in,
    is_unreviewed,
    main_layer,
    named_layers,
    notes_on,
    read_document,
)
from postille.core.i18n import _
from postille.core.project.project import write_project
from postille.core.reports.annotators import agreement_cautions
from postille.core.reports.contents import agreement_report
from postille.core.reports.provenance import command_line

_PROJECT = "NEW.postille"


def configure(parser: argparse.ArgumentParser) -> None:
    files = _("an annotator's file, a folder of them, or one project that holds several annotators")
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help=files)
    scoring.add_model_options(parser)
    copy = _("measure nothing: write a copy of one tagged file for an annotator to work in")
    parser.add_argument("--copy", type=Path, metavar=_PROJECT, help=copy)
    parser.add_argument("--blind", action="store_true", help=_("leave the tagger's tags out of that copy"))
    adjudicate = _("write a project in which only the disagreements are left to decide")
    parser.add_argument("--adjudicate", type=Path, metavar=_PROJECT, help=adjudicate)
    parser.add_argument("--anonymous", action="store_true", help=_("in that project, hide who chose what"))
    scoring.add_rule_options(parser)
    scoring.add_output_options(parser)
    add_reading_options(parser)


def run(arguments: argparse.Namespace) -> None:
    check_reports(arguments.report, arguments.files)
    for project in filter(None, (arguments.copy, arguments.adjudicate)):
        if project.exists() or project.suffix != ".postille":
            raise InputError.at(project, _("Name a new project, ending in .postille."))
    if arguments.copy:
        _write_copy(arguments)
        return
    document = _gathered(arguments)
    corpus = document.corpus
    annotators = [layer for layer in document.layers if layer.info.kind is Kind.ANNOTATION]
    taggers = [layer for layer in document.layers if layer.info.kind is Kind.PREDICTION]
    if len(annotators) < 2 and (len(arguments.files) > 1 or not annotators):
        # Taggers can agree with each other too.
        annotators, taggers = document.layers, []
    if len(annotators) < 2:
        message = _("Agreement needs two annotators or more. Give a file for each.")
        raise InputError.at(arguments.files[0], message)
    taggers += scoring.run_models(arguments.model, corpus, annotators[0].words if arguments.tokens else None)

    rules = scoring.rules_of(arguments, corpus, [*annotators, *taggers])
    agreement = Agreement(corpus, annotators, taggers, rules, show_progress)
    cautions = [caution.text for caution in agreement_cautions(agreement) if arguments.json]
    for note in notes_on(document) + cautions:
        say(note)
    if arguments.adjudicate:
        _write_adjudication(arguments.adjudicate, Document(corpus, annotators), arguments.anonymous)
    repeated = [*map(str, arguments.files), *scoring.repeated_arguments(arguments)]
    build = partial(agreement_report, agreement, command_line("agree", repeated, rules))
    scoring.publish(arguments, build, partial(agreement_json, agreement), ["summary"])


def _gathered(arguments: argparse.Namespace) -> Document:
    """A layer for each file, or the layers of a single one. A file with no mark is a person's."""
    files = [file for path in arguments.files for file in files_in(path)]
    whole = bool(arguments.adjudicate) or arguments.column not in ("tag", "upos")
    options = reading_options(arguments, annotations=whole)
    with reading_ahead(files[1:], options) as others:
        first = read_document(files[:1], options, show_progress)
        if len(files) == 1:
            sources = [layer for layer in first.layers if "adjudicates" not in layer.info.details]
            return Document(first.corpus, named_layers(first, arguments.layer, files[0]) or sources)
        layers = anchored_layers(files, chain([first], others), first.corpus, show_progress, as_people=False)
    return Document(
        first.corpus, [layer if is_unreviewed(layer) else as_reference(layer) for layer in layers]
    )


def _write_copy(arguments: argparse.Namespace) -> None:
    path, copy = arguments.files[0], arguments.copy
    document = read_document(arguments.files, reading_options(arguments), show_progress)
    predictions = [layer for layer in document.layers if layer.info.kind is Kind.PREDICTION]
    source, *_others = (
        named_layers(document, arguments.layer, path) or predictions or [main_layer(document, path)]
    )
    write_project(copy, annotator_copy(document.corpus, source, copy.stem, blind=arguments.blind))


def _write_adjudication(path: Path, document: Document, anonymous: bool) -> None:
    # A project numbers its layers in order, and opens on the first person's.
    sources = [
        Layer(replace(layer.info, locked=True), layer.words, rank)
        for rank, layer in enumerate(document.layers, 1)
    ]
    reference = adjudication_layer(document.corpus, sources, _("adjudicated"), anonymous=anonymous)
    write_project(path, Document(document.corpus, [reference, *sources]))
