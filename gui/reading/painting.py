"""Drawing lines of words. A word's status shows in weight and marks, never in colour alone."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from postille.core.corpus.columns import Route, Status
from postille.core.corpus.layer import Kind
from postille.core.correction.doubt import confidence, source_of_doubt
from postille.core.i18n import number
from postille.gui.reading.layout import Line, Token, Typeface, Typography
from postille.gui.theme import blend, colours
from postille.gui.workspace import Workspace

PlacedLine = tuple[Line, int]  # with the height of its top
_MARKED_DOUBTS = np.array([0.95, 0.8, 0.6])


class LinePainter:
    def __init__(self, painter: QPainter, workspace: Workspace, typography: Typography, gutter: int) -> None:
        self._painter, self._workspace = painter, workspace
        self._typography, self._gutter = typography, gutter
        self._theme = colours()
        # A sample selects whole sentences, which a full highlight would make hard to read.
        strength = 0.35 if workspace.selection.route is Route.SAMPLE else 1
        self._highlight = blend(self._theme.paper, self._theme.highlight, strength)
        # Strings are gathered by style, since changing font and pen costs more than drawing.
        self._strings: dict[tuple[Typeface, str], list[tuple[str, int, int, int]]] = {}

    def paint(self, lines: Sequence[PlacedLine], *, focused: bool) -> None:
        workspace, words = self._workspace, self._workspace.words
        first, stop = lines[0][0].first, lines[-1][0].stop
        rows, shown = slice(first, stop), np.arange(first, stop)
        tags, opens = words.strings("tag", rows), words["opens"][rows].tolist()
        reviewable = workspace.layer.info.kind is Kind.ANNOTATION
        statuses = words["status"][rows].tolist() if reviewable else [Status.UNREVIEWED] * len(tags)
        # Tagging a blank word corrects nothing.
        for blank in np.flatnonzero(words["suggested"][rows] == 0).tolist():
            statuses[blank] = Status.CONFIRMED if statuses[blank] == Status.CORRECTED else statuses[blank]
        selected = workspace.selection.holds(shown).tolist()
        rejected = self._rejected_tags(shown)
        excluded, doubts = self._excluded(rows), self._doubts(shown)
        notes = words["note"][rows].tolist()
        sentence = int(np.count_nonzero(words["opens"][:first]))
        for line, top in lines:
            self._paint_margin(line, top, sentence, opens[line.first - first : line.stop - first])
            for token in line.tokens:
                left, rank = self._gutter + token.x, token.first - first
                sentence += opens[rank]
                if opens[rank] and token is not line.tokens[0]:
                    self._paint_sentence_mark(left, top)
                ink = "muted" if excluded[rank] else "ink"
                self._write(self._typography.word, ink, token.surface, left, top, token.cell * token.count)
                self._paint_boxes(token, top, selected[rank : rank + token.count], focused)
                for word in range(rank, rank + token.count):
                    if not excluded[word]:
                        self._paint_tag(left, top, token.cell, tags[word], statuses[word], rejected[word])
                    if doubts[word] and statuses[word] == Status.UNREVIEWED and not excluded[word]:
                        self._paint_doubt(left, top, token.cell, doubts[word])
                    if notes[word]:
                        self._painter.fillRect(left + token.cell - 5, top + 3, 4, 4, self._theme.accent)
                    left += token.cell
        self._flush()

    def _rejected_tags(self, shown: np.ndarray) -> list[str]:
        """The other layer's tag where it counts as an error, else ""."""
        comparison = self._workspace.comparison
        if comparison is None:
            return [""] * len(shown)
        predicted, wrong = comparison.outcomes(shown)
        return [label if is_wrong else "" for label, is_wrong in zip(predicted, wrong, strict=True)]

    def _doubts(self, shown: np.ndarray) -> list[int]:
        """For each word, how many of the marked levels its probability is under."""
        prediction = source_of_doubt(
            self._workspace.layer, self._workspace.system, self._workspace.project.layers
        )
        if prediction is None:
            return [0] * len(shown)
        sureness = confidence(self._workspace.words, prediction.words, shown)
        return list((sureness[:, None] < _MARKED_DOUBTS).sum(axis=1).tolist())

    def _paint_doubt(self, left: int, top: int, width: int, level: int) -> None:
        """One to three dots under the tag, where a rejected tag will stand once the word is reviewed."""
        typography = self._typography
        size = max(typography.tag.height // 4, 2)
        left += (width - (2 * level - 1) * size) // 2
        top += typography.word.height + typography.tag.height
        for dot in range(level):
            self._painter.fillRect(left + 2 * dot * size, top, size, size, self._theme.error)

    def _excluded(self, rows: slice) -> list[bool]:
        return list(self._workspace.project.corpus.excludes(self._workspace.words["start"][rows]))

    def _paint_margin(self, line: Line, top: int, sentences_before: int, opens: list[bool]) -> None:
        typography = self._typography
        if line.heading:
            room = round(typography.heading.width(line.heading)) + 1
            above = top - typography.heading.height - typography.paragraph_gap // 2
            self._write(typography.heading, "accent", line.heading, self._gutter, above, room)
        if any(opens):
            label = number(sentences_before + 1)
            room = round(typography.tag.width(label)) + 1
            baseline = round(typography.word.metrics.ascent() - typography.tag.metrics.ascent())
            self._write(typography.tag, "muted", label, self._gutter - room - 10, top + baseline, room)

    def _paint_sentence_mark(self, left: int, top: int) -> None:
        height = self._typography.word.height + self._typography.tag.height - 6
        colour = blend(self._theme.line, self._theme.muted, 0.4)
        self._painter.fillRect(left - self._typography.gap // 2 - 1, top + 4, 1, height, colour)

    def _paint_boxes(self, token: Token, top: int, selected: list[bool], focused: bool) -> None:
        """Behind the selected words and the cursor's."""
        cursor = self._workspace.cursor - token.first
        has_cursor = 0 <= cursor < token.count
        if not (has_cursor or any(selected)):
            return
        theme, painter, typography = self._theme, self._painter, self._typography
        whole = QRectF(
            self._gutter + token.x - 1, top, token.cell * token.count + 2, typography.line_height - 4
        )
        # The words of a contraction share its letters, so each has only the room of its tag.
        shared = typography.word.height - 3 if token.count > 1 else 0
        boxes = [
            QRectF(whole.left() + part * token.cell, top + shared, token.cell + 2, whole.height() - shared)
            for part in range(token.count)
        ]
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        wash = self._highlight if any(selected) else theme.accent_wash
        painter.fillRect(QRectF(whole.left(), top, whole.width(), shared), wash)
        for part, box in enumerate(boxes):
            if selected[part] and part != cursor:
                painter.fillRect(box, wash)
        if any(selected) and (shared or not has_cursor):
            painter.fillRect(QRectF(whole.left(), top, whole.width(), 2), blend(wash, theme.ink, 0.4))
        if has_cursor:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(wash if selected[cursor] else theme.accent_wash)
            painter.setPen(QPen(theme.accent if focused else theme.muted, 2))
            painter.drawRoundedRect(boxes[cursor], 4, 4)

    def _paint_tag(self, left: int, top: int, width: int, tag: str, status: int, rejected: str) -> None:
        typography = self._typography
        top += typography.word.height - 2
        if status == Status.UNREVIEWED:
            self._write(typography.tag, "muted", tag or "·", left, top, width)
        elif status == Status.UNSURE:
            self._write(typography.tag, "error", f"{tag}?", left - 3, top, width + 6)
        else:
            ink = "accent" if status == Status.CONFIRMED and not rejected else "error"
            self._write(
                typography.reviewed_tag, ink, "?" if status == Status.WRONG else tag, left, top, width
            )
        if rejected:
            top += typography.tag.height
            self._write(typography.tag, "muted", rejected, left, top, width)
            # Qt misplaces the stroke of a struck font in static text.
            indent = typography.tag.shaped(rejected, width)[1]
            middle = top + round(typography.tag.metrics.ascent() - typography.tag.metrics.capHeight() / 2)
            self._painter.fillRect(left + indent, middle, width - 2 * indent, 1, self._theme.muted)

    def _write(self, typeface: Typeface, ink: str, string: str, left: int, top: int, room: int) -> None:
        self._strings.setdefault((typeface, ink), []).append((string, left, top, room))

    def _flush(self) -> None:
        self._painter.setBrush(Qt.BrushStyle.NoBrush)
        for (typeface, ink), strings in self._strings.items():
            self._painter.setFont(typeface.font)
            self._painter.setPen(getattr(self._theme, ink))
            for string, left, top, room in strings:
                shaped, indent = typeface.shaped(string, room)
                self._painter.drawStaticText(left + indent, top, shaped)
