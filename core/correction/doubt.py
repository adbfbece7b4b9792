"""Where the errors probably are: words that a tagger doubts, or on which two taggers disagree."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from postille.core.corpus.columns import Status
from postille.core.corpus.layer import Kind, Layer
from postille.core.corpus.text import Corpus
from postille.core.corpus.words import Indices, Mask, Words
from postille.core.correction.pending import awaiting_review
from postille.core.evaluation.alignment import align_words

DEFAULT_THRESHOLD = 0.95


def source_of_doubt(layer: Layer, system: Layer | None, layers: Sequence[Layer]) -> Layer | None:
    """The prediction whose probabilities speak of this layer: the compared one, else the one its author saw.

    No other will do, since it would sway someone who works blind.
    """
    blind = layer.info.details.get("anonymous")
    seen = [other for other in layers if other.info.name == layer.info.saw and not blind]
    candidates = filter(None, [layer, system, *seen])
    usable = (each for each in candidates if "probabilities" in each.words)
    return next((each for each in usable if each.info.tagset == layer.info.tagset), None)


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


def doubtful(
    corpus: Corpus, words: Words, prediction: Words, threshold: float = DEFAULT_THRESHOLD
) -> Indices:
    """The unreviewed words whose tag has less than this probability, least sure first."""
    rows = np.flatnonzero(awaiting_review(corpus, words))
    sureness = confidence(words, prediction, rows)
    below = np.flatnonzero(sureness < threshold) if threshold < 1 else np.arange(len(rows))
    return rows[below[sureness[below].argsort(kind="stable")]]


def alternatives(words: Words, prediction: Words, word: int) -> list[tuple[str, float]]:
    """The tagger's best tags for a word, with their probabilities."""
    partner = int(_partners(words, prediction, np.array([word]))[0])
    if partner < 0:
        return []
    tags = prediction.strings("choices", slice(partner, partner + 1))
    return [pair for pair in zip(tags, prediction["probabilities"][partner].tolist(), strict=True) if pair[0]]


def rival_taggers(layer: Layer, layers: Sequence[Layer]) -> list[Layer]:
    """The predictions in this layer's tagset: the one that its author saw, then the latest first."""
    rivals = [
        other
        for other in reversed(layers)
        if other.info.kind is Kind.PREDICTION and other.info.tagset == layer.info.tagset
    ]
    return sorted(rivals, key=lambda other: other.info.name != layer.info.saw)


def tag_given(words: Words, prediction: Words, word: int) -> str:
    partner = int(align_words(words, prediction, np.array([word]), bridge=True).partner[0])
    return prediction.string("tag", partner) if partner >= 0 else ""


def disagreements(corpus: Corpus, words: Words, first: Words, second: Words) -> Indices:
    """The unreviewed words that two taggers tag differently, or that only one of them sees as a word."""
    rows = np.flatnonzero(awaiting_review(corpus, words))
    if not len(first) or not len(second):
        return rows[:0]
    ours, theirs = (align_words(words, tagger, rows, bridge=True) for tagger in (first, second))
    differ = _translated(first, ours.partner, second, "tag") != second["tag"][theirs.partner]
    # A contraction left whole has one tag, which says nothing of its second word.
    differ &= ~((ours.expanded | theirs.expanded) & (words["part"][rows] > 0))
    lost_here, lost_there = ours.partner < 0, theirs.partner < 0
    return rows[np.where(lost_here | lost_there, lost_here != lost_there, differ)]  # type: ignore[no-any-return]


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
    return rows[found[(-sureness[found]).argsort(kind="stable")]]  # type: ignore[no-any-return]


def _partners(words: Words, prediction: Words, rows: Indices) -> Indices:
    """The tagger's word for each of these, given in any order; -1 where there is none."""
    if len(rows) and rows.max() < len(prediction):
        # Until a token is split or merged, both layers number their words alike.
        same = (
            np.array_equal(words[name][rows], prediction[name][rows]) for name in ("start", "end", "part")
        )
        if all(same):
            return rows
    order = rows.argsort(kind="stable")
    partners = np.empty_like(rows)
    partners[order] = align_words(words, prediction, rows[order], bridge=False).partner
    return partners


def _translated(words: Words, rows: Indices, other: Words, column: str) -> Indices:
    """The tags of these rows as codes of another table's column; -1 where it has no such tag."""
    codes = [other.vocabulary(column).find(tag) for tag in words.vocabulary("tag").strings]
    return np.array(codes, np.int32)[words["tag"][rows]]  # type: ignore[no-any-return]
