"""Open a text in the window, retag its first word, confirm the rest, and save the project."""

import sys
import time
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from postille.gui.application import Application
from postille.gui.shell.safekeeping import move_project


def settle(window):
    deadline = time.monotonic() + 120
    while window.jobs.running and time.monotonic() < deadline:
        QApplication.processEvents()
        time.sleep(0.01)


if __name__ == "__main__":
    qt = QApplication([])
    window = Application().window
    assert QTest.qWaitForWindowActive(window)
    window.opener.open([Path(sys.argv[1])])
    settle(window)
    QTest.keyClick(window.page.text, Qt.Key.Key_X)
    QTest.keyClick(window.page.text, Qt.Key.Key_Return)
    assert window.workspace.comparison.coverage.corrections == 1
    move_project(window, Path(sys.argv[2]))
    settle(window)
    window.close()
