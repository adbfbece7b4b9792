"""Keeping the project file equal to the document in memory."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np

from postille.core.corpus.layer import Document, Layer
from postille.core.corpus.text import Corpus
from postille.core.progress import Progress, no_progress
from postille.core.project.database import Database
from postille.core.project.edits import Assigned, Described, Effect, Rewritten, Spliced
from postille.core.project.encoding import pack, unpack
from postille.core.project.pages import TextPages, WordPages


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._pages: dict[int, WordPages] = {}
        self._text = TextPages()

    def read(self, progress: Progress = no_progress) -> Document:
        connection = self.database.connection
        with self.database.explaining():
            try:
                corpus = unpack(connection.execute("SELECT data FROM corpus").fetchone()[0])
                document = Document(replace(corpus, content=self._text.read(connection)))
                rows = connection.execute("SELECT id, info FROM layer ORDER BY id").fetchall()
                for layer, info in rows:
                    progress(layer / len(rows))
                    self._pages[layer] = WordPages(layer=layer)
                    document.layers.append(Layer(unpack(info), self._pages[layer].read(connection), layer))
            except (TypeError, ValueError, KeyError) as error:
                raise self.database.damaged() from error
        return document

    def read_settings(self) -> dict[str, Any]:
        with self.database.explaining():
            rows = self.database.connection.execute("SELECT name, value FROM setting").fetchall()
            return {name: unpack(value) for name, value in rows}

    @contextmanager
    def transaction(self) -> Iterator[None]:
        before = {layer: pages.copy() for layer, pages in self._pages.items()}, replace(self._text)
        try:
            with self.database.transaction():
                yield
        except BaseException:
            self._pages, self._text = before
            raise

    def write_setting(self, name: str, value: object) -> None:
        self.database.connection.execute("REPLACE INTO setting VALUES (?, ?)", (name, pack(value)))

    def write_corpus(self, corpus: Corpus, changed: Rewritten) -> None:
        connection = self.database.connection
        connection.execute("REPLACE INTO corpus VALUES (0, ?)", (pack(replace(corpus, content="")),))
        self._text.write(connection, corpus.content, changed.start, changed.old_end, changed.new_end)

    def write_new_layer(self, layer: Layer) -> None:
        self.write_pages(layer, self.start_layer(layer))

    def start_layer(self, layer: Layer) -> range:
        """Record a new layer, and return the pages that are still to write."""
        self._pages[layer.id] = WordPages(layer=layer.id)
        self._write_info(layer)
        return self._pages[layer.id].resize(0, 0, len(layer.words))

    def write_pages(self, layer: Layer, pages: range) -> None:
        columns = ["start", *layer.words.columns]
        self._pages[layer.id].write(self.database.connection, layer.words, pages, columns)

    def write_effect(self, document: Document, effect: Effect) -> None:
        """Call it after each edit, before the next one moves the words again."""
        match effect:
            case Assigned():
                pages, words = self._pages[effect.layer], document.layers[effect.layer].words
                pages.write(self.database.connection, words, pages.holding(effect.words), effect.columns)
            case Spliced():
                touched = self._pages[effect.layer].resize(effect.first, effect.old_stop, effect.new_stop)
                self.write_pages(document.layers[effect.layer], touched)
            case Described():
                self._write_info(document.layers[effect.layer])
            case Rewritten():
                self.write_corpus(document.corpus, effect)
                for layer in (layer for layer in document.layers if not layer.info.removed):
                    pages, around = self._pages[layer.id], layer.words.between(effect.start, effect.new_end)
                    seam = pages.holding(np.array([around.start, around.stop]))
                    pages.write(self.database.connection, layer.words, seam, ["start"])

    def _write_info(self, layer: Layer) -> None:
        self.database.connection.execute("REPLACE INTO layer VALUES (?, ?)", (layer.id, pack(layer.info)))
