"""The text of DOCX and ODT documents: the body as it reads with changes accepted, then the notes.

Text boxes follow the body, then footnotes, then endnotes. The calls to notes are left out.
"""

import re
from itertools import chain, groupby

from postille.core.corpus.layer import Document
from postille.core.formats.decoding import normalised
from postille.core.formats.limits import check_characters
from postille.core.formats.markup.walking import Attributes, Walker
from postille.core.formats.office.archive import opened, pieces_in
from postille.core.formats.plain_text import untagged
from postille.core.formats.source import Source
from postille.core.formats.spacing import PARAGRAPH

_WORD_BODY = re.compile(r"word/document[0-9]*\.xml")
_WORD_NOTES = ("word/footnotes.xml", "word/endnotes.xml")
_WORD_SIGNS = {"tab": "\t", "br": "\n", "cr": "\n", "nobreakhyphen": "-"}
_WORD_SKIPPED = {"ppr", "rpr", "del", "movefrom", "fallback"}
_OPEN_SIGNS = {"tab": "\t", "line-break": "\n"}
_OPEN_SKIPPED = {"annotation", "tracked-changes", "note-citation", "automatic-styles", "title", "desc"}
_XML_SPACE = re.compile(r"[ \t\n]+")
_MOST_SPACES = 100
_LONGEST_VERSE = 100


class Paragraphs(Walker):
    """One that stands inside another, such as a note or a text box, is set aside so as not to cut it."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.paragraphs: list[str] = []
        self.asides: dict[str, list[str]] = {"box": [], "footnote": [], "endnote": []}
        self.kind = "box"  # of the asides now met
        self._open: list[list[str]] = []
        self._characters = 0

    def enter(self, name: str, attributes: Attributes) -> None:
        if name in ("p", "h"):
            self._open.append([])

    def leave(self, name: str) -> None:
        if name in ("p", "h"):
            text = "".join(self._open.pop())
            (self.asides[self.kind] if self._open else self.paragraphs).append(text)

    def add(self, text: str) -> None:
        if self._open:
            self._open[-1].append(text)
            self._characters += len(text)
            check_characters(self.source.path, self._characters)


class _WordParagraphs(Paragraphs):
    _call_follows = False  # a note's own sign, such as *, is written as ordinary text

    def enter(self, name: str, attributes: Attributes) -> None:
        if name in _WORD_SKIPPED:
            self.skip()
        elif name in ("footnotereference", "endnotereference"):
            self._call_follows = attributes.get("w:customMarkFollows") in ("1", "true", "on")
        elif self._call_follows and name in ("t", "sym"):
            self._call_follows = False
            self.skip()
        elif name in _WORD_SIGNS:
            self.add(_WORD_SIGNS[name])
        else:
            super().enter(name, attributes)

    def characters(self, text: str) -> None:
        if self.path[-1] == "t":
            self.add(text)


class OpenDocumentParagraphs(Paragraphs):
    def enter(self, name: str, attributes: Attributes) -> None:
        if name in _OPEN_SKIPPED:
            self.skip()
        elif name == "s":
            self.add(" " * min(int(attributes.get("text:c", 1)), _MOST_SPACES))
        elif name in _OPEN_SIGNS:
            self.add(_OPEN_SIGNS[name])
        elif name == "note":
            self.kind = "endnote" if attributes.get("text:note-class") == "endnote" else "footnote"
        else:
            super().enter(name, attributes)

    def leave(self, name: str) -> None:
        if name == "note":
            self.kind = "box"
        else:
            super().leave(name)

    def characters(self, text: str) -> None:
        self.add(_XML_SPACE.sub(" ", text))


def read_docx(source: Source) -> Document:
    body, notes = _WordParagraphs(source), list[str]()
    with opened(source) as archive:
        parts = archive.namelist()
        body.walk(pieces_in(source, archive, min(filter(_WORD_BODY.fullmatch, parts), default="")))
        for part in filter(parts.__contains__, _WORD_NOTES):
            walker = _WordParagraphs(source)
            walker.walk(pieces_in(source, archive, part))
            notes += chain(walker.paragraphs, *walker.asides.values())
    return _document(body, notes)


def read_odt(source: Source) -> Document:
    body = OpenDocumentParagraphs(source)
    with opened(source) as archive:
        body.walk(pieces_in(source, archive, "content.xml"))
    return _document(body, [])


def _document(body: Paragraphs, notes: list[str]) -> Document:
    runs = [list(run) for filled, run in groupby(body.paragraphs, lambda text: bool(text.strip())) if filled]
    # Whoever separates stanzas by empty paragraphs uses the others as lines. Long ones are prose.
    pieces = [
        ("\n" if len(runs) > 1 and max(map(len, run)) <= _LONGEST_VERSE else PARAGRAPH).join(run)
        for run in runs
    ]
    pieces += filter(None, map(str.strip, chain(*body.asides.values(), notes)))
    # A soft hyphen only says where a word may be cut.
    return untagged(body.source, normalised(PARAGRAPH.join(pieces).replace("\u00ad", "")))
