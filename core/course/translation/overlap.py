"""The n-grams that segments share with their references, counted for many segments at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from postille.core.corpus.vocabulary import Vocabulary
from postille.core.corpus.words import Indices

Counts = NDArray[np.int64]


@dataclass(frozen=True)
class Symbols:
    """The tokens or the characters of some segments, end to end, as numbers."""

    codes: Indices
    lengths: Counts

    @classmethod
    def of_tokens(cls, segments: Sequence[list[str]], vocabulary: Vocabulary) -> "Symbols":
        return cls(vocabulary.encode(list(chain(*segments))), np.array(list(map(len, segments))))

    @classmethod
    def of_characters(cls, segments: Sequence[str]) -> "Symbols":
        codes = np.frombuffer("".join(segments).encode("utf-32-le"), "<u4")
        return cls(codes, np.array(list(map(len, segments))))

    def totals(self, order: int) -> Counts:
        """How many n-grams each segment has: a row a segment, and a column for each n up to `order`."""
        return np.asarray(np.maximum(self.lengths[:, None] - np.arange(order), 0))


def shared_ngrams(system: Symbols, references: Sequence[Symbols], order: int) -> Counts:
    """How many of `system.totals` match. An n-gram matches at most as often as one reference holds it."""
    sides, count = [system, *references], len(system.lengths)
    codes = np.concatenate([side.codes for side in sides]).astype(np.int64)
    lengths = np.concatenate([side.lengths for side in sides])
    side_of, segment_of = np.divmod(np.arange(len(lengths)).repeat(lengths), count)
    ends, base = lengths.cumsum().repeat(lengths), codes.max(initial=0) + 1
    shared = np.zeros((count, order), np.int64)
    # An n-gram is a shorter one and a symbol, from the empty one, which each segment has to itself.
    starts, ngrams, owners = np.arange(len(codes)), segment_of, np.arange(count)
    for offset in range(order):
        keys, ngrams = np.unique(ngrams * base + codes[starts + offset], return_inverse=True)
        owners = owners[keys // base]
        uses = np.bincount(side_of[starts] * len(keys) + ngrams, minlength=len(sides) * len(keys))
        given, *expected = uses.reshape(len(sides), len(keys))
        matches = np.minimum(given, np.max(expected, axis=0))
        shared[:, offset] = np.bincount(owners, matches, count)
        # What does not match cannot begin a longer match.
        growing = np.flatnonzero((matches[ngrams] > 0) & (starts + offset + 1 < ends[starts]))
        starts, ngrams = starts[growing], ngrams[growing]
    return shared
