"""All that is measured of one system, beyond the counts that follow each key."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from postille.core.corpus.words import Indices
from postille.core.correction.sampling import Estimate, recorded_estimate
from postille.core.evaluation.comparison import Comparison
from postille.core.evaluation.intervals import Interval, accuracy_interval, per_sentence
from postille.core.evaluation.metrics import ratio
from postille.core.evaluation.segmentation import Segmentation, measure_segmentation
from postille.core.evaluation.standing import Standing

_GAPS = (Standing.UNREVIEWED, Standing.UNSURE, Standing.SKIPPED)


class Evaluation:
    """Each figure is computed when first asked for, so the comparison must not change meanwhile."""

    def __init__(self, comparison: Comparison) -> None:
        self.comparison = comparison
        self.name = comparison.system.info.name
        self.scores = comparison.scores
        self.coverage = comparison.coverage
        self.is_accuracy = self.coverage.representative and not comparison.rules.seen

    def honest(self, score: float | None) -> float | None:
        """A score, unless the words behind it were chosen in a way that biases it."""
        return score if self.is_accuracy else None

    @property
    def accuracy(self) -> float | None:
        return self.honest(self.scores.accuracy)

    @cached_property
    def sentence_words(self) -> Indices:
        return per_sentence(self.comparison.reference.words, self.comparison.scored)

    @cached_property
    def sentence_errors(self) -> Indices:
        return per_sentence(self.comparison.reference.words, self.comparison.wrong)

    @cached_property
    def interval(self) -> Interval | None:
        if not self.is_accuracy:
            return None
        return accuracy_interval(self.sentence_words, self.sentence_errors)

    @cached_property
    def sample(self) -> Estimate | None:
        """What the random sample says, when words that were picked out leave the whole with no accuracy."""
        needless = self.coverage.representative or self.comparison.rules.seen
        return None if needless else recorded_estimate(self.comparison)

    @cached_property
    def flawless_sentences(self) -> tuple[int, int]:
        """Among the sentences reviewed from end to end: those without an error, and all of them."""
        whole = self.sentence_words > 0
        starts = self.comparison.reference.words.sentence_starts()
        whole[starts.searchsorted(self.comparison.words_standing(*_GAPS), side="right") - 1] = False
        return int(np.count_nonzero(whole & (self.sentence_errors == 0))), int(np.count_nonzero(whole))

    @property
    def sentence_accuracy(self) -> float | None:
        return self.honest(ratio(*self.flawless_sentences))

    @cached_property
    def segmentation(self) -> Segmentation:
        return measure_segmentation(self.comparison)

    @cached_property
    def on_training_sentences(self) -> Comparison | None:
        """The same comparison on the sentences that the tagger learnt from, if there are any."""
        ours = self.comparison
        if not self.coverage.seen:
            return None
        rules = replace(ours.rules, seen=True)
        return Comparison(ours.corpus, ours.reference, ours.system, rules, common=ours.common)
