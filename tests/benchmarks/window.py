"""The window's response times: `python -m tests.benchmarks.window [--words N...]`.

Each size runs in a process of its own, on the platform that QT_QPA_PLATFORM names (offscreen by default).
A gesture is timed from the key or click to the end of the repaint, storage and scores included.
"""

import argparse
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from postille.core.corpus.columns import Status
from postille.core.corpus.layer import Document, Layer, layer_to_review
from postille.core.corpus.text import Corpus
from postille.core.corpus.words import Words
from postille.core.project.project import write_project
from postille.core.tagging.run import tag_corpus

NOVELS = Path(__file__).parents[3] / "shared" / "texts" / "novels.txt"
MOST_WORDS_TAGGED = 1_000_000
CHARACTERS_A_WORD = 5.2
EMPTY_WINDOW = """
import pyqtgraph
from PySide6.QtWidgets import QApplication, QMainWindow
qt = QApplication([]); window = QMainWindow(); window.setCentralWidget(pyqtgraph.PlotWidget()); window.show()
qt.processEvents(); print(flush=True)
"""
OUR_WINDOW = """
from PySide6.QtWidgets import QApplication
from postille.gui.launch import what_is_missing
what_is_missing()
from postille.gui.application import Application
qt = QApplication([]); application = Application(); qt.processEvents(); print(flush=True)
"""


def half_reviewed(count):
    """Novels tagged by the built-in pipeline, repeated past a million words. 3% of the first half is corrected."""
    text = NOVELS.read_text(encoding="utf-8")[: int(min(count, MOST_WORDS_TAGGED) * CHARACTERS_A_WORD)]
    tagged = tag_corpus(Corpus.of([("novels", text)]), "builtin")
    once = tagged.words.take(slice(min(count, MOST_WORDS_TAGGED)))
    text = text[: once["end"][-1]]
    corpus = Corpus.of((f"novels {rank}", text) for rank in range(max(count // MOST_WORDS_TAGGED, 1)))
    words = Words.join(
        once.with_columns(Words.of(start=once["start"] + each.start, end=once["end"] + each.start))
        for each in corpus.texts
    )
    prediction = Layer(tagged.info, words)
    person = layer_to_review(prediction, "mine")
    half, chance = len(words) // 2, np.random.default_rng(0)
    wrong = np.flatnonzero(chance.random(half) < 0.03)
    person.words.assign(slice(half), Words.of(status=[Status.CONFIRMED]))
    tags = words.strings("tag", chance.integers(len(words), size=len(wrong)))
    person.words.assign(wrong, Words.of(tag=tags, status=[Status.CORRECTED] * len(wrong)))
    return Document(corpus, [prediction, person])


def show(name, seconds):
    times = sorted(1000 * each for each in seconds)
    print(
        f"  {name:<36} median {statistics.median(times):7.1f}   95% {times[int(0.95 * len(times))]:7.1f}   max {times[-1]:7.1f} ms"
    )


def measure(path):
    from PySide6.QtCore import QTimer
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from postille.gui.application import Application, prepare_interpreter
    from tests.gui.driver import Driver

    qt = QApplication([])
    user = Driver(Application().window, None)
    prepare_interpreter()
    user.window.showNormal()
    user.window.resize(1366, 768)
    QTest.qWaitForWindowActive(user.window)
    chance = random.Random(0)

    def timed(gesture, times, pause=0.0):
        seconds = []
        for _turn in range(times):
            start = time.perf_counter()
            gesture()
            qt.processEvents()
            seconds.append(time.perf_counter() - start)
            rest(pause)
        return seconds

    def rest(seconds):
        end = time.perf_counter() + seconds
        user.wait_until(lambda: time.perf_counter() >= end)

    def watched(name, work):
        """How long some work takes, and the longest that the window went without answering meanwhile."""
        ticks = [time.perf_counter()]
        timer = QTimer(interval=1, timeout=lambda: ticks.append(time.perf_counter()))
        timer.start()
        work()
        user.wait_until(lambda: not user.window.jobs.running, 900)
        timer.stop()
        print(
            f"  {name:<36} {ticks[-1] - ticks[0]:7.2f} s, longest stall {1000 * np.diff(ticks).max():.0f} ms"
        )

    def key():
        user.press(chance.choice(["Space", "Space", *"nvjrdpo"]))

    watched("reopen, with scores", lambda: user.window.opener.open([path]))
    workspace, scores = user.workspace, user.page.scores
    workspace.move_to(len(workspace.words) // 2)
    rest(0.6)
    show("key", timed(key, 400))
    watched("pause: interval, backup", lambda: rest(1))
    matrix = scores.matrix.view.matrix
    show("matrix click", timed(lambda: user.click_cell(*(chance.choice(matrix.rows[:6]) for _ in "rc")), 60))
    user.click_cell("NOUN", "NOUN")
    show("key, largest cell selected", timed(key, 200))
    show("Tab", timed(lambda: user.press("Tab"), 200))
    show("undo", timed(lambda: user.press("Ctrl+Z"), 100))
    user.press("Esc")
    scores.tabs.setCurrentWidget(scores.per_tag)
    show("key, per-tag table shown", timed(key, 200))
    bar = user.page.text.verticalScrollBar()
    show("scroll frame", timed(lambda: user.page.text.scroll_lines(2), 200))
    show("scroll bar dragged", timed(lambda: bar.setValue(chance.randrange(bar.maximum())), 200))
    print(f"  {'peak memory':<36} {peak_megabytes():7.0f} MB")
    watched("switch layers", lambda: workspace.compare(workspace.system, workspace.layer))
    workspace.compare(workspace.system, workspace.layer)
    user.settle()
    scores.tabs.setCurrentIndex(0)

    def type_while_tagging():
        user.press("Ctrl+T")
        user.wait_until(lambda: len(workspace.system.words))
        show("key while a tagger runs", timed(key, 100, pause=0.02))

    watched("tag again", type_while_tagging)
    user.window.close()


def peak_megabytes():
    # On Linux, getrusage would count the parent's peak as well.
    status = Path("/proc/self/status")
    if status.exists():
        return int(status.read_text().partition("VmHWM:")[2].split()[0]) / 1000
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def time_to_show(script):
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        elapsed = time.perf_counter() - start
        process.kill()
    return elapsed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, nargs="*", default=[10_000, 1_000_000])
    parser.add_argument("--project", type=Path, help="measure this project, which gets edited")
    arguments = parser.parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    if arguments.project:
        measure(arguments.project)
        return
    with tempfile.TemporaryDirectory() as folder:
        os.environ["POSTILLE_HOME"] = folder
        starts = [(time_to_show(EMPTY_WINDOW), time_to_show(OUR_WINDOW)) for _turn in range(7)]
        empty, ours = map(statistics.median, zip(*starts, strict=True))
        print(f"start: {ours:.2f} s against {empty:.2f} s for an empty window, {ours / empty:.2f}×")
        for count in arguments.words:
            write_project(path := Path(folder) / f"{count}.postille", half_reviewed(count))
            print(f"{count:,} words, {path.stat().st_size / 1e6:.1f} MB on disk", flush=True)
            subprocess.run([sys.executable, "-m", __spec__.name, "--project", str(path)], check=True)


if __name__ == "__main__":
    main()
