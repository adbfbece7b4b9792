"""Recognising the sentences that a pipeline was trained on, however they are now cut or punctuated.

Only letters and digits count. A training sentence is kept as a hash of its head, its length and a hash of
the whole, so the record gives none of its text away.
"""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from postille.core.corpus.text import Corpus
from postille.core.corpus.words import Indices, Mask, Words
from postille.core.tagging.catalogue import COMPONENT, PipelineInfo, find_pipeline

FILE = "seen.npz"
# Anyone may say "Oui, bien sûr." again: a shorter sentence is known only by the company it keeps.
HEAD = 20
_COVERED_SHARE = 0.8
# So many letters are a training sentence wherever they stand, even inside a longer sentence.
_BEYOND_CHANCE = 50
_MOST_SHORT_ONES = 200
_BASE = 0x9E3779B97F4A7C15
_WORDS_AT_ONCE = 200_000


@cache
def _plain_letters() -> NDArray[np.uint64]:
    """For each character up to Cyrillic, its lower-case base letter or digit; zero for the others."""
    plain = (unicodedata.normalize("NFD", chr(code).lower())[0] for code in range(0x531))
    return np.array([ord(sign) if sign.isalnum() and sign != "ʼ" else 0 for sign in plain], np.uint64)


class _Letters:
    """A text's letters, with the hash of any stretch of them at the cost of a subtraction."""

    def __init__(self, text: str) -> None:
        points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
        letters = _plain_letters().take(points, mode="clip")
        self.before = np.concatenate([[0], np.cumsum(letters > 0)])
        letters = letters[letters > 0]
        self.count = len(letters)
        self._sums = np.zeros(self.count + 1, np.uint64)
        np.cumsum(letters * np.cumprod(np.full(self.count, _BASE, np.uint64)), out=self._sums[1:])
        self._inverses = np.cumprod(np.full(self.count + 1, pow(_BASE, -1, 1 << 64), np.uint64))

    def hashes(self, firsts: Indices, lengths: Indices | int) -> NDArray[Any]:
        stops = np.minimum(firsts + lengths, self.count)
        hashed: NDArray[Any] = (self._sums[stops] - self._sums[firsts]) * self._inverses[firsts]
        return hashed

    def covered(self, firsts: Indices, lengths: Indices) -> Mask:
        """True on the letters of these stretches, with one more flag for the end of the text."""
        depth = np.bincount(firsts, minlength=self.count + 1)
        depth -= np.bincount(firsts + lengths, minlength=self.count + 1)
        return np.cumsum(depth) > 0


@dataclass(frozen=True)
class TrainingRecord:
    heads: NDArray[np.uint64]  # sorted
    lengths: NDArray[np.int32]
    wholes: NDArray[np.uint64]
    shorts: NDArray[np.uint64]  # sorted; known only right after a known sentence
    taught: NDArray[np.uint64]  # the short sentences of a user's own text, known anywhere

    @classmethod
    def of(cls, sentences: Iterable[str], earlier: "TrainingRecord | None" = None) -> "TrainingRecord":
        """What is added to an `earlier` record comes from the text in hand, so short sentences count too."""
        texts = list(dict.fromkeys(sentences))
        letters = _Letters("".join(texts))
        bounds = letters.before[np.cumsum([0, *map(len, texts)])]
        firsts, lengths = bounds[:-1], np.diff(bounds).astype(np.int32)
        wholes, long = letters.hashes(firsts, lengths), lengths >= HEAD
        columns = [letters.hashes(firsts, HEAD)[long], lengths[long], wholes[long], wholes[~long], wholes[:0]]
        if earlier:
            columns[-1] = wholes[~long]
            columns = [np.concatenate(pair) for pair in zip(columns, vars(earlier).values(), strict=True)]
        order = columns[0].argsort(kind="stable")
        return cls(columns[0][order], columns[1][order], columns[2][order], np.unique(columns[3]), columns[4])

    @classmethod
    def load(cls, folder: Path) -> "TrainingRecord":
        with np.load(folder / FILE) as arrays:
            return cls(**arrays)

    def save(self, folder: Path) -> None:
        np.savez(folder / FILE, **vars(self))

    def recognise(self, text: str, starts: Indices, openers: Indices) -> Mask:
        """For each word, starting at these characters of `text`, whether its sentence was trained on."""
        letters = _Letters(text)
        places = letters.before[starts]
        firsts, lengths = self._matches(letters, places)
        is_covered = letters.covered(firsts, lengths)
        self._cover_short_ones(letters, places, firsts + lengths, is_covered)
        covered = np.concatenate([[0], np.cumsum(is_covered)])
        bounds = np.append(places[openers], letters.count)
        sizes = np.diff(bounds)
        seen = np.diff(covered[bounds]) >= np.maximum(_COVERED_SHARE * sizes, 1)
        (long,) = np.nonzero(seen | (sizes >= HEAD))
        if len(long):
            after = long.searchsorted(np.arange(len(sizes)))
            between = seen[long.take(after, mode="clip")] & seen[long.take(after - 1, mode="clip")]
            seen |= between & (sizes < HEAD)
        seen |= np.isin(letters.hashes(bounds[:-1], sizes), self.taught)
        sure = lengths >= _BEYOND_CHANCE
        quoted = letters.covered(firsts[sure], lengths[sure])[places]
        found: Mask = np.repeat(seen, np.diff(openers, append=len(starts))) | quoted
        return found

    def _cover_short_ones(self, letters: _Letters, places: Indices, ends: Indices, covered: Mask) -> None:
        """Go on from the end of each known sentence, for as long as short ones follow: titles, list items."""
        is_bound = np.zeros(letters.count + HEAD, bool)
        is_bound[places] = is_bound[letters.count] = True
        reached, sizes = ends[~covered[ends]], np.arange(1, HEAD)
        for _round in range(_MOST_SHORT_ONES):
            if not (len(reached) and len(self.shorts)):
                return
            firsts, lengths = np.repeat(reached, len(sizes)), np.tile(sizes, len(reached))
            hashes = letters.hashes(firsts, lengths)
            known = self.shorts.take(self.shorts.searchsorted(hashes), mode="clip") == hashes
            known &= is_bound[firsts + lengths]
            for first, length in zip(firsts[known].tolist(), lengths[known].tolist(), strict=True):
                covered[first : first + length] = True
            reached = np.unique((firsts + lengths)[known])

    def _matches(self, letters: _Letters, places: Indices) -> tuple[Indices, Indices]:
        """The first letter and the length of each training sentence that starts at one of these places."""
        heads = letters.hashes(places, HEAD)
        low = self.heads.searchsorted(heads)
        (hits,) = np.nonzero(self.heads.take(low, mode="clip") == heads)
        # Several training sentences may begin alike.
        counts = self.heads.searchsorted(heads[hits], "right") - low[hits]
        known = np.arange(counts.sum()) + np.repeat(low[hits] - np.cumsum(counts) + counts, counts)
        firsts, lengths = np.repeat(places[hits], counts), self.lengths[known]
        whole = letters.hashes(firsts, lengths) == self.wholes[known]
        return firsts[whole], lengths[whole]


def seen_in_training(pipeline: PipelineInfo | str | Path, corpus: Corpus, words: Words) -> Mask:
    """True on the words of sentences that the built-in or an adapted pipeline learned from."""
    found = find_pipeline(pipeline)
    seen = np.zeros(len(words), bool)
    if found.is_native:
        record = TrainingRecord.load(found.location / COMPONENT)
        first = 0
        while first < len(words):
            stop = words.sentence_of(min(first + _WORDS_AT_ONCE, len(words) - 1)).stop
            block = words.take(slice(first, stop), ["start", "opens"])
            starts = block["start"]
            text = corpus.content[starts[0] : words["end"][stop - 1]]
            seen[first:stop] = record.recognise(text, starts - starts[0], block.sentence_starts())
            first = stop
    return seen
