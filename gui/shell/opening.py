"""From files or a sample to an open project."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from postille.core.corpus.layer import Document, Kind, layer_to_review
from postille.core.errors import PostilleError
from postille.core.formats.opening import HoldsItems, read_for_window, refuse_items
from postille.core.formats.options import AUTOMATIC, ReadOptions
from postille.core.i18n import _
from postille.core.progress import Progress
from postille.core.project.database import SUFFIX, ProjectDamaged, is_project
from postille.core.project.library import fingerprint, import_as_project, new_project_path
from postille.core.project.project import Project
from postille.gui import preferences
from postille.gui.jobs import are_large
from postille.gui.shell.pipeline_box import chosen_pipeline
from postille.gui.shell.safekeeping import offer_backups
from postille.gui.shell.tagging import Task, empty_layers

if TYPE_CHECKING:
    from postille.gui.window import Window


class Opener:
    def __init__(self, window: "Window") -> None:
        self._window = window

    def open(self, paths: Sequence[Path]) -> None:
        """A project, or files. Files opened before, and unchanged since, come back with their corrections."""
        if len(paths) == 1 and (paths[0].suffix.lower() == SUFFIX or is_project(paths[0])):
            self.open_project(paths[0])
        elif paths:
            self._resume_or(fingerprint(paths), lambda: self.import_files(paths))

    def import_files(self, paths: Sequence[Path], options: ReadOptions = AUTOMATIC) -> None:
        def failed(error: PostilleError) -> None:
            from postille.gui.files.preview import ask_or_report

            if isinstance(error, HoldsItems):
                self._open_items(paths[0])
            else:
                ask_or_report(self._window, partial(self.import_files, paths), error)

        read = partial(read_for_window, paths, options)
        self.create(paths[0].stem, read, key=fingerprint(paths), isolated=are_large(paths), failed=failed)

    def open_sample(self, name: str, make: Callable[[], Document], **settings: Any) -> None:
        self._resume_or(name, lambda: self.create(name, lambda progress: make(), key=name, settings=settings))

    def create(
        self,
        name: str,
        read: Callable[..., Document],
        *,
        key: str = "",
        settings: dict[str, Any] | None = None,
        isolated: bool = False,
        failed: Callable[[PostilleError], object] | None = None,
    ) -> None:
        """Make a project of what `read(progress=…)` returns, and show it."""
        path = new_project_path(name)

        def created(_nothing: None) -> None:
            if key:
                preferences.keep(f"projects/{key}", str(path))
            self.open_project(path)

        work = partial(import_as_project, path, read, settings or {})
        title = _("Reading “{name}”…").format(name=name)
        self._window.jobs.start(title, work, created, failed=failed, key="open", isolated=isolated)

    def open_project(self, path: Path, then: Callable[[], object] | None = None) -> None:
        window = self._window
        if window.page and window.workspace.project.path == path.resolve():
            if not window.workspace.project.database.has_moved():
                return
            window.close_project()

        def opened(project: Project) -> None:
            window.show_project(project)
            if then:
                then()

        def failed(error: PostilleError) -> None:
            if isinstance(error, ProjectDamaged):
                offer_backups(window, error)
            elif isinstance(error, HoldsItems):
                self._open_items(path)
            else:
                window.report(error)

        title = _("Opening “{name}”…").format(name=path.stem)
        # A second request for the same file would find it locked by the first.
        if not any(job.title == title for job in window.jobs.running):
            work = partial(_load, path, chosen_pipeline())
            window.jobs.start(title, work, opened, failed=failed, key="open", discard=Project.close)

    def follow_move(self, old: Path, new: Path) -> None:
        for name in preferences.names_under("projects"):
            if Path(preferences.recall(name, "")).resolve() == old:
                preferences.keep(name, str(new))

    def _open_items(self, path: Path) -> None:
        from postille.gui.course.launch import open_items

        open_items(self._window, path)

    def _resume_or(self, key: str, start: Callable[[], None]) -> None:
        earlier = Path(preferences.recall(f"projects/{key}", ""))
        if not earlier.is_file():
            start()
            return
        message = _("You had already opened this. Here is your work as you left it.")
        self.open_project(
            earlier, lambda: self._window.notices.post("resumed", message, {_("Start afresh"): start})
        )


def _load(path: Path, pipeline: str, progress: Progress) -> Project:
    """Open a project, and give it a layer to correct if it has none."""
    refuse_items(path)
    project = Project(path, progress)
    try:
        if not project.layers:
            prediction, person = project.add_layers(None, empty_layers(pipeline, with_person=True))
            project.remember(tagging=[asdict(Task(prediction.id, [person.id]))])
        elif all(layer.info.kind is Kind.PREDICTION for layer in project.layers):
            project.add_layers(None, [layer_to_review(project.layers[0], _("my corrections"))])
    except BaseException:
        project.close()
        raise
    return project
