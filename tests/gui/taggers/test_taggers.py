import pytest
from PySide6.QtWidgets import QMessageBox

from postille.core.tagging.catalogue import find_pipeline, stored_folder
from postille.gui.shell.pipeline_box import chosen_pipeline
from postille.gui.taggers.manager import ModelManager
from tests.builders import contents, to_correct
from tests.core.tagging.fixtures import particles, pretend_release, serving


@pytest.fixture
def wheel(monkeypatch):
    return pretend_release(monkeypatch)


def open_manager(user):
    user.window.commands["models"].trigger()
    manager = user.window.findChild(ModelManager)
    last = manager.list.topLevelItem(manager.list.topLevelItemCount() - 1)
    user.click(manager.list.viewport(), manager.list.visualItemRect(last).center())
    return manager


def test_learning_adds_a_layer_and_scores_only_what_was_kept_aside(user, tmp_path, monkeypatch):
    user.open_document(particles())
    mine = contents(user.workspace.words)
    user.window.commands["learn"].trigger()
    user.settle()
    assert "accuracy was 75.0% and is now 100.0%" in user.notices()["learning"]
    assert contents(user.workspace.words) == mine
    assert user.workspace.system.info.name == "adapted-test"
    learned = user.workspace.system.words["seen"].sum()
    assert 0 < user.workspace.comparison.scores.scored == len(user.workspace.words) - learned

    monkeypatch.setattr("postille.gui.taggers.learning.choose_folder", lambda *_: tmp_path)
    user.take_offer("learning", "Save as a pipeline folder…")
    assert find_pipeline(tmp_path / "adapted-test").is_native


def test_learning_needs_reviewed_words(user):
    user.open_document(to_correct("Il/PRON dort/VERB"))
    user.window.commands["learn"].trigger()
    user.settle()
    assert "No word is reviewed" in user.notices()["error"]


def test_download_use_and_remove(user, wheel, monkeypatch):
    user.open_document(to_correct("Il/PRON dort/VERB"))
    with serving(monkeypatch, wheel) as asked:
        manager = open_manager(user)
        assert not asked and not manager.use_button.isEnabled()
        user.click(manager.download_button)
        user.wait_until(manager.use_button.isEnabled)
    user.click(manager.use_button)
    assert user.window.welcome.pipeline.currentData() == chosen_pipeline() == "fr_tiny"

    monkeypatch.setattr(QMessageBox, "exec", lambda _box: QMessageBox.StandardButton.Yes)
    user.click(manager.remove_button)
    user.wait_until(lambda: not manager.jobs.running)
    assert chosen_pipeline() == "builtin" and list(stored_folder().iterdir()) == []


def test_a_download_can_be_cancelled_and_a_bad_one_is_reported(user, wheel, monkeypatch):
    manager = open_manager(user)
    with serving(monkeypatch, wheel[:9], stall=True):
        user.click(manager.download_button)
        user.wait_until(manager.job_bar.isVisible)
        user.click(manager.job_bar.cancel_button)
        user.wait_until(lambda: not any(stored_folder().iterdir()))
    with serving(monkeypatch, b"<html>"):
        user.click(manager.download_button)
        user.wait_until(lambda: manager.notices.shown)
    assert "incomplete or altered" in manager.notices.shown["models"].label.text()
