from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QInputDialog, QPushButton

from postille.core.tagsets.catalogue import tagset_named
from postille.core.tagsets.editing import Field
from postille.gui.tagsets.model import FIELDS, TagModel


def editor_of(user):
    user.window.commands["tagsets"].trigger()
    user.wait_until(QApplication.activeModalWidget)
    return QApplication.activeModalWidget()


def type_in(editor, row, field, text):
    index = editor.model.index(row, FIELDS.index(field))
    editor.table.edit(index)
    QTest.keyClicks(editor.table.indexWidget(index), text + "\r")
    QApplication.processEvents()


def test_the_model_is_sound(qtmodeltester):
    model = TagModel(lambda key: "")
    model.show(tagset_named("upos").tags[:3])
    qtmodeltester.check(model)
    model.remove(model.add())
    assert model.rowCount() == 3


def test_an_unknown_tagset_gets_a_key_and_a_mapping(user, tmp_path):
    (tmp_path / "presto.txt").write_text("chat/Vv dort/Vv bien/Nc")
    user.open(tmp_path / "presto.txt")
    editor = editor_of(user)
    type_in(editor, 0, Field.KEY, "q")
    assert "already serves for “Mark as unsure”" in editor.refusal.text()
    type_in(editor, 0, Field.KEY, "n")
    type_in(editor, 0, Field.UPOS, "noun")
    user.click(editor.proceed)
    user.window.activateWindow()
    user.wait_until(user.window.isActiveWindow)
    user.press("n")
    assert user.tags() == ["Nc", "Vv", "Nc"]
    assert user.workspace.tagset.find("Nc").upos == ("NOUN",)
    assert user.workspace.system.info.tagset == user.workspace.layer.info.tagset


def test_a_shipped_tagset_is_edited_then_restored(user):
    editor = editor_of(user)
    type_in(editor, 0, Field.TITLE, "substantive")
    user.click(editor.proceed)
    assert tagset_named("upos").tags[0].title == "substantive"
    editor = editor_of(user)
    user.click(editor.revert)
    user.click(editor.proceed)
    assert tagset_named("upos").tags[0].title == "noun"


def test_the_name_of_a_discarded_copy_is_free_again(user, monkeypatch):
    monkeypatch.setattr(QInputDialog, "getText", lambda *_: ("Mine", True))
    editor = editor_of(user)
    copy = next(button for button in editor.findChildren(QPushButton) if button.text() == "Copy…")
    for button in (copy, editor.revert, copy):
        user.click(button)
    assert (editor.refusal.text(), editor.tagsets.currentText()) == ("", "Mine")
