"""Gathering what a reader finds into columns, a block of words at a time."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import compress, count
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from postille.core.corpus.columns import blank, holds_strings
from postille.core.corpus.vocabulary import Vocabulary
from postille.core.corpus.words import Indices, Words
from postille.core.formats.limits import check_words

_WORDS_PER_BLOCK = 1 << 13


class Collector:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._length = 0
        self._arrays: dict[str, NDArray[Any]] = {}
        self._codes: dict[str, dict[str, int]] = {}
        self._pending: list[Mapping[str, Any]] = []

    def __len__(self) -> int:
        return self._length + len(self._pending)

    def encode(self, column: str, strings: Sequence[str]) -> NDArray[np.int32]:
        if column not in self._codes:
            self._codes[column] = defaultdict(count(1).__next__, {"": 0})
        codes = self._codes[column]
        if strings and strings[0] == strings[-1] and strings.count(strings[0]) == len(strings):
            return np.full(len(strings), codes[strings[0]], np.int32)
        return np.fromiter(map(codes.__getitem__, strings), np.int32, len(strings))

    def add_block(self, length: int, columns: Mapping[str, Sequence[Any] | NDArray[Any]]) -> None:
        """Add words by column. An array given for a column of strings holds codes from `encode`."""
        check_words(self._path, self._length + length)
        for column, values in columns.items():
            if holds_strings(column) and not isinstance(values, np.ndarray):
                values = self.encode(column, values)
            if (piece := np.asarray(values)).any():
                self._grown(column, self._length + length)[self._length : self._length + length] = piece
        self._length += length

    def add(self, *words: Mapping[str, Any]) -> None:
        """Add the words of one token. They may still be amended until the next one comes."""
        if len(self._pending) >= _WORDS_PER_BLOCK:
            self._flush()
        self._pending += words

    def words(self) -> Words:
        self._flush()
        arrays, self._arrays = self._arrays, {}
        for array in arrays.values():
            array.resize(self._length, refcheck=False)
        vocabularies = {column: Vocabulary(codes) for column, codes in self._codes.items()}
        return Words(self._length, arrays, vocabularies)

    def _grown(self, column: str, length: int) -> NDArray[Any]:
        """In place: joining a column's pieces at the end would leave their memory in holes."""
        if column not in self._arrays:
            self._arrays[column] = blank(column, 0)
        if len(self._arrays[column]) < length:
            self._arrays[column].resize(length + length // 8, refcheck=False)
        return self._arrays[column]

    def _flush(self) -> None:
        words, self._pending = self._pending, []
        absent = {column: "" if holds_strings(column) else 0 for column in sorted(set[str]().union(*words))}
        columns = {column: [word.get(column, value) for word in words] for column, value in absent.items()}
        self.add_block(len(words), columns)


def per_string(words: Words, column: str, function: Callable[[str], Any], dtype: type) -> NDArray[Any]:
    """A function of each word's string, computed once for each distinct string."""
    strings = words.vocabulary(column).strings[:]
    return np.take(np.fromiter(map(function, strings), dtype, len(strings)), words[column])


def respelled(words: Words, column: str, function: Callable[[str], str], into: str = "") -> Words:
    """A copy in which a function of each string of a column replaces it, or fills the column `into`."""
    strings = words.vocabulary(column).strings[:]
    results = list(map(function, strings))
    if results == strings and column in words and not into:
        return words.copy()
    vocabulary = Vocabulary()
    codes = vocabulary.encode(results)
    return with_codes(words, into or column, codes[words[column]], vocabulary)


def emptied(words: Words, column: str, placeholders: tuple[str, ...]) -> Words:
    vocabulary = words.vocabulary(column)
    kept = np.fromiter(map(set(placeholders).__contains__, vocabulary.strings), bool) == 0
    remaining = Vocabulary(compress(vocabulary.strings, kept.tolist()))
    return with_codes(
        words, column, ((np.cumsum(kept) - 1) * kept).astype(np.int32)[words[column]], remaining
    )


def with_codes(words: Words, column: str, codes: Indices, vocabulary: Vocabulary) -> Words:
    return words.with_columns(Words(len(words), {column: codes}, {column: vocabulary}))


def without(words: Words, *columns: str) -> Words:
    return words.copy(column for column in words.columns if column not in columns)


def without_blanks(words: Words) -> Words:
    return words.copy(column for column in words.columns if words[column].any())


def counts_of(words: Words, column: str) -> dict[str, int]:
    """How often each string occurs, the empty one aside."""
    counts = np.bincount(words[column]).tolist()
    strings = words.vocabulary(column).strings
    return {string: total for string, total in zip(strings, counts, strict=False) if string and total}
