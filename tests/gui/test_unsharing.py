import pytest

from postille.gui import jobs, unsharing
from postille.gui.review.gestures import set_tag
from tests.builders import to_correct


@pytest.fixture
def long_layer(user, monkeypatch):
    monkeypatch.setattr(unsharing, "_WORDS_COPIED_UNNOTICED", 0)
    monkeypatch.setattr(unsharing, "_WORDS_A_STEP", 2)
    monkeypatch.setattr(jobs, "_STEPS_SECONDS", 0)
    user.open_document(to_correct("le/DET chat/NOUN dort/VERB"))
    user.press("x")
    return user


def must_copy(workspace):
    return [workspace.words.must_copy("tag", 3), workspace.comparison.verdicts.must_copy("expected", 3)]


def test_a_snapshot_leaves_the_next_key_nothing_to_copy(long_layer):
    user, workspace, frozen = long_layer, long_layer.workspace, []
    unsharing.sparing_keys(workspace, lambda: frozen.append(workspace.comparison.copy()))
    user.settle()
    assert must_copy(workspace) == [False, False]
    user.press("v")
    assert (user.tags(), frozen[0].reference.words.strings("tag")) == (
        ["X", "VERB", "VERB"],
        ["X", "NOUN", "VERB"],
    )
    assert (workspace.comparison.error_words().tolist(), frozen[0].error_words().tolist()) == ([0, 1], [0])


def test_the_snapshot_of_a_job_is_caught_up_with(long_layer):
    workspace = long_layer.workspace
    frozen = workspace.comparison.copy()
    workspace.jobs.start("", lambda progress: None, lambda _: None)
    assert must_copy(workspace) == [True, True]
    long_layer.wait_until(lambda: must_copy(workspace) == [False, False], 10)
    assert frozen.confusion.total == 1


def test_a_key_in_the_middle_of_the_copy_is_not_overwritten_by_it(long_layer):
    user, called = long_layer, []
    unsharing.sparing_keys(user.workspace, lambda: called.append(True))
    set_tag(user.workspace, "VERB")
    user.settle()
    assert (user.tags(), called) == (["X", "VERB", "VERB"], [])
    assert user.workspace.comparison.error_words().tolist() == [0, 1]
