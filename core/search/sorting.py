"""The order of a concordance's lines."""

from enum import Enum

import numpy as np

from postille.core.corpus.words import Indices, Words
from postille.core.search.folding import alphabetical_ranks

_RANK_BITS = 21


class Order(Enum):
    """The neighbours that decide, nearest first, as distances from the word."""

    LEFT = (-1, -2, -3)
    WORD = (0, 1, 2)
    RIGHT = (1, 2, 3)


def sort_by_context(words: Words, selected: Indices, order: Order) -> Indices:
    """The selected words in dictionary order of their context; ties keep their order."""
    ranks = alphabetical_ranks(words.vocabulary("form"), ignore_accents=True)
    return selected[context_keys(words, selected, ranks, order.value).argsort(kind="stable")]


def context_keys(words: Words, rows: Indices, ranks: Indices, distances: tuple[int, int, int]) -> Indices:
    """One number for each row, made of the ranks of the forms at three distances from it."""
    keys = np.zeros(len(rows), np.int64)
    for distance in distances:
        keys = keys << _RANK_BITS | ranks[words_around(words, "form", rows, distance)]
    return keys


def words_around(words: Words, column: str, rows: Indices, distance: int) -> Indices:
    """The codes of a column some words away from these rows; 0 beyond the ends of the corpus."""
    there = rows + distance
    return np.where((there >= 0) & (there < len(words)), words[column].take(there, mode="clip"), 0)
