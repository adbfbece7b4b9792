"""XML in which each word is an element: TEI's and TXM's <w>, and the likes of CoreNLP's <token>."""

import re
from collections import Counter
from typing import Any

from postille.core.corpus.layer import Document
from postille.core.formats.collecting import Collector, respelled, without
from postille.core.formats.decoding import normalised
from postille.core.formats.layers import layers_of
from postille.core.formats.markup.tei_text import BREAKS, is_left_out
from postille.core.formats.markup.walking import Attributes, Walker, local
from postille.core.formats.sentences import after_final_punctuation, with_sentences
from postille.core.formats.source import Source
from postille.core.formats.spacing import PARAGRAPH, running_text, tokens_before, with_french_gaps, with_gap
from postille.core.i18n import _

WORD_ELEMENTS = ("w", "pc", "token", "tok", "element", "word")
_SENTENCES = ("s", "sentence", "phrase")
_MOST_PARTS = 200
# What an attribute or a child may hold, the most explicit name first.
_FIELDS = {
    "form": ("form", "word", "string", "forme"),
    "tag": ("pos", "upos", "frpos", "postag", "tag", "cat", "type", "ana"),
    "lemma": ("lemma", "frlemma", "lemme", "lem"),
    "feats": ("msd", "feats", "morph"),
}
_FIELD_OF = {name: (column, rank) for column, names in _FIELDS.items() for rank, name in enumerate(names)}


def field_of(name: str) -> tuple[str, int] | None:
    """The column that an attribute or a child fills, and how little it is preferred."""
    name = local(name).lstrip("#")
    endings = {"pos": "tag", "lemma": "lemma"}
    vague = ((column, len(_FIELDS[column])) for ending, column in endings.items() if name.endswith(ending))
    return _FIELD_OF.get(name) or next(vague, None)


class _Word:
    def __init__(self, depth: int, attributes: Attributes) -> None:
        self.depth, self.attributes = depth, attributes
        self.text: list[str] = []
        self.children: dict[str, list[str]] = {}
        self.parts: list[_Word] = []


class WordElements(Walker):
    """Text outside any word, such as bare punctuation, becomes words without a tag."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._collector = Collector(source.path)
        self._open: list[_Word] = []
        self._child: tuple[int, list[str]] | None = None
        self._bare: list[str] = []
        self._before: dict[str, Any] = {}  # what the markup says of the next word
        self._last: dict[str, Any] = {}
        self._text_names: dict[int, str] = {}
        self._seen: Counter[str] = Counter()
        self._plans: dict[tuple[str, ...], dict[str, str]] = {}

    def enter(self, name: str, attributes: Attributes) -> None:
        if is_left_out(name, self.path):
            self.skip()
        elif self._open and name not in ("w", "dtok"):
            label = attributes.get("type", name) if name in ("ana", "data") else name
            if self._child is None and (field_of(label) or name in ("ana", "data") or "offset" in name):
                self._child = len(self.path), self._open[-1].children.setdefault(label, [])
        elif name in WORD_ELEMENTS or self._open:
            self._end_bare_text()
            self._open.append(_Word(len(self.path), attributes))
        else:
            self._mark(name)
            if (name == "div" and attributes.get("type") == "text") or self.path[-1:] == ["teicorpus"]:
                rank = len(self._text_names) + 1
                self._text_names[len(self._collector)] = attributes.get("n") or f"{self.source.name} {rank}"

    def leave(self, name: str) -> None:
        if self._child and self._child[0] == len(self.path):
            self._child = None
        elif not self._open:
            self._mark(name)
        elif self._open[-1].depth == len(self.path):
            word = self._open.pop()
            if self._open:
                self._open[-1].parts += word.parts or [word]
            else:
                self._add(word)

    def characters(self, text: str) -> None:
        (self._child[1] if self._child else self._open[-1].text if self._open else self._bare).append(text)

    def document(self) -> Document:
        words = self._collector.words()
        if not len(words):
            raise self.source.error(_("This file holds no words."))
        for column in ("form", "token", "lemma"):
            words = respelled(words, column, normalised) if column in words else words
        marked = self._seen["sentence"] or self._seen["final"]
        words = with_sentences(words, words["opens"] | (False if marked else after_final_punctuation(words)))
        if self._seen["join"]:
            words = respelled(words, "join", lambda join: "" if join else " ", into="gap")
        elif self._seen[" "] > self._seen["\n"] and self._seen[""]:
            words = respelled(words, "space", lambda space: " " if space else "", into="gap")
        else:
            words = with_french_gaps(words)
        for gap in ("\n", PARAGRAPH):
            words = with_gap(words, tokens_before(words, words.where("break", gap)), gap)
        corpus, words = running_text(
            self.source.path, without(words, "join", "space", "break"), self._text_names
        )
        return Document(corpus, layers_of(self.source, words) if words["tag"].any() else [])

    def _mark(self, name: str) -> None:
        gap = BREAKS.get(name, "")
        if name in _SENTENCES:
            self._seen["sentence"] += 1
        if gap or name in _SENTENCES or not self.path:
            self._end_bare_text()
            self._before["break"] = max(self._before.get("break", ""), gap.strip(" "))
            self._before["opens"] = self._before.get("opens") or name in _SENTENCES or (
                gap == PARAGRAPH and "s" not in self.path
            )  # fmt: skip

    def _end_bare_text(self) -> None:
        text, self._bare = "".join(self._bare), []
        for piece in re.findall(r"\s+|\S+", text) if text.strip() else [text] * bool(text):
            if piece.isspace():
                self._last["space"] = "\n" if "\n" in piece else " "
            else:
                self._append([{"form": piece}], {})

    def _add(self, word: _Word) -> None:
        whole, parts = self._fields(word), [self._fields(part) for part in word.parts]
        if not parts:
            rows = [whole]
        elif whole["form"] and 1 < len(parts) < _MOST_PARTS:
            rows = [fields | {"part": rank} for rank, fields in enumerate(parts)]
            rows[0]["token"] = whole["form"]
        else:
            rows = parts
        if any(row.get("tag") and not row["form"] for row in rows):
            self.fail(_("This element has a tag but no word. Add the word or remove the element."))
        if all(row["form"] for row in rows):
            self._append(rows, word.attributes)

    def _append(self, rows: list[dict[str, Any]], attributes: Attributes) -> None:
        join = attributes.get("join")
        self._seen[self._last.get("space", "") if not self._before else "boundary"] += 1
        if join:
            self._seen["join"] += 1
            if join in ("left", "both"):
                self._last["join"] = "yes"
            if join in ("right", "both"):
                rows[0]["join"] = "yes"
        rows[0] |= self._before
        self._before = {}
        if attributes.get("n") == "SENT":
            self._seen["final"] += 1
            self._before["opens"] = True
        self._collector.add(*rows)
        self._last = rows[0]

    def _fields(self, word: _Word) -> dict[str, Any]:
        given = word.attributes | {label: "".join(pieces) for label, pieces in word.children.items()}
        names = tuple(given)
        if names not in self._plans:
            ranked = sorted(((field, name) for name in names if (field := field_of(name))), reverse=True)
            self._plans[names] = {column: name for (column, _rank), name in ranked}
        fields = {column: given[name].strip() for column, name in self._plans[names].items()}
        if self._plans[names].get("tag") == "ana":
            fields["tag"] = fields["tag"].lstrip("#")
        own = "".join(word.text).strip()
        if "\n" in own:
            own = " ".join(own.split())
        # An attribute `form` beside the element's own text is an edited spelling.
        child = fields.get("form") if self._plans[names].get("form") in word.children else ""
        fields["form"] = child or own or fields.get("form") or given.get("norm", "").strip()
        return fields
