"""Opening an office file without being drowned by what it unpacks to."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from zipfile import BadZipFile, ZipFile

from postille.core.formats.decoding import explaining
from postille.core.formats.limits import MAX_COMPRESSION_RATIO, MEGABYTE, check_bytes
from postille.core.formats.source import Source
from postille.core.i18n import _, number

_HARMLESS_BYTES = 50 * MEGABYTE
_PIECE_BYTES = 1 << 17


@contextmanager
def opened(source: Source) -> Iterator[ZipFile]:
    try:
        with explaining(source.path), source.path.open("rb") as file, ZipFile(file) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
            check_bytes(source.path, unpacked)
            if unpacked > max(_HARMLESS_BYTES, MAX_COMPRESSION_RATIO * source.path.stat().st_size):
                message = _("This file unpacks to {size} MB, past the limit of {ratio} times its size.")
                raise source.error(
                    message.format(size=number(unpacked / MEGABYTE), ratio=MAX_COMPRESSION_RATIO)
                )
            yield archive
    except (BadZipFile, KeyError, EOFError, RuntimeError, ValueError, zlib.error) as error:
        raise damaged(source) from error


def damaged(source: Source) -> Exception:
    return source.error(_("This office file is damaged or locked by a password. Open it and save it again."))


def pieces_in(source: Source, archive: ZipFile, member: str) -> Iterator[bytes]:
    size = archive.getinfo(member).file_size
    with archive.open(member) as file:
        while piece := file.read(_PIECE_BYTES):
            source.progress(file.tell() / size)
            yield piece


def format_inside(source: Source) -> str:
    with opened(source) as archive:
        names = archive.namelist()
        kind = archive.read("mimetype") if "mimetype" in names else b""
    if any(name.startswith("word/document") for name in names):
        return "docx"
    if "xl/workbook.xml" in names:
        return "xlsx"
    if b"opendocument.text" in kind:
        return "odt"
    if b"opendocument.spreadsheet" in kind:
        return "ods"
    raise source.error(_("This archive is not a document or a spreadsheet. Unpack it, and open its files."))
