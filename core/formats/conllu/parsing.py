"""The lines of a CoNLL file as columns of words, before any of them is interpreted."""

import re
from collections.abc import Sequence
from itertools import compress, repeat

import numpy as np
from numpy.typing import NDArray

from postille.core.corpus.words import Words
from postille.core.formats.collecting import Collector
from postille.core.formats.conllu.fields import column_of
from postille.core.formats.source import Source
from postille.core.i18n import _

_COMMENTS = re.compile(r"(?:#.*\n)*")
_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_WORD, _RANGE, _EMPTY_NODE, _INVALID = range(4)
_NEEDED_TO_SCORE = ("FORM", "UPOS", "XPOS", "MISC")
_MOST_PARTS = 200


class _Irregular(Exception):
    """The block needs a look line by line."""


class _Ids(dict[str, int]):
    """Each ID as one number: its kind, its first word, and how many more words it spans."""

    def __missing__(self, written: str) -> int:
        match = _ID.fullmatch(written)
        if match is None:
            return _INVALID
        first, kind, span = int(match[1]), {None: _WORD, "-": _RANGE, ".": _EMPTY_NODE}[match[2]], 0
        if kind == _RANGE and not 0 < (span := int(match[3]) - first) < _MOST_PARTS:
            return _INVALID
        self[written] = kind | span << 2 | first << 10
        return self[written]


class Parser:
    def __init__(self, source: Source, fields: Sequence[str]) -> None:
        self._source = source
        self._fields = fields
        self._collector = Collector(source.path)
        self._ids = _Ids()
        self._stray_comments: list[str] = []

    def words(self) -> Words:
        for line, block in self._source.blocks("\n\n"):
            try:
                if self._stray_comments:
                    raise _Irregular
                self._add(block)
            except _Irregular:
                if tidy := self._tidied(block, line):
                    self._add(tidy)
        return self._collector.words()

    def _add(self, block: str) -> None:
        sentences = block.strip("\n").split("\n\n")
        cuts = [match.end() for match in map(_COMMENTS.match, sentences) if match]
        bodies = [sentence[cut:] for sentence, cut in zip(sentences, cuts, strict=True)]
        sizes = np.fromiter(map(str.count, bodies, repeat("\n")), int, len(bodies)) + 1
        cells, width = "\t".join(bodies).replace("\n", "\t").split("\t"), len(self._fields)
        if len(cells) != sizes.sum() * width:
            raise _Irregular
        ids = np.fromiter(map(self._ids.__getitem__, cells[self._fields.index("ID") :: width]), np.int64)
        kind, span, number = ids & 3, ids >> 2 & 255, ids >> 10
        is_word = kind == _WORD
        before = np.cumsum(is_word) - is_word  # the word on each line, or the next one
        firsts = before[np.cumsum(sizes) - sizes]
        length = int(is_word.sum())
        stops = np.append(firsts[1:], length)
        ranges = np.flatnonzero(kind == _RANGE)
        heads = before[ranges]
        lasts = heads + span[ranges]
        if (
            (kind == _INVALID).any()
            or (stops == firsts).any()
            or (number != before - np.repeat(firsts, sizes) + (kind != _EMPTY_NODE)).any()
            or (lasts >= np.repeat(stops, sizes)[ranges]).any()
            or (heads[1:] <= lasts[:-1]).any()
            or "" in cells[self._fields.index("FORM") :: width]
        ):
            raise _Irregular

        columns: dict[str, NDArray[np.integer]] = {"part": np.zeros(length, np.uint8)}

        def scatter(column: str, rows: NDArray[np.integer] | list[int], strings: list[str]) -> None:
            columns[column] = np.zeros(length, np.int32)
            columns[column][rows] = self._collector.encode(column, strings)

        for part in range(1, int(span.max()) + 1):
            columns["part"][heads[span[ranges] >= part] + part] = part
        scatter("comments", firsts, [sentence[:cut] for sentence, cut in zip(sentences, cuts, strict=True)])
        columns["opens"] = np.zeros(length, np.uint8)
        columns["opens"][firsts] = 1
        for rank, field in enumerate(self._fields):
            if field != "ID" and (self._source.options.annotations or field in _NEEDED_TO_SCORE):
                column, values = column_of(field), cells[rank::width]
                columns[column] = self._collector.encode(column, values)[is_word]
                of_ranges = [values[row] for row in ranges.tolist()]
                if field == "FORM":
                    scatter("token", heads, of_ranges)
                elif set(of_ranges) != {"_"}:
                    scatter(f"token_{column}", heads, of_ranges)
        nodes: dict[str, dict[int, str]] = {"empty_nodes": {}, "empty_nodes_before": {}}
        for row in np.flatnonzero(kind == _EMPTY_NODE).tolist():
            follows = bool(number[row])
            lines, word = nodes["empty_nodes" if follows else "empty_nodes_before"], before[row] - follows
            lines[word] = lines.get(word, "") + "\t".join(cells[row * width : (row + 1) * width]) + "\n"
        for column, lines in compress(nodes.items(), nodes.values()):
            scatter(column, list(lines), list(lines.values()))
        self._collector.add_block(length, columns)

    def _tidied(self, block: str, first_line: int) -> str:
        """The block with its harmless slips put right. Any other is an error on its line."""
        sentences, rows = [], list[str]()
        last_word = range_end = 0
        for number, line in enumerate([*block.split("\n"), ""], first_line):
            is_comment = line.startswith("#")
            cells = [] if is_comment or not line.strip() else self._cells(line, number)
            written = cells[self._fields.index("ID")] if cells else ""
            code = self._ids[written]
            kind, span, word = code & 3, code >> 2 & 255, code >> 10
            if rows and (not cells or (word == 1 and last_word and kind != _EMPTY_NODE)):
                if range_end > last_word or not last_word:
                    message = _("The sentence ends before the words that it announces. Add them.")
                    raise self._source.error(message, number - 1)
                sentences.append("\n".join(self._stray_comments + rows))
                self._stray_comments, rows, last_word, range_end = [], [], 0, 0
            if is_comment:
                self._stray_comments.append(line)
            elif cells:
                expected = last_word + (kind != _EMPTY_NODE)
                if kind == _INVALID or word != expected or (kind == _RANGE and word <= range_end):
                    message = _("“{found}” stands where word {expected} should begin. Check the numbering.")
                    raise self._source.error(
                        message.format(found=written[:40], expected=last_word + 1), number
                    )
                last_word += kind == _WORD
                range_end = word + span if kind == _RANGE else range_end
                rows.append("\t".join(cells))
        return "\n\n".join(sentences)

    def _cells(self, line: str, number: int) -> list[str]:
        cells, width = [cell.strip(" ") for cell in line.split("\t")], len(self._fields)
        if len(cells) == 1:
            cells = line.split()
        while len(cells) > width and not cells[-1]:
            cells.pop()
        if len(cells) != width:
            message = _("This line has {found} fields instead of {expected}. Separate the fields with tabs.")
            raise self._source.error(message.format(found=len(cells), expected=width), number)
        if not cells[self._fields.index("FORM")]:
            raise self._source.error(_("This line has no word. Add the word or remove the line."), number)
        return cells
