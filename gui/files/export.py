"""Choosing a format, seeing what it cannot hold, and writing the file."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout

from postille.core.corpus.layer import Layer
from postille.core.errors import InputError
from postille.core.formats.layers import Review, review_of
from postille.core.formats.losses import losses, passes_for_reference
from postille.core.formats.reading import prediction_behind
from postille.core.formats.registry import FORMATS, WRITABLE, Format, Holds
from postille.core.formats.writing import write_document
from postille.core.i18n import _
from postille.gui import preferences
from postille.gui.widgets.choosers import choose_destination
from postille.gui.widgets.dialogs import ActionDialog, choice
from postille.gui.widgets.labels import Label

if TYPE_CHECKING:
    from postille.gui.window import Window


def ask(window: "Window") -> None:
    ExportDialog(window).open()


class ExportDialog(ActionDialog):
    def __init__(self, window: "Window") -> None:
        super().__init__(window, _("Export the tagged text"), _("Export…"))
        self._window = window
        self._project = window.workspace.project
        layers = {str(layer.id): layer.info.name for layer in self._project.layers if len(layer.words)}
        self.layers = choice(_("Layer"), layers, str(window.workspace.layer.id))
        titles = {f.name: f"{f.title} ({f.suffixes[0]})" for f in WRITABLE if f.name != "postille"}
        self.formats = choice(_("Format"), titles, preferences.recall("export/format", "conllu"))
        self.account = Label(wrap=True)
        self.account.setAlignment(Qt.AlignmentFlag.AlignTop)
        form = QFormLayout()
        form.addRow(_("Format"), self.formats)
        form.addRow(_("Layer"), self.layers)
        self.lay_out(form, (self.account, 1))
        self.resize(600, 240)
        for box in (self.layers, self.formats):
            box.currentIndexChanged.connect(self._describe)
        self._describe()

    @property
    def _layer(self) -> Layer:
        return self._project.layer(int(self.layers.currentData()))

    @property
    def _format(self) -> Format:
        return FORMATS[self.formats.currentData()]

    def accept(self) -> None:
        chosen = self._format
        path = choose_destination(
            self, self.windowTitle(), self._project.path.stem, {chosen.suffixes[0]: chosen.title}
        )
        if path:
            preferences.keep("export/format", chosen.name)
            self._window.attempt(lambda: self._write(path, self._layer.copy(), chosen))
            super().accept()

    def _write(self, path: Path, layer: Layer, chosen: Format) -> None:
        if path.resolve() == self._project.path:
            raise InputError.at(path, _("This is the project itself. Choose another name."))
        window, project = self._window, self._project.snapshot()
        prediction = prediction_behind(project, layer)
        window.jobs.start(
            _("Writing “{name}”…").format(name=path.name),
            lambda progress: write_document(
                path, project.corpus, layer, prediction=prediction, format=chosen.name, progress=progress
            ),
            lambda _nothing: window.say(_("Exported to {file}").format(file=path)),
        )

    def _describe(self) -> None:
        layer, chosen = self._layer, self._format
        paragraphs = []
        if self._window.tagging.running:
            paragraphs.append(_("The tagger has not finished: only the words tagged so far are written."))
        if passes_for_reference(chosen, layer):
            paragraphs.append(
                _("Unreviewed tags will look like reviewed ones. CoNLL-U and tables keep them apart.")
            )
        elif review_of(layer) is Review.PARTIAL and Holds.REVIEW in chosen.holds:
            paragraphs.append(
                _("The file will say which words you reviewed. The others keep the tagger’s tags.")
            )
        if lost := losses(chosen, self._project.corpus, layer):
            heading = _("The format “{format}” cannot hold:").format(format=chosen.title)
            paragraphs.append("\n".join([heading, *(f"•  {loss}" for loss in lost)]))
        else:
            paragraphs.append(_("This format holds every word, tag and correction of the layer."))
        self.account.setText("\n\n".join(paragraphs))
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))
