"""Where sentences begin, in files that list tokens and may not say."""

import re

import numpy as np

from postille.core.corpus.words import Mask, Words
from postille.core.formats.collecting import per_string

_FINAL_TAGS = {"sent", "ponfrt", "fs"}
_FINAL_FORM = re.compile(r"[.!?…]+")
_CLOSERS = {"»", ")", "]", "”"}


def with_sentences(words: Words, opens: Mask) -> Words:
    opens = opens & (words["part"] == 0)
    opens[0] = True
    return words.with_columns(Words.of(opens=opens))


def after_final_punctuation(words: Words, tags: str = "tag") -> Mask:
    """By the tagset's own mark if it has one, or else by form. A closing sign stays with its sentence."""
    final = per_string(words, tags, lambda tag: tag.lower() in _FINAL_TAGS, bool)
    if not final.any():
        final = per_string(words, "form", _FINAL_FORM.fullmatch, bool)
    trailing = final | per_string(words, "form", _CLOSERS.__contains__, bool)
    ranks = np.arange(len(words))
    last_final = np.maximum.accumulate(np.where(final, ranks, -1))
    last_plain = np.maximum.accumulate(np.where(trailing, -1, ranks))
    return np.append(False, (last_final > last_plain)[:-1] & ~trailing[1:])


def after_blanks_or_punctuation(words: Words, after_blank: Mask, tags: str = "tag") -> Mask:
    """Blank lines end sentences, unless they are too few to be the file's way, or follow every line."""
    punctuated = after_final_punctuation(words, tags)
    blanks = after_blank[1:].sum()
    if blanks == len(words) - 1:
        return punctuated
    return after_blank if blanks > 2 and 2 * blanks >= punctuated.sum() else after_blank | punctuated
