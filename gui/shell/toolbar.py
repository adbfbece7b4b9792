"""Above the work: the tagger, and the two layers that are compared."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QMenu, QPushButton, QWidget

from postille.core.i18n import _
from postille.gui.shell.tagger_menu import TaggerMenu
from postille.gui.widgets.buttons import button
from postille.gui.widgets.labels import Label, tooltip
from postille.gui.widgets.layouts import row
from postille.gui.workspace import Workspace

if TYPE_CHECKING:
    from postille.gui.window import Window

_GAP = 14


class Toolbar(QWidget):
    def __init__(self, window: "Window", workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        commands = window.commands
        self.tag_button = QPushButton(_("Tag with"))
        self.taggers = TaggerMenu(window, self.tag_button)
        self.tag_button.setMenu(self.taggers)
        self.reference = self._layer_box(_("Reference layer, which the keys edit"))
        self.system = self._layer_box(_("Layer that is scored"))
        export = QPushButton(_("Export"))
        menu = QMenu(export)
        menu.addActions([commands[name] for name, record in commands.records.items() if record.exports])
        export.setMenu(menu)
        self.extras = row()
        layout = row(button(_("Open"), commands["open"].trigger), self.tag_button, margin=6)
        layout.addSpacing(_GAP)
        layout.addLayout(row(Label(_("Compare")), self.reference, Label(_("with")), self.system))
        layout.addSpacing(_GAP)
        layout.addLayout(row(None, (self.extras, 3), export), 1)
        self.setLayout(layout)
        for control in self.findChildren(QPushButton):
            # A click must not take the keys away from the text.
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for box in (self.reference, self.system):
            box.activated.connect(window.focus_words)
        workspace.layers_changed.connect(self._refresh)
        self._refresh()

    def _layer_box(self, name: str) -> QComboBox:
        box = QComboBox()
        box.setAccessibleName(name)
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.setMinimumContentsLength(18)
        box.activated.connect(lambda: self._compare())
        return box

    def _refresh(self) -> None:
        workspace = self._workspace
        for box, chosen in ((self.reference, workspace.layer), (self.system, workspace.system)):
            box.clear()
            for layer in workspace.project.layers:
                box.addItem(layer.info.name, layer.id)
            if box is self.system:
                box.addItem(_("(no layer)"), -1)
            box.setCurrentIndex(box.findData(chosen.id if chosen else -1))
            box.setToolTip(tooltip(f"{box.accessibleName()}\n{box.currentText()}"))
            box.view().setMinimumWidth(box.view().sizeHintForColumn(0) + 24)

    def _compare(self) -> None:
        workspace, project = self._workspace, self._workspace.project
        layer = project.layer(self.reference.currentData())
        system = project.layer(self.system.currentData()) if self.system.currentData() >= 0 else None
        if layer is system:
            # A layer against itself says nothing: the user means to swap the two.
            layer, system = workspace.system or layer, workspace.layer if workspace.system else None
        workspace.compare(layer, system)
