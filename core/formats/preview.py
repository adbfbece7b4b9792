"""What a file would give with some options, for the user to judge before opening it."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from postille.core.corpus.layer import Document
from postille.core.errors import InputError
from postille.core.formats.detection import detect
from postille.core.formats.empty_cells import reading_of, stated_reading
from postille.core.formats.options import Ambiguous, ReadOptions, Role
from postille.core.formats.registry import FORMATS, load
from postille.core.formats.source import Source
from postille.core.formats.tables.reader import layouts_in, likeliest
from postille.core.i18n import _, ngettext, number
from postille.core.progress import Progress
from postille.core.tagsets.catalogue import tagset_named

_SHOWN_ROWS = 100
_SHOWN_COLUMNS = 40
_SHOWN_CHARACTERS = 200
_TABLES = ("csv", "tsv", "xlsx", "ods")


@dataclass
class Preview:
    header: list[str] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)
    roles: tuple[Role, ...] = ()  # empty unless the file is a table
    sheets: list[str] = field(default_factory=list)  # the one shown comes first
    summary: str = ""
    readable: bool = False
    has_empty_cells: bool = False


def preview_of(path: Path, options: ReadOptions, progress: Progress) -> Preview:
    preview, source = Preview(), Source(path, options, progress)
    try:
        name = options.format or detect(source)
        if name in _TABLES:
            _show_table(preview, source)
        document = load(FORMATS[name].reader)(source)
    except InputError as error:
        preview.summary = error.cause if isinstance(error, Ambiguous) else str(error)
        if not preview.rows:
            with suppress(InputError):
                _show_lines(preview, source.head)
        return preview
    if not preview.roles:
        _show_words(preview, document)
    preview.readable, preview.summary = True, _summary(document)
    preview.has_empty_cells = any(map(reading_of, document.layers))
    return preview


def _show_table(preview: Preview, source: Source) -> None:
    layouts = layouts_in(source)
    layout = likeliest(layouts)
    rows = (layout.body.row(rank) for rank in range(min(len(layout.body), _SHOWN_ROWS)))
    preview.rows = [[cell[:_SHOWN_CHARACTERS] for cell in row[:_SHOWN_COLUMNS]] for row in rows]
    preview.header, preview.roles = layout.header[:_SHOWN_COLUMNS], layout.roles[:_SHOWN_COLUMNS]
    preview.sheets = sorted((each.body.sheet for each in layouts), key=layout.body.sheet.__ne__)


def _show_words(preview: Preview, document: Document) -> None:
    if not document.layers:
        _show_lines(preview, document.corpus.content)
        return
    shown, first = slice(_SHOWN_ROWS), document.layers[0].words
    alike = [layer for layer in document.layers if len(layer.words) == len(first)]
    columns = [first.strings("form", shown), *(layer.words.strings("tag", shown) for layer in alike)]
    preview.header = [_("Word"), *(layer.info.name for layer in alike)]
    preview.rows = [list(row) for row in zip(*columns, strict=True)]


def _show_lines(preview: Preview, text: str) -> None:
    lines = text[: _SHOWN_ROWS * _SHOWN_CHARACTERS].split("\n")[:_SHOWN_ROWS]
    preview.header, preview.rows = [_("Text")], [[line[:_SHOWN_CHARACTERS]] for line in lines]


def _summary(document: Document) -> str:
    if not document.layers:
        return _("A text without tags. It will be tagged once open.")
    count = len(document.layers[0].words)
    size = ngettext("{count} word. Tagset: {tagset}.", "{count} words. Tagset: {tagset}.", count)
    tagsets = dict.fromkeys(tagset_named(layer.info.tagset).title for layer in document.layers)
    readings = [stated_reading(layer) for layer in document.layers if reading_of(layer)]
    return " ".join([size.format(count=number(count), tagset=", ".join(tagsets)), *readings])
