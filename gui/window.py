"""The main window: the welcome page, or one project."""

from collections.abc import Callable

from PySide6.QtCore import QByteArray, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QDialog, QMainWindow, QStackedWidget

from postille.core.errors import PostilleError, StorageError
from postille.core.i18n import _
from postille.core.project.project import Project
from postille.core.project.review import NotEditable
from postille.gui import features, preferences
from postille.gui.held_input import HeldInput
from postille.gui.jobs import Abandoned, Jobs
from postille.gui.page import ProjectPage
from postille.gui.shell import receiving
from postille.gui.shell.commands import Commands
from postille.gui.shell.opening import Opener
from postille.gui.shell.recent import note_recent
from postille.gui.shell.tagging import Tagging
from postille.gui.shell.welcome import WelcomePage
from postille.gui.widgets.job_bar import JobBar
from postille.gui.widgets.labels import Label, LiveLabel
from postille.gui.widgets.layouts import column, panel
from postille.gui.widgets.notices import Notices
from postille.gui.workspace import Workspace

_FIRST_SIZE = QSize(1440, 860)


class Window(QMainWindow):
    language_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.page: ProjectPage | None = None
        self.tagging: Tagging
        self.jobs: Jobs = Jobs(self)
        self.jobs.failed.connect(self.report)
        self.notices: Notices = Notices()
        self.notices.answered.connect(self.focus_words)
        self.opener: Opener = Opener(self)
        self.commands: Commands = Commands(self, features.ACTIONS)
        self.welcome: WelcomePage = WelcomePage(self)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.welcome)
        self.setCentralWidget(panel(column(self.notices, (self._pages, 1), spacing=0)))
        self.edited_layer, self.last_action = Label(), LiveLabel(muted=True)
        self.edited_layer.setContentsMargins(6, 0, 12, 0)
        self.job_bar: JobBar = JobBar(self.jobs)
        HeldInput(self.jobs, self.job_bar.cancel_button, self.commands["cancel"])
        # Permanent, or the empty status tip of a hovered menu would hide them.
        for widget in (self.edited_layer, self.last_action, self.job_bar):
            self.statusBar().addPermanentWidget(widget, widget is self.last_action)
        self.setAcceptDrops(True)
        if not self.restoreGeometry(preferences.recall("layout/window", QByteArray())):
            room = self.screen().availableSize()
            self.resize(_FIRST_SIZE.boundedTo(room * 0.9))
            if self.size() != _FIRST_SIZE:
                self.setWindowState(Qt.WindowState.WindowMaximized)
        self.describe_project()

    @property
    def workspace(self) -> Workspace:
        assert self.page, "no project is open"
        return self.page.workspace

    def say(self, message: str) -> None:
        self.last_action.setText(message)

    def attempt(self, act: Callable[[], object]) -> None:
        try:
            act()
        except PostilleError as error:
            self.report(error)

    def report(self, error: PostilleError) -> None:
        if isinstance(error, Abandoned):
            self.say(str(error))
            return
        movable = (
            self.page and isinstance(error, StorageError) and str(self.workspace.project.path) in str(error)
        )
        offers = {_("Save as…"): self.commands["save_as"].trigger} if movable else {}
        self.notices.post(
            "locked" if isinstance(error, NotEditable) else "error", str(error), offers, error=True
        )

    def focus_words(self) -> None:
        if self.page:
            self.page.focus_words()

    def show_project(self, project: Project) -> None:
        self.close_project()
        workspace = Workspace(project, self.jobs, self)
        workspace.said.connect(self.say)
        workspace.failed.connect(self.report)
        workspace.layers_changed.connect(self.describe_project)
        self.tagging = Tagging(self, workspace)
        self.page = ProjectPage(self, workspace)
        workspace.setParent(self.page)
        for attach in features.ATTACHMENTS:
            attach(self)
        self._pages.setCurrentIndex(self._pages.addWidget(self.page))
        self.describe_project()
        self.page.start()
        self.tagging.resume()

    def close_project(self) -> None:
        self.notices.clear()
        if self.page is None:
            return
        self.tagging.stop()
        self.jobs.stop()
        page, self.page = self.page, None
        page.keep_layout()
        page.workspace.close()
        self.commands.forget_views()
        self._pages.removeWidget(page)
        page.deleteLater()
        self.say("")
        self.welcome.refresh()
        self.describe_project()

    def closeEvent(self, event: QCloseEvent) -> None:
        preferences.keep("layout/window", self.saveGeometry())
        for dialog in self.findChildren(QDialog):
            dialog.close()
        self.close_project()
        self.jobs.stop()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        receiving.answer_drag(event)

    def dropEvent(self, event: QDropEvent) -> None:
        receiving.drop(self, event)

    def describe_project(self) -> None:
        self.commands.refresh()
        if self.page is None:
            self.setWindowTitle("Postille")
            self.edited_layer.setText("")
            return
        layer = self.workspace.layer
        if layer.editable:
            self.notices.dismiss("locked")
        note_recent(self.workspace.project.path)
        self.setWindowTitle(f"{self.workspace.project.path.stem} – Postille")
        wording = _("Editing “{name}”") if layer.editable else _("Viewing “{name}” (read only)")
        self.edited_layer.setText(wording.format(name=layer.info.name))
