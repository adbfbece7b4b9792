"""From a file to its text."""

import logging
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from postille.core.errors import InputError
from postille.core.formats.limits import check_bytes
from postille.core.i18n import _

_ENCODINGS = ["utf-8", "windows-1252", "latin-1"]
_BLOCK_CHARACTERS = 1 << 18

# It takes an empty file for one that it failed to decode, and says so.
logging.getLogger("bs4.dammit").disabled = True


def read_text(path: Path, *, compose: bool = True, first_bytes: int | None = None) -> str:
    """The text of a file in UTF-8, UTF-16, Windows-1252 or Latin-1, with LF and composed accents."""
    # ftfy.guess_bytes reads the same encodings ten times more slowly, which large treebanks feel.
    from bs4.dammit import UnicodeDammit

    data = read_bytes(path, first_bytes)
    if len(data) == first_bytes:
        # Stop between two characters, whichever the encoding.
        data = data[: next((end for end in range(len(data), 0, -4) if data[end - 1] < 0x80), 0)]
    text = UnicodeDammit(data, user_encodings=_ENCODINGS).unicode_markup or ""
    del data
    if "\0" in text:
        raise InputError.at(path, _("This is not a text file. Save it as plain text, in UTF-8."))
    if all(block == normalised(block, compose=compose) for block in blocks(text)):
        return text
    return "".join(normalised(block, compose=compose) for block in blocks(text))


def normalised(text: str, *, compose: bool = True) -> str:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text) if compose else text


def blocks(text: str, boundary: str = "\n") -> Iterator[str]:
    """The text in pieces that end at a boundary, short enough to keep memory low and the window alive."""
    start = 0
    while start < len(text):
        found = text.find(boundary, start + _BLOCK_CHARACTERS)
        stop = len(text) if found < 0 else found + len(boundary)
        yield text[start:stop]
        start = stop


def read_bytes(path: Path, count: int | None = None) -> bytes:
    """A file's bytes, or its first `count`."""
    with explaining(path):
        if path.exists() and not path.is_file():
            raise InputError.at(path, _("This is not an ordinary file. Choose a file."))
        check_bytes(path, path.stat().st_size)
        with path.open("rb") as file:
            return file.read(count)


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError as error:
        raise InputError.at(path, _("This file does not exist. Check its name and folder.")) from error
    except OSError as error:
        message = _("This file cannot be read ({cause}). Check that you have the right to open it.")
        raise InputError.at(path, message.format(cause=error.strerror or error)) from error
