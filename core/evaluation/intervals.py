"""95% intervals for an accuracy. Errors cluster in sentences, so sentences are what is resampled."""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from postille.core.corpus.words import Indices, Mask, Words

Z_95 = 1.959963984540054
ENOUGH_SENTENCES = 30
RESAMPLES = 1000
SEED = 0
# With fewer sentences than this on the rarer side, a bootstrap claims a precision that it lacks.
_ENOUGH_EVENTS = 10


@dataclass(frozen=True)
class Interval:
    low: float
    high: float
    bootstrap: bool


def wilson(correct: float, total: float) -> tuple[float, float]:
    """Wilson's score interval, which stays inside 0 to 1 and never has zero width."""
    centre = (correct + Z_95**2 / 2) / (total + Z_95**2)
    reach = Z_95 * sqrt(correct * (total - correct) / total + Z_95**2 / 4) / (total + Z_95**2)
    return max(centre - reach, 0.0), min(centre + reach, 1.0)


def per_sentence(words: Words, chosen: Mask) -> Indices:
    """How many chosen words each sentence holds."""
    # Not `add.reduceat`, which would hold up the window's thread while it reads every word.
    found = np.flatnonzero(chosen)
    return np.diff(found.searchsorted(words.sentence_starts()), append=len(found))


def accuracy_interval(scored: Indices, errors: Indices) -> Interval | None:
    """From each sentence's scored words and errors: Wilson's below 30 sentences, else a bootstrap."""
    scored, errors = scored[scored > 0], errors[scored > 0]
    if not len(scored):
        return None
    low, high = wilson(int(scored.sum() - errors.sum()), int(scored.sum()))
    if len(scored) < ENOUGH_SENTENCES:
        return Interval(low, high, bootstrap=False)
    totals = resample(np.column_stack([scored, errors]))
    lower, upper = np.quantile(1 - totals[:, 1] / totals[:, 0], [0.025, 0.975]).tolist()
    if min(np.count_nonzero(errors), np.count_nonzero(errors < scored)) < _ENOUGH_EVENTS:
        lower, upper = min(low, lower), max(high, upper)
    return Interval(lower, upper, bootstrap=True)


def resample(sentences: Indices) -> Indices:
    """The column sums of seeded resamples of these rows.

    Equal rows are drawn together, so the cost does not grow with the corpus.
    """
    low = sentences.min(axis=0)
    keys = np.ravel_multi_index(tuple((sentences - low).T), tuple(sentences.max(axis=0) - low + 1))
    _kinds, first, counts = np.unique(keys, return_index=True, return_counts=True)
    draws = np.random.default_rng(SEED).multinomial(len(sentences), counts / len(sentences), RESAMPLES)
    return draws @ sentences[first]
