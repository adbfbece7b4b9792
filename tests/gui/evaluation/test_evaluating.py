"""Rules, explanations, charts, ranking, agreement, adjudication and reports, by keys and clicks."""

import json
import shlex

import pytest
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication

from postille.core.cli.main import main
from postille.core.corpus.layer import Document, as_reference
from postille.core.corpus.words import Words
from postille.core.evaluation.rules import Rules
from postille.core.formats.writing import write_document
from postille.core.project.project import read_project
from postille.gui.evaluation import line_up
from postille.gui.scores.per_class import RECALL
from postille.gui.theme import colours
from postille.gui.widgets import choosers
from tests.builders import tagged, to_correct

KEY = "Elle/PRON est/AUX partie/VERB <b>/SYM ./PUNCT\nLe/DET chat/NOUN dort/VERB ./PUNCT"
FIRST = KEY.replace("AUX", "VERB").replace("SYM", "NOUN")
SECOND = KEY.replace("chat/NOUN", "chat/ADJ")


@pytest.fixture
def scoring(user):
    key, first = tagged(KEY, "key"), tagged(FIRST, "first").layers[0]
    sure = [[0.6 if tag in ("VERB", "NOUN") else 1, 0, 0] for tag in first.words.strings("tag")]
    first.words.assign(slice(None), Words.of(probabilities=sure))
    user.open_document(Document(key.corpus, [as_reference(key.layers[0]), first]))
    return user


def run(user, command):
    user.window.commands[command].trigger()
    user.settle()
    return QApplication.activeModalWidget() or user.page.scores.tabs.currentWidget().contents


def accept(user, dialog):
    user.click(dialog.proceed)
    user.settle()
    user.window.activateWindow()
    user.wait_until(user.window.isActiveWindow)


def click_number(user, sheet, *path):
    """Click the last of these texts, each being found after the one before."""
    cursor = QTextCursor(sheet.document())
    for text in path:
        cursor = sheet.document().find(text, cursor)
        assert not cursor.isNull(), (text, sheet.toPlainText())
    cursor.setPosition(cursor.selectionStart())
    sheet.setTextCursor(cursor)
    user.click(sheet.viewport(), sheet.cursorRect(cursor).center() + QPoint(3, 0))


def written(user, name, listing):
    document = tagged(listing)
    write_document(path := user.folder / name, document.corpus, as_reference(document.layers[0]))
    return path


def test_the_headline_and_each_tag_explain_themselves_with_the_user_s_counts(scoring):
    panel = scoring.page.scores
    scoring.click(panel.headline.score, QPoint(20, 10))
    assert (scoring.selected(), panel.explainer.formula.text()) == (["est", "<b>"], "7 / 9 = 77.78%")
    panel.tabs.setCurrentWidget(panel.per_tag)
    index = panel.per_tag.scores.index(panel.per_tag.scores.labels.index("AUX"), RECALL)
    scoring.click(panel.per_tag.viewport(), panel.per_tag.visualRect(index).center())
    assert (panel.explainer.title.text(), panel.explainer.formula.text()) == ("Recall · AUX", "0 / 1 = 0.00%")
    scoring.press("v")
    assert panel.explainer.isHidden()


def test_merges_and_costs_stand_beside_the_plain_score_and_are_kept(scoring):
    dialog = run(scoring, "rules")
    scoring.click(dialog.merge_button)
    dialog.expected.setCurrentText("SYM")
    dialog.predicted.setCurrentText("NOUN")
    scoring.click(dialog.cost_button)
    scoring.click(dialog.punctuation, QPoint(6, dialog.punctuation.height() // 2))
    accept(scoring, dialog)
    path = scoring.workspace.project.path
    scoring.press("Ctrl+W")
    scoring.open(path)
    headline = scoring.page.scores.headline
    assert headline.score.text() == "Accuracy 85.7%"
    assert headline.caveat.text().startswith("plain 71.4% · weighted 92.9%")
    assert headline.apart.text() == "without punctuation · AUX+VERB"
    scoring.click_cell("AUX+VERB", "AUX+VERB")
    assert scoring.selected() == ["est", "partie", "dort"]


def test_training_sentences_are_never_the_accuracy(user):
    key, trained = tagged(KEY, "key"), tagged(FIRST).layers[0]
    trained.words.assign(slice(5, None), Words.of(seen=[True]))
    user.open_document(Document(key.corpus, [as_reference(key.layers[0]), trained]))
    headline = user.page.scores.headline
    assert headline.score.text() == "Accuracy 60.0%"
    user.click(headline.apart, QPoint(10, 5))
    assert headline.score.text() == "100.0% on training data"


def test_the_reasons_can_be_clicked_and_follow_the_corrections(scoring):
    sheet = run(scoring, "why").sheet
    click_number(scoring, sheet, "Forms most often wrong", "<b>", "1")
    assert scoring.selected() == ["<b>"]
    click_number(scoring, sheet, "By capitalisation", "Capitalised", "100.00%")
    assert (scoring.selected(), scoring.page.scores.explainer.formula.text()) == (
        ["Elle", "Le"],
        "2 / 2 = 100.00%",
    )
    scoring.press("x")
    scoring.wait_until(lambda: "X → PRON" in sheet.toPlainText(), 5)


def test_every_tab_has_something_to_say_before_any_review(user):
    user.open_document(to_correct(KEY))
    for name in ("metrics", "why", "ranking", "agreement"):
        assert run(user, name).sheet.toPlainText().startswith(("No accuracy", "To rank", "Agreement needs"))
    assert run(user, "charts").note.text() == "The charts appear once there is something to score."


def test_a_column_that_the_system_lacks_is_not_scored_as_zero(scoring):
    scoring.workspace.words.assign(slice(None), Words.of(lemma=["x"]))
    scoring.workspace.set_rules(Rules(column="lemma"))
    assert scoring.page.scores.headline.detail.text().startswith("“first” has nothing in the column")


def test_noise_selects_only_the_wrong_words_of_a_column(scoring):
    click_number(scoring, run(scoring, "metrics").sheet, "Scores by class", "VERB", "33.33%")
    assert scoring.selected() == ["est"]


def test_bars_and_points_select_their_words(scoring):
    tab = run(scoring, "charts")
    scoring.wait_until(lambda: tab.bars.getViewBox().height() > 50, 5)
    for chart, x, y, words in (
        (tab.bars, 0.3, tab.bars.bars.labels.index("VERB") - 0.2, ["est", "partie", "dort"]),
        (tab.calibration, 1, 1, ["Elle", ".", "Le", "."]),
    ):
        chart.grab()
        scoring.click(chart.viewport(), chart.mapFromScene(chart.getViewBox().mapViewToScene(QPointF(x, y))))
        assert scoring.selected() == words


def test_a_folder_of_files_is_ranked(scoring, monkeypatch):
    (scoring.folder / "class").mkdir()
    written(scoring, "class/zoe.conllu", SECOND)
    monkeypatch.setattr(choosers, "choose_folder", lambda *_: scoring.folder / "class")
    sheet = run(scoring, "add_system_folder").sheet
    assert sheet.toPlainText().index("1. zoe") < sheet.toPlainText().index("2. first")
    click_number(scoring, sheet, "Are the gaps real?", "zoe", "first", "1")
    assert (scoring.selected(), scoring.workspace.system.info.name) == (["chat"], "zoe")


def test_another_text_is_refused_and_adds_nothing(scoring, monkeypatch):
    other = written(scoring, "other.conllu", "Rien/PRON de/ADP commun/ADJ ici/ADV")
    monkeypatch.setattr(choosers, "choose_files", lambda *_: [other])
    scoring.window.commands["add_systems"].trigger()
    scoring.settle()
    assert "other.conllu: This is not the same text" in scoring.notices()["error"]
    assert len(scoring.workspace.project.layers) == 2


def test_a_blind_copy_comes_back_and_is_adjudicated(scoring, monkeypatch):
    home, copy = scoring.workspace.project.path, scoring.folder / "Anne.postille"
    monkeypatch.setattr(choosers, "choose_destination", lambda *_: copy)
    dialog = run(scoring, "annotator_copy")
    dialog.name.setText("Anne")
    accept(scoring, dialog)
    assert [layer.words.strings("tag") for layer in read_project(copy)[0].layers] == [[""] * 9]
    scoring.open(copy)
    scoring.press(*"ov")
    assert scoring.page.scores.headline.score.text() == "7 words to tag"
    scoring.press(*"vy,djv,")
    scoring.open(home)

    monkeypatch.setattr(choosers, "choose_files", lambda *_: [copy])
    sheet = run(scoring, "add_annotators").sheet
    click_number(scoring, sheet, "Observed agreement", "77.78%")
    assert scoring.selected() == ["est", "chat"]
    assert "Human F" in sheet.toPlainText()

    scoring.click_word(0)
    accept(scoring, run(scoring, "adjudicate"))
    bar = scoring.page.centre.itemAt(scoring.page.centre.count() - 1).widget()
    assert [choice.text() for choice in bar.proposals if choice.isVisible()] == ["AUX (a)", "VERB (v)"]
    assert (scoring.workspace.system, bar.left.text()) == (None, "Left to decide: 2")
    scoring.press("a")
    scoring.click(bar.proposals[1])
    scoring.wait_until(lambda: scoring.workspace.system, 5)
    assert scoring.tags() == tagged(KEY).layers[0].words.strings("tag")
    assert scoring.workspace.words["status"].all()
    # The queue is put away, the cursor has not gone back to the first decision, and a tagger is scored.
    assert (bar.isVisible(), scoring.page.concordance.isVisible(), scoring.workspace.cursor) == (
        False,
        False,
        6,
    )
    assert scoring.page.scores.headline.score.text() == "Accuracy 77.8%"
    assert [layer.info.name for layer in line_up.ranked(scoring.workspace).chosen] == ["first"]
    scoring.press("Ctrl+Z")
    assert (bar.isVisible(), bar.left.text()) == (True, "Left to decide: 1")
    scoring.click_word(0)
    scoring.window.commands["undecided"].trigger()
    assert (scoring.selected(), scoring.workspace.cursor) == (["chat"], 6)


def test_an_error_has_its_colour_in_the_list_and_a_chosen_total_stays_legible(scoring):
    scoring.click_cell(None, "VERB")
    lines, view = scoring.page.concordance.model, scoring.page.scores.matrix.view
    assert (scoring.selected(), [*map(lines.is_error, range(3))]) == (
        ["est", "partie", "dort"],
        [True, False, False],
    )
    inside = view.visualRect(view.currentIndex()).topLeft() + QPoint(6, 6)
    assert view.viewport().grab().toImage().pixelColor(inside) == colours().paper


def test_no_empty_report_is_written_before_any_review(user):
    user.open_document(to_correct(FIRST))
    user.press("Ctrl+R")
    assert QApplication.activeModalWidget() is None
    assert "Confirm or correct some words first" in "".join(user.notices().values())


def test_a_report_on_the_selection_quotes_a_command_that_gives_the_same_figures(scoring, monkeypatch, capsys):
    path = scoring.folder / "report.json"
    monkeypatch.setattr(choosers, "choose_destination", lambda *_: path)
    scoring.click_cell("SYM", "NOUN")
    scoring.press("Ctrl+R")
    dialog = QApplication.activeModalWidget()
    dialog.format.setCurrentIndex(dialog.format.findData(".json"))
    dialog.scope.setCurrentIndex(1)
    accept(scoring, dialog)
    report = json.loads(path.read_text(encoding="utf-8"))
    assert [row[2] for row in report["tables"][-1]["rows"]] == ["<b>"]
    monkeypatch.chdir(scoring.folder)
    assert main([*shlex.split(report["about"]["Command"])[1:], "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["systems"] == report["systems"]
