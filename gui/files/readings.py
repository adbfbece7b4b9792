"""Telling the user how a file was read, with the means to read it otherwise."""

from contextlib import suppress
from typing import TYPE_CHECKING

from postille.core.corpus.layer import Layer
from postille.core.errors import StorageError
from postille.core.formats.empty_cells import read_as, reading_of, stated_reading
from postille.core.formats.options import Empty
from postille.core.i18n import _

if TYPE_CHECKING:
    from postille.gui.window import Window

_MOST_NOTES = 3


def state(window: "Window") -> None:
    project = window.workspace.project
    told = project.settings.get("notes", [])
    notes = dict.fromkeys(note for layer in project.layers for note in layer.info.details.get("notes", ()))
    if new := [note for note in notes if note not in told]:
        window.notices.post("notes", " ".join(new[:_MOST_NOTES]))
        with suppress(StorageError):
            project.remember(notes=list(notes))
    if reading_of(window.workspace.layer):
        _state_empty_cells(window, window.workspace.layer)


def state_on_request(window: "Window") -> None:
    if reading_of(window.workspace.layer):
        _state_empty_cells(window, window.workspace.layer)
    else:
        window.say(_("This layer does not come from a table with empty cells."))


def _state_empty_cells(window: "Window", layer: Layer) -> None:
    right = reading_of(layer) is Empty.RIGHT
    title = _("Read them as “not checked”") if right else _("Read them as “the tagger is right”")

    def switch() -> None:
        edits = read_as(layer, Empty.UNCHECKED if right else Empty.RIGHT)
        window.workspace.edit(_("Empty cells read the other way"), edits)
        _state_empty_cells(window, layer)

    window.notices.post("empty", stated_reading(layer), {title: switch} if layer.editable else {})
