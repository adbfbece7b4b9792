"""The text of a TEI file, with its paragraphs and verse lines."""

import re

from postille.core.formats.markup.walking import Attributes, Walker
from postille.core.formats.source import Source
from postille.core.formats.spacing import PARAGRAPH

_BLOCKS = "p ab head lg sp speaker stage div div1 div2 div3 div4 item castitem titlepart docauthor docimprint"
_MORE_BLOCKS = "byline dateline salute signed opener closer trailer epigraph argument u row text article"
BREAKS = dict.fromkeys([*_BLOCKS.split(), *_MORE_BLOCKS.split()], PARAGRAPH) | {
    "l": "\n",
    "lb": "\n",
    "cell": " ",
}
_NOT_THE_TEXT = {"teiheader", "facsimile", "standoff", "rdg"}
_UNEDITED = {"sic", "orig", "abbr"}
_XML_SPACE = re.compile(r"[ \t\n]+")


def is_left_out(name: str, path: list[str]) -> bool:
    """The header describes the text, and of an editor's alternatives only one can be read."""
    return name in _NOT_THE_TEXT or (name in _UNEDITED and path[-1:] == ["choice"])


class TeiText(Walker):
    """A note inside a paragraph comes after that paragraph, so as not to cut a sentence."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._pieces: list[str] = []
        self._gap: str | None = ""  # what is owed before the next text; None inside a broken word
        self._interrupted: list[tuple[list[str], str | None]] = []
        self._notes: list[str] = []

    def text(self) -> str:
        self._place_notes()
        return "".join(self._pieces)

    def enter(self, name: str, attributes: Attributes) -> None:
        if is_left_out(name, self.path):
            self.skip()
        elif name == "note":
            self._interrupted.append((self._pieces, self._gap))
            self._pieces, self._gap = [], ""
        elif attributes.get("break") == "no":
            self._gap = None
        elif name in BREAKS:
            self._widen(BREAKS[name])

    def leave(self, name: str) -> None:
        if name == "note":
            self._notes.append("".join(self._pieces))
            self._pieces, self._gap = self._interrupted.pop()
        elif name in BREAKS and name != "lb":
            self._widen(BREAKS[name])
            if self._gap == PARAGRAPH and not self._interrupted:
                self._place_notes()

    def characters(self, text: str) -> None:
        text = _XML_SPACE.sub(" ", text)
        if text.startswith(" ") and self._gap == "":
            self._gap = " "
        if inner := text.strip(" "):
            self._pieces.append((self._gap or "") + inner if self._pieces else inner)
            self._gap = " " * text.endswith(" ")

    def _widen(self, gap: str) -> None:
        self._gap = max(self._gap or "", gap, key=lambda space: (space.count("\n"), len(space)))

    def _place_notes(self) -> None:
        self._pieces += [PARAGRAPH + note for note in self._notes if note]
        self._notes = []
