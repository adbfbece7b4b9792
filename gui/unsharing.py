"""A snapshot shares the layer's columns, so the next key must copy them. On a long layer, copy them first."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer

from postille.core.corpus.words import Words
from postille.gui.workspace import Workspace

if TYPE_CHECKING:
    from postille.gui.window import Window

_KEY = "unsharing"
_WRITTEN_BY_A_KEY = ("tag", "status", "route", "expected", "predicted", "standing")
_WORDS_COPIED_UNNOTICED = 300_000
_WORDS_A_STEP = 50_000
_BRIEF_JOB_MS = 200


def attach(window: "Window") -> None:
    """Catch up with the snapshots that commands take, and that outlast a brief job."""
    workspace = window.workspace

    def catch_up() -> None:
        tables, under_way = _tables(workspace), any(job.key == _KEY for job in workspace.jobs.running)
        shared = (table.must_copy(column, len(table)) for table in tables for column in _columns(table))
        if any(shared) and not under_way:
            sparing_keys(workspace, lambda: None)

    timer = QTimer(workspace, singleShot=True, interval=_BRIEF_JOB_MS)
    timer.timeout.connect(catch_up)
    workspace.jobs.changed.connect(timer.start)
    workspace.scores_changed.connect(lambda: workspace.jobs.cancel_key(_KEY))


def sparing_keys(workspace: Workspace, take_snapshots: Callable[[], object]) -> None:
    """Call back once the live tables have spare columns to go on with; never, if the scores change first."""
    if len(workspace.words) <= _WORDS_COPIED_UNNOTICED:
        take_snapshots()
        return
    spares = {table: table.take(slice(0), _columns(table)) for table in _tables(workspace)}

    def copy() -> Iterator[float]:
        for table, spare in spares.items():
            spare.expected_length = max(len(table), table.expected_length)
            for first in range(0, len(table), _WORDS_A_STEP):
                spare.splice(first, first, table.take(slice(first, first + _WORDS_A_STEP), spare.columns))
                yield 0

    def swap() -> None:
        take_snapshots()
        for table, spare in spares.items():
            table.become(spare)

    workspace.jobs.start_in_steps("", copy(), swap, key=_KEY)


def _tables(workspace: Workspace) -> list[Words]:
    return [workspace.words, *([workspace.comparison.verdicts] if workspace.comparison else [])]


def _columns(table: Words) -> list[str]:
    return [column for column in _WRITTEN_BY_A_KEY if column in table]
