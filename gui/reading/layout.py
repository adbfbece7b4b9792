"""Where the words stand. Only the lines on screen are ever laid out, whatever the length of the text."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetricsF, QStaticText, QTransform

from postille.core.corpus.text import Corpus
from postille.core.corpus.words import Words
from postille.gui.theme import interface_font, reading_font

# A paragraph longer than this is wrapped in pieces, so that no scroll has to measure all of it.
_PIECE_CHARACTERS = 3000
_LONGEST_SENTENCE_KEPT_WHOLE = 150
_LONGEST_TAG_SHOWN = 9
_BASE_POINTS = 13
_CLOSING = frozenset([*".,;:!?…»)]", "..."])
_CACHED_PIECES = 400


class Typeface:
    """A font, with its strings measured and shaped once."""

    def __init__(self, font: QFont) -> None:
        self.font = font
        self.metrics = QFontMetricsF(font)
        self.height = round(self.metrics.height())
        self.width = lru_cache(20_000)(self._measure)
        self.shaped = lru_cache(8_000)(self._shape)

    def _measure(self, string: str) -> float:
        # Caching the Qt method itself would read its docstring, which takes PySide 90 ms to build.
        return self.metrics.horizontalAdvance(string)

    def _shape(self, string: str, room: int) -> tuple[QStaticText, int]:
        """The string, cut to fit, and the indent that centres it."""
        if self.width(string) > room:
            string = self.metrics.elidedText(string, Qt.TextElideMode.ElideRight, room)
        shaped = QStaticText(string)
        shaped.setTextFormat(Qt.TextFormat.PlainText)
        shaped.prepare(QTransform(), self.font)
        return shaped, round((room - self.width(string)) / 2)


class Typography:
    def __init__(self, zoom: float, tags: list[str]) -> None:
        self.word = Typeface(reading_font(_BASE_POINTS * zoom))
        small = 0.58 * _BASE_POINTS * zoom / interface_font().pointSizeF()
        self.tag = Typeface(interface_font(small))
        self.reviewed_tag = Typeface(interface_font(small, bold=True))
        self.heading = Typeface(interface_font(zoom, bold=True))
        # Every word has room for the widest tag, so that retagging never reflows a line.
        widest = max(self.reviewed_tag.width(tag[:_LONGEST_TAG_SHOWN]) for tag in [*tags, "NOUN"])
        self.cell_width = round(widest) + 2
        self.gap = round(5 * zoom)
        self.line_height = self.word.height + 2 * self.tag.height + round(6 * zoom)
        self.paragraph_gap = self.word.height // 2


@dataclass(slots=True)
class Token:
    first: int
    count: int
    surface: str
    x: int
    cell: int  # the width given to each of its words


@dataclass(slots=True)
class Line:
    first: int
    stop: int
    space_above: int = 0
    heading: str = ""
    tokens: list[Token] = field(default_factory=list)

    def word_at(self, x: float) -> int:
        token = self.tokens[max(bisect_right(self.tokens, x, key=lambda token: token.x) - 1, 0)]
        return token.first + min(max(int((x - token.x) // token.cell), 0), token.count - 1)

    def cell_of(self, word: int) -> tuple[int, int]:
        """The left edge and the width of a word."""
        token = self.tokens[bisect_right(self.tokens, word, key=lambda token: token.first) - 1]
        return token.x + (word - token.first) * token.cell, token.cell


class TextLayout:
    """Lines for one width. Make a new one when the words or the text change."""

    def __init__(self, corpus: Corpus, words: Words, typography: Typography, width: int) -> None:
        self._corpus, self._words, self._typography = corpus, words, typography
        self._width = max(width, 4 * typography.cell_width)
        self._line_of_word: dict[int, Line] = {}
        self._pieces = 0

    def line_of(self, word: int) -> Line:
        if word not in self._line_of_word:
            self._pieces += 1
            if self._pieces % _CACHED_PIECES == 0:
                self._line_of_word.clear()
            for line in self._wrap(self._piece_of(word)):
                self._line_of_word |= dict.fromkeys(range(line.first, line.stop), line)
        return self._line_of_word[word]

    def lines_from(self, word: int, step: int = 1) -> Iterator[Line]:
        """The line of this word, then those below it (step 1) or above it (-1)."""
        while 0 <= word < len(self._words):
            line = self.line_of(word)
            yield line
            word = line.stop if step > 0 else line.first - 1

    def _piece_of(self, word: int) -> range:
        """The words that are wrapped together: a line of the source, or a piece of a very long one."""
        content, words = self._corpus.content, self._words
        offset = int(words["start"][word])
        reach = 3 * _PIECE_CHARACTERS
        line_ends = (
            content.rfind("\n", max(offset - reach, 0), offset),
            content.find("\n", offset, offset + reach),
        )
        cuts = [0, len(words), *(words.between(0, end + 1).stop for end in line_ends if end >= 0)]
        for rank in range(-1, 3):
            mark = (offset // _PIECE_CHARACTERS + rank) * _PIECE_CHARACTERS
            cut = words.between(0, mark).stop
            if mark > 0 and cut < len(words) and content.find("\n", mark - _PIECE_CHARACTERS, mark) < 0:
                opens = words["opens"][max(cut - _LONGEST_SENTENCE_KEPT_WHOLE, 0) : cut + 1][::-1]
                cuts.append(cut - int(opens.argmax()))
        return range(max(cut for cut in cuts if cut <= word), min(cut for cut in cuts if cut > word))

    def _wrap(self, piece: range) -> Iterator[Line]:
        typography, words, rows = self._typography, self._words, slice(piece.start, piece.stop)
        starts, ends, parts = (words[column][rows].tolist() for column in ("start", "end", "part"))
        line, x = self._opening_line(piece.start), 0
        firsts = [rank for rank, part in enumerate(parts) if not part or not rank]
        for rank, following in zip(firsts, [*firsts[1:], len(parts)], strict=True):
            first, count = piece.start + rank, following - rank
            surface = self._corpus.content[starts[rank] : ends[rank]] or words.string("form", first)
            surface = " ".join(surface.split())
            needed = min(int(typography.word.width(surface)) + 5, self._width)
            cell = max(typography.cell_width, -(-needed // count))
            if line.tokens and x + cell * count > self._width:
                # Closing punctuation takes its word down with it.
                carried = line.tokens.pop() if surface in _CLOSING and len(line.tokens) > 1 else None
                line.stop = carried.first if carried else first
                yield line
                line, x = Line(line.stop, line.stop), typography.cell_width // 2
                if carried:
                    carried.x, x = x, x + carried.cell * carried.count + typography.gap
                    line.tokens.append(carried)
            line.tokens.append(Token(first, count, surface, x, cell))
            line.stop = first + count
            x += cell * count + typography.gap
        yield line

    def _opening_line(self, first: int) -> Line:
        corpus, typography = self._corpus, self._typography
        start = int(self._words["start"][first])
        previous_end = int(self._words["end"][first - 1]) if first else -1
        text = corpus.text_at(start)
        if len(corpus.texts) > 1 and previous_end < text.start:
            return Line(first, first, typography.heading.height + 2 * typography.paragraph_gap, text.name)
        new_paragraph = first and corpus.content.count("\n", previous_end, start) > 1
        return Line(first, first, typography.paragraph_gap if new_paragraph else 0)
