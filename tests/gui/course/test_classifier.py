import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from postille.core.corpus.words import Words
from postille.core.course.classifier.reading import read_items
from postille.core.course.classifier.storing import read_stored_items
from postille.gui.course.classifier.columns_dialog import ColumnsDialog
from postille.gui.course.classifier.item_list import REFERENCE, TEXT
from postille.gui.course.frame import Frame
from postille.gui.course.launch import open_items
from tests.builders import to_correct
from tests.core.course.samples import CLAUSES
from tests.gui.course.frames import answer_dialogs, click_cell, column_of, launch, newest, notices, settle


@pytest.fixture
def table(tmp_path):
    def save(content=CLAUSES):
        (path := tmp_path / "clauses.csv").write_text(content, encoding="utf-8")
        return path

    return save


@pytest.fixture
def frame(user, table):
    open_items(user.window, table())
    return newest(user)


def cells(frame):
    return frame.results.matrix.view.matrix.counts[:-1, :-1].tolist()


def test_the_slider_moves_the_matrix_the_scores_and_the_markers(user, frame):
    assert cells(frame) == [[3, 2], [1, 2]]
    assert "Always answering “0” scores 62.5%" in frame.detail.text()
    click_cell(user, frame, "0", "1")
    assert column_of(frame.results.list, TEXT) == ["notice", "address"]
    frame.threshold.slider.setFocus()
    user.press("PgUp")
    assert cells(frame) == [[4, 1], [1, 2]]
    assert frame.headline.text().split() == [
        "Accuracy",
        "75.0%",
        "Precision",
        "66.7%",
        "Recall",
        "66.7%",
        "F",
        "0.667",
    ]
    assert frame.threshold.roc.marker.pos().toTuple() == pytest.approx((1 / 5, 2 / 3), abs=0.001)
    user.wait_until(lambda: column_of(frame.results.list, TEXT) == ["notice"], 5)


def test_the_best_threshold_follows_beta_and_can_be_typed(user, frame):
    user.click(frame.threshold.best_button)
    assert frame.threshold.value == 0.3
    frame.beta.setValue(0.25)
    settle(user)
    user.click(frame.threshold.best_button)
    assert frame.threshold.value == 0.9
    frame.threshold.box.setFocus()
    frame.threshold.box.selectAll()
    QTest.keyClicks(frame.threshold.box, "0,15\r")
    assert cells(frame) == [[2, 3], [0, 3]]


def test_a_reference_given_by_hand_is_stored_at_once_and_undone_after_a_restart(user, frame, tmp_path):
    click_cell(user, frame, "0", "1")
    user.press("1")
    assert cells(frame) == [[3, 1], [1, 3]]
    assert column_of(frame.results.list, TEXT) == ["address"]
    # What a kill would leave on the disk.
    for file in frame.project.path.parent.glob("clauses.postille*"):
        shutil.copy(file, tmp_path)
    assert read_stored_items(tmp_path / "clauses.postille").reference.words.string("tag", 3) == "1"
    user.press("Ctrl+W")
    open_items(user.window, tmp_path / "clauses.csv")
    frame = newest(user)
    assert cells(frame) == [[3, 1], [1, 3]]
    assert "as you left it" in notices(frame)
    user.press("Ctrl+Z")
    assert cells(frame) == [[3, 2], [1, 2]]
    assert frame.results.list.selected_ranks() == [range(4, 5)]


def test_recall_waits_until_the_other_items_are_checked(user, table):
    open_items(user.window, table("text,returned\na,yes\nb,yes\nc,yes\nd,no\ne,no\n"))
    frame = newest(user)
    assert frame.headline.text() == "No score yet"
    user.press("Space", "n", "Space")
    assert "Precision 66.7%    Recall –" in frame.headline.text()
    assert "Recall cannot be known yet" in frame.caveat.text()
    user.press("y", "Space")
    assert "Recall 66.7%" in frame.headline.text()
    assert frame.caveat.isHidden()
    user.press("Del")
    assert column_of(frame.results.list, REFERENCE) == ["yes", "no", "yes", "yes", ""]


def test_an_edit_of_many_items_is_counted_in_a_thread(user, frame, monkeypatch):
    for module in ("window", "table_window"):
        monkeypatch.setattr(f"postille.gui.course.classifier.{module}.MANY_ITEMS", 3)
    for keys, counts in ((("Ctrl+A", "Del"), []), (("Ctrl+A", "Space"), [[4, 0], [0, 4]])):
        user.press(*keys)
        settle(user)
        assert cells(frame) == counts
    user.press("Ctrl+Z", "Ctrl+Z")
    settle(user)
    assert cells(frame) == [[3, 2], [1, 2]]


def test_the_list_stays_still_when_an_item_leaves_it(user, table):
    open_items(user.window, table("text,gold,predicted\n" + "a,été,hiver\n" * 200 + "b,hiver,hiver\n"))
    frame = newest(user)
    click_cell(user, frame, "été", "hiver")
    listed = frame.results.list
    listed.setFocus()
    listed.go_to(101)
    listed.verticalScrollBar().setValue(100)
    user.press("h")
    assert (listed.verticalScrollBar().value(), listed.currentIndex().row()) == (100, 101)
    click_cell(user, frame, "hiver", "hiver")
    listed.setFocus()
    user.press("e")
    assert cells(frame)[frame.results.matrix.view.matrix.rows.index("hiver")].count(1) == 1


def test_a_class_typed_goes_to_every_selected_item(user, frame):
    user.press("Shift+Down", "Return")
    QTest.keyClicks(QApplication.focusWidget(), "2")
    user.press("Return")
    user.wait_until(lambda: column_of(frame.results.list, REFERENCE)[:3] == ["2", "2", "1"], 5)


def test_the_size_and_the_panes_are_remembered(user, frame, tmp_path):
    frame.resize(frame.width(), height := frame.height() - 20)
    panes = frame.threshold.parent()
    panes.moveSplitter(panes.sizes()[0] + 15, 1)
    sizes = panes.sizes()
    frame.close()
    open_items(user.window, tmp_path / "clauses.csv")
    frame = newest(user)
    assert (frame.height(), frame.threshold.parent().sizes()) == (height, pytest.approx(sizes, abs=3))


def test_a_new_class_can_be_typed_and_the_table_exported(user, table, tmp_path, monkeypatch):
    open_items(user.window, table("text,gold,predicted\n<b>a,art,art\nb,news,art\nc,sport,news\n"))
    frame = newest(user)
    assert frame.threshold.isHidden()
    user.press("Return")
    QTest.keyClicks(QApplication.focusWidget(), "law")
    user.press("Return")
    user.wait_until(lambda: "law" in frame.results.matrix.view.matrix.rows, 5)
    answer_dialogs(monkeypatch).extend([tmp_path / "out.csv", tmp_path / "out.html"])
    user.click(frame.table_button)
    user.click(frame.export_button)
    settle(user)
    assert read_items(tmp_path / "out.csv").reference.words.strings("tag") == ["law", "news", "sport"]
    assert "&lt;b&gt;a" in (tmp_path / "out.html").read_text(encoding="utf-8")


def test_the_user_is_asked_what_the_table_does_not_say(user, table):
    open_items(user.window, table("A,B,C\nw,fee,0.9\nx,term,0.8\ny,term,0.1\nz,term,0.2\n"))
    settle(user)
    user.take_offer("error", "fee")
    assert cells(newest(user)) == [[1, 0], [1, 2]]
    open_items(user.window, table("A,B,C\nw,fee,fee\nx,term,fee\ny,term,term\n"))
    settle(user)
    dialog = user.window.findChild(ColumnsDialog)
    assert not dialog.proceed.isEnabled()
    for box, role in zip(dialog.boxes, ("text", "reference", "prediction"), strict=True):
        box.setCurrentIndex(box.findData(role))
    user.click(dialog.proceed)
    assert cells(newest(user)) == [[1, 0], [1, 1]]


def test_bad_input_is_explained(user, table):
    open_items(user.window, table(CLAUSES.replace("0.6", "6")))
    settle(user)
    assert "line 3: The probability “6” is outside 0 to 1" in user.notices()["error"]
    assert not Frame.opened


def test_the_usual_open_sends_items_and_their_project_here(user, table):
    user.open(table())
    frame = newest(user)
    project = frame.project.path
    frame.close()
    user.open(project)
    assert cells(newest(user)) == [[3, 2], [1, 2]]
    assert user.page is None


def test_one_tag_against_the_rest_follows_the_corrections(user):
    document = to_correct("Il/PRON porte/NOUN la/DET porte/NOUN")
    choices = [["PRON", "", ""], ["NOUN", "VERB", ""], ["DET", "", ""], ["NOUN", "VERB", ""]]
    shares = [[1, 0, 0], [0.625, 0.375, 0], [1, 0, 0], [0.875, 0.125, 0]]
    system = document.layers[0]
    system.words = system.words.with_columns(Words.of(choices=choices, probabilities=shares))
    user.open_document(document)
    user.press("Space", "v", "Space", "Space")
    frame = launch(user, "one_tag")
    assert (frame.positive.currentData(), cells(frame)) == ("VERB", [[3, 0], [1, 0]])
    frame.threshold.slider.setValue(100)
    assert cells(frame) == [[2, 1], [0, 1]]
    click_cell(user, frame, "not VERB", "VERB")
    user.press("Return")
    assert QTest.qWaitForWindowActive(user.window)
    assert user.workspace.cursor == 3
    user.press("v")
    user.wait_until(lambda: cells(frame) == [[2, 0], [0, 2]], 5)
    user.window.close_project()
    user.wait_until(lambda: True)
    assert not Frame.opened


def test_a_typed_matrix_is_scored_and_kept(user):
    frame = launch(user, "typed_matrix")
    for count in ("20", "", "", "7"):
        if count:
            QTest.keyClick(frame.grid, count[0])
            QTest.keyClicks(QApplication.focusWidget(), count[1:])
            user.press("Return")
            user.wait_until(lambda: True)
        QTest.keyClick(frame.grid, Qt.Key.Key_Tab)
    assert "74.07%" in frame.sheet.toPlainText()
    assert frame.headline.text() == "Accuracy –"
    frame.grid.setCurrentCell(0, 1)
    QGuiApplication.clipboard().setText("240\t60\n80\t620\n")
    user.press("Ctrl+V", "Ctrl+W")
    assert launch(user, "typed_matrix").headline.text() == "Accuracy 86.0%"
