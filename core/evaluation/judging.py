"""The rules of honest scores, applied to some words of the reference."""

import unicodedata

import numpy as np
from numpy.typing import NDArray

from postille.core.corpus.columns import Status
from postille.core.corpus.layer import Kind, Layer
from postille.core.corpus.text import Corpus
from postille.core.corpus.words import Indices, Mask
from postille.core.evaluation.alignment import Alignment
from postille.core.evaluation.common_tagset import CommonTagset
from postille.core.evaluation.confusion import NOT_ALIGNED_CODE, UNKNOWN_CODE, Confusion
from postille.core.evaluation.labelling import Codes, Labeller, by_string, scored_column
from postille.core.evaluation.representative import corrections
from postille.core.evaluation.rules import Rules
from postille.core.evaluation.standing import Standing, Trait


def scope_of(corpus: Corpus, rules: Rules) -> tuple[int, int]:
    """The characters of the text that the rules choose, or of the whole corpus."""
    chosen = ((text.start, text.end) for text in corpus.texts if rules.text and text.name == rules.text)
    return next(chosen, (0, len(corpus.content) + 1))


def is_punctuation(form: str) -> bool:
    return all(unicodedata.category(character).startswith("P") for character in form)


class Judge:
    def __init__(
        self,
        confusion: Confusion,
        rules: Rules,
        common: CommonTagset,
        reference: Layer,
        system: Layer,
        within: Mask | None,
    ) -> None:
        self._rules, self._common, self._within = rules, common, within
        self._reference, self._system = reference, system
        self.labeller = Labeller(confusion, rules, common, reference, system)
        self._column = scored_column(reference, rules.column)

    def __call__(
        self, corpus: Corpus, rows: Indices, alignment: Alignment
    ) -> tuple[Codes, Codes, NDArray[np.uint8]]:
        """The expected code, the predicted code, and the standing with its traits, of each word."""
        rules, words, labeller = self._rules, self._reference.words, self.labeller
        expected, predicted, ambiguous = labeller.pairs(self._reference, self._system, rows, alignment)
        status = self._status(rows)
        marked_wrong = status == Status.WRONG.value
        undecided = self._has_no_value(rows)
        if rules.strict and rules.column == "lemma":
            # The UD scorer accepts any lemma where the reference has none.
            predicted = np.where(undecided & (predicted != NOT_ALIGNED_CODE), expected, predicted)
        if rules.strict and rules.column != "tag":
            undecided = np.zeros(len(rows), bool)
        if marked_wrong.any():
            # All that is known is that one tag is wrong: another tag can be neither blamed nor praised.
            same_mistake = (expected == predicted) | (predicted == NOT_ALIGNED_CODE)
            undecided = np.where(marked_wrong, ~same_mistake | (rules.column != "tag"), undecided)
            expected = np.where(marked_wrong, np.int32(UNKNOWN_CODE), expected)
        plainly_wrong = expected != predicted
        expected, predicted = labeller.merged(expected), labeller.merged(predicted)

        state = np.zeros(len(rows), np.uint8)
        # Later reasons take precedence.
        state[undecided] = Standing.UNDECIDED
        if not rules.punctuation:
            state[self._punctuation(rows, marked_wrong)] = Standing.PUNCTUATION
        if self._within is not None:
            state[(state == Standing.SCORED.value) & ~self._within[rows]] = Standing.NOT_SHARED
        seen = alignment.overlap >= 0
        seen[seen] = self._system.words["seen"][alignment.overlap[seen]]
        if not rules.seen:
            state[seen] = Standing.SEEN
        lacking = alignment.overlap < 0
        state[lacking if self._within is None else lacking & ~self._within[rows]] = Standing.SKIPPED
        state[status == Status.UNSURE.value] = Standing.UNSURE
        state[status == Status.UNREVIEWED.value] = Standing.UNREVIEWED
        outside = self._outside(corpus, words["start"][rows]) | (rules.seen & ~seen)
        state[outside] = Standing.OUTSIDE

        scored = state == Standing.SCORED.value
        traits = {
            Trait.CORRECTION: corrections(words, rows) & ~outside,
            Trait.CONTRACTION: scored
            & (alignment.folded | (alignment.expanded & (words["part"][rows] == 0))),
            Trait.MERGED: scored & plainly_wrong & (expected == predicted),
            Trait.AMBIGUOUS: scored & ambiguous & ~marked_wrong,
        }
        for trait, holders in traits.items():
            state |= holders * np.uint8(trait)
        return expected, predicted, state

    def _status(self, rows: Indices) -> Indices:
        if self._reference.info.kind is Kind.PREDICTION:
            return np.full(len(rows), Status.CONFIRMED.value, np.uint8)
        return self._reference.words["status"][rows]

    def _has_no_value(self, rows: Indices) -> Mask:
        # Having no features is a value; having no tag or no lemma is a gap.
        return (self._reference.words[self._column][rows] == 0) & (self._column != "feats")  # type: ignore[no-any-return]

    def _punctuation(self, rows: Indices, marked_wrong: Mask) -> Mask:
        """By the reference's tag where its meaning is known, and by the word's look elsewhere."""
        words, tagset = self._reference.words, self._reference.info.tagset
        found = by_string(words, "tag", rows, lambda tag: self._common.upos(tagset, tag)[:1] == ("PUNCT",))
        unknown = marked_wrong | by_string(words, "tag", rows, lambda tag: not self._common.upos(tagset, tag))
        found[unknown] = by_string(words, "form", rows[unknown], is_punctuation)
        return found

    def _outside(self, corpus: Corpus, starts: Indices) -> Mask:
        first, stop = scope_of(corpus, self._rules)
        return (starts < first) | (starts >= stop) | corpus.excludes(starts)
