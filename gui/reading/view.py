"""The scrolling view of the text. The scroll bar counts words, so it needs no layout of the whole."""

from itertools import islice

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QAbstractSlider, QFrame

from postille.core.corpus.columns import Route
from postille.core.i18n import _, number
from postille.core.project.edits import Assigned, Change
from postille.gui import preferences
from postille.gui.reading.layout import Line, TextLayout, Typography
from postille.gui.reading.painting import LinePainter, PlacedLine
from postille.gui.theme import colours
from postille.gui.workspace import Workspace

_MARGIN = 12
_WHEEL_UNITS_A_LINE = 60
_WHEEL_UNITS_A_NOTCH = 120
_ZOOM_STEP = 1.125
_ZOOM_RANGE = (0.7, 3.0)
_NO_MODIFIER = (Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.KeypadModifier)


class TextView(QAbstractScrollArea):
    menu_wanted = Signal(QPoint)  # a place on the screen, under the cursor's word

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._zoom: float = preferences.recall("zoom", 1.0)
        self._wheel_rest = 0
        self.setAccessibleName(_("Text"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._restyle()
        self.verticalScrollBar().actionTriggered.connect(self._step_by_lines)
        workspace.layers_changed.connect(self._restyle)
        workspace.changed.connect(self._follow)
        workspace.cursor_moved.connect(self.show_cursor)
        workspace.selection_changed.connect(self.viewport().update)
        workspace.scores_changed.connect(self.viewport().update)

    def zoom_by(self, steps: float) -> None:
        self.set_zoom(self._zoom * _ZOOM_STEP**steps)

    def set_zoom(self, zoom: float) -> None:
        self._zoom = min(max(zoom, _ZOOM_RANGE[0]), _ZOOM_RANGE[1])
        preferences.keep("zoom", self._zoom)
        self._restyle()
        self.show_cursor()

    def visible_lines(self) -> list[PlacedLine]:
        placed: list[PlacedLine] = []
        top = _MARGIN
        for line in self._layout.lines_from(self.verticalScrollBar().value()):
            top += line.space_above if placed or line.heading else 0
            if top >= self.viewport().height():
                break
            placed.append((line, top))
            top += self._typography.line_height
        return placed

    def word_box(self, word: int) -> QRect | None:
        """Where a word is in the viewport, if it is on screen."""
        for line, top in self.visible_lines():
            if line.first <= word < line.stop:
                left, width = line.cell_of(word)
                return QRect(self._gutter + left, top, width, self._typography.line_height)
        return None

    def word_at(self, point: QPoint) -> int | None:
        above = [line for line, top in self.visible_lines() if top <= point.y()]
        return above[-1].word_at(point.x() - self._gutter) if above else None

    def show_cursor(self) -> None:
        cursor = self._workspace.cursor
        if len(self._workspace.words):
            box, height = self.word_box(cursor), self.viewport().height()
            if self._workspace.route is Route.SAMPLE and self._workspace.words["opens"][cursor]:
                # Enter confirms all of a sampled sentence, so as much of it as possible must show.
                self.verticalScrollBar().setValue(self._layout.line_of(cursor).first)
            elif box is None or box.bottom() > height:
                # Reading goes on below, so leave most of the room there.
                self.verticalScrollBar().setValue(self._line_away(cursor, -(self._lines_a_page() // 3)).first)
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), colours().paper)
            if lines := self.visible_lines():
                LinePainter(painter, self._workspace, self._typography, self._gutter).paint(
                    lines, focused=self.hasFocus()
                )

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._lay_out()
        self._fit_scroll_bar()
        self.show_cursor()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self.viewport().update()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self.viewport().update()
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(event.angleDelta().y() / _WHEEL_UNITS_A_NOTCH)
            return
        self._wheel_rest -= event.angleDelta().y()
        lines = int(self._wheel_rest / _WHEEL_UNITS_A_LINE)
        self._wheel_rest -= lines * _WHEEL_UNITS_A_LINE
        self.scroll_lines(lines)

    def scroll_lines(self, lines: int) -> None:
        if len(self._workspace.words):
            bar = self.verticalScrollBar()
            bar.setValue(self._line_away(bar.value(), lines).first)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        workspace = self._workspace
        word = self.word_at(event.position().toPoint())
        if word is not None and workspace.selection.rank_of(word) is not None:
            workspace.move_to(word, workspace.selection.route)
        elif word is not None:
            workspace.move_to(word)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._ask_for_menu()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._ask_for_menu()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        target = self._destination(event) if len(self._workspace.words) else None
        if target is None:
            event.ignore()
        else:
            self._workspace.move_to(target)

    def _destination(self, event: QKeyEvent) -> int | None:
        cursor, key = self._workspace.cursor, Qt.Key
        line, page = self._layout.line_of(cursor), self._lines_a_page()
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            return {key.Key_Home: 0, key.Key_End: len(self._workspace.words) - 1}.get(key(event.key()))
        if event.modifiers() not in _NO_MODIFIER:
            return None
        lines = {key.Key_Up: -1, key.Key_Down: 1, key.Key_PageUp: -page, key.Key_PageDown: page}
        if event.key() in lines:
            left, width = line.cell_of(cursor)
            return self._line_away(cursor, lines[key(event.key())]).word_at(left + width / 2)
        along = {key.Key_Left: cursor - 1, key.Key_Right: cursor + 1}
        return (along | {key.Key_Home: line.first, key.Key_End: line.stop - 1}).get(key(event.key()))

    def _ask_for_menu(self) -> None:
        if box := self.word_box(self._workspace.cursor):
            self.menu_wanted.emit(self.viewport().mapToGlobal(box.bottomLeft()))

    def _line_away(self, word: int, lines: int) -> Line:
        return list(islice(self._layout.lines_from(word, 1 if lines > 0 else -1), abs(lines) + 1))[-1]

    def _lines_a_page(self) -> int:
        return max(self.viewport().height() // self._typography.line_height - 1, 1)

    def _step_by_lines(self, action: int) -> None:
        slider, page = QAbstractSlider.SliderAction, self._lines_a_page()
        lines = {
            slider.SliderSingleStepAdd.value: 1,
            slider.SliderSingleStepSub.value: -1,
            slider.SliderPageStepAdd.value: page,
            slider.SliderPageStepSub.value: -page,
        }
        if action in lines and len(self._workspace.words):
            bar = self.verticalScrollBar()
            bar.setSliderPosition(self._line_away(bar.value(), lines[action]).first)

    def _follow(self, change: Change) -> None:
        # A long paragraph is wrapped in pieces that end with a sentence.
        effects = change.as_seen_by(self._workspace.layer.id).effects
        if any(not isinstance(effect, Assigned) or "opens" in effect.columns for effect in effects):
            self._lay_out()
        self.viewport().update()

    def _restyle(self) -> None:
        self._typography = Typography(self._zoom, [tag.name for tag in self._workspace.tagset.tags])
        self._lay_out()

    def _lay_out(self) -> None:
        corpus, words = self._workspace.project.corpus, self._workspace.words
        # Sized from the text, so that the margin keeps still while a tagger adds sentences.
        self._gutter = round(self._typography.tag.width(number(len(corpus.content) // 20))) + 20
        width = self.viewport().width() - self._gutter - _MARGIN
        self._layout = TextLayout(corpus, words, self._typography, width)
        self._fit_scroll_bar()
        self.viewport().update()

    def _fit_scroll_bar(self) -> None:
        count, bar = len(self._workspace.words), self.verticalScrollBar()
        last_top, room = count - 1, self.viewport().height() - _MARGIN
        for line in self._layout.lines_from(count - 1, -1):
            room -= self._typography.line_height + line.space_above
            if room < 0:
                break
            last_top = line.first
        bar.setRange(0, max(last_top, 0))
        bar.setPageStep(count - last_top)
