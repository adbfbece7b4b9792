"""The effort of correction: `python -m tests.benchmarks.effort [TREEBANK...] [--model NAME]`.

A simulated user who knows the reference presses real keys in a real window, until 99% and then 99.5%
of the words are right. The tagger is given the treebank's surface tokens; a contraction that it
splits wrongly counts as wrong until the user fixes it. A word is *read* when the user judges it.
"""

import argparse
import os
import tempfile
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from postille.core.corpus.layer import Document, Layer, layer_to_review
from postille.core.evaluation.alignment import splits_contractions
from postille.core.evaluation.comparison import Comparison
from postille.core.evaluation.rules import Rules
from postille.core.formats.reading import read_reference
from postille.core.tagging.run import tag_corpus
from postille.gui.window import Window
from tests.gui.driver import Driver

TREEBANKS = Path(__file__).parents[3] / "shared" / "treebanks"
TARGETS = (0.99, 0.995)


class Finished(Exception):
    pass


class Annotator:
    def __init__(self, driver, reference):
        self.driver, self.workspace, self.truth = driver, driver.workspace, reference.words
        self.read = self.keys = 0
        self.efforts = []
        project, layer = self.workspace.project, self.workspace.layer
        self.splits = splits_contractions(layer.words)
        self.score = Comparison(
            project.corpus, Layer(reference.info, self.truth, -1), layer, Rules(strict=self.splits)
        )
        self.workspace.changed.connect(lambda change: self.score.update(change, project.corpus))
        self.start = self.score.scores.accuracy

    def play(self, strategy):
        try:
            self.check()
            strategy(self)
        except Finished:
            pass
        return self.efforts + [None] * (len(TARGETS) - len(self.efforts))

    def check(self):
        while self.score.scores.accuracy >= TARGETS[len(self.efforts)]:
            self.efforts.append((self.read, self.keys))
            if len(self.efforts) == len(TARGETS):
                raise Finished

    def press(self, *keys):
        self.driver.press(*keys)
        self.driver.settle()
        self.keys += len(keys)
        self.check()

    def right_tag(self, word):
        """None if the word's token should have another number of words."""
        words = self.workspace.words
        token = self.truth.token_of(self.truth.word_at(words["start"][word]))
        if self.splits and len(token) != len(words.token_of(word)):
            return None
        return self.truth.string("tag", token[words["part"][word]])

    def is_right(self, word):
        return self.right_tag(word) == self.workspace.words.string("tag", word)

    def review(self):
        """Judge the cursor's word with one key, and return whether it was wrong."""
        workspace = self.workspace
        self.read += 1
        if self.right_tag(workspace.cursor) is None:
            self.press("z")
        word, tag = workspace.cursor, self.right_tag(workspace.cursor)
        wrong = tag is not None and not self.is_right(word)
        self.press(workspace.tagset.find(tag).key if wrong else "Space")
        return wrong

    def pending(self):
        return not self.workspace.words["status"][self.workspace.cursor]


def in_order(user):
    """Space up to the sentence's last error, then Enter."""
    while user.pending():
        rest = range(user.workspace.cursor, user.workspace.words.sentence_of(user.workspace.cursor).stop)
        if all(map(user.is_right, rest)):
            user.read += len(rest)
            user.press("Return")
        else:
            user.review()


def doubtful_first(user, after_a_correction=None):
    user.press("Ctrl+D", "Ctrl+D", "End", "Return")
    while user.pending():
        if user.review() and after_a_correction:
            after_a_correction(user)


def fix_everywhere(user):
    """Read the preview from the top, and give up at the first word that needs no fix."""
    workspace = user.workspace
    user.driver.page.correction.everywhere.count()
    if not user.driver.page.correction.bar.offer.isVisible():
        return
    user.press("e")
    tag = workspace.selection.title.rpartition(" ")[2]
    for rank, word in enumerate(workspace.selection.words.tolist()):
        user.read += 1
        if user.right_tag(word) != tag:
            user.press(*(["Down"] * rank + ["Del", "Return"] if rank else ["Esc"]))
            return
    user.press("Return")


STRATEGIES = {
    "in order": in_order,
    "doubtful first": doubtful_first,
    "doubtful first, fix everywhere": lambda user: doubtful_first(user, fix_everywhere),
}


def measure(treebank, model, folder):
    document = read_reference(treebank)
    corpus, reference = document.corpus, document.layers[0]
    prediction = tag_corpus(corpus, model, tokens=reference.words)
    baseline = None
    for rank, name in enumerate(STRATEGIES):
        os.environ["POSTILLE_HOME"] = str(home := Path(tempfile.mkdtemp(dir=folder)))
        driver = Driver(Window(), home)
        driver.window.show()
        QTest.qWaitForWindowActive(driver.window)
        driver.open_document(Document(corpus, [prediction, layer_to_review(prediction, "mine")]))
        user = Annotator(driver, reference)
        if not rank:
            print(f"{treebank.name}: {len(reference.words):,} words, {user.start:.2%} right with {model}")
        efforts = user.play(STRATEGIES[name])
        baseline = baseline or efforts
        print(f"  {name:<32}", *map(describe, TARGETS, efforts, baseline), flush=True)
        driver.window.close()
        driver.window.deleteLater()


def describe(target, effort, baseline):
    if effort is None or baseline is None:
        return f"{target:.1%}: not reached"
    (read, keys), share = effort, effort[0] / max(baseline[0], 1)
    return f"{target:.1%}: {read:6,} read ({share:6.1%}) {keys:6,} keys  "


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebanks", type=Path, nargs="*", default=sorted(TREEBANKS.glob("*-test.conllu")))
    parser.add_argument("--model", default="builtin")
    arguments = parser.parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ.setdefault("QT_LOGGING_RULES", "default.warning=false")  # offscreen, every resize warns
    os.environ["POSTILLE_LANGUAGE"] = "en"
    qt = QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        for treebank in arguments.treebanks:
            measure(treebank, arguments.model, folder)
    qt.shutdown()


if __name__ == "__main__":
    main()
