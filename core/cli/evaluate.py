"""`postille-cli evaluate REFERENCE [SYSTEM...]`."""

import argparse
from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np

from postille.core.cli import classify, scoring
from postille.core.cli.console import say, show_progress
from postille.core.cli.files import add_reading_options, reading_options
from postille.core.cli.numbers import threshold
from postille.core.cli.publishing import check_reports
from postille.core.corpus.layer import Document, Kind, Layer
from postille.core.errors import InputError
from postille.core.evaluation.evaluation import Evaluation
from postille.core.evaluation.gathering import (
    anchored_layers,
    reading_ahead,
    with_training_marks,
)
from postille.core.evaluation.ranking import sit_exam, why_unscorable
from postille.core.evaluation.summary import exam_json
from postille.core.formats.reading import (
    files_in,
    main_layer,
    named_layers,
    notes_on,
    read_document,
    reviewed_layer,
)
from postille.core.i18n import _
from postille.core.reports.contents import Selected, evaluation_report
from postille.core.reports.model import Report
from postille.core.reports.overview import cautions
from postille.core.reports.provenance import command_line

_ANY = "*"


def configure(parser: argparse.ArgumentParser) -> None:
    reference = _("the right tags; alone, a project or a table whose own layers are scored")
    parser.add_argument("reference", type=Path, metavar="REFERENCE", help=reference)
    systems = _("a tagged file, or a folder of them, each scored as a system")
    parser.add_argument("systems", nargs="*", default=[], type=Path, metavar="SYSTEM", help=systems)
    scoring.add_model_options(parser)
    parser.add_argument(
        "--reference-layer", metavar="NAME", help=_("the project's layer that is the reference")
    )
    scoring.add_rule_options(parser)
    scoring.add_output_options(parser)
    cell = _("list only the words of this cell of the matrix; * stands for any tag; may be repeated")
    parser.add_argument(
        "--cell", action="append", default=[], nargs=2, metavar=("REFERENCE", "PREDICTED"), help=cell
    )
    add = parser.add_argument_group(_("for a table of a classifier's answers")).add_argument
    add("--positive", metavar="LABEL", help=_("the class to find, against the rest"))
    add(
        "--threshold",
        type=threshold,
        metavar="T",
        help=_("the probability from which an item is positive (default: 0.5)"),
    )
    add_reading_options(parser)


def run(arguments: argparse.Namespace) -> None:
    path: Path = arguments.reference
    check_reports(arguments.report, [path, *arguments.systems])
    # A folder of students' files may well hold the key too.
    files = [
        file
        for given in arguments.systems
        for file in files_in(given)
        if file == given or file.resolve() != path.resolve()
    ]
    if classify.applies(arguments):
        classify.run(arguments, files)
        return
    options = reading_options(arguments, annotations=arguments.column not in ("tag", "upos"))
    with reading_ahead(files, options) as documents:
        document = read_document([path], options, show_progress)
        reference = _reference(document, arguments)
        systems = named_layers(document, arguments.layer, path)
        systems += anchored_layers(files, documents, document.corpus, show_progress, as_people=False)
    models = arguments.model
    if not (systems or models):
        systems = [
            with_training_marks(layer, document.corpus) for layer in _layers_inside(document, reference)
        ]
        models = [] if systems else ["builtin"]
    systems += scoring.run_models(models, document.corpus, reference.words if arguments.tokens else None)

    rules = scoring.rules_of(arguments, document.corpus, [reference, *systems])
    evaluations = sit_exam(document.corpus, reference, systems, rules, show_progress)
    for evaluation in evaluations:
        if problem := why_unscorable(evaluation.comparison):
            raise InputError(problem)
    notes = notes_on(Document(document.corpus, [reference, *systems]))
    if arguments.json:
        notes += [caution.text for evaluation in evaluations for caution in cautions(evaluation.comparison)]
    for note in dict.fromkeys(notes):
        say(note)

    if arguments.positive is not None or arguments.threshold is not None:
        classify.run_on_tags(arguments, [evaluation.comparison for evaluation in evaluations])
        return
    chosen = ["--reference-layer", arguments.reference_layer] if arguments.reference_layer else []
    repeated = [*map(str, [path, *arguments.systems]), *chosen, *scoring.repeated_arguments(arguments)]
    command = command_line("evaluate", repeated, rules)
    selected = _selected(evaluations, arguments.cell)

    def build(sections: Collection[str]) -> Report:
        return evaluation_report(evaluations, command, sections, selected)

    printed = ["ranking"] if len(systems) > 1 else ["summary", "classes", "matrix"]
    scoring.publish(arguments, build, lambda: exam_json(evaluations), ["errors"] if selected else printed)


def _reference(document: Document, arguments: argparse.Namespace) -> Layer:
    if arguments.reference_layer:
        return named_layers(document, [arguments.reference_layer], arguments.reference)[0]
    layer = main_layer(document, arguments.reference)
    if (
        layer.info.kind is Kind.ANNOTATION
        and len(document.layers) > 1
        and not (arguments.systems or arguments.model)
    ):
        # Work that has not begun has no score, which is an answer and not an error.
        return layer
    return reviewed_layer(document, arguments.reference)


def _layers_inside(document: Document, reference: Layer) -> list[Layer]:
    """The predictions, or failing those, the other people's layers."""
    others = [
        layer for layer in document.layers if layer.info.name != reference.info.name and len(layer.words)
    ]
    return [layer for layer in others if layer.info.kind is Kind.PREDICTION] or others


def _selected(evaluations: Sequence[Evaluation], cells: Sequence[Sequence[str]]) -> Selected | None:
    if not cells:
        return None
    if len(evaluations) > 1:
        raise InputError(_("A cell belongs to one system's matrix. Give a single system with --cell."))
    comparison = evaluations[0].comparison
    spelt, found = scoring.speller(comparison.confusion.labels), []
    cells = [[label if label == _ANY else spelt(label) for label in cell] for cell in cells]
    for cell in cells:
        expected, predicted = (None if label == _ANY else label for label in cell)
        if expected and predicted:
            found.append(comparison.words_in([(expected, predicted)]))
        elif expected or predicted:
            found.append(comparison.words_labelled(expected, predicted))
        else:
            found.append(comparison.error_words())
    return Selected(", ".join(map(" → ".join, cells)), np.unique(np.concatenate(found)))
