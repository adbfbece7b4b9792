"""A project as one more format to convert from and to."""

from dataclasses import replace
from pathlib import Path

from postille.core.corpus.layer import Document, Kind
from postille.core.formats.source import Export, Source
from postille.core.i18n import _
from postille.core.project.project import read_project, write_project


def read(source: Source) -> Document:
    document, settings = read_project(source.path, source.progress)
    if "items" in settings:
        raise source.error(_("This project holds a classifier’s items. Export their table from its window."))
    people = [layer for layer in document.layers if layer.info.kind is Kind.ANNOTATION]
    edited, _system = settings.get("compared", (None, None))
    for layer in people:
        # What the window knew, which the command line needs in order to give the same figures.
        known = {"edited": layer.id == edited} if len(people) > 1 else {}
        known |= {"seed": settings["sample"][0]} if "sample" in settings else {}
        layer.info = replace(layer.info, details=layer.info.details | known)
    return document


def write(export: Export, path: Path) -> None:
    layers = [layer for layer in (export.prediction, export.layer) if layer]
    write_project(path, Document(export.corpus, layers), progress=export.progress)
