"""A gesture that takes long to store leaves the window alive, and loses nothing typed meanwhile."""

import threading

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from postille.core.errors import InputError, StorageError
from postille.core.project import effort
from postille.core.project.journal import Journal
from postille.core.project.project import read_project
from tests.builders import to_correct

LISTING = "le/DET chat/NOUN dort/VERB bien/ADV ici/ADV"


@pytest.fixture
def during(user, monkeypatch):
    """Presses a key whose gesture is long, and acts in the middle of it."""
    user.open_document(to_correct(LISTING))
    monkeypatch.setattr(effort, "_NOTICEABLE", 0)
    record = Journal.record

    def press(key, act):
        acted = threading.Event()

        def slow_record(*arguments):
            assert acted.wait(20)
            record(*arguments)

        def act_then_release():
            try:
                act()
            finally:
                acted.set()

        monkeypatch.setattr(Journal, "record", slow_record)
        QTimer.singleShot(0, act_then_release)
        user.press(key)

    return press


def type_in(window, keys, modifier=Qt.KeyboardModifier.NoModifier):
    # Through the native window, as real keys come.
    for key in keys:
        QTest.keyClick(window.windowHandle(), key, modifier)


def stored_tags(project):
    project.database.settle()
    return read_project(project.path)[0].layers[1].words.strings("tag")


def test_the_layers_stay_as_they_were_until_the_file_has_the_gesture(user, during):
    seen = []
    during("x", lambda: seen.append((user.tags()[0], [job.title for job in user.window.jobs.running])))
    assert seen == [("DET", ["Working…"])]
    assert user.tags()[0] == stored_tags(user.workspace.project)[0] == "X"
    assert user.workspace.comparison.confusion.total == 1


def test_keys_typed_meanwhile_land_in_order(user, during):
    during("x", lambda: type_in(user.window, ["v", Qt.Key.Key_Right, "j"]))
    user.wait_until(lambda: user.workspace.cursor == 4)
    assert user.tags() == ["X", "VERB", "VERB", "ADJ", "ADV"]
    assert user.workspace.words["status"][2] == 0


def test_letters_typed_for_the_search_box_are_not_taken_for_tags(user, during):
    def search():
        type_in(user.window, "f", Qt.KeyboardModifier.ControlModifier)
        type_in(user.window, "dort")

    during("x", search)
    user.wait_until(lambda: user.page.correction.search.box.text() == "dort")
    assert user.tags() == ["X", "NOUN", "VERB", "ADV", "ADV"]


def test_a_click_meanwhile_does_not_move_the_cursor(user, during):
    place = user.page.text.viewport().mapTo(user.window, user.page.text.word_box(3).center())
    cursors = []

    def click():
        QTest.mouseClick(user.window.windowHandle(), Qt.MouseButton.LeftButton, pos=place)
        cursors.append(user.workspace.cursor)

    during("x", click)
    user.wait_until(lambda: True)
    click()
    assert cursors == [0, 3]


@pytest.mark.parametrize("by_key", [True, False])
def test_cancelling_changes_nothing(user, during, by_key):
    window, button = user.window, user.window.job_bar.cancel_button

    def cancel():
        type_in(window, "vj")
        if by_key:
            type_in(window, [Qt.Key.Key_Escape], Qt.KeyboardModifier.ShiftModifier)
        else:
            user.wait_until(button.isVisible)
            place = button.mapTo(window, button.rect().center())
            QTest.mouseClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=place)

    during("x", cancel)
    user.wait_until(lambda: True)
    assert user.tags()[0] == stored_tags(user.workspace.project)[0] == "DET"
    assert (window.last_action.text(), user.notices()) == ("Cancelled. Nothing was changed.", {})
    assert user.workspace.cursor == 0 and user.workspace.project.undo() is None
    user.press("v")
    assert stored_tags(user.workspace.project)[0] == "VERB"


def test_closing_the_window_waits_for_the_gesture_and_the_keys(user, during):
    path = user.workspace.project.path
    during("x", lambda: (type_in(user.window, "vj"), user.window.close()))
    user.wait_until(lambda: not user.window.isVisible())
    assert read_project(path)[0].layers[1].words.strings("tag")[:3] == ["X", "VERB", "ADJ"]


def test_the_result_of_another_job_waits_its_turn(user, during):
    jobs, seen = user.window.jobs, []

    def finish_a_job():
        jobs.start(
            "", lambda progress: None, lambda _: seen.append((user.tags()[0], jobs.waiting)), key="other"
        )
        jobs.join_key("other")
        user.wait_until(lambda: True)

    during("x", finish_a_job)
    user.settle()
    assert seen == [("X", False)]


def test_a_failure_of_the_disk_leaves_memory_as_it_was(user, during, monkeypatch):
    def fail(*_arguments):
        raise StorageError("full")

    monkeypatch.setattr(Journal, "record", fail)
    user.press("x")
    assert user.tags()[0] == stored_tags(user.workspace.project)[0] == "DET"
    assert user.notices() == {"error": "full"}


def test_an_undo_that_fails_does_not_claim_that_there_is_nothing_to_undo(user, monkeypatch):
    def fail(*_arguments):
        raise StorageError("full")

    user.open_document(to_correct(LISTING))
    user.press("x")
    monkeypatch.setattr(Journal, "flip", fail)
    user.press("Ctrl+Z")
    assert user.window.last_action.text() == "“le” tagged X"


def test_nothing_else_writes_meanwhile(user, during):
    project, button = user.workspace.project, user.page.key_bar.buttons["ADJ"]

    def interfere():
        button.click()
        for write in (
            project.undo,
            lambda: project.remember(cursor=9),
            lambda: project.add_layers("", project.layers),
        ):
            with pytest.raises(InputError, match="being stored"):
                write()

    during("x", interfere)
    assert user.tags() == stored_tags(project) == ["X", "NOUN", "VERB", "ADV", "ADV"]


def test_keys_wait_for_their_own_window_and_leave_the_others_alone(user, during, qtbot):
    qtbot.addWidget(other := QLineEdit())
    other.show()
    user.window.activateWindow()
    user.wait_until(user.window.isActiveWindow)

    def type_in_both():
        type_in(user.window, "v")
        other.activateWindow()
        user.wait_until(other.isActiveWindow)
        type_in(other, "un")

    during("x", type_in_both)
    user.wait_until(lambda: True)
    assert (other.text(), user.tags()[:2]) == ("un", ["X", "NOUN"])
    user.window.activateWindow()
    user.wait_until(lambda: user.workspace.cursor == 2)
    assert user.tags() == ["X", "VERB", "VERB", "ADV", "ADV"]
