"""Whatever takes the keyboard's focus has a name that a screen reader can say."""

from functools import partial

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QFileDialog,
    QKeySequenceEdit,
    QLineEdit,
    QWidget,
)

from postille.core.corpus.layer import as_reference
from postille.gui import features
from postille.gui.files import preview
from tests.builders import tagged
from tests.core.correction.documents import doubting

LISTING = "Viens/PROPN -/PUNCT tu/VERB du/ADP ciel/NOUN\nSors/ADV -/PUNCT tu/VERB du/ADP gouffre/NOUN"
# Commands that open a dialog, a window or a pane although their title does not end with an ellipsis.
WITHOUT_ELLIPSIS = {"about", "history", "search", "doubtful", "random_sample", "disagreements", "table"}
OPENERS = [
    action.id for action in features.ACTIONS if action.title.endswith("…") or action.id in WITHOUT_ELLIPSIS
]


def name_of(control):
    spoken = QAccessible.queryAccessibleInterface(control).text(QAccessible.Text.Name)
    if isinstance(control, QComboBox) and spoken == control.currentText():
        # On some systems Qt gives the value for want of a name, which does not say what is being chosen.
        spoken = ""
    return control.accessibleName() or spoken or (isinstance(control, QAbstractButton) and control.text())


def unnamed(root):
    """The focusable controls with no name. The inner parts of a box or a list go by its name."""
    wholes = QAbstractSpinBox | QComboBox | QKeySequenceEdit | QAbstractItemView | QLineEdit
    return [
        f"{type(control).__name__} in {type(control.parent()).__name__} of “{control.window().windowTitle()}”"
        for control in root.findChildren(QWidget)
        if control.isVisible()
        and control.focusPolicy() & Qt.FocusPolicy.TabFocus
        and not control.focusProxy()
        and not isinstance(control.parent(), wholes)
        and not isinstance(control.window(), QFileDialog)  # the system's own
        and not name_of(control)
    ]


def unnamed_on_screen():
    return [name for top in QApplication.topLevelWidgets() for name in unnamed(top)]


@pytest.fixture
def busy(user):
    """A project with two taggers and two annotators, so that every tab and command has something to show."""
    document = doubting(LISTING, {0: (0.7, "VERB"), 2: (0.5, "PRON")})
    document.layers.append(tagged(LISTING.replace("PROPN", "VERB"), "rival").layers[0])
    document.layers.append(as_reference(tagged(LISTING.replace("ADV", "VERB"), "colleague").layers[0]))
    user.open_document(document)
    user.press("v", "Space", "o")
    return user


def test_the_check_notices_a_nameless_control(window):
    for kind in (QLineEdit, QComboBox):
        kind(window).show()
    assert len(unnamed(window)) == 2


def test_the_first_screen(window):
    assert unnamed(window) == []


def test_the_project_and_each_of_its_tabs(busy):
    tabs = busy.page.scores.tabs
    for rank in range(tabs.count()):
        busy.wait_until(partial(tabs.isTabVisible, rank), 5)
        tabs.setCurrentIndex(rank)
        busy.settle()
        assert unnamed(busy.window) == [], tabs.tabText(rank)


def test_the_commands_named_here_exist():
    assert set(OPENERS) >= WITHOUT_ELLIPSIS


@pytest.mark.parametrize("command", OPENERS)
def test_each_dialog_and_pane(busy, command):
    found = []

    def inspect_and_close():
        found.extend(unnamed_on_screen())
        for top in QApplication.topLevelWidgets():
            if top.isVisible() and top is not busy.window:
                top.close()

    # A modal dialog holds the command until it closes.
    watch = QTimer(interval=20, timeout=lambda: QApplication.activeModalWidget() and inspect_and_close())
    watch.start()
    busy.window.commands[command].trigger()
    busy.settle()
    watch.stop()
    inspect_and_close()
    assert found == []


def test_the_preview_of_a_file(busy, monkeypatch, tmp_path):
    (path := tmp_path / "words.csv").write_text("word,tag\nLe,DET\nchat,NOUN\n", encoding="utf-8")
    monkeypatch.setattr(preview, "choose_file", lambda *_: path)
    busy.window.commands["open_as"].trigger()
    busy.settle()
    dialog = QApplication.activeModalWidget()
    found = unnamed(dialog)
    dialog.close()
    assert found == []
