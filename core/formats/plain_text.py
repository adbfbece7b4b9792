"""Untagged text, kept as it is: every line, space and header."""

from postille.core.corpus.layer import Document
from postille.core.corpus.text import Corpus
from postille.core.formats.limits import check_characters
from postille.core.formats.source import Source
from postille.core.i18n import _


def read(source: Source) -> Document:
    # French takes at most two bytes a character.
    check_characters(source.path, source.size // 2)
    return untagged(source, source.text)


def untagged(source: Source, text: str) -> Document:
    check_characters(source.path, len(text))
    if not text or text.isspace():
        raise source.error(_("This file holds no text. Choose another file."))
    return Document(Corpus.of([(source.name, text)]))
