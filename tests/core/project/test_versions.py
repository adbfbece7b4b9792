"""The fixtures are never made again: they stand for what users have on their disks."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from postille.core.corpus.columns import Status
from postille.core.corpus.words import Words
from postille.core.progress import Cancelled, without_waiting
from postille.core.project import effort, encoding
from postille.core.project.database import FORMAT_VERSION
from postille.core.project.edits import Assign
from postille.core.project.project import Project, read_project

FIXTURES = Path(__file__).parents[2] / "fixtures"


def fixture(version, folder):
    return Path(shutil.copy(FIXTURES / f"format-{version}.postille", folder))


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_project_of_each_format_opens_whole_with_its_history(tmp_path, version):
    with closing(Project(fixture(version, tmp_path))) as project:
        prediction, person, copy = project.layers
        assert project.corpus.content == "Oh ! Viens -tu du ciel\nÔ Beauté"
        assert (person.info.name, copy.info.locked, project.settings["cursor"]) == ("relecture", True, 5)
        assert person.words.strings("tag") == ["VERB", "PRON", "ADP", "DET", "NOUN", "NOUN", "NOUN"]
        assert person.words["status"][[0, 4, 5]].tolist() == [Status.CORRECTED, Status.CONFIRMED, 0]
        assert person.words.string("note", 1) == "inversion"
        assert prediction.words.strings("choices", slice(1)) == ["PROPN", "VERB", ""]
        assert prediction.words["probabilities"][0].tolist() == [0.75, 0.25, 0]
        assert not person.words["opens"][5]
        project.redo()
        assert person.words.string("tag", 5) == "INTJ"
        while project.undo():
            pass
        assert project.corpus.content.startswith("Viens")
        assert [layer.info.name for layer in project.layers] == ["tagger", "mine"]
        for column in ("start", "opens"):
            assert person.words[column].tolist() == prediction.words[column].tolist()
        assert person.words.strings("tag") == prediction.words.strings("tag")


def test_reading_format_1_leaves_the_file_as_it_is(tmp_path):
    path = fixture(1, tmp_path)
    before = path.read_bytes()
    with closing(Project(path)) as project:
        assert len(list(project.history())) == 8
    assert len(read_project(path)[0].layers) == 3
    assert path.read_bytes() == before


def test_format_1_is_brought_up_to_date_by_its_first_long_step(tmp_path, monkeypatch):
    monkeypatch.setattr(encoding, "_PIECE_LENGTH", 2)
    path = fixture(1, tmp_path)
    with closing(Project(path)) as project:
        tags = project.layer(1).words.strings("tag")
        project.apply("one", [Assign(1, np.arange(1), Words.of(tag=tags[:1]))])
        assert project.database.query("PRAGMA user_version") == [(1,)]
        project.apply("all", [Assign(1, np.arange(7), Words.of(tag=["X"]))])
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (FORMAT_VERSION,)
        assert connection.execute("SELECT count(*) FROM piece").fetchone() > (0,)
    with closing(Project(path)) as project:
        project.undo()
        assert project.layer(1).words.strings("tag") == tags


def test_a_failed_step_takes_the_change_of_format_back(tmp_path, monkeypatch):
    def cancel_at_the_end(work):
        def progress(share):
            if share == 1:
                raise Cancelled

        return work(progress)

    monkeypatch.setattr(encoding, "_PIECE_LENGTH", 2)
    monkeypatch.setattr(effort, "_NOTICEABLE", 0)
    edits = [Assign(1, np.arange(7), Words.of(tag=["X"]))]
    with closing(Project(fixture(1, tmp_path))) as project:
        project.wait = cancel_at_the_end
        with pytest.raises(Cancelled):
            project.apply("all", edits)
        assert project.database.query("PRAGMA user_version") == [(1,)]
        project.wait = without_waiting
        project.apply("all", edits)
        assert project.undo().label == "all"
