"""The other evaluations: `python -m tests.benchmarks.course [--words N...] [--parts PART...]`.

`--words` also gives the number of rows of the classifier's table. The parts named after an evaluation time
its window, `reports` adds every format to their one export, and `commands` times whole processes.
"""

import gc
import json
import time
from functools import partial
from itertools import cycle, islice, product
from pathlib import Path
from unittest import mock

import numpy as np
from PySide6.QtTest import QTest

from postille.core.project.project import write_project
from postille.gui.course.frame import Frame
from tests.benchmarks.timing import SHARED, Stopwatch, parser_for, scratch, time_command
from tests.benchmarks.window import half_reviewed
from tests.gui.course import frames

PARTS = ("classifier", "one_tag", "bleu", "perplexity", "langid", "reports", "commands", "samples", "nltk")
MT = SHARED / "samples" / "mt" / "wmt22.de-fr"


def command(name, *arguments):
    return json.loads(time_command(name, *arguments, "--json"))


def first_lines(source, words):
    """The lines of a file, repeated if need be, up to so many words."""
    lines = [line for line in source.read_text(encoding="utf-8").splitlines() if line.strip()]
    ends = np.cumsum([len(line.split()) for line in lines])
    count = words // ends[-1] * len(lines) + ends.searchsorted(words % ends[-1]) + 1
    return list(islice(cycle(lines), count))


class Inputs:
    """Files of one size, each written when it is first needed."""

    def __init__(self, folder, count):
        self.folder, self.count = folder / str(count), count

    def table(self):
        def lines():
            chance = np.random.default_rng(0)
            truth = chance.random(self.count) < 0.3
            scores = chance.beta(2 + 3 * truth, 5 - 3 * truth)
            yield "text,reference,probability"
            for rank, (positive, score) in enumerate(zip(truth.tolist(), scores.tolist(), strict=True)):
                yield f"Clause {rank},{positive:d},{score:.6f}"

        return self._saved("items.csv", lines)

    def translation(self, name):
        def lines():
            count = len(first_lines(MT.with_name(f"{MT.name}.reference.txt"), self.count))
            segments = MT.with_name(f"{MT.name}.{name}.txt").read_text(encoding="utf-8").splitlines()
            # Numbered, so that no two lines are the same.
            return (f"{rank} {line}" for rank, line in enumerate(islice(cycle(segments), count)))

        return self._saved(f"{name}.txt", lines)

    def corpus(self):
        return self._saved("corpus.txt", lambda: first_lines(SHARED / "texts" / "novels.txt", self.count))

    def languages(self):
        sources = sorted((SHARED / "samples" / "languages").iterdir())

        def lines(source):
            words, shape = source.read_text(encoding="utf-8").split(), (self.count // len(sources) // 25, 25)
            return map(" ".join, np.random.default_rng(0).choice(words, shape).tolist())

        for source in sources:
            self._saved(f"languages/{source.name}", partial(lines, source))
        return self.folder / "languages"

    def _saved(self, name, lines):
        if not (path := self.folder / name).exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text("\n".join(lines()), encoding="utf-8")
        return path


class FrameWatch(Stopwatch):
    """It also waits for the jobs of the evaluations' own windows."""

    def __init__(self, folder, every_format):
        super().__init__()
        self.folder, self.every_format = folder, every_format

    def settle(self):
        self.user.wait_until(
            lambda: not any(each.jobs.running for each in [self.user.window, *Frame.opened]), 1800
        )
        for frame in Frame.opened:
            self.user.wait_until(frame.isVisible)
            assert not any(notice.error for notice in frame.notices.shown.values()), frames.notices(frame)

    def launch(self, action):
        self.long("open its window", self.user.window.commands[action].trigger)
        return frames.newest(self.user)

    def keys(self, name, widget, *keys, times=60):
        widget.setFocus()
        turns = cycle(keys)
        self.quick(name, lambda: self.user.press(next(turns)), times, pause=0.03)

    def cells(self, frame, *cells):
        turns = cycle(cells)
        self.quick("matrix click", lambda: frames.click_cell(self.user, frame, *next(turns)), 20, pause=0.03)

    def export(self, name, button, suffix):
        path = self.folder / f"export{suffix}"
        with mock.patch("postille.gui.widgets.choosers.choose_destination", return_value=path):
            self.long(f"{name} as {suffix}", button.click)
        path.unlink()

    def finish(self, frame):
        for suffix in frame.report_formats if self.every_format else [".html"]:
            self.export("export a report", frame.export_button, suffix)
        self.long("close", frame.close)


def classifier(watch, inputs):
    from postille.gui.course.launch import open_items

    table = inputs.table()
    watch.long("open the table", lambda: open_items(watch.user.window, table))
    frame = frames.newest(watch.user)
    listed = frame.results.list
    watch.keys("set a reference, among all items", listed, "0", "1", "Del")
    watch.cells(frame, ("0", "1"), ("1", "1"), ("1", "0"), ("0", "0"))
    watch.keys("set a reference, in the largest cell", listed, "1")
    watch.keys("undo", listed, "Ctrl+Z")
    watch.settle()
    watch.keys("move the threshold", frame.threshold.slider, *["Right"] * 20, *["Left"] * 20, times=80)
    watch.long("change beta", frame.beta.stepUp)
    watch.long("change the positive class", lambda: frame.positive.setCurrentIndex(0))
    frame.results.all_button.click()
    watch.long("clear every reference", lambda: watch.user.press("Ctrl+A", "Del"))
    watch.long("undo that", lambda: watch.user.press("Ctrl+Z"))
    if watch.every_format:
        watch.export("export the table", frame.table_button, ".csv")
    watch.finish(frame)


def one_tag(watch, inputs):
    def correct():
        before = frame.items
        watch.user.press("x")
        watch.user.wait_until(lambda: frame.items is not before)

    write_project(path := watch.folder / f"tagged{inputs.count}.postille", half_reviewed(inputs.count))
    watch.user.open(path)
    frame = watch.launch("one_tag")
    watch.cells(frame, *product(frame.results.outcome.labels[1:], repeat=2))
    watch.keys("move the threshold", frame.threshold.slider, *["Right"] * 20, *["Left"] * 20)
    watch.long("change the tag", lambda: frame.positive.setCurrentIndex(1))
    watch.user.window.activateWindow()
    QTest.qWaitForWindowActive(watch.user.window)
    watch.user.window.focus_words()
    watch.long("follow a correction", correct)
    watch.finish(frame)
    watch.user.window.close_project()


def bleu(watch, inputs):
    reference, system = inputs.translation("reference"), inputs.translation("online-a")
    frame = watch.launch("bleu")
    frame.references.set_paths(reference)
    watch.long("score", lambda: frame.systems.set_paths(system))
    watch.keys("next segment", frame.segments, "Down")
    watch.long("change the order", lambda: frame.order.setCurrentIndex(1))
    watch.finish(frame)


def perplexity(watch, inputs):
    corpus = inputs.corpus()
    frame = watch.launch("perplexity")
    watch.long("train", lambda: frame.corpus.set_paths(corpus))
    watch.keys("type a sentence", frame.typed, *"chat", "Space")
    watch.long("score as much", lambda: frame.text.set_paths(corpus))
    watch.keys("next sentence", frame.sentences, "Down")
    watch.long("change the order", lambda: frame.sorting.setCurrentIndex(1))
    watch.long("generate", frame.generate_button.click)
    watch.finish(frame)


def langid(watch, inputs):
    folder = inputs.languages()
    frame = watch.launch("langid")
    watch.long("train and test", lambda: frame.folder.set_paths(folder))
    watch.cells(frame, *((name, name) for name in frame.experiment.languages[:4]))
    watch.keys("type a sentence", frame.typed, *"chat", "Space")
    watch.long("show another method", lambda: frame.ranking.selectRow(1))
    watch.finish(frame)


def in_a_window(part, watch, inputs):
    part(watch, inputs)
    # Left to itself, this would fall in the middle of the next part.
    watch.long("free its memory", gc.collect)


def commands(inputs):
    command("evaluate", "evaluate", inputs.table(), "--threshold", 0.5)
    command("bleu", "bleu", inputs.translation("reference"), "--system", inputs.translation("online-a"))
    command("perplexity: train, score as much", "perplexity", inputs.corpus(), "--train", inputs.corpus())
    command("langid", "langid", inputs.languages())


def samples():
    scores = command("bleu on samples/mt", "bleu", f"{MT}.reference.txt", "--system", f"{MT}.online-a.txt")
    print(f"    BLEU {scores['bleu']:.4f}, chrF {scores['chrf']:.4f}")
    for system in command("langid on samples/languages", "langid", SHARED / "samples" / "languages")[
        "systems"
    ]:
        print(f"    {system['name']}: {system['correct']}/{system['scored']} = {system['accuracy']:.2%}")


def nltk(training=20_000, test=200):
    """Both get the same tokens. NLTK reads every n-gram for each word that it scores, so sizes are small."""
    from postille.core.course.language_model.perplexity import LanguageModel
    from postille.core.course.language_model.segmenting import segment
    from tests.core.course.nltk_oracle import nltk_model, nltk_perplexity

    sources = ((SHARED / "texts" / "novels.txt", training), (SHARED / "texts" / "theatre.txt", test))
    corpus, text = (segment("\n".join(first_lines(*source)).replace("'", "’")) for source in sources)
    corpus_sentences, text_sentences = (
        [
            words.strings("form", rows)
            for rows in np.split(np.arange(len(words)), np.flatnonzero(words["opens"])[1:])
        ]
        for words in (corpus, text)
    )
    start = time.perf_counter()
    ours = LanguageModel(corpus).score(text).perplexity
    middle = time.perf_counter()
    oracle = nltk_model(corpus_sentences, 3, 0.75)
    trained = time.perf_counter()
    theirs = nltk_perplexity(oracle, text_sentences)
    end = time.perf_counter()
    print(f"  train on {len(corpus):,} tokens and score {len(text):,}")
    print(f"    Postille {middle - start:7.3f} s   perplexity {ours:.6f}")
    print(
        f"    nltk.lm  {end - middle:7.3f} s   perplexity {theirs:.6f}   ({trained - middle:.3f} s to train)"
    )
    print(f"    {(end - middle) / (middle - start):,.0f} times as fast")


def main():
    parser = parser_for(__doc__, PARTS)
    parser.add_argument("--inputs", type=Path, help="a folder that keeps the generated files between runs")
    arguments = parser.parse_args()
    with scratch() as folder:
        watch = FrameWatch(folder, every_format="reports" in arguments.parts)
        sized = {
            part.__name__: partial(in_a_window, part, watch)
            for part in (classifier, one_tag, bleu, perplexity, langid)
        }
        for name, part in (sized | {"commands": commands}).items():
            for count in arguments.words if name in arguments.parts else ():
                print(f"{name}, {count:,}", flush=True)
                part(Inputs(arguments.inputs or folder, count))
        for part in (samples, nltk):
            if part.__name__ in arguments.parts:
                print(part.__name__, flush=True)
                part()
        watch.close()


if __name__ == "__main__":
    main()
