"""Small editors that open under the text. Enter accepts, Esc gives up, and nothing is modal."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QListWidget, QListWidgetItem, QWidget

from postille.core.corpus.columns import Status
from postille.core.correction.details import set_details
from postille.core.correction.history import Event, History
from postille.core.correction.naming import tags_matching
from postille.core.correction.recut import likely_split
from postille.core.errors import InputError, PostilleError
from postille.core.i18n import N_, _
from postille.core.project.edits import Change
from postille.core.project.review import check_editable
from postille.core.tagsets.tagset import OTHER
from postille.gui.reading.rows import STATUS_TITLES
from postille.gui.review.gestures import set_tag
from postille.gui.theme import interface_font
from postille.gui.widgets.buttons import close_button
from postille.gui.widgets.labels import Label, date_and_time
from postille.gui.widgets.layouts import Item, column, row

if TYPE_CHECKING:
    from postille.gui.page import ProjectPage

_DETAILS = {"lemma": N_("Lemma"), "feats": N_("Features"), "xpos": N_("XPOS"), "note": N_("Note")}
_LIST_ROWS = 5
_READING_SLICE_SECONDS = 0.01


class Prompt(QWidget):
    """Speaks of the cursor's word, so it closes when the cursor leaves or the words are cut again."""

    def __init__(self, page: "ProjectPage") -> None:
        super().__init__()
        self._page, self._workspace = page, page.workspace
        self._layer, self._word = page.workspace.layer, 0
        self.title, self.problem = Label(), Label(wrap=True)
        self.title.setFont(interface_font(bold=True))
        self.hide()
        page.centre.addWidget(self)
        self._workspace.cursor_moved.connect(self._follow_cursor)
        self._workspace.changed.connect(self._follow_change)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.submit()
        elif event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        else:
            event.ignore()

    def submit(self) -> None:
        try:
            self._accept()
        except InputError as error:
            self.problem.setText(str(error))
            self.problem.show()
        else:
            self.dismiss()

    def dismiss(self) -> None:
        if not self.isHidden():
            if self.isAncestorOf(QApplication.focusWidget() or self):
                self._page.focus_words()
            self.hide()

    def leave(self) -> None:
        """The user turned to something else."""
        self.dismiss()

    def _accept(self) -> None:
        pass

    def _arrange(self, beside_title: list[Item], *below: Item) -> None:
        heading = row(self.title, *beside_title, close_button(_("Close"), self.dismiss))
        self.setLayout(column(heading, *below, self.problem, spacing=2))
        self.setContentsMargins(10, 2, 8, 6)

    def _show(self, wording: str, focused: QWidget) -> None:
        for other in self._page.findChildren(Prompt):
            if other is not self and not other.isHidden():
                other.leave()
        self._layer, self._word = self._workspace.layer, self._workspace.cursor
        self.title.setText(wording.format(word=self._workspace.words.string("form", self._word)[:40]))
        self.problem.hide()
        self.show()
        focused.setFocus()

    def _list(self, name: str) -> QListWidget:
        lines = QListWidget()
        lines.setAccessibleName(name)
        lines.setFixedHeight(_LIST_ROWS * (self.fontMetrics().height() + 2) + 4)
        return lines

    def _follow_cursor(self) -> None:
        if not self.isHidden() and (self._workspace.layer, self._workspace.cursor) != (
            self._layer,
            self._word,
        ):
            self.leave()

    def _follow_change(self, change: Change) -> None:
        if change.label:
            self.dismiss()


class TagPrompt(Prompt):
    def __init__(self, page: "ProjectPage") -> None:
        super().__init__(page)
        self.typed = QLineEdit(placeholderText=_("Type a tag’s name or meaning"))
        self.typed.setAccessibleName(_("Tag"))
        self.matches = self._list(_("Matching tags"))
        self.matches.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._arrange([(self.typed, 1)], self.matches)
        self.typed.textChanged.connect(self._list_matches)
        self.matches.itemClicked.connect(self.submit)

    def open(self) -> None:
        check_editable(self._workspace.layer)
        self.typed.clear()
        self._list_matches()
        self._show(_("Tag of “{word}”"), self.typed)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.matches.count():
            step = 1 if event.key() == Qt.Key.Key_Down else -1
            self.matches.setCurrentRow((self.matches.currentRow() + step) % self.matches.count())
        else:
            super().keyPressEvent(event)

    def _list_matches(self) -> None:
        typed, tagset = self.typed.text().strip(), self._workspace.tagset
        titles = {tag.name: tag.title for tag in tags_matching(tagset, typed)}
        if self._workspace.layer.info.tagset == OTHER and len(typed.split()) == 1:
            titles.setdefault(typed, _("new tag"))
        self.matches.clear()
        for name, title in titles.items():
            item = QListWidgetItem(f"{name}  ·  {title}" if title else name, self.matches)
            item.setData(Qt.ItemDataRole.UserRole, name)
        self.matches.setCurrentRow(0 if typed else -1)

    def _accept(self) -> None:
        if self.matches.currentRow() < 0:
            raise InputError(_("No tag matches. Type part of its name."))
        set_tag(self._workspace, self.matches.currentItem().data(Qt.ItemDataRole.UserRole))


class SplitPrompt(Prompt):
    def __init__(self, page: "ProjectPage", split: Callable[[str], None]) -> None:
        super().__init__(page)
        self._split = split
        self.typed = QLineEdit()
        self.typed.setAccessibleName(_("The token, with a space at each cut"))
        self._arrange([(self.typed, 1), Label(_("A space at each cut, or de+le"), muted=True)])

    def open(self) -> None:
        workspace = self._workspace
        check_editable(workspace.layer)
        self.typed.setText(likely_split(workspace.project.corpus, workspace.words, workspace.cursor))
        self._show(_("Split the token"), self.typed)

    def _accept(self) -> None:
        self._split(self.typed.text())


class DetailsPrompt(Prompt):
    def __init__(self, page: "ProjectPage") -> None:
        super().__init__(page)
        self.fields = {name: QLineEdit() for name in _DETAILS}
        lemma, feats, xpos, note = self.fields.values()
        labels = [Label(_(title), muted=True) for title in _DETAILS.values()]
        for label, field in zip(labels, self.fields.values(), strict=True):
            field.setAccessibleName(label.text())
        grammar = row(labels[0], (lemma, 2), labels[1], (feats, 5), labels[2], (xpos, 1))
        self._arrange([None], grammar, row(labels[3], (note, 1)))

    def open(self, first: str) -> None:
        check_editable(self._workspace.layer)
        if self.isHidden():
            for name, field in self.fields.items():
                field.setText(self._workspace.words.string(name, self._workspace.cursor))
            self._show(_("Details of “{word}”"), self.fields[first])
        self.fields[first].setFocus()

    def leave(self) -> None:
        # A click elsewhere must not throw away a note.
        self.submit()

    def _accept(self) -> None:
        edits = set_details(
            self._layer, self._word, {name: field.text() for name, field in self.fields.items()}
        )
        label = _("Details of “{word}” edited").format(word=self._layer.words.string("form", self._word))
        if edits and not self._workspace.edit(label, edits):
            raise InputError(_("The change could not be saved."))

    def _follow_change(self, change: Change) -> None:
        if not change.only_assigns:
            super()._follow_change(change)


class HistoryPrompt(Prompt):
    def __init__(self, page: "ProjectPage") -> None:
        super().__init__(page)
        self.lines = self._list(_("History"))
        self._arrange([None], self.lines)
        self._history: History
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._read_on)

    def open(self) -> None:
        workspace = self._workspace
        self._history = History(workspace.project, workspace.layer.id, workspace.cursor)
        self.lines.clear()
        self._show(_("History of “{word}”"), self.lines)
        self._timer.start()
        self._read_on()

    def dismiss(self) -> None:
        self._timer.stop()
        super().dismiss()

    def _read_on(self) -> None:
        if self._workspace.jobs.waiting:
            return
        try:
            whole = self._history.read(_READING_SLICE_SECONDS)
        except PostilleError as error:
            self.dismiss()
            self._workspace.failed.emit(error)
            return
        self.lines.addItems([_describe(event) for event in self._history.events[self.lines.count() :]])
        if whole:
            self._timer.stop()
            if not self.lines.count():
                self.lines.addItem(_("This word has never been edited."))


def _describe(event: Event) -> str:
    def shown(name: str, value: str | int) -> str:
        return _(STATUS_TITLES[Status(int(value))]) if name == "status" else str(value) or "–"

    changes = [
        (f"{_(_DETAILS[name])} " if name in _DETAILS else "")
        + f"{shown(name, event.before[name])} → {shown(name, event.after[name])}"
        for name in event.changed
    ]
    return "  ·  ".join([date_and_time(event.time), *changes, event.label])
