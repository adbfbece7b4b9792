import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QApplication

from tests.builders import to_correct

COPY, MOVE = Qt.DropAction.CopyAction, Qt.DropAction.MoveAction


def holding(content):
    data = QMimeData()
    data.setText(content) if isinstance(content, str) else data.setUrls([content])
    return data


def paste(user, content):
    QGuiApplication.clipboard().setMimeData(holding(content))
    user.press("Ctrl+V")
    user.settle()
    QGuiApplication.clipboard().clear()


def drag(user, content, onto=None, actions=COPY | MOVE):
    """The action that the source is told of, or None if the drop is refused. Shift asks for a move."""
    data = holding(content)
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(
            QPointF(5, 5), actions, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier
        )
        QApplication.sendEvent(onto or user.window, event)
        if not event.isAccepted():
            return None
    user.settle()
    return event.dropAction()


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "chat.txt").write_text("Le/DET chat/NOUN dort/VERB")
    return QUrl.fromLocalFile(path)


def test_a_dropped_file_is_never_taken_from_its_folder(user, file):
    assert drag(user, file, actions=MOVE) is None
    assert drag(user, file) == COPY
    assert user.tags() == ["DET", "NOUN", "VERB"]


def test_a_file_dropped_on_the_search_box_opens(user, file):
    user.open_document(to_correct("Il/PRON"))
    drag(user, file, onto=user.page.correction.search.box)
    assert user.tags() == ["DET", "NOUN", "VERB"]


def test_a_text_can_be_dropped_but_not_a_web_address(user):
    assert drag(user, QUrl("https://example.org/poem")) is None
    assert drag(user, "Il/PRON dort/VERB bien/ADV") == COPY
    assert user.tags() == ["PRON", "VERB", "ADV"]


def test_a_copied_file_is_opened(user, file):
    paste(user, file)
    assert user.tags() == ["DET", "NOUN", "VERB"]


def test_copied_cells_are_read_as_a_table(user):
    paste(user, "mot\ttag\tcorrection\r\nLe\tDET\t\r\nchat\tVERB\tNOUN\r\ndort\tVERB\t\r\n")
    assert user.tags() == ["DET", "NOUN", "VERB"]
    assert user.page.scores.headline.score.text() == "Accuracy 66.7%"


def test_a_pasted_text_is_kept_whole_and_named_by_its_first_words(user):
    text = "Longtemps, je me suis couché de bonne heure et/ou tard.\n\tÀ peine éteinte… 🕯"
    paste(user, text)
    assert user.workspace.project.corpus.content == text
    assert user.window.windowTitle() == "Longtemps je me suis couché de bonne – Postille"
