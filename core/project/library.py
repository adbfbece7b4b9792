"""The projects that Postille makes by itself for the files that a user opens."""

import hashlib
import re
import shutil
import time
from collections.abc import Callable, Mapping, Sequence
from itertools import chain, count
from pathlib import Path
from typing import Any

from postille.core.atomic import DRAFT_PREFIX
from postille.core.corpus.layer import Document
from postille.core.folders import data_folder
from postille.core.progress import Progress, portion
from postille.core.project.database import SUFFIX
from postille.core.project.project import write_project

_LONGEST_NAME = 60
_READING_SHARE = 0.85
_ABANDONED_AFTER_SECONDS = 3600


def new_project_path(name: str) -> Path:
    # Windows forbids these signs in a file's name.
    stem = re.sub(r'[\x00-\x1f<>:"/\\|?*]+', " ", name)[:_LONGEST_NAME].strip(" .") or "Postille"
    stems = chain([stem], (f"{stem} ({rank})" for rank in count(2)))
    paths = (data_folder("projects") / f"{each}{SUFFIX}" for each in stems)
    return next(path for path in paths if not path.exists())


def import_as_project(
    path: Path, read: Callable[..., Document], settings: Mapping[str, Any], progress: Progress
) -> None:
    _sweep_drafts(path.parent)
    document = read(progress=portion(progress, 0, _READING_SHARE))
    write_project(path, document, settings, portion(progress, _READING_SHARE, 1))


def in_library(project: Path) -> bool:
    return project.parent == data_folder("projects").resolve()


def fingerprint(sources: Sequence[Path]) -> str:
    """The same for as long as these files stay where and as they are."""
    files = (
        file for source in sources for file in (sorted(source.rglob("*")) if source.is_dir() else [source])
    )
    facts = [
        (str(file.resolve()), file.stat().st_size, file.stat().st_mtime_ns)
        for file in files
        if file.is_file()
    ]
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:24]


def _sweep_drafts(folder: Path) -> None:
    """Remove what cancelled or killed imports left behind."""
    for draft in folder.glob(f"{DRAFT_PREFIX}*"):
        if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
            shutil.rmtree(draft, ignore_errors=True)
