"""Sparing the next key the copy of the columns that a snapshot shares: at ten million words it is felt."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer

from postille.core.corpus.words import Words
from postille.gui.workspace import Workspace

if TYPE_CHECKING:
    from postille.gui.window import Window

_KEY = "unsharing"
_WRITTEN_BY_A_KEY = ("tag", "status", "route", "expected", "predicted", "standing")
_WORDS_COPIED_UNNOTICED = 500_000


def attach(window: "Window") -> None:
    workspace = window.workspace
    # Queued, so as to come after the views, which take their snapshots on the same signal.
    workspace.idle.connect(lambda: QTimer.singleShot(0, workspace, lambda: _unshare(workspace)))
    workspace.changed.connect(lambda: workspace.jobs.cancel_key(_KEY))


def _unshare(workspace: Workspace) -> None:
    if len(workspace.words) <= _WORDS_COPIED_UNNOTICED or workspace.jobs.waiting:
        return
    tables = [workspace.words, *([workspace.comparison.verdicts] if workspace.comparison else [])]
    copies = {table: table.copy(shared) for table in tables if (shared := _shared(table))}

    def take(_done: object) -> None:
        for table, copy in copies.items():
            table.become(copy)

    if copies:
        workspace.jobs.start("", lambda _progress: [*map(Words.unshare, copies.values())], take, key=_KEY)


def _shared(table: Words) -> list[str]:
    return [column for column in _WRITTEN_BY_A_KEY if table.must_copy(column, len(table))]
