"""Items in a project file, so that a reference given by hand is never lost, and can be undone."""

from collections.abc import Mapping, Sequence
from itertools import count, takewhile
from pathlib import Path
from typing import Any

import numpy as np

from postille.core.corpus.layer import Document
from postille.core.corpus.words import Indices, Words
from postille.core.course.classifier.detection import SETTING
from postille.core.course.classifier.items import Items, System
from postille.core.course.classifier.outcome import Outcome
from postille.core.course.classifier.reading import read_items
from postille.core.formats.options import ReadOptions
from postille.core.progress import Progress, no_progress
from postille.core.project.edits import Assign
from postille.core.project.project import read_project, write_project

_ROWS_A_SETTING = 100_000


def import_items(
    source: Path, project: Path, options: ReadOptions, positive: str, progress: Progress
) -> None:
    items = read_items(source, options, positive, progress)
    # A setting is decoded in one go, which would hold the window up for a long column: hence several.
    first, *others = (
        [_answers(system, slice(start, start + _ROWS_A_SETTING)) for system in items.systems]
        for start in range(0, len(items), _ROWS_A_SETTING)
    )
    record = {
        "name": items.name,
        "classes": items.classes.strings,
        "positive": items.positive,
        "notes": items.notes,
        "systems": first,
    }
    settings = {SETTING: record} | {f"{SETTING} {rank}": systems for rank, systems in enumerate(others)}
    write_project(project, Document(items.corpus, [items.reference]), settings)


def stored_items(path: Path, document: Document, settings: Mapping[str, Any]) -> Items:
    record, reference = settings[SETTING], document.layers[0]
    codes = reference.words.vocabulary("tag").encode(record["classes"])
    others = takewhile(bool, (settings.get(f"{SETTING} {rank}") for rank in count()))
    systems = [_system(pieces, codes) for pieces in zip(record["systems"], *others, strict=True)]
    return Items(
        record["name"], document.corpus, reference, systems, str(path), record["positive"], record["notes"]
    )


def read_stored_items(path: Path, progress: Progress = no_progress) -> Items:
    return stored_items(path, *read_project(path, progress))


def set_reference(items: Items, rows: Indices, label: str) -> Assign:
    """An empty label makes the items unchecked."""
    return Assign(items.reference.id, rows, Words.of(tag=[label]))


def confirm_predictions(outcome: Outcome, rows: Indices) -> Assign:
    """Take the prediction as right, for those of these items that have no reference yet."""
    items = outcome.items
    codes = np.array([items.classes.find(label) for label in outcome.labels], np.int32)[
        outcome.predicted(rows)
    ]
    # "not X" and "no answer" are not classes that an item can have.
    kept = (codes > 0) & (items.expected[rows] == 0)
    tags = Words(int(np.count_nonzero(kept)), {"tag": codes[kept]}, {"tag": items.classes})
    return Assign(items.reference.id, rows[kept], tags)


def _answers(system: System, rows: slice) -> dict[str, Any]:
    return {
        "name": system.name,
        "labels": None if system.labels is None else system.labels[rows],
        "probabilities": {name: values[rows] for name, values in system.probabilities.items()},
    }


def _system(pieces: Sequence[dict[str, Any]], codes: Indices) -> System:
    first = pieces[0]
    labels = None if first["labels"] is None else np.concatenate([codes[each["labels"]] for each in pieces])
    probabilities = {
        name: np.concatenate([each["probabilities"][name] for each in pieces])
        for name in first["probabilities"]
    }
    return System(first["name"], labels, probabilities)
