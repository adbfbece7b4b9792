"""Telling, before a gesture is made, whether it would be felt as a pause."""

from collections.abc import Iterable

from postille.core.corpus.layer import Document
from postille.core.corpus.words import Words
from postille.core.project.edits import Assign, Describe, Edit, Rewrite, Splice, SpliceEach
from postille.core.project.pages import PAGE_WORDS

# Rough nanoseconds for one cell of a column, or one character. A wrong guess costs time, never a result.
_MOVED, _COPIED, _STORED = 0.4, 1.5, 20
_NOTICEABLE = 60e6


def is_long(document: Document, edits: Iterable[Edit]) -> bool:
    return sum(_effort(document, edit) for edit in edits) > _NOTICEABLE


def _effort(document: Document, edit: Edit) -> float:
    match edit:
        case Assign() if len(edit.words):
            span = int(edit.words[-1] - edit.words[0]) + PAGE_WORDS
            stored = len(edit.words) + min(span, len(edit.words) * PAGE_WORDS)
            return _writing(document.layers[edit.layer].words, edit.values.columns, stored, 0)
        case Splice():
            return _splicing(document.layers[edit.layer].words, edit.first, edit.stop, edit.rows)
        case SpliceEach():
            words = document.layers[edit.layer].words
            return _splicing(words, int(edit.places[0]), int(edit.places[-1]), edit.rows)
        case Rewrite() if replaced := edit.end - edit.start + len(edit.replacement):
            offsets = 2 * sum(len(layer.words) for layer in document.layers if not layer.info.removed)
            return _COPIED * (len(document.corpus.content) + 2 * offsets) + _STORED * replaced
        case Assign() | Describe() | Rewrite():
            return 0


def _splicing(words: Words, first: int, stop: int, rows: Words) -> float:
    columns = {*words.columns, *rows.columns}
    moved = _MOVED * len(columns) * max(len(words) - stop, 0)
    return moved + _writing(words, columns, stop - first + len(rows) + PAGE_WORDS, len(rows))


def _writing(words: Words, columns: Iterable[str], stored: int, growth: int) -> float:
    copies = (words.must_copy(column, len(words) + growth) for column in columns)
    return sum(_STORED * stored + _COPIED * len(words) * copied for copied in copies)
