"""One tag against the rest in a tagged text, with the scored words as items."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from postille.core.corpus.layer import Kind, Layer, LayerInfo
from postille.core.corpus.vocabulary import Vocabulary
from postille.core.corpus.words import Indices, Words
from postille.core.course.classifier.curves import Values
from postille.core.course.classifier.items import Items, System
from postille.core.errors import InputError
from postille.core.evaluation.comparison import Comparison
from postille.core.evaluation.confusion import UNKNOWN_CODE
from postille.core.evaluation.rules import Rules
from postille.core.i18n import _
from postille.core.reports.overview import cautions
from postille.core.reports.provenance import command_line

_WORDS_A_STEP = 500_000


def words_as_items(comparison: Comparison) -> Items:
    words = np.flatnonzero(comparison.scored)
    if not len(words):
        raise InputError(_("No word is reviewed yet, so there is nothing to score."))
    confusion = comparison.confusion
    classes = Vocabulary()
    codes = np.zeros(len(confusion.labels), np.int32)
    codes[confusion.classes] = classes.encode([confusion.labels[code] for code in confusion.classes])
    tags = Words(len(words), {"tag": codes[comparison.expected[words]]}, {"tag": classes})
    table = comparison.reference.words.take(words, ("start", "end")).with_columns(tags)
    reference = Layer(LayerInfo(comparison.reference.info.name, Kind.ANNOTATION, locked=True), table)
    labels = codes[comparison.predicted[words]]
    name, probabilities = comparison.system.info.name, _probabilities(comparison, words, classes, labels)
    system = _Tagger(name, labels, probabilities) if probabilities else System(name, labels)
    # Leaving out the words marked wrong, whose tag is not known, would flatter the tagger.
    sound = comparison.coverage.representative and not confusion.row_totals[UNKNOWN_CODE]
    items = Items(system.name, comparison.corpus, reference, [system], words=words, representative=sound)
    items.notes = [caution.text for caution in cautions(comparison)]
    return items


def rule_arguments(given: Sequence[str], rules: Rules) -> list[object]:
    """Arguments of `evaluate`, then the options for these rules. Beta is the classifier's own."""
    return [*shlex.split(command_line("evaluate", given, replace(rules, beta=1)))[2:]]


def _probabilities(
    comparison: Comparison, words: Indices, classes: Vocabulary, labels: Indices
) -> "_TagProbabilities | None":
    theirs = comparison.system.words
    if comparison.rules.column != "tag" or not theirs["probabilities"].any():
        return None
    # In steps, because aligning millions of words at once holds up every other thread.
    steps = np.split(words, range(_WORDS_A_STEP, len(words), _WORDS_A_STEP))
    partners = np.concatenate(list(map(comparison.system_words, steps)))
    as_ours = np.array([classes.find(tag) for tag in theirs.vocabulary("choices").strings])
    choices, shares = as_ours[theirs["choices"][partners]], theirs["probabilities"][partners]
    # Where the comparison changed the tag (a contraction, a merge, no alignment), only the verdict remains.
    changed = (partners < 0) | ~(choices == labels[:, None]).any(axis=1)
    choices[changed], shares[changed] = labels[changed, None], 0
    shares[changed, 0] = 1
    return _TagProbabilities(classes, choices, shares)


class _TagProbabilities(Mapping[str, Values]):
    """A tagger keeps only its best few tags; any other has probability 0. Columns are made on demand."""

    def __init__(self, classes: Vocabulary, choices: Indices, shares: NDArray[Any]) -> None:
        self._classes, self._choices, self._shares = classes, choices, shares

    def __getitem__(self, tag: str) -> Values:
        if (code := self._classes.find(tag)) <= 0:
            raise KeyError(tag)
        rows, ranks = np.nonzero(self._choices == code)
        return np.bincount(rows, self._shares[rows, ranks], len(self._choices)).astype(np.float64).clip(0, 1)

    def at(self, row: int, tag: str) -> float:
        return min(float(self._shares[row].sum(where=self._choices[row] == self._classes.find(tag))), 1)

    def __contains__(self, tag: object) -> bool:
        return self._classes.find(str(tag)) > 0

    def __iter__(self) -> Iterator[str]:
        return iter(self._classes.strings[1:])

    def __len__(self) -> int:
        return len(self._classes) - 1


class _Tagger(System):
    probabilities: _TagProbabilities

    def probability(self, row: int, name: str) -> float | None:
        """Without laying out a whole column."""
        return self.probabilities.at(row, name) if name in self.probabilities else None
