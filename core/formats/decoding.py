"""From a file to its text."""

import codecs
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from postille.core.errors import InputError
from postille.core.formats.limits import check_bytes
from postille.core.i18n import _

_BLOCK_CHARACTERS = 1 << 15


def read_text(path: Path, *, compose: bool = True) -> str:
    """The text of a file in UTF-8, UTF-16, Windows-1252 or Mac Roman, with LF and composed accents."""
    return "".join(block for _done, block in read_blocks(path, compose=compose))


def read_blocks(path: Path, boundary: str = "\n", *, compose: bool = True) -> Iterator[tuple[float, str]]:
    """The same text in pieces that end at a boundary, each with the share of the file read by then."""
    text, unfinished, done = _decoded(path, read_bytes(path)), list[str](), 0
    for block in blocks(text):
        done += len(block)
        finished, found, rest = normalised(block, compose=compose).rpartition(boundary)
        if found:
            yield done / len(text), "".join([*unfinished, finished, found])
            unfinished.clear()
        unfinished.append(rest)
    if last := "".join(unfinished):
        yield 1, last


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


def _decoded(path: Path, data: bytes) -> str:
    # Statistical detectors know more code pages, but misread some short Windows-1252 files.
    from ftfy import guess_bytes

    with suppress(UnicodeDecodeError):
        text, _encoding = guess_bytes(data.removeprefix(codecs.BOM_UTF8))
        if "\0" not in text:
            return text
    raise InputError.at(path, _("This is not a text file. Save it as plain text, in UTF-8."))
