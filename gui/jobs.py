"""Long work, off the window's thread, with progress and Cancel."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEventLoop, QMetaObject, QObject, Qt, QTimer, Signal

from postille.core.errors import PostilleError
from postille.core.i18n import _
from postille.core.isolation import run_isolated
from postille.core.progress import Cancelled, Progress, Result

_STEPS_SECONDS = 0.005
_BYTES_READ_IN_A_THREAD = 1_000_000


def are_large(paths: Sequence[Path]) -> bool:
    """Whether reading these files in a thread, rather than isolated, would make the window stutter."""
    files = [path for path in paths if path.is_file()]
    return (
        any(map(Path.is_dir, paths)) or sum(file.stat().st_size for file in files) >= _BYTES_READ_IN_A_THREAD
    )


class Abandoned(PostilleError):
    """The user cancelled work that a gesture was waiting for."""


@dataclass(eq=False)
class Job:
    title: str  # empty for work that the user need not see
    key: str = ""
    share: float = 0
    cancelled: bool = False
    on_cancel: Callable[[], object] | None = field(default=None, repr=False)

    def report(self, share: float) -> None:
        if self.cancelled:
            raise Cancelled
        self.share = share


class Jobs(QObject):
    """Callbacks run in the window's thread, and never for a job that was cancelled or superseded."""

    changed = Signal()
    failed = Signal(object)
    waiting_changed = Signal()
    wait_failed = Signal()  # cancelled too
    _ended = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.running: list[Job] = []
        self.waiting = False  # inside `wait`: a timer that would write to the project must pass its turn
        self._postponed: deque[Callable[[], object]] = deque()
        self._threads: list[threading.Thread] = []
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def start(
        self,
        title: str,
        work: Callable[[Progress], Result],
        done: Callable[[Result], object],
        *,
        failed: Callable[[PostilleError], object] | None = None,
        discard: Callable[[Result], object] | None = None,
        key: str = "",
        isolated: bool = False,
    ) -> Job:
        """Run `work` in a thread or, if `isolated`, in a child process, for which it must be picklable.

        Give it snapshots, never the live project. A job cancels the running one that has the same `key`.
        `discard` releases a result that comes too late.
        """
        self.cancel_key(key)
        job = self.track(Job(title, key))

        def succeed(result: Result) -> None:
            if handler := discard if job.cancelled else done:
                handler(result)

        def fail(error: Exception) -> None:
            if job.cancelled:
                return
            if not isinstance(error, PostilleError):
                raise error
            (failed or self.failed.emit)(error)

        superseded = [thread for thread in self._threads if key and thread.name == key]

        def run() -> None:
            try:
                # Work that is slow to notice its cancellation must not pile up and starve the window.
                for thread in superseded:
                    thread.join()
                job.report(0)
                outcome = partial(succeed, run_isolated(work, job.report) if isolated else work(job.report))
            except Exception as error:
                outcome = partial(fail, error)
            self._ended.emit(job, outcome)

        thread = threading.Thread(target=run, name=key or title)
        self._threads = [*filter(threading.Thread.is_alive, self._threads), thread]
        thread.start()
        return job

    def start_in_steps(
        self, title: str, steps: Iterator[float], done: Callable[[], object], key: str = ""
    ) -> None:
        """For work that must stay in this thread: keys get through between two steps, each a share done."""
        job, timer = self.track(Job(title, key)), QTimer(self, interval=0)
        job.on_cancel = timer.deleteLater

        def advance() -> None:
            deadline = time.monotonic() + _STEPS_SECONDS
            try:
                while not (job.cancelled or self.waiting):
                    job.share = next(steps)
                    if time.monotonic() >= deadline:
                        break
            except StopIteration:
                timer.stop()
                timer.deleteLater()
                self._deliver(job, done)
            except PostilleError as error:
                self.cancel(job)
                self.failed.emit(error)

        timer.timeout.connect(advance)
        timer.start()
        advance()

    def wait(self, title: str, work: Callable[[Progress], Result]) -> Result:
        """Run `work` in a thread, for a caller that cannot go on without it. The window still paints and
        scrolls, while keys and the results of other jobs keep their turn until the caller has finished.
        """
        assert not self.waiting
        job, loop = self.track(Job(title)), QEventLoop()
        job.on_cancel = lambda: self.track(job)  # it shows until the work has really stopped
        self._set_waiting(True)
        try:
            with ThreadPoolExecutor(1) as thread:
                future = thread.submit(work, job.report)
                future.add_done_callback(
                    lambda _future: QMetaObject.invokeMethod(loop, "quit", Qt.ConnectionType.QueuedConnection)
                )
                loop.exec()
            if future.exception():
                self.wait_failed.emit()
            return future.result()
        except Cancelled:
            raise Abandoned(_("Cancelled. Nothing was changed.")) from None
        finally:
            self.finish(job)
            self._set_waiting(False)
            QTimer.singleShot(0, self, self._catch_up)

    def when_free(self, act: Callable[[], object]) -> None:
        """Act now or, inside `wait`, just after it."""
        if self.waiting:
            self._postponed.append(act)
        else:
            act()

    def track(self, job: Job) -> Job:
        """Show work that runs by other means. Call `finish` when it ends."""
        self.running.append(job)
        self.changed.emit()
        return job

    def finish(self, job: Job) -> None:
        if job in self.running:
            self.running.remove(job)
            self.changed.emit()

    def cancel(self, job: Job) -> None:
        job.cancelled = True
        self.finish(job)
        if job.on_cancel:
            job.on_cancel()

    def cancel_key(self, key: str) -> None:
        for job in [job for job in self.running if key and job.key == key]:
            self.cancel(job)

    def join_key(self, key: str) -> None:
        for thread in self._threads:
            if thread.name == key:
                thread.join()

    def stop(self) -> None:
        """Cancel everything, and wait until no thread is left."""
        for job in list(self.running):
            self.cancel(job)
        for thread in self._threads:
            thread.join()

    def _set_waiting(self, waiting: bool) -> None:
        self.waiting = waiting
        self.waiting_changed.emit()

    def _catch_up(self) -> None:
        while self._postponed and not self.waiting:
            self._postponed.popleft()()

    def _deliver(self, job: Job, outcome: Callable[[], object]) -> None:
        self.when_free(partial(self._conclude, job, outcome))

    def _conclude(self, job: Job, outcome: Callable[[], object]) -> None:
        self.finish(job)
        try:
            outcome()
        except PostilleError as error:
            self.failed.emit(error)
