"""How well the system cut the text into sentences, tokens and words, apart from how it tagged them."""

from dataclasses import dataclass

import numpy as np

from postille.core.corpus.words import Indices, Words
from postille.core.evaluation.comparison import Comparison
from postille.core.evaluation.confusion import NOT_ALIGNED_CODE
from postille.core.evaluation.metrics import ratio
from postille.core.evaluation.standing import Standing, Trait


@dataclass(frozen=True)
class Matching:
    expected: int
    predicted: int
    missed: Indices  # the first reference word of each unit that the system did not find

    @property
    def correct(self) -> int:
        return self.expected - len(self.missed)

    @property
    def precision(self) -> float | None:
        return ratio(self.correct, self.predicted)

    @property
    def recall(self) -> float | None:
        return ratio(self.correct, self.expected)

    @property
    def f(self) -> float | None:
        return ratio(2 * self.correct, self.expected + self.predicted)


@dataclass(frozen=True)
class Segmentation:
    tokens: Matching
    words: Matching
    sentences: Matching


def measure_segmentation(comparison: Comparison) -> Segmentation:
    """Over the reviewed part of the text, punctuation included."""
    ours, theirs = comparison.reference.words, comparison.system.words
    in_scope = np.zeros(len(ours) + 1, bool)
    in_scope[comparison.words_standing(Standing.SCORED, Standing.PUNCTUATION, Standing.UNDECIDED)] = True
    facing = ours["end"].searchsorted(theirs["start"], side="right")
    their_scope = in_scope[facing] & (np.hstack([ours["start"], 0])[facing] < theirs["end"])

    def match(our_firsts: Indices, their_firsts: Indices) -> Matching:
        firsts, spans = _spans(ours, our_firsts, in_scope)
        their_spans = np.append(_spans(theirs, their_firsts, their_scope)[1], -1)
        found = their_spans[their_spans[:-1].searchsorted(spans)] == spans
        return Matching(len(spans), len(their_spans) - 1, firsts[~found])

    tokens = match(np.flatnonzero(ours["part"] == 0), np.flatnonzero(theirs["part"] == 0))
    # A bridged contraction counts as the reference's words: one more if it splits, else one fewer.
    bridged = comparison.words_with(Trait.CONTRACTION)
    split = np.count_nonzero(ours["part"][np.minimum(bridged + 1, len(ours) - 1)])
    predicted = np.count_nonzero(their_scope) + split - (len(bridged) - split)
    missed = np.flatnonzero(in_scope[:-1] & (comparison.predicted == NOT_ALIGNED_CODE))
    words = Matching(int(np.count_nonzero(in_scope)), int(predicted), missed)
    return Segmentation(tokens, words, match(ours.sentence_starts(), theirs.sentence_starts()))


def _spans(words: Words, firsts: Indices, in_scope: np.ndarray) -> tuple[Indices, Indices]:
    """The units that begin and end in scope: their first words, and their spans as sorted numbers."""
    lasts = np.append(firsts[1:], len(words))[: len(firsts)] - 1
    kept = in_scope[firsts] & in_scope[lasts]
    return firsts[kept], words["start"][firsts[kept]].astype(np.int64) << 32 | words["end"][lasts[kept]]
