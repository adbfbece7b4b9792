"""A layer's words in the project file, cut into pages so that an edit rewrites a few kilobytes."""

import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby, pairwise

import numpy as np

from postille.core.corpus.columns import blank
from postille.core.corpus.vocabulary import Vocabulary
from postille.core.corpus.words import Indices, Words, with_spare_rows
from postille.core.project.edits import Spliced
from postille.core.project.encoding import pack, pack_array, unpack, unpack_array

PAGE_WORDS = 8192


@dataclass
class Pages:
    """What the file holds of one layer. A page grows or shrinks with splits and merges."""

    layer: int
    bounds: Indices = field(default_factory=lambda: np.zeros(2, np.int64))
    stored_strings: dict[str, int] = field(default_factory=dict)

    def copy(self) -> "Pages":
        return Pages(self.layer, self.bounds, dict(self.stored_strings))

    def holding(self, words: Indices) -> list[int]:
        """The pages of these words; the last page also answers for the place after the end."""
        pages = self.bounds[1:-1].searchsorted(words, side="right")
        return np.flatnonzero(np.bincount(pages)).tolist()

    def resize(self, splice: Spliced) -> range:
        """Follow a splice, and return the pages to write again."""
        touched = self.holding(np.array([splice.first, max(splice.first, splice.old_stop - 1)]))
        first, stop = touched[0], touched[-1] + 1
        growth = splice.new_stop - splice.old_stop
        low, high = self.bounds[first], self.bounds[stop] + growth
        count = stop - first
        if stop == len(self.bounds) - 1:
            count = max(count, -(-(high - low) // PAGE_WORDS))
        cuts = low + (high - low) * np.arange(count) // count
        self.bounds = np.concatenate([self.bounds[:first], cuts, self.bounds[stop:] + growth])
        return range(first, first + count)

    def write(
        self, connection: sqlite3.Connection, words: Words, pages: Iterable[int], columns: Iterable[str]
    ) -> None:
        spans = [(page, slice(self.bounds[page], self.bounds[page + 1])) for page in pages]
        for column in columns:
            array = words[column]
            connection.executemany(
                "INSERT INTO block VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET data = excluded.data",
                ((self.layer, column, page, pack_array(array[rows])) for page, rows in spans),
            )
            stored = self.stored_strings.get(column, 1)
            if fresh := words.vocabulary(column).strings[stored:]:
                connection.execute(
                    "INSERT INTO strings VALUES (?, ?, ?, ?)", (self.layer, column, stored, pack(fresh))
                )
                self.stored_strings[column] = stored + len(fresh)

    def read(self, connection: sqlite3.Connection) -> Words:
        query = "SELECT name, page, data FROM block WHERE layer = ? ORDER BY name != 'start', name, page"
        arrays = {}
        for column, rows in groupby(connection.execute(query, (self.layer,)), key=lambda row: row[0]):
            like = blank(column, 0)
            blocks = {page: unpack_array(blob, like) for _column, page, blob in rows}
            if column == "start":
                self.bounds = np.cumsum([0, *map(len, blocks.values())])
            # A column that came late has blocks only where it was written.
            arrays[column] = with_spare_rows(column, int(self.bounds[-1]))
            for page, (first, stop) in enumerate(pairwise(self.bounds)):
                if page in blocks:
                    arrays[column][first:stop] = blocks[page]
        strings: dict[str, list[str]] = {}
        query = "SELECT name, data FROM strings WHERE layer = ? ORDER BY name, first"
        for column, blob in connection.execute(query, (self.layer,)):
            strings.setdefault(column, [""]).extend(unpack(blob))
        self.stored_strings = {column: len(known) for column, known in strings.items()}
        vocabularies = {column: Vocabulary(known) for column, known in strings.items()}
        return Words(int(self.bounds[-1]), arrays, vocabularies)
