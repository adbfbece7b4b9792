"""Evaluation's speed: `python -m tests.benchmarks.evaluation [--words N...] [--parts udeval reports window]`.

The reference is the shared treebanks, repeated. One system has the same tokens and one tag in ten
changed; the other also leaves contractions whole, and cuts or glues some tokens and sentences.
"""

import os
import random
import subprocess
import sys
import time

import numpy as np

from postille.core.corpus.layer import Document, Layer, LayerInfo
from postille.core.corpus.words import Words
from postille.core.evaluation.gathering import layers_from
from postille.core.formats.reading import read_reference
from postille.core.project.project import write_project
from postille.core.reports.writing import FORMATS
from tests.benchmarks.timing import SHARED, Stopwatch, parser_for, scratch
from tests.core.evaluation.test_against_udeval import retokenised, write

TREEBANKS = SHARED / "treebanks"
OURS = [
    sys.executable,
    "-c",
    "import sys; from postille.core.cli.main import main; sys.exit(main())",
    "evaluate",
]
UDEVAL = [sys.executable, "-c", "from udtools.cli import main_eval; main_eval()"]
TAGS = ["NOUN", "VERB", "ADJ", "ADV", "DET", "ADP", "PRON", "PROPN"]


def write_files(folder, count):
    """The reference, the system with its tokens, and the system with others."""
    sentences = [
        block
        for path in sorted(TREEBANKS.glob("*.conllu"))
        for block in path.read_text("utf-8").strip().split("\n\n")
    ]
    chance, kept, size = random.Random(0), [], 0
    while size < count:
        kept.append(sentences[len(kept) % len(sentences)])
        size += sum(line.partition("\t")[0].isdigit() for line in kept[-1].splitlines())
    text = "\n\n".join(kept) + "\n\n"
    reference, same, other = (folder / f"{name}-{count}.conllu" for name in ("reference", "same", "other"))
    reference.write_text(text, "utf-8")
    rows = [line.split("\t") for line in text.split("\n")]
    for row in rows:
        if row[0].isdigit() and chance.random() < 0.11:
            row[3] = chance.choice(TAGS)
    same.write_text("\n".join(map("\t".join, rows)), "utf-8")
    return reference, same, write(other, retokenised(reference, chance))


def timed(command):
    """Elapsed seconds of a whole process, and its processor time."""
    start, before = time.perf_counter(), os.times()
    subprocess.run(list(map(str, command)), check=True, capture_output=True)
    return time.perf_counter() - start, sum(os.times()[2:4]) - sum(before[2:4])


def against_udeval(reference, same, other):
    for name, system in (("same tokens", same), ("other tokens", other)):
        ours, theirs = (
            min(timed([*OURS, reference, system]) for _turn in range(3)),
            timed([*UDEVAL, "-v", reference, system]),
        )
        ratios = f"{theirs[0] / ours[0]:.1f}× ({theirs[1] / ours[1]:.1f}× in processor time)"
        print(f"  {name:<14} evaluate {ours[0]:5.2f} s, udeval {theirs[0]:5.1f} s: {ratios}")


def reports(reference, same, _other):
    for suffix in FORMATS:
        path = reference.with_name("report" + suffix)
        seconds, processor = timed([*OURS, reference, same, "--report", path])
        size = path.stat().st_size / 1e6
        print(
            f"  report{suffix:<6} {seconds:5.2f} s in all ({processor:5.2f} s of processor), {size:5.1f} MB"
        )


def window(reference, same, other):
    from postille.gui.widgets import choosers

    document = read_reference(reference)
    key, systems = document.layers[0], layers_from([same, other], document.corpus)
    sure = np.random.default_rng(0).uniform(0.4, 1, (len(key.words), 3))
    systems[0].words.assign(slice(None), Words(len(sure), {"probabilities": sure}))
    second = Layer(
        LayerInfo("second annotator", key.info.kind), key.words.with_columns(systems[0].words.copy(["tag"]))
    )
    write_project(
        path := reference.with_suffix(".postille"), Document(document.corpus, [key, *systems, second])
    )
    del document, key, systems, second

    watch = Stopwatch()
    user, qt, watched = watch.user, watch.qt, watch.long
    user.open(path)
    workspace, commands = user.workspace, user.window.commands

    def keys(name):
        user.window.focus_words()
        watch.quick(name, lambda: user.press(random.choice("nvjrd")), 100)

    for layer in workspace.project.layers[2:0:-1]:
        watched(f"switch to {layer.info.name}", lambda layer=layer: workspace.compare(workspace.layer, layer))
    for name in ("metrics", "why", "charts", "ranking", "agreement"):
        watched(f"tab: {name}", commands[name].trigger)
    keys("key, agreement shown")
    commands["why"].trigger()
    user.window.focus_words()
    watch.quick("key after a pause, Why? shown", lambda: user.press("n"), 25, pause=0.8)
    user.page.scores.tabs.setCurrentIndex(0)
    choosers.choose_destination = lambda *_: reference.with_name("window.html")
    commands["report"].trigger()
    watched(f"HTML report, {len(workspace.comparison.error_words()):,} errors", qt.activeModalWidget().accept)
    user.window.activateWindow()
    watched("score lemmas", lambda: workspace.set_rules(type(workspace.rules)(column="lemma")))
    watched("against other tokens", lambda: workspace.compare(workspace.layer, workspace.project.layers[2]))
    keys(f"key, {len(workspace.comparison.scores):,} lemmas")
    commands["adjudicate"].trigger()
    watched("start adjudicating", qt.activeModalWidget().accept)
    user.window.activateWindow()
    keys("key, adjudicating")
    watch.close()


def main():
    parts = {"udeval": against_udeval, "reports": reports, "window": window}
    arguments = parser_for(__doc__, parts, words=[500_000]).parse_args()
    for count in arguments.words:
        with scratch() as folder:
            files = write_files(folder, count)
            for name in arguments.parts:
                print(f"{name}: {count:,} words", flush=True)
                parts[name](*files)


if __name__ == "__main__":
    main()
