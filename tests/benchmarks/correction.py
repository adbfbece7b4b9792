"""The speed of the tools of correction: `python -m tests.benchmarks.correction [--words N...]`.

Each gesture is made with real keys, and timed until its result is stored, scored and painted.
"""

import time
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QApplication

from postille.core.corpus.words import Words
from postille.core.project.edits import Assign
from postille.core.project.project import write_project
from tests.benchmarks.timing import Stopwatch, parser_for, scratch
from tests.benchmarks.window import half_reviewed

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


def press(watch, name, key, *, before=None, times=1):
    if times < 20:
        watch.long(name, lambda: watch.user.press(key), before=before, times=times)
    else:
        watch.quick(name, lambda: watch.user.press(key), times)


def searches(user, watch):
    def type_in(query):
        user.press("Ctrl+F")
        user.page.correction.search.box.setText(query)

    for query in SEARCHES:
        press(watch, f"search {query}", "Return", before=lambda _turn, query=query: type_in(query), times=3)
    type_in("/NOUN")
    press(watch, "search /NOUN", "Return")
    press(watch, f"sort {len(user.workspace.selection):,} lines", "Ctrl+Right")
    press(watch, "key in that selection", "Tab", times=100)


def queues(user, watch):
    press(watch, "doubtful first", "Ctrl+D")
    press(watch, "key in the queue", "b", times=100)
    press(watch, "random sample", "Ctrl+G")
    press(watch, "key in the sample", "Return", times=25)
    press(watch, "same context, different tags", "Ctrl+L")
    press(watch, "disputed tags", "Ctrl+Shift+L")
    user.press("Esc", "Ctrl+M")
    press(watch, "key in the table", "Space", times=100)
    user.press("Ctrl+M")


def segmentation(user, watch):
    workspace = user.workspace

    def go_to(form, tag, turn):
        words = workspace.words
        found = np.flatnonzero(words.where("form", form) & words.where("tag", tag) & (words["part"] == 0))
        workspace.move_to(int(found[turn]))

    press(watch, "merge", "g", before=lambda turn: go_to("la", "DET", 0), times=5)
    press(watch, "undo a merge", "Ctrl+Z")
    press(
        watch, "split", "Return", before=lambda turn: (go_to("grand", "ADJ", 0), split_in_two(user)), times=3
    )
    press(watch, "split a sentence", "Ctrl+K", before=lambda turn: go_to("dans", "ADP", turn), times=3)
    press(watch, "join sentences", "Ctrl+J", times=3)
    go_to("des", "DET", 0)
    user.press("z", "e")
    press(watch, f"split {len(workspace.selection):,} contractions", "Return")
    press(watch, "undo that", "Ctrl+Z")
    press(watch, "history", "h")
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
    press(watch, "preview a bulk edit", "e")
    press(watch, f"apply it to {len(workspace.selection):,} words", "Return")
    press(watch, "undo it", "Ctrl+Z")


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
    watch = Stopwatch()
    user = watch.user
    user.open(path)
    print(f"{len(user.workspace.words):,} words")
    burst(user)
    for part in (searches, queues, segmentation, bulk):
        part(user, watch)
    watch.close()


def main():
    parser = parser_for(__doc__)
    parser.add_argument("--project", type=Path, help="measure this project, which gets edited")
    arguments = parser.parse_args()
    with scratch() as folder:
        if arguments.project:
            measure(arguments.project)
        for count in [] if arguments.project else arguments.words:
            write_project(path := folder / f"{count}.postille", half_reviewed(count))
            measure(path)


if __name__ == "__main__":
    main()
