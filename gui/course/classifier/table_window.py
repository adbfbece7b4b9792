"""A table of items, kept in a project: each reference given by hand is stored at once, and can be undone."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QMenu

from postille.core.course.classifier.exporting import export_items
from postille.core.course.classifier.items import Items
from postille.core.course.classifier.storing import confirm_predictions, set_reference
from postille.core.errors import PostilleError
from postille.core.i18n import _, ngettext, number
from postille.core.progress import Progress, no_progress
from postille.core.project.backups import back_up, backup_is_due
from postille.core.project.database import SUFFIX
from postille.core.project.edits import Assign, Assigned, Change
from postille.core.project.project import Project
from postille.gui.course.classifier.window import MANY_ITEMS, ItemsWindow
from postille.gui.held_input import HeldInput
from postille.gui.shell.recent import note_recent
from postille.gui.widgets import choosers
from postille.gui.widgets.buttons import button
from postille.gui.widgets.labels import caption

if TYPE_CHECKING:
    from postille.gui.window import Window

_IDLE_MS = 400
_MOST_IN_THE_MENU = 40


class TableWindow(ItemsWindow):
    def __init__(self, main: "Window", project: Project, table: Items) -> None:
        super().__init__(main, table.name)
        self.table = table
        project.wait = partial(self.jobs.wait, _("Saving…"))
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
        HeldInput(self.jobs, self.job_bar.cancel_button, self.cancel_action)
        self._restore_view()
        self._describe_history()
        self.status.setText(
            _("In the list, a class's initial sets the reference, Space confirms and Delete clears.")
        )
        if self.table.notes:
            self.notices.post("notes", " ".join(self.table.notes))
        note_recent(project.path)
        self.prepared.connect(self._resume, Qt.ConnectionType.SingleShotConnection)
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

    def release(self) -> None:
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
            self.project.remember(view=view, row=rows[current] if current >= 0 else 0)
        self.project.close()
        self.main.welcome.refresh()

    def _restore_view(self) -> None:
        table = self.table
        usual = [0, table.positive * bool(table.systems[0].probabilities), self.threshold.value, 1]
        system, positive, threshold, beta = self.project.settings.get("view", usual)
        self.threshold.set_value(threshold)
        self.show_items(table, positive, system)
        self.beta.setValue(beta)

    def _resume(self) -> None:
        self.results.list.go_to(self.project.settings.get("row", 0))

    def _fill_menu(self, menu: QMenu) -> None:
        listed = self.results.list
        menu.clear()
        for name in listed.classes[:_MOST_IN_THE_MENU]:
            menu.addAction(caption(name), partial(listed.give, name))
        menu.addSeparator()
        menu.addAction(_("Another class…"), listed.edit_reference)
        menu.addAction(_("The prediction is right"), listed.confirm)
        menu.addAction(_("Not checked"), partial(listed.give, ""))

    def _label(self, ranks: list[range], label: str | None) -> None:
        listed = self.results.list
        outcome, shown = self.results.outcome, listed.items.rows
        rank, count, classes = listed.currentIndex().row(), len(shown), len(self.table.classes)

        def edit(_progress: Progress) -> Assign:
            assert outcome
            rows = shown.among(ranks)
            return (
                confirm_predictions(outcome, rows)
                if label is None
                else set_reference(self.table, rows, label)
            )

        def gesture() -> Change | None:
            made = self.project.apart(edit) if sum(map(len, ranks)) > MANY_ITEMS else edit(no_progress)
            name = ngettext(
                "reference of {count} item", "reference of {count} items", size := len(made.words)
            )
            return self.project.apply(name.format(count=number(size)), [made]) if size else None

        if ranks and self._attempt(gesture, _("Saved: {label}")):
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
            self.status.setText(wording.format(label=change.label))
            for effect in change.effects:
                if isinstance(effect, Assigned):
                    self.follow_edit(effect.words)
            self._describe_history()
            self._idle.start()
        return True

    def _describe_history(self) -> None:
        for control, undone in ((self.undo_button, False), (self.redo_button, True)):
            control.setEnabled(self.project.journal.next_label(undone=undone) is not None)

    def _rest(self) -> None:
        """Leave the project as one whole file, and back it up now and then."""
        database = self.project.database
        if self.jobs.waiting or any(job.key == "backup" for job in self.jobs.running):
            self._idle.start()
            return
        try:
            database.settle()
        except PostilleError as error:
            self.report_error(error)
        if backup_is_due(database.path):
            self.jobs.start("", partial(back_up, database), lambda _nothing: None, key="backup")
