"""The text of DOCX and ODT documents: the body as it reads with changes accepted, then the notes."""

import re

from postille.core.corpus.layer import Document
from postille.core.formats.decoding import normalised
from postille.core.formats.limits import check_characters
from postille.core.formats.markup.walking import Attributes, Walker
from postille.core.formats.office.archive import opened, pieces_in
from postille.core.formats.plain_text import untagged
from postille.core.formats.source import Source

_WORD_PARTS = re.compile(r"word/(document[0-9]*|footnotes|endnotes)\.xml")
_WORD_SIGNS = {"tab": "\t", "br": "\n", "cr": "\n", "nobreakhyphen": "-"}
_WORD_SKIPPED = {"ppr", "rpr", "del", "movefrom", "fallback"}
_OPEN_SIGNS = {"tab": "\t", "line-break": "\n"}
_OPEN_SKIPPED = {"annotation", "tracked-changes", "note-citation", "automatic-styles", "title", "desc"}
_XML_SPACE = re.compile(r"[ \t\n]+")
_MOST_SPACES = 100


class Paragraphs(Walker):
    """One that stands inside another, such as a note or a text box, is set aside so as not to cut it."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.paragraphs: list[str] = []
        self.asides: list[str] = []
        self._open: list[list[str]] = []
        self._characters = 0

    def enter(self, name: str, attributes: Attributes) -> None:
        if name in ("p", "h"):
            self._open.append([])

    def leave(self, name: str) -> None:
        if name in ("p", "h"):
            text = "".join(self._open.pop())
            (self.asides if self._open else self.paragraphs).append(text)

    def add(self, text: str) -> None:
        if self._open:
            self._open[-1].append(text)
            self._characters += len(text)
            check_characters(self.source.path, self._characters)


class _WordParagraphs(Paragraphs):
    def enter(self, name: str, attributes: Attributes) -> None:
        if name in _WORD_SKIPPED:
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
        else:
            super().enter(name, attributes)

    def characters(self, text: str) -> None:
        self.add(_XML_SPACE.sub(" ", text))


def read_docx(source: Source) -> Document:
    with opened(source) as archive:
        parts = sorted(filter(_WORD_PARTS.fullmatch, archive.namelist()))
        walkers = [_WordParagraphs(source) for _part in parts]
        for walker, part in zip(walkers, parts, strict=True):
            walker.walk(pieces_in(source, archive, part))
    return untagged(source, "\n\n".join(filter(None, map(_text, walkers))))


def read_odt(source: Source) -> Document:
    walker = OpenDocumentParagraphs(source)
    with opened(source) as archive:
        walker.walk(pieces_in(source, archive, "content.xml"))
    return untagged(source, _text(walker))


def _text(walker: Paragraphs) -> str:
    # Whoever separates stanzas by empty paragraphs uses the others as lines.
    body = "\n".join(walker.paragraphs).strip("\n")
    if "\n\n" not in body:
        body = "\n\n".join(walker.paragraphs).strip("\n")
    return normalised("\n\n".join(filter(None, [body, *walker.asides])))
