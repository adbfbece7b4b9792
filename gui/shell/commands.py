"""Turning action records into live Qt actions, with the user's own keys."""

from collections.abc import Iterable
from itertools import groupby
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from postille.core.i18n import _
from postille.gui import preferences
from postille.gui.actions import Action, Menu, Needs

if TYPE_CHECKING:
    from postille.gui.window import Window


class Commands(QObject):
    changed = Signal()  # the tag actions were replaced, or a key was rebound

    def __init__(self, window: "Window", records: Iterable[Action]) -> None:
        super().__init__(window)
        self._window = window
        self.records: dict[str, Action] = {}
        self.menus: dict[Menu, QMenu] = {}
        self._actions: dict[str, QAction] = {}
        self._tag_ids: list[str] = []
        self._word_views: list[QWidget] = []
        for record in records:
            self._declare(record)
        self._build_menus()

    def __getitem__(self, action_id: str) -> QAction:
        return self._actions[action_id]

    def give_keys_to(self, view: QWidget) -> None:
        """Make the keys of review work while this view, or a child of it, has the focus."""
        self._word_views.append(view)
        view.addActions([self[record.id] for record in self.records.values() if record.on_words])

    def forget_views(self) -> None:
        self._word_views.clear()

    def set_tag_actions(self, records: list[Action]) -> None:
        for action_id in self._tag_ids:
            del self.records[action_id]
            stale = self._actions.pop(action_id)
            stale.setShortcuts([])
            stale.deleteLater()
        self._tag_ids = [record.id for record in records]
        for record in records:
            self._declare(record)
        self.changed.emit()

    def rebind(self, action_id: str, key: QKeySequence | None) -> None:
        """Give an action this key, taking it from any other. None brings its own keys back."""
        name = f"keys/{action_id}"
        if key is None:
            preferences.forget(name)
        else:
            preferences.keep(name, key.toString())
        self._bind(self.records[action_id])
        # Two actions on one key would silence both.
        for taken in self[action_id].shortcuts():
            for other in self.holders_of(taken):
                if other != action_id:
                    preferences.keep(f"keys/{other}", "")
                    self._bind(self.records[other])
        self.changed.emit()

    def holders_of(self, key: QKeySequence) -> list[str]:
        return [action_id for action_id, action in self._actions.items() if key in action.shortcuts()]

    def refresh(self) -> None:
        met = self._needs_met()
        for action_id, record in self.records.items():
            self[action_id].setEnabled(record.needs <= met)
            if record.checked and record.needs <= met:
                self[action_id].setChecked(record.checked(self._window))

    def _needs_met(self) -> Needs:
        if self._window.page is None:
            return Needs.NOTHING
        if not len(self._window.workspace.words):
            return Needs.PROJECT
        return Needs.COMPARISON if self._window.workspace.comparison else Needs.WORDS

    def _declare(self, record: Action) -> None:
        if record.id in self.records:
            raise ValueError(f"two actions are named {record.id}")
        action = QAction(_(record.title), self, checkable=record.checked is not None)
        action.triggered.connect(lambda: self._run(record))
        self.records[record.id], self._actions[record.id] = record, action
        self._bind(record)
        if record.on_words:
            action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        for owner in self._word_views if record.on_words else [self._window]:
            owner.addAction(action)

    def _bind(self, record: Action) -> None:
        keys = preferences.recall(f"keys/{record.id}", "\n".join(record.keys)).split("\n")
        self[record.id].setShortcuts([QKeySequence(key) for key in keys if key])

    def _run(self, record: Action) -> None:
        # Keys are held meanwhile, but a button already down, or a menu of the system, can still fire.
        if self._window.jobs.waiting and record.id != "cancel":
            return
        self._window.attempt(lambda: record.run(self._window))
        if record.checked:
            self.refresh()

    def _build_menus(self) -> None:
        for kind in Menu:
            records = [record for record in self.records.values() if record.menu is kind]
            if not records:
                continue
            menu = self.menus[kind] = self._window.menuBar().addMenu(_(kind.value))
            menu.aboutToShow.connect(self.refresh)
            submenus = {"": menu}
            for _group, members in groupby(sorted(records, key=_group_of), _group_of):
                menu.addSeparator()
                for record in members:
                    if record.submenu not in submenus:
                        submenus[record.submenu] = menu.addMenu(_(record.submenu))
                    submenu = submenus[record.submenu]
                    submenu.addAction(self[record.id])
                    if record.submenu and record.checked:
                        # The entries of such a submenu are alternatives, shown as radio buttons.
                        (submenu.findChild(QActionGroup) or QActionGroup(submenu)).addAction(self[record.id])


def _group_of(record: Action) -> int:
    return record.group
