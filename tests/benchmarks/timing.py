"""What the benchmarks share: a window to drive, a stopwatch for it, and whole commands."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np

SHARED = Path(__file__).parents[3] / "shared"
# The peak is read in the command itself: getrusage would count the parent's as well.
CLI = """
import sys
from postille.core.cli.main import main
status = main()
print(open("/proc/self/status").read().partition("VmHWM:")[2].split()[0], file=sys.stderr)
sys.exit(status)
"""


def parser_for(description, parts=(), words=(10_000, 1_000_000)):
    """The options of every benchmark: its sizes and, if it has several, which parts to run."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--words", type=int, nargs="*", default=list(words))
    if parts:
        parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    return parser


@contextmanager
def scratch():
    """A folder that also stands in for the user's data."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ.setdefault("QT_LOGGING_RULES", "default.warning=false")  # offscreen, every resize warns
    with tempfile.TemporaryDirectory() as folder:
        os.environ["POSTILLE_HOME"] = folder
        yield Path(folder)


def time_command(name, *arguments):
    start = time.perf_counter()
    done = subprocess.run([sys.executable, "-c", CLI, *map(str, arguments)], capture_output=True, text=True)
    assert not done.returncode, done.stderr
    seconds, megabytes = time.perf_counter() - start, int(done.stderr.split()[-1]) / 1000
    print(f"  {name:<44} {seconds:7.2f} s {megabytes:7.0f} MB", flush=True)
    return done.stdout


def show(name, seconds):
    median, high, worst = 1000 * np.quantile(seconds, [0.5, 0.95, 1])
    print(f"  {name:<44} median {median:7.1f}   95% {high:7.1f}   max {worst:7.1f} ms", flush=True)


class Stopwatch:
    """A window of 1366×768. A gesture is timed until its result is stored, scored and painted."""

    def __init__(self):
        from PySide6.QtCore import QTimer
        from PySide6.QtTest import QTest
        from PySide6.QtWidgets import QApplication

        from postille.gui.application import Application, prepare_interpreter
        from tests.gui.driver import Driver

        self.qt = QApplication.instance() or QApplication([])
        self.user = Driver(Application().window, None)
        prepare_interpreter()
        self.user.window.showNormal()
        self.user.window.resize(1366, 768)
        QTest.qWaitForWindowActive(self.user.window)
        self._ticks = []
        self._timer = QTimer(interval=1, timeout=lambda: self._ticks.append(time.perf_counter()))
        self._timer.start()

    def rest(self, seconds):
        end = time.perf_counter() + seconds
        self.user.wait_until(lambda: time.perf_counter() >= end)

    def settle(self):
        self.user.wait_until(lambda: not self.user.window.jobs.running, 1800)

    def quick(self, name, gesture, times, pause=0.0):
        """A gesture made many times in a row."""
        spent = []
        for _turn in range(times):
            start = time.perf_counter()
            gesture()
            self.qt.processEvents()
            spent.append(time.perf_counter() - start)
            self.rest(pause)
        show(name, spent)

    def long(self, name, work, *, before=None, times=1):
        """Work with its background jobs, and the longest that the window went without answering."""
        totals, stalls = [], []
        for turn in range(times):
            if before:
                before(turn)
            self.rest(0.6)
            self.settle()
            self._ticks[:] = [time.perf_counter()]
            work()
            self.settle()
            self._ticks.append(time.perf_counter())
            totals.append(1000 * (self._ticks[-1] - self._ticks[0]))
            stalls.append(1000 * np.diff(self._ticks).max())
        notices = self.user.window.notices.shown.values()
        assert not any(notice.error for notice in notices), self.user.notices()
        median = statistics.median(totals)
        print(f"  {name[:44]:<44} {median:14,.0f} ms, longest stall {max(stalls):6.0f} ms", flush=True)

    def close(self):
        self._timer.stop()
        self.user.window.close()
