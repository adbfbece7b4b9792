"""Where a system's errors lie: which forms, and which kinds of word."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from heapq import nsmallest
from itertools import pairwise

import numpy as np

from postille.core.corpus.vocabulary import Vocabulary
from postille.core.corpus.words import Indices, Mask, Words
from postille.core.evaluation.comparison import Comparison
from postille.core.evaluation.confusion import Cell
from postille.core.evaluation.metrics import ratio
from postille.core.i18n import _, percent
from postille.core.search.folding import folded

_FREQUENCIES = (2, 6, 51)
_CONFIDENCES = (0.5, 0.7, 0.9, 0.99)


@dataclass(frozen=True)
class Group:
    name: str
    words: Indices  # those that are scored
    errors: Indices

    @property
    def accuracy(self) -> float | None:
        return ratio(len(self.words) - len(self.errors), len(self.words))


@dataclass(frozen=True)
class FormErrors(Group):
    commonest: Cell


@dataclass(frozen=True)
class ConfidenceBand(Group):
    confidence: float  # the mean probability that the tagger gave to its tag


def by_capitals(comparison: Comparison) -> list[Group]:
    words = comparison.reference.words
    shapes = np.array([_shape(form) for form in words.vocabulary("form").strings], np.uint8)
    names = _("lower case"), _("Capitalised"), _("UPPER CASE"), _("no letter")
    return _groups(comparison, shapes[words["form"]], names)


def by_place(comparison: Comparison) -> list[Group]:
    """A line that begins inside a sentence is a verse, or the line of a hard-wrapped text."""
    words = comparison.reference.words
    breaks = np.fromiter((found.start() for found in re.finditer("\n", comparison.corpus.content)), np.int32)
    heads = words["start"].searchsorted(breaks)
    places = np.full(len(words), 2, np.uint8)
    places[np.append(words["opens"][1:], True)[: len(words)]] = 3
    places[heads[heads < len(words)]] = 1
    places[words["opens"]] = 0
    names = (
        _("first in its sentence"),
        _("first in its line, inside a sentence"),
        _("inside a sentence"),
        _("last in its sentence"),
    )
    return _groups(comparison, places, names)


def by_frequency(comparison: Comparison) -> list[Group]:
    """By the number of times the form occurs in these texts, whatever its case."""
    forms = _folded_forms(comparison.reference.words)[0]
    bands = np.digitize(np.bincount(forms), _FREQUENCIES).astype(np.uint8)
    names = _("once"), _("2 to 5 times"), _("6 to 50 times"), _("more than 50 times")
    return _groups(comparison, bands[forms], names)


def by_text(comparison: Comparison) -> list[Group]:
    corpus = comparison.corpus
    owners = corpus.text_starts[1:].searchsorted(comparison.reference.words["start"], "right")
    return _groups(comparison, owners, [text.name for text in corpus.texts])


def by_confidence(comparison: Comparison) -> list[ConfidenceBand]:
    """Nothing if the system gave no probabilities, or if tags are not what is scored."""
    probabilities = comparison.system.words["probabilities"][:, 0]
    if comparison.rules.column != "tag" or not probabilities.any():
        return []
    partners = comparison.system_words(np.arange(len(comparison.reference.words)))
    confidence = np.where(partners >= 0, probabilities[partners].astype(np.float32), 0)
    edges = [percent(edge, 0) for edge in (0, *_CONFIDENCES, 1)]
    names = [_("{low} to {high}").format(low=low, high=high) for low, high in pairwise(edges)]
    groups = _groups(comparison, np.digitize(confidence, _CONFIDENCES), names, confidence > 0)
    return [ConfidenceBand(g.name, g.words, g.errors, float(confidence[g.words].mean())) for g in groups]


def worst_forms(comparison: Comparison, most: int, among: Indices | None = None) -> list[FormErrors]:
    """The forms with the most errors, whatever their case."""
    forms, spellings = _folded_forms(comparison.reference.words)
    errors = comparison.error_words()
    errors = errors if among is None else np.intersect1d(errors, among)
    counts, scored = np.bincount(forms[errors]), comparison.scored
    worst, size = [], len(comparison.confusion.labels)
    for form in nsmallest(most, np.flatnonzero(counts).tolist(), key=lambda f: (-counts[f], spellings[f])):
        wrong = errors[forms[errors] == form]
        cells = comparison.expected[wrong].astype(np.int64) * size + comparison.predicted[wrong]
        distinct, times = np.unique(cells, return_counts=True)
        expected, predicted = comparison.labels(np.array(divmod(distinct[times.argmax()], size)))
        words = np.flatnonzero((forms == form) & scored)
        worst.append(FormErrors(spellings[form], words, wrong, (expected, predicted)))
    return worst


def _groups(
    comparison: Comparison, kinds: Indices, names: Sequence[str], among: Mask | bool = True
) -> list[Group]:
    scored, wrong = np.flatnonzero(comparison.scored & among), comparison.wrong
    ordered = scored[kinds[scored].argsort(kind="stable")]
    members = np.split(ordered, np.bincount(kinds[scored], minlength=len(names)).cumsum()[:-1])
    return [
        Group(name, words, words[wrong[words]])
        for name, words in zip(names, members, strict=False)
        if len(words)
    ]


def _shape(form: str) -> int:
    if form.lower() == form.upper():
        return 3
    return 2 if form.isupper() and len(form.strip("'’.")) > 1 else int(form.lstrip("-")[:1].isupper())


def _folded_forms(words: Words) -> tuple[Indices, list[str]]:
    spellings = Vocabulary()
    codes = spellings.encode(folded(words.vocabulary("form"), ignore_case=True))
    return codes[words["form"]], spellings.strings
