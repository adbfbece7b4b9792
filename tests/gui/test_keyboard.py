"""What the mouse can do, the keys can do."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from postille.gui.shell.shortcuts import ShortcutSheet
from tests.builders import to_correct


@pytest.fixture
def scored(user):
    user.open_document(to_correct("Il/PRON dort/NOUN bien/ADV ici/ADV"))
    user.press("Space", "v", "Space")
    return user


def test_the_phrases_of_the_headline_are_followed(scored):
    detail = scored.page.scores.headline.detail
    assert detail.text() == "2 of 3 right · 3 of 4 words reviewed"
    scored.press("F6")
    for _step in range(4):
        if not detail.hasFocus():
            scored.press("Shift+Tab")
    scored.press("Return")
    assert scored.selected() == ["Il", "bien"]
    scored.press("Right", "Return")
    assert scored.selected() == ["Il", "dort", "bien"]
    scored.press("Esc")
    assert scored.page.text.hasFocus()


def test_f6_leads_to_the_lines_of_the_concordance(scored):
    scored.click_cell("VERB", "NOUN")
    scored.press("F6")
    assert QApplication.focusWidget() is scored.page.concordance.table


def test_an_action_is_found_in_the_sheet_of_keys_whatever_its_accents(user):
    sheet = ShortcutSheet(user.window.commands, user.window)
    QTest.keyClicks(sheet.filter, "BEAUTE")
    assert [name for name, item in sheet.items.items() if not item.isHidden()] == ["sample"]
    assert [title for title, section in sheet.sections.items() if not section.isHidden()] == ["File"]
