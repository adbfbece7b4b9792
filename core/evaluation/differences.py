"""The passages in which two copies of a text differ, found in time linear in their length."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from postille.core.evaluation.spelling import Spelling
from postille.core.progress import Progress

_PROBES = 48
_LEAST_PROOF = 10
_REFINED = 400


class Gap(NamedTuple):
    """Letters `start` to `end` of ours stand where theirs has `their_start` to `their_end`."""

    start: int
    end: int
    their_start: int
    their_end: int


def find_gaps(ours: Spelling, theirs: Spelling, progress: Progress) -> Iterator[Gap]:
    """The differing passages in order, each made of whole words."""
    a, b = ours.letters, theirs.letters
    here = there = 0
    while True:
        progress(here / (len(a) + 1))
        floor = here
        agreed = _common_length(a, here, b, there)
        here, there = here + agreed, there + agreed
        if here == len(a) and there == len(b):
            return
        end, their_end = _meeting_point(a, here, b, there)
        while end > here and their_end > there and a[end - 1] == b[their_end - 1]:
            end, their_end = end - 1, their_end - 1
        while here > floor and not (ours.opens_word[here] and theirs.opens_word[there]):
            here, there = here - 1, there - 1
        while (
            end < len(a)
            and their_end < len(b)
            and not (ours.opens_word[end] and theirs.opens_word[their_end])
        ):
            end, their_end = end + 1, their_end + 1
        yield from _refined(Gap(here, end, there, their_end), ours, theirs)
        here, there = end, their_end


def _common_length(a: str, here: int, b: str, there: int) -> int:
    length, step, most = 0, 64, min(len(a) - here, len(b) - there)
    growing = True
    while step:
        ours, theirs = here + length, there + length
        if length + step <= most and a[ours : ours + step] == b[theirs : theirs + step]:
            length += step
        else:
            growing = False
        step = step * 2 if growing else step // 2
    return length


def _meeting_point(a: str, here: int, b: str, there: int) -> tuple[int, int]:
    """The nearest place from which both read the same. The further it is, the more must agree."""
    reach, proof = _PROBES, _LEAST_PROOF
    while True:
        found = [*_probe(a, here, b, there, reach, proof)]
        if reach > _PROBES:
            found += [pair[::-1] for pair in _probe(b, there, a, here, reach, proof)]
        if found:
            return min(found, key=sum)
        if here + reach >= len(a) and there + reach >= len(b):
            # An extract may be too short to give that proof: all that is left of it will do.
            if len(b) - there >= _LEAST_PROOF and (start := a.find(b[there:], here)) >= 0:
                return start, there
            if len(a) - here >= _LEAST_PROOF and (start := b.find(a[here:], there)) >= 0:
                return here, start
            return len(a), len(b)
        reach, proof = reach * 8, min(proof + 10, 50)


def _probe(a: str, here: int, b: str, there: int, reach: int, proof: int) -> Iterator[tuple[int, int]]:
    stop = min(here + reach, len(a) - proof + 1)
    for start in range(here, stop, max((stop - here) // _PROBES, 1)):
        if (found := b.find(a[start : start + proof], there, there + reach + proof)) >= 0:
            yield start, found
            if found - there <= start - here:
                return


def _refined(gap: Gap, ours: Spelling, theirs: Spelling) -> Iterator[Gap]:
    """Give back the words that merely lie between two close differences."""
    if max(gap.end - gap.start, gap.their_end - gap.their_start) > _REFINED:
        yield gap
        return
    cuts, words = _words(ours, gap.start, gap.end)
    their_cuts, their_words = _words(theirs, gap.their_start, gap.their_end)
    if set(words).isdisjoint(their_words):
        yield gap
        return
    for kind, first, stop, their_first, their_stop in SequenceMatcher(
        None, words, their_words, autojunk=False
    ).get_opcodes():
        start, end, their_start, their_end = (
            cuts[first],
            cuts[stop],
            their_cuts[their_first],
            their_cuts[their_stop],
        )
        if kind != "equal" and ours.letters[start:end] != theirs.letters[their_start:their_end]:
            yield Gap(start, end, their_start, their_end)


def _words(spelling: Spelling, start: int, end: int) -> tuple[list[int], list[str]]:
    cuts = sorted({start, end, *(spelling.opens_word[start:end].nonzero()[0] + start).tolist()})
    return cuts, [spelling.letters[first:stop] for first, stop in pairwise(cuts)]
