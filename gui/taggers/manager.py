"""The model manager: the pipelines at hand, and the official ones to fetch."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QApplication, QDialog, QMessageBox, QTreeWidgetItem

from postille.core.errors import PostilleError
from postille.core.i18n import _, percent
from postille.core.progress import Progress
from postille.core.tagging import official
from postille.core.tagging.catalogue import BUILTIN, Origin, PipelineInfo
from postille.core.tagging.listing import Entry, about_announced_scores, list_entries
from postille.core.tagging.official import Release
from postille.gui import preferences
from postille.gui.jobs import Jobs
from postille.gui.shell.pipeline_box import ask_for_pipeline, chosen_pipeline
from postille.gui.taggers.learning import save_pipeline
from postille.gui.widgets.buttons import button
from postille.gui.widgets.choosers import choose_file
from postille.gui.widgets.job_bar import JobBar
from postille.gui.widgets.labels import Label
from postille.gui.widgets.layouts import column, row
from postille.gui.widgets.notices import Notices
from postille.gui.widgets.tables import flat_tree

if TYPE_CHECKING:
    from postille.gui.window import Window

_TOPIC = "models"


class ModelManager(QDialog):
    """Not modal: correction goes on during a download. Closing it cancels the download."""

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window = window
        self._entries: list[Entry] = []
        self.setWindowTitle(_("Model manager"))
        self.jobs, self.notices = Jobs(self), Notices()
        self.job_bar = JobBar(self.jobs)
        self.list = flat_tree(
            _("Pipelines"), [_("Pipeline"), _("Version"), _("Announced accuracy"), _("Where")]
        )
        self.details = Label(wrap=True)
        self.details.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.details.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.details.setMinimumHeight(4 * self.fontMetrics().lineSpacing())
        self.use_button = button(_("Use for tagging"), self._use)
        self.download_button = button(_("Download"), self._download)
        self.save_button = button(_("Save a copy…"), self._save)
        self.remove_button = button(_("Remove"), self._remove)
        self.wheel_button = button(_("Install a wheel from disk…"), self._install)
        self.folder_button = button(_("Add a pipeline folder…"), self._add_folder)
        for_entry = column(self.use_button, self.download_button, self.save_button, self.remove_button, None)
        self.setLayout(
            column(
                self.notices,
                (row((self.list, 1), for_entry), 1),
                self.details,
                Label(about_announced_scores(), muted=True, wrap=True),
                row(None, self.job_bar),
                row(self.wheel_button, self.folder_button, None, button(_("Close"), self.reject)),
                margin=12,
                spacing=8,
            )
        )
        self.resize(860, 430)
        self.list.currentItemChanged.connect(self._follow_entry)
        self.jobs.changed.connect(self._follow_entry)
        self.jobs.failed.connect(self._report)
        self.finished.connect(self.jobs.stop)
        if application := QApplication.instance():
            application.aboutToQuit.connect(self.jobs.stop)

    def refresh(self, key: str = "") -> None:
        """List the pipelines again, and go to this one or else to the one in use."""
        self.list.clear()
        self._entries = list_entries()
        for entry in self._entries:
            source = entry.source
            item = QTreeWidgetItem(
                [source.name, entry.version, percent(source.announced_accuracy, 2), entry.state]
            )
            item.setTextAlignment(2, Qt.AlignmentFlag.AlignCenter)
            self.list.addTopLevelItem(item)
            if isinstance(source, Release):
                item.setForeground(3, self.palette().brush(QPalette.ColorRole.PlaceholderText))
                continue
            if source.key == chosen_pipeline():
                item.setText(0, _("{name} (in use)").format(name=source.name))
            if source.key == (key or chosen_pipeline()) or source.key == BUILTIN:
                self.list.setCurrentItem(item)
        self.list.setFocus()

    def _entry(self) -> Entry | None:
        item = self.list.currentItem()
        return self._entries[self.list.indexOfTopLevelItem(item)] if item else None

    def _pipeline(self) -> PipelineInfo:
        entry = self._entry()
        assert entry and isinstance(entry.source, PipelineInfo)
        return entry.source

    def _follow_entry(self) -> None:
        entry, idle = self._entry(), not self.jobs.running
        pipeline = entry.source if entry and isinstance(entry.source, PipelineInfo) else None
        self.use_button.setEnabled(bool(entry and pipeline and not entry.lacks_support))
        self.download_button.setEnabled(idle and bool(entry) and not pipeline)
        self.save_button.setEnabled(bool(pipeline and pipeline.is_native))
        self.remove_button.setEnabled(bool(pipeline and pipeline.origin in (Origin.STORED, Origin.FOLDER)))
        self.wheel_button.setEnabled(idle)
        self.details.setText(_details(entry) if entry else "")

    def _use(self) -> None:
        self._choose(self._pipeline().key)
        self.refresh()

    def _choose(self, key: str) -> None:
        preferences.keep("pipeline", key)
        self._window.welcome.pipeline.show_choice()

    def _download(self) -> None:
        entry = self._entry()
        assert entry and isinstance(entry.source, Release)
        self._start(
            _("Downloading {name}…").format(name=entry.source.name), partial(official.download, entry.source)
        )

    def _install(self) -> None:
        if wheel := choose_file(self, _("Choose the wheel of an official pipeline"), "*.whl"):
            self._start(
                _("Installing {name}…").format(name=wheel.name), partial(official.install_wheel, wheel)
            )

    def _add_folder(self) -> None:
        self.notices.clear()
        if key := ask_for_pipeline(self, self._report):
            self.refresh(key)

    def _start(self, title: str, work: Callable[[Progress], PipelineInfo]) -> None:
        self.notices.clear()
        self.jobs.start(title, work, lambda pipeline: self.refresh(pipeline.key))

    def _save(self) -> None:
        save_pipeline(self._window, self, self._pipeline())

    def _remove(self) -> None:
        pipeline = self._pipeline()
        if pipeline.origin is Origin.STORED:
            question = _("Delete “{name}” from your data folder? The layers that it made will stay.")
            box = QMessageBox(QMessageBox.Icon.Question, self.windowTitle(), "", parent=self)
            box.setTextFormat(Qt.TextFormat.PlainText)
            box.setText(question.format(name=pipeline.name))
            box.setStandardButtons(QMessageBox.StandardButton.Yes | QMessageBox.StandardButton.Cancel)
            box.setDefaultButton(QMessageBox.StandardButton.Cancel)
            if box.exec() != QMessageBox.StandardButton.Yes:
                return
        if pipeline.key == chosen_pipeline():
            self._choose(BUILTIN)
        self.jobs.start("", lambda _progress: official.remove(pipeline), lambda _none: self.refresh())

    def _report(self, error: PostilleError) -> None:
        self.notices.post(_TOPIC, str(error), error=True)


def _details(entry: Entry) -> str:
    source = entry.source
    if entry.lacks_support:
        return official.transformer_needs(source.name)
    if isinstance(source, Release):
        return _(
            "An official spaCy pipeline, published by Explosion under the LGPL-LR. With no network, fetch "
            "this file on another machine and install it from disk: {url}"
        ).format(url=source.url)
    if source.origin is Origin.BUILTIN:
        return _(
            "Postille’s own French tagger, trained on news, speech, questions, novels, verse and theatre. "
            "It splits contractions, gives lemmas and features, and can learn from your corrections."
        )
    return str(source.location)
