"""From a network's scores to the few best tags of each word."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from postille.core.corpus.columns import CHOICES
from postille.core.corpus.vocabulary import Vocabulary
from postille.core.corpus.words import Words

Floats = NDArray[np.float32]


def softmax(logits: Floats) -> Floats:
    # The floor keeps clear of denormal numbers, which are a hundred times slower.
    powers: Floats = np.exp(np.maximum(logits - logits.max(1, keepdims=True), -60))
    powers /= powers.sum(1, keepdims=True)
    return powers


def best_choices(probabilities: Floats, tags: Sequence[str]) -> Words:
    """The `choices` and `probabilities` columns, from one column of probabilities a tag."""
    left = probabilities.copy()
    rows = np.arange(len(left))
    choices = np.zeros((len(left), CHOICES), np.int32)
    shares = np.zeros((len(left), CHOICES), np.float32)
    for rank in range(min(CHOICES, len(tags))):
        best = left.argmax(1)
        choices[:, rank], shares[:, rank] = best + 1, left[rows, best]
        left[rows, best] = -1
    return Words(
        len(left), {"choices": choices, "probabilities": shares}, {"choices": Vocabulary(["", *tags])}
    )
