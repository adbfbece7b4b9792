import pytest

from postille.gui.scores.matrix_model import Display
from tests.builders import to_correct


@pytest.fixture
def matrix(user):
    """One error among 1,200 nouns."""
    user.open_document(to_correct("dort/VERB " + "chat/NOUN " * 1199))
    user.press("n", "Return")
    return user.page.scores.matrix.view.matrix


def test_a_share_is_never_rounded_to_nothing_or_to_all(matrix):
    matrix.set_display(Display.ROW_SHARE)
    assert [matrix.text(0, column) for column in range(3)] == [">99%", "<1%", "1,200"]


def test_a_narrow_cell_shortens_what_it_shows_and_shows_nothing_else(matrix):
    assert [matrix.short_text(0, column) for column in range(3)] == ["1k", "1", "1k"]
    matrix.set_display(Display.ROW_SHARE)
    assert [matrix.short_text(0, column) for column in range(3)] == [">99", "<1", "1k"]
