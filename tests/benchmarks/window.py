"""The window's response times: `python -m tests.benchmarks.window [--words N...]`.

Each size runs in a process of its own, on the platform that QT_QPA_PLATFORM names (offscreen by default).
"""

import random
import statistics
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

from postille.core.corpus.columns import Status
from postille.core.corpus.layer import Document, Layer, layer_to_review
from postille.core.corpus.text import Corpus
from postille.core.corpus.words import Words
from postille.core.project.project import write_project
from postille.core.tagging.run import tag_corpus
from tests.benchmarks.timing import SHARED, Stopwatch, parser_for, scratch

NOVELS = SHARED / "texts" / "novels.txt"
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
    """Tagged novels, repeated past a million words. The first half is reviewed, 3% of it corrected."""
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


def measure(path):
    watch, chance = Stopwatch(), random.Random(0)
    user = watch.user

    def key():
        user.press(chance.choice(["Space", "Space", *"nvjrdpo"]))

    watch.long("reopen, with scores", lambda: user.window.opener.open([path]))
    workspace, scores = user.workspace, user.page.scores
    workspace.move_to(len(workspace.words) // 2)
    watch.rest(0.6)
    watch.settle()
    watch.quick("key", key, 400)
    watch.long("a key, then a pause", lambda: (key(), watch.rest(1)))
    labels = scores.matrix.view.matrix.rows[:6]
    watch.quick("matrix click", lambda: user.click_cell(chance.choice(labels), chance.choice(labels)), 60)
    user.click_cell("NOUN", "NOUN")
    watch.quick("key, largest cell selected", key, 200)
    watch.quick("Tab", lambda: user.press("Tab"), 200)
    watch.quick("undo", lambda: user.press("Ctrl+Z"), 100)
    user.press("Esc")
    scores.tabs.setCurrentWidget(scores.per_tag)
    watch.quick("key, per-tag table shown", key, 200)
    scores.tabs.setCurrentIndex(0)
    bar = user.page.text.verticalScrollBar()
    watch.quick("scroll frame", lambda: user.page.text.scroll_lines(2), 200)
    watch.quick("scroll bar dragged", lambda: bar.setValue(chance.randrange(bar.maximum())), 200)
    peak = int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) / 1000
    print(f"  {'peak memory':<44} {peak:14,.0f} MB")
    watch.long("switch layers", lambda: workspace.compare(workspace.system, workspace.layer), times=2)

    def type_while_tagging():
        user.press("Ctrl+T")
        user.wait_until(lambda: len(workspace.system.words))
        watch.quick("key while a tagger runs", key, 100, pause=0.02)
        watch.quick("the same, five keys a second", key, 40, pause=0.2)

    watch.long("tag again", type_while_tagging)
    watch.close()


def time_to_show(script):
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        elapsed = time.perf_counter() - start
        process.kill()
    return elapsed


def main():
    parser = parser_for(__doc__)
    parser.add_argument("--project", type=Path, help="measure this project, which gets edited")
    arguments = parser.parse_args()
    with scratch() as folder:
        if arguments.project:
            measure(arguments.project)
            return
        starts = [(time_to_show(EMPTY_WINDOW), time_to_show(OUR_WINDOW)) for _turn in range(7)]
        empty, ours = map(statistics.median, zip(*starts, strict=True))
        print(f"start: {ours:.2f} s against {empty:.2f} s for an empty window, {ours / empty:.2f}×")
        for count in arguments.words:
            write_project(path := folder / f"{count}.postille", half_reviewed(count))
            print(f"{count:,} words, {path.stat().st_size / 1e6:.1f} MB on disk", flush=True)
            subprocess.run([sys.executable, "-m", __spec__.name, "--project", str(path)], check=True)


if __name__ == "__main__":
    main()
