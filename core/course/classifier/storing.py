"""Items in a project file, so that a reference given by hand is never lost, and can be undone."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from postille.core.corpus.layer import Document
from postille.core.corpus.words import Indices, Words
from postille.core.course.classifier.detection import SETTING
from postille.core.course.classifier.items import Items, System
from postille.core.course.classifier.reading import read_items
from postille.core.formats.options import ReadOptions
from postille.core.formats.tables.spreadsheets import write_table
from postille.core.progress import Progress, no_progress
from postille.core.project.edits import Assign, Edit
from postille.core.project.project import read_project, write_project


def import_items(
    source: Path, project: Path, options: ReadOptions, positive: str, progress: Progress
) -> None:
    items = read_items(source, options, positive, progress)
    record = {
        "name": items.name,
        "classes": items.classes.strings,
        "positive": items.positive,
        "notes": items.notes,
        "systems": [vars(system) for system in items.systems],
    }
    write_project(project, Document(items.corpus, [items.reference]), {SETTING: record})


def stored_items(path: Path, document: Document, settings: Mapping[str, Any]) -> Items:
    record, reference = settings[SETTING], document.layers[0]
    codes = reference.words.vocabulary("tag").encode(record["classes"])
    systems = [
        System(each["name"], None if each["labels"] is None else codes[each["labels"]], each["probabilities"])
        for each in record["systems"]
    ]
    return Items(
        record["name"], document.corpus, reference, systems, str(path), record["positive"], record["notes"]
    )


def read_stored_items(path: Path, progress: Progress = no_progress) -> Items:
    return stored_items(path, *read_project(path, progress))


def set_reference(items: Items, rows: Indices, labels: list[str]) -> list[Edit]:
    """One label for all the rows, or one each. An empty label makes an item unchecked."""
    return [Assign(items.reference.id, rows, Words.of(tag=labels))] if len(rows) else []


def export_items(path: Path, items: Items, progress: Progress = no_progress) -> None:
    """The table with its reference as it now stands, under headers that read back the same."""
    columns: dict[str, list[Any]] = {
        "text": list(map(items.text, range(len(items)))),
        "reference": items.classes.decode(items.expected),
    }
    for system in items.systems:
        progress(0.5)
        owner = f" {system.name}" * (len(items.systems) > 1)
        if system.labels is not None:
            columns["prediction" + owner] = items.classes.decode(system.labels)
        for name, values in system.probabilities.items():
            columns[f"probability {name}" if not owner else f"probability{owner} ({name})"] = values.tolist()
    write_table(path, [list(columns), *zip(*columns.values(), strict=True)])
