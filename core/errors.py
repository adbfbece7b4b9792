"""Failures that are not bugs. Each carries one message, ready to show to the user."""

from pathlib import Path
from typing import Self

from postille.core.i18n import _


class PostilleError(Exception):
    """The message gives the cause and, where there is one, the remedy."""

    @classmethod
    def at(cls, file: Path | str, message: str, line: int | None = None) -> Self:
        if line is None:
            return cls(_("{file}: {message}").format(file=file, message=message))
        return cls(_("{file}, line {line}: {message}").format(file=file, line=line, message=message))


class InputError(PostilleError):
    """What the user gave or asked for cannot be used."""


class StorageError(PostilleError):
    """The environment failed: a full disk, a read-only folder, a file that moved."""
