"""A table of items, kept in a project: each reference given by hand is stored at once, and can be undone."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMenu

from postille.core.corpus.layer import Document
from postille.core.corpus.words import Indices
from postille.core.course.classifier.storing import export_items, set_reference, stored_items
from postille.core.errors import PostilleError
from postille.core.i18n import _, ngettext, number
from postille.core.project.backups import back_up, backup_is_due
from postille.core.project.database import SUFFIX
from postille.core.project.edits import Change
from postille.core.project.project import Project
from postille.gui.course.classifier.window import ItemsWindow
from postille.gui.shell.recent import note_recent
from postille.gui.widgets import choosers
from postille.gui.widgets.buttons import button
from postille.gui.widgets.labels import caption

if TYPE_CHECKING:
    from postille.gui.window import Window

_IDLE_MS = 400
_MOST_IN_THE_MENU = 40


class TableWindow(ItemsWindow):
    def __init__(self, main: "Window", project: Project) -> None:
        self.table = stored_items(project.path, Document(project.corpus, project.layers), project.settings)
        super().__init__(main, self.table.name)
        self.project, listed = project, self.results.list
        listed.items.editable = True
        listed.labelled.connect(self._label)
        self._idle = QTimer(self, singleShot=True, interval=_IDLE_MS)
        self._idle.timeout.connect(self._rest)
        self.class_button = button(_("Set the reference"), lambda: None)
        self.class_button.setMenu(menu := QMenu(self))
        menu.aboutToShow.connect(partial(self._fill_menu, menu))
        self.undo_button = button(_("Undo"), lambda: self._attempt(project.undo, _("Undone: {label}")))
        self.redo_button = button(_("Redo"), lambda: self._attempt(project.redo, _("Redone: {label}")))
        for control in (self.class_button, self.undo_button, self.redo_button):
            self.results.tools.addWidget(control)
        self.shortcut("Ctrl+Z", self.undo_button.click)
        for keys in ("Ctrl+Y", "Ctrl+Shift+Z"):
            self.shortcut(keys, self.redo_button.click)
        self.table_button = button(_("Export the table…"), self.export_table)
        self.lay_out(self.table_button)
        self._restore_view()
        self._describe_history()
        self.status.setText(
            _("In the list, a class's initial sets the reference, Space confirms and Delete clears.")
        )
        if self.table.notes:
            self.notices.post("notes", " ".join(self.table.notes))
        note_recent(project.path)
        listed.go_to(project.settings.get("row", 0))
        listed.setFocus()

    def add_columns_button(self, choose: Callable[[], None]) -> None:
        self.foot.insertWidget(2, button(_("Choose the columns…"), choose))

    def given(self) -> list[object]:
        return [self.project.path.name]

    def sources(self) -> list[Path]:
        return [self.project.path]

    def export_table(self) -> None:
        kinds = {".csv": _("CSV table"), ".xlsx": _("Excel workbook"), SUFFIX: _("Postille project")}
        stem = _("{name} checked").format(name=self.table.name)
        if path := choosers.choose_destination(self, _("Export the table"), stem, kinds):
            whole = path.suffix.lower() == SUFFIX
            copy = partial(self.project.database.copy_to, path)
            self.write(path, copy if whole else partial(export_items, path, self.table.copy()))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self in self.opened:
            super().closeEvent(event)
            self._idle.stop()
            view = [
                self.system.currentIndex(),
                self.positive.currentData(),
                self.threshold.value,
                self.beta.value(),
            ]
            current, rows = self.results.list.currentIndex().row(), self.results.list.items.rows
            # Only the view is at stake, and a read-only project is still worth looking at.
            with suppress(PostilleError):
                self.project.remember(view=view, row=int(rows[current]) if current >= 0 else 0)
            self.project.close()
            self.main.welcome.refresh()

    def _restore_view(self) -> None:
        table = self.table
        usual = [0, table.positive * bool(table.systems[0].probabilities), self.threshold.value, 1]
        system, positive, threshold, beta = self.project.settings.get("view", usual)
        self.threshold.set_value(threshold)
        self.show_items(table, positive, system)
        self.beta.setValue(beta)

    def _fill_menu(self, menu: QMenu) -> None:
        listed = self.results.list
        menu.clear()
        for name in listed.classes[:_MOST_IN_THE_MENU]:
            menu.addAction(caption(name), partial(listed.give, name))
        menu.addSeparator()
        menu.addAction(_("Another class…"), listed.edit_reference)
        menu.addAction(_("The prediction is right"), listed.confirm)
        menu.addAction(_("Not checked"), partial(listed.give, ""))

    def _label(self, rows: Indices, labels: list[str]) -> None:
        listed = self.results.list
        rank, count, classes = listed.currentIndex().row(), len(listed.items.rows), len(self.table.classes)
        label = ngettext("reference of {count} item", "reference of {count} items", len(rows))
        edit = partial(
            self.project.apply, label.format(count=number(len(rows))), set_reference(self.table, rows, labels)
        )
        if not len(rows) or self._attempt(edit, _("Saved: {label}")):
            if len(self.table.classes) > classes:
                self.show_items(self.table, self.positive.currentData(), self.system.currentIndex())
            # An item that leaves the list gives its place to the next one.
            listed.go_to(rank + (len(listed.items.rows) == count))
        listed.setFocus()

    def _attempt(self, gesture: Callable[[], Change | None], wording: str) -> bool:
        try:
            change = gesture()
        except PostilleError as error:
            self.report_error(error)
            return False
        if change:
            rank = self.results.list.currentIndex().row()
            self.status.setText(wording.format(label=change.label))
            self.refresh(edited=True)
            self.results.list.go_to(rank)
            self._describe_history()
            self._idle.start()
        return True

    def _describe_history(self) -> None:
        for control, undone in ((self.undo_button, False), (self.redo_button, True)):
            control.setEnabled(self.project.journal.next_label(undone=undone) is not None)

    def _rest(self) -> None:
        """Leave the project as one whole file, and back it up now and then."""
        database = self.project.database
        if any(job.key == "backup" for job in self.jobs.running):
            self._idle.start()
            return
        try:
            database.settle()
        except PostilleError as error:
            self.report_error(error)
        if backup_is_due(database.path):
            self.jobs.start("", partial(back_up, database), lambda _nothing: None, key="backup")
