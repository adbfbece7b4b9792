"""Copying, naming, locking and removing layers."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtWidgets import QInputDialog

from postille.core.corpus.columns import Route
from postille.core.corpus.layer import Kind, Layer, layer_to_review
from postille.core.errors import InputError
from postille.core.formats.reading import is_unreviewed
from postille.core.i18n import N_, _
from postille.core.project import review
from postille.core.project.edits import Describe
from postille.gui.actions import Action, Menu, Needs
from postille.gui.workspace import Workspace

if TYPE_CHECKING:
    from postille.gui.window import Window


def copy_layer(window: "Window") -> None:
    workspace, layer = window.workspace, window.workspace.layer
    if window.tagging.running:
        raise InputError(_("A tagger is already running. Wait for it, or cancel it first."))
    if layer.info.kind is Kind.PREDICTION:
        copy, system = layer_to_review(layer, _("my corrections")), layer
    else:
        copy, system = Layer(replace(layer.info, locked=False), layer.words), workspace.system or layer
    label = _("“{name}” copied").format(name=layer.info.name)
    workspace.add_layers(label, [copy], lambda added: workspace.compare(added[0], system))


def rename_layer(window: "Window", layer: Layer | None) -> None:
    if layer is None:
        return
    name, accepted = QInputDialog.getText(
        window,
        _("Rename the layer"),
        _("New name of the layer, as the toolbar and the reports will show it:"),
        text=layer.info.name,
    )
    if accepted and (name := " ".join(name.split())) not in ("", layer.info.name):
        project = window.workspace.project
        name = project.free_name(name)
        # Reports name the prediction that a reference's author saw.
        readers = [other for other in project.layers if other.info.saw == layer.info.name]
        edits = [Describe(other.id, replace(other.info, saw=name)) for other in readers if other is not layer]
        label = _("“{old}” renamed “{new}”").format(old=layer.info.name, new=name)
        window.workspace.edit(label, [Describe(layer.id, replace(layer.info, name=name)), *edits])


def toggle_lock(window: "Window") -> None:
    layer = window.workspace.layer
    label = (_("“{name}” unlocked") if layer.info.locked else _("“{name}” locked")).format(
        name=layer.info.name
    )
    window.workspace.edit(label, [Describe(layer.id, replace(layer.info, locked=not layer.info.locked))])


def remove_layer(window: "Window", layer: Layer | None) -> None:
    if layer is None:
        return
    if len(window.workspace.project.layers) == 1:
        raise InputError(_("A project keeps at least one layer."))
    if layer.info.locked:
        review.check_editable(layer)
    label = _("“{name}” removed").format(name=layer.info.name)
    window.workspace.edit(label, [Describe(layer.id, replace(layer.info, removed=True))])


def take_as_reference(window: "Window") -> None:
    """Make the opened file the reference. Corrections already made are kept."""
    workspace, layer = window.workspace, window.workspace.layer
    count = len(layer.words)
    edits = workspace.work_out(count, lambda: review.confirm(layer, np.arange(count), Route.IN_ORDER))
    descriptions = []
    if prediction := _file_under_review(workspace):
        descriptions = [
            Describe(prediction.id, replace(prediction.info, removed=True)),
            Describe(layer.id, replace(prediction.info, kind=Kind.ANNOTATION)),
        ]
    if workspace.edit(_("Every tag taken as the reference"), [*edits, *descriptions]):
        window.notices.dismiss("prediction")


def offer_reference(window: "Window") -> None:
    """A file with no mark of review opens as a prediction, but may well be a reference."""
    file = _file_under_review(window.workspace)
    if file and not is_unreviewed(file) and not window.workspace.words["status"].any():
        message = _("“{name}” was opened as a prediction, for you to correct.").format(name=file.info.name)
        offers = {_("It is a reference"): window.commands["as_reference"].trigger}
        window.notices.post("prediction", message, offers)


def _file_under_review(workspace: Workspace) -> Layer | None:
    saw = workspace.layer.info.saw
    return next(
        (each for each in workspace.project.layers if each.info.name == saw and each.info.source), None
    )


def _action(
    id: str, title: str, run: "Callable[[Window], object]", group: int, needs: Needs = Needs.PROJECT
) -> Action:
    return Action(id, title, run, Menu.LAYERS, group, needs=needs)


ACTIONS = [
    _action("copy_layer", N_("Work on a copy of this layer"), copy_layer, 10, Needs.WORDS),
    _action(
        "rename_layer",
        N_("Rename this layer…"),
        lambda window: rename_layer(window, window.workspace.layer),
        10,
    ),
    Action(
        "lock_layer",
        N_("Lock this layer"),
        toggle_lock,
        Menu.LAYERS,
        10,
        checked=lambda window: window.workspace.layer.info.locked,
    ),
    _action("as_reference", N_("Take every tag as the reference"), take_as_reference, 10, Needs.WORDS),
    _action(
        "remove_layer",
        N_("Remove this layer"),
        lambda window: remove_layer(window, window.workspace.layer),
        10,
    ),
    _action(
        "rename_system",
        N_("Rename the compared layer…"),
        lambda window: rename_layer(window, window.workspace.system),
        20,
        Needs.COMPARISON,
    ),
    _action(
        "remove_system",
        N_("Remove the compared layer"),
        lambda window: remove_layer(window, window.workspace.system),
        20,
        Needs.COMPARISON,
    ),
]
