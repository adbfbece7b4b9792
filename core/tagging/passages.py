"""Cutting a corpus into the passages that a tagger takes one at a time."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from postille.core.corpus.text import Corpus
from postille.core.corpus.words import Words

# In characters. Passages grow, so that the first sentences show at once.
_FIRST_SIZE = 2_000
_GROWTH = 3
# Where to cut, best first: a paragraph, a sentence, a line, a word.
_CUTS = [
    re.compile(pattern, re.DOTALL)
    for pattern in (r".*\n[^\S\n]*\n", r".*[a-zà-ÿ]{3} ?[.!?…]\s+(?=[A-ZÀ-Ý])", r".*\n", r".*\s")
]


@dataclass(frozen=True)
class Passage:
    offset: int
    text: str
    tokens: Words | None = None  # start, end and opens, counted from `offset`

    @property
    def end(self) -> int:
        return self.offset + len(self.text)


def text_passages(corpus: Corpus, start: int, largest: int) -> Iterator[Passage]:
    size = _FIRST_SIZE
    while start < len(corpus.content):
        text = _without_excluded(corpus, start, start + largest)
        if start + size < len(corpus.content):
            text = text[: _cut(text, size, is_last=start + largest >= len(corpus.content))]
        yield Passage(start, text)
        start += len(text)
        size = min(size * _GROWTH, largest)


def token_passages(corpus: Corpus, words: Words, start: int, largest: int) -> Iterator[Passage]:
    """Passages of whole sentences, with the surface tokens of `words`."""
    kept = (words["part"] == 0) & (words["start"] >= start)
    for span in corpus.excluded:
        inside = words.between(*span)
        kept[inside.start : inside.stop] = False
    starts, ends = words["start"][kept], words["end"][kept]
    opens = np.diff(np.cumsum(words["opens"], dtype=np.int32)[kept], prepend=-1) > 0
    first, size = 0, _FIRST_SIZE
    while first < len(starts):
        offset = int(starts[first])
        stop, limit = starts.searchsorted(np.array([offset + size, offset + size + largest], np.int32))
        following = np.flatnonzero(opens[stop:limit])
        stop = stop + following[0] if len(following) else limit
        rows = slice(first, stop)
        tokens = Words.of(start=starts[rows] - offset, end=ends[rows] - offset, opens=opens[rows])
        yield Passage(offset, _without_excluded(corpus, offset, int(ends[stop - 1])), tokens)
        first, size = stop, min(size * _GROWTH, largest)


def _cut(text: str, size: int, is_last: bool) -> int:
    for pattern in _CUTS:
        # A short passage is only a wish: it never costs a worse cut than a long one would get.
        for reach in (size, len(text)):
            if found := pattern.match(text, 0, reach):
                return found.end()
        if is_last and pattern is _CUTS[1]:
            break
    return len(text)


def _without_excluded(corpus: Corpus, start: int, end: int) -> str:
    """The text, with white space in place of what is excluded, so that offsets hold."""
    pieces = []
    for index in range(bisect_right(corpus.excluded, start, key=lambda span: span[1]), len(corpus.excluded)):
        first, last = corpus.excluded[index]
        if first >= end:
            break
        first, last = max(first, start), min(last, end)
        pieces += [corpus.content[start:first], re.sub(r"[^\n]", " ", corpus.content[first:last])]
        start = last
    return "".join([*pieces, corpus.content[start:end]])
