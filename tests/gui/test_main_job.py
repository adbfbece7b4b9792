"""The whole path, with real keys and clicks."""

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication

from postille.core.corpus.columns import Status
from postille.gui.scores.per_class import PRECISION, RECALL

ERRORS = {4: "v", 5: ",", 6: "o", 11: "v", 12: ",", 13: "o", 18: "i"}
CONTROL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def exercise(user):
    user.click(user.window.welcome.cards["exercise"])
    user.settle()
    return user


@pytest.fixture
def corrected(exercise):
    exercise.press(*(ERRORS.get(word, "Space") for word in range(19)))
    return exercise


def headline(user):
    return user.page.scores.headline.score.text()


def test_the_text_has_the_focus_and_nothing_is_scored_at_first(exercise):
    assert exercise.window.windowTitle().endswith("Postille")
    assert exercise.page.text.hasFocus()
    assert (exercise.workspace.cursor, headline(exercise)) == (0, "No score yet")


def test_reading_in_order_gives_the_worked_figures(corrected):
    assert "63.2%" in headline(corrected)
    scores = corrected.page.scores
    scores.tabs.setCurrentWidget(scores.per_tag)
    rows = {row[0]: row[1:] for row in scores.per_tag.scores.cells}
    assert rows["NOUN"] == ("66.7%", "100.0%", "0.800", "4")
    assert rows["INTJ"][0] == "–"
    assert rows["Macro average"][:3] == ("62.96%", "59.26%", "0.4818")
    assert rows["F of the averages"][2] == "0.6105"


def test_touching_only_the_errors_needs_one_more_key(exercise):
    for word, key in ERRORS.items():
        exercise.click_word(word)
        exercise.press(key)
    assert headline(exercise) == "7 corrections"
    exercise.press("Ctrl+Return")
    assert "63.2%" in headline(exercise)


def test_confirming_up_to_here_leaves_the_unread_word(exercise):
    exercise.click_word(4)
    exercise.press("v", "Ctrl+Return")
    assert exercise.workspace.words["status"][:6].tolist() == [1, 1, 1, 1, Status.CORRECTED, 0]


def test_a_cell_selects_its_own_words_and_not_its_mirror(corrected):
    corrected.click_cell("PRON", "VERB")
    assert corrected.workspace.selection.words.tolist() == [6, 13]
    assert corrected.page.concordance.model.cells(1)[1:] == ("tu", "de l'abîme, Ô", "PRON", "VERB")
    corrected.click_cell("VERB", "PRON")
    assert corrected.selected() == []


def test_rows_columns_and_several_cells(corrected):
    corrected.click_cell("PUNCT", None)
    assert corrected.selected() == ["-", "-", ","]
    view = corrected.page.scores.matrix.view
    header = view.horizontalHeader()
    corrected.click(
        header.viewport(), QPoint(header.sectionViewportPosition(view.matrix.columns.index("PROPN")) + 5, 5)
    )
    assert corrected.selected() == ["Viens", "-"]
    corrected.click_cell("INTJ", "NOUN")
    corrected.click_cell("VERB", "ADV", CONTROL)
    assert corrected.selected() == ["sors", "Ô"]
    corrected.click(corrected.page.scores.matrix.all_errors)
    assert corrected.workspace.selection.words.tolist() == list(ERRORS)


def test_a_per_tag_line_selects_the_words_behind_each_figure(corrected):
    table = corrected.page.scores.per_tag
    corrected.page.scores.tabs.setCurrentWidget(table)
    for column, words in ((PRECISION, ["tu", "tu"]), (RECALL, ["Viens", "sors"])):
        index = table.scores.index(table.scores.labels.index("VERB"), column)
        corrected.click(table.viewport(), table.visualRect(index).center())
        assert corrected.selected() == words


def test_shares_of_a_row_and_of_a_column(corrected):
    tab = corrected.page.scores.matrix
    matrix = tab.view.matrix
    cell = matrix.rows.index("PUNCT"), matrix.columns.index("NOUN")
    shown = []
    for display in range(3):
        tab.display.setCurrentIndex(display)
        shown.append(matrix.text(*cell))
    assert shown == ["1", "33%", "17%"]


def test_tab_walks_the_selection_and_skips_no_neighbour(corrected):
    corrected.click(corrected.page.scores.matrix.all_errors)
    assert corrected.workspace.cursor == 4
    corrected.press("m", "Tab")
    assert (corrected.workspace.cursor, len(corrected.workspace.selection)) == (5, 6)
    corrected.press("Tab", "Tab")
    assert corrected.workspace.cursor == 11
    corrected.press("Shift+Tab")
    assert corrected.workspace.cursor == 6


def test_words_are_corrected_in_the_concordance(corrected):
    corrected.click_cell("PRON", "VERB")
    table = corrected.page.concordance.table
    corrected.click(table.viewport(), table.visualRect(table.model().index(1, 1)).center())
    corrected.press("d")
    assert corrected.tags()[13] == "DET"
    assert corrected.workspace.selection.words.tolist() == [6]


def test_the_mouse_alone_corrects(exercise):
    exercise.click_word(4)
    exercise.click(exercise.page.key_bar.buttons["VERB"])
    assert exercise.tags()[4] == "VERB"


def test_undo_and_the_cursor_survive_a_restart(exercise):
    exercise.press("Space", "x", "y", "Ctrl+Z")
    path = exercise.workspace.project.path
    exercise.press("Ctrl+W")
    exercise.open(path)
    assert exercise.workspace.cursor == 2
    exercise.press("Ctrl+Shift+Z")
    assert exercise.tags()[:3] == ["NOUN", "X", "SYM"]
    exercise.press(*["Ctrl+Z"] * 5)
    assert exercise.tags()[:3] == ["NOUN", "ADP", "DET"]
    assert not exercise.workspace.words["status"].any()


def test_delete_takes_a_review_back(exercise):
    exercise.press("x", "Left", "Del")
    assert (exercise.tags()[0], exercise.workspace.words["status"][0]) == ("NOUN", Status.UNREVIEWED)


def test_the_key_of_the_exercise(exercise):
    exercise.press("Return")
    exercise.take_offer("exercise", "Reveal the key")
    assert "63.2%" in headline(exercise)
    exercise.press("x")
    assert exercise.tags()[exercise.workspace.cursor] != "X"
    assert "cannot be edited" in exercise.notices()["locked"]
    exercise.take_offer("exercise", "Score my answers")
    exercise.take_offer("exercise", "Back to the exercise")
    assert "locked" not in exercise.notices()


def test_a_pasted_text_is_tagged_and_offers_alternatives(user):
    QGuiApplication.clipboard().setText("Le chat dort sur le lit.")
    user.press("Ctrl+V")
    user.settle()
    assert user.tags() == ["DET", "NOUN", "VERB", "ADP", "DET", "NOUN", "PUNCT"]
    assert next(choice for choice in user.page.word.choices if choice.isVisible()).text().startswith("DET ")
    user.press("Return")
    assert "100.0%" in headline(user)


def test_a_dropped_file_opens_and_comes_back_with_its_corrections(user, tmp_path):
    path = tmp_path / "tagged.conllu"
    path.write_text("1\tIl\t_\tPRON\t_\t_\t_\t_\t_\t_\n2\tdort\t_\tNOUN\t_\t_\t_\t_\t_\t_\n\n")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    buttons = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    user.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *buttons))
    user.settle()
    user.press("Space", "v", "Ctrl+W")
    user.open(path)
    assert user.tags() == ["PRON", "VERB"]
    user.take_offer("resumed", "Start afresh")
    assert user.tags() == ["PRON", "NOUN"]
    user.take_offer("prediction", "It is a reference")
    assert [layer.info.name for layer in user.workspace.project.layers] == ["tagged"]
    assert user.workspace.words["status"].all()


@pytest.mark.parametrize("content", [b"", b"\x00\x01\x02\xff" * 50, None])
def test_a_bad_file_gives_one_message_and_leaves_the_work_open(exercise, tmp_path, content):
    path = tmp_path / "bad.txt"
    if content is not None:
        path.write_bytes(content)
    exercise.press("x")
    exercise.open(path)
    assert "bad.txt" in exercise.notices()["error"]
    assert exercise.tags()[0] == "X"


def test_the_models_keep_qt_s_contract(corrected, qtmodeltester):
    corrected.click_cell("PRON", "VERB")
    scores = corrected.page.scores
    scores.tabs.setCurrentWidget(scores.per_tag)
    for model in (scores.matrix.view.matrix, scores.per_tag.scores, corrected.page.concordance.model):
        qtmodeltester.check(model)
        assert model.rowCount()
