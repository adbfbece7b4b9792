"""Reading XML: TEI with or without words."""

import re

from postille.core.corpus.layer import Document
from postille.core.formats.decoding import normalised
from postille.core.formats.markup.tei_text import TeiText
from postille.core.formats.markup.walking import Walker, pieces_of
from postille.core.formats.markup.word_elements import WordElements
from postille.core.formats.plain_text import untagged
from postille.core.formats.source import Source
from postille.core.i18n import _

_TEI = re.compile(r"<(\w+:)?TEI(\.2|Corpus)?[\s>]|<teiCorpus[\s>]")
_WORDS = re.compile(r"<(?:\w+:)?(?:w|token|tok)[\s>]|<word\s|<element>\s*<data", re.IGNORECASE)


def read(source: Source) -> Document:
    is_tei = _TEI.search(source.head)
    if any(_WORDS.search(block) for _line, block in source.blocks(">")):
        words = WordElements(source)
        words.walk(pieces_of(source))
        document = words.document()
        if document.layers or not is_tei:
            return document
    if not is_tei:
        Walker(source).walk(pieces_of(source))
        raise source.error(
            _("This XML is not TEI, and has no <w> or <mot> elements. Export it in another format.")
        )
    text = TeiText(source)
    text.walk(pieces_of(source))
    return untagged(source, normalised(text.text()))
