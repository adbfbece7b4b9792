"""A copy of the project for one annotator to work in."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QLineEdit

from postille.core.corpus.layer import Kind
from postille.core.errors import InputError
from postille.core.evaluation.adjudication import annotator_copy
from postille.core.i18n import _
from postille.core.project.project import write_project
from postille.gui.widgets import choosers
from postille.gui.widgets.forms import FormDialog, choice_box
from postille.gui.widgets.labels import Label

if TYPE_CHECKING:
    from postille.gui.window import Window


def make_copy(window: "Window") -> None:
    if window.tagging.running:
        raise InputError(_("A tagger is still running. Wait for it, so that the copy holds the whole text."))
    CopyDialog(window).open()


class CopyDialog(FormDialog):
    def __init__(self, window: "Window") -> None:
        super().__init__(window, _("Make a copy for an annotator"), _("Save the copy…"), self._save)
        self._window = window
        predictions = [
            layer for layer in window.workspace.project.layers if layer.info.kind is Kind.PREDICTION
        ]
        starts = {"": _("no tags: blind to the tagger")}
        starts |= {
            str(layer.id): _("the tags of “{name}”").format(name=layer.info.name) for layer in predictions
        }
        self.name = QLineEdit(placeholderText=_("Their name, which their layer will bear"))
        self.name.setAccessibleName(_("Annotator"))
        self.start = choice_box(_("Starts from"), starts)
        advice = _(
            "The copy holds none of your own tags. Working blind is slower, but two people who correct the "
            "same tagger agree more than they otherwise would."
        )
        self.form.addRow(_("Annotator"), self.name)
        self.form.addRow(_("Starts from"), self.start)
        self.form.addRow(Label(advice, muted=True, wrap=True))
        self.proceed.setEnabled(False)
        self.name.textChanged.connect(lambda name: self.proceed.setEnabled(bool(name.strip())))

    def _save(self) -> None:
        window, name, start = self._window, self.name.text().strip(), self.start.currentData()
        project = window.workspace.project
        source = project.layer(int(start)) if start else window.workspace.layer
        document = annotator_copy(project.corpus, source.copy(), name, blind=not start)
        stem = "".join(character for character in name if character.isalnum() or character in " -_")
        path = choosers.choose_destination(
            window, self.windowTitle(), stem, {".postille": _("Postille project")}
        )
        if path is None:
            return
        if path.exists():
            message = _("A copy never replaces a file, which may hold someone's work. Choose a new name.")
            window.report(InputError.at(path, message))
            return
        window.jobs.start(
            _("Writing the copy…"),
            lambda progress: write_project(path, document, {}, progress),
            lambda _nothing: _announce(window, path),
        )


def _announce(window: "Window", path: Path) -> None:
    message = _(
        "Send {file} to the annotator. When it comes back, choose Evaluate > Bring in annotators' files."
    )
    window.notices.post("copy", message.format(file=path.name))
