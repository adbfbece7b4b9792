"""Writing a file so that it is either whole or untouched."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from postille.core.errors import StorageError
from postille.core.i18n import _

DRAFT_PREFIX = ".postille-"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft path to write to; it takes the place of `path` once the block succeeds."""
    try:
        target = path.resolve()
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=DRAFT_PREFIX) as folder:
            draft = Path(folder) / target.name
            yield draft
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        message = _("This file cannot be written ({cause}). Free some space or choose another folder.")
        raise StorageError.at(path, message.format(cause=error.strerror or error)) from error
