"""Uses the window as a person does, through keys and clicks."""

import time

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from postille.core.project.project import write_project


class Driver:
    def __init__(self, window, folder):
        self.window, self.folder = window, folder

    @property
    def page(self):
        return self.window.page

    @property
    def workspace(self):
        return self.window.workspace

    def wait_until(self, condition, seconds=90):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, f"still waiting; notices: {self.notices()}"
            QApplication.processEvents()
            time.sleep(0.002)
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def settle(self):
        """Wait for every job, tagging included."""
        self.wait_until(lambda: not self.window.jobs.running)

    def open(self, *paths):
        self.window.opener.open(paths)
        self.settle()

    def open_document(self, document):
        write_project(path := self.folder / "test.postille", document)
        self.open(path)

    def press(self, *keys):
        """Keys as QKeySequence names them: "v", "Space", "Ctrl+Z"."""
        for key in keys:
            combination = QKeySequence(key)[0]
            QTest.keyClick(
                QApplication.focusWidget() or self.window, combination.key(), combination.keyboardModifiers()
            )
            QApplication.processEvents()

    def click(self, widget, point=None, modifier=Qt.KeyboardModifier.NoModifier):
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, modifier, point or widget.rect().center())
        QApplication.processEvents()

    def click_word(self, word):
        self.click(self.page.text.viewport(), self.page.text.word_box(word).center())

    def click_cell(self, reference, predicted, modifier=Qt.KeyboardModifier.NoModifier):
        """None stands for the totals."""
        view = self.page.scores.matrix.view
        row, column = (
            [*view.matrix.rows, None].index(reference),
            [*view.matrix.columns, None].index(predicted),
        )
        self.click(view.viewport(), view.visualRect(view.matrix.index(row, column)).center(), modifier)

    def take_offer(self, topic, title):
        self.click(self.window.notices.shown[topic].buttons[title])
        self.settle()

    def notices(self):
        return {topic: notice.label.text() for topic, notice in self.window.notices.shown.items()}

    def tags(self):
        return self.workspace.words.strings("tag")

    def selected(self):
        return self.workspace.words.strings("form", self.workspace.selection.words)
