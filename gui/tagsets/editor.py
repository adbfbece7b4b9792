"""Editing tagsets and their mappings to UPOS, and saying which one a layer uses."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence, QPalette
from PySide6.QtWidgets import QCheckBox, QHeaderView, QInputDialog, QTableView

from postille.core.errors import PostilleError
from postille.core.i18n import _
from postille.core.project.edits import Describe
from postille.core.tagsets import catalogue
from postille.core.tagsets.editing import Field
from postille.core.tagsets.tagset import OTHER, UPOS, Tagset
from postille.gui.review.actions import TAG_PREFIX
from postille.gui.tagsets.model import FIELDS, TagModel
from postille.gui.theme import colours
from postille.gui.widgets.buttons import button
from postille.gui.widgets.choosers import choose_destination, choose_file
from postille.gui.widgets.dialogs import ActionDialog, choice
from postille.gui.widgets.labels import Label, caption
from postille.gui.widgets.layouts import row
from postille.gui.widgets.tables import LEADING, style_as_list
from postille.gui.workspace import Workspace

if TYPE_CHECKING:
    from postille.gui.window import Window

_WIDTHS_IN_LETTERS = {
    Field.NAME: 16,
    Field.KEY: 9,
    Field.UPOS: 21,
    Field.TITLE: 28,
    Field.EXAMPLES: 26,
    Field.COLOUR: 16,
}


class TagsetEditor(ActionDialog):
    """Nothing is kept until Save. Tags in the project's layers are never renamed or removed."""

    def __init__(self, window: "Window") -> None:
        super().__init__(window, _("Tagsets and mappings"), _("Save"))
        self._window = window
        self._workspace = window.workspace if window.page else None
        self._layers = self._workspace.project.layers if self._workspace else []
        self.drafts = {tagset.name: tagset for tagset in catalogue.all_tagsets()}
        self._changed: set[str] = set()
        self._forgotten: set[str] = set()
        self._uses = {layer.id: layer.info.tagset for layer in self._layers}
        self._draft_unknown_tagsets()

        first = self._uses[self._workspace.layer.id] if self._workspace else UPOS
        self.tagsets = choice(_("Tagset"), {name: draft.title for name, draft in self.drafts.items()}, first)
        self.model = TagModel(self._command_of)
        self.table = QTableView()
        self.table.setModel(self.model)
        self.model.setParent(self.table)
        style_as_list(self.table, _("Tags"))
        self.table.setAlternatingRowColors(True)
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        header = self.table.horizontalHeader()
        header.setDefaultAlignment(LEADING)
        for field, letters in _WIDTHS_IN_LETTERS.items():
            header.setSectionResizeMode(FIELDS.index(field), QHeaderView.ResizeMode.Interactive)
            header.resizeSection(FIELDS.index(field), letters * self.fontMetrics().averageCharWidth())
        self.refusal = Label(wrap=True)
        palette = self.refusal.palette()
        palette.setColor(QPalette.ColorRole.WindowText, colours().error)
        self.refusal.setPalette(palette)
        self.revert = button(_("Discard my version"), self._revert)
        name = self._workspace.layer.info.name if self._workspace else ""
        self.used = QCheckBox(caption(_("The layer “{name}” uses this tagset").format(name=name)))
        hint = _(
            "Double-click a cell, or type in it. “In UPOS” lists what the tag may stand for, likeliest "
            "first: CCONJ, SCONJ. Across tagsets, none of these counts as an error."
        )
        tools = (
            button(_("Copy…"), self._copy),
            button(_("Import…"), self._import),
            button(_("Export…"), self._export),
        )
        self.lay_out(
            row(Label(_("Tagset")), (self.tagsets, 1), *tools, self.revert),
            (self.table, 1),
            row(
                button(_("Add a tag"), self._add), button(_("Remove the tag"), self._remove), None, self.used
            ),
            Label(hint, muted=True, wrap=True),
            self.refusal,
        )
        self.used.setVisible(self._workspace is not None)
        self.resize(1120, 620)
        self.tagsets.currentIndexChanged.connect(self._show)
        self.used.clicked.connect(self._use)
        self.model.refused.connect(self.refusal.setText)
        self.model.edited.connect(self._keep_draft)
        self._show()

    @property
    def _name(self) -> str:
        return str(self.tagsets.currentData())

    def accept(self) -> None:
        with self._explaining_refusal():
            for name in self._forgotten - self._changed:
                catalogue.forget_tagset(name)
            for name in self._changed:
                catalogue.save_tagset(self.drafts[name])
            if self._workspace:
                self._give_layers_their_tagsets(self._workspace)
            super().accept()

    def _give_layers_their_tagsets(self, workspace: Workspace) -> None:
        saved, edits = {tagset.name for tagset in catalogue.all_tagsets()}, []
        for layer in self._layers:
            wanted = self._uses[layer.id]
            name = wanted if wanted in saved else OTHER
            if layer.info.tagset not in (name, wanted):
                edits.append(Describe(layer.id, replace(layer.info, tagset=name)))
        workspace.edit(_("Tagset changed"), edits)
        workspace.compare(workspace.layer, workspace.system)

    @contextmanager
    def _explaining_refusal(self) -> Iterator[None]:
        try:
            yield
        except PostilleError as error:
            self.refusal.setText(str(error))

    def _draft_unknown_tagsets(self) -> None:
        """Tags taken as they come are offered as a tagset, named after their layer, to be described."""
        for layer in self._layers:
            name = self._uses[layer.id]
            if name == OTHER:
                sharing = [other for other in self._layers if other.info.tagset == OTHER]
                name = self._uses[layer.id] = _("Tags of “{name}”").format(name=sharing[0].info.name)
            draft = self.drafts.get(name, Tagset(name))
            if name not in catalogue.SHIPPED:
                self.drafts[name] = catalogue.with_tags(draft, layer.words.vocabulary("tag").strings)

    def _command_of(self, key: str) -> str:
        commands = self._window.commands
        holders = (name for name in commands.holders_of(QKeySequence(key)) if not name.startswith(TAG_PREFIX))
        return next((commands[name].text() for name in holders), "")

    def _show(self) -> None:
        self.model.show(self.drafts[self._name].tags)
        self.refusal.setText("")
        self._refresh()

    def _refresh(self) -> None:
        saved = catalogue.is_edited(self._name) and self._name not in self._forgotten
        self.revert.setEnabled(saved or self._name in self._changed)
        in_use = self._workspace is not None and self._uses[self._workspace.layer.id] == self._name
        self.used.setChecked(in_use)
        self.used.setEnabled(not in_use)

    def _keep_draft(self) -> None:
        self.drafts[self._name] = replace(self.drafts[self._name], tags=tuple(self.model.tags))
        self._changed.add(self._name)
        self._refresh()

    def _use(self) -> None:
        """The file that the layer corrects has the same tags, so it follows."""
        assert self._workspace
        edited = self._workspace.layer
        for layer in self._layers:
            if layer is edited or (layer.info.name == edited.info.saw and not layer.info.pipeline):
                self._uses[layer.id] = self._name
        self._refresh()

    def _add(self) -> None:
        index = self.model.index(self.model.add(), 0)
        self.table.setCurrentIndex(index)
        self.table.edit(index)

    def _remove(self) -> None:
        if self.table.currentIndex().isValid():
            self.model.remove(self.table.currentIndex().row())

    def _revert(self) -> None:
        name = self._name
        self._changed.discard(name)
        self._forgotten.add(name)
        if name in catalogue.SHIPPED:
            self.drafts[name] = catalogue.shipped_tagset(name)
            self._show()
        else:
            del self.drafts[name]
            self.tagsets.removeItem(self.tagsets.currentIndex())

    def _copy(self) -> None:
        typed, accepted = QInputDialog.getText(
            self, _("Copy the tagset"), _("Name of the copy, which you can then edit:")
        )
        if not accepted or not (name := " ".join(typed.split())[:60]):
            return
        if name.casefold() in (OTHER, *map(str.casefold, self.drafts)):
            self.refusal.setText(_("There is already a tagset “{name}”.").format(name=name))
        else:
            self._adopt(Tagset(name, self.drafts[self._name].tags))

    def _import(self) -> None:
        if path := choose_file(self, _("Import a tagset"), "JSON (*.json)"):
            with self._explaining_refusal():
                self._adopt(catalogue.read_tagset(path))

    def _export(self) -> None:
        if path := choose_destination(self, _("Export the tagset"), self._name, {".json": "JSON"}):
            with self._explaining_refusal():
                catalogue.write_tagset(path, self.drafts[self._name])

    def _adopt(self, tagset: Tagset) -> None:
        self.drafts[tagset.name] = tagset
        self._changed.add(tagset.name)
        if self.tagsets.findData(tagset.name) < 0:
            self.tagsets.addItem(tagset.title, tagset.name)
        self.tagsets.setCurrentIndex(self.tagsets.findData(tagset.name))
        self._show()
