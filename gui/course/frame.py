"""What the window of each evaluation has: its own jobs and messages, and the export of a report."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, TypeVar

from PySide6.QtCore import QByteArray, QEvent, QObject, QSize, Qt, QUrl
from PySide6.QtGui import QCloseEvent, QDesktopServices, QKeySequence, QShortcut
from PySide6.QtWidgets import QLayout, QSplitter, QWidget

from postille.core.errors import InputError, PostilleError
from postille.core.i18n import _
from postille.core.progress import Progress
from postille.core.reports.model import Report
from postille.core.reports.writing import FORMATS, write_report
from postille.gui import preferences
from postille.gui.jobs import Abandoned, Jobs, are_large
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
        self.job_bar = JobBar(self.jobs)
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

    def shortcut(self, keys: str, run: Callable[[], object]) -> None:
        QShortcut(QKeySequence(keys), self).activated.connect(run)

    def compute(
        self,
        title: str,
        work: Callable[[Progress], Result],
        done: Callable[[Result], object],
        inputs: Sequence[Path],
    ) -> None:
        """Start the evaluation again. The last results must be off the screen by now: they are stale."""
        self.notices.dismiss("error")
        self.export_button.setEnabled(False)

        def finished(result: Result) -> None:
            self.export_button.setEnabled(True)
            done(result)

        self.jobs.start(title, work, finished, key="compute", isolated=are_large(inputs))

    def report_error(self, error: PostilleError) -> None:
        if isinstance(error, Abandoned):
            self.status.setText(str(error))
        else:
            self.notices.post("error", str(error), error=True)

    def reporter(self) -> Callable[[], Report]:
        """Builds, in a thread, the report of what is on screen now."""
        raise NotImplementedError

    def sources(self) -> list[Path]:
        """The files that an export must not replace."""
        return []

    def export_report(self) -> None:
        kinds = {suffix: _(FORMATS[suffix][1]) for suffix in self.report_formats}
        stem = _("{project} report").format(project=self.title)
        if path := choosers.choose_destination(self, _("Export a report"), stem, kinds):
            build = self.reporter()
            self.write(path, lambda progress: write_report(path, build(), progress))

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


def split(orientation: Qt.Orientation, *panes: tuple[QWidget, int]) -> QSplitter:
    """Panes with their shares of the room."""
    splitter = QSplitter(orientation, childrenCollapsible=False, handleWidth=6)
    for rank, (pane, share) in enumerate(panes):
        splitter.addWidget(pane)
        splitter.setStretchFactor(rank, share)
    splitter.setSizes([1000 * share for _pane, share in panes])
    return splitter
