"""How far annotators agree, on the words that at least two of them reviewed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, product

import numpy as np
from numpy.typing import NDArray

from postille.core.corpus.columns import Status
from postille.core.corpus.layer import Kind, Layer
from postille.core.corpus.text import Corpus
from postille.core.corpus.words import Indices, Mask
from postille.core.evaluation.common_tagset import CommonTagset
from postille.core.evaluation.comparison import Comparison
from postille.core.evaluation.confusion import NO_VALUE, NOT_ALIGNED_CODE, Confusion, alphabetical
from postille.core.evaluation.metrics import Scores, complement, ratio
from postille.core.evaluation.rules import Rules
from postille.core.evaluation.standing import Standing
from postille.core.progress import Progress, no_progress

MISSING = -1
Ratings = NDArray[np.int32]  # a row for each layer, a column for each word


def cohen_kappa(confusion: Confusion) -> float | None:
    """(observed − chance) / (1 − chance), chance coming from each annotator's own use of the tags."""
    total = confusion.total
    by_chance = int(confusion.row_totals @ confusion.column_totals)
    return ratio(total * confusion.correct - by_chance, total**2 - by_chance)


def chance_agreement(confusion: Confusion) -> float | None:
    return ratio(int(confusion.row_totals @ confusion.column_totals), confusion.total**2)


def class_kappa(confusion: Confusion, code: int) -> float | None:
    """Cohen's kappa for one class against all the others."""
    total, both = confusion.total, int(confusion.diagonal[code])
    first, second = int(confusion.row_totals[code]), int(confusion.column_totals[code])
    return ratio(2 * (total * both - first * second), total * (first + second) - 2 * first * second)


def disagreements(ratings: Ratings) -> tuple[float | None, float | None]:
    """Krippendorff's observed and expected disagreement, for nominal values; some may be MISSING."""
    raters = np.count_nonzero(ratings != MISSING, axis=0)
    ratings, raters = ratings[:, raters > 1], raters[raters > 1]
    counts, total = np.bincount(ratings[ratings != MISSING]), int(raters.sum())
    clashes = sum(
        (2 / (raters[(first != second) & (first != MISSING) & (second != MISSING)] - 1)).sum()
        for first, second in combinations(ratings, 2)
    )
    return ratio(clashes, total), ratio(total**2 - int(counts @ counts), total * (total - 1))


def krippendorff_alpha(ratings: Ratings) -> float | None:
    """1 − observed disagreement / expected disagreement."""
    observed, expected = disagreements(ratings)
    return complement(ratio(observed or 0, expected or 0))


def mean(values: Iterable[float | None]) -> float | None:
    defined = [value for value in values if value is not None]
    return ratio(sum(defined), len(defined))


@dataclass(frozen=True)
class Pair:
    first: int
    second: int
    confusion: Confusion
    scores: Scores


class Agreement:
    """Words are those of the first annotator. With three or more, a figure is the mean over the pairs.

    `taggers` take no part in the agreement: they are measured against the annotators, on the same words.
    """

    def __init__(
        self,
        corpus: Corpus,
        annotators: Sequence[Layer],
        taggers: Sequence[Layer] = (),
        rules: Rules = Rules(),  # noqa: B008
        progress: Progress = no_progress,
    ) -> None:
        self.corpus, self.annotators, self.taggers, self.rules = corpus, annotators, taggers, rules
        self.layers = [*annotators, *taggers]
        self.common = CommonTagset(self.layers)
        self._classes = Confusion()
        self.ratings: Ratings = np.full((len(self.layers), len(annotators[0].words)), MISSING, np.int32)
        self.not_aligned: Mask = np.zeros(len(annotators[0].words), bool)
        for rank in range(len(self.layers)):
            progress(rank / len(self.layers))
            self._rate(rank)
        self.people = self.ratings[: len(annotators)]
        self.compared: Mask = np.count_nonzero(self.people != MISSING, axis=0) > 1
        self.size = int(np.count_nonzero(self.compared))
        self.pairs = [self._pair(*ranks) for ranks in combinations(range(len(annotators)), 2)]

    @property
    def labels(self) -> list[str]:
        return self._classes.labels

    @property
    def observed(self) -> float | None:
        return mean(pair.scores.accuracy for pair in self.pairs)

    @property
    def kappa(self) -> float | None:
        return mean(cohen_kappa(pair.confusion) for pair in self.pairs)

    @cached_property
    def alpha(self) -> float | None:
        return krippendorff_alpha(self.people)

    @cached_property
    def classes(self) -> list[int]:
        used = {code for pair in self.pairs for code in pair.confusion.classes}
        return alphabetical(used, self.labels)

    def class_kappa(self, code: int) -> float | None:
        return mean(class_kappa(pair.confusion, code) for pair in self.pairs)

    @cached_property
    def tagger_pairs(self) -> list[list[Pair]]:
        """For each tagger, its pair with each annotator."""
        people = range(len(self.annotators))
        taggers = range(len(people), len(self.layers))
        return [[self._pair(*ranks) for ranks in product(people, [tagger])] for tagger in taggers]

    def disputed(self, ranks: Iterable[int] | None = None, code: int | None = None) -> Indices:
        """The words on which these layers, or the annotators, differ; with `code`, about that class."""
        ratings = self.people if ranks is None else self.ratings[list(ranks)]
        differ = ((ratings != ratings.max(axis=0)) & (ratings != MISSING)).any(axis=0) & self.compared
        return np.flatnonzero(differ if code is None else differ & (ratings == code).any(axis=0))

    def shared_by(self, first: int, second: int) -> Mask:
        return self.compared & (self.ratings[[first, second]] != MISSING).all(axis=0)  # type: ignore[no-any-return]

    def _pair(self, first: int, second: int) -> Pair:
        confusion = self._classes.copy()
        both = self.shared_by(first, second)
        confusion.add(self.ratings[first, both], self.ratings[second, both])
        return Pair(first, second, confusion, Scores(confusion))

    def _rate(self, rank: int) -> None:
        pivot, layer = self.annotators[0], self.layers[rank]
        # Seen as a prediction, the first layer lends all its words, even those it has not reviewed.
        frame = Layer(replace(pivot.info, kind=Kind.PREDICTION), pivot.words)
        comparison = Comparison(self.corpus, frame, layer, self.rules, common=self.common)
        words = comparison.words_standing(Standing.SCORED, Standing.UNDECIDED)
        if layer.info.kind is Kind.ANNOTATION:
            status = layer.words["status"][comparison.alignment(words).overlap]
            words = words[(status == Status.CONFIRMED.value) | (status == Status.CORRECTED.value)]
        codes = comparison.predicted[words]
        if self.rules.column != "feats":
            given = codes != comparison.confusion.find(NO_VALUE)
            words, codes = words[given], codes[given]
        if rank < len(self.annotators):
            # People who cut a word differently have not disagreed about its tag.
            aligned = codes != NOT_ALIGNED_CODE
            self.not_aligned[words[~aligned]] = True
            words, codes = words[aligned], codes[aligned]
        self.ratings[rank, words] = self._classes.encode(comparison.confusion.labels)[codes]
