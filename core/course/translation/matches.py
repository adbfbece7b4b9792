"""Which tokens of a segment BLEU counts as matched, for the side-by-side view."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_

from sacrebleu.metrics.bleu import MAX_NGRAM_ORDER

from postille.core.course.translation.metrics import tokens_of
from postille.core.course.translation.segments import Normalisation


@dataclass(frozen=True)
class Match:
    token: str
    length: int  # of the longest matching n-gram that holds the token; 0 if there is none


def match_tokens(segment: str, others: Sequence[str], normalisation: Normalisation) -> list[Match]:
    """As in BLEU, an n-gram matches at most as often as it occurs in one of the others."""
    tokens, *theirs = map(tokens_of, normalisation.fold(normalisation.unify([segment, *others])))
    lengths = [0] * len(tokens)
    for length in range(MAX_NGRAM_ORDER, 0, -1):
        available = reduce(or_, (Counter(_ngrams(other, length)) for other in theirs))
        ngrams = _ngrams(tokens, length)
        # A repeated n-gram spends its matches first where a longer one already holds it.
        for first in sorted(range(len(ngrams)), key=lambda first: -min(lengths[first : first + length])):
            if available[ngrams[first]] > 0:
                available[ngrams[first]] -= 1
                span = slice(first, first + length)
                lengths[span] = [max(known, length) for known in lengths[span]]
    return list(map(Match, tokens, lengths))


def _ngrams(tokens: list[str], length: int) -> list[tuple[str, ...]]:
    return [tuple(tokens[first : first + length]) for first in range(len(tokens) - length + 1)]
