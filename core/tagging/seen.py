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
_HEAD = 20
_COVERED_SHARE = 0.8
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


@dataclass(frozen=True)
class TrainingRecord:
    heads: NDArray[np.uint64]  # sorted
    lengths: NDArray[np.int32]
    wholes: NDArray[np.uint64]

    @classmethod
    def of(cls, sentences: Iterable[str], earlier: "TrainingRecord | None" = None) -> "TrainingRecord":
        texts = list(dict.fromkeys(sentences))
        letters = _Letters("".join(texts))
        bounds = letters.before[np.cumsum([0, *map(len, texts)])]
        firsts, lengths = bounds[:-1], np.diff(bounds)
        firsts, lengths = firsts[lengths >= _HEAD], lengths[lengths >= _HEAD]
        columns = [letters.hashes(firsts, _HEAD), lengths.astype(np.int32), letters.hashes(firsts, lengths)]
        if earlier:
            columns = [np.concatenate(pair) for pair in zip(columns, vars(earlier).values(), strict=True)]
        order = columns[0].argsort(kind="stable")
        return cls(*(column[order] for column in columns))

    @classmethod
    def load(cls, folder: Path) -> "TrainingRecord":
        with np.load(folder / FILE) as arrays:
            return cls(**arrays)

    def save(self, folder: Path) -> None:
        np.savez_compressed(folder / FILE, **vars(self))

    def recognise(self, text: str, starts: Indices, opens: Mask) -> Mask:
        """For each word, starting at these characters of `text`, whether its sentence was trained on."""
        letters = _Letters(text)
        places = letters.before[starts]
        low = self.heads.searchsorted(heads := letters.hashes(places, _HEAD))
        (hits,) = np.nonzero(self.heads.take(low, mode="clip") == heads)
        # Several training sentences may begin alike.
        counts = self.heads.searchsorted(heads[hits], "right") - low[hits]
        known = np.arange(counts.sum()) + np.repeat(low[hits] - np.cumsum(counts) + counts, counts)
        firsts, lengths = np.repeat(places[hits], counts), self.lengths[known]
        whole = letters.hashes(firsts, lengths) == self.wholes[known]
        depth = np.bincount(firsts[whole], minlength=letters.count + 1)
        depth -= np.bincount((firsts + lengths)[whole], minlength=letters.count + 1)
        covered = np.concatenate([[0], np.cumsum(np.cumsum(depth) > 0)])

        openers = np.union1d([0], np.flatnonzero(opens))
        bounds = np.append(places[openers], letters.count)
        sizes = np.diff(bounds)
        seen = np.diff(covered[bounds]) >= np.maximum(_COVERED_SHARE * sizes, 1)
        (long,) = np.nonzero(seen | (sizes >= _HEAD))
        if len(long):
            after = long.searchsorted(np.arange(len(sizes)))
            between = seen[long.take(after, mode="clip")] & seen[long.take(after - 1, mode="clip")]
            seen |= between & (sizes < _HEAD)
        return np.repeat(seen, np.diff(openers, append=len(starts)))


def seen_in_training(pipeline: PipelineInfo | str | Path, corpus: Corpus, words: Words) -> Mask:
    """True on the words of sentences that the built-in or an adapted pipeline learned from."""
    found = find_pipeline(pipeline)
    seen = np.zeros(len(words), bool)
    if found.is_native:
        record = TrainingRecord.load(found.location / COMPONENT)
        first = 0
        while first < len(words):
            stop = words.sentence_of(min(first + _WORDS_AT_ONCE, len(words) - 1)).stop
            starts = words["start"][first:stop]
            text = corpus.content[starts[0] : words["end"][stop - 1]]
            seen[first:stop] = record.recognise(text, starts - starts[0], words["opens"][first:stop])
            first = stop
    return seen
