import ctypes
import sys

import pytest
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox, QTextBrowser

from postille.core.corpus.words import Words
from postille.core.desktop_entry import install_desktop_entry
from postille.core.i18n import language
from postille.core.project.backups import backups
from postille.core.project.edits import Splice
from postille.core.project.project import read_project
from postille.core.samples import poem
from postille.gui import preferences, system_check
from postille.gui.application import Application
from postille.gui.shell.safekeeping import BackupDialog, move_project
from postille.gui.shell.shortcuts import ShortcutSheet
from tests.builders import to_correct
from tests.gui.driver import Driver

LISTING = "Il/PRON dort/NOUN bien/ADV"


def paste(user, text):
    QGuiApplication.clipboard().setText(text)
    user.press("Ctrl+V")


def test_no_two_actions_share_a_key(user):
    user.open_document(to_correct(LISTING))
    commands = user.window.commands
    for action_id in commands.records:
        for key in commands[action_id].shortcuts():
            assert commands.holders_of(key) == [action_id]


def test_a_rebound_key_works_and_leaves_its_old_owner(user):
    user.open_document(to_correct(LISTING))
    user.press("F1")
    sheet = user.window.findChild(ShortcutSheet)
    sheet.tree.setCurrentItem(sheet.items["tag.upos.VERB"])
    sheet.key.setKeySequence(QKeySequence("n"))
    assert "NOUN" in sheet.outcome.text()
    sheet.close()
    user.window.activateWindow()
    user.wait_until(user.page.text.hasFocus)
    user.press("n")
    assert user.tags()[0] == "VERB"


def test_save_as_moves_a_project_out_of_the_library_with_its_history(user, tmp_path):
    user.window.commands["exercise"].trigger()
    user.settle()
    user.press("x")
    old = user.workspace.project.path
    move_project(user.window, tmp_path / "mine.postille")
    user.settle()
    user.press("y", "Ctrl+Z", "Ctrl+Z", "i", "Ctrl+W")
    assert not old.exists()
    assert read_project(tmp_path / "mine.postille")[0].layers[1].words.strings("tag")[:2] == ["INTJ", "ADP"]


def test_a_damaged_project_is_restored_from_its_backup(user):
    user.open_document(to_correct(LISTING))
    path = user.workspace.project.path
    user.press("Space", "v")
    user.wait_until(lambda: backups(path))
    user.press("Ctrl+W")
    path.write_bytes(path.read_bytes()[:9000])
    user.open(path)
    user.take_offer("error", "Restore a backup…")
    user.click(user.window.findChild(BackupDialog).restore_button)
    user.settle()
    assert user.tags() == ["PRON", "VERB", "ADV"]


def test_layers_are_copied_locked_and_removed_as_undo_steps(user):
    user.open_document(to_correct(LISTING))
    commands = user.window.commands
    commands["copy_layer"].trigger()
    user.press("x")
    commands["lock_layer"].trigger()
    user.press("x")
    assert user.tags() == ["X", "NOUN", "ADV"] and "read only" in user.window.edited_layer.text()
    user.press("Ctrl+Z")
    commands["remove_layer"].trigger()
    assert user.workspace.layer.info.name == "mine" and user.tags()[0] == "PRON"
    user.press("Ctrl+Z")
    assert len(user.workspace.project.layers) == 3


def test_correcting_starts_early_and_a_cancelled_tagger_resumes(user):
    text = poem().corpus.content * 300
    paste(user, text)
    user.wait_until(lambda: user.page and len(user.workspace.words))
    assert user.window.tagging.running
    user.press("x")
    user.window.job_bar.cancel()
    assert user.workspace.words["end"][-1] < len(text) - 10
    user.take_offer("tagging", "Continue tagging")
    words = user.workspace.words
    tokens = words["part"] == 0
    covered = "".join(
        text[start:end] for start, end in zip(words["start"][tokens], words["end"][tokens], strict=True)
    )
    assert covered == "".join(text.split())
    assert user.tags()[0] == "X" and user.workspace.comparison.coverage.corrections == 1


def test_a_crashed_tagger_gives_one_message_and_loses_nothing(user):
    paste(user, poem().corpus.content * 2000)
    user.wait_until(lambda: user.page and len(user.workspace.words))
    user.press("x")
    for child in user.window.tagging._run._children:
        child.kill()
    user.settle()
    assert list(user.notices()) == ["tagging"] and "stopped unexpectedly" in user.notices()["tagging"]
    assert user.tags()[0] == "X"


def test_a_missing_model_offers_the_built_in_one(user):
    preferences.keep("pipeline", "fr_absent")
    paste(user, "Il dort.")
    user.settle()
    assert "fr_absent" in user.notices()["tagging"]
    user.take_offer("tagging", "Use the built-in tagger")
    assert user.tags() == ["PRON", "VERB", "PUNCT"]


def test_another_tagger_adds_a_layer_and_leaves_the_corrections(user):
    pytest.importorskip("fr_core_news_md")
    paste(user, "Viens-tu du ciel profond ?")
    user.settle()
    user.press("x")
    before = user.tags()
    user.press("Ctrl+Shift+T")
    menu = user.page.toolbar.taggers
    entry = next(action for action in menu.actions() if action.text() == "fr_core_news_md")
    user.click(menu, menu.actionGeometry(entry).center())
    user.settle()
    assert user.workspace.system.info.name == "fr_core_news_md" and len(user.workspace.system.words)
    assert user.tags() == before and preferences.recall("pipeline", "") == ""


def test_a_second_tagger_is_corrected_only_on_request(user):
    paste(user, "Il dort.")
    user.settle()
    user.press("Ctrl+T")
    user.settle()
    assert user.workspace.layer.info.saw == "builtin"
    user.take_offer("hint", "Correct “builtin (2)” instead")
    assert user.workspace.layer.info.saw == user.workspace.system.info.name == "builtin (2)"


@pytest.fixture
def application(qtbot):
    application = Application()
    yield application
    application.window.close()
    application.window.deleteLater()
    application._speak("en")


def test_switching_to_french_keeps_the_project_open(application, tmp_path):
    user = Driver(application.window, tmp_path)
    QTest.qWaitForWindowActive(user.window)
    user.open_document(to_correct(LISTING))
    user.press("Space", "v", "Space")
    user.window.commands["language.fr"].trigger()
    user.wait_until(lambda: language() == "fr" and application.window.page)
    assert application.window.page.scores.headline.score.text() == "Exactitude 66,7\u202f%"


def test_an_unexpected_exception_is_logged_and_shown(application, home):
    application.report_exception(KeyError, KeyError("oops"), None)
    assert "Your work is safe" in application.window.notices.shown["bug"].label.text()
    assert "KeyError: 'oops'" in (home / "postille.log").read_text()


def test_a_missing_library_names_its_package(monkeypatch):
    def load(name):
        if name == "libxcb-cursor.so.0":
            raise OSError

    monkeypatch.setattr(ctypes, "CDLL", load)
    monkeypatch.setattr("sys.platform", "linux")
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    assert "sudo apt install libxcb-cursor0 " in system_check.what_is_missing()


@pytest.mark.skipif(sys.platform != "linux", reason="desktop entries are for Linux")
def test_the_desktop_entry_quotes_its_launcher(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("POSTILLE_LAUNCHER", "/my tools/100%/$postille")
    assert 'Exec="/my tools/100%%/\\\\$postille" %F' in install_desktop_entry().read_text(encoding="utf-8")


def test_edits_that_come_with_new_layers_are_refused_once_words_have_moved(user):
    user.open_document(to_correct(LISTING))
    workspace, project = user.workspace, user.workspace.project
    last_word = workspace.words.take(slice(2, 3))

    def stage_while_the_user_merges(layers, staged):
        workspace.edit("merge", [Splice(workspace.layer.id, 0, 1, Words())])
        yield 0.5

    project.stage = stage_while_the_user_merges
    workspace.add_layers("add", [], lambda added: None, [Splice(workspace.layer.id, 2, 2, last_word)])
    user.settle()
    assert workspace.words.strings("form") == ["dort", "bien"]
    assert "in the meantime" in user.notices()["error"]


def test_about_leads_to_the_credits_of_the_tagger(user):
    user.window.commands["about"].trigger()
    buttons = user.window.findChild(QMessageBox).buttons()
    next(each for each in buttons if each.text() == "Read the model card").click()
    card = user.window.findChild(QTextBrowser)
    assert card.isVisible() and "Sequoia" in card.toPlainText()
