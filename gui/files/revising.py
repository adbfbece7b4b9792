"""Fixing a typo, and loading a new version of a text."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from postille.core.corpus.layer import Document
from postille.core.errors import InputError
from postille.core.formats.decoding import normalised
from postille.core.i18n import _, ngettext, number
from postille.core.progress import Progress, Result
from postille.core.project.edits import Change
from postille.core.revision.adding import include_again
from postille.core.revision.exclusion import Span, excluded_near
from postille.core.revision.fresh_words import running_pipelines
from postille.core.revision.rewriting import Revision, replace_passage
from postille.gui.files.excluding import sentence_span
from postille.gui.selection import Selection
from postille.gui.theme import reading_font
from postille.gui.widgets.choosers import choose_file
from postille.gui.widgets.dialogs import ActionDialog
from postille.gui.widgets.labels import Label

if TYPE_CHECKING:
    from postille.gui.window import Window

_MOST_WORDS_SHOWN = 200


def prepare(
    window: "Window",
    title: str,
    work: Callable[[Document, Progress], Result],
    apply: Callable[[Result], object],
    *,
    isolated: bool = False,
) -> None:
    """Work out a change of the text in the background, and again if the user corrected words meanwhile."""
    project, workspace = window.workspace.project, window.workspace
    if window.tagging.running or any(job.key == "revision" for job in window.jobs.running):
        raise InputError(_("The text is being tagged or changed. Wait for the end, or cancel it first."))
    snapshot, changes = project.snapshot(), list[Change]()

    def done(result: Result) -> None:
        workspace.changed.disconnect(note)
        # While the snapshot shares the layers' columns, an edit would have to copy them all.
        snapshot.layers.clear()
        workspace.check_text_is(snapshot.corpus)
        if changes:
            prepare(window, title, work, apply, isolated=isolated)
        else:
            apply(result)

    def note(change: Change) -> None:
        changes[:] = [change]

    workspace.changed.connect(note)
    window.jobs.start(title, partial(work, snapshot), done, key="revision", isolated=isolated)


class SentenceDialog(ActionDialog):
    def __init__(self, window: "Window") -> None:
        super().__init__(window, _("Fix the text"), _("Apply"))
        self._window = window
        workspace = window.workspace
        words, content = workspace.words, workspace.project.corpus.content
        start, end = sentence_span(workspace)
        reach = (
            max(workspace.cursor - _MOST_WORDS_SHOWN, 0),
            min(workspace.cursor + _MOST_WORDS_SHOWN, len(words) - 1),
        )
        self.span = max(start, int(words["start"][reach[0]])), min(end, int(words["end"][reach[1]]))
        self.original = content[slice(*self.span)]
        self.editor = QPlainTextEdit(self.original)
        self.editor.setAccessibleName(_("Text of the sentence"))
        self.editor.setFont(reading_font(13))
        self.editor.setTabChangesFocus(True)
        self.editor.installEventFilter(self)
        cursor = self.editor.textCursor()
        for edge, mode in (
            ("start", QTextCursor.MoveMode.MoveAnchor),
            ("end", QTextCursor.MoveMode.KeepAnchor),
        ):
            before = content[self.span[0] : words[edge][workspace.cursor]]
            cursor.setPosition(len(before.encode("utf-16-le")) // 2, mode)
        self.editor.setTextCursor(cursor)
        hint = _("Unchanged words keep their tags. Enter applies; Shift+Enter breaks the line.")
        self.lay_out((self.editor, 1), Label(hint, muted=True, wrap=True))
        self.resize(640, 240)
        self.accepted.connect(self._apply)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
            if is_enter and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                self.accept()
                return True
        return False

    def _apply(self) -> None:
        # toPlainText would turn no-break spaces into ordinary ones.
        typed = normalised(self.editor.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n"))
        if typed != self.original:
            self._window.attempt(lambda: _replace(self._window, self.span, _("Text fixed"), typed))


def fix_sentence(window: "Window") -> None:
    if window.tagging.running:
        raise InputError(_("The text is being tagged or changed. Wait for the end, or cancel it first."))
    SentenceDialog(window).open()


def load_version(window: "Window") -> None:
    text = window.workspace.project.corpus.text_at(sentence_span(window.workspace)[0])
    if path := choose_file(window, _("New version of “{name}”").format(name=text.name)):
        label = _("New version of “{name}”").format(name=text.name)
        _replace(window, (text.start, text.end), label, path)


def include_nearest(window: "Window") -> None:
    workspace = window.workspace
    span = excluded_near(workspace.project.corpus, int(workspace.words["start"][workspace.cursor]))
    if span is None:
        window.say(_("No passage is excluded."))
        return
    prepare(
        window,
        _("Updating the text…"),
        lambda project, progress: include_again(project, span, running_pipelines(progress)),
        lambda edits: workspace.edit(_("Passage included again"), edits),
    )


def _replace(window: "Window", span: Span, label: str, new: str | Path) -> None:
    workspace = window.workspace

    def apply(revision: Revision) -> None:
        cursor = workspace.cursor
        if not workspace.edit(label, revision.edits):
            return
        workspace.move_to(cursor)
        new_words = revision.new_words.get(workspace.layer.id, ())
        count = len(new_words)
        message = ngettext("{count} word changed, to review.", "{count} words changed, to review.", count)
        message = message.format(count=number(count))
        if count:
            workspace.select(Selection(_("Changed words"), revision.new_words[workspace.layer.id]))
        if lost := revision.lost_trees:
            warning = ngettext(
                "{count} sentence lost its syntax tree.", "{count} sentences lost their syntax trees.", lost
            )
            offers = {_("Undo"): workspace.undo}
            window.notices.post("revision", f"{message} {warning.format(count=number(lost))}", offers)
        window.say(f"{label} · {message}")

    work = partial(replace_passage, span, new)
    prepare(window, _("Updating the text…"), work, apply, isolated=isinstance(new, Path))
