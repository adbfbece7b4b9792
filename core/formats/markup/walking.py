"""Streaming through XML. Nothing outside the file is ever loaded."""

from collections.abc import Iterable, Iterator
from html.entities import html5
from typing import NoReturn
from xml.parsers import expat

from postille.core.formats.limits import MAX_XML_DEPTH
from postille.core.formats.source import Source
from postille.core.i18n import _

Attributes = dict[str, str]
_MOST_ENTITY_CHARACTERS = 1000


class Walker:
    """Subclasses see elements by their lower-case name without prefix, since namespaces are often missing."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.path: list[str] = []  # the open elements, without the one being entered or left
        self._names: dict[str, str] = {}
        self._skipped_at = 0
        self._parser = parser = expat.ParserCreate()
        parser.buffer_text = True
        # With a DTD assumed, `&nbsp;` is handed to us instead of being an error.
        parser.UseForeignDTD(True)
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self.characters
        parser.EntityDeclHandler = self._check_entity
        parser.SkippedEntityHandler = self._html_entity
        parser.ExternalEntityRefHandler = self._refuse_external

    def enter(self, name: str, attributes: Attributes) -> None: ...

    def leave(self, name: str) -> None: ...

    def characters(self, text: str) -> None: ...

    def skip(self) -> None:
        """From `enter`: pass over this element and all that it holds."""
        self._skipped_at = len(self.path) + 1
        self._parser.CharacterDataHandler = None

    def walk(self, pieces: Iterable[str | bytes]) -> None:
        for _step in self.steps(pieces):
            pass

    def steps(self, pieces: Iterable[str | bytes]) -> Iterator[None]:
        """Walk, pausing after each piece."""
        try:
            for piece in pieces:
                self._parser.Parse(piece, False)
                yield
            self._parser.Parse(b"", True)
            yield
        except (expat.ExpatError, LookupError, ValueError) as error:
            cause = expat.ErrorString(error.code) if isinstance(error, expat.ExpatError) else error
            self.fail(_("The XML is not well formed ({cause}). Repair it there.").format(cause=cause))

    def fail(self, message: str) -> NoReturn:
        raise self.source.error(message, self._parser.CurrentLineNumber)

    def _start(self, written: str, attributes: Attributes) -> None:
        name = self._names.get(written) or self._names.setdefault(written, local(written))
        if len(self.path) >= MAX_XML_DEPTH:
            self.fail(_("Elements are nested past the limit of {limit} levels.").format(limit=MAX_XML_DEPTH))
        if not self._skipped_at:
            self.enter(name, attributes)
        self.path.append(name)

    def _end(self, written: str) -> None:
        name = self.path.pop()
        if not self._skipped_at:
            self.leave(name)
        elif len(self.path) < self._skipped_at:
            self._skipped_at = 0
            self._parser.CharacterDataHandler = self.characters

    def _check_entity(self, name: str, is_parameter: bool, value: str | None, *_others: object) -> None:
        if value and (len(value) > _MOST_ENTITY_CHARACTERS or value.count("&") > 1):
            self.fail(_("The entity “{name}” is too long or made of others. Write it out.").format(name=name))

    def _html_entity(self, name: str, is_parameter: bool) -> None:
        if is_parameter or self._skipped_at:
            return
        if f"{name};" not in html5:
            self.fail(_("The entity “{name}” is not defined in this file. Write it out.").format(name=name))
        self.characters(html5[f"{name};"])

    def _refuse_external(self, *_entity: object) -> int:
        self.fail(_("This XML draws text from another file, which Postille never loads. Paste that text in."))


def local(name: str) -> str:
    return name.rpartition(":")[2].lower()


def pieces_of(source: Source) -> Iterator[str]:
    """The decoded text, whatever encoding it declares. Blank lines before the declaration are forgiven."""
    for line, block in source.blocks(">"):
        if line == 1 and block[:1].isspace() and block.lstrip().startswith("<?xml "):
            blank, _mark, rest = block.partition("<?xml ")
            block = blank + rest.partition("?>")[2]
        yield block
