"""Keys pressed at random never raise, never leave a view out of step, and can all be undone."""

import random

import pytest

from postille.core.evaluation.comparison import Comparison
from postille.gui.correction import background
from tests.builders import contents
from tests.core.correction.documents import doubting

LISTING = "Viens/PROPN -/PUNCT tu/VERB du=de/ADP+le/DET ciel/NOUN des/ADP grands-pères/NOUN\n" * 4
KEYS = """n v o d b q w e e e g z k l h f Space Space Return Return Del Esc Tab Shift+Tab Left
Right Right Up Down End Home
Ctrl+End Ctrl+Z Ctrl+Z Ctrl+Shift+Z Ctrl+D Ctrl+G Ctrl+L Ctrl+Shift+L Ctrl+K Ctrl+J Ctrl+M Ctrl+N
Ctrl+F Ctrl+Left Ctrl+Right Ctrl+Return cell list"""


@pytest.mark.parametrize("seed", range(2))
def test_any_keys(user, monkeypatch, seed):
    monkeypatch.setattr(background, "_WORDS_AT_ONCE", 1000 * (seed % 2))
    user.open_document(doubting(LISTING, dict.fromkeys(range(0, 32, 3), (0.6, "PRON"))))
    workspace, page, chance = user.workspace, user.page, random.Random(seed)
    start = contents(workspace.words)
    for key in chance.choices(KEYS.split(), k=400):
        if key == "cell":
            user.click(page.scores.matrix.all_errors)
        elif key == "list":
            (
                page.concordance.table if page.concordance.isVisible() else page.views.currentWidget()
            ).setFocus()
        else:
            user.press(key)
        if chance.random() < 0.2:
            page.focus_words()
        assert (workspace.selection.words < len(workspace.words)).all()
        assert page.concordance.model.rowCount() == len(workspace.selection)
    user.settle()
    recount = Comparison(workspace.project.corpus, workspace.layer, workspace.system)
    assert workspace.comparison.coverage == recount.coverage
    while workspace.project.undo():
        pass
    assert contents(workspace.words) == start
