"""A window that opens a text and types until it is killed. It prints each edit once it is on screen."""

import random
import sys
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from postille.core.project import effort
from postille.gui.application import Application
from tests.gui.driver import Driver

if __name__ == "__main__":
    qt = QApplication([])
    user = Driver(Application().window, None)
    chance = random.Random(sys.argv[2])
    if chance.random() < 0.5:
        effort._NOTICEABLE = 0  # every gesture is stored in a thread, as long ones are
    QTest.qWaitForWindowActive(user.window)
    print("started", flush=True)
    user.window.opener.open([Path(sys.argv[1])])
    user.wait_until(lambda: user.page and len(user.workspace.words))
    while True:
        word, tag = chance.randrange(len(user.workspace.words)), chance.choice(user.workspace.tagset.tags)
        user.workspace.move_to(word)
        print("typing", word, tag.name, flush=True)
        user.press(tag.key)
        assert user.workspace.words.string("tag", word) == tag.name
        print("shown", word, tag.name, flush=True)
        # Some pauses are long enough for the window to settle its file and back it up.
        QTest.qWait(450 if chance.random() < 0.02 else 0)
