"""The sample exercise, and its key."""

from dataclasses import replace
from typing import TYPE_CHECKING

from postille.core import samples
from postille.core.corpus.layer import Layer
from postille.core.i18n import _

if TYPE_CHECKING:
    from postille.gui.window import Window


def open_exercise(window: "Window") -> None:
    if window.page:
        # The exercise may be open already, with its notice dismissed.
        offer_key(window)
    window.opener.open_sample(_("Exercise"), samples.exercise, exercise=True)


def offer_key(window: "Window") -> None:
    if window.workspace.project.settings.get("exercise"):
        message = _("Exercise: press Space if a tag is right, or the key of the right tag if it is wrong.")
        window.notices.post("exercise", message, {_("Reveal the key"): lambda: _reveal_key(window)})


def _reveal_key(window: "Window") -> None:
    workspace, project = window.workspace, window.workspace.project
    answers, prediction = project.layer(1), project.layer(0)
    key = next((layer for layer in project.layers if layer.info.details.get("exercise_key")), None)
    if key is None:
        given = samples.exercise_key().layers[0]
        info = replace(given.info, locked=True, details={"exercise_key": True})
        (key,) = project.add_layers(_("Reveal the key"), [Layer(info, given.words)])

    def tagger_view() -> None:
        workspace.compare(key, prediction)
        message = _("The tagger is now scored against the key. Click a cell of the matrix to see its words.")
        window.notices.post("exercise", message, {_("Score my answers"): answers_view, **back})

    def answers_view() -> None:
        workspace.compare(key, answers)
        message = _("Your answers are now scored against the key.")
        window.notices.post("exercise", message, {_("Score the tagger"): tagger_view, **back})

    def exercise_view() -> None:
        workspace.compare(answers, prediction)
        offer_key(window)

    back = {_("Back to the exercise"): exercise_view}
    tagger_view()
