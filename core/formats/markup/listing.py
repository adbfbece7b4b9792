"""`<sentence><mot type=…>`, as courses print it: seldom well formed, with `ok` or `nok` after each word."""

import html
import re
from functools import lru_cache
from typing import Any

from postille.core.corpus.columns import Status
from postille.core.corpus.layer import Document
from postille.core.formats.collecting import Collector, respelled, without
from postille.core.formats.decoding import normalised
from postille.core.formats.layers import layers_of
from postille.core.formats.markup.word_elements import field_of
from postille.core.formats.sentences import after_final_punctuation, with_sentences
from postille.core.formats.source import Source
from postille.core.formats.spacing import running_text, with_french_gaps
from postille.core.formats.tables.verdicts import NO_VERDICT, status_in
from postille.core.i18n import _, ngettext

_ATTRIBUTES = r"""(?:[^<>"']|"[^"<]*"|'[^'<]*')*+"""
_PIECE = re.compile(
    r"<!--.*?(?:-->|\Z)|<(?P<sentence>sentence|phrase|s)\b"
    rf"|<mot\b(?:(?P<attributes>{_ATTRIBUTES})>(?P<form>(?:[^<]|<(?!/?mot\b))*+)</mot\s*>(?P<after>[^<]*))?",
    re.IGNORECASE | re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""(?<![\w:])([\w:]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|[‘“]?([^\s>’”]+))""")
_CDATA = re.compile(r"<!\[CDATA\[(.*)\]\]>", re.DOTALL)


def read(source: Source) -> Document:
    collector, opens, remarks = Collector(source.path), False, 0
    for piece in _PIECE.finditer(source.text):
        if piece["sentence"]:
            opens = True
        elif not piece[0].startswith("<!--"):
            if not (piece["form"] or "").strip():
                message = _("This <mot> element has no word, or is never closed. Repair it.")
                raise source.error(message, source.text.count("\n", 0, piece.start()) + 1)
            if len(collector) % 4096 == 0:
                source.progress(piece.start() / len(source.text))
            status, is_remark = _verdict(piece["after"])
            collector.add(
                _fields(piece["attributes"]) | {"form": piece["form"], "opens": opens, "status": status}
            )
            opens, remarks = False, remarks + is_remark
    words = respelled(collector.words(), "form", _plain)
    if not len(words) or not words["form"].all():
        raise source.error(_("This file holds no words."))
    words = with_sentences(words, words["opens"] if words["opens"].any() else after_final_punctuation(words))
    corpus, words = running_text(source.path, with_french_gaps(words))
    note = ngettext(
        "{count} remark after a word is neither ok nor nok, and was not read.",
        "{count} remarks after words are neither ok nor nok, and were not read.",
        remarks,
    )
    details: dict[str, Any] = {"notes": [note.format(count=remarks)]} if remarks else {}
    if not words["tag"].any():
        return Document(corpus)
    words = words if words["status"].any() else without(words, "status")
    return Document(corpus, layers_of(source, words, saw=_("prediction"), **details))


def _plain(written: str) -> str:
    verbatim = _CDATA.fullmatch(written.strip())
    text = verbatim[1] if verbatim else html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>", "", written))
    return normalised(re.sub(r"\s*\n\s*", " ", text.strip()))


@lru_cache(maxsize=1 << 16)
def _fields(attributes: str) -> dict[str, Any]:
    found = ((field_of(name), "".join(values)) for name, *values in _ATTRIBUTE.findall(attributes))
    ranked = sorted(((field, value) for field, value in found if field), reverse=True)
    return {column: html.unescape(value).strip() for (column, _rank), value in ranked}


@lru_cache(maxsize=256)
def _verdict(after: str) -> tuple[int, bool]:
    """The status that follows a word, and whether something else was written there."""
    first, *others = re.findall(r"\w+|\?", after) or [""]
    status = status_in(first)
    return (Status.UNREVIEWED, bool(first)) if status == NO_VERDICT else (status, bool(others))
