"""Moving a project, backing it up, and restoring a backup."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QTreeWidgetItem

from postille.core.errors import PostilleError
from postille.core.i18n import _
from postille.core.project.backups import back_up, backup_is_due, backups, restore
from postille.core.project.database import SUFFIX
from postille.core.project.library import in_library
from postille.gui.widgets.buttons import button
from postille.gui.widgets.choosers import choose_destination
from postille.gui.widgets.labels import Label, date_and_time
from postille.gui.widgets.layouts import column, row
from postille.gui.widgets.tables import flat_tree

if TYPE_CHECKING:
    from postille.gui.window import Window


def save_as(window: "Window") -> None:
    stem = window.workspace.project.path.stem
    if path := choose_destination(window, _("Save the project as"), stem, {SUFFIX: _("Postille project")}):
        move_project(window, path if path.suffix == SUFFIX else path.with_name(path.name + SUFFIX))


def move_project(window: "Window", path: Path) -> None:
    """Go on working in a copy. The original goes only if Postille had chosen its place."""
    project = window.workspace.project
    old, unchanged = project.path, not project.database.has_moved()
    if path.resolve() == old and unchanged:
        return
    window.jobs.cancel_key("backup")

    def copied(_nothing: None) -> None:
        if project.database.connection.total_changes != writes:
            # A key may have landed after the last page was copied.
            window.jobs.wait(_("Saving…"), partial(project.database.copy_to, path))
        window.jobs.join_key("backup")
        window.jobs.join_key("settle")
        project.continue_in(path)
        if in_library(old) and unchanged:
            old.unlink()
        window.opener.follow_move(old, project.path)
        window.notices.dismiss("error")
        window.describe_project()
        window.say(_("Saved as {file}").format(file=project.path))

    writes = project.database.connection.total_changes
    window.jobs.start(_("Saving…"), partial(project.database.copy_to, path), copied, key="save")


def back_up_when_due(window: "Window") -> None:
    """Keep a copy of each project that is worked on, a few minutes apart at most."""
    workspace, project = window.workspace, window.workspace.project
    changed = False

    def note_change() -> None:
        nonlocal changed
        changed = not window.tagging.running

    def failed(error: PostilleError) -> None:
        window.notices.post("backup", _("No backup could be made. {cause}").format(cause=error), error=True)

    def rest() -> None:
        nonlocal changed
        busy = any(job.key in ("backup", "save") for job in window.jobs.running)
        if changed and not busy and "backup" not in window.notices.shown and backup_is_due(project.path):
            changed = False
            window.jobs.start(
                "", partial(back_up, project.database), lambda _: None, failed=failed, key="backup"
            )

    workspace.changed.connect(note_change)
    workspace.idle.connect(rest)


def offer_backups(window: "Window", error: PostilleError) -> None:
    window.notices.post(
        "error", str(error), {_("Restore a backup…"): window.commands["restore"].trigger}, error=True
    )


class BackupDialog(QDialog):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window, self._backups = window, backups()
        self.setWindowTitle(_("Restore a backup"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(560, 400)
        self.list = flat_tree(_("Backups"), [_("Project"), _("Date")])
        for backup in self._backups:
            QTreeWidgetItem(self.list, [backup.name, date_and_time(backup.made.timestamp())])
        ours = backups(window.workspace.project.path) if window.page else []
        self.list.setCurrentIndex(self.list.model().index(self._backups.index(ours[0]) if ours else 0, 0))
        self.list.itemActivated.connect(self._restore)
        self.restore_button = button(_("Restore"), self._restore)
        self.restore_button.setEnabled(bool(self._backups))
        advice = (
            _("A backup opens as a new project. The project it came from is left as it is.")
            if self._backups
            else _("There is no backup yet. They are made by themselves while you correct.")
        )
        buttons = row(None, self.restore_button, button(_("Close"), self.close))
        self.setLayout(column(Label(advice, wrap=True), self.list, buttons, margin=12, spacing=8))

    def _restore(self) -> None:
        backup, window = self._backups[self.list.currentIndex().row()], self._window
        window.jobs.start(_("Restoring…"), lambda _progress: restore(backup), window.opener.open_project)
        self.close()
