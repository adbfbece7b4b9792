"""The progress of the latest visible job, with Cancel."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from postille.core.i18n import _
from postille.gui.jobs import Job, Jobs
from postille.gui.widgets.buttons import button
from postille.gui.widgets.labels import Label
from postille.gui.widgets.layouts import row

_REFRESH_MS = 100


class JobBar(QWidget):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs
        self._title = Label()
        self._bar = QProgressBar()
        self._bar.setAccessibleName(_("Progress"))
        self._bar.setFixedSize(160, 12)
        self._bar.setTextVisible(False)
        self.cancel_button = button(_("Cancel"), self.cancel)
        self.cancel_button.setFixedHeight(self.fontMetrics().height() + 4)
        self.cancel_button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayout(row(self._title, self._bar, self.cancel_button))
        # Work that ends before the first tick never shows, so nothing flickers.
        self._timer = QTimer(self, interval=_REFRESH_MS)
        self._timer.timeout.connect(self._refresh)
        jobs.changed.connect(self._watch)
        self.hide()

    def cancel(self) -> None:
        if job := self._latest():
            self._jobs.cancel(job)

    def _latest(self) -> Job | None:
        return next((job for job in reversed(self._jobs.running) if job.title), None)

    def _watch(self) -> None:
        if self._latest() is None:
            self._timer.stop()
            self.hide()
        elif not self._timer.isActive():
            self._timer.start()

    def _refresh(self) -> None:
        if job := self._latest():
            self._title.setText(job.title)
            self._bar.setRange(0, 100 if job.share else 0)
            self._bar.setValue(round(100 * job.share))
            self.show()
