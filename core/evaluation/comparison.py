"""The one operation behind every score: compare two layers over the same corpus."""

import copy
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from postille.core.corpus.layer import Layer
from postille.core.corpus.text import Corpus
from postille.core.corpus.words import Indices, Mask, Words
from postille.core.evaluation.alignment import Alignment, align_words, cut_as, splits_contractions
from postille.core.evaluation.common_tagset import CommonTagset
from postille.core.evaluation.confusion import NOT_ALIGNED_CODE, Cell, Confusion
from postille.core.evaluation.disturbance import Edited, disturbed_words, facing_words, only_retags
from postille.core.evaluation.judging import Judge, scope_of
from postille.core.evaluation.metrics import Scores, complement, ratio, total_cost
from postille.core.evaluation.representative import (
    edges_after,
    edges_after_splice,
    is_representative,
    run_edges,
)
from postille.core.evaluation.rules import Rules
from postille.core.evaluation.standing import STANDING_BITS, Coverage, Standing, Trait
from postille.core.formats.layers import Review
from postille.core.progress import Progress, no_progress
from postille.core.project.edits import Assigned, Change, Spliced

_BATCH = 100_000
_SCATTERED = 20
_STATES = np.arange(256)


class Comparison:
    """A verdict for each word of the reference, and their counts, kept up to date through edits.

    Systems ranked together share a `common` tagset, and `within`, the words scored for all of them.
    """

    def __init__(
        self,
        corpus: Corpus,
        reference: Layer,
        system: Layer,
        rules: Rules = Rules(),  # noqa: B008
        *,
        common: CommonTagset | None = None,
        within: Mask | None = None,
        progress: Progress = no_progress,
    ) -> None:
        self.corpus, self.reference, self.system, self.rules = corpus, reference, system, rules
        self.common = common or CommonTagset([reference, system])
        self._within = within
        self._coverage: Coverage | None = None
        self._edges: Indices | None = None
        self._recount(progress)

    def copy(self) -> "Comparison":
        """A frozen twin, for work in a thread."""
        twin = copy.copy(self)
        twin.confusion, twin._tally = self.confusion.copy(), self._tally.copy()
        twin.verdicts = self.verdicts.copy()
        twin.follow(self.reference.copy(), self.system.copy())
        return twin

    def follow(self, reference: Layer, system: Layer) -> None:
        """Go on with these layers, which hold the same words as those counted so far."""
        self.reference, self.system = reference, system
        self._judge = self._new_judge()

    def prepared(self) -> "Comparison":
        """Itself, with its coverage worked out: a job does so to spare the window."""
        self._coverage = self._measure_coverage()
        return self

    def needs_recount(self, change: Change, corpus: Corpus) -> bool:
        """Whether following this gesture is long work, better done afresh in the background."""
        effects = self._concerning(change)
        if all(map(only_retags, effects)):
            reach = sum(_reach(effect.words) for effect in effects if isinstance(effect, Assigned))
        else:
            reach = len(self._disturbed(effects))
        return reach > _BATCH or (len(self.reference.words) > _BATCH and self._outdated(effects, corpus))

    def update(self, change: Change, corpus: Corpus) -> Indices | None:
        """Follow a gesture that the layers have had. Return the words judged again, or None for all."""
        effects = self._concerning(change)
        ours = [effect for effect in effects if effect.layer == self.reference.id]
        outdated = self._outdated(effects, corpus)
        self.corpus, self._coverage, self._edges = corpus, None, self._edges_after(ours)
        if outdated:
            self.common = CommonTagset([self.reference, self.system])
            self._recount()
            return None
        if all(map(only_retags, effects)):
            retagged = [self._retagged(effect) for effect in effects if isinstance(effect, Assigned)]
            words = np.unique(np.concatenate([np.zeros(0, np.int64), *retagged]))
        else:
            self.verdicts.expected_length = self.reference.words.expected_length
            for splice in (effect for effect in ours if isinstance(effect, Spliced)):
                self._count(self.verdicts.take(slice(splice.first, splice.old_stop)), -1)
                self.verdicts.splice(splice.first, splice.old_stop, _unjudged(splice.new_stop - splice.first))
            disturbed = self._disturbed(effects)
            words = np.arange(disturbed.start, disturbed.stop)
        self._count(self.verdicts.take(words), -1)
        self._record(words)
        return words

    @property
    def scores(self) -> Scores:
        return Scores(self.confusion, self.rules.beta, self.rules.undefined_as_zero)

    @property
    def plain_accuracy(self) -> float | None:
        """The accuracy without the user's merges and costs."""
        return ratio(self.confusion.correct - self._count_trait(Trait.MERGED), self.confusion.total)

    @property
    def cost(self) -> float:
        """What the errors cost in all. A cost set on a tag holds for the group that it is merged into."""
        label = self._judge.labeller.merged_label
        return total_cost(
            self.confusion, [(label(row), label(column), cost) for row, column, cost in self.rules.costs]
        )

    @property
    def weighted_accuracy(self) -> float | None:
        """The accuracy with them."""
        return complement(ratio(self.cost, self.confusion.total))

    @property
    def coverage(self) -> Coverage:
        if self._coverage is None:
            self._coverage = self._measure_coverage()
        return self._coverage

    @property
    def expected(self) -> Indices:
        """For each reference word, the code of its label in `confusion`. A view: do not keep it."""
        return self.verdicts["expected"]

    @property
    def predicted(self) -> Indices:
        return self.verdicts["predicted"]

    @property
    def standings(self) -> Indices:
        return np.asarray(self.verdicts["standing"] & STANDING_BITS)

    @property
    def scored(self) -> Mask:
        return self.is_scored(slice(None))

    @property
    def wrong(self) -> Mask:
        return self.scored & (self.expected != self.predicted)  # type: ignore[no-any-return]

    def is_scored(self, words: Indices | slice) -> Mask:
        return np.asarray(self.verdicts["standing"][words] & STANDING_BITS == Standing.SCORED.value)

    def error_words(self) -> Indices:
        return self.words_where(np.not_equal)

    def words_where(self, test: Callable[[Indices, Indices], Mask]) -> Indices:
        """The scored words whose expected and predicted codes pass this test, in order."""
        return np.concatenate([*self.batches_where(test)])

    def batches_where(self, test: Callable[[Indices, Indices], Mask]) -> Iterator[Indices]:
        """The same, a batch at a time: one stays in the processor's cache, and a key can come between two."""
        for first in range(0, len(self.verdicts) + 1, _BATCH):
            rows = slice(first, first + _BATCH)
            yield first + np.flatnonzero(
                test(self.expected[rows], self.predicted[rows]) & self.is_scored(rows)
            )

    def words_in(self, cells: Iterable[Cell]) -> Indices:
        """The scored words of these (reference, predicted) cells, in order."""
        size = len(self.confusion.labels)
        pairs = [(self.confusion.find(row), self.confusion.find(column)) for row, column in cells]
        rows, columns = np.array([pair for pair in pairs if -1 not in pair], np.int64).reshape(-1, 2).T
        found = self.words_where(
            lambda expected, predicted: _among(expected, rows, size) & _among(predicted, columns, size)
        )
        if len(set(rows.tolist())) <= 1 or len(set(columns.tolist())) <= 1:
            return found
        keys = self.expected[found].astype(np.int64) * size + self.predicted[found]
        return found[np.isin(keys, rows * size + columns)]

    def words_labelled(self, expected: str | None = None, predicted: str | None = None) -> Indices:
        """The scored words of a row, of a column, or of either if both are given."""
        row, column = (-1 if label is None else self.confusion.find(label) for label in (expected, predicted))
        return self.words_where(lambda ours, theirs: (ours == row) | (theirs == column))

    def words_standing(self, *standings: Standing) -> Indices:
        return np.flatnonzero(_among(self.standings, np.array(standings), STANDING_BITS))

    def words_with(self, trait: Trait) -> Indices:
        return np.flatnonzero(self.verdicts["standing"] & trait.value != 0)

    def unanswered(self) -> int:
        """How many scored words the system lacks altogether, as an unfinished file in a ranking does."""
        if self._within is None:
            return 0
        missed = self.words_where(lambda _expected, predicted: predicted == NOT_ALIGNED_CODE)
        return int(np.count_nonzero(self.alignment(missed).overlap < 0))

    def alignment(self, reference_words: Indices) -> Alignment:
        """How these words, given in order, pair with the system's."""
        return align_words(self.reference.words, self.system.words, reference_words, bridge=self._bridges)

    def system_words(self, reference_words: Indices) -> Indices:
        """The system's word for each of these, in any order; -1 where there is none."""
        words = np.asarray(reference_words, np.int64)
        if (words[1:] > words[:-1]).all():
            return self.alignment(words).partner
        distinct, inverse = np.unique(words, return_inverse=True)
        return self.alignment(distinct).partner[inverse]

    def outcomes(self, reference_words: Indices | slice) -> tuple[list[str], Mask]:
        """What the system says of each of these words, scored or not, and whether it counts as an error.

        That is a label or, in brackets, the system's own words where it cut the text differently.
        """
        words = (
            np.arange(*reference_words.indices(len(self.predicted)))
            if isinstance(reference_words, slice)
            else reference_words
        )
        predicted = self.predicted[words]
        shown = self.labels(predicted)
        miscut = np.flatnonzero(predicted == NOT_ALIGNED_CODE)
        for rank, pieces in zip(
            miscut.tolist(), cut_as(self.reference.words, self.system.words, words[miscut]), strict=True
        ):
            shown[rank] = f"[{'|'.join(pieces)}]" if pieces else ""
        return shown, self.is_scored(words) & (self.expected[words] != predicted)

    def labels(self, codes: Indices) -> list[str]:
        return list(map(self.confusion.labels.__getitem__, codes.tolist()))

    def _tagsets_now(self) -> tuple[str, str]:
        return self.reference.info.tagset, self.system.info.tagset

    def _splitting_now(self) -> tuple[bool, bool]:
        return splits_contractions(self.reference.words), splits_contractions(self.system.words)

    @property
    def _bridges(self) -> bool:
        return not self.rules.strict and self._splitting[0] != self._splitting[1]

    def _new_judge(self) -> Judge:
        return Judge(self.confusion, self.rules, self.common, self.reference, self.system, self._within)

    def _recount(self, progress: Progress = no_progress) -> None:
        length = len(self.reference.words)
        self.confusion = Confusion()
        self._coverage = None
        self._tagsets, self._splitting = self._tagsets_now(), self._splitting_now()
        self._judge = self._new_judge()
        self.verdicts = _unjudged(length)
        self._tally: NDArray[Any] = np.zeros(len(_STATES), np.int64)
        for first in range(0, length, _BATCH):
            progress(first / length)
            self._record(np.arange(first, min(first + _BATCH, length)))

    def _retagged(self, effect: Assigned) -> Indices:
        if effect.layer == self.reference.id:
            return effect.words
        return facing_words(self.reference.words, self.system.words, effect.words)

    def _edges_after(self, effects: list[Edited]) -> Indices | None:
        """None if they must be found afresh: a splice hides the indices of the effects before it."""
        edges, words = self._edges, self.reference.words
        if edges is None or any(isinstance(effect, Spliced) for effect in effects[1:]):
            return None
        for effect in effects:
            if isinstance(effect, Spliced):
                edges = edges_after_splice(edges, words, effect.first, effect.old_stop, effect.new_stop)
            elif len(effect.words):
                edges = edges_after(edges, words, effect.words)
        return edges

    def _record(self, words: Indices) -> None:
        if len(words):
            expected, predicted, state = self._judge(self.corpus, words, self.alignment(words))
            verdicts = Words(len(words), {"expected": expected, "predicted": predicted, "standing": state})
            whole = words[-1] - words[0] + 1 == len(words)
            self.verdicts.assign(slice(words[0], words[-1] + 1) if whole else words, verdicts)
            self._count(verdicts, 1)

    def _count(self, verdicts: Words, times: int) -> None:
        state = verdicts["standing"]
        scored = state & STANDING_BITS == Standing.SCORED.value
        self.confusion.add(verdicts["expected"][scored], verdicts["predicted"][scored], times)
        self._tally += times * np.bincount(state, minlength=len(_STATES))

    def _concerning(self, change: Change) -> list[Edited]:
        layers = self.reference.id, self.system.id
        return [e for e in change.effects if isinstance(e, Edited) and e.layer in layers]

    def _outdated(self, effects: list[Edited], corpus: Corpus) -> bool:
        """Whether something changed on which every verdict depends."""
        if corpus.excluded != self.corpus.excluded or self._tagsets != self._tagsets_now():
            return True
        return not all(map(only_retags, effects)) and self._splitting != self._splitting_now()

    def _disturbed(self, effects: list[Edited]) -> range:
        return disturbed_words(effects, self.reference, self.system)

    def _count_trait(self, trait: Trait) -> int:
        return int(self._tally[_STATES & trait.value != 0].sum())

    def _measure_coverage(self) -> Coverage:
        count = dict(zip(Standing, self._tally.reshape(-1, STANDING_BITS + 1).sum(0).tolist(), strict=False))
        total = sum(count.values()) - count[Standing.OUTSIDE]
        return Coverage(
            total=total,
            reviewed=total - count[Standing.UNREVIEWED] - count[Standing.UNSURE],
            unsure=count[Standing.UNSURE],
            corrections=self._count_trait(Trait.CORRECTION),
            representative=bool(count[Standing.SCORED])
            and (not count[Standing.UNREVIEWED] or self._runs_are_sound()),
            scored=count[Standing.SCORED],
            skipped=count[Standing.SKIPPED],
            seen=count[Standing.SEEN],
            not_shared=count[Standing.NOT_SHARED],
            punctuation=count[Standing.PUNCTUATION],
            undecided=count[Standing.UNDECIDED],
            contractions=self._count_trait(Trait.CONTRACTION),
            merged=self._count_trait(Trait.MERGED),
            ambiguous=self._count_trait(Trait.AMBIGUOUS),
        )

    def _runs_are_sound(self) -> bool:
        words = self.reference.words
        if self._edges is None:
            self._edges = run_edges(words)
        scope = words.between(*scope_of(self.corpus, self.rules))
        finished = self.reference.info.details.get("review") != Review.PARTIAL
        return is_representative(self.corpus, words, self._edges, scope, finished=finished)


def _reach(words: Indices) -> int:
    """How many words are looked at to judge these again: scattered ones each bring their neighbours."""
    return len(words) if len(words) > _BATCH else int(np.minimum(np.diff(words), _SCATTERED).sum())


def _unjudged(length: int) -> Words:
    arrays = {name: np.zeros(length, np.int32) for name in ("expected", "predicted")}
    return Words(length, arrays | {"standing": np.full(length, Standing.OUTSIDE.value, np.uint8)})


def _among(codes: Indices, wanted: Indices, size: int) -> Mask:
    if len(set(wanted.tolist())) == 1:
        return codes == int(wanted[0])  # type: ignore[no-any-return]
    table = np.zeros(size, bool)
    table[wanted.astype(np.intp)] = True
    return table.take(codes)
