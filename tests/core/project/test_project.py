import random
from contextlib import closing

import numpy as np
import pytest

from postille.core.corpus.columns import Route, Status
from postille.core.corpus.text import Text
from postille.core.corpus.words import Words
from postille.core.errors import InputError
from postille.core.progress import no_progress
from postille.core.project import effort, encoding, pages, review
from postille.core.project.edits import Assign, Rewrite, Splice
from postille.core.project.project import Project, read_project, write_project
from tests.builders import contents, to_correct

LISTING = "Viens/PROPN -tu/VERB du=de/ADP+le/DET ciel/NOUN\nÔ/NOUN Beauté/NOUN !/PUNCT"


@pytest.fixture
def project(tmp_path):
    with closing(Project.create(tmp_path / "a.postille", to_correct(LISTING))) as opened:
        yield opened


def state(project):
    return project.corpus, [(layer.info, contents(layer.words)) for layer in project.layers]


def test_a_tag_changes_the_person_and_not_the_prediction(project):
    mine = project.layer(1)
    project.apply("tag", review.set_tag(mine, np.array([0, 4]), "NOUN", Route.PICKED))
    assert mine.words["status"][[0, 4]].tolist() == [Status.CORRECTED, Status.CONFIRMED]
    assert project.layer(0).words.string("tag", 0) == "PROPN"
    project.apply("clear", review.unreview(mine, np.array([0])))
    assert (mine.words.string("tag", 0), mine.words["status"][0]) == ("PROPN", Status.UNREVIEWED)


def test_a_prediction_is_frozen(project):
    with pytest.raises(InputError, match="cannot be edited"):
        review.set_tag(project.layer(0), np.array([0]), "VERB", Route.IN_ORDER)


def test_confirming_a_stretch_keeps_marks_of_doubt(project):
    mine = project.layer(1)
    project.apply("unsure", review.mark_unsure(mine, np.array([1]), Route.IN_ORDER))
    project.apply("confirm", review.confirm(mine, np.arange(3), Route.IN_ORDER))
    assert mine.words["status"][:4].tolist() == [Status.CONFIRMED, Status.UNSURE, Status.CONFIRMED, 0]


def test_sentences_and_tokens(project):
    words = project.layer(0).words
    assert [words.sentence_of(word) for word in (0, 4, 5, 7)] == [
        range(5),
        range(5),
        range(5, 8),
        range(5, 8),
    ]
    assert words.token_of(3) == range(2, 4)
    assert words.word_at(project.corpus.content.index("du")) == 2


def test_a_snapshot_ignores_later_edits(project):
    project.apply("tag", review.set_tag(project.layer(1), np.array([0]), "X", Route.IN_ORDER))
    snapshot = project.snapshot()
    project.apply("tag", review.set_tag(project.layer(1), np.array([0]), "VERB", Route.IN_ORDER))
    assert snapshot.layers[1].words.string("tag", 0) == "X"


def test_rewriting_moves_the_words_that_follow(project):
    before = state(project)
    texts = (Text("text", 0, len(project.corpus.content) + 4),)
    project.apply("insert", [Rewrite(0, 0, "Oh! ", texts, ())])
    document, _settings = read_after_settling(project)
    assert document.corpus.content.startswith("Oh! Viens")
    assert [layer.words["start"][0] for layer in document.layers] == [4, 4]
    project.undo()
    assert state(project) == before


def read_after_settling(project):
    project.database.settle()
    return read_project(project.path)


def test_an_added_layer_gets_a_free_name_and_can_be_undone(project):
    (added,) = project.add_layers("copy", [project.layer(1)])
    assert added.info.name == "mine (2)"
    project.undo()
    assert [layer.info.name for layer in read_after_settling(project)[0].layers] == ["tagger", "mine"]


@pytest.fixture(params=["in place", "apart"])
def reopen(request, monkeypatch):
    """Opens projects whose gestures are all short, or all long and kept in pieces."""
    if request.param == "in place":
        return Project
    monkeypatch.setattr(effort, "_NOTICEABLE", 0)
    monkeypatch.setattr(encoding, "_PIECE_LENGTH", 2)

    def open_waiting(path):
        project = Project(path)
        project.wait = lambda work: work(no_progress)
        return project

    return open_waiting


@pytest.mark.parametrize("added", [9, 40, 2000])
def test_an_insertion_in_the_middle_makes_no_page_that_would_slow_the_keys(tmp_path, monkeypatch, added):
    monkeypatch.setattr(pages, "PAGE_WORDS", 4)
    with closing(Project.create(tmp_path / "a.postille", to_correct("mot/NOUN " * 200))) as project:
        rows = Words.of(start=[40] * added, form=[f"w{rank}" for rank in range(added)])
        project.apply("insert", [Splice(1, 10, 10, rows)])
        stored = pages.WordPages(layer=1)
        assert contents(stored.read(project.database.connection)) == contents(project.layer(1).words)
        assert np.diff(stored.bounds).max() <= 8


@pytest.mark.parametrize("seed", range(8))
def test_any_history_survives_reopening_and_undoes_to_the_start(tmp_path, monkeypatch, reopen, seed):
    monkeypatch.setattr(pages, "PAGE_WORDS", 3)
    chance = random.Random(seed)
    write_project(tmp_path / "a.postille", to_correct(LISTING))
    project = reopen(tmp_path / "a.postille")
    start = state(project)
    for turn in range(60):
        length = len(project.layer(1).words)
        first = chance.randint(0, length)
        match chance.choice(["assign", "splice", "splice", "undo", "redo", "reopen"]):
            case "assign" if first < length:
                values = Words.of(**{chance.choice(["tag", "note", "lemma"]): [f"v{turn}"]})
                project.apply("assign", [Assign(1, np.array([first]), values)])
            case "splice":
                count = chance.randint(0, 7)
                rows = Words.of(start=[turn] * count, form=[f"w{turn}"] * count)
                project.apply("splice", [Splice(1, first, chance.randint(first, length), rows)])
            case "undo":
                project.undo()
            case "redo":
                project.redo()
            case "reopen":
                before = state(project)
                project.close()
                project = reopen(project.path)
                assert state(project) == before
    while project.undo():
        pass
    assert state(project) == start
    project.close()


def test_an_edit_copies_a_column_only_while_something_shares_it():
    words = Words.of(start=range(100))
    address = lambda: words["start"].__array_interface__["data"][0]  # noqa: E731
    words.assign(slice(1), Words.of(start=[7]))
    before = address()
    words.copy()
    words.assign(slice(1), Words.of(start=[8]))
    assert address() == before
    view = words.copy()["start"][:5]
    words.assign(slice(1), Words.of(start=[9]))
    assert (view[0], words["start"][0]) == (8, 9)


def test_a_copy_that_outlives_its_original_is_edited_in_place():
    words = Words(100, {"start": np.arange(100, dtype=np.int32)})
    heir, twin = words.copy(), words.copy()
    del words
    assert heir.must_copy("start", 100)
    del twin
    view = heir["start"][:5]
    assert heir.must_copy("start", 100)
    del view
    assert not heir.must_copy("start", 100) and heir.must_copy("start", 101)


@pytest.mark.parametrize("seed", range(5))
def test_rewritten_text_and_moved_words_survive_reopening(tmp_path, monkeypatch, reopen, seed):
    monkeypatch.setattr(pages, "PAGE_WORDS", 3)
    monkeypatch.setattr(pages, "PAGE_CHARACTERS", 7)
    chance = random.Random(seed)
    write_project(tmp_path / "a.postille", to_correct((LISTING + "\n") * 4))
    with closing(reopen(tmp_path / "a.postille")) as project:
        for _turn in range(25):
            words = project.layer(0).words
            first = words.token_of(chance.randrange(len(words))).start
            start, replacement = int(words["start"][first]), chance.choice(["", " ", "é" * 20])
            stop = words.token_of(first).stop if chance.random() < 0.5 else first
            end = int(words["end"][first]) if stop > first else start
            removals = [Splice(layer, first, stop, Words()) for layer in (0, 1)]
            project.apply("fix", [*removals, Rewrite(start, end, replacement, project.corpus.texts, ())])
            if chance.random() < 0.3:
                project.undo()
            stored, _settings = read_after_settling(project)
            assert (stored.corpus, [(each.info, contents(each.words)) for each in stored.layers]) == state(
                project
            )
