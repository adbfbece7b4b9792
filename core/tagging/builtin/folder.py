"""A pipeline folder: its meta.json, and whole copies of it."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from postille.core.errors import InputError, StorageError
from postille.core.i18n import _


def update_meta(folder: Path, **changes: Any) -> None:
    path = folder / "meta.json"
    meta = json.loads(path.read_bytes()) | changes
    path.write_text(json.dumps(meta, ensure_ascii=False, indent=2) + "\n", encoding="utf-8")


def check_vacant(folder: Path) -> None:
    if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
        raise InputError.at(folder, _("Something of this name is already there. Choose a new folder."))


@contextmanager
def copying(source: Path, target: Path) -> Iterator[Path]:
    """Yield a draft copy of a pipeline, which becomes `target` once the block succeeds."""
    check_vacant(target)
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".postille-") as scratch:
            draft = Path(scratch) / "pipeline"
            draft.mkdir()
            # Not copytree, which would keep the read-only modes of an installation.
            for path in sorted(source.rglob("*")):
                if path.is_dir():
                    (draft / path.relative_to(source)).mkdir()
                else:
                    shutil.copyfile(path, draft / path.relative_to(source))
            yield draft
            if target.exists():
                target.rmdir()
            draft.rename(target)
    except OSError as error:
        message = _("The pipeline cannot be written here ({cause}). Choose another folder.")
        raise StorageError.at(target, message.format(cause=error.strerror)) from error


def save_copy(source: Path, target: Path) -> Path:
    with copying(source, target):
        return target
