"""Which letters of a passage are still there in its new version. White space does not count."""

from dataclasses import replace

import numpy as np

from postille.core.corpus.words import Indices, Mask, Words
from postille.core.evaluation.differences import Gap, find_gaps
from postille.core.evaluation.spelling import Spelling, unspaced
from postille.core.progress import Progress
from postille.core.revision.exclusion import Span, merged

_CONTEXT = 300


class Correspondence:
    def __init__(self, old: str, new: str, progress: Progress) -> None:
        self.old, self.new = _spelling(old), _spelling(new)
        self._new_length = len(new)
        size, new_size = len(self.old.letters), len(self.new.letters)
        self.successor = np.full(size, -1, np.int32)  # of each old letter
        self.changed = np.ones(new_size, bool)  # of each new letter
        here = there = 0
        for gap in [*find_gaps(self.old, self.new, progress), Gap(size, size, new_size, new_size)]:
            self.successor[here : gap.start] = np.arange(there, gap.their_start)
            self.changed[there : gap.their_start] = False
            here, there = gap.end, gap.their_end
        # `lechat` and `le chat` have the same letters, but not the same words.
        kept = np.flatnonzero(self.successor[1:] > 0) + 1
        recut = self.successor[kept[self.old.opens_word[kept] != self.new.opens_word[self.successor[kept]]]]
        self.changed[recut] = self.changed[recut - 1] = True

    def surroundings(self) -> list[Span]:
        """The characters of the new version that a tagger must read to tag what changed."""
        steps = np.diff(self.successor, prepend=-1, append=len(self.changed))
        after_cuts = np.hstack([self.successor, len(self.changed)])[steps > 1]
        cuts = np.hstack([self.new.origins, self._new_length])[after_cuts]
        places = np.unique(np.append(self.new.origins[self.changed], cuts) // _CONTEXT).tolist()
        return merged((max(p - 1, 0) * _CONTEXT, min((p + 2) * _CONTEXT, self._new_length)) for p in places)

    def moved_span(self, start: int, end: int) -> Span:
        """From the first to the last of its letters that are left."""
        left = self.successor[slice(*self.old.origins.searchsorted([start, end]))]
        left = left[left >= 0]
        return (int(self.new.origins[left[0]]), int(self.new.origins[left[-1]]) + 1) if len(left) else (0, 0)


def _spelling(text: str) -> Spelling:
    """A sign is a word of its own, so that a typo does not take the comma beside it along."""
    spelling = unspaced(text)
    is_sign = ~np.strings.isalnum(np.frombuffer(spelling.letters.encode("utf-32-le"), "<U1"))
    return replace(
        spelling, opens_word=spelling.opens_word | np.append(is_sign, True) | np.append(True, is_sign)
    )


def letters_of(words: Words, spelling: Spelling, offset: int = 0) -> tuple[Indices, Indices]:
    """Each word's first letter, and the one after its last."""
    return spelling.origins.searchsorted(words["start"] - offset), spelling.origins.searchsorted(
        words["end"] - offset
    )


def any_within(flags: Mask, firsts: Indices, stops: Indices) -> Mask:
    totals = np.append(0, np.cumsum(flags))
    return totals[stops] > totals[firsts]


def within_any(size: int, firsts: Indices, stops: Indices) -> Mask:
    return (
        np.cumsum(np.bincount(firsts, minlength=size + 1) - np.bincount(stops, minlength=size + 1))[:size] > 0
    )
