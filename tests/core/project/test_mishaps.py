"""Each mishap ends with every acknowledged edit, or a clear message, and never makes the file worse."""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import textwrap
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from postille.core.corpus.columns import Route
from postille.core.errors import InputError, StorageError
from postille.core.project import review
from postille.core.project.database import FORMAT_VERSION
from postille.core.project.project import Project, read_project, write_project
from tests.builders import to_correct

posix_only = pytest.mark.skipif(os.name != "posix", reason="uses POSIX limits, users or renames")
PRELUDE = """
import os, sys, numpy as np, traceback
from pathlib import Path
from postille.core.errors import PostilleError
from postille.core.project import review
from postille.core.project.project import Project, read_project
path = Path(sys.argv[1])
def retag(project, word):
    project.apply("tag", review.set_tag(project.layer(1), np.array([word]), "X", 0))
"""


@pytest.fixture
def path(tmp_path):
    write_project(tmp_path / "work.postille", to_correct("le/DET chat/NOUN dort/VERB\n" * 200))
    return tmp_path / "work.postille"


def retag(project, word):
    project.apply("tag", review.set_tag(project.layer(1), np.array([word]), "X", Route.IN_ORDER))


def retagged(path):
    return np.flatnonzero(read_project(path)[0].layers[1].words.where("tag", "X")).tolist()


def in_another_process(path, script):
    command = [sys.executable, "-c", PRELUDE + textwrap.dedent(script), str(path)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()


@posix_only
def test_a_full_disk_refuses_the_edit_and_keeps_the_others(path):
    count, in_memory, message = in_another_process(
        path,
        """
        import resource
        project = Project(path)
        resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size + 100_000, -1))
        try:
            for word in range(600):
                retag(project, word)
        except PostilleError as error:
            print(word, project.layer(1).words.where("tag", "X").sum(), error, sep="\\n")
        resource.setrlimit(resource.RLIMIT_FSIZE, (-1, -1))
        retag(project, 599)
        sys.stdout.flush()
        os._exit(0)
        """,
    )
    assert "disk is full" in message
    assert 0 < int(count) == int(in_memory)
    assert retagged(path) == [*range(int(count)), 599]


@posix_only
@pytest.mark.parametrize("copied_while_open", [False, True])
def test_a_read_only_folder_opens_and_refuses_edits(path, copied_while_open):
    with closing(Project(path)) as project, tempfile.TemporaryDirectory() as folder:
        retag(project, 1)
        project.database.settle() if copied_while_open else project.close()
        protected = Path(shutil.copy(path, folder))
        protected.chmod(0o444)
        protected.parent.chmod(0o555)
        before = protected.read_bytes()
        tag, message = in_another_process(
            protected,
            """
            if os.geteuid() == 0:
                os.setuid(65534)
            project = Project(path)
            try:
                retag(project, 0)
            except PostilleError as error:
                print(project.layer(1).words.strings("tag")[:2], error, sep="\\n")
            """,
        )
        assert tag == "['DET', 'X']" and "protected" in message
        assert protected.read_bytes() == before


def test_a_second_window_is_refused_but_the_command_line_reads(path):
    with closing(Project(path)) as project:
        retag(project, 0)
        project.database.settle()
        message, tag = in_another_process(
            path,
            """
            try:
                Project(path)
            except PostilleError as error:
                print(error)
            print(read_project(path)[0].layers[1].words.string("tag", 0))
            """,
        )
        assert "open in another window" in message and tag == "X"
        with pytest.raises(StorageError, match="open in another window"):
            write_project(path, to_correct("a/X"))
        retag(project, 1)
    assert retagged(path) == [0, 1]
    assert [file.name for file in path.parent.iterdir()] == [path.name]


def test_a_copy_of_an_idle_project_is_whole(path):
    with closing(Project(path)) as project:
        retag(project, 3)
        project.database.settle()
        in_another_process(path, "import shutil; shutil.copy(path, path.with_name('copy.postille'))")
    assert retagged(path.with_name("copy.postille")) == [3]


@posix_only
def test_a_project_moved_while_open_keeps_its_edits_and_can_be_saved_elsewhere(path):
    moved, saved = path.with_name("moved.postille"), path.with_name("saved.postille")
    with closing(Project(path)) as project:
        retag(project, 0)
        path.rename(moved)
        with pytest.raises(StorageError, match="moved or deleted"):
            retag(project, 1)
        project.database.copy_to(saved)
        project.continue_in(saved)
        retag(project, 2)
    assert (retagged(moved), retagged(saved)) == ([0], [0, 2])


def test_a_truncated_project_is_refused_and_left_as_it_is(path):
    whole = path.read_bytes()
    for length in [0, 50, *range(100, len(whole), 2048), len(whole) - 4096, len(whole) - 1]:
        path.write_bytes(whole[:length])
        with pytest.raises(InputError, match=r"damaged|not a Postille project"):
            Project(path)
        assert path.read_bytes() == whole[:length]


def test_altered_words_are_noticed(path):
    with closing(sqlite3.connect(path)) as connection, connection:
        (blob,) = connection.execute("SELECT data FROM block WHERE name = 'tag'").fetchone()
        altered = blob[:-6] + bytes([blob[-6] ^ 1]) + blob[-5:]
        connection.execute("UPDATE block SET data = ? WHERE name = 'tag'", (altered,))
    with pytest.raises(InputError, match="damaged"):
        Project(path)


def test_a_project_from_a_newer_version_is_refused_and_left_as_it_is(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    before = path.read_bytes()
    with pytest.raises(InputError, match="newer Postille"):
        Project(path)
    assert path.read_bytes() == before
