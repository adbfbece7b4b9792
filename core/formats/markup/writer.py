"""Writing TEI with <w> elements, and `<sentence><mot type=…>` XML."""

import re
from collections.abc import Callable, Iterator
from html import escape

import numpy as np

from postille.core.formats.passages import Spelling, one_line, passages
from postille.core.formats.source import Export

_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_TEI_OPENING = """<TEI xmlns="http://www.tei-c.org/ns/1.0">
<teiHeader><fileDesc>
<titleStmt><title>{title}</title></titleStmt>
<publicationStmt><p>Unpublished.</p></publicationStmt>
<sourceDesc><p>Exported from Postille.</p></sourceDesc>
</fileDesc></teiHeader>
<text><body>
"""
_FORBIDDEN = re.compile("[\x00-\x1f\ufffe\uffff]")


def write_tei(export: Export) -> Iterator[str]:
    """A contraction is a <w> that holds an empty <w> for each of its words."""
    words, texts = export.layer.words, export.corpus.texts
    yield _DECLARATION + _TEI_OPENING.format(title=_escaped(texts[0].name))
    text, norms = Spelling(words, _escaped), Spelling(words, _attribute("norm"))
    named = {"tag": "pos", "lemma": "lemma", "feats": "msd"}
    attributes = {column: Spelling(words, _attribute(name)) for column, name in named.items()}
    paragraph_end = text_end = ""
    for passage in passages(export):
        rows = passage.rows
        described = np.add.reduce([spelling(column, rows) for column, spelling in attributes.items()])
        joins = Spelling(passage.gaps, lambda gap: "" if gap else ' join="right"')("gap", slice(None))
        # One `join` tells a reader that the others were left out on purpose.
        joins[0] = joins[0] or ' join="no"'
        lines = "<w" + described + joins + ">" + text("form", rows) + "</w>\n"
        heads, sizes = passage.heads[passage.sizes > 1], passage.sizes[passage.sizes > 1]
        inner = np.union1d(heads, np.flatnonzero(passage["part"]))
        lines[inner] = "<w" + norms("form", rows)[inner] + described[inner] + "/>"
        lines[heads] = "<w" + joins[heads] + ">" + text("token", rows)[heads] + lines[heads]
        lines[heads + sizes - 1] += "</w>\n"
        lines[passage.word_gaps(lambda gap: "\n" * ("\n" in gap)) == "\n"] += "<lb/>\n"
        lines[passage.lasts] += "</s>\n"
        for rank, first in enumerate(passage.firsts.tolist()):
            opening = ""
            if passage.opens_paragraph[rank]:
                opening, paragraph_end = paragraph_end, "</p>\n"
                if passage.opens_text[rank]:
                    opening += (
                        f'{text_end}<div type="text" n="{_escaped(texts[passage.texts[rank]].name)}">\n'
                    )
                    text_end = "</div>\n"
                opening += "<p>\n"
            lines[first] = f'{opening}<s n="{passage.first_sentence + rank}">\n{lines[first]}'
        yield "".join(lines.tolist()).replace("<lb/>\n</s>\n</p>", "</s>\n</p>")
    yield f"{paragraph_end}{text_end}</body></text>\n</TEI>\n"


def write_mot(export: Export) -> Iterator[str]:
    words = export.layer.words
    text, tags, lemmas = (
        Spelling(words, spell) for spell in (_escaped, _attribute("type"), _attribute("lemma"))
    )
    yield _DECLARATION + "<text>\n"
    for passage in passages(export):
        rows = passage.rows
        lines = "<mot" + tags("tag", rows) + lemmas("lemma", rows) + ">" + text("form", rows) + "</mot>\n"
        for number, sentence in enumerate(passage.by_sentence(lines), passage.first_sentence):
            yield f'<sentence id="{number}">\n{sentence}</sentence>\n'
    yield "</text>\n"


def _escaped(text: str) -> str:
    return _FORBIDDEN.sub("\ufffd", escape(one_line(text), quote=False).replace('"', "&quot;"))


def _attribute(name: str) -> Callable[[str], str]:
    return lambda value: f' {name}="{_escaped(value)}"' if value else ""
