"""What a word can carry. Every column is optional, and zero or "" where it is absent.

Columns of numbers:

start, end      the characters of the word's *token* in the corpus; both never decrease
part            the word's rank in its token: `du` is `de` (0) and `le` (1)
opens           true on the first word of a sentence
status, route   how far the word is reviewed, and how the reviewer came to it
probabilities   the tagger's probability for each of its `choices`, best first
seen            true in a sentence that the tagger was trained on
expected, predicted, standing
                in a comparison: a word's two labels, and why it is scored or not

Any other name is a column of strings:

form            the word as written, or as restored inside a contraction
token           on the first word of a token of several words: the token as written
tag             the tag, in the layer's tagset
suggested       in a person's layer, the tag that stood there before the review
choices         the tagger's best tags, best first
note            the reviewer's remark
lemma, xpos, feats, head, deprel, deps, misc
                as in CoNLL-U, with "" for `_`; heads count from the start of the sentence
"""

from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

CHOICES = 3

_NUMBERS: dict[str, type] = {
    "start": np.int32,
    "end": np.int32,
    "part": np.uint8,
    "opens": np.bool_,
    "status": np.uint8,
    "route": np.uint8,
    "probabilities": np.float16,
    "seen": np.bool_,
    "expected": np.int32,
    "predicted": np.int32,
    "standing": np.uint8,
}


class Status(IntEnum):
    UNREVIEWED = 0
    CONFIRMED = 1
    CORRECTED = 2
    UNSURE = 3
    WRONG = 4  # known to be wrong, with no right tag given yet


class Route(IntEnum):
    IN_ORDER = 0
    SAMPLE = 1
    PICKED = 2  # through a matrix cell, a search, a queue or a bulk edit


def holds_strings(column: str) -> bool:
    return column not in _NUMBERS


def blank(column: str, length: int) -> NDArray[Any]:
    """A column with no values, of the right type and shape."""
    shape = (length, CHOICES) if column in ("choices", "probabilities") else (length,)
    return np.zeros(shape, _NUMBERS.get(column, np.int32))
