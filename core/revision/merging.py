"""Old and new words as one run of sentences, with the comments and trees that still hold."""

import numpy as np

from postille.core.corpus.words import Indices, Mask, Words
from postille.core.correction.tree import COLUMNS as SYNTAX

_INHERITED = (*SYNTAX, "note", "misc", "token_misc", "opens")
_GUESSED = ("tag", "suggested")


def merged_words(old: Words, survives: Mask, added: Words, fresh: Words) -> tuple[Words, Mask, int]:
    """The words in text order, which of them are new, and how many sentences lost their tree.

    `fresh` is the tagger's reading of the changed passages, which says where sentences now begin.
    """
    kept = np.flatnonzero(survives)
    words = Words.join([old.take(kept), added])
    order = np.argsort(words["start"], kind="stable")
    words, origin = words.take(order), np.append(kept, np.full(len(added), -1))[order]
    is_new = origin < 0
    if not len(words):
        return words, is_new, 0
    origin = _with_heirs(origin, len(old))
    heirs = np.flatnonzero(is_new & (origin >= 0))
    words.assign(heirs, old.take(origin[heirs], [column for column in _INHERITED if column in old]))
    untagged = heirs[words["tag"][heirs] == 0]
    words.assign(untagged, old.take(origin[untagged], [column for column in _GUESSED if column in old]))

    old_sentence = np.cumsum(old["opens"])
    sentence = np.where(origin >= 0, old_sentence[origin], -1)
    opens = words["opens"] | (
        (origin >= 0) & (sentence > np.maximum.accumulate(np.append(-1, sentence[:-1])))
    )
    # After inserted words, only the tagger can tell whether a sentence still begins.
    doubtful = np.flatnonzero((origin >= 0) & np.append(False, origin[:-1] < 0))
    opens[doubtful] = np.isin(words["start"][doubtful], fresh["start"][fresh["opens"]])
    opens[0] = True
    words.assign(slice(None), Words.of(opens=opens & (words["part"] == 0)))
    _pass_on_comments(words, old, sentence)
    return words, is_new, _clear_broken_trees(words, old, origin)


def _with_heirs(origin: Indices, old_length: int) -> Indices:
    """New words that stand for as many old ones take their places, one for one."""
    known = np.flatnonzero(origin >= 0)
    rows, olds = (
        np.concatenate([[-1], known, [len(origin)]]),
        np.concatenate([[-1], origin[known], [old_length]]),
    )
    hole = known.searchsorted(np.arange(len(origin)))
    even = (np.diff(rows) == np.diff(olds))[hole]
    return np.where((origin < 0) & even, olds[hole] + np.arange(len(origin)) - rows[hole], origin)


def _pass_on_comments(words: Words, old: Words, sentence: Indices) -> None:
    """A sentence's comments go to the first sentence that holds some of its words."""
    if "comments" not in old:
        return
    numbers, rows = np.unique(sentence, return_index=True)
    openings = np.flatnonzero(words["opens"])
    takers, firsts = np.unique(
        openings[openings.searchsorted(rows[numbers > 0], "right") - 1], return_index=True
    )
    givers = np.flatnonzero(old["opens"])[numbers[numbers > 0][firsts] - 1]
    words.assign(slice(None), Words.of(comments=[""]))
    words.assign(takers, old.take(givers, ["comments"]))


def _clear_broken_trees(words: Words, old: Words, origin: Indices) -> int:
    columns = [column for column in SYNTAX if column in old]
    if not columns:
        return 0
    opens, old_opens = np.append(words["opens"], True), np.append(old["opens"], True)
    same_edges = (opens[:-1] == old_opens[origin]) & (opens[1:] == old_opens[origin + 1])
    in_place = (origin >= 0) & same_edges & (opens[:-1] | (np.diff(origin, prepend=-1) == 1))
    sentence = np.cumsum(words["opens"])
    broken = np.isin(sentence, sentence[~in_place])
    lost = len(np.unique(sentence[broken & (words["head"] != 0)]))
    words.assign(broken, Words.of(**{column: [""] for column in columns}))
    return lost
