"""What the methods share, and the two that tell a passage's language by its frequent words or n-grams."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import chain
from typing import Protocol

import numpy as np
import regex
from numpy.typing import NDArray

from postille.core.errors import InputError
from postille.core.i18n import _
from postille.core.progress import Progress

NO_VERDICT = -1
LONGEST_NGRAM = 6
MOST_FEATURES = 200_000

_WORD = regex.compile(r"[\p{L}\p{M}]+")
_PROFILE_LENGTHS = 1, 4

Training = Sequence[Sequence[str]]
Evidence = NDArray[np.float64]


class Unit(StrEnum):
    CHARACTERS = "characters"
    WORDS = "words"


class Bayes(StrEnum):
    MULTINOMIAL = "multinomial"
    GAUSSIAN = "gaussian"


@dataclass(frozen=True)
class Settings:
    seed: int = 0
    test_share: float = 0.2
    frequent_words: int = 100
    frequent_ngrams: int = 300
    unit: Unit = Unit.CHARACTERS
    ngram_range: tuple[int, int] = (1, 3)
    features: int = 10_000
    bayes: Bayes = Bayes.MULTINOMIAL

    def __post_init__(self) -> None:
        if not 0 < self.test_share < 1:
            raise InputError(_("The share of test passages must lie between 0 and 1, such as 0.2."))
        if not 1 <= self.ngram_range[0] <= self.ngram_range[1] <= LONGEST_NGRAM:
            message = _("The n-gram range must go from a shorter length to a longer one, from 1 to {most}.")
            raise InputError(message.format(most=LONGEST_NGRAM))
        sizes = self.frequent_words, self.frequent_ngrams, self.features
        if not all(1 <= size <= MOST_FEATURES for size in sizes):
            message = _("The numbers of words, n-grams and features must be between 1 and {most}.")
            raise InputError(message.format(most=MOST_FEATURES))


class Method(Protocol):
    name: str

    @property
    def title(self) -> str: ...

    def evidence(self, passages: Sequence[str]) -> Evidence:
        """For each passage and language, a score from 0 to 1. All zeros where nothing is recognised."""


def verdicts(evidence: Evidence) -> NDArray[np.intp]:
    return np.where(evidence.any(axis=1), evidence.argmax(axis=1), NO_VERDICT)


def words_of(passage: str) -> list[str]:
    """Lower-case letters only: digits and punctuation say little of a language."""
    return _WORD.findall(unicodedata.normalize("NFC", passage.lower()))


class _Profiles:
    """The rank of the most frequent items in each language; `size` stands for any other item."""

    def __init__(self, counts: Sequence[Counter[str]], size: int) -> None:
        self.size = size
        profiles = [[item for item, _count in counter.most_common(size)] for counter in counts]
        self._rows = {item: row for row, item in enumerate(dict.fromkeys(chain(*profiles)))}
        self._ranks = np.full((len(self._rows) + 1, len(profiles)), size, np.int32)
        for language, profile in enumerate(profiles):
            self._ranks[[self._rows[item] for item in profile], language] = range(len(profile))

    def ranks(self, items: Sequence[str]) -> NDArray[np.int32]:
        return self._ranks[[self._rows.get(item, -1) for item in items]]


class FrequentWords:
    """The score is the share of the passage's words that are among the language's most frequent."""

    name = "frequent-words"

    def __init__(self, training: Training, settings: Settings, progress: Progress) -> None:
        self._profiles = _Profiles(list(_word_counts(training, progress)), settings.frequent_words)

    @property
    def title(self) -> str:
        return _("Frequent words")

    def evidence(self, passages: Sequence[str]) -> Evidence:
        return np.array([self._share_known(words_of(passage)) for passage in passages])

    def _share_known(self, words: list[str]) -> Evidence:
        ranks, size = self._profiles.ranks(words), self._profiles.size
        # Too small to outweigh a word, the ranks only break ties.
        weights = np.where(ranks < size, 1 - ranks / size * 1e-6, 0)
        return np.asarray(weights.sum(axis=0) / max(len(words), 1))


class FrequentNgrams:
    """Cavnar and Trenkle's method: how far each n-gram of the passage is from its rank in the language."""

    name = "frequent-ngrams"

    def __init__(self, training: Training, settings: Settings, progress: Progress) -> None:
        counts = []
        for words in _word_counts(training, progress):
            counts.append(ngrams := Counter[str]())
            for word, count in words.items():
                for ngram in _ngrams_of(word):
                    ngrams[ngram] += count
        self._profiles = _Profiles(counts, settings.frequent_ngrams)

    @property
    def title(self) -> str:
        return _("Frequent n-grams")

    def evidence(self, passages: Sequence[str]) -> Evidence:
        return np.array([self._closeness(passage) for passage in passages])

    def _closeness(self, passage: str) -> Evidence:
        size = self._profiles.size
        counts = Counter(chain.from_iterable(map(_ngrams_of, words_of(passage))))
        ranks = self._profiles.ranks([ngram for ngram, _count in counts.most_common(size)])
        distances = np.where(ranks < size, abs(ranks - np.arange(len(ranks))[:, None]), size)
        return np.asarray((size - distances).sum(axis=0) / (size * max(len(ranks), 1)))


def _word_counts(training: Training, progress: Progress) -> Iterator[Counter[str]]:
    for rank, passages in enumerate(training):
        progress(rank / len(training))
        yield Counter(chain.from_iterable(map(words_of, passages)))


@lru_cache(maxsize=2**14)
def character_ngrams(word: str, shortest: int, longest: int) -> tuple[str, ...]:
    """With a space on either side of the word. One that is too short stands for itself."""
    padded = f" {word} "
    lengths = range(shortest, longest + 1)
    return tuple(padded[first : first + n] for n in lengths for first in range(len(padded) - n + 1)) or (
        padded,
    )


@lru_cache(maxsize=2**14)
def _ngrams_of(word: str) -> tuple[str, ...]:
    return tuple(ngram for ngram in character_ngrams(word, *_PROFILE_LENGTHS) if ngram != " ")
