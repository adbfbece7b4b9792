"""A seeded random sample of sentences, and what it says of the whole corpus."""

from dataclasses import dataclass
from math import ceil

import numpy as np
from numpy.typing import NDArray

from postille.core.corpus.columns import Route
from postille.core.corpus.text import Corpus
from postille.core.corpus.words import Indices, Words
from postille.core.correction.pending import awaiting_review
from postille.core.evaluation.alignment import ranges
from postille.core.evaluation.comparison import Comparison
from postille.core.evaluation.intervals import Interval, accuracy_interval, per_sentence

DEFAULT_SEED = 1


@dataclass(frozen=True)
class Estimate:
    accuracy: float
    interval: Interval
    sentences: int
    words: int
    sentences_left: int

    def sentences_needed(self, margin: float) -> int:
        """How many more would narrow the interval to this margin on each side of its middle."""
        reach = (self.interval.high - self.interval.low) / 2
        # An interval narrows as the square root of the sample's size.
        total = ceil(self.sentences * (reach / margin) ** 2)
        return min(max(total - self.sentences, 0), self.sentences_left)


def draw(corpus: Corpus, words: Words, seed: int, sentences: int) -> Indices:
    """The unreviewed words of the next sentences that the seed gives, in the order of the draw."""
    bounds = np.append(words.sentence_starts(), len(words))
    order, pending = _tickets(words, seed).argsort(), awaiting_review(corpus, words)
    drawn = order[per_sentence(words, pending)[order] > 0][:sentences]
    rows = ranges(bounds[drawn], bounds[drawn + 1])
    return rows[pending[rows]]


def estimate(comparison: Comparison, seed: int) -> Estimate | None:
    """The system's accuracy on the sampled sentences that are wholly reviewed; None before the first.

    Sentences that the draw reached count even if they were reviewed by other means: those are the
    ones with the most errors, and passing over them would flatter the tagger.
    """
    words = comparison.reference.words
    tickets, unfinished = (
        _tickets(words, seed),
        per_sentence(words, awaiting_review(comparison.corpus, words)) > 0,
    )
    reached = tickets < tickets[unfinished].min() if unfinished.any() else ~unfinished
    sampled = ~unfinished & (reached | (per_sentence(words, words["route"] == Route.SAMPLE.value) > 0))
    scored = per_sentence(words, comparison.scored)[sampled]
    errors = per_sentence(words, comparison.wrong)[sampled]
    if (interval := accuracy_interval(scored, errors)) is None:
        return None
    total = int(scored.sum())
    sentences = int(np.count_nonzero(scored))
    return Estimate(1 - int(errors.sum()) / total, interval, sentences, total, int(unfinished.sum()))


def recorded_estimate(comparison: Comparison) -> Estimate | None:
    """The same for a layer that may come from a file; None unless its known seed drew its sample."""
    words, seed = comparison.reference.words, comparison.reference.info.details.get("seed", DEFAULT_SEED)
    sampled = per_sentence(words, words["route"] == Route.SAMPLE.value) > 0
    unfinished = per_sentence(words, awaiting_review(comparison.corpus, words)) > 0
    if not sampled.any() or not unfinished.any():
        return None
    tickets = _tickets(words, seed)
    drawn_first = tickets[sampled & ~unfinished] < tickets[unfinished].min()
    return estimate(comparison, seed) if 2 * drawn_first.sum() > len(drawn_first) else None


def _tickets(words: Words, seed: int) -> NDArray[np.uint64]:
    """A random number for each sentence, made from its place so that splits elsewhere do not change it."""
    tickets = words["start"][words.sentence_starts()].astype(np.uint64) + np.uint64(seed << 32)
    # SplitMix64, whose published constants give the same draw on every machine and NumPy version.
    tickets *= np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
        tickets = (tickets ^ (tickets >> np.uint64(shift))) * np.uint64(factor)
    return tickets
