"""How large and how deep an input may be. Past these it is refused before it is read whole."""

from pathlib import Path

from postille.core.errors import InputError
from postille.core.i18n import _, number

MEGABYTE = 1 << 20
# Ten million words of the most talkative treebank, with their syntax, take 1.5 GB.
MAX_FILE_BYTES = 2000 * MEGABYTE
MAX_CHARACTERS = 250_000_000
MAX_WORDS = 50_000_000
MAX_FILES = 100_000
MAX_COLUMNS = 1000
MAX_XML_DEPTH = 200
# Real office files unpack to 10 to 50 times their size.
MAX_COMPRESSION_RATIO = 200


def check_bytes(path: Path, size: int) -> None:
    if size > MAX_FILE_BYTES:
        message = _("This file holds {size} MB, past the limit of {limit} MB. Split it into smaller files.")
        sizes = {"size": number(size / MEGABYTE), "limit": number(MAX_FILE_BYTES / MEGABYTE)}
        raise InputError.at(path, message.format(**sizes))


def check_characters(path: Path | str, count: int) -> None:
    if count > MAX_CHARACTERS:
        message = _("The text is past the limit of {limit} characters. Split it into several projects.")
        raise InputError.at(path, message.format(limit=number(MAX_CHARACTERS)))


def check_words(path: Path, count: int) -> None:
    if count > MAX_WORDS:
        message = _("This file is past the limit of {limit} words or rows. Split it into smaller files.")
        raise InputError.at(path, message.format(limit=number(MAX_WORDS)))


def check_columns(path: Path, count: int, line: int) -> None:
    if count > MAX_COLUMNS:
        message = _("This row is past the limit of {limit} columns. Keep only the columns that matter.")
        raise InputError.at(path, message.format(limit=number(MAX_COLUMNS)), line)
