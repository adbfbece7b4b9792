"""The stored history of gestures, from which undo and redo come."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from postille.core.progress import Progress, Wait, without_waiting
from postille.core.project.database import Database
from postille.core.project.edits import Edit
from postille.core.project.encoding import pack_in_pieces, unpack

_NEXT_STEP = {
    False: "FROM step WHERE undone = 0 AND id < ? ORDER BY id DESC LIMIT 1",
    True: "FROM step WHERE undone = 1 AND id > ? ORDER BY id LIMIT 1",
}
_LONG_BLOB = 200_000  # bytes
_BEFORE_ANY_STEP = {False: 2**62, True: 0}
_UNDONE_PIECES = "FROM piece WHERE step IN (SELECT id FROM step WHERE undone = 1)"


@dataclass(frozen=True)
class Step:
    """One gesture. `reversal` undoes it or, once it is undone, does it again."""

    id: int
    time: float
    label: str
    reversal: list[Edit]


class Journal:
    def __init__(self, database: Database) -> None:
        self.database = database

    def record(self, label: str, reversal: list[Edit]) -> None:
        execute = self.database.connection.execute
        execute(f"DELETE {_UNDONE_PIECES}")
        execute("DELETE FROM step WHERE undone = 1")
        blob, pieces = pack_in_pieces(reversal)
        query = "INSERT INTO step (undone, time, label, reversal) VALUES (0, ?, ?, ?)"
        self._write_pieces(execute(query, (time.time(), label, blob)).lastrowid, pieces)

    def flip(self, step: Step, reversal: list[Edit]) -> None:
        execute = self.database.connection.execute
        execute("DELETE FROM piece WHERE step = ?", (step.id,))
        blob, pieces = pack_in_pieces(reversal)
        execute("UPDATE step SET undone = NOT undone, reversal = ? WHERE id = ?", (blob, step.id))
        self._write_pieces(step.id, pieces)

    def next_label(self, *, undone: bool) -> str | None:
        rows = self.database.query(f"SELECT label {_NEXT_STEP[undone]}", _BEFORE_ANY_STEP[undone])
        return str(rows[0][0]) if rows else None

    def has_much_to_redo(self) -> bool:
        """Whether a new gesture, which drops the undone ones, would have a long one to drop."""
        return bool(self.database.query(f"SELECT 1 {_UNDONE_PIECES} LIMIT 1"))

    def steps(self, *, undone: bool, wait: Wait = without_waiting) -> Iterator[Step]:
        """The steps that undo would meet, or redo, nearest first. Long ones are read through `wait`."""
        last = _BEFORE_ANY_STEP[undone]
        # One at a time, so that no statement stays open while the caller writes.
        while rows := self.database.query(f"SELECT id, time, label, reversal {_NEXT_STEP[undone]}", last):
            last, when, label, blob = rows[0]
            is_long = len(blob) > _LONG_BLOB or self.database.query(
                "SELECT 1 FROM piece WHERE step = ? LIMIT 1", last
            )
            reversal = (wait if is_long else without_waiting)(partial(self._read_reversal, last, blob))
            yield Step(last, when, label, reversal)

    def _read_reversal(self, step: int, blob: bytes, progress: Progress) -> list[Edit]:
        rows = self.database.query("SELECT data FROM piece WHERE step = ? ORDER BY rank", step)
        with self.database.explaining():
            reversal = list(unpack(blob, [piece for (piece,) in rows]))
        progress(1)
        return reversal

    def _write_pieces(self, step: int | None, pieces: list[bytes]) -> None:
        if pieces:
            self.database.make_room_for_pieces()
        rows = ((step, rank, piece) for rank, piece in enumerate(pieces))
        self.database.connection.executemany("INSERT INTO piece VALUES (?, ?, ?)", rows)
