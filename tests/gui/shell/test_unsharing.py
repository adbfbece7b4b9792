import pytest

from postille.gui.review.gestures import set_tag
from postille.gui.shell import unsharing
from tests.builders import to_correct


@pytest.fixture
def frozen(user, monkeypatch):
    monkeypatch.setattr(unsharing, "_WORDS_COPIED_UNNOTICED", 0)
    user.open_document(to_correct("le/DET chat/NOUN dort/VERB"))
    user.press("x")
    return user.workspace.comparison.copy()


def test_a_pause_frees_the_columns_that_a_snapshot_shared(user, frozen):
    tables = user.workspace.words, user.workspace.comparison.verdicts
    assert all(map(unsharing._shared, tables))
    user.wait_until(lambda: not any(map(unsharing._shared, tables)), 10)
    user.press("v")
    assert (user.tags(), frozen.reference.words.strings("tag")) == (
        ["X", "VERB", "VERB"],
        ["X", "NOUN", "VERB"],
    )
    assert (user.workspace.comparison.error_words().tolist(), frozen.error_words().tolist()) == ([0, 1], [0])


def test_a_key_that_comes_before_the_copies_is_not_overwritten_by_them(user, frozen):
    unsharing._unshare(user.workspace)
    set_tag(user.workspace, "VERB")
    user.window.jobs.join_key("unsharing")
    user.settle()
    assert user.tags() == ["X", "VERB", "VERB"]
    assert user.workspace.comparison.error_words().tolist() == [0, 1]
