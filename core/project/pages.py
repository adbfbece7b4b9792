"""Words and text in the project file, cut into pages so that an edit rewrites a few kilobytes."""

import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from postille.core.corpus.columns import blank, holds_strings
from postille.core.corpus.vocabulary import Vocabulary
from postille.core.corpus.words import Indices, Words, with_spare_rows
from postille.core.long_text import joined_gradually
from postille.core.project.encoding import pack, pack_array, unpack, unpack_array

PAGE_WORDS = 8192
PAGE_CHARACTERS = 65_536
_OVERFULL, _ROOMY = 2, 1.5  # times the size of a page
_OFFSETS = ("start", "end")


@dataclass
class Pages:
    """Where each page begins, then the end. A page grows or shrinks with the edits that fall in it."""

    bounds: Indices = field(default_factory=lambda: np.zeros(2, np.int64))

    def holding(self, places: Indices) -> list[int]:
        """The pages of these places; the last page also answers for the place after the end."""
        pages = self.bounds[1:-1].searchsorted(places, side="right")
        return np.flatnonzero(np.bincount(pages)).tolist()

    def _resize(self, start: int, old_stop: int, new_stop: int, size: int) -> range:
        touched = self.holding(np.array([start, max(start, old_stop - 1)]))
        first, stop = touched[0], touched[-1] + 1
        growth = new_stop - old_stop
        stop += self._pages_to_borrow(first, stop, growth, size)
        low, high = self.bounds[first], self.bounds[stop] + growth
        count = stop - first
        if stop == len(self.bounds) - 1:
            count = max(count, -(-(high - low) // size))
        cuts = low + (high - low) * np.arange(count) // count
        self.bounds = np.concatenate([self.bounds[:first], cuts, self.bounds[stop:] + growth])
        return range(first, first + count)

    def _pages_to_borrow(self, first: int, stop: int, growth: int, size: int) -> int:
        """A key rewrites a whole page, so overfull ones share with the next until all have room to grow."""
        counts = np.arange(stop, len(self.bounds)) - first
        loads = (self.bounds[stop:] + growth - self.bounds[first]) / (counts * size)
        if loads[0] <= _OVERFULL:
            return 0
        roomy = np.flatnonzero(loads <= _ROOMY)
        return int(roomy[0]) if len(roomy) else len(loads) - 1

    def _span(self, page: int) -> slice:
        return slice(self.bounds[page], self.bounds[page + 1])


@dataclass
class TextPages(Pages):
    def write(
        self, connection: sqlite3.Connection, content: str, start: int, old_end: int, new_end: int
    ) -> None:
        pages = self._resize(start, old_end, new_end, PAGE_CHARACTERS)
        rows = ((page, pack(content[self._span(page)])) for page in pages)
        connection.executemany("REPLACE INTO content VALUES (?, ?)", rows)

    def read(self, connection: sqlite3.Connection) -> str:
        pieces = [unpack(blob) for (blob,) in connection.execute("SELECT data FROM content ORDER BY page")]
        self.bounds = np.cumsum([0, *map(len, pieces)])
        return joined_gradually(pieces)


@dataclass
class WordPages(Pages):
    """Offsets are stored as steps from a page's origin, so that moving the text leaves most pages alone."""

    layer: int = 0
    stored_strings: dict[str, int] = field(default_factory=dict)

    def copy(self) -> "WordPages":
        return replace(self, stored_strings=dict(self.stored_strings))

    def resize(self, first: int, old_stop: int, new_stop: int) -> range:
        """Follow a splice, and return the pages to write again."""
        return self._resize(first, old_stop, new_stop, PAGE_WORDS)

    def write(
        self, connection: sqlite3.Connection, words: Words, pages: Iterable[int], columns: Iterable[str]
    ) -> None:
        spans, names = [(page, self._span(page)) for page in pages], set(columns)
        if names.intersection(_OFFSETS):
            names.update(_OFFSETS)
            origins = words["start"][self.bounds[self.bounds < len(words)]]
            connection.execute("REPLACE INTO origins VALUES (?, ?)", (self.layer, pack_array(origins)))
        for column in sorted(names):
            connection.executemany(
                "INSERT INTO block VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET data = excluded.data",
                (
                    (self.layer, column, page, pack_array(_stored(words, column, rows)))
                    for page, rows in spans
                ),
            )
            if holds_strings(column):
                for _page, rows in spans:
                    self._write_strings(connection, words, column, rows)

    def _write_strings(self, connection: sqlite3.Connection, words: Words, column: str, rows: slice) -> None:
        """Only as far as these rows need, so that a large vocabulary is spread over many short writes."""
        stored, strings = self.stored_strings.get(column, 1), words.vocabulary(column).strings
        if stored < len(strings) and (fresh := strings[stored : int(words[column][rows].max(initial=0)) + 1]):
            connection.execute(
                "INSERT INTO strings VALUES (?, ?, ?, ?)", (self.layer, column, stored, pack(fresh))
            )
            self.stored_strings[column] = stored + len(fresh)

    def read(self, connection: sqlite3.Connection) -> Words:
        # The blocks of `start` give the size of each page, so they are read first.
        query = "SELECT name, page, data FROM block WHERE layer = ? AND name {} 'start' ORDER BY name, page"
        arrays: dict[str, NDArray[Any]] = {}
        for test in ("=", "!="):
            for column, rows in groupby(
                connection.execute(query.format(test), (self.layer,)), lambda row: row[0]
            ):
                blocks = {page: unpack_array(blob, blank(column, 0)) for _column, page, blob in rows}
                if column == "start":
                    self.bounds = np.cumsum([0, *map(len, blocks.values())])
                arrays[column] = with_spare_rows(column, int(self.bounds[-1]))
                # A column that came late has blocks only where it was written.
                for page, block in blocks.items():
                    arrays[column][self._span(page)] = block
        if self.bounds[-1]:
            self._restore_offsets(connection, arrays["start"], arrays["end"])
        strings: dict[str, list[str]] = {}
        query = "SELECT name, data FROM strings WHERE layer = ? ORDER BY name, first"
        for column, blob in connection.execute(query, (self.layer,)):
            strings.setdefault(column, [""]).extend(unpack(blob))
        self.stored_strings = {column: len(known) for column, known in strings.items()}
        vocabularies = {column: Vocabulary(known) for column, known in strings.items()}
        return Words(int(self.bounds[-1]), arrays, vocabularies)

    def _restore_offsets(self, connection: sqlite3.Connection, starts: Indices, ends: Indices) -> None:
        (blob,) = connection.execute("SELECT data FROM origins WHERE layer = ?", (self.layer,)).fetchone()
        for origin, (first, stop) in zip(unpack_array(blob, starts), pairwise(self.bounds), strict=False):
            starts[first:stop] = origin + np.cumsum(starts[first:stop])
            ends[first:stop] += starts[first:stop]


def _stored(words: Words, column: str, rows: slice) -> NDArray[Any]:
    values = words[column][rows]
    if column == "start":
        return np.diff(values, prepend=values[:1])
    return values - words["start"][rows] if column == "end" else values
