"""Turns what two layers say of a word into the pair of labels that the confusion counts."""

import re
from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from postille.core.corpus.layer import Layer
from postille.core.corpus.vocabulary import Vocabulary
from postille.core.corpus.words import Indices, Mask, Words
from postille.core.evaluation.alignment import Alignment, align_words
from postille.core.evaluation.common_tagset import CommonTagset, join_groups
from postille.core.evaluation.confusion import NO_VALUE, NOT_ALIGNED_CODE, Confusion, label_of
from postille.core.evaluation.rules import Rules
from postille.core.tagsets.tagset import UPOS

Codes = NDArray[np.int32]

# The features that the UD scorer counts.
UNIVERSAL_FEATURES = frozenset(
    "Abbr Animacy Aspect Case Definite Degree Evident Foreign Gender Mood Number NumType Person Polarity "  # noqa: SIM905
    "Polite Poss PronType Reflex Tense VerbForm Voice".split()
)
_ARTICLES = frozenset({"le", "la", "les", "l'", "l’", "ledit", "lesdits", "lesdites"})


def scored_column(layer: Layer, column: str) -> str:
    """A layer in a tagset of its own holds its XPOS as its tag."""
    native = column == "xpos" and layer.info.tagset != UPOS and not layer.words["xpos"].any()
    return "tag" if native else column


def by_string(words: Words, column: str, rows: Indices, test: Callable[[str], bool]) -> Mask:
    """Apply a test to the strings of these rows, once for each distinct string."""
    codes, vocabulary = words[column][rows], words.vocabulary(column)
    used = np.flatnonzero(np.bincount(codes))
    verdicts = np.zeros(len(vocabulary), bool)
    verdicts[used] = [test(string) for string in vocabulary.decode(used)]
    return np.take(verdicts, codes)


class Labeller:
    def __init__(self, confusion: Confusion, rules: Rules, common: CommonTagset, *layers: Layer) -> None:
        self._confusion, self._rules, self._common = confusion, rules, common
        self._tags = rules.column == "tag"
        self._columns = [scored_column(layer, rules.column) for layer in layers]
        self._tables: dict[tuple[Vocabulary, str], Codes] = {}
        self._merged: Codes = np.zeros(0, np.int32)
        groups = join_groups(map(common.label_of_upos, group) for group in rules.merges)
        self._group_of = {label: "+".join(group) for group in groups for label in group}

    def pairs(
        self, reference: Layer, system: Layer, rows: Indices, alignment: Alignment
    ) -> tuple[Codes, Codes, Mask]:
        """The expected and predicted codes, and the words that only an ambiguous tag makes right."""
        ours, theirs = self._columns
        expected = self.codes(reference, ours, rows)
        aligned = alignment.partner >= 0
        if not aligned.any():
            return expected, np.full(len(rows), NOT_ALIGNED_CODE, np.int32), aligned
        predicted = np.where(
            aligned, self.codes(system, theirs, alignment.partner), np.int32(NOT_ALIGNED_CODE)
        )

        forgiven = np.zeros(len(rows), bool)
        if self._tags and self._common.through_upos:
            plain = aligned & ~alignment.expanded & ~alignment.folded
            for rival in (system, *(rival for rival in self._common.rivals if rival is not system)):
                at = np.flatnonzero(plain & (expected != predicted))
                shared = self._shared_label(reference, rows[at], system, alignment.partner[at], rival)
                at, shared = at[shared >= 0], shared[shared >= 0]
                expected[at] = predicted[at] = shared
                forgiven[at] = True
        if len(at := np.flatnonzero(alignment.expanded)):
            predicted[at] = self._implied(system, theirs, alignment.partner[at], reference, ours, rows[at])
        if len(at := np.flatnonzero(alignment.folded)):
            predicted[at] = self._folded(reference, rows[at], system, alignment.partner[at])
        return expected, predicted, forgiven

    def codes(self, layer: Layer, column: str, rows: Indices) -> Codes:
        """The usual label of each of these words."""
        vocabulary = layer.words.vocabulary(column)
        key = vocabulary, layer.info.tagset
        table = self._tables.get(key, np.zeros(0, np.int32))
        if len(table) < len(vocabulary):
            fresh = [self._labels(layer, value)[0] for value in vocabulary.strings[len(table) :]]
            table = self._tables[key] = np.append(table, self._confusion.encode(fresh))
        return np.take(table, layer.words[column][rows])

    def merged(self, codes: Codes) -> Codes:
        """The same codes once the user's merges are applied."""
        if not self._group_of:
            return codes
        while fresh := self._confusion.labels[len(self._merged) :]:
            groups = self._confusion.encode([self._group_of.get(label, label) for label in fresh])
            self._merged = np.append(self._merged, groups)
        return self._merged[codes]

    def merged_label(self, label: str) -> str:
        common = self._common.label_of_upos(label)
        return self._group_of.get(common, common)

    def _labels(self, layer: Layer, value: str) -> tuple[str, ...]:
        if self._tags:
            return tuple(map(label_of, self._common.labels(layer.info.tagset, value)))
        return (_universal_features(value) if self._rules.column == "feats" else label_of(value),)

    def _shared_label(
        self, reference: Layer, rows: Indices, system: Layer, partners: Indices, rival: Layer
    ) -> Codes:
        """A label that both may mean, or -1. A tag may mean all that the rival's does, if they overlap."""

        def shared(ours: str, theirs: str, rivals: str) -> str:
            offered = self._labels(rival, rivals)
            if set(offered).isdisjoint(self._labels(system, theirs)):
                return ""
            return next((label for label in self._labels(reference, ours) if label in offered), "")

        if not len(rival.words):
            return np.full(len(rows), -1, np.int32)
        facing = (
            partners
            if rival is system
            else align_words(reference.words, rival.words, rows, bridge=False).partner
        )
        codes = self._for_each(
            shared, (reference, "tag", rows), (system, "tag", partners), (rival, "tag", facing)
        )
        return np.where(facing >= 0, codes, np.int32(-1))

    def _implied(
        self, whole: Layer, column: str, wholes: Indices, split: Layer, split_column: str, parts: Indices
    ) -> Codes:
        """What a whole contraction says of each of its words: du/ADP is de/ADP and le/DET."""
        later = split.words["part"][parts] > 0
        codes = np.zeros(len(parts), np.int32)
        for chosen, second in ((~later, False), (later, True)):

            def implied(value: str, form: str, theirs: str, second: bool = second) -> str:
                if self._tags:
                    return self._implied_tag(whole, value, second, form.lower(), split, theirs)
                return self._labels(whole, _implied_value(self._rules.column, value, second, form, theirs))[0]

            words = parts[chosen]
            sources = (whole, column, wholes[chosen]), (split, "form", words), (split, split_column, words)
            codes[chosen] = self._for_each(implied, *sources)
        return codes

    def _implied_tag(self, whole: Layer, tag: str, second: bool, form: str, split: Layer, theirs: str) -> str:
        meanings = self._common.upos(whole.info.tagset, tag)
        as_given = self._labels(whole, tag)[0]
        if "ADP" in meanings:
            implied = "ADP" if not second else "DET" if form in _ARTICLES else "PRON"
        elif "PRON" in meanings and form not in _ARTICLES:
            implied = "PRON" if second else "ADP"
        else:
            return as_given
        if implied in self._common.upos(split.info.tagset, theirs):
            return self._labels(split, theirs)[0]
        return self._common.label_of_upos(implied) if self._common.in_upos else as_given

    def _folded(self, reference: Layer, rows: Indices, system: Layer, firsts: Indices) -> Codes:
        """A split contraction is right when its two words are what the whole one implies."""
        ours, theirs = self._columns
        predicted = self.codes(reference, ours, rows)
        for parts in (firsts + 1, firsts):
            given = self.codes(system, theirs, parts)
            differs = given != self._implied(reference, ours, rows, system, theirs, parts)
            predicted = np.where(differs, given, predicted)
        return predicted

    def _for_each(self, decide: Callable[..., str], *sources: tuple[Layer, str, Indices]) -> Codes:
        """The code of the label decided for each row of strings, or -1; each distinct row is decided once."""
        keys = np.zeros(len(sources[0][2]), np.int64)
        for layer, column, rows in sources:
            keys = keys * len(layer.words.vocabulary(column)) + layer.words[column][rows]
        _distinct, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
        strings = [layer.words.strings(column, rows[first]) for layer, column, rows in sources]
        labels = list(map(decide, *strings))
        codes = [int(self._confusion.encode([label])[0]) if label else -1 for label in labels]
        return np.array(codes, np.int32)[inverse]


def _implied_value(column: str, value: str, second: bool, form: str, theirs: str) -> str:
    if column == "feats":
        # The features of "du" are those of its article.
        return value if second else ""
    if column == "xpos":
        pieces = re.split(r"(?<=\w)[+.](?=\w)", value)
        return pieces[-1 if second else 0]
    # One lemma cannot name two words, so only a lemma of another word altogether is an error.
    return theirs if second or value.lower() in {form.lower(), "au", "du", "aux", "des"} else value


@cache
def _universal_features(features: str) -> str:
    kept = (feature for feature in features.split("|") if feature.partition("=")[0] in UNIVERSAL_FEATURES)
    # A morphology that is not written in UD's way is compared as it stands.
    return ("|".join(sorted(kept)) if "=" in features else features) or NO_VALUE
