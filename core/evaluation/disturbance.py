"""Which words of the reference an edit may have given another verdict."""

from collections.abc import Sequence

import numpy as np

from postille.core.corpus.layer import Layer
from postille.core.corpus.words import Indices, Words
from postille.core.evaluation.alignment import MARGIN, ranges
from postille.core.project.edits import Assigned, Spliced

Edited = Assigned | Spliced
_SEGMENTATION = frozenset({"start", "end", "part", "form"})


def only_retags(effect: Edited) -> bool:
    return isinstance(effect, Assigned) and _SEGMENTATION.isdisjoint(effect.columns)


def facing_words(reference: Words, system: Words, system_words: Indices) -> Indices:
    """The reference words that share a character with these words of the system."""
    firsts = reference["end"].searchsorted(system["start"][system_words], side="right")
    return np.unique(ranges(firsts, reference["start"].searchsorted(system["end"][system_words])))


def disturbed_words(effects: Sequence[Edited], reference: Layer, system: Layer) -> range:
    """One range around all these effects, in the layers as they stand after the last."""
    ours, theirs = reference.words, system.words
    spans = []
    if touched := _touched([effect for effect in effects if effect.layer == reference.id]):
        spans.append(touched)
    their_effects = [effect for effect in effects if effect.layer == system.id]
    if touched := _touched(their_effects):
        low, high = touched
        first = ours.word_at(int(theirs["start"][low - 1])) if low else 0
        removed = any(isinstance(e, Spliced) and e.old_stop > e.first for e in their_effects)
        if not len(theirs) or (high == len(theirs) and removed):
            # Nothing says how far the words that were removed went.
            spans.append((first, len(ours)))
        else:
            spans.append((first, ours.word_at(int(theirs["end"][min(high, len(theirs) - 1)]))))
    if not spans:
        return range(0)
    lows, highs = zip(*spans, strict=True)
    return range(max(min(lows) - MARGIN, 0), min(max(highs) + MARGIN, len(ours)))


def _touched(effects: Sequence[Edited]) -> tuple[int, int] | None:
    touched = None
    for effect in effects:
        if isinstance(effect, Spliced):
            first, stop, growth = effect.first, effect.new_stop, effect.new_stop - effect.old_stop
        elif len(effect.words):
            first, stop, growth = int(effect.words[0]), int(effect.words[-1]) + 1, 0
        else:
            continue
        touched = (min(touched[0], first), max(touched[1] + growth, stop)) if touched else (first, stop)
    return touched
