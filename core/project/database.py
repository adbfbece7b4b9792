"""The SQLite file of a project: opening it safely, transactions, and plain messages when it fails."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import zstandard

from postille.core.atomic import replacing
from postille.core.errors import InputError, PostilleError, StorageError
from postille.core.i18n import _
from postille.core.progress import Progress, no_progress

SUFFIX = ".postille"
APPLICATION_ID = int.from_bytes(b"PSTL")
FORMAT_VERSION = 2
_SETTLE_PATIENCE_SECONDS = 5
_PAGES_PER_COPY_STEP = 256

_PIECES = "piece (step INTEGER, rank INTEGER, data BLOB NOT NULL, UNIQUE (step, rank))"
_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE corpus (id INTEGER PRIMARY KEY CHECK (id = 0), data BLOB NOT NULL);
CREATE TABLE content (page INTEGER PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE origins (layer INTEGER PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE layer (id INTEGER PRIMARY KEY, info BLOB NOT NULL);
CREATE TABLE block (layer INTEGER, name TEXT, page INTEGER, data BLOB NOT NULL, UNIQUE (layer, name, page));
CREATE TABLE strings (
    layer INTEGER, name TEXT, first INTEGER, data BLOB NOT NULL, UNIQUE (layer, name, first)
);
CREATE TABLE step (
    id INTEGER PRIMARY KEY, undone INTEGER NOT NULL, time REAL NOT NULL, label TEXT NOT NULL,
    reversal BLOB NOT NULL
);
CREATE INDEX step_by_state ON step (undone, id);
CREATE TABLE {_PIECES};
CREATE TABLE setting (name TEXT PRIMARY KEY, value BLOB NOT NULL);
"""


class ProjectBusy(StorageError):
    """Another window holds the project."""


class ProjectDamaged(InputError):
    """The file is a project, but part of it is missing or altered."""


class Database:
    """A connection to a project file.

    Edits go to a write-ahead log, which survives a kill with no wait for the disk. The lock is exclusive:
    the log then needs no shared memory, so it works on network shares, and a second window is kept out.
    `settle` folds the log back, which leaves the project as one whole file.
    """

    def __init__(self, path: Path, options: str = "mode=rw") -> None:
        self.path = path.resolve()
        self._logging = False
        self._turn = threading.RLock()  # `settle` may run in a thread, and needs the connection idle
        with self.explaining():
            self._identity = self.path.stat()
            self.connection = sqlite3.connect(
                f"{self.path.as_uri()}?{options}",
                uri=True,
                timeout=0.1,
                isolation_level=None,
                check_same_thread=False,
            )

    @classmethod
    @contextmanager
    def draft(cls, path: Path) -> Iterator["Database"]:
        """A new project, which appears at `path` only once it is whole."""
        with _taking_the_place_of(path) as draft:
            draft.touch()
            database = cls(draft)
            database.path = path
            with closing(database.connection), database.explaining():
                database.connection.executescript(f"PRAGMA journal_mode = OFF; BEGIN; {_SCHEMA}")
                yield database
                database.connection.execute("COMMIT")

    @classmethod
    def for_editing(cls, path: Path) -> "Database":
        """A project in a read-only place opens too, and refuses edits."""
        if _writable(path) or has_pending_log(path):
            return cls(path)._checked(hold=True)
        return cls(path, "immutable=1")._checked(hold=False)

    @classmethod
    def for_reading(cls, path: Path) -> "Database":
        """Also reads a project that a window holds, as soon as that window is idle."""
        if not _writable(path):
            return cls.for_editing(path)
        deadline = time.monotonic() + _SETTLE_PATIENCE_SECONDS
        while True:
            try:
                return cls(path)._checked(hold=False)
            except ProjectBusy:
                if not has_pending_log(path):
                    return cls(path, "immutable=1")._checked(hold=False)
                if time.monotonic() > deadline:
                    raise

    def _checked(self, *, hold: bool) -> "Database":
        try:
            with self.explaining():
                execute = self.connection.execute
                execute("PRAGMA locking_mode = EXCLUSIVE")
                if execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                    raise self._not_a_project()
                (version,) = execute("PRAGMA user_version").fetchone()
                if version > FORMAT_VERSION:
                    message = _("This project was saved by a newer Postille. Update Postille to open it.")
                    raise InputError.at(self.path, message)
                # SQLite would fill a last page that was cut short with zeros, and say nothing.
                page_size = execute("PRAGMA page_size").fetchone()[0]
                if self._identity.st_size % page_size and not has_pending_log(self.path):
                    raise self.damaged()
                if hold:
                    self.connection.executescript("BEGIN EXCLUSIVE; COMMIT")
                if version == 1:
                    # Format 1 lacks only this table. The file gets it when it needs it.
                    self.connection.executescript(f"PRAGMA temp_store = MEMORY; CREATE TEMP TABLE {_PIECES}")
        except PostilleError:
            self.connection.close()
            raise
        return self

    def has_moved(self) -> bool:
        try:
            return not os.path.samestat(self._identity, self.path.stat())
        except OSError:
            return True

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if self.has_moved():
            message = _("This project was moved or deleted while open. Use “Save as” to keep working on it.")
            raise StorageError.at(self.path, message)
        with self._turn, self.explaining():
            self._start_logging()
            self.connection.execute("BEGIN")
            with self.connection:
                yield

    def _start_logging(self) -> None:
        # Not before the file was read whole: a damaged one must stay as it was found.
        if not self._logging:
            self.connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
            self._logging = True

    def make_room_for_pieces(self) -> None:
        """Turn format 1 into 2, inside a transaction: no sooner, so that older releases can open it."""
        execute = self.connection.execute
        if execute("PRAGMA user_version").fetchall() == [(1,)]:
            for statement in ("DROP TABLE temp.piece", f"CREATE TABLE {_PIECES}", "PRAGMA user_version = 2"):
                execute(statement)

    def query(self, statement: str, *values: object) -> list[Any]:
        with self._turn, self.explaining():
            return self.connection.execute(statement, values).fetchall()

    def settle(self) -> None:
        self.query("PRAGMA wal_checkpoint(TRUNCATE)")

    def copy_to(self, path: Path, progress: Progress = no_progress) -> None:
        """A whole, closed copy. It may run in a thread while edits go on."""
        with (
            self.explaining(path),
            _taking_the_place_of(path) as draft,
            closing(sqlite3.connect(draft)) as copy,
        ):
            self.connection.backup(
                copy,
                pages=_PAGES_PER_COPY_STEP,
                progress=lambda _status, left, total: progress(1 - left / max(total, 1)),
                sleep=0.01,
            )
            copy.execute("PRAGMA journal_mode = DELETE")

    def close(self) -> None:
        # Out of logging mode the file also opens from a read-only folder. If this fails, the log
        # stays beside the file and is replayed at the next opening.
        if self._logging:
            with suppress(sqlite3.Error, StorageError):
                self.settle()
                self.connection.execute("PRAGMA journal_mode = DELETE")
        self.connection.close()

    def damaged(self) -> ProjectDamaged:
        message = _("This project is damaged or incomplete. Copy it again, or restore one of its backups.")
        return ProjectDamaged.at(self.path, message)

    def _not_a_project(self) -> InputError:
        return InputError.at(self.path, _("This file is not a Postille project."))

    @contextmanager
    def explaining(self, path: Path | None = None) -> Iterator[None]:
        """Turn failures of the file or the disk into messages; a bug stays an exception."""
        path = path or self.path
        try:
            yield
        except OSError as error:
            message = _("This project cannot be opened ({cause}).").format(cause=error.strerror)
            raise InputError.at(path, message) from error
        except zstandard.ZstdError as error:
            raise self.damaged() from error
        except sqlite3.DatabaseError as error:
            match getattr(error, "sqlite_errorcode", 0) & 0xFF:
                case sqlite3.SQLITE_BUSY:
                    message = _("This project is open in another window. Close it there first.")
                    raise ProjectBusy.at(path, message) from error
                case sqlite3.SQLITE_NOTADB:
                    raise self._not_a_project() from error
                case sqlite3.SQLITE_CORRUPT:
                    raise self.damaged() from error
                case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                    message = _("This project or its folder is protected. Work on a copy in another folder.")
                case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                    message = _(
                        "The disk is full or out of reach, so this last change was not made. "
                        "Earlier work is safe. Free some space, or use “Save as”."
                    )
                case _:
                    raise
            raise StorageError.at(path, message) from error


def is_project(path: Path) -> bool:
    """Whatever the file's name. SQLite reads it, since closing it ourselves would drop our own locks."""
    try:
        Database(path, "immutable=1")._checked(hold=False).close()
    except ProjectDamaged:
        return True
    except PostilleError:
        return False
    return True


def _writable(path: Path) -> bool:
    return os.access(path, os.W_OK) and os.access(path.resolve().parent, os.W_OK)


def _log_of(path: Path) -> Path:
    return Path(f"{path.resolve()}-wal")


def has_pending_log(path: Path) -> bool:
    try:
        return _log_of(path).stat().st_size > 0
    except OSError:
        return False


@contextmanager
def _taking_the_place_of(path: Path) -> Iterator[Path]:
    if path.exists():
        # Replacing a project that a window holds would lose that window's work.
        with suppress(InputError):
            Database.for_editing(path).close()
    with replacing(path) as draft:
        yield draft
        # A log left by the previous file would be replayed into the new one.
        _log_of(path).unlink(missing_ok=True)
