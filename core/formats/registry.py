"""Every format, with where its reader and writer are and what it can hold.

Readers and writers are named rather than imported, so that each file pays only for its own libraries.
"""

from dataclasses import dataclass
from enum import Flag, auto
from importlib import import_module
from typing import Any

from postille.core.i18n import N_, _


class Holds(Flag):
    TAGS = 0
    REVIEW = auto()
    NOTES = auto()
    LEMMAS = auto()
    FEATURES = auto()
    XPOS = auto()
    SYNTAX = auto()
    COMMENTS = auto()
    CONTRACTIONS = auto()
    SPACING = auto()
    TEXTS = auto()
    SPACES_IN_WORDS = auto()


@dataclass(frozen=True)
class Format:
    name: str
    label: str
    suffixes: tuple[str, ...]  # an output takes the format of its longest listed suffix
    reader: str = ""  # module.function, from a Source to a Document
    writer: str = ""  # module.function, from an Export to pieces of text, or to a file at a given path
    holds: Holds = Holds.TAGS
    takes_path: bool = False

    @property
    def title(self) -> str:
        return _(self.label)


def load(function: str) -> Any:
    module, _dot, name = function.rpartition(".")
    return getattr(import_module(f"postille.core.formats.{module}"), name)


_EVERYTHING = ~Holds.TAGS
_TABLE = _EVERYTHING & ~(Holds.SYNTAX | Holds.COMMENTS)
_WORDS = Holds.LEMMAS | Holds.SPACES_IN_WORDS
_RUNNING = _WORDS | Holds.FEATURES | Holds.SPACING
_TABLES = "tables.reader.read"

FORMATS = {
    entry.name: entry
    for entry in (
        Format("conllu", N_("CoNLL-U"), (".conllu", ".conllup", ".conll"),
               "conllu.reader.read", "conllu.writer.write", _EVERYTHING),
        Format("xlsx", N_("Excel workbook"), (".xlsx",),
               _TABLES, "tables.writer.write_xlsx", _TABLE, takes_path=True),
        Format("csv", N_("CSV table"), (".csv",),
               _TABLES, "tables.writer.write_csv", _TABLE, takes_path=True),
        Format("tsv", N_("Tab-separated table"), (".tsv", ".tab"),
               _TABLES, "tables.writer.write_tsv", _TABLE, takes_path=True),
        Format("treetagger", N_("TreeTagger"), (".tt", ".ttg", ".vrt"),
               "tables.reader.read_treetagger", "treetagger.write", _WORDS | Holds.TEXTS),
        Format("wordtag", N_("word/TAG"), (".txt", ".pos"),
               "word_tag.read", "word_tag.write"),
        Format("tei", N_("TEI"), (".xml", ".tei"),
               "markup.reader.read", "markup.writer.write_tei", _RUNNING | Holds.CONTRACTIONS | Holds.TEXTS),
        Format("mot", N_("XML with <mot> elements"), (".mot.xml", ".mot"),
               "markup.listing.read", "markup.writer.write_mot", _WORDS),
        Format("webanno", N_("WebAnno TSV 3"), (".webanno.tsv", ".webanno"),
               "webanno.read", "webanno.write", _WORDS | Holds.SPACING),
        Format("spacy", N_("spaCy training data"), (".spacy",),
               "", "spacy_data.write", _RUNNING | Holds.XPOS | Holds.SYNTAX, takes_path=True),
        Format("postille", N_("Postille project"), (".postille",),
               "project_file.read", "project_file.write", _EVERYTHING, takes_path=True),
        Format("ods", N_("LibreOffice spreadsheet"), (".ods",), _TABLES),
        Format("conllx", N_("CoNLL-X or Talismane"), (".conll", ".tal"), "conllu.reader.read_conll_x"),
        Format("text", N_("Plain text"), (".txt",), "plain_text.read"),
        Format("docx", N_("Word document"), (".docx",), "office.documents.read_docx"),
        Format("odt", N_("LibreOffice document"), (".odt",), "office.documents.read_odt"),
    )
}  # fmt: skip
READABLE = [entry for entry in FORMATS.values() if entry.reader]
WRITABLE = [entry for entry in FORMATS.values() if entry.writer]
