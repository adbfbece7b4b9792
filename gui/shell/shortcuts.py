"""The sheet of every key, where each can be changed."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QDialog,
    QKeySequenceEdit,
    QLineEdit,
    QTreeWidgetItem,
    QWidget,
)

from postille.core.accents import unaccented
from postille.core.i18n import _
from postille.gui.actions import Action
from postille.gui.shell.commands import Commands
from postille.gui.theme import interface_font
from postille.gui.widgets.buttons import button
from postille.gui.widgets.labels import Label
from postille.gui.widgets.layouts import column, row
from postille.gui.widgets.tables import flat_tree

_NATIVE = QKeySequence.SequenceFormat.NativeText


class ShortcutSheet(QDialog):
    def __init__(self, commands: Commands, parent: QWidget) -> None:
        super().__init__(parent)
        self._commands = commands
        self.items: dict[str, QTreeWidgetItem] = {}
        self.sections: dict[str, QTreeWidgetItem] = {}
        self.setWindowTitle(_("Keyboard shortcuts"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(640, 620)
        self.filter = QLineEdit(placeholderText=_("Find an action"))
        self.filter.setAccessibleName(_("Find an action"))
        self.tree = flat_tree(_("Keyboard shortcuts"), [_("Action"), _("Key")])
        self.key = QKeySequenceEdit(maximumSequenceLength=1)
        self.key.setAccessibleName(_("New key"))
        self.outcome = Label(_("Choose an action, then press its new key in the box."), muted=True, wrap=True)
        controls = row(
            Label(_("New key")),
            (self.key, 1),
            button(_("No key"), lambda: self._rebind(QKeySequence())),
            button(_("Default key"), lambda: self._rebind(None)),
            button(_("Close"), self.close),
        )
        self.setLayout(column(self.filter, self.tree, self.outcome, controls, margin=12, spacing=8))
        self.filter.textChanged.connect(self._narrow)
        self.tree.itemActivated.connect(lambda: self.key.setFocus())
        self.key.keySequenceChanged.connect(self._take_key)
        commands.changed.connect(self._fill)
        self._fill()

    def _fill(self) -> None:
        current = self._current_id()
        self.tree.clear()
        self.items.clear()
        sections = self.sections = {}
        for record in sorted(self._commands.records.values(), key=lambda record: not record.on_words):
            if (title := _section_of(record)) not in sections:
                sections[title] = QTreeWidgetItem(self.tree, [title])
                sections[title].setFont(0, interface_font(bold=True))
            name = " > ".join(map(_, filter(None, (record.submenu, record.title))))
            keys = [key.toString(_NATIVE) for key in self._commands[record.id].shortcuts()]
            self.items[record.id] = QTreeWidgetItem(sections[title], [name, *keys[:1]])
        self.tree.expandAll()
        self._narrow()
        if current in self.items:
            self.tree.setCurrentItem(self.items[current])

    def _narrow(self) -> None:
        wanted = unaccented(self.filter.text().casefold())
        found = {
            name: wanted in unaccented(f"{item.text(0)} {item.text(1)}".casefold())
            for name, item in self.items.items()
        }
        for name, item in self.items.items():
            item.setHidden(not found[name])
        filled = {_section_of(self._commands.records[name]) for name in found if found[name]}
        for title, section in self.sections.items():
            section.setHidden(title not in filled)

    def _current_id(self) -> str:
        return next((name for name, item in self.items.items() if item is self.tree.currentItem()), "")

    def _take_key(self, key: QKeySequence) -> None:
        if not key.isEmpty():
            self._rebind(QKeySequence(key))
            self.key.clear()
            self.tree.setFocus()

    def _rebind(self, key: QKeySequence | None) -> None:
        if action_id := self._current_id():
            losers = [
                other for other in self._commands.holders_of(key or QKeySequence()) if other != action_id
            ]
            self._commands.rebind(action_id, key)
            titles = ", ".join(self._commands[other].text() for other in losers)
            self.outcome.setText(
                _("This key was taken from: {actions}.").format(actions=titles) if losers else ""
            )


def _section_of(record: Action) -> str:
    return _(record.menu.value).replace("&", "") if record.menu else _("Tags and other keys")
