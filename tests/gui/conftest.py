import threading

import pytest

from postille.gui.theme import apply_theme
from postille.gui.window import Window
from tests.gui.driver import Driver


@pytest.fixture
def window(qtbot):
    apply_theme()
    window = Window()
    window.showNormal()
    window.resize(1366, 768)
    with qtbot.waitActive(window):
        window.activateWindow()
    yield window
    window.close()
    window.deleteLater()
    qtbot.wait(1)
    assert [thread.name for thread in threading.enumerate() if not thread.daemon] == ["MainThread"]


@pytest.fixture
def user(window, tmp_path):
    return Driver(window, tmp_path)
