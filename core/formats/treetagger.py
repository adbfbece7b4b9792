"""Writing TreeTagger's word, tag and lemma, with the SGML lines that it lets through."""

from collections.abc import Iterator
from html import escape

import numpy as np

from postille.core.formats.passages import Spelling, one_line, passages
from postille.core.formats.source import Export


def write(export: Export) -> Iterator[str]:
    words, texts = export.layer.words, export.corpus.texts
    spelling = Spelling(words, lambda value: one_line(value) or "_")
    lemmas = Spelling(words, lambda lemma: one_line(lemma) or "<unknown>")
    closing = ""
    for passage in passages(export):
        rows = passage.rows
        lines = spelling("form", rows) + "\t" + spelling("tag", rows) + "\t" + lemmas("lemma", rows) + "\n"
        lines[passage.firsts] = "<s>\n" + lines[passage.firsts]
        lines[passage.lasts] += "</s>\n"
        for sentence in np.flatnonzero(passage.opens_text & (len(texts) > 1)).tolist():
            name, first = escape(one_line(texts[passage.texts[sentence]].name)), passage.firsts[sentence]
            lines[first], closing = f'{closing}<text id="{name}">\n{lines[first]}', "</text>\n"
        yield "".join(lines.tolist())
    yield closing
