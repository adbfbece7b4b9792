"""Running a search.

Nothing backtracks over words. A pattern turns the mask of the places where the rest of a match can
start into the mask of the places where it can start itself, in a few passes over whole columns.
"""

import numpy as np

from postille.core.corpus.text import Corpus
from postille.core.corpus.words import Indices, Mask, Words
from postille.core.errors import InputError
from postille.core.i18n import _
from postille.core.progress import Progress, no_progress
from postille.core.search.conditions import Conditions, Deadline
from postille.core.search.cql import is_cql, parse_cql
from postille.core.search.plain import Spelling, parse_plain
from postille.core.search.query import Choice, Condition, Pattern, Query, Repeat, Series

MAX_LENGTH = 2000
PATIENCE_SECONDS = 5.0
_ANY_SPELLING = Spelling()


def search(
    corpus: Corpus,
    words: Words,
    typed: str,
    spelling: Spelling = _ANY_SPELLING,
    progress: Progress = no_progress,
) -> Indices:
    """One word for each match of a plain or CQL search, in text order. No match runs across two texts."""
    if len(typed) > MAX_LENGTH:
        raise InputError(_("A search is limited to {limit} characters.").format(limit=MAX_LENGTH))
    if not typed.strip():
        return np.zeros(0, np.intp)
    query = parse_cql(typed) if is_cql(typed) else parse_plain(typed, spelling)
    try:
        return _Matcher(corpus, words, query, Deadline(PATIENCE_SECONDS, progress)).selected()
    except TimeoutError:
        raise InputError(_("This search takes too long. Simplify its repetitions.")) from None


class _Matcher:
    """Masks run over *slots*: the words, with an empty slot wherever a match must stop."""

    def __init__(self, corpus: Corpus, words: Words, query: Query, deadline: Deadline) -> None:
        self._words, self._query, self._deadline = words, query, deadline
        self._conditions = Conditions(words, deadline)
        if query.within_sentence:
            stops = np.flatnonzero(words["opens"])
        else:
            stops = words["start"].searchsorted(corpus.text_starts)
        self._holds_word = np.insert(np.ones(len(words), bool), [0, *stops, len(words)], False)

    def selected(self) -> Indices:
        anywhere, found = np.ones_like(self._holds_word), np.zeros_like(self._holds_word)
        for branch in self._query.branches:
            # What comes before the selected word is the same problem, seen in a mirror.
            ends = self._starts(branch.before, anywhere, -1)[::-1]
            found[1:] |= self._starts(branch.onwards, anywhere, 1)[1:] & ends[:-1]
        return np.flatnonzero(found[self._holds_word])

    def _starts(self, pattern: Pattern, rest: Mask, direction: int) -> Mask:
        self._deadline.remaining()
        match pattern:
            case Series():
                for part in pattern.patterns[::-direction]:
                    rest = self._starts(part, rest, direction)
                return rest
            case Choice():
                found = np.zeros_like(rest)
                for option in pattern.patterns:
                    found |= self._starts(option, rest, direction)
                return found
            case Repeat():
                return self._repeated(pattern, rest, direction)
        found = _one(self._slots(self._conditions.met(pattern), direction), rest)
        if self._conditions.names_contraction(pattern):
            found |= self._whole_contractions(pattern, rest, direction)
        return found

    def _repeated(self, repeat: Repeat, rest: Mask, direction: int) -> Mask:
        pattern = repeat.pattern
        for _round in range(repeat.least):
            rest = self._starts(pattern, rest, direction)
        extra = len(rest) if repeat.most is None else repeat.most - repeat.least
        if isinstance(pattern, Condition) and extra > 1 and not self._conditions.names_contraction(pattern):
            return _up_to(extra, self._slots(self._conditions.met(pattern), direction), rest)
        for _round in range(extra):
            wider = rest | self._starts(pattern, rest, direction)
            if np.array_equal(wider, rest):
                break
            rest = wider
        return rest

    def _whole_contractions(self, condition: Condition, rest: Mask, direction: int) -> Mask:
        """Where `du` is asked for, the match steps over both `de` and `le`."""
        met = self._conditions.met(condition, contractions=True) & (self._words["token"] != 0)
        first = np.flatnonzero(self._slots(met, 1))
        last, inside = first.copy(), self._slots(self._words["part"] != 0, 1)
        while (longer := inside[last + 1]).any():
            last += longer
        if direction < 0:
            first, last = len(rest) - 1 - last, len(rest) - 1 - first
        found = np.zeros_like(rest)
        found[first] = rest[last + 1]
        return found

    def _slots(self, words: Mask, direction: int) -> Mask:
        slots = np.zeros_like(self._holds_word)
        slots[self._holds_word] = words
        return slots[::direction]


def _one(met: Mask, rest: Mask) -> Mask:
    return np.append(met[:-1] & rest[1:], False)


def _up_to(count: int, met: Mask, rest: Mask) -> Mask:
    places = np.arange(len(rest), dtype=np.int32)

    def next_true(mask: Mask) -> Indices:
        return np.minimum.accumulate(np.where(mask, places, len(rest))[::-1])[::-1]

    return np.less_equal(next_true(rest), np.minimum(next_true(~met), places + count))
