"""Train the three methods on one split, and put them all to the same test."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np

from postille.core.corpus.vocabulary import Vocabulary
from postille.core.corpus.words import Indices
from postille.core.course.classifier.items import Items, System
from postille.core.course.langid.bayes import NaiveBayes
from postille.core.course.langid.methods import (
    FrequentNgrams,
    FrequentWords,
    Method,
    Settings,
    verdicts,
)
from postille.core.course.langid.split import split_folder
from postille.core.progress import Progress, no_progress, stage

LENGTHS = (5, 10, 20, 40, 80, 160, 320)  # in characters
_MOST_CUT = 1000
_BATCH = 500
_RUNNERS_UP = 3


@dataclass(frozen=True)
class LengthScore:
    characters: int
    passages: int
    accuracies: list[float]  # one a method


@dataclass(frozen=True)
class Verdict:
    method: str
    best: list[tuple[str, float]]  # languages with their score; empty if nothing was recognised

    @property
    def language(self) -> str | None:
        return self.best[0][0] if self.best else None


@dataclass(frozen=True)
class Experiment:
    settings: Settings
    methods: list[Method]
    items: Items  # the test passages; each method is a system
    training_passages: int
    repeats: int
    by_length: list[LengthScore]

    @property
    def languages(self) -> list[str]:
        return self.items.classes.strings[1:]

    def identify(self, passage: str) -> list[Verdict]:
        found = []
        for method in self.methods:
            [scores] = method.evidence([passage])
            best = np.argsort(-scores, kind="stable")[:_RUNNERS_UP]
            found.append(
                Verdict(method.title, [(self.languages[i], float(scores[i])) for i in best if scores[i]])
            )
        return found


def run_experiment(folder: Path, settings: Settings, progress: Progress = no_progress) -> Experiment:
    step = partial(stage, progress, count=8)
    split = split_folder(folder, settings, step(0))
    methods: list[Method] = [
        FrequentWords(split.training, settings, step(1)),
        FrequentNgrams(split.training, settings, step(2)),
        NaiveBayes(split.training, settings, step(3)),
    ]
    passages = list(chain(*split.test))
    expected = np.repeat(np.arange(len(split.test)) + 1, list(map(len, split.test)))
    items = Items.of(folder.resolve().name, passages, Vocabulary(["", *split.languages]), expected)
    for rank, method in enumerate(methods):
        items.systems.append(System(method.title, _answers(method, passages, step(4 + rank))))
    by_length = _by_length(methods, passages, expected, step(7))
    return Experiment(settings, methods, items, sum(map(len, split.training)), split.repeats, by_length)


def _answers(method: Method, passages: Sequence[str], progress: Progress = no_progress) -> Indices:
    found = []
    for first in range(0, len(passages), _BATCH):
        progress(first / len(passages))
        found.append(verdicts(method.evidence(passages[first : first + _BATCH])))
    return np.concatenate(found) + 1


def _by_length(
    methods: list[Method], passages: list[str], expected: Indices, progress: Progress
) -> list[LengthScore]:
    """Accuracy on the beginnings of the test passages, among those that are long enough."""
    sizes = np.array(list(map(len, passages)))
    scores = []
    for rank, length in enumerate(LENGTHS):
        progress(rank / len(LENGTHS))
        rows = np.flatnonzero(sizes >= length)
        rows = rows[:: 1 + len(rows) // _MOST_CUT]
        if len(rows):
            cut = [passages[row][:length] for row in rows]
            accuracies = [float((_answers(method, cut) == expected[rows]).mean()) for method in methods]
            scores.append(LengthScore(length, len(rows), accuracies))
    return scores
