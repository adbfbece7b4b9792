"""What is pasted or dropped on the window: files, a text, or cells copied from a spreadsheet."""

import re
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from textwrap import shorten
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDropEvent, QGuiApplication

from postille.core.errors import InputError, StorageError
from postille.core.i18n import _

if TYPE_CHECKING:
    from postille.gui.window import Window

_LONGEST_NAME = 40


def paste(window: "Window") -> None:
    _open(window, QGuiApplication.clipboard().mimeData() or QMimeData())


def answer_drag(event: QDropEvent) -> None:
    """Always ask for a copy: told of a move, the other program would delete the original."""
    data = event.mimeData()
    # The address of a web page is not a text, and neither is a figure dragged out of our own tables.
    readable = bool(_files(data)) or (data.hasText() and not data.hasUrls() and event.source() is None)
    event.setDropAction(Qt.DropAction.CopyAction)
    event.setAccepted(readable and event.dropAction() == Qt.DropAction.CopyAction)


def drop(window: "Window", event: QDropEvent) -> None:
    answer_drag(event)
    if event.isAccepted():
        window.attempt(lambda: _open(window, event.mimeData()))


def _open(window: "Window", data: QMimeData) -> None:
    window.opener.open(_files(data) or [_as_file(data.text().replace("\0", ""))])


def _files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def _as_file(text: str) -> Path:
    """So that a table or CoNLL-U is recognised, and previewed, as it would be in a file."""
    if not text.strip():
        raise InputError(_("There is no text to paste. Copy some text first."))
    try:
        path = Path(mkdtemp(dir=_scratch().name)) / f"{_name_of(text)}.txt"
        path.write_bytes(text.encode("utf-8-sig", errors="replace"))
    except OSError as error:
        message = _("The text could not be stored ({cause}). Free some space on the disk, then try again.")
        raise StorageError(message.format(cause=error.strerror)) from error
    return path


def _name_of(text: str) -> str:
    """The first words of the first line."""
    line = text.lstrip()[: 4 * _LONGEST_NAME].partition("\n")[0]
    words = " ".join(re.findall(r"\w[\w'’-]*", line))
    return shorten(words, _LONGEST_NAME, placeholder="") or _("Pasted text")


@cache
def _scratch() -> TemporaryDirectory[str]:
    """Private to the user, and removed when Postille quits."""
    return TemporaryDirectory(prefix="postille-")
