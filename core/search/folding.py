"""Spellings that a search treats as one: case, accents, apostrophes and ligatures."""

import unicodedata
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from postille.core.accents import unaccented
from postille.core.corpus.vocabulary import Vocabulary

_TYPOGRAPHY = {"’": "'", "ʼ": "'", "\u2010": "-", "\u2011": "-", "\u00a0": " ", "\u202f": " "}
_LIGATURES = {"œ": "oe", "Œ": "OE", "æ": "ae", "Æ": "AE"}
_SEPARATOR = "\0"

_folded: WeakKeyDictionary[Vocabulary, dict[tuple[bool, bool], list[str]]] = WeakKeyDictionary()


def fold(string: str, *, ignore_case: bool = False, ignore_accents: bool = False) -> str:
    for written, plain in (_TYPOGRAPHY | _LIGATURES if ignore_accents else _TYPOGRAPHY).items():
        string = string.replace(written, plain)
    if ignore_case:
        string = string.lower()
    return unaccented(string) if ignore_accents else unicodedata.normalize("NFC", string)


def folded(vocabulary: Vocabulary, *, ignore_case: bool = False, ignore_accents: bool = False) -> list[str]:
    """Each string of a vocabulary, folded. Only the strings added since the last call cost anything."""
    variants = _folded.setdefault(vocabulary, {})
    known = variants.get((ignore_case, ignore_accents), [])
    if fresh := vocabulary.strings[len(known) :]:
        # One long string folds several times faster than many short ones.
        joined = _SEPARATOR.join(string.replace(_SEPARATOR, " ") for string in fresh)
        known = known + fold(joined, ignore_case=ignore_case, ignore_accents=ignore_accents).split(_SEPARATOR)
        variants[ignore_case, ignore_accents] = known
    return known


def alphabetical_ranks(vocabulary: Vocabulary, *, ignore_accents: bool = False) -> NDArray[np.int32]:
    """Each code's rank in alphabetical order, equal for strings that differ only by case."""
    strings = folded(vocabulary, ignore_case=True, ignore_accents=ignore_accents)
    return Vocabulary(sorted(set(strings))).encode(strings)
