"""Puts a file's layer onto another copy of its text, so that the two can be compared by span."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from postille.core.corpus.layer import Layer
from postille.core.corpus.text import Corpus
from postille.core.corpus.words import Indices, Mask, Words
from postille.core.errors import InputError
from postille.core.evaluation.contractions import (
    PREPOSITION_LETTERS,
    SYNTAX,
    spells_out,
    with_contractions_split,
)
from postille.core.evaluation.differences import Gap, find_gaps
from postille.core.evaluation.spelling import Spelling, normalised, unspaced
from postille.core.i18n import _
from postille.core.progress import Progress, no_progress

LEAST_SHARED = 0.7
_MOST_LISTED = 1000
_QUOTED = 120


class Difference(NamedTuple):
    """A passage that the layer's file does not write as the text does."""

    offset: int
    ours: str
    theirs: str


def differences_of(layer: Layer) -> tuple[int, list[Difference]]:
    """How many passages were skipped when the layer was anchored, and the first thousand."""
    found = layer.info.details.get("differences", {})
    return found.get("count", 0), [Difference(*listed) for listed in found.get("passages", ())]


def anchor(layer: Layer, its_corpus: Corpus, onto_corpus: Corpus, progress: Progress = no_progress) -> Layer:
    """The same layer with spans over `onto_corpus`, less the words of the passages that differ."""
    if its_corpus.content == onto_corpus.content:
        return layer
    for spell in (unspaced, normalised):
        ours, theirs = spell(onto_corpus.content), spell(its_corpus.content)
        if ours.letters == theirs.letters:
            break
    gaps: list[Gap] = []
    joined: list[Gap] = []
    parted: list[Gap] = []
    for gap in find_gaps(ours, theirs, progress):
        mine, other = ours.letters[gap.start : gap.end], theirs.letters[gap.their_start : gap.their_end]
        (joined if spells_out(mine, other) else parted if spells_out(other, mine) else gaps).append(gap)

    def quoted(gap: Gap, more: int = 0) -> Difference:
        offset, text = _quote(onto_corpus, ours, gap.start, gap.end + more)
        return Difference(offset, text, _quote(its_corpus, theirs, gap.their_start, gap.their_end + more)[1])

    shared = len(ours.letters) - sum(gap.end - gap.start for gap in gaps)
    if gaps and shared < LEAST_SHARED * max(min(len(ours.letters), len(theirs.letters)), 1):
        largest = max(map(_size, gaps))
        raise _refusal(layer, onto_corpus, quoted(next(gap for gap in gaps if 4 * _size(gap) >= largest), 20))

    words = with_contractions_split(layer, theirs.origins[[gap.their_start for gap in parted]])
    words = _respanned(words, onto_corpus, ours, theirs, gaps, joined, parted)
    details = {name: value for name, value in layer.info.details.items() if name != "differences"}
    if gaps:
        passages = [list(quoted(gap)) for gap in gaps[:_MOST_LISTED]]
        details["differences"] = {"count": len(gaps), "passages": passages}
    return Layer(replace(layer.info, details=details), words, layer.id)


def _respanned(
    words: Words,
    corpus: Corpus,
    ours: Spelling,
    theirs: Spelling,
    gaps: list[Gap],
    joined: list[Gap],
    parted: list[Gap],
) -> Words:
    """`joined` are our contractions that the file prints as two words, and `parted` the reverse."""
    first, stop = (theirs.origins.searchsorted(words[edge]) for edge in ("start", "end"))
    every = np.array([Gap(0, 0, 0, 0), *sorted(gaps + joined + parted)], np.int64)
    # The last gap that ends before a word gives its shift; the next one must start after it.
    before = every[:, 3].searchsorted(first, side="right") - 1
    kept = (stop <= np.append(every[1:, 2], len(theirs.letters))[before]) & (first < stop)
    shift = (every[:, 1] - every[:, 3])[before]
    new_first, new_stop, part = first + shift, stop + shift, words["part"].copy()

    def pairs_in(places: list[Gap]) -> tuple[Indices, Indices]:
        """The places that hold two of the file's words, and the first word of each."""
        spans = np.array(places, np.int64).reshape(-1, 4)
        heads = first.searchsorted(spans[:, 2])
        pairs = (stop.searchsorted(spans[:, 3], side="right") == heads + 2) & (heads + 1 < len(words))
        return spans[pairs], heads[pairs]

    spans, heads = pairs_in(joined)
    for rank in (0, 1):
        new_first[heads + rank], new_stop[heads + rank] = spans[:, 0], spans[:, 1]
        kept[heads + rank], part[heads + rank] = True, rank
    spans, former_heads = pairs_in(parted)
    cuts = spans[:, 0], spans[:, 0] + PREPOSITION_LETTERS, spans[:, 1]
    for rank in (0, 1):
        new_first[former_heads + rank], new_stop[former_heads + rank] = cuts[rank], cuts[rank + 1]
        kept[former_heads + rank], part[former_heads + rank] = True, 0

    start, end = np.zeros((2, len(words)), np.int32)
    start[kept], end[kept] = ours.origins[new_first[kept]], ours.origins[new_stop[kept] - 1] + 1
    moved = words.with_columns(Words(len(words), {"start": start, "end": end, "part": part}))
    if len(heads):
        tokens = [corpus.content[start[head] : end[head]] for head in heads.tolist()]
        moved.assign(heads, Words.of(token=tokens))
    if len(former_heads):
        moved.assign(former_heads, Words.of(token=[""]))
    rows = np.flatnonzero(kept)
    # Three tokens "." cannot each own the one character "…".
    kept[rows[1:]] &= (start[rows[1:]] >= end[rows[:-1]]) | (part[rows[1:]] > 0)
    return moved if kept.all() and not len(heads) else _keeping(moved, kept)


def _keeping(words: Words, kept: Mask) -> Words:
    """Heads are dropped with the words, since they count words."""
    sentences: Indices = words["opens"].cumsum()[kept]
    rest = words.take(kept, [column for column in words.columns if column not in SYNTAX or kept.all()])
    return rest.with_columns(Words(len(rest), {"opens": np.diff(sentences, prepend=-1) > 0}))


def _size(gap: Gap) -> int:
    return min(gap.end - gap.start, gap.their_end - gap.their_start)


def _quote(corpus: Corpus, spelling: Spelling, start: int, end: int) -> tuple[int, str]:
    origins = spelling.origins[start:end]
    if not len(origins):
        return int(spelling.origins[start]) if start < len(spelling.origins) else len(corpus.content), ""
    first, stop = int(origins[0]), int(origins[-1]) + 1
    text = " ".join(corpus.content[first : min(stop, first + _QUOTED)].split())
    return first, text + "…" * (stop - first > _QUOTED)


def _refusal(layer: Layer, corpus: Corpus, place: Difference) -> InputError:
    text = corpus.text_at(place.offset)
    before = " ".join(corpus.content[max(place.offset - 40, text.start) : place.offset].split())
    where = _("after “{words}”").format(words=before) if before else _("from its first word")
    message = _(
        "This is not the same text as “{text}”. They diverge at line {line} of that text, {where}: it reads "
        "“{ours}”, and this file reads “{theirs}”. Choose a file made from the same text."
    ).format(
        text=text.name,
        line=corpus.content.count("\n", text.start, place.offset) + 1,
        where=where,
        ours=place.ours,
        theirs=place.theirs,
    )
    return InputError.at(layer.info.source or layer.info.name, message)
