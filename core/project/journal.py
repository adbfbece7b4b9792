"""The stored history of gestures, from which undo and redo come."""

import time
from collections.abc import Iterator
from dataclasses import dataclass

from postille.core.project.database import Database
from postille.core.project.edits import Edit
from postille.core.project.encoding import pack, unpack

_NEXT_STEP = {
    False: "FROM step WHERE undone = 0 ORDER BY id DESC",
    True: "FROM step WHERE undone = 1 ORDER BY id",
}


@dataclass(frozen=True)
class Step:
    """One gesture. `reversal` undoes it or, once it is undone, does it again."""

    id: int
    time: float
    label: str
    reversal: list[Edit]


class Journal:
    def __init__(self, database: Database) -> None:
        self._database = database

    def record(self, label: str, reversal: list[Edit]) -> None:
        execute = self._database.connection.execute
        execute("DELETE FROM step WHERE undone = 1")
        execute(
            "INSERT INTO step (undone, time, label, reversal) VALUES (0, ?, ?, ?)",
            (time.time(), label, pack(reversal)),
        )

    def flip(self, step: Step, reversal: list[Edit]) -> None:
        self._database.connection.execute(
            "UPDATE step SET undone = NOT undone, reversal = ? WHERE id = ?", (pack(reversal), step.id)
        )

    def next_label(self, *, undone: bool) -> str | None:
        with self._database.explaining():
            row = self._database.connection.execute(f"SELECT label {_NEXT_STEP[undone]} LIMIT 1").fetchone()
        return str(row[0]) if row else None

    def steps(self, *, undone: bool) -> Iterator[Step]:
        """The steps that undo would meet, or redo, nearest first."""
        execute = self._database.connection.execute
        with self._database.explaining():
            # One at a time, so that no statement stays open while the caller writes.
            beyond, order = (">", "") if undone else ("<", "DESC")
            query = (
                f"SELECT id, time, label, reversal FROM step WHERE undone = ? AND id {beyond} ? "
                f"ORDER BY id {order} LIMIT 1"
            )
            last = 0 if undone else 2**62
            while rows := execute(query, (undone, last)).fetchall():
                last, when, label, reversal = rows[0]
                yield Step(last, when, label, unpack(reversal))
