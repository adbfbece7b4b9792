"""What the window of each evaluation has: its own jobs and messages, and the export of a report."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, TypeVar

from PySide6.QtCore import QByteArray, QEvent, QObject, QSize, Qt, QTimer, QUrl, Signal
from PySide6.QtGui import QCloseEvent, QDesktopServices, QKeySequence, QShortcut
from PySide6.QtWidgets import QLayout, QWidget

from postille.core.course.publishing import write_apart
from postille.core.errors import InputError, PostilleError
from postille.core.i18n import _
from postille.core.progress import Progress
from postille.core.reports.model import Report
from postille.core.reports.writing import FORMATS
from postille.gui import preferences
from postille.gui.jobs import Abandoned, Job, Jobs, are_large
from postille.gui.theme import interface_font
from postille.gui.widgets import choosers
from postille.gui.widgets.buttons import button
from postille.gui.widgets.job_bar import JobBar
from postille.gui.widgets.labels import LiveLabel
from postille.gui.widgets.layouts import column, row
from postille.gui.widgets.notices import Notices

if TYPE_CHECKING:
    from postille.gui.window import Window

Result = TypeVar("Result")
# For a report that has no figure.
TABLE_FORMATS = (".html", ".pdf", ".xlsx", ".csv", ".json", ".tex")
_BREATH_MS = 2


class _JobBar(JobBar):
    cancelled = Signal(object)  # by the user, and not by a newer job

    def cancel(self) -> None:
        if job := self._latest():
            super().cancel()
            self.cancelled.emit(job)


class Frame(QWidget):
    """It has no parent, so that it can go behind the main window, and closes with that window."""

    opened: ClassVar[list["Frame"]] = []
    report_formats: ClassVar[tuple[str, ...]] = tuple(FORMATS)
    first_size: ClassVar[QSize] = QSize(1320, 820)

    def __init__(self, main: "Window", title: str) -> None:
        super().__init__()
        self.main, self.title = main, title
        self.setWindowTitle(f"{title} – Postille")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._layout_key = f"layout/{type(self).__name__}"
        if not self.restoreGeometry(preferences.recall(self._layout_key, QByteArray())):
            self.resize(self.first_size.boundedTo(main.screen().availableSize() - QSize(24, 56)))
        self.jobs, self.notices = Jobs(self), Notices()
        self.jobs.failed.connect(self.report_error)
        self._restarts: dict[str, Callable[[], None]] = {}
        self.job_bar = _JobBar(self.jobs)
        self.job_bar.cancelled.connect(self._offer_restart)
        self.cancel_action = self.addAction("", self.job_bar.cancel)
        self.cancel_action.setShortcuts(main.commands["cancel"].shortcuts())
        self.headline, self.detail, self.status = LiveLabel(), LiveLabel(), LiveLabel(muted=True)
        self.headline.setFont(interface_font(1.5, bold=True))
        self.export_button = button(_("Export a report…"), self.export_report)
        self.export_button.setEnabled(False)
        self.shortcut("Ctrl+W", self.close)
        self.shortcut("Ctrl+R", self.export_button.click)
        main.installEventFilter(self)
        Frame.opened.append(self)

    def fill(self, body: QLayout, *buttons: QWidget) -> None:
        self.foot = row((self.status, 1), self.job_bar, *buttons, self.export_button)
        self.setLayout(column(self.notices, (column((body, 1), self.foot, margin=8), 1), spacing=0))

    def present(self) -> None:
        """Building a window and painting it are both long, so keys get a turn in between."""
        QTimer.singleShot(_BREATH_MS, self, lambda: self.setVisible(self in Frame.opened))

    def shortcut(self, keys: str, run: Callable[[], object]) -> None:
        QShortcut(QKeySequence(keys), self).activated.connect(run)

    def compute(
        self,
        title: str,
        work: Callable[[Progress], Result],
        done: Callable[[Result], object],
        inputs: Sequence[Path] = (),
        key: str = "compute",
    ) -> None:
        """Start a step of the evaluation again. If the user cancels it, a notice offers to start it anew."""
        self.notices.dismiss(key)
        self._restarts[key] = partial(self.compute, title, work, done, inputs, key)

        def finished(result: Result) -> None:
            # The work may hold a snapshot, and each key would have to copy what it shares.
            del self._restarts[key]
            done(result)

        def failed(error: PostilleError) -> None:
            self.notices.post(key, str(error), error=True)

        self.jobs.start(title, work, finished, failed=failed, key=key, isolated=are_large(inputs))

    def abandon(self, key: str = "compute") -> None:
        """Stop a step whose inputs have changed, and take back what was said of it."""
        self.jobs.cancel_key(key)
        self.notices.dismiss(key)

    def report_error(self, error: PostilleError) -> None:
        if isinstance(error, Abandoned):
            self.status.setText(str(error))
        else:
            self.notices.post("error", str(error), error=True)

    def reporter(self) -> Callable[[], Report]:
        """Builds the report of what is on screen now. It must be picklable."""
        raise NotImplementedError

    def sources(self) -> list[Path]:
        """The files that an export must not replace."""
        return []

    def export_report(self) -> None:
        kinds = {suffix: _(FORMATS[suffix][1]) for suffix in self.report_formats}
        stem = _("{project} report").format(project=self.title)
        if path := choosers.choose_destination(self, _("Export a report"), stem, kinds):
            self.write(path, partial(write_apart, path, self.reporter()))

    def write(self, path: Path, work: Callable[[Progress], None]) -> None:
        def announce(_nothing: None) -> None:
            offers = {_("Open it"): lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(path))}
            self.notices.post("written", _("Saved as {file}").format(file=path), offers)

        if path.resolve() in map(Path.resolve, self.sources()):
            self.report_error(
                InputError.at(path, _("The report would overwrite an input. Name another file."))
            )
        else:
            self.jobs.start(_("Saving…"), work, announce)

    def release(self) -> None:
        """Called once, as the window closes, when its jobs have stopped."""

    def _offer_restart(self, job: Job) -> None:
        if restart := self._restarts.get(job.key):
            self.notices.post(job.key, _("Cancelled."), {_("Start again"): restart})

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Close and watched is self.main:
            self.close()
        return False

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.jobs.waiting:
            event.ignore()
            self.jobs.when_free(self.close)
        elif self in Frame.opened:
            Frame.opened.remove(self)
            preferences.keep(self._layout_key, self.saveGeometry())
            self.main.removeEventFilter(self)
            self.jobs.stop()
            self.release()
