"""How the empty cells of a column of corrections were read: saying so, and changing it afterwards."""

from dataclasses import replace

import numpy as np

from postille.core.corpus.columns import Status
from postille.core.corpus.layer import Layer
from postille.core.corpus.words import Words
from postille.core.formats.options import Empty
from postille.core.i18n import ngettext, number
from postille.core.project.edits import Assign, Describe, Edit

EMPTY_CELL = "empty_cell"  # a column that is set on the words whose cell was empty


def reading_of(layer: Layer) -> Empty | None:
    reading = layer.info.details.get("empty")
    return Empty(reading) if reading and layer.words[EMPTY_CELL].any() else None


def stated_reading(layer: Layer) -> str:
    count = int(np.count_nonzero(layer.words[EMPTY_CELL]))
    if reading_of(layer) is Empty.RIGHT:
        message = ngettext(
            "In “{name}”, {count} empty cell is read as “the tagger is right”.",
            "In “{name}”, {count} empty cells are read as “the tagger is right”.",
            count,
        )
    else:
        message = ngettext(
            "In “{name}”, {count} empty cell is read as “not checked”.",
            "In “{name}”, {count} empty cells are read as “not checked”.",
            count,
        )
    return message.format(name=layer.info.name, count=number(count))


def read_as(layer: Layer, reading: Empty) -> list[Edit]:
    """Words that were corrected or doubted since then keep their status."""
    before, after = (Status.UNREVIEWED, Status.CONFIRMED)[:: 1 if reading is Empty.RIGHT else -1]
    words = np.flatnonzero((layer.words[EMPTY_CELL] != 0) & (layer.words["status"] == before))
    info = replace(layer.info, details=layer.info.details | {"empty": reading.value})
    return [Assign(layer.id, words, Words.of(status=[after])), Describe(layer.id, info)]
