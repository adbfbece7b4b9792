"""The words of a layer, stored by column."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from postille.core.corpus.columns import blank, holds_strings
from postille.core.corpus.vocabulary import Vocabulary

Indices = NDArray[np.integer]
Mask = NDArray[np.bool_]
Rows = Indices | Mask | slice
_EVERY_ROW = slice(None)
_SENTENCE_SEARCH_STEP = 256


class Words:
    """A table with one row a word, in text order. `columns.py` lists the columns.

    Arrays given out by `words[column]` are views: never write to one. Tables and views share
    their arrays until an edit, which then copies the columns that it touches.
    """

    def __init__(
        self,
        length: int = 0,
        arrays: Mapping[str, NDArray[Any]] | None = None,
        vocabularies: Mapping[str, Vocabulary] | None = None,
    ) -> None:
        """Wrap ready-made arrays; a column of strings holds codes of its vocabulary."""
        self._length = length
        self._arrays = {
            column: np.asarray(array, blank(column, 0).dtype) for column, array in (arrays or {}).items()
        }
        self._vocabularies = dict(vocabularies or {})
        self.expected_length = 0  # set it before many appends, so that no column has to move

    @classmethod
    def of(cls, **values: Sequence[Any] | NDArray[Any]) -> "Words":
        """Build from plain values: `Words.of(start=[0], end=[2], form=["tu"], tag=["PRON"])`."""
        words = cls(len(next(iter(values.values()), ())))
        for column, given in values.items():
            if len(given) != len(words):
                raise ValueError(f"column {column} has {len(given)} rows, not {len(words)}")
            like = blank(column, 0)
            if holds_strings(column):
                flat = given if like.ndim == 1 else [string for row in given for string in row]
                given = words.vocabulary(column).encode(list(flat))
            words._arrays[column] = np.asarray(given, like.dtype).reshape(len(words), *like.shape[1:])
        return words

    @classmethod
    def join(cls, tables: Iterable["Words"]) -> "Words":
        joined = cls()
        for table in tables:
            joined.splice(len(joined), len(joined), table)
        return joined

    def __len__(self) -> int:
        return self._length

    def __contains__(self, column: str) -> bool:
        return column in self._arrays

    def __getitem__(self, column: str) -> NDArray[Any]:
        """The numbers of a column, or the codes of its strings; zeros if it is absent."""
        if column in self._arrays:
            return self._arrays[column][: self._length]
        row = blank(column, 1)
        return np.broadcast_to(row, (self._length, *row.shape[1:]))

    @property
    def columns(self) -> list[str]:
        return list(self._arrays)

    def vocabulary(self, column: str) -> Vocabulary:
        if column not in self._vocabularies:
            self._vocabularies[column] = Vocabulary()
        return self._vocabularies[column]

    def string(self, column: str, word: int) -> str:
        return self.vocabulary(column)[self._arrays[column][word]] if column in self._arrays else ""

    def strings(self, column: str, rows: Rows = _EVERY_ROW) -> list[str]:
        return self.vocabulary(column).decode(self[column][rows])

    def where(self, column: str, string: str) -> Mask:
        return np.equal(self[column], self.vocabulary(column).find(string))  # type: ignore[no-any-return]

    def word_at(self, offset: int) -> int:
        """The first word of the token that holds this character or follows it; `len` past the last."""
        # A Python int would make NumPy convert the whole column before searching it.
        return int(self["end"].searchsorted(np.int32(offset), side="right"))

    def between(self, start: int, end: int) -> range:
        """The words whose token starts among these characters."""
        first, stop = self["start"].searchsorted(np.array([start, end], np.int32))
        return range(int(first), int(stop))

    def token_of(self, word: int) -> range:
        part = self["part"]
        stop = word + 1
        while stop < self._length and part[stop]:
            stop += 1
        return range(word - int(part[word]), stop)

    def sentence_of(self, word: int) -> range:
        opens = self["opens"]
        first = word - _distance_to_true(opens[word::-1])
        return range(max(first, 0), word + 1 + _distance_to_true(opens[word + 1 :]))

    def sentence_starts(self) -> Indices:
        """The first word of each sentence."""
        return np.append(0, np.flatnonzero(self["opens"][1:]) + 1)[: self._length]

    def copy(self, columns: Iterable[str] | None = None) -> "Words":
        """An independent table, at no cost until one of the two changes. Safe to hand to a thread."""
        twin = self.take(_EVERY_ROW, columns)
        twin.expected_length = self.expected_length
        return twin

    def take(self, rows: Rows, columns: Iterable[str] | None = None) -> "Words":
        """Some rows, and some columns, as an independent table."""
        names = self.columns if columns is None else list(columns)
        arrays = {column: self[column][rows] for column in names}
        if isinstance(rows, slice) and 2 * len(self["opens"][rows]) < self._length:
            # Sharing a few rows would make our next edit copy every row.
            arrays = {column: array.copy() for column, array in arrays.items()}
        vocabularies = {column: self.vocabulary(column) for column in names if holds_strings(column)}
        return Words(len(self["opens"][rows]), arrays, vocabularies)

    def with_columns(self, other: "Words") -> "Words":
        """A copy in which the columns of `other`, a table of the same length, replace ours."""
        ours, theirs = self.copy(), other.copy()
        return Words(len(self), ours._arrays | theirs._arrays, ours._vocabularies | theirs._vocabularies)

    def compacted(self) -> "Words":
        """A copy whose vocabularies hold only the strings in use."""
        return Words.join([self])

    def assign(self, rows: Rows, values: "Words") -> None:
        """Overwrite the columns of `values` on these rows. One row of values serves for all."""
        for column in values.columns:
            self._writable(column, self._length)[: self._length][rows] = self._adopt(values, column)

    def splice(self, first: int, stop: int, rows: "Words") -> None:
        """Put `rows` in the place of the words from `first` to `stop`."""
        new_stop = first + len(rows)
        new_length = self._length + new_stop - stop
        for column in dict.fromkeys(self.columns + rows.columns):
            incoming = self._adopt(rows, column)
            array = self._writable(column, new_length)
            # NumPy copies overlapping ranges of a flat array in place, and others through a buffer.
            flat, width = array.reshape(-1), int(np.prod(array.shape[1:]))
            flat[new_stop * width : new_length * width] = flat[stop * width : self._length * width]
            array[first:new_stop] = incoming
        self._length = new_length

    def become(self, other: "Words") -> None:
        """Take over the columns of a copy that was worked on apart, and that is not used again."""
        for column, array in other._arrays.items():
            # One that the copy never wrote is still ours, with its spare rows.
            if array.base is None or array.base is not self._arrays.get(column):
                self._arrays[column] = array
        self._length = other._length
        self._vocabularies |= other._vocabularies
        other._arrays = {}

    def must_copy(self, column: str, length: int) -> bool:
        """Whether an edit that leaves this many rows would first have to copy the column."""
        return column in self and (len(self._arrays[column]) < length or _is_shared(self._arrays, column))

    def _adopt(self, other: "Words", column: str) -> NDArray[Any]:
        if holds_strings(column) and column in other:
            return self.vocabulary(column).adopt(other[column], other.vocabulary(column))
        return other[column]

    def _writable(self, column: str, length: int) -> NDArray[Any]:
        if column not in self or self.must_copy(column, length):
            array = with_spare_rows(column, max(length, self._length, self.expected_length))
            if column in self:
                array[: self._length] = self[column]
            self._arrays[column] = array
        return self._arrays[column]


def with_spare_rows(column: str, length: int) -> NDArray[Any]:
    """Room to grow, which keeps a long series of appends linear. Rows never written take no memory."""
    return blank(column, length + length // 4 + 16)


def _references(arrays: Mapping[str, NDArray[Any]], column: str) -> tuple[int, int]:
    """To an array, and to the one that it is a view of."""
    return sys.getrefcount(arrays[column]), sys.getrefcount(arrays[column].base)


_ONLY_OURS, _ONLY_OUR_VIEW = _references({"": np.zeros(2)[:1]}, "")


def _is_shared(arrays: Mapping[str, NDArray[Any]], column: str) -> bool:
    """Every view holds a reference to its array, so the count tells when the last copy has gone."""
    to_array, to_base = _references(arrays, column)
    array = arrays[column]
    if to_array > _ONLY_OURS or not (array.flags.writeable and array.flags.c_contiguous):
        return True
    is_last_view = (
        isinstance(array.base, np.ndarray) and array.base.flags.owndata and to_base == _ONLY_OUR_VIEW
    )
    return not (array.flags.owndata or is_last_view)


def _distance_to_true(flags: Mask) -> int:
    """The index of the first true flag, or the length. It reads no further than it must."""
    reach = _SENTENCE_SEARCH_STEP
    while not flags[:reach].any():
        if reach >= len(flags):
            return len(flags)
        reach *= 8
    return int(flags[:reach].argmax())
