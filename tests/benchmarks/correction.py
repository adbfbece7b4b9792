"""The speed of the tools of correction: `python -m tests.benchmarks.correction [--words N...]`.

Each gesture is made with real keys, and timed until its result is stored, scored and painted.
"""

import argparse
import os
import statistics
import tempfile
import time
from pathlib import Path

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from postille.core.corpus.words import Words
from postille.core.project.edits import Assign
from postille.core.project.project import write_project
from postille.gui.application import Application, prepare_interpreter
from tests.benchmarks.window import half_reviewed
from tests.gui.driver import Driver

SEARCHES = (
    "que",
    "etre",
    "*ment",
    "lemma:être /VERB",
    "l'homme",
    '[word="que"][pos="PRON"]',
    '[pos="DET"][pos="ADJ"]*@[pos="NOUN" & word=".*ion"%c] within s',
)
BULK = 50_000


class Stopwatch:
    def __init__(self, user):
        self.user, self.ticks = user, []
        self.timer = QTimer(interval=1, timeout=lambda: self.ticks.append(time.perf_counter()))
        self.timer.start()

    def rest(self, seconds):
        end = time.perf_counter() + seconds
        self.user.wait_until(lambda: time.perf_counter() >= end and not self.user.window.jobs.running, 900)

    def time(self, name, *keys, before=None, times=1):
        totals, stalls = [], []
        for turn in range(times):
            if before:
                before(turn)
            self.rest(0.6 if times < 20 else 0)
            self.ticks[:] = [time.perf_counter()]
            self.user.press(*keys)
            if self.user.window.jobs.running:
                self.user.settle()
            self.ticks.append(time.perf_counter())
            totals.append(1000 * (self.ticks[-1] - self.ticks[0]))
            stalls.append(1000 * np.diff(self.ticks).max())
        assert not self.user.notices(), self.user.notices()
        print(
            f"  {name[:44]:<44} median {statistics.median(totals):7.1f}   max {max(totals):7.1f}"
            f"   longest stall {max(stalls):6.1f} ms",
            flush=True,
        )


def searches(user, watch):
    def type_in(query):
        user.press("Ctrl+F")
        user.page.correction.search.box.setText(query)

    for query in SEARCHES:
        watch.time(f"search {query}", "Return", before=lambda _turn, query=query: type_in(query), times=3)
    type_in("/NOUN")
    watch.time("search /NOUN", "Return")
    watch.time(f"sort {len(user.workspace.selection):,} lines", "Ctrl+Right")
    watch.time("key in that selection", "Tab", times=100)


def queues(user, watch):
    watch.time("doubtful first", "Ctrl+D")
    watch.time("key in the queue", "b", times=100)
    watch.time("random sample", "Ctrl+G")
    watch.time("key in the sample", "Return", times=25)
    watch.time("same context, different tags", "Ctrl+L")
    watch.time("disputed tags", "Ctrl+Shift+L")
    user.press("Esc", "Ctrl+M")
    watch.time("key in the table", "Space", times=100)
    user.press("Ctrl+M")


def segmentation(user, watch):
    workspace = user.workspace

    def go_to(form, tag, turn):
        words = workspace.words
        found = np.flatnonzero(words.where("form", form) & words.where("tag", tag) & (words["part"] == 0))
        workspace.move_to(int(found[turn]))

    watch.time("merge", "g", before=lambda turn: go_to("la", "DET", 0), times=5)
    watch.time("undo a merge", "Ctrl+Z")
    watch.time("split", "Return", before=lambda turn: (go_to("grand", "ADJ", 0), split_in_two(user)), times=3)
    watch.time("split a sentence", "Ctrl+K", before=lambda turn: go_to("dans", "ADP", turn), times=3)
    watch.time("join sentences", "Ctrl+J", times=3)
    go_to("des", "DET", 0)
    user.press("z", "e")
    watch.time(f"split {len(workspace.selection):,} contractions", "Return")
    watch.time("undo that", "Ctrl+Z")
    watch.time("history", "h")
    user.press("Esc")


def split_in_two(user):
    user.press("k")
    user.page.correction.split_prompt.typed.setText("gr and")


def bulk(user, watch):
    workspace = user.workspace
    pending = np.flatnonzero(workspace.words["status"] == 0)
    rows = pending[np.linspace(0, len(pending) - 1, min(BULK + 1, len(pending)), dtype=int)]
    alike = Words.of(form=["même"], tag=["X"], suggested=["X"])
    workspace.edit("make words alike", [Assign(workspace.layer.id, rows, alike)])
    workspace.move_to(int(rows[0]))
    user.press("j")
    watch.time("preview a bulk edit", "e")
    watch.time(f"apply it to {len(workspace.selection):,} words", "Return")
    watch.time("undo it", "Ctrl+Z")


def burst(user):
    workspace, keys = user.workspace, {"n": "NOUN", "v": "VERB", "j": "ADJ", "r": "ADV"}
    typed, first = list(np.random.default_rng(0).choice(list(keys), 400)), len(workspace.words) // 2
    workspace.move_to(first)
    start, lateness = time.perf_counter(), 0
    for rank, key in enumerate(typed):
        while time.perf_counter() < start + rank / 100:
            QApplication.processEvents()
        user.press(key)
        lateness = max(lateness, time.perf_counter() - start - rank / 100)
    landed = sum(
        map(str.__eq__, workspace.words.strings("tag", slice(first, first + 400)), map(keys.get, typed))
    )
    print(f"  400 keys 10 ms apart: {landed} landed in order, the latest after {1000 * lateness:.0f} ms")


def measure(path):
    user = Driver(Application().window, None)
    prepare_interpreter()
    user.window.showNormal()
    user.window.resize(1366, 768)
    QTest.qWaitForWindowActive(user.window)
    user.open(path)
    watch = Stopwatch(user)
    print(f"{len(user.workspace.words):,} words")
    burst(user)
    for part in (searches, queues, segmentation, bulk):
        part(user, watch)
    user.window.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, nargs="*", default=[10_000, 1_000_000])
    parser.add_argument("--project", type=Path, help="measure this project, which gets edited")
    arguments = parser.parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ.setdefault("QT_LOGGING_RULES", "default.warning=false")  # offscreen, every resize warns
    qt = QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        os.environ["POSTILLE_HOME"] = folder
        if arguments.project:
            measure(arguments.project)
        for count in [] if arguments.project else arguments.words:
            write_project(path := Path(folder) / f"{count}.postille", half_reviewed(count))
            measure(path)
    qt.shutdown()


if __name__ == "__main__":
    main()
