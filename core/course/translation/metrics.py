"""sacreBLEU's two metrics. It cuts the tokens, turns counts into scores and signs them; NumPy counts."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
from sacrebleu.metrics.bleu import BLEU, MAX_NGRAM_ORDER, BLEUScore
from sacrebleu.metrics.chrf import CHRF
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from postille.core.corpus.vocabulary import Vocabulary
from postille.core.course.translation.overlap import Counts, Symbols, shared_ngrams

Lines = Sequence[str]

_tokenizer = Tokenizer13a()  # type: ignore[no-untyped-call]


def tokens_of(segment: str) -> list[str]:
    """No rule of the tokenizer reaches across a space, so each distinct word is cut only once."""
    return list(chain.from_iterable(map(_cut, segment.rstrip().split(" "))))


@lru_cache(maxsize=2**17)
def _cut(word: str) -> tuple[str, ...]:
    return tuple(_tokenizer(word).split())


class Bleu:
    """A row of counts: the two lengths, the matches of each order, then the n-grams of each order."""

    def __init__(self, reference_count: int, *, lowercase: bool) -> None:
        self._corpus, self._segment = BLEU(lowercase=lowercase), BLEU(effective_order=True)
        self._corpus.num_refs = reference_count
        self.signature = self._corpus.get_signature().format()

    def count(self, system: Lines, references: Sequence[Lines]) -> Counts:
        vocabulary = Vocabulary()
        given, *expected = (
            Symbols.of_tokens(list(map(tokens_of, lines)), vocabulary) for lines in (system, *references)
        )
        # Of two references as close in length, the shorter counts.
        lengths = np.sort([reference.lengths for reference in expected], axis=0)
        closest = lengths[abs(lengths - given.lengths).argmin(axis=0), range(len(system))]
        matches = shared_ngrams(given, expected, MAX_NGRAM_ORDER)
        return np.column_stack([given.lengths, closest, matches, given.totals(MAX_NGRAM_ORDER)])

    def of_corpus(self, totals: Counts) -> BLEUScore:
        return self._corpus._compute_score_from_stats(totals.tolist())

    def of_segments(self, counts: Counts) -> list[float]:
        return [self._segment._compute_score_from_stats(row).score for row in counts.tolist()]


class Chrf:
    """A row of counts has, for each order: the system's n-grams, the reference's, and the matches."""

    def __init__(self, reference_count: int, *, lowercase: bool) -> None:
        self._metric = CHRF(lowercase=lowercase)
        self._metric.num_refs = reference_count
        self.signature = self._metric.get_signature().format()

    def count(self, system: Lines, references: Sequence[Lines]) -> Counts:
        """Each segment is counted against the reference that gives it the best score."""
        given, *expected = (
            Symbols.of_characters(["".join(line.split()) for line in lines])
            for lines in (system, *references)
        )
        counts = np.array([self._against(given, reference) for reference in expected])
        best = np.argmax(list(map(self.of_segments, counts)), axis=0) if len(expected) > 1 else 0
        return np.asarray(counts[best, range(len(system))])

    def of_corpus(self, totals: Counts) -> float:
        return self._metric._compute_f_score(totals.tolist())

    def of_segments(self, counts: Counts) -> list[float]:
        return list(map(self._metric._compute_f_score, counts.tolist()))

    def _against(self, system: Symbols, reference: Symbols) -> Counts:
        order = self._metric.char_order
        expected = reference.totals(order)
        # sacreBLEU leaves out the system's n-grams of an order that the reference is too short for.
        columns = system.totals(order) * (expected > 0), expected, shared_ngrams(system, [reference], order)
        return np.stack(columns, axis=2).reshape(len(expected), -1)
