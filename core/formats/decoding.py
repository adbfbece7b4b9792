"""From a file to its text."""

import codecs
import logging
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from postille.core.errors import InputError
from postille.core.formats.limits import check_bytes
from postille.core.i18n import _

_ENCODINGS = ["utf-8", "windows-1252", "latin-1"]
_BYTES_AT_ONCE = 1 << 22
_BLOCK_CHARACTERS = 1 << 15

# It takes an empty file for one that it failed to decode, and says so.
logging.getLogger("bs4.dammit").disabled = True


def read_text(path: Path, *, compose: bool = True) -> str:
    """The text of a file in UTF-8, UTF-16, Windows-1252 or Latin-1, with LF and composed accents."""
    return "".join(block for _done, block in read_blocks(path, compose=compose))


def read_blocks(path: Path, boundary: str = "\n", *, compose: bool = True) -> Iterator[tuple[float, str]]:
    """The same text in pieces that end at a boundary, each with about how many bytes were read by then."""
    unfinished: list[str] = []
    start, done = 0, 0.0
    while data := _lines_from(path, start):
        size, text = len(data), _decoded(path, data)
        del data
        for block in blocks(text, boundary):
            done += size * len(block) / len(text)
            finished, found, rest = normalised(block, compose=compose).rpartition(boundary)
            if found:
                yield done, "".join([*unfinished, finished, found])
                unfinished.clear()
            unfinished.append(rest)
        start += size
    if last := "".join(unfinished):
        yield done, last


def read_head(path: Path, size: int) -> str:
    """The text of the first bytes."""
    data = read_bytes(path, size)
    if len(data) == size:
        # Stop between two characters, whichever the encoding.
        data = data[: next((end for end in range(len(data), 0, -4) if data[end - 1] < 0x80), 0)]
    return normalised(_decoded(path, data))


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


def read_bytes(path: Path, count: int) -> bytes:
    """A file's first bytes."""
    with _opened(path) as file:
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


@contextmanager
def _opened(path: Path) -> Iterator[BinaryIO]:
    with explaining(path):
        if path.exists() and not path.is_file():
            raise InputError.at(path, _("This is not an ordinary file. Choose a file."))
        check_bytes(path, path.stat().st_size)
        with path.open("rb") as file:
            yield file


def _lines_from(path: Path, start: int) -> bytes:
    """Some whole lines. A treebank of ten million words would take 2 GB if it were decoded at once."""
    with _opened(path) as file:
        # UTF-16 is known only by its first bytes, so it cannot be decoded in parts.
        size = -1 if file.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else _BYTES_AT_ONCE
        file.seek(start)
        return file.read(size) + file.readline()


def _decoded(path: Path, data: bytes) -> str:
    # ftfy.guess_bytes reads the same encodings ten times more slowly, which large treebanks feel.
    from bs4.dammit import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=_ENCODINGS).unicode_markup or ""
    if "\0" in text:
        raise InputError.at(path, _("This is not a text file. Save it as plain text, in UTF-8."))
    return text
