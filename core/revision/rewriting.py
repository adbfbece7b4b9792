"""Replacing a passage by its new version. Unchanged words keep everything; the others are to review."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

import numpy as np

from postille.core.corpus.layer import Document, Layer
from postille.core.corpus.text import Corpus, Text
from postille.core.corpus.words import Indices, Mask, Words
from postille.core.formats.joining import moved
from postille.core.formats.limits import check_characters
from postille.core.formats.reading import read_document
from postille.core.progress import Progress, no_progress, stage
from postille.core.project.edits import Edit, Rewrite, Splice
from postille.core.revision.correspondence import Correspondence, any_within, letters_of, within_any
from postille.core.revision.exclusion import Span, merged
from postille.core.revision.fresh_words import FreshWords, Tagger, running_pipelines
from postille.core.revision.merging import merged_words


@dataclass(frozen=True)
class Revision:
    edits: list[Edit]
    new_words: Mapping[int, Indices]  # by layer, as they stand after the edits
    lost_trees: int  # sentences whose syntax no longer fits their words


def replace_passage(span: Span, new: str | Path, project: Document, progress: Progress) -> Revision:
    """`new` is the new version, or the file that holds it."""
    if isinstance(new, Path):
        path, new = new, read_document([new], progress=stage(progress, 0, 3)).corpus.content
        check_characters(path, len(project.corpus.content) - (span[1] - span[0]) + len(new))
    return rewrite(project, span, new, running_pipelines(stage(progress, 2, 3)), stage(progress, 1, 3))


def rewrite(
    project: Document, span: Span, replacement: str, tagger: Tagger, progress: Progress = no_progress
) -> Revision:
    """`span` lies within one text."""
    corpus = project.corpus
    span, replacement = _narrowed(corpus.content, span, replacement)
    start, end = _whole_tokens(project, span)
    new = corpus.content[start : span[0]] + replacement + corpus.content[span[1] : end]
    letters = Correspondence(corpus.content[start:end], new, progress)
    fresh = FreshWords(new, letters.surroundings(), project.layers, tagger)
    shift = len(new) - (end - start)
    removals, insertions, new_words, lost_trees = list[Edit](), list[Edit](), {}, 0
    for layer in project.layers:
        inside = layer.words.between(start, end)
        if not inside:
            continue
        first, stop = layer.words.sentence_of(inside.start).start, layer.words.sentence_of(inside[-1]).stop
        old = layer.words.take(slice(first, stop))
        rows = slice(inside.start - first, inside.stop - first)
        kept, placed, added = _follow(old.take(rows), fresh.for_layer(layer), letters, start, new)
        if _stops_short(corpus, layer, end):
            added = added.take(added["start"] < placed["end"][kept].max(initial=0))
        old.assign(slice(rows.stop, None), moved(old.take(slice(rows.stop, None), ["start", "end"]), shift))
        old.assign(rows, moved(placed, start))
        survives = np.ones(len(old), bool)
        survives[rows] = kept
        words, is_new, lost = merged_words(
            old, survives, moved(added, start), moved(fresh.for_layer(layer), start)
        )
        removals.append(Splice(layer.id, first, stop, Words()))
        insertions.append(Splice(layer.id, first, first, words))
        new_words[layer.id], lost_trees = first + np.flatnonzero(is_new), max(lost_trees, lost)
    texts = tuple(
        Text(text.name, text.start + shift * (text.start > start), text.end + shift * (text.end >= end))
        for text in corpus.texts
    )
    change = Rewrite(start, end, new, texts, _moved_exclusions(corpus, (start, end), letters, shift))
    return Revision([*removals, change, *insertions], new_words, lost_trees)


def _narrowed(content: str, span: Span, replacement: str) -> tuple[Span, str]:
    """Leave alone the lines that open and close both versions, but for one of each as context."""
    old, new = content[slice(*span)].splitlines(keepends=True), replacement.splitlines(keepends=True)
    first = _shared_lines(old, new)
    last = _shared_lines(old[first:][::-1], new[first:][::-1])
    before, after = (sum(map(len, lines)) for lines in (old[:first], old[len(old) - last :]))
    return (span[0] + before, span[1] - after), replacement[before : len(replacement) - after]


def _shared_lines(old: list[str], new: list[str]) -> int:
    shared = list(takewhile(lambda pair: pair[0] == pair[1], zip(old, new, strict=False)))
    return max((rank for rank, (line, _same) in enumerate(shared) if line.strip()), default=0)


def _whole_tokens(project: Document, span: Span) -> Span:
    start, end = span
    while True:
        spans = [(start, end)]
        for words in (layer.words for layer in project.layers):
            if touched := range(words.word_at(start), words.between(0, end).stop):
                spans.append((int(words["start"][touched[0]]), int(words["end"][touched[-1]])))
        if (wider := merged(spans)[0]) == (start, end):
            return wider
        start, end = wider


def _stops_short(corpus: Corpus, layer: Layer, end: int) -> bool:
    """A tagger that was stopped resumes after its last word, so nothing may be put beyond that one."""
    last = int(layer.words["end"][-1])
    reach = min((start for start, stop in corpus.excluded if last <= start < end <= stop), default=end)
    return bool(corpus.content[last:reach].strip())


def _follow(
    old: Words, fresh: Words, letters: Correspondence, offset: int, new: str
) -> tuple[Mask, Words, Words]:
    """Which old words are kept, their spans in the new version, and the words that fill the holes."""
    size = len(letters.changed)
    if not size:
        return np.zeros(len(old), bool), old.copy(["start", "end"]), Words()
    fresh_first, fresh_stop = letters_of(fresh, letters.new)
    touched = any_within(letters.changed, fresh_first, fresh_stop)
    changed = letters.changed | within_any(size, fresh_first[touched], fresh_stop[touched])

    first, stop = letters_of(old, letters.old, offset)
    successor = np.hstack([letters.successor, -1])
    new_first, new_last = successor[first], successor[stop - 1]
    kept = (stop > first) & (new_last - new_first == stop - 1 - first)
    kept &= ~any_within(letters.successor < 0, first, stop) & ~any_within(changed, new_first, new_last + 1)
    origins = letters.new.origins
    placed = Words.of(start=origins[new_first], end=origins[new_last] + 1)

    orphans = letters.successor[within_any(len(letters.successor), first[~kept], stop[~kept])]
    changed[orphans[orphans >= 0]] = True
    holes = changed & ~within_any(size, new_first[kept], new_last[kept] + 1)
    whole = ~any_within(~holes, fresh_first, fresh_stop) & (fresh_stop > fresh_first)
    holes &= ~within_any(size, fresh_first[whole], fresh_stop[whole])
    return kept, placed, Words.join([fresh.take(whole), _leftovers(holes, letters, new)])


def _leftovers(holes: Mask, letters: Correspondence, new: str) -> Words:
    """Where a fresh token overlaps a kept one, the rest of it becomes a word without a tag."""
    offsets = letters.new.origins[holes]
    starts, ends = (
        offsets[np.diff(offsets, prepend=-2) > 1],
        offsets[np.diff(offsets, append=len(new) + 2) > 1] + 1,
    )
    return Words.of(start=starts, end=ends, form=[new[a:b] for a, b in zip(starts, ends, strict=True)])


def _moved_exclusions(corpus: Corpus, span: Span, letters: Correspondence, shift: int) -> tuple[Span, ...]:
    start, end = span
    spans = []
    for low, high in corpus.excluded:
        first, last = letters.moved_span(max(low, start) - start, min(high, end) - start)
        new_low = low if low <= start else low + shift if low >= end else start + first
        new_high = high if high <= start else high + shift if high >= end else start + last
        if first < last or low < start or high > end:
            spans.append((new_low, new_high))
    return tuple(merged(spans))
