"""Telling a file's format from its content. Its extension only settles what the content leaves open."""

import re
from collections import Counter

from postille.core.formats.source import Source
from postille.core.i18n import N_, _
from postille.core.tagsets.catalogue import known_share, tagset_named
from postille.core.tagsets.tagset import UPOS

_FOREIGN = {
    b"%PDF": N_("This is a PDF file. Copy its text, or save it as plain text or DOCX."),
    b"{\\rtf": N_("This is an RTF file. Save it as DOCX, ODT or plain text."),
    b"\xd0\xcf\x11\xe0": N_("This is an old or password-protected Office file. Save it as DOCX or XLSX."),
    b"\x1f\x8b": N_("This file is compressed. Unpack it first."),
}
_CONLLU_COMMENT = re.compile(r"^# *(sent_id|text|global\.columns|review) *=|^# *new(doc|par)\b", re.MULTILINE)
_CONLL_ROW = re.compile(r"^ *[0-9]+(?:[-.][0-9]+)? *\t.*", re.MULTILINE)
_SPACED_CONLLU_ROW = re.compile(r"^1(-[0-9]+)?( +\S+){9} *$", re.MULTILINE)
_XML_START = re.compile(r"\s*<(\?xml|!--|!DOCTYPE|[A-Za-z][\w:.-]*[\s>/])")
_TABBED = re.compile(r"^ *[^\s][^\t\n]*+\t+[^\t\n<]", re.MULTILINE)
_TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".tt", ".ttg", ".vrt")


def detect(source: Source) -> str:
    """A name from `registry.FORMATS`. Every table of text is "csv", whatever its separator."""
    if source.magic.startswith(b"SQLite format 3"):
        return "postille"
    if source.is_archive:
        from postille.core.formats.office.archive import format_inside

        return format_inside(source)
    for magic, message in _FOREIGN.items():
        if source.magic.startswith(magic):
            raise source.error(_(message))
    head = source.head
    if head.lstrip().startswith("#FORMAT=WebAnno"):
        return "webanno"
    return _conll(source) or _xml(source) or _listed(source) or "text"


def _conll(source: Source) -> str | None:
    head = source.head
    rows = [row.split("\t") for row in _CONLL_ROW.findall(head)]
    commented = _CONLLU_COMMENT.search(head)
    named = source.path.suffix.lower().startswith(".conllu")
    if head.lstrip().startswith("# global.columns") or (commented and (rows or named)):
        return "conllu"
    lines = [line for line in head.split("\n") if line.strip() and not line.startswith("#")]
    if lines and _SPACED_CONLLU_ROW.match(lines[0]) and (commented or named or " _ " in lines[0]):
        return "conllu"
    if not rows or not re.match(r" *(1|1-[0-9]+|0\.1) *\t", lines[0]):
        return "conllu" if rows and named and _CONLL_ROW.match(lines[0]) else None
    width = Counter(map(len, rows)).most_common(1)[0][0]
    if width < 6:
        return "conllu" if named else None
    rows = [row for row in rows if len(row) == width]
    tags = Counter(row[3].strip() for row in rows if row[3] != "_")
    universal = not tags or known_share(tagset_named(UPOS), tags) >= 0.5
    second_tree = width > 9 and all(row[8].isdigit() for row in rows)
    ranges = any(not row[0].strip().isdigit() for row in rows)
    return "conllu" if not second_tree and (named or (width >= 10 and (universal or ranges))) else "conllx"


def _xml(source: Source) -> str | None:
    head = source.head
    if re.search(r"<mot(\s+\w+\s*=|>)", head, re.IGNORECASE) and re.search(r"</mot", head, re.IGNORECASE):
        return "mot"
    # TreeTagger lets SGML lines through, between lines of tab-separated words.
    tabbed = sum(not row.lstrip().startswith("<") for row in _TABBED.findall(head))
    if not _XML_START.match(head) or tabbed > head.count("\n") / 5:
        return None
    worded = re.search(r"</(w|token|tok|word|element)>", head)
    if not worded and re.search(r"<html[\s>]", head, re.IGNORECASE):
        raise source.error(_("This is a web page. Copy its text, or save it as plain text."))
    declared = re.match(r"\s*<(\?xml|!DOCTYPE|TEI|teiCorpus)", head, re.IGNORECASE)
    return "tei" if declared or worded or source.path.suffix.lower() in (".xml", ".tei") else None


def _listed(source: Source) -> str | None:
    from postille.core.formats import word_tag
    from postille.core.formats.tables.recognition import is_table

    if word_tag.recognises(source.head):
        return "wordtag"
    announced = bool(source.options.columns) or source.path.suffix.lower() in _TABLE_SUFFIXES
    return "csv" if is_table(source, announced=announced) else None
