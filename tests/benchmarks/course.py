"""The other evaluations: `python -m tests.benchmarks.course [--words N...] [--only PART...]`.

`--words` also gives the number of rows of the classifier's table. Commands are timed whole-process.
Gestures are timed to the end of the repaint, on the platform that QT_QPA_PLATFORM names.
"""

import argparse
import json
import time
from itertools import cycle, islice

import numpy as np

from tests.benchmarks.timing import SHARED, scratch, show, time_command

PARTS = ("classifier", "perplexity", "bleu", "langid", "samples", "nltk")


def command(name, *arguments):
    return json.loads(time_command(name, *arguments, "--json"))


def first_lines(source, words):
    """The lines of a file, repeated if need be, up to so many words."""
    lines = [line for line in source.read_text(encoding="utf-8").splitlines() if line.strip()]
    ends = np.cumsum([len(line.split()) for line in lines])
    count = words // ends[-1] * len(lines) + ends.searchsorted(words % ends[-1]) + 1
    return list(islice(cycle(lines), count))


def saved(path, lines):
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


class Screen:
    def __init__(self):
        from PySide6.QtWidgets import QApplication

        from postille.gui.application import Application, prepare_interpreter

        self.qt = QApplication([])
        self.application = Application()
        self.window = self.application.window
        prepare_interpreter()

    def wait(self, name, start):
        """Time work until its jobs end, and the longest that it holds the window. Return the newest frame."""
        from postille.gui.course.frame import Frame

        began, turns = time.perf_counter(), [self.timed(start)]
        while any(owner.jobs.running for owner in [self.window, *Frame.opened]):
            turns.append(self.timed(lambda: time.sleep(0.002)))
        print(f"  {name:<36} {time.perf_counter() - began:7.2f} s   longest pause {1000 * max(turns):.0f} ms")
        return Frame.opened[-1]

    def launch(self, action):
        return self.wait("open its window", self.window.commands[action].trigger)

    def timed(self, gesture, *arguments):
        start = time.perf_counter()
        gesture(*arguments)
        self.qt.processEvents()
        self.qt.processEvents()
        return time.perf_counter() - start


def classifier(screen, folder, count):
    from postille.gui.course.launch import open_items
    from postille.gui.scores.choice import Choice

    chance = np.random.default_rng(0)
    truth = chance.random(count) < 0.3
    scores = chance.beta(2 + 3 * truth, 5 - 3 * truth)
    rows = (f"Clause {rank},{int(y)},{p:.6f}" for rank, (y, p) in enumerate(zip(truth, scores, strict=True)))
    table = saved(folder / f"items{count}.csv", ["text,reference,probability", *rows])
    command("evaluate", "evaluate", table, "--threshold", 0.5)
    frame = screen.wait("open the table", lambda: open_items(screen.window, table))
    cells = [Choice(frozenset([(row, column)])) for row in "01" for column in "10"] * 5
    show("matrix click", [screen.timed(frame.results.choose, cell) for cell in cells])
    show("slider", [screen.timed(frame.threshold.slider.setValue, step) for step in range(5, 1000, 5)])
    frame.results.choose(Choice())
    show("set a reference", [screen.timed(frame.results.list.give, label) for label in "01" * 20])
    frame.close()


def perplexity(screen, folder, count):
    corpus = saved(folder / "corpus.txt", first_lines(SHARED / "texts" / "novels.txt", count))
    short = saved(folder / "short.txt", ["Le chat dort."])
    command("perplexity: train", "perplexity", short, "--train", corpus)
    command("perplexity: train, score as much", "perplexity", corpus, "--train", corpus)
    frame = screen.launch("perplexity")
    screen.wait("train", lambda: frame.corpus.set_paths(corpus))
    screen.wait("score as much", lambda: frame.text.set_paths(corpus))
    show("scroll", [screen.timed(frame.sentences.verticalScrollBar().setValue, row) for row in range(100)])
    frame.close()


def bleu(screen, folder, count):
    reference, system = (
        SHARED / "samples" / "mt" / f"wmt22.de-fr.{name}.txt" for name in ("reference", "online-a")
    )
    expected = first_lines(reference, count)
    given = islice(cycle(system.read_text(encoding="utf-8").splitlines()), len(expected))
    # Numbered, or sacreBLEU would tokenise each repeated line only once.
    reference, system = (
        saved(folder / name, (f"{rank} {line}" for rank, line in enumerate(lines)))
        for name, lines in (("reference.txt", expected), ("system.txt", given))
    )
    command("bleu", "bleu", reference, "--system", system)
    frame = screen.launch("bleu")
    frame.references.set_paths(reference)
    screen.wait("score", lambda: frame.systems.set_paths(system))
    show("scroll", [screen.timed(frame.segments.verticalScrollBar().setValue, row) for row in range(100)])
    frame.close()


def langid(screen, folder, count):
    (languages := folder / f"languages{count}").mkdir()
    sources, chance = sorted((SHARED / "samples" / "languages").iterdir()), np.random.default_rng(0)
    for source in sources:
        drawn = chance.choice(source.read_text(encoding="utf-8").split(), (count // len(sources) // 25, 25))
        saved(languages / source.name, map(" ".join, drawn.tolist()))
    command("langid", "langid", languages)
    frame = screen.launch("langid")
    screen.wait("train and test", lambda: frame.folder.set_paths(languages))
    show(
        "type a sentence",
        [screen.timed(frame.typed.insert, key) for key in "Tous les êtres humains naissent"],
    )
    frame.close()


def samples():
    mt = SHARED / "samples" / "mt" / "wmt22.de-fr"
    scores = command("bleu on samples/mt", "bleu", f"{mt}.reference.txt", "--system", f"{mt}.online-a.txt")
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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, nargs="+", default=[10_000, 1_000_000])
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    arguments = parser.parse_args()
    with scratch() as folder:
        screen = Screen()
        for part in (classifier, perplexity, bleu, langid):
            for count in arguments.words if part.__name__ in arguments.only else ():
                print(f"{part.__name__}, {count:,}", flush=True)
                part(screen, folder, count)
        for part in (samples, nltk):
            if part.__name__ in arguments.only:
                print(part.__name__, flush=True)
                part()
        screen.window.close()


if __name__ == "__main__":
    main()
