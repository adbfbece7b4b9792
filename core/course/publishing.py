"""Writing a report from a child process, so that neither it nor its libraries weigh on a window."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from postille.core.atomic import replacing
from postille.core.isolation import run_isolated
from postille.core.progress import Progress
from postille.core.reports.model import Report
from postille.core.reports.writing import write_report


def write_apart(path: Path, build: Callable[[], Report], progress: Progress) -> None:
    # The draft is ours, because a cancelled child is killed before it can clear its own away.
    with replacing(path) as draft:
        run_isolated(partial(_write, draft, build), progress)


def _write(path: Path, build: Callable[[], Report], progress: Progress) -> None:
    write_report(path, build(), progress)
