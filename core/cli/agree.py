"""`postille-cli agree FILE FILE...`."""

import argparse
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

from postille.core.cli import scoring
from postille.core.cli.console import say, show_progress
from postille.core.cli.files import add_reading_options, reading_options
from postille.core.corpus.layer import Document, Kind, Layer
from postille.core.errors import InputError
from postille.core.evaluation.adjudication import adjudication_layer
from postille.core.evaluation.agreement import Agreement
from postille.core.evaluation.gathering import anchored_layers, named_layers, reading_ahead
from postille.core.evaluation.summary import agreement_json
from postille.core.formats.reading import files_in, notes_on, read_document
from postille.core.i18n import _
from postille.core.reports.annotators import agreement_cautions
from postille.core.reports.contents import agreement_report
from postille.core.reports.provenance import command_line


def configure(parser: argparse.ArgumentParser) -> None:
    files = _("an annotator's file, a folder of them, or one project that holds several annotators")
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help=files)
    scoring.add_model_options(parser)
    adjudicate = _("write a project in which only the disagreements are left to decide")
    parser.add_argument("--adjudicate", type=Path, metavar="NEW.postille", help=adjudicate)
    parser.add_argument("--anonymous", action="store_true", help=_("in that project, hide who chose what"))
    scoring.add_rule_options(parser)
    scoring.add_output_options(parser)
    add_reading_options(parser)


def run(arguments: argparse.Namespace) -> None:
    scoring.check_reports(arguments.report, arguments.files)
    project: Path | None = arguments.adjudicate
    if project and (project.exists() or project.suffix != ".postille"):
        raise InputError.at(project, _("Name a new project, ending in .postille."))
    files = [file for path in arguments.files for file in files_in(path)]
    options = reading_options(arguments, annotations=arguments.column not in ("tag", "upos"))
    with reading_ahead(files[1:], options) as others:
        document = read_document(files[:1], options, show_progress)
        corpus = document.corpus
        if len(files) > 1:
            layers = anchored_layers(files, chain([document], others), corpus, show_progress, as_people=True)
        else:
            sources = [layer for layer in document.layers if "adjudicates" not in layer.info.details]
            layers = named_layers(document, arguments.layer, files[0]) or sources
    annotators = [layer for layer in layers if layer.info.kind is Kind.ANNOTATION]
    if len(annotators) < 2:
        raise InputError.at(files[0], _("Agreement needs two annotators or more. Give a file for each."))
    taggers = [layer for layer in layers if layer.info.kind is Kind.PREDICTION]
    taggers += scoring.run_models(arguments.model, corpus, annotators[0].words if arguments.tokens else None)

    rules = scoring.rules_of(arguments, corpus, [*annotators, *taggers])
    agreement = Agreement(corpus, annotators, taggers, rules, show_progress)
    cautions = [caution.text for caution in agreement_cautions(agreement) if arguments.json]
    for note in notes_on(Document(corpus, annotators)) + cautions:
        say(note)
    if project:
        _write_adjudication(project, Document(corpus, annotators), arguments.anonymous)
    command = command_line(
        "agree", [*map(str, arguments.files), *scoring.repeated_arguments(arguments)], rules
    )
    build = partial(agreement_report, agreement, command)
    scoring.publish(arguments, build, partial(agreement_json, agreement), ["summary"])


def _write_adjudication(path: Path, document: Document, anonymous: bool) -> None:
    from postille.core.project.project import write_project

    # A project numbers its layers in order, and opens on the first person's.
    sources = [
        Layer(replace(layer.info, locked=True), layer.words, rank)
        for rank, layer in enumerate(document.layers, 1)
    ]
    reference = adjudication_layer(document.corpus, sources, _("adjudicated"), anonymous=anonymous)
    write_project(path, Document(document.corpus, [reference, *sources]))
