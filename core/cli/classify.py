"""`postille-cli evaluate` on a classifier's table of items, or on one tag against the rest."""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from postille.core.cli.console import say, show_progress
from postille.core.cli.files import reading_options
from postille.core.cli.publishing import publish
from postille.core.cli.scoring import repeated_arguments
from postille.core.course.classifier.detection import holds_items
from postille.core.course.classifier.items import Items
from postille.core.course.classifier.outcome import NEEDS_A_CLASS, judge
from postille.core.course.classifier.reading import read_items
from postille.core.course.classifier.report import classifier_report
from postille.core.course.classifier.storing import read_stored_items
from postille.core.course.classifier.tagged import rule_arguments, words_as_items
from postille.core.errors import InputError
from postille.core.evaluation.comparison import Comparison
from postille.core.evaluation.segmentation import measure_segmentation
from postille.core.i18n import _
from postille.core.project.database import is_project


def applies(arguments: argparse.Namespace) -> bool:
    thresholded, alone = arguments.threshold is not None, not arguments.systems
    return holds_items(arguments.reference, reading_options(arguments), thresholded=thresholded, alone=alone)


def run(arguments: argparse.Namespace, answers: Sequence[Path]) -> None:
    """`answers` are the files of the systems, if the reference's table does not hold them."""
    path = arguments.reference
    if arguments.model or (answers and is_project(path)):
        message = _(
            "This is a table of a classifier's answers. Give it alone, with a column for each system."
        )
        raise InputError.at(path, message)
    if is_project(path):
        items = read_stored_items(path, show_progress)
    else:
        positive = arguments.positive or ""
        items = read_items(path, reading_options(arguments), positive, show_progress, answers)
    if problem := items.single_class_problem():
        raise InputError.at(path, problem)
    if not items.expected.any():
        raise InputError.at(
            path, _("No item has a reference. Add a column “reference”, or fill it in in the window.")
        )
    options = ["--columns", ",".join(arguments.columns)] if arguments.columns else []
    options += ["--sheet", arguments.sheet] * bool(arguments.sheet)
    _publish(arguments, [items], [path, *arguments.systems, *options])


def run_on_tags(arguments: argparse.Namespace, comparisons: Sequence[Comparison]) -> None:
    if not arguments.positive:
        raise InputError(_(NEEDS_A_CLASS))
    files = [*map(str, [arguments.reference, *arguments.systems]), *repeated_arguments(arguments)]
    repeated = rule_arguments(files, comparisons[0].rules)
    tables = [replace(words_as_items(each), segmentation=measure_segmentation(each)) for each in comparisons]
    _publish(arguments, tables, repeated)


def _publish(arguments: argparse.Namespace, tables: Sequence[Items], given: Sequence[object]) -> None:
    outcomes = []
    for items in tables:
        positive = items.find_class(arguments.positive) if arguments.positive else ""
        # Beside a system that has probabilities, one that has only labels keeps them.
        mixed = any(system.probabilities for each in tables for system in each.systems)
        for system in items.systems:
            threshold = None if mixed and not system.probabilities else arguments.threshold
            outcomes.append(judge(items, system, positive, threshold, arguments.beta))
    if arguments.json:
        for note in dict.fromkeys(filter(None, [*tables[0].notes, *(each.caveat() for each in outcomes)])):
            say(note)
    report = partial(classifier_report, outcomes, given)
    publish(arguments, report(errors="errors" in (arguments.sections or ())), report)
