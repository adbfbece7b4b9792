"""From a table of items to its window. A table opened before comes back with the references given then."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from postille.core.corpus.layer import Document
from postille.core.course.classifier.detection import SETTING
from postille.core.course.classifier.items import Items
from postille.core.course.classifier.reading import preview_columns
from postille.core.course.classifier.storing import import_items, stored_items
from postille.core.course.classifier.systems import WhichClass
from postille.core.errors import InputError, PostilleError
from postille.core.formats.options import AUTOMATIC, Ambiguous, ReadOptions, Role
from postille.core.i18n import _
from postille.core.progress import Progress
from postille.core.project.database import is_project
from postille.core.project.library import fingerprint, new_project_path
from postille.core.project.project import Project
from postille.gui import preferences
from postille.gui.course.classifier.columns_dialog import ColumnsDialog
from postille.gui.course.classifier.table_window import TableWindow
from postille.gui.course.frame import Frame
from postille.gui.jobs import are_large

if TYPE_CHECKING:
    from postille.gui.window import Window

_MOST_CLASSES_OFFERED = 6


@dataclass(frozen=True)
class ItemsOpener:
    window: "Window"
    path: Path
    options: ReadOptions = AUTOMATIC
    positive: str = ""

    def open(self) -> None:
        self.window.notices.dismiss("error")
        if is_project(self.path):
            self._show(self.path)
        elif (earlier := Path(preferences.recall(self._key, ""))).is_file():
            self._show(earlier, resumed=True)
        else:
            self.read()

    def read(self) -> None:
        project, key = new_project_path(self.path.stem), self._key

        def created(_nothing: None) -> None:
            preferences.keep(key, str(project))
            self._show(project)

        work = partial(import_items, self.path, project, self.options, self.positive)
        title = _("Reading “{name}”…").format(name=self.path.stem)
        self.window.jobs.start(
            title, work, created, failed=self._ask, key="items", isolated=are_large([self.path])
        )

    def choose_columns(self) -> None:
        def chosen(roles: tuple[Role, ...]) -> None:
            replace(self, options=replace(self.options, columns=roles)).read()

        self.window.jobs.start(
            _("Reading “{name}”…").format(name=self.path.stem),
            partial(preview_columns, self.path, self.options),
            lambda columns: ColumnsDialog(self.window, columns, chosen).open(),
            isolated=are_large([self.path]),
        )

    @property
    def _key(self) -> str:
        return f"items/{fingerprint([self.path])}"

    def _ask(self, error: PostilleError) -> None:
        columns = {_("Choose the columns…"): self.choose_columns}
        if isinstance(error, Ambiguous):
            self.choose_columns()
        elif isinstance(error, WhichClass):
            offers = {
                name: replace(self, positive=name).read for name in error.classes[:_MOST_CLASSES_OFFERED]
            }
            question = _("Which class are the probabilities of “{name}” for?").format(name=self.path.name)
            self.window.notices.post("error", question, offers | columns)
        else:
            self.window.notices.post("error", str(error), columns, error=True)

    def _show(self, path: Path, *, resumed: bool = False) -> None:
        for frame in Frame.opened:
            if isinstance(frame, TableWindow) and frame.project.path == path.resolve():
                frame.raise_()
                frame.activateWindow()
                return

        def opened(loaded: tuple[Project, Items]) -> None:
            frame = TableWindow(self.window, *loaded)

            def again(start: Callable[[], None]) -> None:
                frame.close()
                start()

            if path != self.path:
                frame.add_columns_button(partial(again, self.choose_columns))
            if resumed and frame.project.journal.next_label(undone=False):
                message = _("You had already opened this. Here is your work as you left it.")
                frame.notices.post("resumed", message, {_("Start afresh"): partial(again, self.read)})
            frame.present()
            self.window.welcome.refresh()

        title = _("Opening “{name}”…").format(name=path.stem)
        if not any(job.title == title for job in self.window.jobs.running):
            self.window.jobs.start(
                title, partial(_load, path), opened, discard=lambda loaded: loaded[0].close()
            )


def _load(path: Path, progress: Progress) -> tuple[Project, Items]:
    project = Project(path, progress)
    if SETTING not in project.settings:
        project.close()
        raise InputError.at(path, _("This project holds a tagged text. Open it from the File menu."))
    return project, stored_items(project.path, Document(project.corpus, project.layers), project.settings)
