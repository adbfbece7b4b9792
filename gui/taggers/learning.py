"""Learn from my corrections: adapt in the background, tag again, and say what was gained."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from postille.core.corpus.layer import Layer
from postille.core.errors import InputError
from postille.core.i18n import _
from postille.core.tagging.adaptation import COLUMNS_READ, Adaptation, adapt, free_folder
from postille.core.tagging.builtin.folder import save_copy
from postille.core.tagging.catalogue import PipelineInfo
from postille.gui.widgets.choosers import choose_folder

if TYPE_CHECKING:
    from postille.gui.window import Window

_TOPIC = "learning"


def learn_from_corrections(window: "Window") -> None:
    if window.tagging.running:
        raise InputError(_("A tagger is already running. Wait for it, or cancel it first."))
    project, layer = window.workspace.project, window.workspace.layer
    snapshot = Layer(layer.info, layer.words.copy(COLUMNS_READ))
    window.notices.dismiss(_TOPIC)
    window.jobs.start(
        _("Learning from your corrections…"),
        partial(adapt, project.corpus, snapshot, free_folder(project.path.stem)),
        partial(_show, window),
        key=_TOPIC,
        isolated=True,
    )


def _show(window: "Window", result: Adaptation) -> None:
    offers = {_("Save as a pipeline folder…"): lambda: _save(window, result)}
    window.notices.post(_TOPIC, result.summary(), offers)
    window.tagging.start(result.pipeline.key, on_tokens=True)


def _save(window: "Window", result: Adaptation) -> None:
    window.notices.post(_TOPIC, result.summary())
    save_pipeline(window, window, result.pipeline)


def save_pipeline(window: "Window", parent: QWidget, pipeline: PipelineInfo) -> None:
    if folder := choose_folder(parent, _("Choose where to put the pipeline’s folder")):
        window.jobs.start(
            _("Saving the pipeline…"),
            lambda _progress: save_copy(pipeline.location, folder / pipeline.name),
            lambda saved: window.notices.post("saved", _("Pipeline saved in {folder}").format(folder=saved)),
        )
