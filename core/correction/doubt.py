"""Where the errors probably are: words that a tagger doubts, or on which two taggers disagree."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from postille.core.corpus.columns import Status
from postille.core.corpus.layer import Kind, Layer
from postille.core.corpus.words import Indices, Mask, Words
from postille.core.evaluation.alignment import align_words

DEFAULT_THRESHOLD = 0.95


def prediction_behind(layer: Layer, layers: Sequence[Layer]) -> Layer | None:
    """The prediction whose probabilities speak of this layer: the one its author saw, else the latest."""
    if layer.info.kind is Kind.PREDICTION:
        return layer if "probabilities" in layer.words else None
    usable = [
        other for other in layers if "probabilities" in other.words and other.info.tagset == layer.info.tagset
    ]
    seen = [other for other in usable if other.info.name == layer.info.saw]
    return (seen or usable or [None])[-1]


def unreviewed(words: Words) -> Indices:
    return np.flatnonzero(words["status"] == Status.UNREVIEWED.value)


def confidence(words: Words, prediction: Words, rows: Indices) -> NDArray[np.float32]:
    """The probability that the tagger gives to the tag of each word; 0 if it never saw that word."""
    if not len(prediction):
        return np.zeros(len(rows), np.float32)
    partners = _partners(words, prediction, rows)
    tags = _translated(words, rows, prediction, "choices")
    found = np.zeros(len(rows), np.float32)
    for choices, probabilities in zip(prediction["choices"].T, prediction["probabilities"].T, strict=True):
        chosen = np.flatnonzero((choices[partners] == tags) & (partners >= 0) & (tags > 0))
        found[chosen] = probabilities[partners[chosen]]
    return found


def doubtful(words: Words, prediction: Words, threshold: float = DEFAULT_THRESHOLD) -> Indices:
    """The unreviewed words whose tag has less than this probability, least sure first."""
    rows = unreviewed(words)
    sureness = confidence(words, prediction, rows)
    below = np.flatnonzero(sureness < threshold) if threshold < 1 else np.arange(len(rows))
    return rows[below[sureness[below].argsort(kind="stable")]]


def second_choice(words: Words, prediction: Words, word: int) -> str | None:
    """The tagger's best tag, leaving out the one that the word has now."""
    partner = int(_partners(words, prediction, np.array([word]))[0])
    choices = prediction.strings("choices", slice(partner, partner + 1)) if partner >= 0 else []
    return next((tag for tag in choices if tag and tag != words.string("tag", word)), None)


def disagreements(words: Words, first: Words, second: Words) -> Indices:
    """The unreviewed words that two taggers tag differently, or that only one of them sees as a word."""
    rows = unreviewed(words)
    if not len(first) or not len(second):
        return rows[:0]
    ours, theirs = (align_words(words, tagger, rows, bridge=True) for tagger in (first, second))
    differ = _translated(first, ours.partner, second, "tag") != second["tag"][theirs.partner]
    # A contraction left whole has one tag, which says nothing of its second word.
    differ &= ~((ours.expanded | theirs.expanded) & (words["part"][rows] > 0))
    lost_here, lost_there = ours.partner < 0, theirs.partner < 0
    return rows[np.where(lost_here | lost_there, lost_here != lost_there, differ)]


def has_final_tag(words: Words) -> Mask:
    return np.logical_or(words["status"] == Status.CONFIRMED.value, words["status"] == Status.CORRECTED.value)  # type: ignore[no-any-return]


def disputed(words: Words, prediction: Words, threshold: float = 0.9) -> Indices:
    """Reviewed words to which the tagger gives another tag with at least this probability, surest first."""
    rows = np.flatnonzero(has_final_tag(words))
    partners = _partners(words, prediction, rows)
    rows, partners = rows[partners >= 0], partners[partners >= 0]
    sureness = prediction["probabilities"][partners, 0].astype(np.float32)
    differ = _translated(words, rows, prediction, "tag") != prediction["tag"][partners]
    found = np.flatnonzero(differ & (sureness >= threshold))
    return rows[found[(-sureness[found]).argsort(kind="stable")]]


def _partners(words: Words, prediction: Words, rows: Indices) -> Indices:
    return align_words(words, prediction, rows, bridge=False).partner


def _translated(words: Words, rows: Indices, other: Words, column: str) -> Indices:
    """The tags of these rows as codes of another table's column; -1 where it has no such tag."""
    codes = [other.vocabulary(column).find(tag) for tag in words.vocabulary("tag").strings]
    return np.array(codes, np.int32)[words["tag"][rows]]
