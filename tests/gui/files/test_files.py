import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from postille.core.formats.reading import read_document
from postille.gui.files import adding, export, revising
from tests.builders import to_correct

CORRECTIONS = "Mot;Prédiction;Correction\nLe;DET;\nchat;VERB;noun\ndort;VERB;\n"


@pytest.fixture
def file(tmp_path):
    def file(name, content):
        (tmp_path / name).write_text(content, encoding="utf-8")
        return tmp_path / name

    return file


def run(user, action):
    user.window.commands[action].trigger()
    user.settle()


def dialog_of(user):
    user.wait_until(QApplication.activeModalWidget)
    user.settle()
    return QApplication.activeModalWidget()


def choose(user, box, title):
    QTest.keyClicks(box, title)
    user.settle()


def test_an_ambiguous_table_gets_a_preview_in_which_columns_are_assigned(user, file):
    user.open(file("two.csv", "le;DET;DET\nchat;NOUN;VERB\n"))
    dialog = dialog_of(user)
    assert (dialog.table.item(2, 0).text(), user.page) == ("chat", None)
    choose(user, dialog.roles[0], "Lea")
    assert not dialog.proceed.isEnabled() and "No column holds the words" in dialog.summary.text()
    QTest.qWait(QApplication.keyboardInputInterval() + 50)
    for box, title in zip(dialog.roles, ["Word", "Ref", "Pre"], strict=True):
        choose(user, box, title)
    assert dialog.summary.text().startswith("2 words")
    user.click(dialog.proceed)
    user.settle()
    assert (user.tags(), user.workspace.system.words.strings("tag")) == (["DET", "NOUN"], ["DET", "VERB"])


def test_the_reading_of_empty_cells_is_stated_and_changed_in_one_click(user, file):
    user.open(file("sheet.csv", CORRECTIONS))
    assert "2 empty cells are read as “the tagger is right”" in user.notices()["empty"]
    assert user.workspace.comparison.coverage.reviewed == 3
    user.take_offer("empty", "Read them as “not checked”")
    assert user.workspace.comparison.coverage.reviewed == 1 and "not checked" in user.notices()["empty"]


def test_export_says_what_is_lost_then_writes(user, tmp_path, monkeypatch):
    monkeypatch.setattr(export, "choose_destination", lambda *arguments: tmp_path / "out.txt")
    user.open_document(to_correct("Le/DET chat/VERB"))
    user.press("Space", "Ctrl+E")
    dialog = dialog_of(user)
    assert "cannot hold" not in dialog.account.text()
    choose(user, dialog.formats, "word")
    assert "Which words were reviewed" in dialog.account.text()
    user.click(dialog.proceed)
    user.settle()
    assert read_document([tmp_path / "out.txt"]).layers[0].words.strings("tag") == ["DET", "VERB"]


def test_a_file_added_as_a_reference_scores_the_prediction(user, file, monkeypatch):
    monkeypatch.setattr(adding, "choose_files", lambda *arguments: [file("gold.txt", "Le/DET chat/NOUN")])
    user.open_document(to_correct("Le/DET chat/VERB"))
    run(user, "add_reference")
    assert (user.workspace.layer.info.name, user.workspace.system.info.name) == ("gold", "tagger")
    assert user.workspace.comparison.error_words().tolist() == [1]


def test_two_taggings_of_one_text_are_one_click_from_their_score(user, file):
    user.open(file("tagger.txt", "Le/DET chat/VERB"), file("reference.txt", "Le/DET chat/NOUN"))
    user.take_offer("prediction", "It is a reference")
    assert (user.workspace.system.info.name, user.workspace.comparison.error_words().tolist()) == (
        "tagger",
        [1],
    )


def test_a_typo_is_fixed_from_the_keyboard_and_undone(user):
    user.open_document(to_correct("Le/DET chta/NOUN dort/VERB"))
    user.press("o", "F2")
    editor = dialog_of(user).editor
    QTest.keyClicks(editor, "petit chat\r")
    user.settle()
    assert user.workspace.project.corpus.content == "Le petit chat dort"
    assert (user.tags()[0], user.selected()) == ("PRON", ["petit", "chat"])
    run(user, "undo")
    assert user.workspace.words.strings("form") == ["Le", "chta", "dort"]


def test_texts_are_added_revised_and_tagged(user, file, monkeypatch):
    monkeypatch.setattr(adding, "choose_files", lambda *arguments: [file("second.txt", "Il rêve.")])
    monkeypatch.setattr(revising, "choose_file", lambda *arguments: file("new.txt", "Il rêve encore."))
    user.open(file("first.txt", "Le chat dort."))
    run(user, "add_texts")
    user.press("x")
    run(user, "new_version")
    assert user.workspace.project.corpus.content == "Le chat dort.\n\nIl rêve encore."
    assert user.tags()[4] == "X" and all(user.tags()) and len(user.workspace.system.words) == 8


def test_an_excluded_passage_is_not_scored(user):
    user.open_document(to_correct("Titre/VERB\nLe/DET chat/NOUN"))
    user.press("n", "Space", "Space")
    user.click_word(0)
    run(user, "exclude_before")
    assert user.workspace.comparison.error_words().tolist() == []
    run(user, "include_passage")
    assert user.workspace.comparison.error_words().tolist() == [0]


def test_a_gutenberg_header_is_kept_until_the_user_excludes_it(user, file):
    user.open(file("book.txt", "A book\n*** START OF THE PROJECT GUTENBERG EBOOK ***\nLe chat dort."))
    assert user.workspace.words.string("form", 0) == "A"
    user.take_offer("exclusion", "Exclude it")
    assert user.workspace.words.string("form", user.workspace.cursor) == "Le"


def test_a_table_of_items_is_left_to_the_classifier_s_window(user, file, monkeypatch):
    opened = []
    monkeypatch.setattr(
        "postille.gui.course.launch.open_items", lambda window, path: opened.append(path.name)
    )
    user.open(file("items.csv", "text,reference,probability\nUne clause,0,0.2\nUne autre,1,0.9\n"))
    assert (opened, user.page, user.notices()) == (["items.csv"], None, {})
