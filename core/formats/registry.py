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
    SENTENCES = auto()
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
    binary: bool = False

    @property
    def title(self) -> str:
        return _(self.label)


def load(function: str) -> Any:
    module, _dot, name = function.rpartition(".")
    return getattr(import_module(f"postille.core.formats.{module}"), name)


_EVERYTHING = ~Holds.TAGS
_TABLE = _EVERYTHING & ~(Holds.SYNTAX | Holds.COMMENTS)
_WORDS = Holds.SENTENCES | Holds.SPACES_IN_WORDS
_LINEAR = _WORDS | Holds.LEMMAS | Holds.SPACING

FORMATS = {
    entry.name: entry
    for entry in (
        Format("conllu", N_("CoNLL-U"), (".conllu", ".conllup", ".conll"), "conllu.reader.read",
               "conllu.writer.write", _EVERYTHING),
        Format("xlsx", N_("Excel workbook"), (".xlsx",), "tables.reader.read", "tables.writer.write_xlsx",
               _TABLE, binary=True),
        Format("csv", N_("CSV table"), (".csv",), "tables.reader.read", "tables.writer.write_csv", _TABLE),
        Format("tsv", N_("Tab-separated table"), (".tsv", ".tab"), "tables.reader.read",
               "tables.writer.write_tsv", _TABLE),
        Format("ods", N_("LibreOffice spreadsheet"), (".ods",), "tables.reader.read"),
        Format("treetagger", N_("TreeTagger"), (".tt", ".ttg", ".vrt"), "treetagger.read", "treetagger.write",
               _WORDS | Holds.LEMMAS | Holds.TEXTS),
        Format("wordtag", N_("word/TAG"), (".pos", ".txt"), "word_tag.read", "word_tag.write", Holds.SENTENCES),
        Format("tei", N_("TEI"), (".tei.xml", ".tei", ".xml"), "markup.reader.read", "markup.writer.write_tei",
               _LINEAR | Holds.FEATURES | Holds.CONTRACTIONS | Holds.TEXTS),
        Format("mot", N_("XML with <mot> elements"), (".mot.xml",), "markup.reader.read",
               "markup.writer.write_mot", _WORDS | Holds.LEMMAS),
        Format("webanno", N_("WebAnno TSV 3"), (".webanno.tsv",), "webanno.read", "webanno.write", _LINEAR),
        Format("spacy", N_("spaCy training data"), (".spacy",), "", "spacy_data.write",
               _LINEAR | Holds.FEATURES | Holds.XPOS | Holds.SYNTAX, binary=True),
        Format("postille", N_("Postille project"), (".postille",), "project_file.read", "project_file.write",
               _EVERYTHING, binary=True),
        Format("conllx", N_("CoNLL-X or Talismane"), (".tal",), "conllu.reader.read_conll_x"),
        Format("text", N_("Plain text"), (".text",), "plain_text.read"),
        Format("docx", N_("Word document"), (".docx",), "office.documents.read_docx"),
        Format("odt", N_("LibreOffice document"), (".odt",), "office.documents.read_odt"),
    )
}  # fmt: skip
READABLE = [entry for entry in FORMATS.values() if entry.reader]
WRITABLE = [entry for entry in FORMATS.values() if entry.writer]
