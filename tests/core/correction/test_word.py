import numpy as np
import pytest

from postille.core.corpus.columns import Route, Status
from postille.core.correction.details import set_details
from postille.core.correction.history import History
from postille.core.correction.recut import Piece, Recut, merge_with_next
from postille.core.correction.sentences import split_sentences
from postille.core.correction.tokens import recut_tokens
from postille.core.errors import InputError
from postille.core.project.project import Project
from postille.core.project.review import set_tag
from tests.builders import to_correct


@pytest.fixture
def project(tmp_path):
    project = Project.create(tmp_path / "p.postille", to_correct("Viens/X -/X tu/X du/X ciel/X"))
    yield project
    project.close()


def test_features_are_written_as_conllu_wants_them(project):
    layer = project.layer(1)
    project.apply("", set_details(layer, 4, {"feats": "Number = Sing gender=Masc,Fem", "lemma": " ciel\t"}))
    assert layer.words.string("feats", 4) == "gender=Fem,Masc|Number=Sing"
    assert (layer.words.string("lemma", 4), layer.words["status"][4]) == ("ciel", Status.UNREVIEWED)
    assert set_details(layer, 4, {"lemma": "ciel", "xpos": "_"}) == []


@pytest.mark.parametrize("typed", [{"feats": "masculin"}, {"feats": "A=b=c"}, {"xpos": "N C"}])
def test_malformed_details_are_refused(project, typed):
    with pytest.raises(InputError):
        set_details(project.layer(1), 0, typed)


def test_a_word_s_history_follows_it_through_merges_and_leaves_out_what_is_undone(project):
    layer = project.layer(1)
    project.apply("first", set_tag(layer, np.array([2, 4]), "ADJ", Route.PICKED))
    recut = merge_with_next(project.corpus, layer.words, 1)
    project.apply("merge", recut_tokens(project.corpus, layer, np.array([1]), recut))
    project.apply("split", split_sentences(layer, np.array([2])))
    project.apply("note", set_details(layer, 3, {"note": "see"}))
    project.apply("undone", set_tag(layer, np.array([3]), "NOUN", Route.PICKED))
    project.undo()

    def events(word):
        history = History(project, 1, word)
        while not history.read(0):
            pass
        return [(event.label, [event.before[name] for name in event.changed]) for event in history.events]

    assert events(3) == [("note", [""]), ("first", ["X", Status.UNREVIEWED])]
    assert events(1) == [("merge", [])]
    assert events(0) == []


def test_a_word_s_history_survives_a_change_throughout(project):
    layer = project.layer(1)
    project.apply("first", set_tag(layer, np.array([2]), "ADJ", Route.PICKED))
    split = Recut(1, (Piece(0, 1), Piece(1, 2)))
    project.apply("split", recut_tokens(project.corpus, layer, np.array([0, 3]), split))
    for word, labels in ((3, ["first"]), (5, ["split"]), (6, [])):
        history = History(project, 1, word)
        assert history.read()
        assert [event.label for event in history.events] == labels
