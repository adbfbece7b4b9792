"""An n-gram model with interpolated Kneser-Ney smoothing, as sorted arrays.

    P(w | h) = max(c(h w) - d, 0) / c(h ·)  +  d · N(h ·) / c(h ·) · P(w | h without its first word)

`c` counts occurrences at the highest order, and distinct preceding words below it. `N(h ·)` is the number
of distinct words after `h`. The recursion ends on the uniform distribution over the vocabulary, the end
of the sentence and the unknown word. Sentences are padded on the left with start marks.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from postille.core.corpus.words import Indices, Mask
from postille.core.errors import InputError
from postille.core.i18n import _
from postille.core.progress import Progress, no_progress

DEFAULT_ORDER = 3
DEFAULT_DISCOUNT = 0.75
MAX_ORDER = 9
END = 0  # the code of the end of a sentence; words follow, and the last code is the unknown word

_START = 0  # the context made of start marks alone; the others are an n-gram's rank plus one
_UNSEEN = -1

Probabilities = NDArray[np.float64]


@dataclass(frozen=True)
class _Level:
    """The n-grams of one order."""

    keys: NDArray[np.int64]  # context × size + word, sorted
    own: Probabilities  # the discounted share of each n-gram
    backoff: Probabilities  # for each context, the weight of the order below; the last serves _UNSEEN


class KneserNey:
    """`codes` is the corpus, each sentence followed by END. `size` counts END and the unknown word."""

    def __init__(
        self,
        codes: Indices,
        size: int,
        order: int = DEFAULT_ORDER,
        discount: float = DEFAULT_DISCOUNT,
        progress: Progress = no_progress,
    ) -> None:
        check_settings(order, discount)
        self.size, self.order, self.discount = size, order, discount
        self._levels: list[_Level] = []
        opens = _opens(codes)
        keys, ranks = np.unique(codes.astype(np.int64), return_inverse=True)
        context_count = 1
        for length in range(2, order + 1):
            progress((length - 1) / order)
            longer_keys, longer_ranks = np.unique(_contexts(ranks, opens) * size + codes, return_inverse=True)
            suffixes = np.empty(len(longer_keys), np.int64)
            suffixes[longer_ranks] = ranks
            self._add_level(keys, np.bincount(suffixes), context_count)
            context_count, keys, ranks = len(keys) + 1, longer_keys, longer_ranks
        self._add_level(keys, np.bincount(ranks), context_count)

    @property
    def unknown(self) -> int:
        return self.size - 1

    def score(self, codes: Indices) -> tuple[Probabilities, NDArray[np.uint8]]:
        """Each word's probability, and the length of the longest n-gram ending on it that training saw."""
        probabilities = np.full(len(codes), 1 / self.size)
        longest = np.zeros(len(codes), np.uint8)
        for level, contexts, ranks in self._walk(codes):
            seen = ranks >= 0
            probabilities = np.where(seen, level.own[ranks], 0) + level.backoff[contexts] * probabilities
            longest += seen
        return probabilities, longest

    def distribution(self, history: Sequence[int]) -> Probabilities:
        """The probability of every code after these first words of a sentence."""
        probabilities = np.full(self.size, 1 / self.size)
        for level, contexts, _ranks in self._walk(np.array([*history[-self.order :], END])):
            first_key = contexts[-1] * self.size
            followers = slice(*level.keys.searchsorted([first_key, first_key + self.size]))
            probabilities *= level.backoff[contexts[-1]]
            probabilities[level.keys[followers] - first_key] += level.own[followers]
        return probabilities

    def _add_level(self, keys: NDArray[np.int64], counts: Indices, context_count: int) -> None:
        contexts = keys // self.size
        totals = np.bincount(contexts, counts, context_count + 1)
        freed = self.discount * np.bincount(contexts, minlength=context_count + 1)
        backoff = np.divide(freed, totals, out=np.ones(len(totals)), where=totals > 0)
        self._levels.append(_Level(keys, (counts - self.discount) / totals[contexts], backoff))

    def _walk(self, codes: Indices) -> Iterator[tuple[_Level, NDArray[np.int64], NDArray[np.int64]]]:
        """From unigrams up: each word's context, and the rank of its n-gram or _UNSEEN."""
        opens = _opens(codes)
        contexts = np.zeros(len(codes), np.int64)
        for level in self._levels:
            keys = contexts * self.size + codes
            places = level.keys.searchsorted(keys).clip(max=len(level.keys) - 1)
            ranks = np.where(level.keys[places] == keys, places, _UNSEEN)
            yield level, contexts, ranks
            contexts = _contexts(ranks, opens)


def check_settings(order: int, discount: float) -> None:
    if not 1 <= order <= MAX_ORDER:
        message = _("The order must be between 1 and {most}, not {order}.")
        raise InputError(message.format(most=MAX_ORDER, order=order))
    if not 0 < discount <= 1:
        raise InputError(_("The discount must be above 0 and at most 1, not {value}.").format(value=discount))


def _opens(codes: Indices) -> Mask:
    return np.concatenate([[True], codes[:-1] == END])


def _contexts(ranks: Indices, opens: Mask) -> NDArray[np.int64]:
    """The n-gram that ends on one word is the context of the next, one order up."""
    contexts = np.roll(np.where(ranks >= 0, ranks + 1, _UNSEEN), 1).astype(np.int64, copy=False)
    contexts[opens] = _START
    return contexts
