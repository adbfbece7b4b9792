"""Automatic copies of projects, kept in the user's data folder and thinned as they age."""

import hashlib
import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from postille.core.atomic import replacing
from postille.core.folders import data_folder
from postille.core.progress import Progress, no_progress
from postille.core.project.database import SUFFIX, Database
from postille.core.project.library import new_project_path

INTERVAL = timedelta(minutes=10)
_STAMP = "%Y%m%d-%H%M%S"
# The newest copy of each of the latest few periods is kept: minutes, hours, days, weeks, months.
_KEPT = {"%Y%m%d%H%M": 3, "%Y%m%d%H": 3, "%Y%m%d": 5, "%G%V": 3, "%Y%m": 3}


@dataclass(frozen=True)
class Backup:
    path: Path
    name: str
    made: datetime


def back_up(database: Database, progress: Progress = no_progress) -> None:
    folder = data_folder("backups") / _folder_name(database.path)
    folder.mkdir(exist_ok=True)
    database.copy_to(folder / f"{datetime.now(UTC):{_STAMP}}{SUFFIX}", progress)
    existing = backups(database.path)
    for stale in set(existing) - worth_keeping(existing):
        stale.path.unlink(missing_ok=True)


def backup_is_due(project: Path) -> bool:
    newest = max((backup.made for backup in backups(project)), default=None)
    return newest is None or datetime.now(UTC) - newest >= INTERVAL


def backups(project: Path | None = None) -> list[Backup]:
    """Those of one project or of all, newest first."""
    root = data_folder("backups")
    folders = [root / _folder_name(project)] if project else list(root.iterdir())
    found = (
        Backup(path, folder.name.rpartition("-")[0], datetime.strptime(path.stem, _STAMP).replace(tzinfo=UTC))
        for folder in folders
        for path in folder.glob(f"{'[0-9]' * 8}-{'[0-9]' * 6}{SUFFIX}")
    )
    return sorted(found, key=lambda backup: backup.made, reverse=True)


def worth_keeping(existing: Iterable[Backup]) -> set[Backup]:
    oldest_first = sorted(existing, key=lambda backup: backup.made)
    kept: set[Backup] = set()
    for period, count in _KEPT.items():
        newest_of_period = {f"{backup.made:{period}}": backup for backup in oldest_first}
        kept.update(list(newest_of_period.values())[-count:])
    return kept


def restore(backup: Backup) -> Path:
    """Make a new project of a backup. The project it came from is left as it is."""
    path = new_project_path(f"{backup.name} {backup.made.astimezone():%Y-%m-%d %Hh%M}")
    with replacing(path) as draft:
        shutil.copyfile(backup.path, draft)
    return path


def _folder_name(project: Path) -> str:
    # From the path rather than the contents, so that a project too damaged to open still finds its own.
    return f"{project.stem[:60]}-{hashlib.sha256(bytes(project.resolve())).hexdigest()[:8]}"
