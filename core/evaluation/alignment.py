"""Which word of one layer answers which word of another, over the same text.

The result is that of the official UD scorer: plain words align when their spans are equal, and
words inside or around a contraction by the longest common subsequence of their forms.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from postille.core.corpus.words import Indices, Mask, Words

# How many words on each side are looked at, to see the whole of a differently segmented stretch.
MARGIN = 64
_LONGEST_REGION = 200
_MOST_PIECES = 8
_ROWS_AT_ONCE = 200_000


@dataclass(frozen=True)
class Alignment:
    """Arrays with one value for each reference word."""

    partner: NDArray[np.int32]  # the system's word, or -1
    overlap: NDArray[np.int32]  # the first system word that shares a character with it, or -1
    expanded: Mask  # inside a contraction that the system left whole, which is its partner
    folded: Mask  # a whole contraction that the system split; its partner is the first word

    def take(self, rows: Indices | slice) -> "Alignment":
        return Alignment(self.partner[rows], self.overlap[rows], self.expanded[rows], self.folded[rows])


def in_contraction(words: Words, rows: Indices) -> Mask:
    part = words["part"]
    return np.logical_or(part[rows], part[np.minimum(rows + 1, len(words) - 1)])  # type: ignore[no-any-return]


def splits_contractions(words: Words) -> bool:
    # The first words nearly always settle it, and each batch of a tagger asks.
    return bool(np.count_nonzero(words["part"][:10_000]) or np.count_nonzero(words["part"]))


def align_words(reference: Words, system: Words, rows: Indices, *, bridge: bool) -> Alignment:
    """Align these reference words, given in order.

    With `bridge`, a contraction that one side leaves whole is paired with the other side's words.
    """
    if len(rows) > _ROWS_AT_ONCE:
        # Some of NumPy's calls below hold up every other thread for as long as they last.
        batches = np.array_split(rows, -(-len(rows) // _ROWS_AT_ONCE))
        parts = [vars(align_words(reference, system, batch, bridge=bridge)).values() for batch in batches]
        return Alignment(*map(np.concatenate, zip(*parts, strict=True)))
    if not len(rows) or not len(system):
        nowhere, none = np.full(len(rows), -1, np.int32), np.zeros(len(rows), bool)
        return Alignment(nowhere, nowhere, none, none)
    around = _with_margins(rows, len(reference))
    alignment = _align(reference, system, around, bridge)
    return alignment if len(around) == len(rows) else alignment.take(around.searchsorted(rows))


def cut_as(reference: Words, system: Words, rows: Indices) -> list[list[str]]:
    """For each of these reference words, the forms of the system's words that share a character with it."""
    firsts = system["end"].searchsorted(reference["start"][rows], side="right")
    stops = np.minimum(system["start"].searchsorted(reference["end"][rows]), firsts + _MOST_PIECES)
    return [
        system.strings("form", slice(*span)) for span in zip(firsts.tolist(), stops.tolist(), strict=True)
    ]


def _with_margins(rows: Indices, length: int) -> Indices:
    gaps = np.flatnonzero(np.diff(rows) > 2 * MARGIN)
    firsts = np.maximum(rows[np.append(0, gaps + 1)] - MARGIN, 0)
    return ranges(firsts, np.minimum(rows[np.append(gaps, -1)] + MARGIN + 1, length))


def ranges(firsts: Indices, stops: Indices) -> Indices:
    """The integers of each range, end to end."""
    sizes = stops - firsts
    return np.arange(sizes.sum()) + np.repeat(firsts - (sizes.cumsum() - sizes), sizes)  # type: ignore[no-any-return]


def _align(reference: Words, system: Words, rows: Indices, bridge: bool) -> Alignment:
    start, end, part = reference["start"][rows], reference["end"][rows], reference["part"][rows]
    overlap = _first_ending_after(system, start, rows)
    first = np.minimum(overlap, len(system) - 1)
    covered = (overlap == first) & (system["start"][first] < end)
    same_span = (system["start"][first] == start) & (system["end"][first] == end)
    ours, theirs = in_contraction(reference, rows), in_contraction(system, first)
    partner = np.where(same_span & ~ours & ~theirs, first, np.int32(-1))

    # Almost every contraction is either split alike on both sides, or whole on one.
    both = np.flatnonzero(same_span & ours & theirs)
    twin = np.minimum(first[both] + part[both], len(system) - 1)
    alike = (system["start"][twin] == start[both]) & _same_forms(reference, rows[both], system, twin)
    partner[both[alike]] = twin[alike]
    expanded, folded = same_span & ours & ~theirs, same_span & theirs & ~ours
    hard = ~same_span & covered
    hard[both[~alike]] = True
    if bridge:
        partner = np.where(expanded | folded, first, partner)
    else:
        wholes = np.flatnonzero(expanded)
        hard[wholes[_same_forms(reference, rows[wholes], system, first[wholes])]] = True
        hard |= folded
        expanded = folded = np.zeros(len(rows), bool)

    for low, high in _tangles(hard, ours | theirs, expanded | folded, start, rows, system, end):
        partner[low:high] = _walk(reference, range(rows[low], rows[high - 1] + 1), system)
    return Alignment(partner, np.where(covered, first, np.int32(-1)), expanded, folded)


def _first_ending_after(system: Words, start: Indices, rows: Indices) -> NDArray[np.int32]:
    ends = system["end"]
    if rows[-1] < len(system) and np.array_equal(system["start"][rows], start):
        # The usual case of a shared segmentation needs no search.
        return np.asarray(rows - system["part"][rows], np.int32)
    return ends.searchsorted(start, side="right").astype(np.int32)


def _same_forms(reference: Words, rows: Indices, system: Words, partners: Indices) -> Mask:
    ours, theirs = reference.vocabulary("form"), system.vocabulary("form")
    size = len(theirs)
    keys = reference["form"][rows].astype(np.int64) * size + system["form"][partners]
    pairs, inverse = np.unique(keys, return_inverse=True)
    same = [ours[pair // size].lower() == theirs[pair % size].lower() for pair in pairs.tolist()]
    return np.array(same, bool)[inverse]


def _tangles(
    hard: Mask, contracted: Mask, bridged: Mask, start: Indices, rows: Indices, system: Words, end: Indices
) -> list[tuple[int, int]]:
    """The stretches of whole tokens where segmentations differ and a contraction is involved."""
    if not hard.any():
        return []
    # The scorer lets a contraction claim the stray words just before it.
    places = np.flatnonzero(hard)
    following = places[places + 1 < len(hard)] + 1
    places = np.append(places, following[contracted[following] & ~bridged[following]])
    tokens = start[places]
    involved = np.zeros(len(hard) + 1, np.int32)
    np.add.at(involved, start.searchsorted(tokens), 1)
    np.add.at(involved, start.searchsorted(tokens, side="right"), -1)
    edges = np.flatnonzero(np.diff(involved.cumsum() > 0, prepend=False))
    low, high = edges[::2], edges[1::2]

    ours = np.append(0, contracted.cumsum())
    first = system["end"].searchsorted(start[low], side="right")
    stop = system["start"].searchsorted(end[high - 1])
    theirs = np.append(0, system["part"][first[0] : stop[-1]].cumsum(dtype=np.int64))
    tangled = (ours[high] > ours[low]) | (theirs[stop - first[0]] > theirs[first - first[0]])
    unbroken = rows[high - 1] - rows[low] == high - 1 - low
    keep = tangled & unbroken
    return list(zip(low[keep].tolist(), high[keep].tolist(), strict=True))


class _Word(NamedTuple):
    row: int
    start: int
    end: int
    form: str
    contracted: bool


def _listed(words: Words, rows: range) -> list[_Word]:
    window = slice(rows.start, rows.stop)
    parts = [*words["part"][rows.start : rows.stop + 1].tolist(), 0]
    spans = words["start"][window].tolist(), words["end"][window].tolist()
    return [
        _Word(row, start, end, form.lower(), bool(parts[rank] or parts[rank + 1]))
        for rank, (row, start, end, form) in enumerate(
            zip(rows, *spans, words.strings("form", window), strict=True)
        )
    ]


def _walk(reference: Words, rows: range, system: Words) -> list[int]:
    """Go through both sides in step, as the UD scorer does."""
    ours = _listed(reference, rows)
    theirs = _listed(system, range(system.word_at(ours[0].start), system.between(0, ours[-1].end).stop))
    partners: dict[int, int] = {}
    here = there = 0
    while here < len(ours) and there < len(theirs):
        mine, other = ours[here], theirs[there]
        if mine.contracted or other.contracted:
            if not other.contracted and other.start < mine.start:
                there += 1
            elif not mine.contracted and mine.start < other.start:
                here += 1
            limit = mine.end if mine.contracted else other.end
            stop_here, stop_there = _region_end(ours, here, theirs, there, limit)
            partners |= _common_subsequence(ours[here:stop_here], theirs[there:stop_there])
            here, there = stop_here, stop_there
        elif (mine.start, mine.end) == (other.start, other.end):
            partners[mine.row] = other.row
            here, there = here + 1, there + 1
        elif mine.start <= other.start:
            here += 1
        else:
            there += 1
    return [partners.get(row, -1) for row in rows]


def _region_end(ours: list[_Word], here: int, theirs: list[_Word], there: int, limit: int) -> tuple[int, int]:
    """Where the region ends on each side. Every contraction that it touches extends it."""

    def inside(words: list[_Word], at: int) -> bool:
        return at < len(words) and (
            words[at].start < limit if words[at].contracted else words[at].end <= limit
        )

    while inside(ours, here) or inside(theirs, there):
        if here < len(ours) and (there == len(theirs) or ours[here].start <= theirs[there].start):
            word, here = ours[here], here + 1
        else:
            word, there = theirs[there], there + 1
        if word.contracted:
            limit = max(limit, word.end)
    return here, there


def _common_subsequence(ours: list[_Word], theirs: list[_Word]) -> dict[int, int]:
    ours, theirs = ours[:_LONGEST_REGION], theirs[:_LONGEST_REGION]
    longest = [[0] * (len(theirs) + 1) for _ in range(len(ours) + 1)]
    for here in reversed(range(len(ours))):
        for there in reversed(range(len(theirs))):
            paired = longest[here + 1][there + 1] + (ours[here].form == theirs[there].form)
            longest[here][there] = max(paired, longest[here + 1][there], longest[here][there + 1])
    partners = {}
    here = there = 0
    while here < len(ours) and there < len(theirs):
        if ours[here].form == theirs[there].form:
            partners[ours[here].row] = theirs[there].row
            here, there = here + 1, there + 1
        elif longest[here][there] == longest[here + 1][there]:
            here += 1
        else:
            there += 1
    return partners
