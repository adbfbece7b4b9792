"""Fix once, fix everywhere: the unreviewed words to which a correction may also apply."""

import numpy as np
from numpy.typing import NDArray

from postille.core.corpus.columns import Route, Status
from postille.core.corpus.layer import Layer
from postille.core.corpus.words import Indices, Words
from postille.core.project.edits import Assign
from postille.core.project.review import set_tag
from postille.core.search.sorting import words_around

# What a neighbour at each distance adds to the likeness of two contexts, for its form and again for its tag.
_WEIGHTS = {-1: 3, 1: 3, -2: 1, 2: 1}


def codes_spelt_like(words: Words, form: str) -> set[int]:
    """The codes of this form, whatever its capitals and its apostrophe."""
    spellings = {
        cased.replace(*apostrophes)
        for cased in (form, form.lower(), form.upper(), form.capitalize())
        for apostrophes in (("'", "'"), ("'", "’"), ("’", "'"))
    }
    return set(map(words.vocabulary("form").find, spellings))


def spelt_like(words: Words, form: str) -> Indices:
    forms = words["form"]
    return np.sort(np.concatenate([np.flatnonzero(forms == code) for code in codes_spelt_like(words, form)]))


def lookalikes(words: Words, word: int, former_tag: str) -> Indices:
    """The unreviewed words that have this word's form and still have the tag that it lost."""
    found = spelt_like(words, words.string("form", word))
    same_tag = words["tag"][found] == words.vocabulary("tag").find(former_tag)
    return found[same_tag & (words["status"][found] == Status.UNREVIEWED.value)]  # type: ignore[no-any-return]


def likeness(words: Words, word: int, others: Indices) -> NDArray[np.floating]:
    """From 0 to 1, how much the context of each other word resembles this word's."""
    example, score = np.array([word]), np.zeros(len(others))
    for distance, weight in _WEIGHTS.items():
        for column in ("form", "suggested"):
            here = words_around(words, column, example, distance)
            score += weight * (words_around(words, column, others, distance) == here)
    return score / (2 * sum(_WEIGHTS.values()))


def by_likeness(words: Words, word: int, others: Indices) -> Indices:
    return others[(-likeness(words, word, others)).argsort(kind="stable")]


def retag_unreviewed(layer: Layer, chosen: Indices, tag: str) -> list[Assign]:
    """Give a tag to many words at once. One that has been reviewed in the meantime is left alone."""
    pending = chosen[layer.words["status"][chosen] == Status.UNREVIEWED.value]
    return set_tag(layer, np.sort(pending), tag, Route.PICKED)
