"""Opens the windows of the other evaluations, and uses them through keys and clicks."""

from PySide6.QtTest import QTest

from postille.gui.course.frame import Frame
from postille.gui.widgets import choosers


def settle(user):
    user.wait_until(lambda: not any(owner.jobs.running for owner in [user.window, *Frame.opened]))


def newest(user):
    settle(user)
    frame = Frame.opened[-1]
    user.wait_until(frame.isVisible, 5)
    frame.activateWindow()
    assert QTest.qWaitForWindowActive(frame)
    return frame


def launch(user, action):
    user.window.commands[action].trigger()
    return newest(user)


def answer_dialogs(monkeypatch):
    """File dialogs return, in turn, what is put in this list."""
    answers = []
    for name in ("choose_file", "choose_files", "choose_folder", "choose_destination"):
        monkeypatch.setattr(choosers, name, lambda *_arguments: answers.pop(0))
    return answers


def click_cell(user, frame, reference, predicted):
    view = frame.results.matrix.view
    index = view.matrix.index(view.matrix.rows.index(reference), view.matrix.columns.index(predicted))
    user.click(view.viewport(), view.visualRect(index).center())


def column_of(view, column):
    return [view.model().index(row, column).data() for row in range(view.model().rowCount())]


def notices(frame):
    return " ".join(notice.label.text() for notice in frame.notices.shown.values())
